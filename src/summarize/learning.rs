//! Learns the centroid method's weights from clusters with summaries by people.
//!
//! ROUGE is a jagged function of the weights, and its highest point on a hundred clusters is mostly luck. So this is
//! the cross-entropy method, which settles on the middle of a good region: draw weights around a mean, and move the
//! mean and the spread to those of the best draws.

use std::collections::hash_map::Entry;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::centroid::{Centroid, GlobalIdf};
use super::plan::Plan;
use super::select::Selection;
use super::story::Story;
use super::summarizer::Settings;
use super::summary::Summary;
use super::weights::{FEATURES, Weights};
use super::wording::Extract;
use crate::eval::rouge::{Metric, Rouge};
use crate::input::Document;
use crate::text::{Analyzer, WordCaches, word_count};
use crate::{Error, Result};

const ROUNDS: usize = 5;
const DRAWS: usize = 100;
const BEST_DRAWS: usize = 15;
/// The spread of each weight in the first round, where the weights' sizes add up to 1.
const FIRST_SPREAD: f64 = 0.2;

/// A cluster to learn from.
pub struct Example {
    /// What errors call it.
    pub name: String,
    /// The articles that the references summarize.
    pub documents: Vec<Document>,
    /// Summaries by people. At least one must have words.
    pub references: Vec<String>,
}

/// Weights with their mean ROUGE-2 recall on the examples.
#[derive(Clone, Copy, Debug)]
pub struct Scored {
    /// Those of the centroid method's six features.
    pub weights: Weights,
    /// From 0 to 1, on stems.
    pub rouge_2: f64,
}

/// What to learn from, and for which settings.
pub struct Learner<'a> {
    /// Serves the clusters in its language; the others get their own.
    pub analyzer: &'a Analyzer,
    /// For the centroid method with global idf. Without it, idf is each cluster's own.
    pub idf: Option<&'a dyn GlobalIdf>,
    /// Its weights are where the search starts.
    pub settings: &'a Settings,
    /// The length of the summaries. Without it, each is as long as the longest of its references.
    pub words: Option<usize>,
    /// The same seed and examples give the same weights.
    pub seed: u64,
}

impl Learner<'_> {
    /// The best centroid weights found, which score no worse than the first. `report` is given each round, from 0 for
    /// the start.
    pub fn learn(&self, examples: &[Example], mut report: impl FnMut(usize, &Scored)) -> Result<Scored> {
        let plans = self.plans(examples)?;
        let mut words = WordCaches::new(self.analyzer);
        let stories = examples.iter().zip(&plans).map(|(example, plan)| {
            plan.story(self.settings.layout, words.of(&plan.language)).map_err(|error| example.blame(error))
        });
        let stories = stories.collect::<Result<Vec<_>>>()?;
        let trials: Vec<Trial> =
            (0..examples.len()).map(|at| self.trial(&examples[at], &plans[at], &stories[at])).collect();

        let start = score(&trials, vec![self.settings.centroid.weights])?[0];
        report(0, &start);
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let (mut mean, mut spread) = (Scored { weights: scaled(start.weights.0), ..start }, [FIRST_SPREAD; FEATURES]);
        for round in 1..=ROUNDS {
            // The sum of three uniform draws is nearly normal, and has a variance of 1.
            let mut noise = || (0..3).map(|_| random.random_range(-1.0..1.0)).sum::<f64>();
            let draw = |_| scaled(std::array::from_fn(|at| mean.weights.0[at] + spread[at] * noise()));
            let mut best = score(&trials, (0..DRAWS).map(draw).collect())?;
            best.sort_by(|a, b| b.rouge_2.total_cmp(&a.rouge_2));
            let values = |at: usize| best[..BEST_DRAWS].iter().map(move |draw| draw.weights.0[at]);
            let middle: [f64; FEATURES] = std::array::from_fn(|at| values(at).sum::<f64>() / BEST_DRAWS as f64);
            let squares = |at| values(at).map(|value| (value - middle[at]).powi(2)).sum::<f64>();
            spread = std::array::from_fn(|at| (squares(at) / BEST_DRAWS as f64).sqrt());
            mean = score(&trials, vec![scaled(middle)])?[0];
            report(round, &mean);
        }
        Ok(if mean.rouge_2 > start.rouge_2 { mean } else { start })
    }

    pub(super) fn plans<'a>(&self, examples: &'a [Example]) -> Result<Vec<Plan<'a>>> {
        if examples.is_empty() {
            return Err(Error::invalid("there are no clusters to learn from"));
        }
        examples.iter().map(|example| example.plan(self.settings, self.analyzer)).collect()
    }

    fn trial<'a>(&self, example: &'a Example, plan: &Plan, story: &'a Story) -> Trial<'a> {
        let longest_reference = example.references.iter().map(|text| word_count(text)).max().unwrap_or(0);
        let words = self.words.unwrap_or(longest_reference);
        Trial {
            example,
            centroid: Centroid::new(
                story,
                &self.settings.centroid,
                self.idf.filter(|_| plan.language == *self.analyzer.language()),
            ),
            selection: Selection { story, words, max_likeness: self.settings.redundancy.threshold(story) },
        }
    }
}

