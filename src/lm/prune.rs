//! Drops the n-grams that tell least, until a model fits its room.

use rayon::prelude::*;

use super::model::LanguageModel;
use super::table::Grams;
use super::{Estimate, Estimator};
use crate::Result;
use crate::store::Array;

impl Estimator {
    /// A model that takes at most `bytes` when stored at half precision, unless its single words alone take more. An n-gram seen once
    /// is never kept, so the model holds no sentence of its corpus.
    pub fn estimate_within(self, bytes: usize) -> Result<Estimate> {
        let worth = self.worth()?;
        let kept = |least: f32| worth.iter().map(move |level| level.par_iter().filter(|&&worth| worth > least).count());
        let (mut too_low, mut least) = (0.0, u32::MAX as f32);
        for _ in 0..48 {
            let middle = (too_low + least) / 2.0;
            if LanguageModel::stored_size(&kept(middle).collect::<Vec<_>>()) > bytes {
                too_low = middle;
            } else {
                least = middle;
            }
        }
        let is_kept = |length: usize, at: usize| worth[length][at] > least;
        let mut estimate = self.estimate_kept(is_kept)?;
        for (length, level) in estimate.grams.iter_mut().enumerate() {
            retain(level, |at| is_kept(length, at), |at| is_kept(length + 1, at));
        }
        while estimate.grams.len() > 2 && estimate.grams.last().is_some_and(|level| level.words.is_empty()) {
            estimate.grams.pop();
        }
        Ok(estimate)
    }

    /// How much log likelihood of new text each n-gram is expected to add (Seymore and Rosenfeld, 1996). An n-gram
    /// is worth at least as much as any that contains it, as those cannot be found without it.
    fn worth(&self) -> Result<Vec<Array<f32>>> {
        let grams = self.try_clone()?.estimate()?.grams;
        let mut worth = grams
            .iter()
            .map(|level| Array::<f32>::zeros(&self.memory, level.words.len()))
            .collect::<Result<Vec<_>>>()?;
        for length in (1..grams.len()).rev() {
            let (parents, level) = (&grams[length - 1], &grams[length]);
            let windows = self.memory.windows::<[f32; 2]>(parents.words.len());
            for (window, parent) in
                windows.flat_map(|window| (0..parents.words.len()).map(move |parent| (window.clone(), parent)))
            {
                let suffixes =
                    self.levels[length - 1].children_of(parent).map(|at| (at, self.suffixes[length][at] as usize));
                for (at, suffix) in suffixes.filter(|(_, suffix)| window.contains(suffix)) {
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
        Ok(worth)
    }
}

fn retain(level: &mut Grams, is_kept: impl Fn(usize) -> bool, is_child_kept: impl Fn(usize) -> bool) {
    let Grams { words, children, probabilities, backoffs } = level;
    let (mut kept, mut kept_children) = (0, 0);
    for at in (0..words.len()).filter(|&at| is_kept(at)) {
        (words[kept], probabilities[kept]) = (words[at], probabilities[at]);
        if !children.is_empty() {
            let count = (children[at]..children[at + 1]).filter(|&child| is_child_kept(child as usize)).count();
            (children[kept], backoffs[kept]) = (kept_children, backoffs[at]);
            kept_children += count as u32;
        }
        kept += 1;
    }
    words.truncate(kept);
    probabilities.truncate(kept);
    backoffs.truncate(kept);
    children.truncate(kept + 1);
    children.last_mut().into_iter().for_each(|end| *end = kept_children);
}
