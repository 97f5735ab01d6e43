//! Raw n-gram counts, as a tree in which each n-gram's children extend it by one word.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use super::tally::{Events, sort_events};
use super::{END, ID_BITS, shares};
use crate::Result;
use crate::store::{Array, Memory};

/// The n-grams of one length, in order of their words. The first level has every word, at the place of its id.
pub struct Level {
    /// The last word of each n-gram.
    pub words: Array<u32>,
    pub counts: Array<u32>,
    /// Where each n-gram's children start in the next level, and then where the last one's end. The longest
    /// n-grams have none.
    pub children: Array<u32>,
}

impl Level {
    pub fn children_of(&self, at: usize) -> Range<usize> {
        self.children[at] as usize..self.children[at + 1] as usize
    }
}

/// The words from one place to the end of their sentence, as far as they fit.
trait Key: Pod + Ord + Send + Sync {
    fn after(self, word: u32) -> Self;
    fn word(self, at: usize) -> u32;
}

const PACKED_WORDS: usize = (u128::BITS / ID_BITS) as usize;

impl Key for u128 {
    fn after(self, word: u32) -> Self {
        u128::from(word) << (ID_BITS * (PACKED_WORDS as u32 - 1)) | self >> ID_BITS
    }

    fn word(self, at: usize) -> u32 {
        (self >> (ID_BITS as usize * (PACKED_WORDS - 1 - at))) as u32 & ((1 << ID_BITS) - 1)
    }
}

impl Key for [u128; 2] {
    fn after(self, word: u32) -> Self {
        [self[0].after(word), self[1].after(self[0].word(PACKED_WORDS - 1))]
    }

    fn word(self, at: usize) -> u32 {
        self[at / PACKED_WORDS].word(at % PACKED_WORDS)
    }
}

/// The words, counts and children of one level, for the n-grams that open with a range of words.
type Part = [Vec<u32>; 3];

/// Counts the n-grams of `text` up to `order`. Each sentence of it ends with [`END`], and no id reaches `words`.
pub fn count_ngrams(memory: &Memory, text: &[u32], words: usize, order: usize) -> Result<Vec<Level>> {
    let level = |length: usize| {
        let array = || Array::with_capacity(memory, 1 + if length == 0 { words } else { text.len() });
        Ok(Level { words: array()?, counts: array()?, children: array()? })
    };
    let mut levels = (0..order).map(level).collect::<Result<Vec<_>>>()?;
    if order <= PACKED_WORDS {
        count::<u128>(memory, text, words, &mut levels)?;
    } else {
        count::<[u128; 2]>(memory, text, words, &mut levels)?;
    }
    for length in 1..order {
        let end = levels[length].words.len() as u32;
        levels[length - 1].children.push(end)?;
    }
    Ok(levels)
}

fn count<K: Key>(memory: &Memory, text: &[u32], words: usize, levels: &mut [Level]) -> Result<()> {
    let find = |share: Range<usize>, events: &mut Events<K>| {
        let mut key = K::zeroed();
        for &word in text[share].iter().rev() {
            key = if word == END { Zeroable::zeroed() } else { key };
            key = key.after(word);
            events.add_key(word, key);
        }
    };
    let order = levels.len();
    let reduce = |ids: Range<u32>, mut keys: &[K]| {
        let mut part: Vec<Part> = (0..order).map(|_| [(); 3].map(|()| Vec::with_capacity(keys.len()))).collect();
        for word in ids {
            let own = keys.iter().take_while(|key| key.word(0) == word).count();
            add(word, 0, keys.split_off(..own).unwrap_or_default(), &mut part);
        }
        part
    };
    sort_events(memory, words, &shares(text, |&word| word == END), find, reduce, |parts| append(levels, &parts))
}

/// Adds one n-gram and all that extend it, from the keys that open with it.
fn add<K: Key>(word: u32, length: usize, keys: &[K], levels: &mut [Part]) {
    let [[words, counts, children], longer @ ..] = levels else { return };
    words.push(word);
    counts.push(keys.len() as u32);
    let Some([next, ..]) = longer.first() else { return };
    children.push(next.len() as u32);
    if word != END {
        for run in keys.chunk_by(|a, b| a.word(length + 1) == b.word(length + 1)) {
            add(run[0].word(length + 1), length + 1, run, longer);
        }
    }
}

fn append(levels: &mut [Level], parts: &[Vec<Part>]) -> Result<()> {
    let sizes: Vec<usize> = levels.iter().map(|level| level.words.len()).collect();
    levels.par_iter_mut().enumerate().with_max_len(1).try_for_each(|(length, level)| {
        let mut offset = sizes.get(length + 1).copied().unwrap_or(0) as u32;
        for part in parts {
            let [words, counts, children] = &part[length];
            level.words.extend(words)?;
            level.counts.extend(counts)?;
            level.children.grow(children.len())?.iter_mut().zip(children).for_each(|(to, from)| *to = from + offset);
            offset += part.get(length + 1).map_or(0, |[longer, ..]| longer.len() as u32);
        }
        Ok(())
    })
}
