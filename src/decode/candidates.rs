//! The options that the search chooses among: a span of terms, the words for it, and feature values.

use std::ops::Range;

use super::{Feature, Features};
use crate::branchless::Ranking;
use crate::counts::{END, OTHER_GAP};
use crate::text::nesting::{Nesting, Transition};

/// A word of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub word: u32,
    /// Which typed token it is, if it is one.
    pub typed: Option<u32>,
}

impl Slot {
    pub fn chosen(word: u32) -> Self {
        Self { word, typed: None }
    }
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub slots: Range<usize>,
    pub features: Features,
    /// The weighted features.
    pub score: f32,
    /// A guess at its log probability against the others of its span, before any context is known.
    pub promise: f32,
    /// A guess at the score of the rest of the line after it.
    pub ahead: f32,
    /// Where the [losses](Candidates::losses) of the next term's candidates start, after this one.
    pub losses: usize,
    pub transition: Transition,
    /// For the network: which gap it has, and which form of its term.
    pub gap: u16,
    pub form: u8,
}

impl Candidate {
    /// Gives a candidate that no table offered a low log probability, from every model that would have scored it.
    pub fn doubt(&mut self, log_probability: f32, weights: &Features) {
        for feature in [Feature::Phrase, Feature::ContextGap].into_iter().filter(|&feature| weights[feature] != 0.0) {
            self.features[feature] = log_probability;
        }
        (self.score, self.promise) = (self.features.dot(weights), log_probability);
    }
}

#[derive(Clone)]
pub(super) struct Span {
    pub terms: Range<usize>,
    /// Most promising first.
    pub candidates: Range<usize>,
}

/// The options for one line. Each term has a span of its own, and the last term is in no other.
#[derive(Clone, Default)]
pub(super) struct Candidates {
    pub slots: Vec<Slot>,
    pub all: Vec<Candidate>,
    /// How far below the best that can follow a candidate each of the next is expected to end.
    pub losses: Vec<f32>,
    spans: Vec<Span>,
    /// For each term, the end in `spans` of those that start at it.
    span_ends: Vec<usize>,
    ranking: Ranking,
    unranked: Vec<Candidate>,
}

impl Candidates {
    pub fn clear(&mut self) {
        self.slots.clear();
        self.all.clear();
        self.spans.clear();
        self.span_ends.clear();
    }

    /// Makes a candidate of the slots from `first_slot` on.
    pub fn push(
        &mut self,
        first_slot: usize,
        mut features: Features,
        weights: &Features,
        promise: f32,
    ) -> &mut Candidate {
        features[Feature::Words] = self.slots[first_slot..].iter().filter(|slot| slot.word != END).count() as f32;
        self.all.push_mut(Candidate {
            slots: first_slot..self.slots.len(),
            features,
            score: features.dot(weights),
            promise,
            ahead: 0.0,
            losses: 0,
            transition: Transition::NONE,
            gap: OTHER_GAP as u16,
            form: 0,
        })
    }

    /// Gives the candidates pushed since the last span to `terms`, keeping the `limit` most promising. Spans come in
    /// the order of their first terms.
    pub fn close_span(&mut self, terms: Range<usize>, limit: usize) {
        let first = self.spans.last().map_or(0, |span| span.candidates.end);
        self.rank(first..self.all.len());
        if self.all.len() - first > limit {
            self.limit(first, limit);
        }
        if first < self.all.len() {
            self.span_ends.resize(terms.start + 1, 0);
            self.span_ends[terms.start] = self.spans.len() + 1;
            self.spans.push(Span { terms, candidates: first..self.all.len() });
        }
    }

    /// Past the limit, a candidate stays only if it is the first way on from some nesting.
    fn limit(&mut self, first: usize, limit: usize) {
        let (mut kept, mut is_served) = (first, [false; Nesting::ALL.len()]);
        for at in first..self.all.len() {
            let serves = Nesting::ALL
                .map(|nesting| is_served[nesting.index()] || self.all[at].transition.from(nesting).is_some());
            if at - first < limit || serves != is_served {
                self.all.swap(kept, at);
                (kept, is_served) = (kept + 1, serves);
            }
        }
        self.all.truncate(kept);
    }

    /// Most promising first.
    fn rank(&mut self, range: Range<usize>) {
        let candidates = &mut self.all[range];
        if candidates.len() > 1 {
            candidates.clone_into(&mut self.unranked);
            let places = self.ranking.of(candidates.iter().map(|candidate| candidate.promise), f32::NEG_INFINITY);
            candidates.iter_mut().zip(places).for_each(|(to, &from)| *to = self.unranked[from as usize].clone());
        }
    }

    pub fn terms(&self) -> usize {
        self.span_ends.len()
    }

    pub fn spans_from(&self, term: usize) -> &[Span] {
        &self.spans[term.checked_sub(1).map_or(0, |before| self.span_ends[before])..self.span_ends[term]]
    }

    pub fn slots_of(&self, candidate: &Candidate) -> &[Slot] {
        &self.slots[candidate.slots.clone()]
    }
}
