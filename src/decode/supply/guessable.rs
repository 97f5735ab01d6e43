//! Fits a phrase around the tokens that were typed.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::decode::candidates::Slot;
use crate::decode::line::Line;
use crate::model::Model;
use crate::text::{Language, is_punctuation};

/// Guessing one of these would say who did something.
const PERSONS: [&str; 12] = ["i", "me", "my", "we", "us", "our", "you", "he", "him", "his", "she", "her"];

/// The words that may be put among typed ones: none that would change the claim, or quote someone.
pub(super) struct Guessable<'a> {
    model: &'a Model,
    known: FxHashMap<u32, bool>,
    /// The full stop, which may be guessed only after all that was typed.
    stop: Option<u32>,
}

impl<'a> Guessable<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, known: FxHashMap::default(), stop: model.vocabulary.id(".") }
    }

    fn contains(&mut self, id: u32) -> bool {
        *self.known.entry(id).or_insert_with(|| {
            let word = self.model.vocabulary.word(id);
            if is_punctuation(&word) {
                matches!(word.as_str(), "," | "." | "-" | "--" | "&" | "'" | "،")
            } else {
                let analyzer = self.model.analyzer();
                let is_person = *analyzer.language() == Language::english() && PERSONS.contains(&word.as_str());
                !analyzer.is_content(&word) && analyzer.meaning(&word).is_none() && !is_person
            }
        })
    }

    /// Adds the slots for `words`, if those hold the `typed` tokens in order and nothing that may not be guessed.
    pub fn fit(&mut self, line: &Line, mut typed: Range<usize>, words: &[u32], slots: &mut Vec<Slot>) -> bool {
        let first_slot = slots.len();
        let fits = words.iter().all(|&word| {
            let next = line.typed.get(typed.start);
            let is_typed = !typed.is_empty() && next.is_some_and(|next| next.word == word);
            slots.push(Slot { word, typed: if is_typed { typed.next().map(|at| at as u32) } else { None } });
            let is_barred = next.is_some_and(|next| next.is_glued || Some(word) == self.stop);
            is_typed || !line.is_words || !is_barred && self.contains(word)
        }) && typed.is_empty();
        if !fits {
            slots.truncate(first_slot);
        }
        fits
    }
}
