//! BLEU-4 (Papineni and others, 2002) against one reference, without smoothing.
//!
//! Both sides are cut at every punctuation mark, so the score does not depend on how a system tokenises.

use std::borrow::Cow;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use rustc_hash::FxHashMap;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

const ORDER: usize = 4;

/// The counts behind a BLEU score. Those of a corpus are the sum of its sentences'.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BleuStats {
    /// The output's n-grams that the reference has too, for n from 1 to 4.
    pub matches: [f64; ORDER],
    /// All the output's n-grams.
    pub totals: [f64; ORDER],
    /// In tokens. That of the output is the first of `totals`.
    pub reference_length: f64,
}

impl BleuStats {
    /// From 0 to 100.
    pub fn score(&self) -> f64 {
        if self.matches.iter().any(|&matches| matches <= 0.0) {
            return 0.0;
        }
        100.0 * self.precisions().iter().product::<f64>().sqrt().sqrt() * self.brevity_penalty()
    }

    /// The share of the output's n-grams that match, for n from 1 to 4.
    pub fn precisions(&self) -> [f64; ORDER] {
        std::array::from_fn(|n| if self.totals[n] > 0.0 { self.matches[n] / self.totals[n] } else { 0.0 })
    }

    /// The factor, from 0 to 1, that an output shorter than its reference pays.
    pub fn brevity_penalty(&self) -> f64 {
        if self.totals[0] >= self.reference_length { 1.0 } else { (1.0 - self.reference_length / self.totals[0]).exp() }
    }

    /// The output's tokens for each of the reference's.
    pub fn length_ratio(&self) -> f64 {
        self.totals[0] / self.reference_length
    }

    fn combine(self, other: Self, operation: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            matches: std::array::from_fn(|n| operation(self.matches[n], other.matches[n])),
            totals: std::array::from_fn(|n| operation(self.totals[n], other.totals[n])),
            reference_length: operation(self.reference_length, other.reference_length),
        }
    }
}

impl Add for BleuStats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, f64::add)
    }
}

impl Sub for BleuStats {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, f64::sub)
    }
}

impl AddAssign for BleuStats {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for BleuStats {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for BleuStats {
    fn sum<I: Iterator<Item = Self>>(stats: I) -> Self {
        stats.fold(Self::default(), Self::add)
    }
}

/// A reference sentence, prepared once to score many outputs.
///
/// ```
/// use unstem::eval::BleuReference;
///
/// let reference = BleuReference::new("The dam’s gates opened.", false);
/// assert_eq!(reference.stats("the dam 's gates opened .").score(), 100.0);
/// ```
#[derive(Clone, Debug)]
pub struct BleuReference {
    cased: bool,
    length: usize,
    /// Words and longer n-grams share one series of ids.
    words: FxHashMap<Box<str>, u32>,
    /// From an n-gram and the next word to the longer n-gram.
    extensions: FxHashMap<(u32, u32), u32>,
    /// How often each id occurs.
    counts: Vec<u32>,
}

impl BleuReference {
    /// Unless it is `cased`, capitals make no difference.
    pub fn new(reference: &str, cased: bool) -> Self {
        let (mut words, mut extensions) = (FxHashMap::default(), FxHashMap::default());
        let (mut counts, mut length) = (Vec::new(), 0);
        let mut ending_here = [None; ORDER];
        for token in tokens(&with_case(reference, cased)) {
            let mut new_id = || {
                counts.push(0);
                counts.len() as u32 - 1
            };
            let word = *words.entry(token.into()).or_insert_with(&mut new_id);
            advance(&mut ending_here, word, |key| Some(*extensions.entry(key).or_insert_with(&mut new_id)));
            ending_here.iter().flatten().for_each(|&id| counts[id as usize] += 1);
            length += 1;
        }
        Self { cased, length, words, extensions, counts }
    }

