//! A back-off model in plain arrays, on its way to being stored.

use std::ops::Range;

use crate::Result;
use crate::store::{Array, Memory, cut};

/// The log probability of a word that is in the vocabulary but not in the language model.
pub(super) const ABSENT: f32 = f32::NEG_INFINITY;

/// The n-grams of one length, laid out as [`crate::counts::Level`] is. Values are base-10 logarithms.
pub struct Grams {
    pub(super) words: Array<u32>,
    pub(super) children: Array<u32>,
    pub(super) probabilities: Array<f32>,
    /// The longest n-grams have none.
    pub(super) backoffs: Array<f32>,
}

impl Grams {
    pub(super) fn empty(memory: &Memory) -> Result<Self> {
        Ok(Self {
            words: Array::with_capacity(memory, 0)?,
            children: Array::with_capacity(memory, 0)?,
            probabilities: Array::with_capacity(memory, 0)?,
            backoffs: Array::with_capacity(memory, 0)?,
        })
    }
}

/// Cuts the entries of a level, `values`, into runs that each hold the children of a range of parents.
pub(super) fn by_parents<'a, T>(children: &[u32], values: &'a mut [T]) -> Vec<(Range<usize>, &'a mut [T])> {
    const RUN: usize = 1 << 13;
    let (parents, mut start, mut runs) = (children.len() - 1, 0, Vec::new());
    while start < parents {
        let ahead = &children[start..parents.min(start + RUN)];
        let end = start + ahead.partition_point(|&child| ((child - ahead[0]) as usize) < RUN);
        runs.push(start..end);
        start = end;
    }
    let slices = cut(values, runs.iter().map(|run| (children[run.end] - children[run.start]) as usize));
    runs.into_iter().zip(slices).collect()
}
