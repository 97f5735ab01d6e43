//! From the units that a summary shares with each reference to recall, precision and F.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// How well a summary matches its references, in figures from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Score {
    /// The share of the references' units that the summary has.
    pub recall: f64,
    /// The share of the summary's units that the references have.
    pub precision: f64,
    /// Their harmonic mean, weighted by [`Pooling::alpha`].
    pub f: f64,
}

impl Score {
    /// `alpha` is the weight of precision in the harmonic mean.
    pub fn new(recall: f64, precision: f64, alpha: f64) -> Self {
        Self { recall, precision, f: ratio(recall * precision, (1.0 - alpha) * precision + alpha * recall) }
    }

    /// Recall, precision and F, in that order.
    pub fn values(self) -> [f64; 3] {
        [self.recall, self.precision, self.f]
    }
}

/// How several references give one score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Combine {
    /// Pool the counts of all the references (A)
    #[default]
    #[value(alias = "A")]
    Average,
    /// Take the reference with the highest recall (B)
    #[value(alias = "B")]
    Best,
}

/// How a summary's overlaps with its references become one [`Score`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pooling {
    /// Whether all the references count, or only the best.
    pub combine: Combine,
    /// Leave out each reference in turn and average. A lone reference is kept.
    pub jackknife: bool,
    /// The weight of precision in F, from 0 to 1.
    pub alpha: f64,
}

impl Default for Pooling {
    fn default() -> Self {
        Self { combine: Combine::Average, jackknife: false, alpha: 0.5 }
    }
}

impl Pooling {
    /// `power` is the one that the counts were raised to: 1 for all but ROUGE-W.
    pub(super) fn score(&self, overlaps: &[Overlap], power: f64) -> Score {
        if !self.jackknife || overlaps.len() < 2 {
            return self.combine.pool(overlaps).score(power, self.alpha);
        }
        let without = |at: usize| self.combine.pool(overlaps[..at].iter().chain(&overlaps[at + 1..]));
        let scores: Vec<Score> = (0..overlaps.len()).map(|at| without(at).score(power, self.alpha)).collect();
        let mean = |value: fn(&Score) -> f64| scores.iter().map(value).sum::<f64>() / scores.len() as f64;
        Score { recall: mean(|score| score.recall), precision: mean(|score| score.precision), f: mean(|score| score.f) }
    }
}

impl Combine {
    pub(super) fn pool<'a>(self, overlaps: impl IntoIterator<Item = &'a Overlap>) -> Overlap {
        let pooled = overlaps.into_iter().copied().reduce(|pooled, next| match self {
            Self::Average => {
                Overlap::new(pooled.hits + next.hits, pooled.reference + next.reference, pooled.summary + next.summary)
            }
            Self::Best if next.merit > pooled.merit => next,
            Self::Best => pooled,
        });
        pooled.unwrap_or_default()
    }
}

/// How much a summary and a reference share, and how much each has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Overlap {
    pub hits: f64,
    pub reference: f64,
    pub summary: f64,
    /// What the best reference is chosen by.
    pub merit: f64,
}

impl Overlap {
    pub fn new(hits: f64, reference: f64, summary: f64) -> Self {
        Self { hits, reference, summary, merit: ratio(hits, reference) }
    }

    pub fn score(self, power: f64, alpha: f64) -> Score {
        let share =
            |total| if power == 1.0 { ratio(self.hits, total) } else { ratio(self.hits, total).powf(1.0 / power) };
        Score::new(share(self.reference), share(self.summary), alpha)
    }
}

/// Matches the units of a summary with those of each reference. No unit of either side is matched twice.
pub(super) fn clipped_overlaps<Unit: Hash + Eq>(
    summary: impl Iterator<Item = Unit>,
    references: impl Iterator<Item = impl Iterator<Item = Unit>>,
) -> Vec<Overlap> {
    let mut slots = FxHashMap::with_capacity_and_hasher(1024, Default::default());
    let mut counts: Vec<u64> = Vec::new();
    summary.for_each(|unit| {
        let slot = *slots.entry(unit).or_insert_with(|| {
            counts.push(0);
            counts.len() - 1
        });
        counts[slot] += 1;
    });
    let summary_size = counts.iter().sum::<u64>() as f64;
    let overlap = references.map(|reference| {
        let mut unmatched = counts.clone();
        let (mut hits, mut size) = (0u64, 0u64);
        reference.for_each(|unit| {
            size += 1;
            if let Some(&slot) = slots.get(&unit)
                && unmatched[slot] > 0
            {
                unmatched[slot] -= 1;
                hits += 1;
            }
        });
        let overlap = Overlap::new(hits as f64, size as f64, summary_size);
        // ROUGE-1.5.5 compares these recalls as it prints them.
        Overlap { merit: to_five_places(overlap.merit), ..overlap }
    });
    overlap.collect()
}

/// Zero when there is nothing to divide by.
pub(super) fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// Rounds as `printf` does, which scaling by 100,000 misses on some ties.
pub(super) fn to_five_places(value: f64) -> f64 {
    format!("{value:.5}").parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_are_clipped_on_both_sides() {
        let overlaps = clipped_overlaps("aaab".chars(), ["abbc", ""].into_iter().map(str::chars));
        assert_eq!(overlaps, [Overlap::new(2.0, 4.0, 4.0), Overlap::new(0.0, 0.0, 4.0)]);
    }

    #[test]
    fn pools_references_as_worked_on_paper() {
        let overlaps = [Overlap::new(1.0, 2.0, 4.0), Overlap::new(2.0, 8.0, 4.0), Overlap::new(0.0, 2.0, 4.0)];
        let recall = |combine, jackknife| Pooling { combine, jackknife, alpha: 0.5 }.score(&overlaps, 1.0).recall;
        assert_eq!(recall(Combine::Average, false), 3.0 / 12.0);
        assert_eq!(recall(Combine::Best, false), 1.0 / 2.0);
        assert_eq!(recall(Combine::Average, true), (2.0 / 10.0 + 1.0 / 4.0 + 3.0 / 10.0) / 3.0);
        assert_eq!(recall(Combine::Best, true), (2.0 / 8.0 + 1.0 / 2.0 + 1.0 / 2.0) / 3.0);
    }

    #[test]
    fn alpha_moves_f_from_recall_to_precision() {
        assert_eq!([0.0, 0.5, 1.0].map(|alpha| Score::new(0.25, 0.75, alpha).f), [0.25, 0.375, 0.75]);
    }
}
