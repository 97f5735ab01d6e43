//! A back-off model in plain arrays, on its way to being stored.

use std::ops::Range;

/// The log probability of a word that is in the vocabulary but not in the language model.
pub(super) const ABSENT: f32 = f32::NEG_INFINITY;

/// The n-grams of one length, laid out as [`crate::counts::Level`] is. Values are base-10 logarithms.
#[derive(Default)]
pub struct Grams {
    pub(super) words: Vec<u32>,
    pub(super) children: Vec<u32>,
    pub(super) probabilities: Vec<f32>,
    /// The longest n-grams have none.
    pub(super) backoffs: Vec<f32>,
}

/// Cuts the entries of a level, `values`, into runs that each hold the children of a range of parents.
pub(super) fn by_parents<'a, T>(children: &[u32], mut values: &'a mut [T]) -> Vec<(Range<usize>, &'a mut [T])> {
    let (parents, mut start, mut runs) = (children.len() - 1, 0, Vec::new());
    while start < parents {
        let end = children.partition_point(|&child| child <= children[start] + (1 << 16)).clamp(start + 1, parents);
        let (run, rest) = values.split_at_mut((children[end] - children[start]) as usize);
        runs.push((start..end, run));
        (start, values) = (end, rest);
    }
    runs
}
