//! Learns [`CoverageWeights`] by logistic loss: each pair of stems in a cluster is an example, and its label is the
//! share of the references that use it.

use std::collections::{BTreeMap, BTreeSet};

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::evidence::{Evidence, FEATURES};
use super::pairs::{Pairs, distinct};
use super::uses::Uses;
use super::weights::{CoverageWeights, HIDDEN, Layer, Parameters, activate, chance};
use crate::Result;
use crate::input::Document;
use crate::summarize::learning::{Example, Learner};
use crate::summarize::story::Story;
use crate::text::{WordCache, WordCaches, word_count};

const MIN_STEPS: usize = 100_000;
const ROUNDS: usize = 7;
const RATE: f32 = 0.005;
const BIAS_RATE: f32 = 0.05;
const BIAS_DECAY: f32 = 0.006;
/// Of the many pairs that occur once and are in no reference, one in this many stands for all.
const THINNING: usize = 4;
/// A word that few clusters have tells of their topics, not of what people put in summaries.
const MIN_CLUSTERS: usize = 12;
const SMALLEST_BIAS: f32 = 0.03;
/// Each cluster is shown whole, and cut down at random to these shares of its articles, with these weights. That
/// teaches the weights small stories, and steadies them on large ones.
const VIEWS: [(f32, f32); 5] = [(1.0, 0.5), (0.7, 0.15), (0.45, 0.15), (0.2, 0.05), (0.0, 0.1)];
/// Keeps a feature that hardly varies from being blown up.
const LEAST_DEVIATION: f32 = 0.1;

struct Case {
    features: [f32; FEATURES],
    /// The numbers of the biases of its stems and of itself.
    biases: [Option<usize>; 3],
    /// Longer references use more pairs.
    log_length: f32,
    labels: [f32; 2],
    weight: f32,
}

/// The stems and pairs that get a bias. A stem alone has an empty second.
type Common = BTreeMap<(Box<str>, Box<str>), usize>;

impl Learner<'_> {
    /// Weights for the coverage method, learned afresh. `report` is given each round's number and mean loss.
    pub fn learn_coverage(&self, examples: &[Example], mut report: impl FnMut(usize, f64)) -> Result<CoverageWeights> {
        let (plans, mut caches) = (self.plans(examples)?, WordCaches::new(self.analyzer));
        let pairs = examples.iter().zip(&plans).map(|(example, plan)| {
            let cache = caches.of(&plan.language);
            Ok(Pairs::new(&plan.story(self.settings.layout, cache).map_err(|error| example.blame(error))?, cache))
        });
        let common = common(&pairs.collect::<Result<Vec<_>>>()?);
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let mut cases = Vec::new();
        for (example, plan) in examples.iter().zip(&plans) {
            let cache = caches.of(&plan.language);
            let mut views = VIEWS
                .map(|(share, weight)| (((example.documents.len() as f32 * share) as usize).max(1), weight))
                .to_vec();
            views.dedup_by_key(|(size, _)| *size);
            for (size, weight) in views {
                let documents = sample(&example.documents, size, &mut random);
                if let Ok(story) = Story::new(&documents, self.settings.layout, cache) {
                    add_cases(&mut cases, &story, &example.references, weight, &common, cache);
                }
            }
        }
        if cases.is_empty() {
            return Err(crate::Error::invalid("the clusters have no two words in a row to learn from"));
        }
        let scales = standardise(&mut cases);
        let mut trainer = Trainer::new(common.len(), &mut random);
        let steps = cases.len().max(MIN_STEPS);
        for round in 0..ROUNDS {
            cases.shuffle(&mut random);
            let step = |(step, case): (usize, &Case)| {
                let left = 1.0 - (round * steps + step) as f32 / (ROUNDS * steps) as f32;
                f64::from(trainer.step(case, left))
            };
            report(round + 1, (0..steps).zip(cases.iter().cycle()).map(step).sum::<f64>() / steps as f64);
        }
        Ok(trainer.finish(common, &scales))
    }
}

/// Some of the documents, in their order.
fn sample(documents: &[Document], size: usize, random: &mut ChaCha8Rng) -> Vec<Document> {
    let mut places: Vec<usize> = (0..documents.len()).collect();
    places.shuffle(random);
    distinct(places.into_iter().take(size)).into_iter().map(|at| documents[at].clone()).collect()
}

/// Gives each feature a mean of 0 and about the same spread, and returns what was subtracted and then divided by.
fn standardise(cases: &mut [Case]) -> [[f32; 2]; FEATURES] {
    let mut sums = [[0.0_f64; 2]; FEATURES];
    for case in &*cases {
        for (sums, value) in sums.iter_mut().zip(case.features.map(f64::from)) {
            *sums = [sums[0] + value, sums[1] + value * value];
        }
    }
    let scales = sums.map(|sums| {
        let [mean, mean_square] = sums.map(|sum| sum / cases.len() as f64);
        [mean as f32, (mean_square - mean * mean).max(0.0).sqrt() as f32 + LEAST_DEVIATION]
    });
    for case in cases {
        case.features.iter_mut().zip(&scales).for_each(|(value, [mean, spread])| *value = (*value - mean) / spread);
    }
    scales
}

fn keys(pairs: &Pairs, [first, second]: [usize; 2]) -> [(Box<str>, Box<str>); 3] {
    let stem = |stem: usize| pairs.stems[stem].stem.clone();
    [(stem(first), "".into()), (stem(second), "".into()), (stem(first), stem(second))]
}

