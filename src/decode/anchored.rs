//! Rebuilds a sentence within its own words. The options for a stretch of it are to keep it as it is, or to leave it
//! out with a cut.

use std::ops::Range;

use super::candidates::Slot;
use super::nbest::Paths;
use super::search::{MAX_SPAN, score_words};
use super::{Decoder, Feature, Features, Limits};
use crate::Result;
use crate::counts::{END, UNKNOWN};

const LIMITS: Limits = Limits { beam: 6, distortion_limit: 0, previews: false };

/// A stretch of tokens that may be left out.
pub(crate) struct Omission {
    pub tokens: Range<usize>,
    pub log_probability: f32,
}

/// A sentence to rebuild.
pub(crate) struct Anchor<'a> {
    /// Its tokens, folded.
    pub words: Vec<&'a str>,
    /// What each is worth keeping.
    pub worth: &'a [f32],
    pub omissions: &'a [Omission],
}

impl Decoder<'_> {
    /// The `count` best ways to write a sentence under each of some weights: the tokens kept, and the features.
    pub(crate) fn anchored(
        &mut self,
        anchor: &Anchor,
        weights: &[Features],
        count: usize,
    ) -> Result<Vec<(Vec<usize>, Features)>> {
        let id = |word: &&str| self.model.vocabulary.id(word).unwrap_or(UNKNOWN);
        let slots: Vec<Slot> =
            anchor.words.iter().map(id).zip(0..).map(|(word, at)| Slot { word, typed: Some(at) }).collect();
        let mut state = self.scorer.begin();
        let score_in_place = |slot: &Slot| {
            let score;
            (score, state) = score_words(&mut self.scorer, state, &[*slot]);
            score
        };
        let in_place: Vec<f32> = slots.iter().map(score_in_place).collect();
        let mut found = Vec::new();
        for weights in weights {
            self.supply_anchored(anchor, &slots, &in_place, weights);
            self.search.run(&mut self.candidates, weights, &LIMITS, &mut self.scorer, None, count > 1);
            for path in Paths::new(&self.search).take(count) {
                let (slots, features) = self.search.derivation(&path, &self.candidates);
                found.push((slots.iter().filter_map(|slot| Some(slot.typed? as usize)).collect(), features));
            }
        }
        self.model.sections.check().map(|()| found)
    }

    /// The search's terms are the stretches between the ends of omissions, and then the end of the sentence.
    fn supply_anchored(&mut self, anchor: &Anchor, slots: &[Slot], in_place: &[f32], weights: &Features) {
        let ends = anchor.omissions.iter().flat_map(|omission| [omission.tokens.start, omission.tokens.end]);
        let mut ends: Vec<usize> = ends.chain([0, slots.len()]).collect();
        ends.sort_unstable();
        ends.dedup();
        let candidates = &mut self.candidates;
        candidates.clear();
        for (term, &start) in ends.iter().enumerate() {
            let first_slot = candidates.slots.len();
            match ends.get(term + 1) {
                Some(&end) => candidates.slots.extend(&slots[start..end]),
                None => candidates.slots.push(Slot::chosen(END)),
            }
            let mut features = Features::default();
            features[Feature::Worth] = ends.get(term + 1).map_or(0.0, |&end| anchor.worth[start..end].iter().sum());
            candidates.push(first_slot, features, weights, 0.0);
            candidates.close_span(term..term + 1, 1);
            for omission in anchor.omissions.iter().filter(|omission| omission.tokens.start == start) {
                let terms = term..ends.partition_point(|&end| end < omission.tokens.end);
                if terms.len() <= MAX_SPAN {
                    let mut features = Features::default();
                    features[Feature::Omission] = omission.log_probability;
                    features[Feature::Omitted] = in_place[omission.tokens.clone()].iter().sum();
                    candidates.push(candidates.slots.len(), features, weights, 0.0);
                    candidates.close_span(terms, 1);
                }
            }
        }
    }
}
