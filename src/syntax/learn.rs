//! Learns a parser from a treebank, and measures one against a treebank.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::classifier::{Learner, Weights};
use super::habits::Tally;
use super::labels::{Relation, Tag};
use super::table::Table;
use super::tree::Tree;
use super::treebank::{self, Example};
use super::units::{self, Unit, clues};
use super::{Parser, arcs, relations, tagger};
use crate::input::Source;
use crate::{Error, Result};

const LABEL_ROUNDS: usize = 2;
const ARC_ROUNDS: usize = 5;

/// The bytes of a [`Parser`], from CoNLL-U that has Penn Treebank tags and ClearNLP relations, as spaCy's English does.
pub fn learn(source: &mut Source) -> Result<Vec<u8>> {
    let examples = treebank::read(source)?;
    if examples.is_empty() {
        return Err(Error::invalid(format!("{} has no parsed sentence", source.name())));
    }
    let mut entries = spellings(&examples);
    let table = Table::to_bytes(&entries);
    let table = Table::new(&table).expect("it was just written");
    let sentences: Vec<Arc<[Unit]>> = examples.iter().map(|example| units::units(&example.words, table)).collect();
    let ((forward, tags), (backward, _)) =
        rayon::join(|| learn_side(&examples, &sentences, 0), || learn_side(&examples, &sentences, 1));

    let relations = train::<{ Relation::COUNT }>(relations::ROWS, LABEL_ROUNDS, examples.len(), |learner, number| {
        let example = &examples[number];
        let mut tree = Tree::new(&sentences[number], tags[number].clone(), example.heads.clone());
        relations::label(&mut tree, |at, cues| learner.learn(cues, u32::MAX, 1 << example.relations[at] as u32)[0]);
    });
    let mut tally = Tally::default();
    for (example, units) in examples.iter().zip(&sentences) {
        let mut tree = Tree::new(units, example.tags.clone(), example.heads.clone());
        example.relations.iter().enumerate().for_each(|(at, &relation)| tree.name(at, relation));
        tally.add(&tree);
    }
    entries.extend(tally.entries());
    let ([forward_tags, forward_arcs], [backward_tags, backward_arcs]) = (forward, backward);
    Ok([forward_tags, backward_tags, forward_arcs, backward_arcs, relations, Table::to_bytes(&entries)].concat())
}

fn spellings(examples: &[Example]) -> BTreeMap<u32, u32> {
    let mut counts: BTreeMap<u32, [u32; Tag::COUNT]> = BTreeMap::new();
    for example in examples {
        for (word, &tag) in example.words.iter().filter(|word| !word.is_punctuation).zip(&example.tags) {
            counts.entry(units::key(word)).or_default()[tag as usize] += 1;
        }
    }
    counts.into_iter().filter_map(|(key, counts)| Some((key, units::entry(&counts)?))).collect()
}

/// The weights of one side's tagger and arcs, and the tags that it gives each sentence. The arcs are learned from those
/// tags and from the parser's own moves, so that it learns to recover from mistakes.
fn learn_side(examples: &[Example], sentences: &[Arc<[Unit]>], side: usize) -> ([Vec<u8>; 2], Vec<Vec<Tag>>) {
    let tagger = train::<{ Tag::COUNT }>(tagger::ROWS, LABEL_ROUNDS, examples.len(), |learner, number| {
        let tags = &examples[number].tags;
        let right = |at: usize| 1 << tags[if side == 0 { at } else { tags.len() - 1 - at }] as u32;
        tagger::tag(&clues(&sentences[number], side), |at, cues| learner.learn(cues, u32::MAX, right(at))[0]);
    });
    let weights = Weights::<{ Tag::COUNT - 1 }>::take(&mut &tagger[..], tagger::ROWS).expect("it was just written");
    let tag = |units: &Arc<[Unit]>| tagger::tag(&clues(units, side), |_, cues| weights.best(cues, u32::MAX));
    let tags: Vec<Vec<Tag>> = sentences.iter().map(tag).collect();
    let arcs = train::<{ arcs::MOVES }>(arcs::ROWS, ARC_ROUNDS, examples.len(), |learner, number| {
        let heads = &examples[number].heads;
        let heads = if side == 0 { heads.clone() } else { arcs::mirrored(heads) };
        arcs::parse(&clues(&sentences[number], side), &tags[number], |state, cues| {
            let [own, right] = learner.learn(cues, state.moves(), state.best_moves(&heads));
            if learner.left > 0.9 { right } else { own }
        });
    });
    ([tagger, arcs], tags)
}

/// Shows a learner each example, by number, in several shuffled rounds.
fn train<const N: usize>(
    rows: usize,
    rounds: usize,
    examples: usize,
    mut show: impl FnMut(&mut Learner<N>, usize),
) -> Vec<u8> {
    let (mut learner, mut random) = (Learner::new(rows), ChaCha8Rng::seed_from_u64(0));
    let mut order: Vec<usize> = (0..examples).collect();
    for round in 0..rounds {
        order.shuffle(&mut random);
        for (step, &number) in order.iter().enumerate() {
            learner.left = 1.0 - (round * examples + step) as f32 / (rounds * examples) as f32;
            show(&mut learner, number);
        }
    }
    learner.to_bytes()
}

/// Counts of words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Agreement {
    /// All that were compared, without the marks.
    pub words: usize,
    /// Those that have the treebank's tag.
    pub tags: usize,
    /// Those that have its head.
    pub heads: usize,
    /// Those that have both its head and its relation.
    pub relations: usize,
}

impl Parser<'_> {
    /// For the forward reading, the backward, and the words to which both give the same head and relation.
    pub fn agreement(&self, treebank: &mut Source) -> Result<[Agreement; 3]> {
        let mut counts = [Agreement::default(); 3];
        for example in treebank::read(treebank)? {
            let [forward, backward] = self.parse(&example.words);
            for at in 0..forward.len() {
                let is_agreed = forward.head(at) == backward.head(at) && forward.relation(at) == backward.relation(at);
                let trees = [&forward, &backward].into_iter().chain(is_agreed.then_some(&forward));
                for (counts, tree) in counts.iter_mut().zip(trees) {
                    let has_head = tree.head(at).unwrap_or(tree.len()) == example.heads[at];
                    counts.words += 1;
                    counts.tags += usize::from(tree.tag(at) == example.tags[at]);
                    counts.heads += usize::from(has_head);
                    counts.relations += usize::from(has_head && tree.relation(at) == example.relations[at]);
                }
            }
        }
        Ok(counts)
    }
}
