//! The search against a plain enumeration of every derivation.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::counts::END;
use crate::decode::line::Line;
use crate::decode::nbest::Paths;
use crate::decode::{Decoder, Reading, Settings, Task};
use crate::model::Model;

const WIDE_BEAM: usize = 1_000_000;

struct Enumeration<'a, 'model> {
    candidates: &'a Candidates,
    previews: bool,
    weights: Features,
    limit: usize,
    scorer: &'a mut Scorer<'model>,
    guide: Option<Guide<'a, 'model>>,
    scores: Vec<f32>,
}

impl Enumeration<'_, '_> {
    /// `words` holds all the words so far, so nothing here relies on the search's states.
    fn extend(&mut self, covered: &[bool], last_end: usize, words: &[Slot], context: (History, Nesting), score: f32) {
        let Some(open) = covered.iter().position(|&is_covered| !is_covered) else {
            let (mut state, mut log10) = (self.scorer.begin(), 0.0);
            for slot in words {
                let scored = self.scorer.score(state, slot.word);
                (log10, state) = (log10 + scored.0, scored.1);
            }
            return self.scores.push(score + log10 * std::f32::consts::LN_10);
        };
        let end = covered.len() - 1;
        for span in (open..if open == end { end + 1 } else { end }).flat_map(|term| self.candidates.spans_from(term)) {
            let terms = span.terms.clone();
            let jump = if open == end { 0 } else { terms.start.abs_diff(last_end) };
            if covered[terms.clone()].contains(&true)
                || jump > self.limit
                || terms.start > open && terms.end - open > self.limit
            {
                continue;
            }
            let mut covered = covered.to_vec();
            covered[terms.clone()].fill(true);
            let options = &self.candidates.all[span.candidates.clone()];
            for option in options {
                let Some(nesting) = option.transition.from(context.1) else { continue };
                let guided = self.guide.as_mut().map(|guide| {
                    guide.enter(terms.start, options, context.0, context.1);
                    guide.step(option)
                });
                let ([gap, form], history) = guided.unwrap_or_default();
                let mut features = option.features;
                (features[Feature::HistoryGap], features[Feature::HistoryForm]) = (gap, form);
                features[Feature::Distortion] = -(jump as f32);
                let words = [words, self.candidates.slots_of(option)].concat();
                self.extend(&covered, terms.end, &words, (history, nesting), score + features.dot(&self.weights));
            }
        }
    }

    /// Checks the best ten scores.
    fn check(mut self) {
        self.extend(&vec![false; self.candidates.terms()], 0, &[], Default::default(), 0.0);
        self.scores.sort_by(|a, b| b.total_cmp(a));
        let limits = Limits { beam: WIDE_BEAM, distortion_limit: self.limit, previews: self.previews };
        let mut candidates = self.candidates.clone();
        let mut search = Search::default();
        search.run(&mut candidates, &self.weights, &limits, self.scorer, self.guide, true);
        let paths = Paths::new(&search).take(10);
        let found: Vec<f32> = paths.map(|path| search.derivation(&path, &candidates).1.dot(&self.weights)).collect();
        assert_eq!(found.len(), self.scores.len().min(10));
        for (found, expected) in found.iter().zip(&self.scores) {
            assert!((found - expected).abs() < 1e-3, "limit {}: {found} against {expected}", self.limit);
        }
    }
}

#[test]
fn a_wide_beam_finds_the_best_derivations_with_and_without_reordering() {
    let model = Model::builtin().unwrap();
    let words: Vec<u32> = "the of in , prime minister said united states new"
        .split(' ')
        .map(|word| model.vocabulary.id(word).unwrap())
        .collect();
    let (weights, mut random) = (model.weights(Task::Order), ChaCha8Rng::seed_from_u64(1));
    for case in 0..120 {
        let (terms, mut candidates) = (1 + case % 5, Candidates::default());
        let spans = (0..terms).flat_map(|start| (start + 1..=terms.min(start + 3)).map(move |end| start..end));
        for span in spans.chain(std::iter::once(terms..terms + 1)) {
            for _ in 0..random.random_range(usize::from(span.len() == 1)..=2) {
                let first_slot = candidates.slots.len();
                let target: Vec<u32> =
                    (0..random.random_range(0..=3)).map(|_| *words.choose(&mut random).unwrap()).collect();
                candidates
                    .slots
                    .extend(target.into_iter().chain((span.start == terms).then_some(END)).map(Slot::chosen));
                let mut features = Features::default();
                features[Feature::Phrase] = random.random_range(-9.0..0.0);
                candidates.push(first_slot, features, &weights, features[Feature::Phrase]);
            }
            candidates.close_span(span, 10);
        }
        let scorer = &mut Scorer::new(&model.language_model);
        Enumeration {
            candidates: &candidates,
            previews: false,
            weights,
            limit: [0, 2, 3, 6][case % 4],
            scorer,
            guide: None,
            scores: Vec::new(),
        }
        .check();
    }
}

#[test]
fn a_wide_beam_is_exact_with_the_network_and_open_quotes_too() {
    let model = Model::builtin().unwrap();
    let stems = ["minist", "said", "win", "elect", "2004", "report", "wa", "zorblax", "price", "rise"];
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..12 {
        let text = [0; 3].map(|_| *stems.choose(&mut random).unwrap()).join(" ");
        let mut decoder = Decoder::new(&model, Settings { beam: Some(2), ..Settings::default() });
        let line = Line::read(&model, &decoder.unseen, &text, Some(Reading::Stems), false).unwrap();
        decoder.run(&line, Task::Stems, false);
        let guide = Some(Guide::new(decoder.predictor.as_mut().unwrap(), &line));
        let (candidates, scorer) = (&decoder.candidates, &mut decoder.scorer);
        Enumeration {
            candidates,
            previews: true,
            weights: model.weights(Task::Stems),
            limit: 0,
            scorer,
            guide,
            scores: Vec::new(),
        }
        .check();
    }
}
