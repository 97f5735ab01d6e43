//! Scores text that is known in advance, one n-gram length at a time. With no hypotheses to share lookups between,
//! that is faster than a [`Scorer`](super::Scorer).

use super::model::{BACKOFF, CHILDREN, LanguageModel, PROBABILITY, child};
use crate::counts::END;

impl LanguageModel {
    /// The base-10 log probability of each word, for sentences with both their markers and no word that is not
    /// [known](Self::knows).
    pub fn score_text(&self, words: &[u32]) -> Vec<f32> {
        let mut scores = vec![0.0; words.len()];
        // Where an n-gram of the length in hand ends in the text, and its place in its level.
        let mut found: Vec<(u32, u32)> = (0..).zip(words.iter().copied()).collect();
        let (mut probes, mut ends) = (Vec::with_capacity(words.len()), Vec::with_capacity(words.len()));
        for (length, level) in self.levels.iter().enumerate() {
            let longer = self.levels.get(length + 1);
            // From the end, so that a word has its probability before the back-off weight of its context is added.
            let mut later = u32::MAX;
            for (end, place) in found.drain(..).rev() {
                let (rows, next) = (level.rows(place as usize..place as usize + 2), end as usize + 1);
                if rows.count() == 0 {
                    continue;
                }
                scores[end as usize] = self.scale.decode(rows.field(0, PROBABILITY));
                if longer.is_some() && words[end as usize] != END {
                    scores[next] += self.scale.decode(rows.field(0, BACKOFF));
                    let children = rows.field(0, CHILDREN)..rows.field(1, CHILDREN);
                    if later == end + 1 && !children.is_empty() {
                        probes.push(child(children, words[next]));
                        ends.push(later);
                    }
                }
                later = end;
            }
            let Some(longer) = longer else { break };
            longer.search_together(&mut probes);
            let answers = ends.drain(..).zip(probes.drain(..)).rev();
            found.extend(answers.filter_map(|(end, probe)| Some((end, longer.found(&probe)?))));
        }
        scores
    }
}
