//! Shorter forms of an English sentence that still say what it said.
//!
//! `grammar` finds what the grammar can spare, `truth` refuses what the claim needs, and `odds` says how often editors
//! make each cut. `offers` gathers those that pass, and the decoder chooses among them.

mod cut;
mod grammar;
mod joins;
mod marks;
mod odds;
mod offers;
mod truth;
mod words;

use std::sync::Arc;

use serde::Deserialize;

pub use odds::CutWeights;

use super::form::{Form, Spacing};
use crate::decode::{Anchor, Decoder};
use crate::syntax::{Parser, Tree};
use crate::text::{Case, Word, is_unspaced};
use grammar::is_statement;
use marks::Enclosures;
use offers::Offers;

/// A longer run of text is a list or a table.
const MAX_TOKENS: usize = 120;
const MIN_WORDS: usize = 4;
/// A word within a cut that editors always make keeps some worth, so that no more goes than must.
const MOST_LOSS: f32 = 0.7;

/// A sentence and the ways in which people shortened it.
#[derive(Deserialize)]
pub struct Shortening {
    /// One English sentence, as it was published.
    pub sentence: String,
    /// Each is some of its words, in their order.
    pub compressions: Vec<String>,
}

/// How widely to look for shorter forms.
pub(super) struct Reach {
    /// What a word costs, in the units of its worth. The higher the price, the shorter the best form.
    pub prices: &'static [f32],
    /// How many forms to take at each price.
    pub count: usize,
    /// What a cut costs for each nat of its improbability.
    pub caution: f32,
    /// A cut that editors make less often than this is not made.
    pub least_probability: f32,
    /// The same for a cut that one reading or a word's habits speak against. With `None`, no such cut is made, nor one
    /// that may mislead a reader who does not have the source.
    pub least_doubtful: Option<f32>,
}

impl Reach {
    /// For worth in expected pairs of words shared with a person's summary.
    pub const FOR_SUMMARIES: Self =
        Self { prices: &[0.1, 0.24, 0.8], count: 4, caution: 0.03, least_probability: 0.12, least_doubtful: None };
}

/// A sentence and the cuts that it can safely take.
pub(super) struct Shortener<'a> {
    words: &'a [Arc<Word>],
    tree: Tree<'a>,
    enclosures: Enclosures,
    spacing: Spacing,
    offers: Offers,
    reach: &'a Reach,
}

impl<'a> Shortener<'a> {
    /// `None` if it can take none.
    pub fn new(text: &str, words: &'a [Arc<Word>], weights: &CutWeights, reach: &'a Reach) -> Option<Self> {
        let (tree, other) = parse(words).filter(|_| text.is_ascii() || !text.contains(is_unspaced))?;
        let enclosures = Enclosures::new(text, words);
        let offers = Offers::new(&tree, other.as_ref(), &enclosures, weights, reach);
        (!offers.omissions.is_empty()).then(|| Self {
            words,
            tree,
            enclosures,
            spacing: Spacing::new(text),
            offers,
            reach,
        })
    }

    /// For each token, the chance that an editor would keep it.
    pub fn chances(&self) -> Vec<f32> {
        let mut chances: Vec<f32> = self.words.iter().map(|word| f32::from(!word.is_punctuation)).collect();
        for omission in &self.offers.omissions {
            for unit in &self.tree.units[omission.words.clone()] {
                chances[unit.token] *= 1.0 - omission.log_probability.exp() * MOST_LOSS;
            }
        }
        chances
    }

    /// The best shorter forms, given the worth of each token.
    pub fn forms(&self, decoder: &mut Decoder, worth: &[f32]) -> Vec<Form> {
        let worth: Vec<f32> = self.tree.units.iter().map(|unit| worth[unit.token]).collect();
        let Offers { omissions, titles, charges } = &self.offers;
        let anchor = Anchor { worth: &worth, omissions, caution: self.reach.caution };
        let form = |made: Vec<usize>| {
            let made = made.iter().map(|&omission| &omissions[omission]);
            let is_kept = |at: &usize| !made.clone().any(|omission| omission.words.contains(at));
            let kept: Vec<usize> = (0..self.tree.len()).filter(is_kept).collect();
            let is_shorter = (MIN_WORDS..self.tree.len()).contains(&kept.len());
            let loses_speaker = charges.iter().any(|(verb, word)| !is_kept(verb) && is_kept(word));
            if !is_shorter || loses_speaker || !joins::read_well(&self.tree, &kept) {
                return None;
            }
            let untitled = made.clone().filter(|omission| titles.contains(&omission.words));
            let untitled = untitled.map(|omission| self.tree.units[omission.words.end].token).collect();
            let risk = -made.clone().map(|omission| omission.log_probability).sum::<f32>();
            Some(Form { untitled, ..self.spacing.form(self.enclosures.tokens(self.words, &self.tree, &kept), risk) })
        };
        decoder.anchored(&anchor, self.reach.prices, self.reach.count).into_iter().filter_map(form).collect()
    }
}

/// The parser goes by capitals, and a question or a headline has a grammar of its own.
fn is_plain(words: &[Arc<Word>]) -> bool {
    let lower_case = words.iter().filter(|word| word.case == Case::Lower && !word.is_punctuation).count();
    words.len() <= MAX_TOKENS && lower_case * 4 > words.len() && words.last().is_some_and(|last| &*last.folded != "?")
}

/// The readings in which a sentence is a statement.
fn parse(words: &[Arc<Word>]) -> Option<(Tree<'_>, Option<Tree<'_>>)> {
    let mut trees = is_plain(words).then(|| Parser::builtin().parse(words))?.into_iter().filter(is_statement);
    Some((trees.next()?, trees.next()))
}

/// Whether a sentence has no verb with a tense, as a caption or a sentence's second half may not.
pub(super) fn lacks_verb(words: &[Arc<Word>]) -> bool {
    is_plain(words) && !Parser::builtin().tags(words).into_iter().any(|tag| tag.is_finite())
}

#[cfg(test)]
mod tests;
