//! Drops the n-grams that tell least, until a model fits its room.

use super::model::{LanguageModel, Precision};
use super::table::Grams;
use super::{Estimate, Estimator};

impl Estimator {
    /// A model that takes at most `bytes` when stored, unless its single words alone take more. An n-gram seen once
    /// is never kept, so the model holds no sentence of its corpus.
    pub fn estimate_within(self, bytes: usize, precision: Precision) -> Estimate {
        let worth = self.worth();
        let kept = |least: f32| worth.iter().map(move |level| level.iter().filter(|&&worth| worth > least).count());
        let (mut too_low, mut least) = (0.0, u32::MAX as f32);
        for _ in 0..48 {
            let middle = (too_low + least) / 2.0;
            if LanguageModel::stored_size(&kept(middle).collect::<Vec<_>>(), precision) > bytes {
                too_low = middle;
            } else {
                least = middle;
            }
        }
        let is_kept = |length: usize, at: usize| worth[length][at] > least;
        let mut estimate = self.estimate_kept(is_kept);
        for (length, level) in estimate.grams.iter_mut().enumerate() {
            retain(level, |at| is_kept(length, at), |at| is_kept(length + 1, at));
        }
        while estimate.grams.len() > 2 && estimate.grams.last().is_some_and(|level| level.words.is_empty()) {
            estimate.grams.pop();
        }
        estimate
    }

    /// How much log likelihood of new text each n-gram is expected to add (Seymore and Rosenfeld, 1996). An n-gram
    /// is worth at least as much as any that contains it, as those cannot be found without it.
    fn worth(&self) -> Vec<Vec<f32>> {
        let grams = self.clone().estimate().grams;
        let mut worth: Vec<Vec<f32>> = grams.iter().map(|level| vec![0.0; level.words.len()]).collect();
        for length in (1..grams.len()).rev() {
            let (parents, level) = (&grams[length - 1], &grams[length]);
            for parent in 0..parents.words.len() {
                for at in self.levels[length - 1].children_of(parent) {
                    let suffix = self.suffixes[length][at] as usize;
                    let gain = (level.probabilities[at] - parents.probabilities[suffix]).abs();
                    let value = worth[length][at].max((self.levels[length].counts[at] - 1) as f32 * gain);
                    worth[length][at] = value;
                    for shorter in [parent, suffix] {
                        worth[length - 1][shorter] = worth[length - 1][shorter].max(value);
                    }
                }
            }
        }
        worth[0].fill(f32::INFINITY);
        worth
    }
}

fn retain(level: &mut Grams, is_kept: impl Fn(usize) -> bool, is_child_kept: impl Fn(usize) -> bool) {
    fn kept<T: Copy>(values: &[T], is_kept: impl Fn(usize) -> bool) -> Vec<T> {
        (0..values.len()).filter(|&at| is_kept(at)).map(|at| values[at]).collect()
    }
    if !level.children.is_empty() {
        let mut children = vec![0];
        for (_, range) in level.children.windows(2).enumerate().filter(|&(at, _)| is_kept(at)) {
            let count = (range[0]..range[1]).filter(|&child| is_child_kept(child as usize)).count();
            children.push(children[children.len() - 1] + count as u32);
        }
        level.children = children;
    }
    level.words = kept(&level.words, &is_kept);
    level.probabilities = kept(&level.probabilities, &is_kept);
    level.backoffs = kept(&level.backoffs, &is_kept);
}
