//! Scores many runs of words with the n-gram model, one word of each at a time.

use std::f32::consts::LN_10;
use std::ops::Range;

use super::candidates::Slot;
use crate::lm::{Scorer, State, Ticket};

pub(super) struct Phrase {
    /// After the words that have been scored.
    pub state: State,
    /// Their natural log probability.
    pub log: f32,
    unscored: Range<u32>,
    ticket: Ticket,
}

impl Phrase {
    pub fn new(state: State, slots: &Range<usize>) -> Self {
        Self { state, log: 0.0, unscored: slots.start as u32..slots.end as u32, ticket: Ticket::default() }
    }
}

pub(super) fn score_phrases(phrases: &mut [Phrase], slots: &[Slot], scorer: &mut Scorer) {
    let mut open: Vec<&mut Phrase> = Vec::with_capacity(phrases.len());
    open.extend(phrases.iter_mut().filter(|phrase| !phrase.unscored.is_empty()));
    while !open.is_empty() {
        for phrase in &mut open {
            phrase.ticket = scorer.ask(phrase.state, slots[phrase.unscored.start as usize].word);
        }
        scorer.look_up();
        open.retain_mut(|phrase| {
            let (log10, state) = scorer.answer(phrase.ticket);
            (phrase.log, phrase.state) = (phrase.log + log10 * LN_10, state);
            phrase.unscored.start += 1;
            !phrase.unscored.is_empty()
        });
    }
}
