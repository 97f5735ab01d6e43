//! Interpolated modified Kneser-Ney smoothing (Chen and Goodman, 1998), with the conventions of KenLM's `lmplz`.
//!
//! p(w | h) = (c(hw) − D(c(hw))) / c(h•) + γ(h) · p(w | h′), where h′ is h without its first word and γ(h) is the
//! mass that the discounts D took. Below the highest order, c counts the distinct words that come before an n-gram.

use std::ops::Range;

use rayon::prelude::*;

use super::suffixes::suffixes;
use super::table::{Grams, by_parents};
use crate::Result;
use crate::counts::{Level, START};
use crate::store::{Array, Memory, cut};

/// For counts of 0, 1, 2 and more.
type Discounts = [f32; 4];

/// For when a corpus is too small or repetitive for the formula.
const FIXED_DISCOUNTS: Discounts = [0.0, 0.5, 1.0, 1.5];

pub struct Estimate {
    pub grams: Vec<Grams>,
    /// The orders that took fixed discounts.
    pub fixed_discounts: Vec<usize>,
}

pub struct Estimator {
    pub(super) memory: Memory,
    pub(super) levels: Vec<Level>,
    /// For each n-gram, the place one level down of the same words without the first.
    pub(super) suffixes: Vec<Array<u32>>,
}

impl Estimator {
    pub fn new(memory: &Memory, levels: Vec<Level>) -> Result<Self> {
        Ok(Self { memory: memory.clone(), suffixes: suffixes(memory, &levels)?, levels })
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        let level = |Level { words, counts, children }: &Level| {
            Ok(Level { words: words.try_clone()?, counts: counts.try_clone()?, children: children.try_clone()? })
        };
        Ok(Self {
            memory: self.memory.clone(),
            levels: self.levels.iter().map(level).collect::<Result<_>>()?,
            suffixes: self.suffixes.iter().map(Array::try_clone).collect::<Result<_>>()?,
        })
    }

    pub fn estimate(self) -> Result<Estimate> {
        self.estimate_kept(|_, _| true)
    }

    /// Estimates the n-grams that `is_kept`, given their level and place. The others give their mass to the back-off
    /// weight and their counts to their suffix (Kneser, 1996), and get no probability.
    pub(super) fn estimate_kept(mut self, is_kept: impl Fn(usize, usize) -> bool + Sync) -> Result<Estimate> {
        self.adjust_counts(&is_kept);
        let discounts: Vec<_> = self.levels.par_iter().map(|level| discounts(&level.counts)).collect();
        let fixed_discounts = (1..).zip(&discounts).filter(|(_, found)| found.is_none()).map(|(n, _)| n).collect();

        let mut grams: Vec<Grams> = Vec::new();
        let levels = self.levels.into_iter().zip(self.suffixes).zip(discounts);
        for (length, ((Level { words, counts, children }, suffixes), discounts)) in levels.enumerate() {
            let discounts = discounts.unwrap_or(FIXED_DISCOUNTS);
            let mut probabilities = Array::zeros(&self.memory, words.len())?;
            if let Some(shorter) = grams.last_mut() {
                for window in self.memory.windows::<f32>(shorter.words.len()) {
                    let lower = &shorter.probabilities[window.clone()];
                    probabilities.par_iter_mut().zip(&*suffixes).for_each(|(probability, &suffix)| {
                        *probability = *lower.get((suffix as usize).wrapping_sub(window.start)).unwrap_or(probability);
                    });
                }
                drop(suffixes);
                shorter.backoffs = Array::zeros(&self.memory, shorter.words.len())?;
                let (children, runs) = (&shorter.children, by_parents(&shorter.children, &mut probabilities));
                let backoffs = cut(&mut shorter.backoffs, runs.iter().map(|(parents, _)| parents.len()));
                runs.into_par_iter().zip(backoffs).for_each(|((parents, mut probabilities), backoffs)| {
                    for (parent, backoff) in parents.zip(backoffs) {
                        let range = children[parent] as usize..children[parent + 1] as usize;
                        let own = probabilities.split_off_mut(..range.len()).unwrap_or_default();
                        let is_kept = |at| is_kept(length, range.start + at);
                        *backoff = interpolate(own, &counts[range.clone()], &discounts, is_kept).log10();
                    }
                });
            } else {
                probabilities.fill(1.0 / (words.len() - 1) as f32);
                interpolate(&mut probabilities, &counts, &discounts, |_| true);
                probabilities[START as usize] = 1.0;
            }
            grams.push(Grams { words, children, probabilities, backoffs: Array::zeros(&self.memory, 0)? });
        }
        for level in &mut grams {
            level.probabilities.par_iter_mut().for_each(|probability| *probability = probability.log10());
        }
        Ok(Estimate { grams, fixed_discounts })
    }

