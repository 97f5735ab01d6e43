//! The learned weights that turn the evidence on a pair of stems into the chance that a person's summary has it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::evidence::{Evidence, FEATURES, OF_PAIR};
use super::pairs::Pairs;
use crate::Result;
use crate::summarize::weights::read_weights;

pub(super) const HIDDEN: usize = 24;
const LARGEST: f32 = 1e4;

pub(super) type Layer = [f32; HIDDEN];

/// A network with one hidden layer, and a bias for each common stem and pair.
#[derive(Clone, Debug, PartialEq)]
pub struct CoverageWeights(pub(super) Arc<Parameters>);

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
            Ok(Self(Arc::new(weights)))
        }
    }

    /// The content of a weights file.
    pub fn to_json(&self) -> Value {
        // By way of text, which keeps a number as short as it is in single precision.
        let text = serde_json::to_string(&*self.0).expect("the keys are strings");
        json!({ "coverage": serde_json::from_str::<Value>(&text).expect("it was just written") })
    }

    /// For each pair, the chances that a summary of 100 words uses it once, and twice.
    pub(super) fn chances(&self, pairs: &Pairs, evidence: &Evidence) -> Vec<[f32; 2]> {
        let weights = &*self.0;
        let (of_pair, of_stems) = weights.hidden[..FEATURES].split_at(OF_PAIR);
        let (of_first, of_second) = of_stems.split_at(of_stems.len() / 2);
        // A stem's share of the work is done once for all its pairs.
        let shares = |features: &[f32]| {
            [activate(weights.hidden[FEATURES], of_first, features), activate([0.0; HIDDEN], of_second, features)]
        };
        let shares: Vec<[Layer; 2]> = evidence.stem_features.iter().map(|features| shares(features)).collect();
        let stems = pairs.stems.iter().map(|word| &*word.stem);
        let biases: Vec<_> = stems.map(|stem| (weights.stems.get(stem), weights.pairs.get(stem))).collect();
        let chances = |(pair, &[first, second]): (usize, &[usize; 2])| {
            let start = std::array::from_fn(|unit| shares[first][0][unit] + shares[second][1][unit]);
            let hidden = activate(start, of_pair, &evidence.pair_features(pairs, pair));
            let joint = biases[second].0.and(biases[first].1).and_then(|after| after.get(&*pairs.stems[second].stem));
            weights.chances(&hidden, [biases[first].0, biases[second].0, joint].into_iter().flatten().sum())
        };
        pairs.all.iter().enumerate().map(chances).collect()
    }
}

impl Parameters {
    pub fn chances(&self, hidden: &Layer, bias: f32) -> [f32; 2] {
        [0, 1].map(|head| {
            let sum: f32 = hidden.iter().zip(&self.output[head]).map(|(value, weight)| value.max(0.0) * weight).sum();
            1.0 / (1.0 + (-(sum + self.output_bias[head] + bias)).exp())
        })
    }
}

/// Adds to `sums` each of `rows` times its feature.
#[multiversion::multiversion(targets = "simd")]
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
