//! Raw n-gram counts, as a tree in which each n-gram's children extend it by one word.

use std::ops::Range;

use rayon::prelude::*;

use super::END;

/// The n-grams of one length, in order of their words. The first level has every word, at the place of its id.
#[derive(Clone, Default)]
pub struct Level {
    /// The last word of each n-gram.
    pub words: Vec<u32>,
    pub counts: Vec<u32>,
    /// Where each n-gram's children start in the next level, and then where the last one's end. The longest
    /// n-grams have none.
    pub children: Vec<u32>,
}

impl Level {
    pub fn children_of(&self, at: usize) -> Range<usize> {
        self.children[at] as usize..self.children[at + 1] as usize
    }
}

/// Counts the n-grams of `text` up to `order`. Each sentence of it ends with [`END`], and no id reaches `words`.
pub fn count_ngrams(text: &[u32], words: usize, order: usize) -> Vec<Level> {
    let mut starts = vec![0; words + 1];
    text.iter().for_each(|&word| starts[word as usize + 1] += 1);
    (0..words).for_each(|word| starts[word + 1] += starts[word]);
    let (mut next, mut positions) = (starts.clone(), vec![0; text.len()]);
    for (&word, position) in text.iter().zip(0u32..) {
        positions[next[word as usize]] = position;
        next[word as usize] += 1;
    }

    const PART_POSITIONS: usize = 1 << 16;
    let all: Vec<usize> = (0..words).collect();
    let parts: Vec<_> = all.chunk_by(|&a, &b| starts[a] / PART_POSITIONS == starts[b] / PART_POSITIONS).collect();
    let mut whole = vec![Level::default(); order];
    // Counting a few parts at a time keeps their copies small.
    for parts in parts.chunks(8 * rayon::current_num_threads()) {
        let counted: Vec<Vec<Level>> = parts
            .par_iter()
            .map_init(Vec::new, |keys, part| {
                let mut levels = vec![Level::default(); order];
                for &word in *part {
                    keys.clear();
                    keys.extend(positions[starts[word]..starts[word + 1]].iter().map(|&at| u64::from(at)));
                    add(text, word as u32, keys, &mut levels);
                }
                levels
            })
            .collect();
        counted.iter().for_each(|part| append(&mut whole, part));
    }
    for length in 1..order {
        let end = whole[length].words.len() as u32;
        whole[length - 1].children.push(end);
    }
    whole
}

/// Adds one n-gram and all that extend it. The low half of each key is a place in `text` where it ends.
fn add(text: &[u32], word: u32, keys: &mut [u64], levels: &mut [Level]) {
    let [level, longer @ ..] = levels else { return };
    level.words.push(word);
    level.counts.push(keys.len() as u32);
    let Some(next) = longer.first() else { return };
    level.children.push(next.words.len() as u32);
    if word == END {
        return;
    }
    for key in keys.iter_mut() {
        let at = *key as u32 + 1;
        *key = u64::from(text[at as usize]) << 32 | u64::from(at);
    }
    keys.sort_unstable_by_key(|key| (key >> 32) as u32);
    for run in keys.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
        add(text, (run[0] >> 32) as u32, run, longer);
    }
}

fn append(whole: &mut [Level], part: &[Level]) {
    for (length, level) in part.iter().enumerate() {
        let offset = whole.get(length + 1).map_or(0, |next| next.words.len() as u32);
        whole[length].words.extend(&level.words);
        whole[length].counts.extend(&level.counts);
        whole[length].children.extend(level.children.iter().map(|start| start + offset));
    }
}