fn common(clusters: &[Pairs]) -> Common {
    let mut counts = Common::new();
    for pairs in clusters {
        let distinct: BTreeSet<_> = pairs.all.iter().flat_map(|&pair| keys(pairs, pair)).collect();
        distinct.into_iter().for_each(|key| *counts.entry(key).or_default() += 1);
    }
    counts.into_iter().filter(|&(_, clusters)| clusters >= MIN_CLUSTERS).map(|(key, _)| key).zip(0..).collect()
}

fn add_cases(
    cases: &mut Vec<Case>,
    story: &Story,
    references: &[String],
    weight: f32,
    common: &Common,
    cache: &mut WordCache,
) {
    let pairs = Pairs::new(story, cache);
    let uses = Uses::new(story, &pairs);
    let evidence = Evidence::new(story, &pairs, &uses, cache);
    let mut labels = vec![[0.0; 2]; pairs.all.len()];
    for reference in references {
        let mut counts = vec![0; labels.len()];
        for pair in pairs.find(&cache.words(reference), cache).iter().filter_map(|piece| piece.pair) {
            labels[pair].get_mut(counts[pair]).into_iter().for_each(|label| *label += 1.0 / references.len() as f32);
            counts[pair] += 1;
        }
    }
    let length = references.iter().map(|text| word_count(text)).sum::<usize>() as f32 / references.len() as f32;
    // A cluster with longer references is not to count for more.
    let weight = weight * (100.0 / length).min(1.0);
    for (pair, labels) in labels.into_iter().enumerate() {
        let stands_for = if uses.pairs.all(pair).len() == 1 && labels[0] == 0.0 { THINNING } else { 1 };
        if pair % stands_for == 0 {
            cases.push(Case {
                features: evidence.features(pair),
                biases: keys(&pairs, pairs.all[pair]).map(|key| common.get(&key).copied()),
                log_length: (length / 100.0).ln(),
                labels,
                weight: weight * stands_for as f32,
            });
        }
    }
}

/// Stochastic gradient descent, at a rate that falls to nothing.
struct Trainer {
    parameters: Parameters,
    biases: Vec<f32>,
}

impl Trainer {
    fn new(biases: usize, random: &mut ChaCha8Rng) -> Self {
        let mut layer = |most: f32| -> Layer { std::array::from_fn(|_| random.random_range(-most..most)) };
        let hidden = (0..=FEATURES).map(|_| layer(0.06)).collect();
        let parameters =
            Parameters { hidden, output: [layer(0.2), layer(0.2)], output_bias: [-4.0, -6.0], ..Parameters::default() };
        Self { parameters, biases: vec![0.0; biases] }
    }

    /// Returns the loss before the step. `left` is the share of the training still to come.
    fn step(&mut self, case: &Case, left: f32) -> f32 {
        let weights = &mut self.parameters;
        let hidden = activate(weights.hidden[FEATURES], &weights.hidden, &case.features);
        let bias: f32 = case.biases.iter().flatten().map(|&at| self.biases[at]).sum();
        let chances = weights.log_odds(&hidden, bias + case.log_length).map(chance);
        let errors = [0, 1].map(|head| (case.labels[head] - chances[head]) * case.weight * left);
        let mut back = [0.0; HIDDEN];
        for (head, error) in errors.into_iter().enumerate() {
            for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
                back[unit] += RATE * error * weights.output[head][unit];
                weights.output[head][unit] += RATE * error * hidden[unit];
            }
            weights.output_bias[head] += RATE * error;
        }
        for (row, feature) in weights.hidden.iter_mut().zip(case.features.iter().chain(&[1.0])) {
            row.iter_mut().zip(&back).for_each(|(weight, back)| *weight += feature * back);
        }
        for &at in case.biases.iter().flatten() {
            self.biases[at] += BIAS_RATE * (errors[0] - BIAS_DECAY * left * self.biases[at]);
        }
        let (label, chance) = (case.labels[0], chances[0].clamp(1e-6, 1.0 - 1e-6));
        -case.weight * (label * chance.ln() + (1.0 - label) * (1.0 - chance).ln())
    }

    fn finish(self, common: Common, scales: &[[f32; 2]; FEATURES]) -> CoverageWeights {
        let rounded = |weight: f32| (weight * 1000.0).round() / 1000.0;
        let mut weights = self.parameters;
        // The weights take over the scaling, so that they apply to the features as they are.
        let (rows, biases) = weights.hidden.split_at_mut(FEATURES);
        for (row, [mean, spread]) in rows.iter_mut().zip(scales) {
            for (weight, bias) in row.iter_mut().zip(&mut biases[0]) {
                *weight /= spread;
                *bias -= *weight * mean;
            }
        }
        let layers = weights.hidden.iter_mut().chain(&mut weights.output).flatten();
        layers.chain(&mut weights.output_bias).for_each(|weight| *weight = rounded(*weight));
        for ((first, second), at) in common.into_iter().filter(|&(_, at)| self.biases[at].abs() >= SMALLEST_BIAS) {
            let bias = rounded(self.biases[at]);
            if second.is_empty() {
                weights.stems.insert(first.into(), bias);
            } else {
                weights.pairs.entry(first.into()).or_default().insert(second.into(), bias);
            }
        }
        CoverageWeights::new(weights)
    }
}
