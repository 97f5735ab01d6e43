//! Scores many runs of words with the n-gram model, one word of each at a time.

use std::f32::consts::LN_10;
use std::ops::Range;

use super::candidates::Slot;
use crate::branchless::{push_if, retain};
use crate::lm::{Scorer, State, Ticket};

pub(super) struct Phrase {
    /// After the words that have been scored.
    pub state: State,
    /// Their natural log probability.
    pub log: f32,
    unscored: Range<u32>,
    ticket: Ticket,
}

#[derive(Default)]
pub(super) struct Phrases {
    all: Vec<Phrase>,
    unfinished: Vec<u32>,
}

impl Phrases {
    /// Adds the words of some `slots`, which come after `state`.
    #[inline]
    pub fn push(&mut self, state: State, slots: &Range<usize>) {
        let unscored = slots.start as u32..slots.end as u32;
        push_if(&mut self.unfinished, self.all.len() as u32, !unscored.is_empty());
        self.all.push(Phrase { state, log: 0.0, unscored, ticket: Ticket::default() });
    }

    /// Hands back all that were added, in their order.
    pub fn score(&mut self, slots: &[Slot], scorer: &mut Scorer) -> impl Iterator<Item = Phrase> + use<'_> {
        let all = &mut self.all[..];
        while !self.unfinished.is_empty() {
            for &at in &self.unfinished {
                let phrase = &mut all[at as usize];
                phrase.ticket = scorer.ask(phrase.state, slots[phrase.unscored.start as usize].word);
            }
            scorer.look_up();
            retain(&mut self.unfinished, |at| {
                let phrase = &mut all[at as usize];
                let (log10, state) = scorer.answer(phrase.ticket);
                (phrase.log, phrase.state) = (phrase.log + log10 * LN_10, state);
                phrase.unscored.start += 1;
                !phrase.unscored.is_empty()
            });
        }
        self.all.drain(..)
    }
}
