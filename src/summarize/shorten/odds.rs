//! How likely an editor is to make a cut: a logistic model over the words and tags at its ends.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::cuts::{Cut, Kind, Parse};
use super::tags::Tag;
use super::{Shortening, parseable};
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
            let Some(parse) = parseable(&words) else { continue };
            for short in &example.compressions {
                let short = cache.words(short);
                let short: Vec<&str> =
                    short.iter().filter(|word| !word.is_punctuation).map(|word| &*word.folded).collect();
                let Some(is_kept) = align(&parse, &short) else { continue };
                cases.extend(parse.cuts().iter().filter_map(|cut| case(&parse, cut, &is_kept)));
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

    pub(super) fn probability(&self, parse: &Parse, cut: &Cut) -> f32 {
        let mut sum = 0.0;
        for_each_cue(parse, cut, |cue| sum += self.0.get(cue).unwrap_or(&0.0));
        logistic(sum)
    }
}

fn logistic(sum: f32) -> f32 {
    1.0 / (1.0 + (-sum).exp())
}

/// Which tokens a shortened form keeps: of the ways to find it in the sentence, one with long runs.
fn align(parse: &Parse, short: &[&str]) -> Option<Vec<bool>> {
    let places: Vec<usize> = (0..parse.words.len()).filter(|&at| !parse.words[at].is_punctuation).collect();
    let words: Vec<&str> = places.iter().map(|&at| parse.word(at)).collect();
    let (mut is_kept, mut from, mut done) = (vec![false; parse.words.len()], 0, 0);
    while done < short.len() {
        let run = |start: usize| words[start..].iter().zip(&short[done..]).take_while(|(a, b)| a == b).count();
        let start = (from..words.len()).rev().max_by_key(|&start| run(start)).filter(|&start| run(start) > 0)?;
        (from, done) = (start + run(start), done + run(start));
        places[start..from].iter().for_each(|&at| is_kept[at] = true);
    }
    Some(is_kept)
}

/// The cues of a cut, and whether it was made. A cut within a larger one says nothing about its own ends.
fn case(parse: &Parse, cut: &Cut, is_kept: &[bool]) -> Option<(Vec<String>, f32)> {
    let is_word = |at: &usize| !parse.words[*at].is_punctuation;
    let inside: Vec<usize> = cut.tokens.clone().filter(is_word).collect();
    let neighbour = match cut.kind {
        Kind::Modifier => Some(cut.tokens.end),
        _ => (0..cut.tokens.start).rev().find(is_word).or_else(|| (cut.tokens.end..is_kept.len()).find(is_word)),
    };
    let mut cues = Vec::new();
    for_each_cue(parse, cut, |cue| cues.push(cue.to_owned()));
    let dropped = inside.iter().filter(|&&at| !is_kept[at]).count() as f32 / inside.len().max(1) as f32;
    is_kept[neighbour?].then_some((cues, dropped.powi(3)))
}

fn for_each_cue(parse: &Parse, cut: &Cut, mut visit: impl FnMut(&str)) {
    let (start, end, kind) = (cut.tokens.start, cut.tokens.end, cut.kind);
    let word = |at: usize| match parse.tag(at) {
        Tag::Name => "NAME",
        Tag::Number => "NUMBER",
        Tag::Day => "DAY",
        _ => parse.words.get(at).map_or("", |word| &word.stem),
    };
    let head = start + usize::from(parse.words[start].is_punctuation);
    let (first, before) = (word(head), start.wrapping_sub(1));
    let verb = parse.verb_before(start);
    let since_verb = &parse.tags[verb.unwrap_or(0)..start];
    let phrases = since_verb.iter().filter(|&&tag| tag == Tag::Preposition).count().min(2);
    let mut cue = String::new();
    let mut add = |text: std::fmt::Arguments| {
        cue.clear();
        let _ = cue.write_fmt(text);
        visit(&cue);
    };
    add(format_args!("{kind:?}"));
    add(format_args!("{kind:?} first {first}"));
    add(format_args!("{kind:?} tags {:?} {:?}", parse.tag(before), parse.tag(head)));
    add(format_args!("{kind:?} last {}", word(end - 1)));
    add(format_args!("{kind:?} next {:?}", parse.tag(end)));
    add(format_args!("{kind:?} length {}", (end - start).ilog2()));
    add(format_args!("{kind:?} place {}", (start / 3).min(8)));
    add(format_args!("first {first} then {}", word(head + 1)));
    add(format_args!("first {first} tag {:?}", parse.tag(head + 1)));
    if matches!(kind, Kind::Adjunct | Kind::Place) {
        add(format_args!("before {}", word(before)));
        add(format_args!("before {} first {first}", word(before)));
        add(format_args!("verb {} phrases {phrases}", verb.map_or("", word)));
        add(format_args!("verb {} first {first}", verb.map_or("", word)));
        add(format_args!("first {first} phrases {phrases}"));
        add(format_args!("since verb {}", since_verb.len().min(8)));
    }
}
