//! The outputs of all rounds so far, which stand in for the decoder while weights are chosen.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::decode::{Feature, Features, Rebuilt};
use crate::eval::{BleuReference, BleuStats};

/// One sentence's outputs.
#[derive(Clone, Default)]
pub(super) struct List {
    pub features: Vec<Features>,
    pub stats: Vec<BleuStats>,
    seen: FxHashSet<u64>,
}

impl List {
    pub fn add(&mut self, outputs: &[Rebuilt], reference: &BleuReference) {
        for output in outputs.iter().filter(|output| self.seen.insert(FxBuildHasher.hash_one(&output.text))) {
            self.features.push(output.features);
            self.stats.push(reference.stats(&output.text));
        }
    }

    /// The place of the output with the highest `value`; the first, if several tie.
    pub fn best(&self, value: impl Fn(usize) -> f64) -> usize {
        let better = |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
        (0..self.features.len()).map(|at| (at, value(at))).fold((0, f64::NEG_INFINITY), better).0
    }
}

pub(super) struct Pool {
    pub lists: Vec<List>,
}

impl Pool {
    pub fn new(sentences: usize) -> Self {
        Self { lists: vec![List::default(); sentences] }
    }

    pub fn bleu(&self, weights: &Features) -> f64 {
        // The counts are whole numbers, so their sum is exact in any order.
        let best = |list: &List| list.stats[list.best(|at| list.features[at].dot(weights).into())];
        self.lists.par_iter().map(best).sum::<BleuStats>().score()
    }

    /// The features whose weights may move. One that never varies within a list could drift anywhere unseen.
    pub fn free_features(&self) -> Vec<Feature> {
        let varies = |feature: Feature| {
            self.lists
                .iter()
                .any(|list| list.features.windows(2).any(|pair| (pair[0][feature] - pair[1][feature]).abs() > 1e-3))
        };
        Feature::ALL.into_iter().filter(|&feature| feature != Feature::LanguageModel && varies(feature)).collect()
    }
}

#[cfg(test)]
impl Pool {
    /// Random features, where a higher [`Feature::Words`] tends to go with a better output.
    pub fn random(seed: u64) -> Self {
        use rand::{RngExt, SeedableRng};
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let words = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"];
        let reference = BleuReference::new(&words.join(" "), false);
        let mut pool = Self::new(20);
        for list in &mut pool.lists {
            for _ in 0..8 {
                let text = words.map(|word| if random.random_bool(0.8) { word } else { "x" }).join(" ");
                let mut features = Features::default();
                features[Feature::LanguageModel] = random.random_range(-3.0..3.0);
                features[Feature::Phrase] = random.random_range(-3..3) as f32;
                features[Feature::Words] = random.random_range(0.0..1.0) - text.matches('x').count() as f32;
                list.add(&[Rebuilt { text, features, ..Rebuilt::default() }], &reference);
            }
        }
        pool
    }
}
