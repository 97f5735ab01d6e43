//! Rebuilds a sentence within its own words. The options for a stretch of it are to keep it as it is, or to leave it
//! out with a cut.

use std::ops::Range;

use super::nbest::Paths;
use super::search::MAX_SPAN;
use super::{Decoder, Feature, Features, Limits};

/// No feature depends on what came before, so all the ways to one place are recombined, and the search is exact.
const LIMITS: Limits = Limits { beam: 1, distortion_limit: 0, previews: false };

/// A stretch of words that may be left out.
pub(crate) struct Omission {
    /// Their places in [`Anchor::worth`].
    pub words: Range<usize>,
    /// That an editor would leave them out, in nats.
    pub log_probability: f32,
}

impl Omission {
    /// This and the one that starts where it ends, as one.
    pub fn and(&self, next: &Self) -> Self {
        Self { words: self.words.start..next.words.end, log_probability: self.log_probability + next.log_probability }
    }
}

/// A sentence to rebuild.
pub(crate) struct Anchor<'a> {
    /// What each word is worth keeping.
    pub worth: &'a [f32],
    /// In the order of their starts.
    pub omissions: &'a [Omission],
    /// The weight of their log probabilities against that worth.
    pub caution: f32,
}

impl Decoder<'_> {
    /// The `count` best ways to write a sentence at each of some prices for a word, as the omissions that each makes.
    pub(crate) fn anchored(&mut self, anchor: &Anchor, prices: &[f32], count: usize) -> Vec<Vec<usize>> {
        let ends = anchor.omissions.iter().flat_map(|omission| [omission.words.start, omission.words.end]);
        let mut ends: Vec<usize> = ends.chain([0, anchor.worth.len()]).collect();
        ends.sort_unstable();
        ends.dedup();
        let mut weights = Features::default();
        (weights[Feature::Worth], weights[Feature::Omission]) = (1.0, anchor.caution);
        let mut found = Vec::new();
        for &price in prices {
            let omissions = self.supply_anchored(anchor, &ends, price, &weights);
            self.search.run(&mut self.candidates, &weights, &LIMITS, &mut self.scorer, None, count > 1);
            let omission = |&step: &u32| *omissions.get(self.search.kept[step as usize].candidate as usize)?;
            let paths = Paths::new(&self.search).take(count);
            found.extend(paths.map(|path| path.iter().rev().filter_map(omission).collect()));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The search's terms are the stretches between `ends`, and then the end of the sentence. Returns the omission that
    /// each candidate makes.
    fn supply_anchored(
        &mut self,
        anchor: &Anchor,
        ends: &[usize],
        price: f32,
        weights: &Features,
    ) -> Vec<Option<usize>> {
        self.candidates.clear();
        let mut omissions = Vec::with_capacity(ends.len() + anchor.omissions.len());
        let mut offer = |terms: Range<usize>, feature: Feature, value: f32, omission: Option<usize>| {
            let mut features = Features::default();
            features[feature] = value;
            self.candidates.push(0, features, weights, 0.0);
            self.candidates.close_span(terms, 1);
            omissions.push(omission);
        };
        let mut waiting = anchor.omissions.iter().enumerate().peekable();
        for (term, &start) in ends.iter().enumerate() {
            let worth = anchor.worth[start..*ends.get(term + 1).unwrap_or(&start)].iter().map(|worth| worth - price);
            offer(term..term + 1, Feature::Worth, worth.sum(), None);
            while let Some((number, omission)) = waiting.next_if(|(_, omission)| omission.words.start == start) {
                let terms = term..ends.partition_point(|&end| end < omission.words.end);
                if terms.len() <= MAX_SPAN {
                    offer(terms, Feature::Omission, omission.log_probability, Some(number));
                }
            }
        }
        omissions
    }
}
