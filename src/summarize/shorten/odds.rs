//! How likely an editor is to make a cut: a logistic model over its words and its place in the tree.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::cut::{Cut, Kind};
use super::grammar::cuts;
use super::{Shortening, parse};
use crate::syntax::{Parser, Relation, Tag, Tree};
use crate::text::{Analyzer, WordCache};
use crate::{Error, Result};

const ROUNDS: usize = 8;
const RATE: f32 = 0.15;
const DECAY: f32 = 0.15;
/// A rarer cue is dropped, so that the weights hold statistics and not phrases.
const MIN_COUNT: usize = 8;

/// The weight of each cue.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CutWeights(FxHashMap<Box<str>, f32>);

impl CutWeights {
    /// Those in `models/cut-weights.json`, learned from Google's sentence compression data.
    pub fn builtin() -> Self {
        let weights = serde_json::from_str(include_str!("../../../models/cut-weights.json"));
        Self(weights.expect("a test reads the built-in weights"))
    }

    /// Learns from English sentences and their shortened forms, whose words must be in the sentences' order.
    pub fn learn(examples: &[Shortening]) -> Result<Self> {
        let analyzer = Analyzer::english();
        let mut cache = WordCache::new(&analyzer);
        let mut cases: Vec<(Vec<String>, f32)> = Vec::new();
        for example in examples {
            let words = cache.words(&example.sentence);
            let Some((tree, _)) = parse(&words) else { continue };
            let cuts = cuts(&tree, true);
            for short in &example.compressions {
                let short = cache.words(short);
                let short: Vec<&str> =
                    short.iter().filter(|word| !word.is_punctuation).map(|word| &*word.folded).collect();
                let Some(is_kept) = align(&tree, &short) else { continue };
                cases.extend(cuts.iter().filter_map(|cut| case(&tree, cut, &is_kept)));
            }
        }
        if cases.is_empty() {
            return Err(Error::invalid("no example has a shortened form made of its sentence's words"));
        }
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        cases.iter().flat_map(|case| &case.0).for_each(|cue| *counts.entry(cue).or_default() += 1);
        counts.retain(|_, count| *count >= MIN_COUNT);
        let mut weights: FxHashMap<&str, f32> = counts.keys().map(|&cue| (cue, 0.0)).collect();
        for (round, (cues, label)) in (1..=ROUNDS).flat_map(|round| cases.iter().map(move |case| (round, case))) {
            let error = label - logistic(cues.iter().filter_map(|cue| weights.get(&**cue)).sum());
            for cue in cues {
                let Some(weight) = weights.get_mut(&**cue) else { continue };
                let count = counts[&**cue] as f32;
                *weight += RATE / round as f32 * (error / count.powf(0.2) - DECAY * *weight / count.sqrt());
            }
        }
        let rounded = weights.into_iter().map(|(cue, weight)| (cue.into(), (weight * 100.0).round() / 100.0));
        Ok(Self(rounded.filter(|&(_, weight)| weight != 0.0).collect()))
    }

    /// The content of a weights file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.0.iter().collect::<BTreeMap<_, _>>()).expect("the keys are strings")
    }

    /// That an editor who keeps its head makes a cut.
    pub(super) fn probability(&self, tree: &Tree, cut: &Cut) -> f32 {
        let mut sum = 0.0;
        for_each_cue(tree, cut, |cue| sum += self.0.get(cue).unwrap_or(&0.0));
        logistic(sum)
    }
}

fn logistic(sum: f32) -> f32 {
    1.0 / (1.0 + (-sum).exp())
}

/// Which words a shortened form keeps: of the ways to find it in the sentence, one with long runs.
fn align(tree: &Tree, short: &[&str]) -> Option<Vec<bool>> {
    let (mut is_kept, mut from, mut done) = (vec![false; tree.len()], 0, 0);
    while done < short.len() {
        let run = |start: usize| (start..).zip(&short[done..]).take_while(|&(at, word)| tree.word(at) == *word).count();
        let start = (from..tree.len()).rev().max_by_key(|&start| run(start)).filter(|&start| run(start) > 0)?;
        (from, done) = (start + run(start), done + run(start));
        is_kept[start..from].fill(true);
    }
    Some(is_kept)
}

/// The cues of a cut, and whether it was made. A cut within a larger one says nothing about itself.
fn case(tree: &Tree, cut: &Cut, is_kept: &[bool]) -> Option<(Vec<String>, f32)> {
    let mut cues = Vec::new();
    for_each_cue(tree, cut, |cue| cues.push(cue.to_owned()));
    let dropped = cut.words.clone().filter(|&at| !is_kept[at]).count() as f32 / cut.words.len() as f32;
    let holder = if matches!(cut.kind, Kind::Title | Kind::Label) { Some(cut.words.end) } else { tree.head(cut.top) };
    holder.is_none_or(|holder| is_kept[holder]).then_some((cues, dropped.powi(3)))
}

fn for_each_cue(tree: &Tree, cut: &Cut, mut visit: impl FnMut(&str)) {
    let (words, top, kind) = (&cut.words, cut.top, cut.kind.name());
    let word = |at: usize| match tree.tag(at) {
        tag @ (Tag::Name | Tag::Number) => tag.name(),
        _ => tree.stem(at),
    };
    let digit = |number: usize| &"0123456789"[number.min(9)..][..1];
    let head = tree.head(top).unwrap_or(top);
    let (first, object) = (word(words.start), tree.child(top, Relation::PhraseObject).unwrap_or(top));
    let earlier = tree.children(head).filter(|&child| head < child && child < top).count();
    let habits = Parser::builtin().habits();
    let mut cue = String::with_capacity(40);
    for parts in [
        &[kind][..],
        &[kind, "first", first],
        &[kind, "word", word(object)],
        &[kind, "tag", tree.tag(object).name()],
        &[kind, "relation", tree.relation(top).name()],
        &[kind, "head", word(head)],
        &[kind, "under", tree.relation(head).name()],
        &[kind, "next", tree.tag(words.end).name()],
        &[kind, "length", digit(words.len().ilog2() as usize)],
        &[kind, "place", digit(words.start / 3)],
        &[kind, "left", digit((tree.len() - words.len()) / 4)],
        &[kind, "depth", digit(tree.lineage(head).count())],
        &[kind, "earlier", digit(earlier), if tree.has(head, Relation::Object) { "object" } else { "none" }],
        &[kind, "ends", digit((habits.ends(tree, head) * 10.0) as usize)],
        &[kind, "takes", digit((habits.takes(tree, head, top) * 20.0) as usize)],
        &["pair", word(head), first],
        &["phrase", first, word(object)],
    ] {
        cue.clear();
        parts.iter().for_each(|part| cue.extend([*part, " "]));
        visit(cue.trim_ascii_end());
    }
}
