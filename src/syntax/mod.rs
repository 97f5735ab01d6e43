//! A small, fast dependency parser for English.
//!
//! A sentence is read twice, forwards and backwards, each time by a greedy tagger and parser with weights of their own.
//! The two seldom make the same mistake, so what they agree on can be trusted.

mod arcs;
mod classifier;
mod habits;
mod labels;
mod learn;
mod relations;
mod table;
mod tagger;
mod tree;
mod treebank;
mod units;

use std::sync::Arc;

pub(crate) use habits::Habits;
pub(crate) use labels::{Relation, Tag};
pub use learn::{Agreement, learn};
pub(crate) use tree::Tree;
pub(crate) use units::Marks;

use crate::text::Word;
use classifier::Weights;
use table::Table;
use units::{Clue, Unit};

/// A tagger and a parser for English. Its tables are used where they lie, so it costs nothing to load.
#[derive(Clone, Copy)]
pub struct Parser<'a> {
    /// Forwards, and then backwards.
    taggers: [Weights<'a, { Tag::COUNT - 1 }>; 2],
    arcs: [Weights<'a, { arcs::MOVES - 1 }>; 2],
    relations: Weights<'a, { Relation::COUNT - 1 }>,
    table: Table<'a>,
}

impl<'a> Parser<'a> {
    /// The parser in `models/en.parser`.
    pub fn builtin() -> Self {
        Self::new(include_bytes!("../../models/en.parser")).expect("a test reads the built-in parser")
    }

    /// From what [`learn`] returns, unless that is cut short.
    pub fn new(mut bytes: &'a [u8]) -> Option<Self> {
        let rest = &mut bytes;
        Some(Self {
            taggers: [Weights::take(rest, tagger::ROWS)?, Weights::take(rest, tagger::ROWS)?],
            arcs: [Weights::take(rest, arcs::ROWS)?, Weights::take(rest, arcs::ROWS)?],
            relations: Weights::take(rest, relations::ROWS)?,
            table: Table::new(rest)?,
        })
    }

    /// The tags of a sentence's words, which cost far less than its trees.
    pub(crate) fn tags(&self, words: &[Arc<Word>]) -> Vec<Tag> {
        self.tag(&units::clues(&units::units(words, self.table), 0), 0)
    }

    fn tag(&self, clues: &[Clue], side: usize) -> Vec<Tag> {
        tagger::tag(clues, |_, cues| self.taggers[side].best(cues, u32::MAX))
    }

    /// The forward reading of a sentence, and then the backward.
    pub(crate) fn parse<'w>(&self, words: &'w [Arc<Word>]) -> [Tree<'w>; 2] {
        let units = &units::units(words, self.table);
        [0, 1].map(|side| {
            let clues = units::clues(units, side);
            let mut tags = self.tag(&clues, side);
            let tree = self.tree(units, &clues, tags.clone(), side);
            let Some(verb) = missed_verb(&tree) else { return tree };
            tags[if side == 0 { verb } else { units.len() - 1 - verb }] = Tag::Past;
            self.tree(units, &clues, tags, side)
        })
    }

    /// `clues` and `tags` are in the order of reading.
    fn tree<'w>(&self, units: &Arc<[Unit<'w>]>, clues: &[Clue], mut tags: Vec<Tag>, side: usize) -> Tree<'w> {
        let mut heads = arcs::parse(clues, &tags, |state, cues| self.arcs[side].best(cues, state.moves()));
        if side == 1 {
            tags.reverse();
            heads = arcs::mirrored(&heads);
        }
        let mut tree = Tree::new(units, tags, heads);
        relations::label(&mut tree, |_, cues| self.relations.best(cues, u32::MAX));
        tree
    }

    /// What each word tends to come with.
    pub(crate) fn habits(&self) -> Habits<'a> {
        Habits(self.table)
    }
}

/// If a tree has no main verb, a past tense that was taken for a participle, as it is in `Voss, the clerk, denied it`.
fn missed_verb(tree: &Tree) -> Option<usize> {
    let root = (tree.len() > 0).then_some(tree.root).filter(|&root| tree.tensed(root).is_none())?;
    let may_be_past = |&at: &usize| tree.tag(at) == Tag::Participle && tree.units[at].clue.may_be(Tag::Past);
    // A headline has no stop, and may well have no verb.
    let is_sentence = tree.units[tree.len() - 1].after.has(Marks::STOP);
    tree.children(root).chain([root]).filter(may_be_past).last().filter(|_| is_sentence)
}

#[cfg(test)]
mod tests;
