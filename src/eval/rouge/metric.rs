//! The members of the ROUGE family and their names.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// What ROUGE matches. It parses from, and displays as, the names below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Metric {
    /// `rouge-2`: runs of this many words.
    Ngram(usize),
    /// `rouge-l`: each reference sentence's longest common subsequences with all the summary's sentences.
    SentenceLcs,
    /// `rouge-l-whole`: one longest common subsequence of the whole texts.
    WholeLcs,
    /// `rouge-w-1.2`: as `rouge-l`, with the length of each unbroken run raised to this power.
    WeightedLcs(f64),
    /// `rouge-s4`, `rouge-s*`: ordered pairs with at most `gap` words between. `rouge-su4` counts single words too.
    SkipBigram {
        /// `None` allows any number.
        gap: Option<usize>,
        /// Whether it is ROUGE-SU.
        unigrams: bool,
    },
}

impl Metric {
    /// The default metrics.
    pub const ALL: [Self; 9] = [
        Self::Ngram(1),
        Self::Ngram(2),
        Self::Ngram(3),
        Self::Ngram(4),
        Self::SentenceLcs,
        Self::WholeLcs,
        Self::WeightedLcs(1.2),
        Self::SkipBigram { gap: Some(4), unigrams: false },
        Self::SkipBigram { gap: Some(4), unigrams: true },
    ];

    /// The power that the metric raises its counts to.
    pub(super) fn power(self) -> f64 {
        if let Self::WeightedLcs(power) = self { power } else { 1.0 }
    }

    pub(super) fn check(self) -> Result<Self, Error> {
        match self {
            Self::Ngram(0) => Err(Error::invalid("ROUGE-N needs an N of 1 or more")),
            // Counts are raised to the power twice, so a large one overflows.
            Self::WeightedLcs(power) if !(power > 0.0 && power <= 5.0) => {
                Err(Error::invalid(format!("ROUGE-W needs a weight above 0 and at most 5, not {power}")))
            }
            _ => Ok(self),
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Ngram(n) => write!(formatter, "rouge-{n}"),
            Self::SentenceLcs => write!(formatter, "rouge-l"),
            Self::WholeLcs => write!(formatter, "rouge-l-whole"),
            Self::WeightedLcs(power) => write!(formatter, "rouge-w-{power}"),
            Self::SkipBigram { gap, unigrams } => {
                let gap = gap.map_or("*".into(), |gap| gap.to_string());
                write!(formatter, "rouge-{}{gap}", if unigrams { "su" } else { "s" })
            }
        }
    }
}

impl FromStr for Metric {
    type Err = Error;

    /// Reads a name in any case, with or without `rouge-`.
    fn from_str(name: &str) -> Result<Self, Error> {
        let lower = name.trim().to_lowercase();
        let short = lower.trim_start_matches("rouge").trim_start_matches('-');
        let skip = |gap: &str, unigrams| {
            Some(Self::SkipBigram { gap: if gap == "*" { None } else { Some(gap.parse().ok()?) }, unigrams })
        };
        let metric = match short.split_at(short.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(short.len())) {
            ("", n) => n.parse().ok().map(Self::Ngram),
            ("l", "") => Some(Self::SentenceLcs),
            ("l", "-whole") => Some(Self::WholeLcs),
            ("w", "") => Some(Self::WeightedLcs(1.2)),
            ("w", power) => power.trim_start_matches('-').parse().ok().map(Self::WeightedLcs),
            ("s", gap) => skip(gap, false),
            ("su", gap) => skip(gap, true),
            _ => None,
        };
        let unknown = || Error::invalid(format!("{name} is not a metric; try 1, 2, l, l-whole, w-1.2, s4, su4 or su*"));
        metric.ok_or_else(unknown)?.check()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back() {
        for metric in Metric::ALL.into_iter().chain([Metric::SkipBigram { gap: None, unigrams: true }]) {
            assert_eq!(metric.to_string().to_uppercase().parse::<Metric>().unwrap(), metric);
        }
        for name in ["0", "su", "w-0", "w-nan", "lsum", ""] {
            assert!(name.parse::<Metric>().is_err(), "{name}");
        }
    }
}
