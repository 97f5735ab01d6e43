//! A dev set, and what is made of it for each task.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Tuning;
use crate::context::thinning;
use crate::decode::{Reading, Settings, Task};
use crate::eval::BleuReference;
use crate::model::Model;
use crate::text::{Analyzer, fold, tokens};
use crate::{Error, Result};

/// The share of neighbouring terms that are swapped to tune reordering, and how far it may jump meanwhile.
const SWAPPED_SHARE: f64 = 0.2;
const TUNING_DISTORTION_LIMIT: usize = 3;

/// Lines of terms, each with the sentence that it should become.
#[derive(Default)]
pub struct DevSet {
    pairs: Vec<(String, String)>,
    /// Whether the lines came with the sentences, and are not simply their stems.
    pub(super) is_given: bool,
    /// The pairs that were left out because one side was empty.
    pub skipped: usize,
}

pub(super) struct Exercise {
    pub task: Task,
    pub pairs: Vec<(String, BleuReference)>,
    pub reading: Option<Reading>,
    pub decoding: Settings,
}

impl DevSet {
    /// Pairs of a line of stems or words, and its sentence.
    pub fn from_pairs<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self {
            is_given: true,
            ..Self::from_stems(pairs.into_iter().map(|(source, target)| (source.into(), target.into())))
        }
    }

    /// Pairs each sentence with its own stems.
    pub fn from_sentences<'a>(analyzer: &Analyzer, sentences: impl IntoIterator<Item = &'a str>) -> Self {
        let pair = |sentence: &str| (analyzer.terms(sentence).collect::<Vec<_>>().join(" "), sentence.into());
        Self::from_stems(sentences.into_iter().map(pair))
    }

    pub(crate) fn from_stems(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut dev = Self::default();
        for (source, target) in pairs {
            match (source.trim().is_empty(), target.trim().is_empty()) {
                (false, false) => dev.pairs.push((source, target)),
                (true, true) => {}
                _ => dev.skipped += 1,
            }
        }
        dev
    }

    /// Each line of terms, with its sentence.
    pub fn pairs(&self) -> &[(String, String)] {
        &self.pairs
    }

    pub(crate) fn sentences(&self) -> impl Iterator<Item = &str> {
        self.pairs.iter().map(|(_, sentence)| sentence.as_str())
    }

    /// Fails if there is nothing to tune on.
    pub fn check(&self) -> Result<()> {
        if self.pairs.is_empty() {
            Err(Error::invalid("the dev set is empty: it has no sentence with terms"))
        } else {
            Ok(())
        }
    }

    /// Given pairs tune the task that they are. Sentences tune stems and, for a full model, the other tasks too.
    pub(super) fn exercises(&self, model: &Model, tuning: &Tuning) -> Vec<Exercise> {
        let limit = tuning.decoding.distortion_limit;
        let exercise = |task, reading, pairs: Vec<(String, String)>| {
            let distortion_limit = match task {
                Task::Order if limit == 0 => TUNING_DISTORTION_LIMIT,
                Task::Order => limit,
                _ => 0,
            };
            let pairs = pairs.into_iter().filter(|(source, _)| !source.is_empty());
            let pairs = pairs.map(|(source, target)| (source, BleuReference::new(&target, false))).collect();
            Exercise { task, pairs, reading, decoding: Settings { distortion_limit, ..tuning.decoding } }
        };
        if self.is_given {
            let words = self.pairs.iter().filter(|(source, _)| Reading::of(model, source) == Reading::Words).count();
            let in_order = if 2 * words > self.pairs.len() { Task::Words } else { Task::Stems };
            return vec![exercise(if limit > 0 { Task::Order } else { in_order }, None, self.pairs.clone())];
        }
        let mut random = ChaCha8Rng::seed_from_u64(tuning.seed);
        let mut exercises = vec![exercise(Task::Stems, Some(Reading::Stems), self.pairs.clone())];
        if model.is_full() {
            let pairs = self.pairs.iter().map(|(_, sentence)| thinned(model.analyzer(), sentence, &mut random));
            exercises.push(exercise(Task::Words, Some(Reading::Words), pairs.collect()));
        }
        if model.is_full() || limit > 0 {
            let pairs = self.pairs.iter().map(|(stems, sentence)| (swapped(stems, &mut random), sentence.clone()));
            exercises.push(exercise(Task::Order, Some(Reading::Stems), pairs.collect()));
        }
        exercises
    }
}

/// A TSR line, and its sentence without the terms that the line lacks and the gaps before those.
fn thinned(analyzer: &Analyzer, sentence: &str, random: &mut ChaCha8Rng) -> (String, String) {
    let words: Vec<&str> = tokens(sentence).map(|token| token.text).collect();
    let units: Vec<&[&str]> = words.split_inclusive(|word| analyzer.is_content(&fold(word))).collect();
    let (mut source, mut target) = (Vec::new(), Vec::new());
    for (at, (unit, is_kept)) in units.iter().zip(thinning(units.len(), random)).enumerate() {
        let is_end = !unit.iter().any(|word| analyzer.is_content(&fold(word)));
        if is_kept || is_end {
            let unit = if target.is_empty() && at > 0 { &unit[unit.len() - 1..] } else { unit };
            source.extend(
                unit.iter().filter(|word| analyzer.is_content(&fold(word)) || analyzer.meaning(&fold(word)).is_some()),
            );
            // A line of words is never given quotation marks or brackets.
            target.extend(unit.iter().filter(|word| !matches!(fold(word).as_str(), "\"" | "(" | ")")));
        }
    }
    let join = |words: Vec<&str>| words.join(" ");
    (join(source), join(target))
}

fn swapped(stems: &str, random: &mut ChaCha8Rng) -> String {
    let mut stems: Vec<&str> = stems.split(' ').collect();
    let mut at = 1;
    while at < stems.len() {
        if random.random_bool(SWAPPED_SHARE) {
            stems.swap(at - 1, at);
            at += 1;
        }
        at += 1;
    }
    stems.join(" ")
}
