//! Whether a word has its capitals: its own odds, shifted by each of its two neighbours.

use std::ops::Range;

use rayon::prelude::*;

use crate::Result;
use crate::counts::{Corpus, Counted, Events, Inventory, START, Type, tally};
use crate::store::{Array, Lists, Records, Sections};
use crate::text::Case;

/// Neighbours are consulted for words that take their rarer case at least this often.
const AMBIGUOUS_SHARE: f32 = 0.01;
/// A smaller shift in log odds is not worth its room.
const SMALLEST_SHIFT: f32 = 1.0;

/// What a token shows of its word's case.
const SILENT: u32 = 0;
const LOWER: u32 = 1;
const CAPITAL: u32 = 2;

pub struct Casing {
    odds: Records<1>,
    /// For a word: the word after it, and the shift for each of the two.
    shifts: Lists<3>,
}

impl Casing {
    /// Pairs of words seen fewer than `min_count` times are left out. A `base` model's odds are the starting point, and its
    /// shifts stay for the pairs that the corpus has none for.
    pub fn insert(
        sections: &mut Sections,
        corpus: &Corpus,
        inventory: &Inventory,
        min_count: u32,
        base: Option<&Self>,
    ) -> Result<()> {
        let (memory, pieces) = (corpus.memory(), corpus.shares());
        let count = |piece: &Range<usize>| {
            let mut seen = vec![[0; 3]; inventory.words.len()];
            for sentence in corpus.sentences(piece.clone()) {
                evidence(&inventory.types, sentence).for_each(|(word, case)| seen[word as usize][case as usize] += 1);
            }
            seen
        };
        let add = |mut sum: Vec<[u32; 3]>, more: Vec<[u32; 3]>| {
            sum.as_flattened_mut().iter_mut().zip(more.as_flattened()).for_each(|(sum, more)| *sum += more);
            sum
        };
        let seen = pieces.par_iter().map(count).reduce_with(add).unwrap_or_default();
        let shares: Vec<f32> = (0..)
            .zip(&seen)
            .map(|(word, seen)| match base.and_then(|base| base.odds.get(word)) {
                Some([odds]) => capital_share(seen, 1.0 / (1.0 + (-decode(odds)).exp()), 3.0),
                None => capital_share(seen, 0.4, 0.2),
            })
            .collect();
        let odds: Vec<_> = shares.iter().map(|&share| [encode(log_odds(share))]).collect();
        sections.insert("casing.odds", Records::build(&odds)?);

        let is_mixed = |seen: &[u32; 3]| seen[LOWER as usize] > 0 && seen[CAPITAL as usize] > 0;
        let is_ambiguous: Vec<bool> = seen
            .iter()
            .zip(&shares)
            .map(|(seen, &share)| is_mixed(seen) && share.min(1.0 - share) >= AMBIGUOUS_SHARE)
            .collect();
        let pairs = |piece, events: &mut Events<u64>| {
            for sentence in corpus.sentences(piece) {
                let mut left = (START, SILENT);
                for (word, case) in evidence(&inventory.types, sentence) {
                    let right = (word, if is_ambiguous[word as usize] { case } else { SILENT });
                    if left.1 != SILENT || right.1 != SILENT {
                        events.add([left.0, right.0, left.1 * 3 + right.1]);
                    }
                    left = right;
                }
            }
        };
        let odds: Vec<f32> = shares.iter().map(|&share| log_odds(share)).collect();
        let mut shifts = tally(memory, seen.len(), &pieces, pairs, |run: &[Counted], rows| {
            let mut seen = [[0; 3]; 2];
            for &([.., cases], count) in run {
                seen[0][cases as usize / 3] += count;
                seen[1][cases as usize % 3] += count;
            }
            let words = run[0].0;
            let [left, right] = [0, 1].map(|side| {
                let word = words[side] as usize;
                log_odds(capital_share(&seen[side], shares[word], 1.0)) - odds[word]
            });
            if seen[0].iter().sum::<u32>() >= min_count && left.abs().max(right.abs()) >= SMALLEST_SHIFT {
                rows.push([words[0], words[1], encode(left), encode(right)]);
            }
        })?;
        if let Some(base) = base {
            let old = base.shifts.entries().map(|(word, [next, left, right])| [word, next, left, right]);
            let mut both: Vec<_> = shifts.iter().copied().chain(old).collect();
            both.sort_by_key(|&[word, next, ..]| (word, next));
            both.dedup_by_key(|&mut [word, next, ..]| (word, next));
            shifts = Array::copy_of(memory, &both)?;
        }
        Lists::insert_from(sections, "casing.shifts", memory, &shifts, |&[word, rest @ ..]| (word, rest))
    }

    pub fn open(sections: &Sections) -> Result<Self> {
        Ok(Self { odds: Records::open(sections, "casing.odds")?, shifts: Lists::open(sections, "casing.shifts")? })
    }

    /// Of a word having capitals. Imported words have none, and keep their spelling.
    pub fn log_odds(&self, word: u32) -> f32 {
        self.odds.get(word as usize).map_or(1.0, |[odds]| decode(odds))
    }

    /// Which words of a sentence take their capitals.
    pub fn capitals(&self, words: &[u32]) -> Vec<bool> {
        let mut odds: Vec<f32> = words.iter().map(|&word| self.log_odds(word)).collect();
        self.shifts.fetch(words.windows(2).map(|pair| (pair[0], pair[1])));
        for (at, pair) in words.windows(2).enumerate() {
            if let Some([_, left, right]) = self.shifts.list(pair[0]).with_key(pair[1]).next() {
                odds[at] += decode(left);
                odds[at + 1] += decode(right);
            }
        }
        odds.into_iter().map(|odds| odds > 0.0).collect()
    }
}

/// Each token's word and what it shows. A first word shows nothing by its capital, and nor does a headline.
fn evidence<'a>(types: &'a [Type], sentence: &'a [u32]) -> impl Iterator<Item = (u32, u32)> + 'a {
    let kinds = sentence.iter().map(|&id| &types[id as usize]);
    let is_headline = !kinds.clone().any(|kind| kind.case == Case::Lower && !kind.is_punctuation && !kind.is_number);
    let mut is_first = true;
    kinds.map(move |kind| {
        let case = match kind.case {
            _ if kind.is_punctuation || is_headline => SILENT,
            Case::Title if is_first => SILENT,
            Case::Lower => LOWER,
            _ => CAPITAL,
        };
        is_first &= kind.is_punctuation;
        (kind.word, case)
    })
}

fn capital_share(seen: &[u32; 3], prior: f32, prior_weight: f32) -> f32 {
    let (lower, capital) = (seen[LOWER as usize] as f32, seen[CAPITAL as usize] as f32);
    (capital + prior * prior_weight) / (capital + lower + prior_weight)
}

fn log_odds(share: f32) -> f32 {
    (share / (1.0 - share)).ln().clamp(-15.0, 15.0)
}

fn encode(log_odds: f32) -> u32 {
    (log_odds * 8.0 + 128.0).round().clamp(0.0, 255.0) as u32
}

fn decode(code: u32) -> f32 {
    (code as f32 - 128.0) / 8.0
}
