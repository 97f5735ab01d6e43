//! A rough pass over a whole line before the search, in which the n-gram model sees only one word before each candidate.
//!
//! It tells the search which candidates can win after which, and what lies ahead of each. It also does most of the lookups that
//! miss the cache, all at once, which is several times faster than term by term.

use std::hint::select_unpredictable;

use super::candidates::Candidates;
use super::phrase_scores::Phrases;
use super::{Feature, Features};
use crate::branchless::{highest, push_if};
use crate::counts::START;
use crate::lm::Scorer;

/// The loss of a pair that was not tried, which is then only a last resort.
const UNTRIED: f32 = 100.0;

/// A word that candidates of one term end with.
#[derive(Clone, Copy)]
struct Node {
    word: u32,
    /// How far its best candidate's promise is below the term's best.
    doubt: f32,
    /// The best score to the end of the line.
    ahead: f32,
    /// Where its losses start.
    losses: usize,
}

/// A candidate after one word.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    candidate: u32,
    /// The candidate's place among those of its term.
    place: u32,
    score: f32,
}

#[derive(Default)]
pub(super) struct Preview {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    phrases: Phrases,
}

impl Preview {
    /// Sets the losses of candidates, for spans of one term that are taken in order. A pair of neighbours is tried if
    /// one of them is the most promising, or if together they are within `margin` of that.
    pub fn run(&mut self, candidates: &mut Candidates, weights: &Features, margin: f32, scorer: &mut Scorer) {
        self.connect(candidates, margin);
        let tickets: Vec<_> = self.nodes.iter().map(|node| scorer.ask(Scorer::NO_CONTEXT, node.word)).collect();
        scorer.look_up();
        for edge in &self.edges {
            let state = scorer.answer(tickets[edge.from as usize]).1;
            self.phrases.push(state, &candidates.all[edge.candidate as usize].slots);
        }
        for (edge, phrase) in self.edges.iter_mut().zip(self.phrases.score(&candidates.slots, scorer)) {
            edge.score += weights[Feature::LanguageModel] * phrase.log;
        }
        for edge in self.edges.iter_mut().rev() {
            edge.score += self.nodes[edge.to as usize].ahead;
            let ahead = &mut self.nodes[edge.from as usize].ahead;
            *ahead = highest([edge.score], *ahead);
        }
        self.note_losses(candidates);
    }

    fn connect(&mut self, candidates: &mut Candidates, margin: f32) {
        self.nodes.clear();
        self.edges.clear();
        candidates.losses.clear();
        self.nodes.push(Node { word: START, doubt: 0.0, ahead: f32::NEG_INFINITY, losses: 0 });
        let mut before = 0..1;
        for term in 0..candidates.terms() {
            let span = candidates.spans_from(term)[0].candidates.clone();
            for node in &mut self.nodes[before.clone()] {
                node.losses = candidates.losses.len();
                candidates.losses.resize(node.losses + span.len(), UNTRIED);
            }
            let best = candidates.all[span.start].promise;
            let ahead = if term + 1 == candidates.terms() { 0.0 } else { f32::NEG_INFINITY };
            for (at, candidate) in span.clone().zip(&candidates.all[span.clone()]) {
                let (doubt, word) = (best - candidate.promise, candidates.slots[candidate.slots.end - 1].word);
                let own = before.end..self.nodes.len();
                let pick = |found, node: usize| select_unpredictable(self.nodes[node].word == word, node, found);
                let to = own.clone().fold(own.end, pick);
                push_if(&mut self.nodes, Node { word, doubt, ahead, losses: 0 }, to == own.end);
                for from in before.clone() {
                    let is_tried = (from == before.start) | (doubt == 0.0) | (self.nodes[from].doubt + doubt <= margin);
                    let edge = Edge {
                        from: from as u32,
                        to: to as u32,
                        candidate: at as u32,
                        place: (at - span.start) as u32,
                        score: candidate.score,
                    };
                    push_if(&mut self.edges, edge, is_tried);
                }
            }
            before = before.end..self.nodes.len();
        }
    }

    fn note_losses(&self, candidates: &mut Candidates) {
        for edge in &self.edges {
            let (from, to) = (&self.nodes[edge.from as usize], &self.nodes[edge.to as usize]);
            let candidate = &mut candidates.all[edge.candidate as usize];
            (candidate.ahead, candidate.losses) = (to.ahead, to.losses);
            candidates.losses[from.losses + edge.place as usize] = from.ahead - edge.score;
        }
    }
}
