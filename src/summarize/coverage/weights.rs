//! The learned weights that turn the evidence on a pair of stems into the chance that a person's summary has it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::evidence::{Evidence, FEATURES, OF_PAIR, OF_STEM};
use super::pairs::Pairs;
use crate::Result;
use crate::summarize::weights::read_weights;

pub(super) const HIDDEN: usize = 32;
/// A sum over the units is taken in this many parts, which the processor works on together.
const LANES: usize = 8;
const LARGEST: f32 = 1e4;

pub(super) type Layer = [f32; HIDDEN];

/// A network with one hidden layer, and a bias for each common stem and pair.
#[derive(Clone, Debug, PartialEq)]
pub struct CoverageWeights(Arc<Indexed>);

#[derive(Debug, PartialEq)]
struct Indexed {
    parameters: Parameters,
    /// A number and a bias for each stem that the parameters name.
    stems: FxHashMap<String, (u32, f32)>,
    pairs: FxHashMap<[u32; 2], f32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Parameters {
    /// A row for each feature, and a last one of biases.
    pub hidden: Vec<Layer>,
    /// For the first use of a pair in a summary, and for the second.
    pub output: [Layer; 2],
    pub output_bias: [f32; 2],
    pub stems: BTreeMap<String, f32>,
    /// By first stem, and then by second.
    pub pairs: BTreeMap<String, BTreeMap<String, f32>>,
}

#[derive(Deserialize)]
struct File {
    coverage: Parameters,
}

impl CoverageWeights {
    pub(super) fn new(parameters: Parameters) -> Self {
        let mut stems = FxHashMap::default();
        let mut number = |stem: &String| {
            let entry = (stems.len() as u32, parameters.stems.get(stem).copied().unwrap_or(0.0));
            stems.entry(stem.clone()).or_insert(entry).0
        };
        let biases = parameters.pairs.iter().flat_map(|(first, after)| after.iter().map(move |next| (first, next)));
        let pairs = biases.map(|(first, (second, &bias))| ([number(first), number(second)], bias)).collect();
        parameters.stems.keys().for_each(|stem| _ = number(stem));
        Self(Arc::new(Indexed { parameters, stems, pairs }))
    }

    /// Learned from NIST's DUC 2003, TAC 2011 A and DUC 2006 clusters.
    pub fn builtin() -> Self {
        Self::parse(include_str!("../../../models/coverage-weights.json")).expect("a test reads the built-in weights")
    }

    /// Reads a file that `unstem tune --clusters` wrote.
    pub fn open(path: &Path) -> Result<Self> {
        read_weights(path, Self::parse)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let weights = serde_json::from_str::<File>(text).map_err(|error| error.to_string())?.coverage;
        let layers = weights.hidden.iter().chain(&weights.output).flatten().chain(&weights.output_bias);
        let mut all = layers.chain(weights.stems.values()).chain(weights.pairs.values().flat_map(BTreeMap::values));
        if weights.hidden.len() != FEATURES + 1 {
            Err(format!("`hidden` has {} rows, not {}", weights.hidden.len(), FEATURES + 1))
        } else if all.any(|weight| weight.abs() > LARGEST) {
            Err(format!("a weight is over {LARGEST}"))
        } else {
            Ok(Self::new(weights))
        }
    }

    /// The content of a weights file.
    pub fn to_json(&self) -> Value {
        // By way of text, which keeps a number as short as it is in single precision.
        let text = serde_json::to_string(&self.0.parameters).expect("the keys are strings");
        json!({ "coverage": serde_json::from_str::<Value>(&text).expect("it was just written") })
    }

    /// For each pair, the log odds that a summary of 100 words uses it once, and twice.
    pub(super) fn log_odds(&self, pairs: &Pairs, evidence: &Evidence) -> Vec<[f32; 2]> {
        log_odds(&self.0, pairs, evidence)
    }
}

#[multiversion::multiversion(targets = "simd")]
fn log_odds(weights: &Indexed, pairs: &Pairs, evidence: &Evidence) -> Vec<[f32; 2]> {
    let network = &weights.parameters;
    let (of_pair, of_stems) = network.hidden[..FEATURES].split_at(OF_PAIR);
    let (of_first, of_second) = of_stems.split_at(OF_STEM);
    // A stem's share of the work is done once for all its pairs.
    let mut shares = Vec::with_capacity(pairs.stems.len());
    for features in &evidence.stem_features {
        shares.push([
            activate(network.hidden[FEATURES], of_first, features),
            activate([0.0; HIDDEN], of_second, features),
        ]);
    }
    let stems: Vec<_> = pairs.stems.iter().map(|word| weights.stems.get(&*word.stem)).collect();
    let mut all = Vec::with_capacity(pairs.all.len());
    for (pair, &[first, second]) in pairs.all.iter().enumerate() {
        let start = std::array::from_fn(|unit| shares[first][0][unit] + shares[second][1][unit]);
        let hidden = activate(start, of_pair, &evidence.pair_features(pair));
        let joint = stems[first].zip(stems[second]).and_then(|(first, second)| weights.pairs.get(&[first.0, second.0]));
        let own = [stems[first], stems[second]].into_iter().flatten().map(|(_, bias)| bias);
        all.push(network.log_odds(&hidden, own.chain(joint).sum()));
    }
    all
}

impl Parameters {
    #[inline(always)]
    pub fn log_odds(&self, hidden: &Layer, bias: f32) -> [f32; 2] {
        let mut sums = [[0.0; LANES]; 2];
        for (sums, weights) in sums.iter_mut().zip(&self.output) {
            for (values, weights) in hidden.chunks_exact(LANES).zip(weights.chunks_exact(LANES)) {
                (0..LANES).for_each(|lane| sums[lane] += values[lane].max(0.0) * weights[lane]);
            }
        }
        [0, 1].map(|head| sums[head].iter().sum::<f32>() + self.output_bias[head] + bias)
    }
}

pub(super) fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Adds to `sums` each of `rows` times its feature.
#[inline(always)]
pub(super) fn activate(mut sums: Layer, rows: &[Layer], features: &[f32]) -> Layer {
    for (row, feature) in rows.iter().zip(features) {
        sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += feature * weight);
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_weights_survive_writing_and_reading() {
        let weights = CoverageWeights::builtin();
        assert_eq!(CoverageWeights::parse(&weights.to_json().to_string()), Ok(weights));
    }
}
