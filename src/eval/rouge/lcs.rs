//! Longest common subsequences, for ROUGE-L and ROUGE-W.

use super::text::{ABSENT, Text, Texts};
use crate::eval::overlap::Overlap;

/// The search keeps a byte for each pair of words of two sentences.
pub const MAX_WORD_PAIRS: usize = 1 << 28;

/// Stands in a summary sentence for words that the reference sentence lacks, as `ABSENT` does the other way round.
const UNSHARED: u32 = u32::MAX;

/// The length of a longest common subsequence, 64 cells of the table at a time (Hyyrö, 2004).
pub fn common_length(first: &[u32], second: &[u32], id_count: usize) -> usize {
    let mut positions = vec![0u64; id_count];
    let mut carries = vec![false; second.len()];
    let mut length = 0;
    for strip in first.chunks(64) {
        strip.iter().enumerate().for_each(|(at, &word)| positions[word as usize] |= 1 << at);
        let mut flat = u64::MAX;
        for (&word, carry) in second.iter().zip(&mut carries) {
            let matched = flat & positions[word as usize];
            let sum = u128::from(flat) + u128::from(matched) + u128::from(*carry);
            (flat, *carry) = (sum as u64 | (flat & !matched), sum >> 64 != 0);
        }
        length += flat.count_zeros() as usize;
        strip.iter().for_each(|&word| positions[word as usize] = 0);
    }
    length
}

/// ROUGE-L's overlap with each reference or, with a `power`, ROUGE-W's.
pub fn sentence_overlaps(texts: &Texts, power: Option<f64>) -> Vec<Overlap> {
    let weight = |length: f64| power.map_or(length, |power| length.powf(power));
    let mut search = Search::new(texts.id_count, (0..=longest_sentence(&texts.summary)).map(|run| weight(run as f64)));
    let counts = |text: &Text| {
        let mut counts = vec![0u32; texts.id_count];
        text.words().iter().for_each(|&word| counts[word as usize] += 1);
        counts
    };
    let in_summary = counts(&texts.summary);
    let overlap = |reference: &Text| {
        // One summary word can lie on the subsequences of several reference sentences, but counts only once.
        let mut allowance: Vec<u32> = counts(reference).into_iter().zip(&in_summary).map(|(a, &b)| a.min(b)).collect();
        let (mut hits, mut size) = (0.0, 0.0);
        for sentence in reference.sentences() {
            let marks = search.union(sentence, &texts.summary);
            let mut run = 0.0;
            for (at, &word) in sentence.iter().enumerate() {
                if marks[at] && allowance[word as usize] > 0 {
                    allowance[word as usize] -= 1;
                    run += 1.0;
                    if power.is_none() || marks.get(at + 1) != Some(&true) {
                        hits += weight(std::mem::take(&mut run));
                    }
                }
            }
            size += weight(sentence.len() as f64);
        }
        // ROUGE-1.5.5 weights the reference's size a second time, but not when it chooses the best reference.
        let summary_size = weight(texts.summary.words().len() as f64);
        Overlap { reference: weight(size), ..Overlap::new(hits, size, summary_size) }
    };
    texts.references.iter().map(overlap).collect()
}

pub fn longest_sentence(text: &Text) -> usize {
    text.sentences().map(<[u32]>::len).max().unwrap_or(0)
}

#[derive(Clone, Copy, Default)]
struct Cell {
    weight: f64,
    /// The length of the run of matches that ends here.
    run: usize,
}

/// The dynamic programme of Lin (2004), with its buffers.
#[derive(Default)]
struct Search {
    /// The weight of a run of each length.
    weights: Vec<f64>,
    in_reference: Vec<bool>,
    in_summary: Vec<bool>,
    /// The reference sentence's words, with their positions in it.
    rows: Vec<(u32, usize)>,
    columns: Vec<u32>,
    cells: Vec<Cell>,
    /// For each row and column, whether the best path comes from the row above.
    from_above: Vec<bool>,
    marks: Vec<bool>,
}

impl Search {
    fn new(id_count: usize, weights: impl Iterator<Item = f64>) -> Self {
        let unseen = vec![false; id_count];
        Self { weights: weights.collect(), in_reference: unseen.clone(), in_summary: unseen, ..Self::default() }
    }

    /// Which words of a reference sentence lie on its best subsequence with any sentence of the summary.
    fn union(&mut self, reference: &[u32], summary: &Text) -> &[bool] {
        self.marks.clear();
        self.marks.resize(reference.len(), false);
        set(&mut self.in_reference, reference, true);
        for sentence in summary.sentences() {
            self.shrink(reference, sentence);
            self.fill();
            self.trace();
        }
        set(&mut self.in_reference, reference, false);
        &self.marks
    }

    /// Stands one row or column in for each stretch of words that match nothing. The others would only repeat it.
    fn shrink(&mut self, reference: &[u32], summary: &[u32]) {
        set(&mut self.in_summary, summary, true);
        let rows = reference.iter().map(|&word| if self.in_summary[word as usize] { word } else { ABSENT });
        self.rows.clear();
        self.rows.extend(rows.zip(0..));
        self.rows.dedup_by(|row, before| row.0 == ABSENT && before.0 == ABSENT);
        set(&mut self.in_summary, summary, false);

        self.columns.clear();
        self.columns.extend(summary.iter().map(|&word| if self.in_reference[word as usize] { word } else { UNSHARED }));
        self.columns.dedup_by(|column, before| *column == UNSHARED && *before == UNSHARED);
    }

    fn fill(&mut self) {
        let width = self.columns.len();
        self.cells.clear();
        self.cells.resize(width, Cell::default());
        self.from_above.resize(self.rows.len() * width, false);
        for (&(word, _), from_above) in self.rows.iter().zip(self.from_above.chunks_exact_mut(width)) {
            let (mut diagonal, mut left) = (Cell::default(), 0.0);
            for ((&other, cell), from_above) in self.columns.iter().zip(&mut self.cells).zip(from_above) {
                let above = *cell;
                *from_above = above.weight >= left;
                *cell = if word == other {
                    let run = diagonal.run + 1;
                    Cell { weight: diagonal.weight + self.weights[run] - self.weights[run - 1], run }
                } else {
                    Cell { weight: if above.weight > left { above.weight } else { left }, run: 0 }
                };
                (diagonal, left) = (above, cell.weight);
            }
        }
    }

    fn trace(&mut self) {
        let (mut rows, mut columns) = (self.rows.len(), self.columns.len());
        while let (Some(row), Some(column)) = (rows.checked_sub(1), columns.checked_sub(1)) {
            let (word, position) = self.rows[row];
            if word == self.columns[column] {
                self.marks[position] = true;
                (rows, columns) = (row, column);
            } else if self.from_above[row * self.columns.len() + column] {
                rows = row;
            } else {
                columns = column;
            }
        }
    }
}

fn set(flags: &mut [bool], words: &[u32], value: bool) {
    words.iter().for_each(|&word| flags[word as usize] = value);
}
