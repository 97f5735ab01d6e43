//! Turns the chosen words into text, with their capitals.

use std::borrow::Cow;

use super::candidates::Slot;
use super::line::Line;
use crate::counts::{END, START, UNKNOWN};
use crate::model::Model;
use crate::text::{Case, Piece, detokenize};

pub(super) fn render(model: &Model, line: &Line, slots: &[Slot]) -> String {
    let words: Vec<u32> = [START].into_iter().chain(slots.iter().map(|slot| slot.word)).collect();
    let capitals = model.casing.capitals(&words);
    // Where the writer used capitals, a word without one is meant so. The first word's tells nothing.
    let shows_case = line.typed.iter().skip(1).any(|typed| Case::of(&typed.text) != Case::Lower);
    let pieces = slots.iter().enumerate().filter(|(_, slot)| slot.word != END).map(|(at, slot)| {
        let learned = || match model.vocabulary.spelling(slot.word) {
            spelling if capitals[at + 1] || !spelling.contains(char::is_uppercase) => Cow::from(spelling),
            spelling => spelling.to_lowercase().into(),
        };
        let Some(index) = slot.typed else { return Piece { text: learned(), spaced: None } };
        let typed = &line.typed[index as usize];
        let is_open = slot.word != UNKNOWN
            && match Case::of(&typed.text) {
                Case::Lower => !shows_case,
                Case::Title => index == 0 && at > 0 && !typed.is_glued,
                _ => false,
            };
        let is_loose_sign = matches!(typed.text.as_str(), "-" | "/" | "&" | "#");
        let spaced = if typed.is_glued { Some(false) } else { is_loose_sign.then_some(true) };
        Piece { text: if is_open { learned() } else { typed.text.as_str().into() }, spaced }
    });
    detokenize(&pieces.collect::<Vec<_>>())
}