    /// The counts of one output, which add up with those of other sentences.
    pub fn stats(&self, output: &str) -> BleuStats {
        let mut unmatched = self.counts.clone();
        let (mut matches, mut length) = ([0u32; ORDER], 0usize);
        let mut ending_here = [None; ORDER];
        for token in tokens(&with_case(output, self.cased)) {
            length += 1;
            match self.words.get(token) {
                Some(&word) => advance(&mut ending_here, word, |key| self.extensions.get(&key).copied()),
                None => ending_here = [None; ORDER],
            }
            for (matches, id) in matches.iter_mut().zip(ending_here.iter().map_while(|&id| id)) {
                let unmatched = &mut unmatched[id as usize];
                *matches += u32::from(*unmatched > 0);
                *unmatched = unmatched.saturating_sub(1);
            }
        }
        BleuStats {
            matches: matches.map(f64::from),
            totals: std::array::from_fn(|n| length.saturating_sub(n) as f64),
            reference_length: self.length as f64,
        }
    }
}

/// Moves the ids of the n-grams that end at one word on to the next word.
fn advance(ending_here: &mut [Option<u32>; ORDER], word: u32, mut extend: impl FnMut((u32, u32)) -> Option<u32>) {
    for n in (1..ORDER).rev() {
        ending_here[n] = ending_here[n - 1].and_then(|shorter| extend((shorter, word)));
    }
    ending_here[0] = Some(word);
}

fn with_case(text: &str, cased: bool) -> Cow<'_, str> {
    if cased { text.into() } else { text.to_lowercase().into() }
}

/// Runs of letters, digits and underscores, and every other visible character alone, with quotes made straight.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || ('\x1c'..='\x1f').contains(&c));
        let first = text.chars().next()?;
        let length = if is_word(first) { text.find(|c| !is_word(c)).unwrap_or(text.len()) } else { first.len_utf8() };
        let token;
        (token, text) = text.split_at(length);
        Some(match first {
            '‘' | '’' => "'",
            '“' | '”' => "\"",
            _ => token,
        })
    })
}

fn is_word(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric() || c == '_';
    }
    matches!(c.general_category_group(), GeneralCategoryGroup::Letter | GeneralCategoryGroup::Number)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn matches_an_example_worked_on_paper() {
        let stats = BleuReference::new("The river rose over the old wall.", false).stats("the river rose over the the");
        assert_eq!(stats.matches, [5.0, 4.0, 3.0, 2.0]);
        assert_eq!((stats.totals, stats.reference_length), ([6.0, 5.0, 4.0, 3.0], 8.0));
        let expected = 100.0 * (1.0f64 / 3.0).powf(0.25) * (-1.0f64 / 3.0).exp();
        assert!((stats.score() - expected).abs() < 1e-9);
    }

    #[test]
    fn an_empty_side_scores_zero() {
        for (reference, output) in [("", ""), ("rain fell all day", ""), ("", "rain fell all day")] {
            assert_eq!(BleuReference::new(reference, false).stats(output).score(), 0.0);
        }
    }

    #[test]
    fn cuts_at_every_mark() {
        assert_eq!(tokens("“Café_2” isn’t €4.5…").collect::<Vec<_>>().join(" "), "\" Café_2 \" isn ' t € 4 . 5 …");
    }

    #[test]
    fn clips_as_crossing_off_does() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..500 {
            let [reference, output]: [Vec<_>; 2] = [3, 4].map(|words| {
                (0..random.random_range(0..15)).map(|_| ["a", "b", "c", "d"][random.random_range(0..words)]).collect()
            });
            let stats = BleuReference::new(&reference.join(" "), true).stats(&output.join(" "));
            for n in 1..=ORDER {
                let mut left: Vec<_> = reference.windows(n).collect();
                let crossed_off = output
                    .windows(n)
                    .filter_map(|gram| left.iter().position(|&other| other == gram).map(|at| left.swap_remove(at)));
                assert_eq!(stats.matches[n - 1], crossed_off.count() as f64);
            }
        }
    }
}