    fn adjust_counts(&mut self, is_kept: impl Fn(usize, usize) -> bool) {
        // Nothing comes before the start of a sentence, so n-grams that open one keep their raw counts.
        let extend = |own: &mut Range<usize>, level: &Level| {
            Some(std::mem::replace(own, level.children[own.start] as usize..level.children[own.end] as usize))
        };
        let shorter = self.levels[..self.levels.len() - 1].iter();
        let openings: Vec<_> = shorter.scan(START as usize..START as usize + 1, extend).collect();
        self.levels[0].counts[START as usize] = 0;
        let levels = self.levels.iter_mut().zip(&self.suffixes[1..]).zip(openings);
        levels.rev().par_bridge().for_each(|((Level { counts, .. }, suffixes), openings)| {
            counts[..openings.start].fill(0);
            counts[openings.end..].fill(0);
            // Several levels have a window in memory at once.
            for window in self.memory.windows::<[u32; 3]>(counts.len()) {
                let counts = &mut counts[window.clone()];
                for &suffix in suffixes.iter() {
                    counts
                        .get_mut((suffix as usize).wrapping_sub(window.start))
                        .into_iter()
                        .for_each(|count| *count += 1);
                }
            }
        });
        for length in (1..self.levels.len()).rev() {
            let (shorter, longer) = self.levels.split_at_mut(length);
            let (counts, suffixes) = (&mut shorter[length - 1].counts, &self.suffixes[length]);
            for window in self.memory.windows::<u32>(counts.len()) {
                for at in (0..suffixes.len()).filter(|&at| !is_kept(length, at)) {
                    if window.contains(&(suffixes[at] as usize)) {
                        counts[suffixes[at] as usize] += longer[0].counts[at] - 1;
                    }
                }
            }
        }
    }
}

/// Turns the lower-order probabilities of one context's words into their own, and returns γ.
fn interpolate(
    probabilities: &mut [f32],
    counts: &[u32],
    discounts: &Discounts,
    is_kept: impl Fn(usize) -> bool,
) -> f32 {
    if counts.is_empty() {
        return 1.0;
    }
    let taken = |at: usize| if is_kept(at) { discounts[counts[at].min(3) as usize] } else { counts[at] as f32 };
    let total = counts.iter().map(|&count| f64::from(count)).sum::<f64>();
    let backoff = ((0..counts.len()).map(|at| f64::from(taken(at))).sum::<f64>() / total) as f32;
    for (at, probability) in probabilities.iter_mut().enumerate() {
        *probability = (counts[at] as f32 - taken(at)) / total as f32 + backoff * *probability;
    }
    backoff
}

fn discounts(counts: &[u32]) -> Option<Discounts> {
    let with =
        |counts: &[u32]| [0, 1, 2, 3, 4].map(|count| counts.iter().map(|&other| u32::from(other == count)).sum());
    let add = |a: [u32; 5], b: [u32; 5]| std::array::from_fn(|count| a[count] + b[count]);
    let n = counts.par_chunks(1 << 13).map(with).reduce(|| [0; 5], add).map(|n| n as f32);
    let y = n[1] / (n[1] + 2.0 * n[2]);
    let discounts = [0.0, 1.0 - 2.0 * y * n[2] / n[1], 2.0 - 3.0 * y * n[3] / n[2], 3.0 - 4.0 * y * n[4] / n[3]];
    (1..4).all(|count| discounts[count] > 0.0 && discounts[count] <= count as f32).then_some(discounts)
}
