//! Confidence intervals and significance, by seeded resampling.
//!
//! Data comes as one row a summary and one column a figure, so that all the figures share the random draws.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Up to this many summaries, the paired test tries every way of swapping.
const EXHAUSTIVE_UP_TO: usize = 14;
const RANDOM_SWAPS: usize = 9_999;

/// The plain mean, and a confidence interval for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// Of the data itself, so no seed moves it.
    pub mean: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// The percentile bootstrap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bootstrap {
    /// In percent.
    pub confidence: f64,
    /// How often the rows are drawn anew.
    pub resamples: usize,
    /// The same seed gives the same intervals.
    pub seed: u64,
}

impl Default for Bootstrap {
    fn default() -> Self {
        Self { confidence: 95.0, resamples: 1000, seed: 0 }
    }
}

impl Bootstrap {
    /// One estimate a column.
    pub fn estimates(&self, rows: &[Vec<f64>]) -> Vec<Estimate> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let mut draw = || (&rows[random.random_range(0..rows.len() as u32) as usize], 1.0);
        let samples: Vec<_> = (0..self.resamples.max(1)).map(|_| column_sums(rows.iter().map(|_| draw()))).collect();
        let last = samples.len() - 1;
        let tail = (last as f64 * (100.0 - self.confidence.clamp(0.0, 100.0)) / 200.0).round() as usize;
        let estimate = |(column, total): (usize, f64)| {
            let mut sums: Vec<f64> = samples.iter().map(|sample| sample[column]).collect();
            let [low, high] = [tail, last - tail].map(|rank| *sums.select_nth_unstable_by(rank, f64::total_cmp).1);
            let count = rows.len() as f64;
            Estimate { mean: total / count, low: low.min(high) / count, high: high.max(low) / count }
        };
        column_sums(rows.iter().map(|row| (row, 1.0))).into_iter().enumerate().map(estimate).collect()
    }
}

/// The two-sided paired permutation test. For each column of differences between two systems, it gives the chance of
/// a mean at least as far from zero if the systems' scores for any summary could as well have been swapped.
pub fn paired_p_values(differences: &[Vec<f64>], seed: u64) -> Vec<f64> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let exhaustive = differences.len() <= EXHAUSTIVE_UP_TO;
    let trials = if exhaustive { 1 << differences.len() } else { RANDOM_SWAPS + 1 };
    let observed = column_sums(differences.iter().map(|row| (row, 1.0)));
    // The first trial swaps nothing.
    let mut as_extreme = vec![1usize; observed.len()];
    for trial in 1..trials {
        let mut swaps = |at: usize| if exhaustive { (trial >> at) & 1 == 1 } else { random.random() };
        let sums =
            column_sums(differences.iter().enumerate().map(|(at, row)| (row, if swaps(at) { -1.0 } else { 1.0 })));
        for ((count, sum), observed) in as_extreme.iter_mut().zip(sums).zip(&observed) {
            // The margin keeps rounding from splitting a tie.
            *count += usize::from(sum.abs() >= observed.abs() - 1e-9);
        }
    }
    as_extreme.into_iter().map(|count| count as f64 / trials as f64).collect()
}

/// Adds up rows, each times its factor.
pub(super) fn column_sums<'a>(rows: impl Iterator<Item = (&'a Vec<f64>, f64)>) -> Vec<f64> {
    let mut rows = rows.peekable();
    let mut sums = vec![0.0; rows.peek().map_or(0, |(row, _)| row.len())];
    for (row, factor) in rows {
        sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(values: impl IntoIterator<Item = f64>) -> Vec<Vec<f64>> {
        values.into_iter().map(|value| vec![value]).collect()
    }

    #[test]
    fn the_interval_of_coin_tosses_is_the_binomial_one() {
        let tosses = column((0..400).map(|toss| f64::from(toss % 2)));
        let estimate = Bootstrap { resamples: 4000, ..Bootstrap::default() }.estimates(&tosses)[0];
        // 1.96 standard errors of 0.025.
        assert_eq!(estimate.mean, 0.5);
        assert!((estimate.low - 0.451).abs() < 0.005 && (estimate.high - 0.549).abs() < 0.005, "{estimate:?}");
    }

    #[test]
    fn the_seed_moves_the_interval_but_not_the_mean() {
        let rows = column((0..30).map(|at| f64::from(at).sin()));
        let [first, again, other] =
            [1, 1, 2].map(|seed| Bootstrap { seed, ..Bootstrap::default() }.estimates(&rows)[0]);
        assert_eq!((first, first.mean), (again, other.mean));
        assert_ne!(first.low, other.low);
    }

    #[test]
    fn few_pairs_get_the_exact_p_value() {
        // Of the eight sums ±3 ±2 ±1, four reach ±4.
        assert_eq!(paired_p_values(&column([3.0, 2.0, -1.0]), 0), [0.5]);
        assert_eq!(paired_p_values(&column([0.0; 5]), 0), [1.0]);
    }

    #[test]
    fn many_equal_differences_get_the_sign_test() {
        // 15 or more heads or tails in 20 tosses: 2 × 21,700 / 2²⁰.
        let p = paired_p_values(&column((0..20).map(|at| if at < 15 { 0.1 } else { -0.1 })), 0)[0];
        assert!((p - 0.0414).abs() < 0.006, "{p}");
    }
}
