//! Candidates from the learned phrase table and, if there is one, the network.

use super::{Supplier, push_own};
use crate::context::Predictor;
use crate::decode::candidates::Candidates;
use crate::decode::line::Line;
use crate::decode::{Feature, Features, Limits};
use crate::phrases::{GapTable, Neighbour, Unit};
use crate::text::nesting::{Nesting, Transition};

/// The promise of closing a sentence in a way that the table lacks.
const LAST_RESORT: f32 = -12.0;

impl Supplier<'_> {
    pub(in crate::decode) fn learned(
        &mut self,
        line: &Line,
        weights: &Features,
        limits: &Limits,
        mut predictor: Option<&mut Predictor>,
        out: &mut Candidates,
    ) {
        out.clear();
        let forms =
            line.terms.iter().flat_map(|term| self.model.stems.forms(term.first.stem).take(3)).map(|[word, _]| word);
        self.model.gaps.fetch(line.terms.windows(2).map(|pair| (pair[0].last.stem, pair[1].first.stem)), forms);
        for (at, term) in line.terms.iter().enumerate() {
            let pushed = out.all.len();
            self.units(line, at, weights, limits, predictor.as_deref_mut(), out);
            let has_way_on = |out: &Candidates, open| {
                out.all[pushed..].iter().any(|candidate| candidate.transition.from(open).is_some())
            };
            if term.is_end() && !line.is_words {
                for open in Nesting::ALL {
                    if !has_way_on(out, open) {
                        let marks: Vec<_> = open.closers().chain(["."]).collect();
                        let closing = self.bare(line, term, &marks, weights, out);
                        closing.transition = Transition::closing_from(open);
                        closing.doubt(LAST_RESORT, weights);
                    }
                }
            } else if !Nesting::ALL.into_iter().all(|open| has_way_on(out, open)) {
                self.bare(line, term, &[], weights, out);
            }
            out.close_span(at..at + 1, limits.candidates());
        }
    }

    fn units(
        &mut self,
        line: &Line,
        at: usize,
        weights: &Features,
        limits: &Limits,
        predictor: Option<&mut Predictor>,
        out: &mut Candidates,
    ) {
        let (term, gaps) = (&line.terms[at], &self.model.gaps);
        self.find_forms(line, term);
        let left = at.checked_sub(1).map_or(Neighbour::EDGE, |before| line.terms[before].last);
        let slack = (-limits.margin()).exp();
        let required = line.typed[term.required.clone()].first();
        let holding = required
            .into_iter()
            .flat_map(|typed| (0..gaps.gaps().len()).filter(|&gap| gaps.words(gap).contains(&typed.word)));
        let predicted = predictor.as_ref().map_or(&[][..], |predictor| predictor.gaps(term.position));
        let least = predicted.iter().fold(0.0, |best, &share| if share > best { share } else { best }) * slack;
        let likely = (0..predicted.len()).filter(|&gap| predicted[gap] >= least);
        let units = self.units.units(left, term.first, &self.forms, holding.chain(likely));
        if term.longest_form < usize::MAX {
            units.retain(|unit| self.model.vocabulary.spelling(self.forms[unit.form].0).len() <= term.longest_form);
        }
        if line.is_words || !term.required.is_empty() {
            let first_slot = out.slots.len();
            units.retain(|unit| self.guessable.fit(line, term.required.clone(), gaps.words(unit.gap), &mut out.slots));
            out.slots.truncate(first_slot);
        }
        // Among typed words, the only quotes and brackets are the typed ones.
        let transition = |gap: usize| match gaps.transition(gap) {
            _ if line.is_words => Transition::NONE,
            transition if term.is_end() => transition.closing(),
            transition => transition,
        };
        // The empty gap is a way on from any nesting, and there are few ways to close one.
        let is_needed = |unit: &Unit| {
            unit.gap == 0 && unit.form == 0 || term.is_end() && transition(unit.gap).from(Nesting::CLOSED).is_none()
        };
        let mut keep_likely = |units: &mut Vec<Unit>, share: fn(&Unit) -> f32| {
            // Tuned weights favour more words than the likeliest sentence has, so each word doubles a unit's promise.
            let share = |unit: &Unit| share(unit) * (1 << unit.words.min(16)) as f32;
            let least = units.iter().fold(0.0, |best, unit| share(unit).max(best)) * slack;
            units.retain(|unit| share(unit) >= least || is_needed(unit));
        };
        let has_network = predictor.is_some();
        if let Some(predictor) = predictor {
            predict(predictor, gaps, term.position, units, &mut keep_likely);
        } else {
            keep_likely(units, |unit| unit.probability);
        }
        for unit in units.iter() {
            let first_slot = out.slots.len();
            self.guessable.fit(line, term.required.clone(), gaps.words(unit.gap), &mut out.slots);
            push_own(line, term, self.forms[unit.form].0, &mut out.slots);
            let mut features = Features::default();
            features[Feature::Phrase] = unit.probability.ln();
            features[Feature::PhraseLeft] = unit.given_left.ln();
            features[Feature::PhraseRight] = unit.given_right.ln();
            features[Feature::Gap] = unit.gap_prior.ln();
            features[Feature::Lexical] = unit.form_prior.ln();
            features[Feature::Phrases] = f32::from(u8::from(unit.gap != 0) + u8::from(!term.is_end()));
            features[Feature::FormLeft] = unit.form_left.ln();

            features[Feature::SeenPhrases] = f32::from(u8::from(unit.is_seen));
            let mut promise = features[Feature::Phrase];
            if has_network {
                (features[Feature::ContextGap], features[Feature::ContextForm]) =
                    (unit.predicted[0].ln(), unit.predicted[1].ln());
                promise = 0.2 * promise + 0.8 * (features[Feature::ContextGap] + features[Feature::ContextForm]);
            }
            promise += std::f32::consts::LN_2 * unit.words as f32;
            let candidate = out.push(first_slot, features, weights, promise);
            (candidate.transition, candidate.gap, candidate.form) =
                (transition(unit.gap), unit.gap as u16, unit.form as u8);
        }
    }
}

/// Gives units the network's probabilities. Gaps are pruned first, as the forms cost more.
fn predict(
    predictor: &mut Predictor,
    gaps: &GapTable,
    position: usize,
    units: &mut Vec<Unit>,
    keep_likely: &mut impl FnMut(&mut Vec<Unit>, fn(&Unit) -> f32),
) {
    for unit in units.iter_mut() {
        let rare = || {
            predictor.other_gaps(position) * (unit.gap_prior / gaps.prior_from(predictor.gaps(position).len())).min(1.0)
        };
        unit.predicted[0] = predictor.gaps(position).get(unit.gap).copied().unwrap_or_else(rare);
    }
    keep_likely(units, |unit| unit.predicted[0]);
    predictor.enter(position, None);
    for units in units.chunk_by_mut(|a, b| a.gap == b.gap) {
        let shares = predictor.forms(units[0].gap);
        units.iter_mut().for_each(|unit| unit.predicted[1] = shares[unit.form]);
    }
    keep_likely(units, |unit| unit.predicted[0] * unit.predicted[1]);
}
