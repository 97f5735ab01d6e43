//! A rough pass over a whole line before the search, in which the n-gram model sees only one word before each candidate.
//!
//! It tells the search which candidates can win, and what lies ahead of each. It also does most of the lookups that
//! miss the cache, all at once, which is several times faster than term by term.

use std::ops::Range;

use super::candidates::Candidates;
use super::phrase_scores::Phrases;
use super::{Feature, Features};
use crate::counts::START;
use crate::lm::Scorer;

/// A word that candidates of one term end with.
struct Node {
    word: u32,
    /// How far its best candidate's promise is below the term's best.
    doubt: f32,
    /// The best score from the start of the line, and to its end.
    behind: f32,
    ahead: f32,
}

/// A candidate after one word.
struct Edge {
    from: usize,
    to: usize,
    candidate: usize,
}

#[derive(Default)]
pub(super) struct Preview {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    phrases: Phrases,
}

impl Preview {
    /// Renews the promise of candidates, for spans of one term that are taken in order. A pair of neighbours is tried if
    /// one of them is the most promising, or if together they are within `margin` of that.
    pub fn run(
        &mut self,
        candidates: &mut Candidates,
        weights: &Features,
        margin: f32,
        scale: f32,
        scorer: &mut Scorer,
    ) {
        self.connect(candidates, margin, scorer);
        let scores: Vec<f32> = (self.edges.iter().zip(self.phrases.score(&candidates.slots, scorer)))
            .map(|(edge, phrase)| candidates.all[edge.candidate].score + weights[Feature::LanguageModel] * phrase.log)
            .collect();
        let nodes = &mut self.nodes;
        for (edge, score) in self.edges.iter().zip(&scores) {
            nodes[edge.to].behind = nodes[edge.to].behind.max(nodes[edge.from].behind + score);
        }
        for (edge, score) in self.edges.iter().zip(&scores).rev() {
            nodes[edge.from].ahead = nodes[edge.from].ahead.max(nodes[edge.to].ahead + score);
        }
        candidates.all.iter_mut().for_each(|candidate| candidate.promise = f32::NEG_INFINITY);
        for (edge, score) in self.edges.iter().zip(&scores) {
            let (candidate, ahead) = (&mut candidates.all[edge.candidate], nodes[edge.to].ahead);
            candidate.promise =
                candidate.promise.max((nodes[edge.from].behind + score + ahead - nodes[0].ahead) / scale);
            candidate.ahead = ahead;
        }
        candidates.rank_again();
    }

    fn connect(&mut self, candidates: &Candidates, margin: f32, scorer: &mut Scorer) {
        self.nodes.clear();
        self.edges.clear();
        self.nodes.push(Node { word: START, doubt: 0.0, behind: 0.0, ahead: f32::NEG_INFINITY });
        let mut before: Range<usize> = 0..1;
        for term in 0..candidates.terms() {
            let span = candidates.spans_from(term)[0].candidates.clone();
            let best = candidates.all[span.start].promise;
            for (at, candidate) in span.clone().zip(&candidates.all[span]) {
                let doubt = best - candidate.promise;
                let word = candidates.slots[candidate.slots.end - 1].word;
                let to =
                    (before.end..self.nodes.len()).find(|&node| self.nodes[node].word == word).unwrap_or_else(|| {
                        let ahead = if term + 1 == candidates.terms() { 0.0 } else { f32::NEG_INFINITY };
                        self.nodes.push(Node { word, doubt, behind: f32::NEG_INFINITY, ahead });
                        self.nodes.len() - 1
                    });
                let is_tried =
                    |&from: &usize| from == before.start || doubt == 0.0 || self.nodes[from].doubt + doubt <= margin;
                let froms = before.clone().take_while(is_tried);
                self.edges.extend(froms.map(|from| Edge { from, to, candidate: at }));
            }
            before = before.end..self.nodes.len();
        }
        let tickets: Vec<_> = self.nodes.iter().map(|node| scorer.ask(Scorer::NO_CONTEXT, node.word)).collect();
        scorer.look_up();
        for edge in &self.edges {
            self.phrases.push(scorer.answer(tickets[edge.from]).1, &candidates.all[edge.candidate].slots);
        }
    }
}
