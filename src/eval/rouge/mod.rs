//! ROUGE (Lin, 2004), with the scores of the ROUGE-1.5.5 Perl script on ASCII text.

mod lcs;
mod metric;
pub mod script;
mod stem;
mod text;
mod words;

use rayon::prelude::*;

pub use metric::Metric;
pub use words::{Limit, Tokens};

use super::overlap::{Overlap, clipped_overlaps};
use super::{Pooling, Score, Topic};
use crate::input::Layout;
use crate::{Error, Result};
use text::{Reader, Text, Texts};

/// The settings of a ROUGE run.
///
/// ```
/// use unstem::eval::rouge::{Limit, Metric, Rouge};
///
/// let rouge = Rouge { metrics: vec![Metric::Ngram(2)], stem: true, limit: Some(Limit::Words(100)), ..Rouge::default() };
/// let scores = rouge.score("The rivers rose.", &["The river rises each spring."])?;
/// assert_eq!((scores[0].recall, scores[0].precision), (0.5, 1.0));
/// # Ok::<(), unstem::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rouge {
    /// What to compute, in the order of the scores.
    pub metrics: Vec<Metric>,
    /// `None` reads the whole texts.
    pub limit: Option<Limit>,
    /// Compare English stems instead of words.
    pub stem: bool,
    /// Words to remove, after the limit and before stemming.
    pub stopwords: Vec<String>,
    /// What words are made of.
    pub tokens: Tokens,
    /// What a sentence is, for ROUGE-L and ROUGE-W.
    pub layout: Layout,
    /// How several references give one score.
    pub pooling: Pooling,
}

impl Default for Rouge {
    fn default() -> Self {
        Self {
            metrics: Metric::ALL.into(),
            limit: None,
            stem: false,
            stopwords: Vec::new(),
            tokens: Tokens::Unicode,
            layout: Layout::Lines,
            pooling: Pooling::default(),
        }
    }
}

/// For each metric, a summary's overlap with each reference.
type Overlaps = Vec<Vec<Overlap>>;

impl Rouge {
    /// One score for each of [`metrics`](Self::metrics).
    pub fn score(&self, summary: &str, references: &[impl AsRef<str>]) -> Result<Vec<Score>> {
        Ok(self.pool(self.overlaps("the summary", &Reader::new(self).read(summary, references))?))
    }

    /// The [`score`](Self::score) of each topic. This uses all cores, and stems each word once.
    pub fn score_all(&self, topics: &[Topic]) -> Result<Vec<Vec<Score>>> {
        self.map_overlaps(topics, |overlaps| self.pool(overlaps))
    }

