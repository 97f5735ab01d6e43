//! How alike two sentences are, by the n-grams that they share.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;

use super::story::{Story, stems};
use crate::text::Word;

const ORDERS: usize = 4;
/// The estimate looks at no more sentences of a document than this, which keeps its cost linear.
const MAX_SAMPLE: usize = 60;

/// The likeness to a sentence already taken above which another is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Redundancy {
    /// The published threshold: the mean likeness of two sentences of one document.
    Estimated,
    /// From 0 to 1.
    Threshold(f64),
}

impl FromStr for Redundancy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(threshold @ 0.0..=1.0) => Ok(Self::Threshold(threshold)),
            _ if text == "estimated" => Ok(Self::Estimated),
            _ => Err("expected `estimated` or a number from 0 to 1"),
        }
    }
}

impl Display for Redundancy {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Estimated => formatter.write_str("estimated"),
            Self::Threshold(threshold) => threshold.fmt(formatter),
        }
    }
}

impl Redundancy {
    pub(super) fn threshold(self, story: &Story) -> f64 {
        if let Self::Threshold(threshold) = self {
            return threshold;
        }
        let (mut sum, mut pairs) = (0.0, 0.0_f64);
        for report in &story.reports {
            let sample =
                story.sentences[report.sentences.clone()].iter().step_by(report.sentences.len().div_ceil(MAX_SAMPLE));
            let grams: Vec<Grams> = sample.map(|sentence| Grams::of(&sentence.words)).collect();
            for (at, later) in grams.iter().enumerate() {
                sum += grams[..at].iter().map(|earlier| earlier.likeness(later)).sum::<f64>();
                pairs += at as f64;
            }
        }
        sum / pairs.max(1.0)
    }
}

/// The sorted sets of a sentence's 1-grams to 4-grams of stems.
pub(super) struct Grams([Vec<u128>; ORDERS]);

impl Grams {
    pub fn of<'a>(words: impl IntoIterator<Item = &'a Arc<Word>>) -> Self {
        let stems: Vec<u32> = stems(words).collect();
        Self(std::array::from_fn(|order| {
            let pack = |gram: &[u32]| gram.iter().fold(0, |packed, &stem| packed << 32 | u128::from(stem));
            let mut grams: Vec<u128> = stems.windows(order + 1).map(pack).collect();
            grams.sort_unstable();
            grams.dedup();
            grams
        }))
    }

    /// The mean over the four orders of |A ∩ B| / |A ∪ B|.
    pub fn likeness(&self, other: &Self) -> f64 {
        let mut sum = 0.0;
        for (a, b) in self.0.iter().zip(&other.0) {
            match shared(a, b) {
                // Without a common k-gram there is no longer one.
                0 => break,
                shared => sum += shared as f64 / (a.len() + b.len() - shared) as f64,
            }
        }
        sum / ORDERS as f64
    }

    /// Whether every word of one is in the other.
    pub fn repeats(&self, other: &Self) -> bool {
        shared(&self.0[0], &other.0[0]) == self.0[0].len().min(other.0[0].len())
    }
}

/// How many items two sorted sets have in common.
pub(super) fn shared<T: Ord>(mut a: &[T], mut b: &[T]) -> usize {
    let mut count = 0;
    while let (Some(x), Some(y)) = (a.first(), b.first()) {
        let order = x.cmp(y);
        count += usize::from(order == Ordering::Equal);
        (a, b) = (&a[usize::from(order.is_le())..], &b[usize::from(order.is_ge())..]);
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Document, Layout};
    use crate::text::{Analyzer, WordCache};

    #[test]
    fn likeness_and_its_estimate_match_values_worked_out_on_paper() {
        let documents =
            [Document::new("The old dams hold. The old dam burst. Rain fell."), Document::new("The old dam.")];
        let story = Story::new(&documents, Layout::Prose, &mut WordCache::new(&Analyzer::english())).unwrap();
        let grams = |at: usize| Grams::of(&story.sentences[at].words);
        let likeness = (3.0 / 5.0 + 2.0 / 4.0 + 1.0 / 3.0 + 0.0) / 4.0;
        assert_eq!(grams(0).likeness(&grams(1)), likeness);
        assert_eq!(Redundancy::Estimated.threshold(&story), likeness / 3.0);
        assert!(grams(1).repeats(&grams(3)) && !grams(0).repeats(&grams(1)));
    }
}
