//! Shorter forms of an English sentence that still say what it said.
//!
//! `grammar` finds what the grammar can spare, `truth` refuses what the claim needs, and `odds` says how often editors
//! make each cut. A cut must pass in both of the parser's readings. The decoder then chooses among the cuts.

mod cut;
mod grammar;
mod joins;
mod marks;
mod odds;
mod truth;
mod words;

use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;

pub use odds::CutWeights;

use super::form::{Form, Spacing};
use crate::decode::{Anchor, Decoder, Omission};
use crate::syntax::{Parser, Tree};
use crate::text::{Case, Word, is_unspaced};
use cut::{Cut, Kind};
use grammar::{cuts, is_statement, strands_next};
use marks::Enclosures;
use truth::Guard;

/// A longer run of text is a list or a table.
const MAX_TOKENS: usize = 120;
const MIN_WORDS: usize = 4;
/// A word within a cut that editors always make keeps some worth, so that no more goes than must.
const MOST_LOSS: f32 = 0.9;

/// A sentence and the ways in which people shortened it.
#[derive(Deserialize)]
pub struct Shortening {
    pub sentence: String,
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
        Self { prices: &[0.05, 0.12, 0.4], count: 4, caution: 0.03, least_probability: 0.12, least_doubtful: None };
}

/// A sentence and the cuts that it can safely take.
pub(super) struct Shortener<'a> {
    words: &'a [Arc<Word>],
    tree: Tree<'a>,
    enclosures: Enclosures,
    spacing: Spacing,
    omissions: Vec<Omission>,
    /// Those that take the title from a name.
    titles: Vec<Range<usize>>,
    reach: &'a Reach,
}

impl<'a> Shortener<'a> {
    /// `None` if it can take none.
    pub fn new(text: &str, words: &'a [Arc<Word>], weights: &CutWeights, reach: &'a Reach) -> Option<Self> {
        let (tree, other) = parse(words).filter(|_| text.is_ascii() || !text.contains(is_unspaced))?;
        let enclosures = Enclosures::new(words);
        let is_careful = reach.least_doubtful.is_none();
        let sure = other.as_ref().map_or_else(Vec::new, |other| agreed_cuts(&tree, other, is_careful));
        let mut offered = if is_careful { sure.clone() } else { safe_cuts(&tree, true, false) };
        offered.retain(|cut| !enclosures.are_split(&tree, &cut.words));
        let titles = offered.iter().filter(|cut| cut.kind == Kind::Title).map(|cut| cut.words.clone()).collect();
        let odds = |cut: &Cut| {
            let is_idle = matches!(cut.kind, Kind::Filler | Kind::Label);
            let probability = if is_idle { 1.0 } else { weights.probability(&tree, cut) };
            let least = reach.least_doubtful.filter(|_| !sure.contains(cut)).unwrap_or(reach.least_probability);
            (probability >= least).then_some(probability)
        };
        let second = other.as_ref().filter(|_| is_careful);
        let strands = |cut: &Cut, end| [&tree].into_iter().chain(second).any(|tree| strands_next(tree, cut, end));
        let omissions = omissions(&offered, odds, strands);
        (!omissions.is_empty()).then(|| Self {
            words,
            tree,
            enclosures,
            spacing: Spacing::new(text),
            omissions,
            titles,
            reach,
        })
    }

    /// For each token, the chance that an editor would keep it.
    pub fn chances(&self) -> Vec<f32> {
        let mut chances: Vec<f32> = self.words.iter().map(|word| f32::from(!word.is_punctuation)).collect();
        for omission in &self.omissions {
            for unit in &self.tree.units[omission.words.clone()] {
                chances[unit.token] *= 1.0 - omission.log_probability.exp() * MOST_LOSS;
            }
        }
        chances
    }

    /// The best shorter forms, given the worth of each token.
    pub fn forms(&self, decoder: &mut Decoder, worth: &[f32]) -> Vec<Form> {
        let worth: Vec<f32> = self.tree.units.iter().map(|unit| worth[unit.token]).collect();
        let anchor = Anchor { worth: &worth, omissions: &self.omissions, caution: self.reach.caution };
        let form = |made: Vec<usize>| {
            let made = made.iter().map(|&omission| &self.omissions[omission]);
            let is_kept = |at: &usize| !made.clone().any(|omission| omission.words.contains(at));
            let kept: Vec<usize> = (0..self.tree.len()).filter(is_kept).collect();
            let untitled = made.clone().filter(|omission| self.titles.contains(&omission.words));
            let untitled = untitled.map(|omission| self.tree.units[omission.words.end].token).collect();
            let risk = -made.map(|omission| omission.log_probability).sum::<f32>();
            ((MIN_WORDS..self.tree.len()).contains(&kept.len()) && joins::read_well(&self.tree, &kept)).then(|| Form {
                untitled,
                ..self.spacing.form(self.enclosures.tokens(self.words, &self.tree, &kept), risk)
            })
        };
        decoder.anchored(&anchor, self.reach.prices, self.reach.count).into_iter().filter_map(form).collect()
    }
}

/// A cut that would strand the words after it is offered only together with a cut that takes them.
fn omissions(cuts: &[Cut], odds: impl Fn(&Cut) -> Option<f32>, strands: impl Fn(&Cut, usize) -> bool) -> Vec<Omission> {
    let mut omissions: Vec<Omission> = Vec::with_capacity(cuts.len());
    for (cut, probability) in cuts.iter().rev().filter_map(|cut| Some((cut, odds(cut)?))) {
        let own = Omission { words: cut.words.clone(), log_probability: probability.ln() };
        if strands(cut, cut.words.end) {
            let next =
                omissions.iter().filter(|next| next.words.start == cut.words.end && !strands(cut, next.words.end));
            omissions.extend(next.map(|next| own.and(next)).collect::<Vec<_>>());
        } else {
            omissions.push(own);
        }
    }
    omissions.reverse();
    omissions
}

fn safe_cuts(tree: &Tree, is_bold: bool, is_careful: bool) -> Vec<Cut> {
    let (guard, mut cuts) = (Guard::new(tree), cuts(tree, is_bold));
    cuts.retain(|cut| guard.allows(cut) && !(is_careful && guard.misleads(cut)));
    cuts
}

/// The cuts of one reading that the other allows too, whether as one cut or as several in a row.
fn agreed_cuts(tree: &Tree, other: &Tree, is_careful: bool) -> Vec<Cut> {
    let own = safe_cuts(tree, false, is_careful);
    if own.is_empty() || other == tree {
        return own;
    }
    let others = safe_cuts(other, false, is_careful);
    let is_made_of = |cut: &Cut, parts: &[Cut]| {
        let mut reached = 1_u128 << cut.words.start;
        parts.iter().for_each(|part| reached |= (reached >> part.words.start & 1) << part.words.end);
        reached >> cut.words.end & 1 == 1
    };
    own.into_iter().filter(|cut| is_made_of(cut, &others)).collect()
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