    fn map_overlaps<T: Send>(&self, topics: &[Topic], finish: impl Fn(Overlaps) -> T + Sync) -> Result<Vec<T>> {
        // A share takes long enough to repay its own vocabulary and the waking of a thread.
        let share = topics.len().div_ceil(rayon::current_num_threads()).max(100);
        let shares: Vec<Result<Vec<T>>> = (topics.par_chunks(share))
            .map(|topics| {
                let mut reader = Reader::new(self);
                let results = topics.iter().map(|topic| {
                    let texts = reader.read(&topic.summary, &topic.references);
                    self.overlaps(&format!("summary {}", topic.id), &texts).map(&finish)
                });
                results.collect()
            })
            .collect();
        Ok(shares.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    fn pool(&self, overlaps: Overlaps) -> Vec<Score> {
        self.metrics.iter().zip(overlaps).map(|(metric, each)| self.pooling.score(&each, metric.power())).collect()
    }

    fn overlaps(&self, name: &str, texts: &Texts) -> Result<Overlaps> {
        let Some(longest) = texts.references.iter().map(lcs::longest_sentence).max() else {
            return Err(Error::invalid(format!("{name} has no references")));
        };
        let too_long = longest.saturating_mul(lcs::longest_sentence(&texts.summary)) > lcs::MAX_WORD_PAIRS;
        let summary = texts.summary.words();
        let references = || texts.references.iter().map(Text::words);
        let overlaps = self.metrics.iter().map(|metric| {
            Ok(match metric.check()? {
                Metric::Ngram(n) => clipped_overlaps(summary.windows(n), references().map(|words| words.windows(n))),
                Metric::SkipBigram { gap, unigrams } => {
                    let units = |words| skip_bigrams(words, gap, unigrams);
                    clipped_overlaps(units(summary), references().map(units))
                }
                Metric::WholeLcs => {
                    let hits = |words| lcs::common_length(summary, words, texts.id_count) as f64;
                    references()
                        .map(|words| Overlap::new(hits(words), words.len() as f64, summary.len() as f64))
                        .collect()
                }
                Metric::SentenceLcs | Metric::WeightedLcs(_) if too_long => {
                    let remedy = "split the texts into sentences, limit their length or leave that metric out";
                    return Err(Error::invalid(format!("{name} has sentences too long for {metric}; {remedy}")));
                }
                Metric::SentenceLcs => lcs::sentence_overlaps(texts, None),
                Metric::WeightedLcs(power) => lcs::sentence_overlaps(texts, Some(power)),
            })
        });
        overlaps.collect()
    }
}

/// Pairs of ids, packed. As in ROUGE-1.5.5, the last word gives no unigram.
fn skip_bigrams(words: &[u32], gap: Option<usize>, unigrams: bool) -> impl Iterator<Item = u64> {
    let reach = gap.map_or(usize::MAX, |gap| gap.saturating_add(1));
    (1..words.len()).flat_map(move |next| {
        let seconds = words[next..].iter().take(reach).copied().chain(unigrams.then_some(u32::MAX));
        seconds.map(move |second| (u64::from(words[next - 1]) << 32) | u64::from(second))
    })
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn score(metric: &str, summary: &str, reference: &str) -> Score {
        Rouge { metrics: vec![metric.parse().unwrap()], ..Rouge::default() }.score(summary, &[reference]).unwrap()[0]
    }

    #[test]
    fn s4_and_su4_differ_by_the_unigrams() {
        // The reference has 6 pairs, of which `a b` and `a c` match, and 3 unigrams, of which `a` and `c` do.
        assert_eq!(score("s4", "a c b", "a b c d").recall, 2.0 / 6.0);
        assert_eq!(score("su4", "a c b", "a b c d").recall, 4.0 / 9.0);
        assert_eq!(score("s4", "a 1 2 3 4 b", "a b").recall, 1.0);
        assert_eq!(score("s4", "a 1 2 3 4 5 b", "a b").recall, 0.0);
        assert_eq!(score("s*", "a 1 2 3 4 5 b", "a b").recall, 1.0);
    }

    #[test]
    fn only_the_per_sentence_lcs_ignores_the_order_of_sentences() {
        let (summary, reference) = ("roads shut\nthe river rose", "the river rose\nroads shut");
        assert_eq!(score("l", summary, reference).recall, 1.0);
        assert_eq!(score("l-whole", summary, reference).recall, 0.6);
    }

    #[test]
    fn no_overlap_and_no_words_score_zero() {
        for (summary, reference) in [("", "rain fell"), ("...", "rain fell"), ("snow", "rain\nfell"), ("snow", "?")] {
            assert_eq!(Rouge::default().score(summary, &[reference]).unwrap(), [Score::default(); 9]);
        }
    }

    #[test]
    fn what_cannot_be_scored_is_an_error() {
        assert!(Rouge::default().score("rain", &[""; 0]).is_err());
        let endless = "rain ".repeat(20_000);
        assert!(
            Rouge::default().score(&endless, &[&endless]).unwrap_err().to_string().contains("too long for rouge-l")
        );
    }

    #[test]
    fn both_lcs_searches_agree_with_the_textbook_table() {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        for _ in 0..200 {
            let [summary, reference]: [Vec<String>; 2] = [0, 3].map(|lowest| {
                (0..random.random_range(1..150)).map(|_| random.random_range(lowest..lowest + 8).to_string()).collect()
            });
            let mut row = vec![0; reference.len() + 1];
            for word in &summary {
                let above = row.clone();
                for (at, other) in reference.iter().enumerate() {
                    row[at + 1] = if word == other { above[at] + 1 } else { row[at].max(above[at + 1]) };
                }
            }
            let expected = f64::from(row[reference.len()]) / reference.len() as f64;
            for metric in ["l", "l-whole", "w-1"] {
                assert_eq!(score(metric, &summary.join(" "), &reference.join(" ")).recall, expected, "{metric}");
            }
        }
    }
}
