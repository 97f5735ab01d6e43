//! The script's output, digit for digit. That takes its rounding and its random numbers too.

use std::fmt::Write;

use crate::Result;
use crate::eval::overlap::{Overlap, to_five_places};
use crate::eval::statistics::column_sums;
use crate::eval::{Estimate, Rouge, Score, Topic};

/// What the averages are taken over: the script's `-t`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Counting {
    /// Average the summaries' scores
    #[default]
    #[value(name = "0")]
    Summaries,
    /// Add up the summaries' counts, and score the sums
    #[value(name = "1")]
    Tokens,
    /// Print the sums themselves
    #[value(name = "2")]
    Totals,
}

/// The settings of ROUGE-1.5.5's printed output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report {
    /// The script's `-t`.
    pub counting: Counting,
    /// In percent.
    pub confidence: f64,
    /// The script's `-r`: how many bootstrap samples are drawn.
    pub resamples: usize,
    /// Also list the figures of each summary.
    pub each: bool,
}

impl Report {
    /// What the script prints for one system. It has no jackknifing, so that setting is not read.
    pub fn text(&self, rouge: &Rouge, system: &str, topics: &[Topic]) -> Result<String> {
        let alpha = rouge.pooling.alpha;
        let rows: Vec<Vec<f64>> = rouge.map_overlaps(topics, |overlaps| {
            let pooled = overlaps.iter().map(|each| rouge.pooling.combine.pool(each));
            pooled
                .zip(&rouge.metrics)
                .flat_map(|(pooled, metric)| self.figures(pooled, metric.power(), alpha))
                .collect()
        })?;
        let mut labelled: Vec<_> = topics.iter().map(|topic| format!("{}.{system}", topic.id)).zip(&rows).collect();
        labelled.sort_by(|a, b| a.0.cmp(&b.0));
        let totals = column_sums(labelled.iter().map(|&(_, row)| (row, 1.0)));
        let estimates = self.estimates(&labelled.iter().map(|&(_, row)| row).collect::<Vec<_>>(), alpha);
        labelled.sort_by_key(|(label, _)| leading_number(label).unwrap_or(u128::MAX));

        let mut text = String::new();
        for (metric, at) in rouge.metrics.iter().zip((0..).step_by(3)) {
            let tag = format!("{system} {}", metric.to_string().to_uppercase());
            let _ = writeln!(text, "{}", "-".repeat(45));
            if self.counting == Counting::Totals {
                let [reference, summary, hits] = [0, 1, 2].map(|column| totals[at + column].trunc());
                let _ = writeln!(text, "{tag} M_count: {reference} P_count: {summary} H_count: {hits}");
            }
            for (letter, Estimate { mean, low, high }) in "RPF".chars().zip(estimates.iter().skip(at)) {
                let level = self.confidence;
                let _ = writeln!(text, "{tag} Average_{letter}: {mean:.5} ({level}%-conf.int. {low:.5} - {high:.5})");
            }
            if self.each {
                let _ = writeln!(text, "{}", ".".repeat(45));
                for (label, row) in &labelled {
                    let [recall, precision, f] = [0, 1, 2].map(|column| self.figure_text(row[at + column]));
                    let _ = writeln!(text, "{tag} Eval {label} R:{recall} P:{precision} F:{f}");
                }
            }
        }
        Ok(text)
    }

    fn figures(&self, overlap: Overlap, power: f64, alpha: f64) -> [f64; 3] {
        if self.counting != Counting::Summaries {
            return [overlap.reference, overlap.summary, overlap.hits];
        }
        let exact = overlap.score(power, alpha);
        let Score { recall, precision, f } =
            Score::new(to_five_places(exact.recall), to_five_places(exact.precision), alpha);
        [recall, precision, to_five_places(f)]
    }

    fn figure_text(&self, figure: f64) -> String {
        match self.counting {
            Counting::Summaries => format!("{figure:.5}"),
            // Perl prints 15 significant digits.
            _ => format!("{figure:.14e}").parse().unwrap_or(figure).to_string(),
        }
    }

    /// The script's "average" is the mean of its resamples, not of the scores.
    fn estimates(&self, rows: &[&Vec<f64>], alpha: f64) -> Vec<Estimate> {
        if self.counting == Counting::Totals {
            return Vec::new();
        }
        let resample = |seed| {
            let draws = perl_random(seed).take(rows.len()).map(|draw| (rows[(draw * rows.len() as f64) as usize], 1.0));
            let mut sums = column_sums(draws);
            for figures in sums.as_chunks_mut().0 {
                let [reference, summary, hits] = *figures;
                *figures = match self.counting {
                    Counting::Summaries => figures.map(|sum| sum / rows.len() as f64),
                    _ => Overlap::new(hits, reference, summary).score(1.0, alpha).values(),
                };
            }
            sums
        };
        let samples: Vec<Vec<f64>> = (0..self.resamples.max(1) as u64).map(resample).collect();
        let count = samples.len() as f64;
        let tail = count * ((100.0 - self.confidence) / 2.0) / 100.0;
        let upper = count - tail - 1.0;
        let estimate = |column: usize| {
            let mut sorted: Vec<f64> = samples.iter().map(|sample| sample[column]).collect();
            // Numbers from zero up sort as their bits do.
            sorted.sort_unstable_by_key(|value| value.to_bits());
            let at = |rank: usize| sorted.get(rank).copied().unwrap_or(0.0);
            let [low, high] =
                [tail as usize, upper as usize].map(|rank| at(rank) + (at(rank + 1) - at(rank)) * upper.fract());
            Estimate { mean: sorted.iter().sum::<f64>() / count, low, high }
        };
        (0..samples[0].len()).map(estimate).collect()
    }
}

/// Perl's `rand` after `srand(seed)`, which is POSIX's `drand48`.
fn perl_random(seed: u64) -> impl Iterator<Item = f64> {
    const MODULUS: u64 = 1 << 48;
    let mut state = (seed << 16) + 0x330e;
    std::iter::repeat_with(move || {
        state = state.wrapping_mul(0x5_deec_e66d).wrapping_add(11) % MODULUS;
        state as f64 / MODULUS as f64
    })
}

fn leading_number(label: &str) -> Option<u128> {
    label.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
