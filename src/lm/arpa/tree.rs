//! Sorts n-grams into a tree that holds every prefix and suffix of each, as a pruned file need not.

use rayon::prelude::*;

use super::{Entries, Values};
use crate::Result;
use crate::lm::table::Grams;
use crate::store::{Array, Memory, Probe, search_together};

/// The n-grams that a thread takes at a time.
const CHUNK: usize = 1024;
const MISSING: u32 = u32::MAX;

struct Tree<'a> {
    memory: &'a Memory,
    grams: Vec<Grams>,
    /// For each level and n-gram, the place one level down of the same words without the first.
    suffixes: Vec<Vec<u32>>,
}

/// An entry, with the place one level down of its words without the last. They sort as the level does.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Row(u128);

impl Row {
    fn new(parent: u32, word: u32, entry: usize) -> Self {
        Self(u128::from(parent) << 96 | u128::from(word) << 64 | entry as u128)
    }

    fn parent(self) -> u32 {
        (self.0 >> 96) as u32
    }

    fn word(self) -> u32 {
        (self.0 >> 64) as u32
    }

    fn entry(self) -> usize {
        self.0 as u64 as usize
    }
}

/// The first level must have every word.
pub(super) fn grow(mut levels: Vec<Entries>, memory: &Memory) -> Result<Vec<Grams>> {
    let mut tree = Tree { memory, grams: Vec::new(), suffixes: Vec::new() };
    while let Some(entries) = levels.get(tree.grams.len()) {
        let length = tree.grams.len();
        let rows = tree.rows(entries);
        let suffixes = tree.suffixes(&rows);
        let mut missing = Entries::default();
        for (row, _) in rows.iter().zip(&suffixes).filter(|&(_, &suffix)| suffix == MISSING) {
            let words = &entries.words[row.entry() * (length + 1)..][..=length];
            // One of the two may be there already, and then this copy does not count.
            [&words[..length], &words[1..]].into_iter().for_each(|words| missing.push(words, f32::NAN));
        }
        if missing.values.is_empty() {
            tree.push(&rows, suffixes, &entries.values)?;
        } else {
            // The level below is made again with these, and may lack some of its own.
            levels[length - 1].words.extend(missing.words);
            levels[length - 1].values.extend(missing.values);
            tree.grams.pop();
            tree.suffixes.pop();
        }
    }
    Ok(tree.grams)
}

impl Tree<'_> {
    /// Moves each of some places in a level on to its child with a word. A missing one stays missing.
    fn descend(&self, level: usize, places: &mut [u32], words: impl Iterator<Item = u32> + Clone) {
        let (children, keys) = (&self.grams[level].children, &self.grams[level + 1].words[..]);
        let range =
            |&place: &u32| children.get(place as usize..place as usize + 2).map_or(0..0, |ends| ends[0]..ends[1]);
        let ranges: Vec<_> = places.iter().map(range).collect();
        let probe = |(range, word)| Probe::among_distinct(word, range);
        let mut probes: Vec<_> = ranges.iter().cloned().zip(words.clone()).map(probe).collect();
        search_together(&[keys], &mut probes);
        for (((place, probe), range), word) in places.iter_mut().zip(probes).zip(ranges).zip(words) {
            *place = if !range.is_empty() && keys[probe.place() as usize] == word { probe.place() } else { MISSING };
        }
    }

    /// Those of the next level, sorted and distinct.
    fn rows(&self, entries: &Entries) -> Vec<Row> {
        let (length, mut rows) = (self.grams.len(), vec![Row::default(); entries.values.len()]);
        let chunks = rows.par_chunks_mut(CHUNK).zip(entries.words.par_chunks(CHUNK * (length + 1)));
        chunks.enumerate().for_each(|(chunk, (rows, words))| {
            let column = |at: usize| words[at..].iter().copied().step_by(length + 1);
            let mut parents: Vec<u32> = column(0).collect();
            (1..length).for_each(|at| self.descend(at - 1, &mut parents, column(at)));
            for (((row, parent), word), entry) in rows.iter_mut().zip(parents).zip(column(length)).zip(chunk * CHUNK..)
            {
                *row = Row::new(parent, word, entry);
            }
        });
        rows.par_sort_unstable();
        rows.dedup_by(|a, b| (a.parent(), a.word()) == (b.parent(), b.word()) && a.parent() != MISSING);
        rows
    }

    /// A suffix is a child of the parent's suffix.
    fn suffixes(&self, rows: &[Row]) -> Vec<u32> {
        let Some(level) = self.grams.len().checked_sub(2) else { return rows.iter().map(|row| row.word()).collect() };
        let of_parent = |row: &Row| self.suffixes[level + 1].get(row.parent() as usize).copied().unwrap_or(MISSING);
        let mut suffixes: Vec<u32> = rows.par_iter().map(of_parent).collect();
        let chunks = suffixes.par_chunks_mut(CHUNK).zip(rows.par_chunks(CHUNK));
        chunks.for_each(|(places, rows)| self.descend(level, places, rows.iter().map(|row| row.word())));
        suffixes
    }

    fn push(&mut self, rows: &[Row], suffixes: Vec<u32>, values: &[Values]) -> Result<()> {
        let mut level = Grams {
            words: Array::zeros(self.memory, rows.len())?,
            children: Array::zeros(self.memory, 0)?,
            probabilities: Array::zeros(self.memory, rows.len())?,
            backoffs: Array::zeros(self.memory, rows.len())?,
        };
        let fields = (&mut level.words[..], &mut level.probabilities[..], &mut level.backoffs[..], rows, &suffixes);
        fields.into_par_iter().for_each(|(word, probability, backoff, row, &suffix)| {
            *word = row.word();
            Values { probability: *probability, backoff: *backoff } = values[row.entry()];
            if let Some(shorter) = self.grams.last().filter(|_| probability.is_nan()) {
                *probability = shorter.backoffs[row.parent() as usize] + shorter.probabilities[suffix as usize];
            }
        });
        if let Some(shorter) = self.grams.last_mut() {
            shorter.children = Array::zeros(self.memory, shorter.words.len() + 1)?;
            let children = &mut shorter.children[..];
            rows.iter().for_each(|row| children[row.parent() as usize + 1] += 1);
            (1..children.len()).for_each(|parent| children[parent] += children[parent - 1]);
        }
        self.grams.push(level);
        self.suffixes.push(suffixes);
        Ok(())
    }
}
