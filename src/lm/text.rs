//! Scores text that is known in advance, one n-gram length at a time. With no hypotheses to share lookups between,
//! that is faster than a [`Scorer`](super::Scorer).

use std::hint::select_unpredictable;
use std::num::Wrapping;

use super::model::{BACKOFF, CHILDREN, LanguageModel, PROBABILITY};
use crate::counts::END;
use crate::store::Probe;

impl LanguageModel {
    /// The base-10 log probability of each word, for sentences with both their markers. Words that are not
    /// [known](Self::knows) must already be replaced by `UNKNOWN`.
    pub fn score_text(&self, words: &[u32]) -> Vec<f32> {
        let mut scores = vec![Wrapping(0); words.len()];
        // The n-grams of the length in hand that may be in the model, and where each ends. They come last first, so
        // that a word has its probability before the back-off weight of its context is added.
        let mut probes: Vec<_> = words.iter().rev().map(|&word| Probe::new(word, word..word + 1)).collect();
        let mut ends: Vec<usize> = (0..words.len()).rev().collect();
        for (length, level) in self.levels.iter().enumerate() {
            if length > 0 {
                self.search(&mut probes);
            }
            let (can_grow, mut last_found, mut kept) = (length + 1 < self.order(), 0, 0);
            for at in 0..probes.len() {
                let (end, (is_found, [record, after])) = (ends[at], level.found(&probes[at]));
                scores[end] = select_unpredictable(is_found, self.scale.steps(record[PROBABILITY]), scores[end]);
                let (next, is_context) = ((end + 1).min(words.len() - 1), is_found & can_grow & (words[end] != END));
                scores[next] += self.scale.steps(record[BACKOFF]) * Wrapping(is_context.into());
                // The model holds every suffix of its n-grams.
                (probes[kept], ends[kept]) = (
                    Probe::among_distinct(words[next], record[CHILDREN]..after[CHILDREN]).in_table(length as u32 + 1),
                    next,
                );
                kept += usize::from(is_context & (last_found == next));
                last_found = select_unpredictable(is_found, end, 0);
            }
            probes.truncate(kept);
        }
        scores.into_iter().map(|steps| self.scale.value(steps)).collect()
    }
}
