//! Interpolated modified Kneser-Ney smoothing (Chen and Goodman, 1998), with the conventions of KenLM's `lmplz`.
//!
//! p(w | h) = (c(hw) − D(c(hw))) / c(h•) + γ(h) · p(w | h′), where h′ is h without its first word and γ(h) is the
//! mass that the discounts D took. Below the highest order, c counts the distinct words that come before an n-gram.

use rayon::prelude::*;

use super::table::{Grams, by_parents};
use crate::counts::{Level, START};

/// For counts of 0, 1, 2 and more.
type Discounts = [f32; 4];

/// For when a corpus is too small or repetitive for the formula.
const FIXED_DISCOUNTS: Discounts = [0.0, 0.5, 1.0, 1.5];

pub struct Estimate {
    pub grams: Vec<Grams>,
    /// The orders that took fixed discounts.
    pub fixed_discounts: Vec<usize>,
}

#[derive(Clone)]
pub struct Estimator {
    pub(super) levels: Vec<Level>,
    /// For each n-gram, the place one level down of the same words without the first.
    pub(super) suffixes: Vec<Vec<u32>>,
}

impl Estimator {
    pub fn new(levels: Vec<Level>) -> Self {
        let mut suffixes = vec![Vec::new(), levels[1].words.clone()];
        for length in 2..levels.len() {
            let (grandparents, parents, level) = (&levels[length - 2], &levels[length - 1], &levels[length]);
            let mut found = vec![0; level.words.len()];
            by_parents(&parents.children, &mut found).into_par_iter().for_each(|(run, found)| {
                // Fetching all the ranges before any search lets their cache misses overlap.
                let ranges: Vec<_> =
                    suffixes[length - 1][run.clone()].iter().map(|&at| grandparents.children_of(at as usize)).collect();
                let mut found = found.iter_mut();
                for (parent, mut range) in run.zip(ranges) {
                    for (&word, suffix) in level.words[parents.children_of(parent)].iter().zip(&mut found) {
                        if range.len() > 1 {
                            let end = range.end.min(range.start + word as usize + 1);
                            range.start += parents.words[range.start..end].partition_point(|&other| other < word);
                        }
                        *suffix = range.start as u32;
                    }
                }
            });
            suffixes.push(found);
        }
        Self { levels, suffixes }
    }

    pub fn estimate(self) -> Estimate {
        self.estimate_kept(|_, _| true)
    }

    /// Estimates the n-grams that `is_kept`, given their level and place. The others give their mass to the back-off
    /// weight and their counts to their suffix (Kneser, 1996), and get no probability.
    pub(super) fn estimate_kept(mut self, is_kept: impl Fn(usize, usize) -> bool + Sync) -> Estimate {
        self.adjust_counts(&is_kept);
        let discounts: Vec<_> = self.levels.par_iter().map(|level| discounts(&level.counts)).collect();
        let fixed_discounts = (1..).zip(&discounts).filter(|(_, found)| found.is_none()).map(|(n, _)| n).collect();

        let mut grams: Vec<Grams> = Vec::new();
        let levels = self.levels.into_iter().zip(self.suffixes).zip(discounts);
        for (length, ((Level { words, counts, children }, suffixes), discounts)) in levels.enumerate() {
            let discounts = discounts.unwrap_or(FIXED_DISCOUNTS);
            let mut probabilities = vec![0.0; words.len()];
            if let Some(shorter) = grams.last_mut() {
                let runs = by_parents(&shorter.children, &mut probabilities).into_par_iter();
                let backoffs = runs.map(|(parents, mut probabilities)| {
                    let first = shorter.children[parents.start] as usize;
                    for (probability, &suffix) in probabilities.iter_mut().zip(&suffixes[first..]) {
                        *probability = shorter.probabilities[suffix as usize];
                    }
                    let backoff = |parent: usize| {
                        let range = shorter.children[parent] as usize..shorter.children[parent + 1] as usize;
                        let own = probabilities.split_off_mut(..range.len()).unwrap_or_default();
                        interpolate(own, &counts[range.clone()], &discounts, |at| is_kept(length, range.start + at))
                    };
                    parents.map(backoff).map(f32::log10).collect::<Vec<_>>()
                });
                shorter.backoffs = backoffs.collect::<Vec<_>>().concat();
            } else {
                probabilities.fill(1.0 / (words.len() - 1) as f32);
                interpolate(&mut probabilities, &counts, &discounts, |_| true);
                probabilities[START as usize] = 1.0;
            }
            grams.push(Grams { words, children, probabilities, backoffs: Vec::new() });
        }
        for level in &mut grams {
            level.probabilities.par_iter_mut().for_each(|probability| *probability = probability.log10());
        }
        Estimate { grams, fixed_discounts }
    }

    fn adjust_counts(&mut self, is_kept: impl Fn(usize, usize) -> bool) {
        // Nothing comes before the start of a sentence, so n-grams that open one keep their raw counts.
        let mut openings = START as usize..START as usize + 1;
        let shorter = self.levels.len() - 1;
        for level in &mut self.levels[..shorter] {
            level.counts[..openings.start].fill(0);
            level.counts[openings.end..].fill(0);
            openings = level.children[openings.start] as usize..level.children[openings.end] as usize;
        }
        self.levels[0].counts[START as usize] = 0;
        for length in (1..self.levels.len()).rev() {
            let (shorter, longer) = self.levels.split_at_mut(length);
            let (counts, longer_counts) = (&mut shorter[length - 1].counts, &longer[0].counts);
            for (at, &suffix) in self.suffixes[length].iter().enumerate() {
                counts[suffix as usize] += if is_kept(length, at) { 1 } else { longer_counts[at] };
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
    let with = |count: u32| counts.iter().filter(|&&other| other == count).count() as f32;
    let n = [0.0, with(1), with(2), with(3), with(4)];
    let y = n[1] / (n[1] + 2.0 * n[2]);
    let discounts = [0.0, 1.0 - 2.0 * y * n[2] / n[1], 2.0 - 3.0 * y * n[3] / n[2], 3.0 - 4.0 * y * n[4] / n[3]];
    (1..4).all(|count| discounts[count] > 0.0 && discounts[count] <= count as f32).then_some(discounts)
}
