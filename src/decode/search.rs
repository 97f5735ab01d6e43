//! The beam search (Koehn, Och and Marcu, 2003), with one stack for each number of covered terms.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::candidates::{Candidate, Candidates, Slot};
use super::guide::Guide;
use super::phrase_scores::{Phrase, Phrases};
use super::preview::Preview;
use super::{Feature, Features, Limits};
use crate::branchless::{Ranking, highest, push_if};
use crate::context::History;
use crate::lm::{Scorer, State};
use crate::text::nesting::Nesting;

pub(super) const NONE: u32 = u32::MAX;
/// The most terms in one span.
pub(super) const MAX_SPAN: usize = RING - 1;
const RING: usize = 32;

/// About how much a score changes with a phrase's log probability, which several features measure.
fn score_scale(weights: &Features) -> f32 {
    1.5 + (weights[Feature::ContextGap] + weights[Feature::HistoryGap]).max(0.0)
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Coverage {
    /// The first term that is not covered.
    first_open: u32,
    /// The end of the last span covered.
    last_end: u32,
    /// One bit for each covered term from `first_open` on.
    window: u64,
}

impl Coverage {
    /// Covers `span`, unless part of it is covered, or the jump to it or back from it is past `limit`.
    fn with(self, span: &Range<usize>, limit: usize) -> Option<Self> {
        let (open, offset) = (self.first_open as usize, span.start - self.first_open as usize);
        let bits = ((1u64 << span.len()) - 1) << offset;
        if self.window & bits != 0 || self.jump(span) > limit || offset > 0 && span.end - open > limit {
            return None;
        }
        let closed = (self.window | bits).trailing_ones();
        Some(Self {
            first_open: self.first_open + closed,
            last_end: span.end as u32,
            window: (self.window | bits) >> closed,
        })
    }

    fn jump(self, span: &Range<usize>) -> usize {
        span.start.abs_diff(self.last_end as usize)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hypothesis {
    pub score: f32,
    /// The score with the future cost of what is not covered.
    outlook: f32,
    coverage: Coverage,
    state: State,
    nesting: Nesting,
    history: History,
    /// What the last step added to the features that depend on context.
    language_model: f32,
    guided: [f32; 2],
    jump: u32,
    pub candidate: u32,
    pub previous: u32,
    /// The next best hypothesis that was recombined with this one.
    pub alternative: u32,
}

#[derive(Default)]
pub(super) struct Search {
    /// The hypotheses that were expanded, and those recombined with them.
    pub kept: Vec<Hypothesis>,
    pub best: u32,
    /// A ring, as only the stacks within one phrase of the current one are in use.
    stacks: Vec<Vec<Hypothesis>>,
    beam: Vec<u32>,
    /// The stack and place of each hypothesis that still lacks its language model score, and its words.
    steps: Vec<(usize, usize)>,
    phrases: Phrases,
    /// The places in its span of the candidates that one hypothesis goes on with.
    tried: Vec<usize>,
    preview: Preview,
    ranking: Ranking,
    last_alternatives: FxHashMap<(Coverage, u64, Nesting, History), u32>,
    /// The estimated score of the terms before each place.
    estimates: Vec<f32>,
}

impl Search {
    pub fn run(
        &mut self,
        candidates: &mut Candidates,
        weights: &Features,
        limits: &Limits,
        scorer: &mut Scorer,
        mut guide: Option<Guide>,
        keeps_alternatives: bool,
    ) {
        let terms = candidates.terms();
        let (margin, scale) = (limits.search_margin(), score_scale(weights));
        let state = scorer.begin();
        if limits.previews {
            self.preview.run(candidates, weights, limits.margin(), scorer);
        }
        self.estimate(candidates, weights, limits, scorer);
        self.kept.clear();
        self.stacks.resize_with(RING, Vec::new);
        let coverage = Coverage::default();
        self.stacks[0].push(Hypothesis {
            score: 0.0,
            outlook: 0.0,
            coverage,
            state,
            nesting: Nesting::CLOSED,
            history: History::default(),
            language_model: 0.0,
            guided: [0.0; 2],
            jump: 0,
            candidate: NONE,
            previous: NONE,
            alternative: NONE,
        });
        for covered in 0..terms {
            self.prune(covered % RING, limits.beam, margin * scale, scorer, keeps_alternatives);
            self.expand(candidates, weights, limits, guide.as_mut(), covered);
            let phrases = self.phrases.score(&candidates.slots, scorer);
            for ((stack, at), Phrase { state, log, .. }) in self.steps.drain(..).zip(phrases) {
                let (next, gain) = (&mut self.stacks[stack][at], weights[Feature::LanguageModel] * log);
                (next.score, next.outlook) = (next.score + gain, next.outlook + gain);
                (next.state, next.language_model) = (state, log);
            }
        }
        self.stacks[terms % RING]
            .iter_mut()
            .for_each(|last| (last.state, last.history) = (Scorer::NO_CONTEXT, History::default()));
        self.prune(terms % RING, 1, margin * scale, scorer, keeps_alternatives);
        self.best = self.beam[0];
    }

    /// Makes the promising steps from each hypothesis in the beam, all but their language model score.
    fn expand(
        &mut self,
        candidates: &Candidates,
        weights: &Features,
        limits: &Limits,
        mut guide: Option<&mut Guide>,
        covered: usize,
    ) {
        let (is_end, scale) = (covered + 1 == candidates.terms(), score_scale(weights));
        let (terms, best) = (candidates.terms(), self.kept[self.beam[0] as usize].outlook);
        for &previous in &self.beam {
            let mut from = self.kept[previous as usize];
            let open = from.coverage.first_open as usize;
            // The end of the sentence comes last, and is no jump.
            from.coverage.last_end = if is_end { open as u32 } else { from.coverage.last_end };
            let reach = if is_end { terms } else { (terms - 1).min(open + limits.distortion_limit.max(1)) };
            for span in (open..reach).flat_map(|start| candidates.spans_from(start)) {
                let Some(coverage) = from.coverage.with(&span.terms, limits.distortion_limit) else { continue };
                let (jump, future) = (from.coverage.jump(&span.terms) as u32, self.future(coverage, weights));
                let options = &candidates.all[span.candidates.clone()];
                if let Some(guide) = &mut guide {
                    guide.enter(span.terms.start, options, from.history, from.nesting);
                }
                let most = limits.search_margin() * scale - (best - from.outlook);
                if limits.previews {
                    let losses = candidates.all.get(from.candidate as usize).map_or(0, |last| last.losses);
                    choose(&mut self.tried, options, candidates.losses[losses..].iter().copied(), from.nesting, most);
                } else {
                    let losses = options.iter().map(|option| (options[0].promise - option.promise) * scale);
                    choose(&mut self.tried, options, losses, from.nesting, most);
                }
                let stack = (covered + span.terms.len()) % RING;
                for &at in &self.tried {
                    let (option, candidate) = (&options[at], (span.candidates.start + at) as u32);
                    let Some(nesting) = option.transition.from(from.nesting) else { continue };
                    let (guided, history) = guide.as_mut().map(|guide| guide.step(option)).unwrap_or_default();
                    let score = from.score + option.score - weights[Feature::Distortion] * jump as f32
                        + weights[Feature::HistoryGap] * guided[0]
                        + weights[Feature::HistoryForm] * guided[1];
                    let next = Hypothesis {
                        score,
                        outlook: score + future + option.ahead,
                        coverage,
                        state: from.state,
                        nesting,
                        history,
                        language_model: 0.0,
                        guided,
                        jump,
                        candidate,
                        previous,
                        alternative: NONE,
                    };
                    self.steps.push((stack, self.stacks[stack].len()));
                    self.stacks[stack].push(next);
                    self.phrases.push(from.state, &option.slots);
                }
            }
        }
    }

    /// Moves the best hypotheses of a stack into the beam. Of those that no later step can tell apart, only the best
    /// goes on. Ties go to the one made first.
    fn prune(&mut self, stack: usize, beam: usize, widest: f32, scorer: &Scorer, keeps_alternatives: bool) {
        let stack = &mut self.stacks[stack];
        let outlooks = stack.iter().map(|hypothesis| hypothesis.outlook);
        let least = highest(outlooks.clone(), f32::NEG_INFINITY) - widest;
        self.beam.clear();
        self.last_alternatives.clear();
        for &at in self.ranking.of(outlooks, if keeps_alternatives { f32::NEG_INFINITY } else { least }) {
            let (hypothesis, place) = (&stack[at as usize], self.kept.len() as u32);
            let has_room = self.beam.is_empty() || self.beam.len() < beam && hypothesis.outlook >= least;
            match self.last_alternatives.entry((
                hypothesis.coverage,
                scorer.identity(hypothesis.state),
                hypothesis.nesting,
                hypothesis.history,
            )) {
                Entry::Vacant(entry) if has_room => self.beam.push(*entry.insert(place)),
                Entry::Occupied(mut entry) if keeps_alternatives => {
                    self.kept[entry.insert(place) as usize].alternative = place
                }
                _ if has_room || keeps_alternatives => continue,
                _ => break,
            }
            self.kept.push(*hypothesis);
        }
        stack.clear();
    }

    /// Gives each term its share of the best score, out of context, of any candidate that covers it.
    fn estimate(&mut self, candidates: &Candidates, weights: &Features, limits: &Limits, scorer: &mut Scorer) {
        self.estimates.clear();
        if limits.distortion_limit == 0 {
            // A stack's hypotheses then all cover the same terms.
            return self.estimates.resize(candidates.terms() + 1, 0.0);
        }
        let mut best = vec![f32::NEG_INFINITY; candidates.terms()];
        candidates.all.iter().for_each(|candidate| self.phrases.push(Scorer::NO_CONTEXT, &candidate.slots));
        let mut phrases = self.phrases.score(&candidates.slots, scorer);
        for span in (0..candidates.terms()).flat_map(|term| candidates.spans_from(term)) {
            for (candidate, alone) in candidates.all[span.candidates.clone()].iter().zip(&mut phrases) {
                let share = (candidate.score + weights[Feature::LanguageModel] * alone.log) / span.terms.len() as f32;
                best[span.terms.clone()].iter_mut().for_each(|best| *best = best.max(share));
            }
        }
        self.estimates.push(0.0);
        for (term, best) in best.into_iter().enumerate() {
            self.estimates.push(self.estimates[term] + best);
        }
    }

    /// The estimated score of the open terms, with the jump back to the first of them (Moore and Quirk, 2007).
    fn future(&self, coverage: Coverage, weights: &Features) -> f32 {
        let (open, terms) = (coverage.first_open as usize, self.estimates.len() - 1);
        let mut future = self.estimates[terms] - self.estimates[open];
        let mut window = coverage.window;
        while window != 0 {
            let term = open + window.trailing_zeros() as usize;
            future -= self.estimates[term + 1] - self.estimates[term];
            window &= window - 1;
        }
        let jump = if open + 1 < terms { coverage.last_end.abs_diff(coverage.first_open) } else { 0 };
        future - weights[Feature::Distortion] * jump as f32
    }

    /// The last term of each span of a path, in the order of the output.
    pub fn order(&self, path: &[u32]) -> impl Iterator<Item = usize> {
        path.iter().rev().filter_map(|&at| (self.kept[at as usize].coverage.last_end as usize).checked_sub(1))
    }

    /// The words and feature values of a path, which runs from the last hypothesis to the first.
    pub fn derivation(&self, path: &[u32], candidates: &Candidates) -> (Vec<Slot>, Features) {
        let (mut slots, mut features) = (Vec::new(), Features::default());
        for hypothesis in path.iter().rev().map(|&at| &self.kept[at as usize]).filter(|step| step.candidate != NONE) {
            let candidate = &candidates.all[hypothesis.candidate as usize];
            slots.extend(candidates.slots_of(candidate));
            features += &candidate.features;
            features[Feature::LanguageModel] += hypothesis.language_model;
            features[Feature::HistoryGap] += hypothesis.guided[0];
            features[Feature::HistoryForm] += hypothesis.guided[1];
            features[Feature::Distortion] -= hypothesis.jump as f32;
        }
        (slots, features)
    }
}

/// The options that lose at most so much. If none of them can follow `nesting`, it is the best that can.
#[inline]
fn choose(
    tried: &mut Vec<usize>,
    options: &[Candidate],
    losses: impl Iterator<Item = f32> + Clone,
    nesting: Nesting,
    most: f32,
) {
    let losses = losses.take(options.len()).enumerate();
    tried.clear();
    losses.clone().for_each(|(at, loss)| push_if(tried, at, loss <= most));
    let can_follow = |at: usize| options[at].transition.from(nesting).is_some();
    if !tried.iter().any(|&at| can_follow(at)) {
        tried.extend(losses.filter(|&(at, _)| can_follow(at)).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at));
    }
}

#[cfg(test)]
#[path = "search_tests.rs"]
mod tests;
