//! Turns the chosen words into text, with their capitals.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::candidates::Slot;
use super::line::Line;
use crate::counts::{END, START, UNKNOWN};
use crate::model::Model;
use crate::text::{Case, Piece, detokenize, fold, is_punctuation};

/// A word typed in lower case gains capitals only if it has them with higher log odds than this.
const NAME_ODDS: f32 = 2.0;

/// A token of a rebuilt sentence.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Word {
    /// As the sentence has it.
    pub text: String,
    /// Whether it was given or guessed.
    pub origin: Origin,
}

/// How a token came into a rebuilt sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// It is in the line as it stands, capitals aside.
    Kept,
    /// The decoder chose it for a stem in the line.
    Inflected,
    /// The decoder put it between the terms.
    Inserted,
}

/// The sentence and, if `explains`, its tokens.
pub(super) fn render(model: &Model, line: &Line, slots: &[Slot], explains: bool) -> (String, Vec<Word>) {
    let words: Vec<u32> = [START].into_iter().chain(slots.iter().map(|slot| slot.word)).collect();
    let capitals = model.casing.capitals(&words);
    // Where the writer used capitals, a word without one is meant so.
    let shows_case = line.typed.iter().any(|typed| Case::of(&typed.text) != Case::Lower);
    let piece = |(at, slot): (usize, &Slot)| {
        let learned = || match model.vocabulary.spelling(slot.word) {
            spelling if capitals[at + 1] || !spelling.contains(char::is_uppercase) => Cow::from(spelling),
            spelling => spelling.to_lowercase().into(),
        };
        let Some(index) = slot.typed else { return Piece { text: learned(), spaced: None } };
        let typed = &line.typed[index as usize];
        let is_open = slot.word != UNKNOWN
            && !typed.is_glued
            && match Case::of(&typed.text) {
                Case::Lower => !shows_case && model.casing.log_odds(slot.word) > NAME_ODDS,
                Case::Title => index == 0 && at > 0,
                _ => false,
            };
        let is_loose_sign = matches!(typed.text.as_str(), "-" | "/" | "&" | "#");
        let opens_word = typed.text == "."
            && line.typed.get(index as usize + 1).is_some_and(|next| next.is_glued && !is_punctuation(&next.text));
        let spaced = if typed.is_glued { Some(false) } else { (is_loose_sign || opens_word).then_some(true) };
        Piece { text: if is_open { learned() } else { typed.text.as_str().into() }, spaced }
    };
    let (mut pieces, mut words) = (Vec::<Piece>::new(), Vec::new());
    let stems: FxHashSet<&str> =
        line.positions.iter().filter(|_| explains).map(|position| position.stem.as_str()).collect();
    for (slot, piece) in slots.iter().zip(slots.iter().enumerate().map(piece)).filter(|(slot, _)| slot.word != END) {
        // The only single quotation mark that is not half of a pair is a plural's possessive.
        if slot.typed.is_none()
            && piece.text == "'"
            && !pieces.last().is_some_and(|last| last.text.ends_with(['s', 'S']))
        {
            continue;
        }
        if explains {
            let word = fold(&piece.text);
            let origin = match (slot.typed.is_some(), model.analyzer().is_content(&word)) {
                (false, false) => Origin::Inserted,
                (true, _) if line.is_words => Origin::Kept,
                _ if stems.contains(word.as_str()) => Origin::Kept,
                _ => Origin::Inflected,
            };
            words.push(Word { text: piece.text.to_string(), origin });
        }
        pieces.push(piece);
    }
    (detokenize(&pieces), words)
}