impl Example {
    fn plan(&self, settings: &Settings, analyzer: &Analyzer) -> Result<Plan<'_>> {
        if self.references.iter().all(|text| word_count(text) == 0) {
            return Err(self.blame(Error::invalid("the cluster has no references to learn from")));
        }
        Plan::new(&self.documents, settings, analyzer.language()).map_err(|error| self.blame(error))
    }

    pub(super) fn blame(&self, error: Error) -> Error {
        Error::invalid(format!("{}: {error}", self.name))
    }
}

/// An example, with all that does not depend on the weights worked out.
struct Trial<'a> {
    example: &'a Example,
    centroid: Centroid<'a>,
    selection: Selection<'a>,
}

impl Trial<'_> {
    /// The ROUGE-2 recall that each of some weights gives.
    fn rouge_2(&self, candidates: &[Weights]) -> Result<Vec<f64>> {
        let story = self.selection.story;
        let rouge = Rouge { metrics: vec![Metric::Ngram(2)], stem: true, ..Rouge::default() };
        // Most weights give a summary that others gave.
        let mut known: FxHashMap<String, f64> = FxHashMap::default();
        let recall = |weights| {
            let lines = self.selection.fill(&mut self.centroid.scores(weights), &mut Extract(story))?;
            Ok(match known.entry(Summary::new(story, lines).text()) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    let recall = rouge.score(entry.key(), &self.example.references)?[0].recall;
                    *entry.insert(recall)
                }
            })
        };
        candidates.iter().map(recall).collect::<Result<_>>().map_err(|error| self.example.blame(error))
    }
}

fn score(trials: &[Trial], candidates: Vec<Weights>) -> Result<Vec<Scored>> {
    let by_trial: Vec<Result<Vec<f64>>> = trials.par_iter().map(|trial| trial.rouge_2(&candidates)).collect();
    let by_trial = by_trial.into_iter().collect::<Result<Vec<_>>>()?;
    let mean = |at: usize| by_trial.iter().map(|scores| scores[at]).sum::<f64>() / trials.len() as f64;
    Ok(candidates.iter().enumerate().map(|(at, &weights)| Scored { weights, rouge_2: mean(at) }).collect())
}

/// Weights whose sizes add up to 1, to three decimals. Only their ratios matter.
fn scaled(weights: [f64; FEATURES]) -> Weights {
    let total = weights.iter().map(|weight| weight.abs()).sum::<f64>().max(f64::MIN_POSITIVE);
    Weights(weights.map(|weight| (weight / total * 1000.0).round() / 1000.0))
}
