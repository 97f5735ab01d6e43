//! Candidates from the learned phrase table and, if there is one, the network.

use super::{Supplier, push_own};
use crate::branchless::{highest, push_if, retain};
use crate::context::Predictor;
use crate::decode::candidates::Candidates;
use crate::decode::line::{Line, Term};
use crate::decode::{Feature, Features, Limits};
use crate::phrases::{GapTable, Neighbour};
use crate::text::nesting::{Nesting, Transition};

/// The promise of closing a sentence in a way that the table lacks.
const LAST_RESORT: f32 = -12.0;

/// Tuned weights favour more words than the likeliest sentence has, and gaps that were seen between their two stems.
/// These multiply a unit's promise, by the words of its gap.
const LENGTH_BONUS: [f32; 7] = [1.0, 1.8, 2.7, 4.0, 6.0, 9.0, 13.0];
const SEEN_BONUS: f32 = 1.5;

/// The units of the term in hand that are worth trying.
#[derive(Default)]
pub(super) struct Shortlist {
    /// For each row of the units, its promise with the bonus, or a negative number if it does not fit.
    shares: Vec<f32>,
    rows: Vec<usize>,
    choices: Vec<Choice>,
}

#[derive(Clone, Copy)]
struct Choice {
    row: usize,
    form: usize,
    share: f32,
    bonus: f32,
    is_needed: bool,
    /// The network's probabilities of the gap and of the form.
    predicted: [f32; 2],
}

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
            let slack = (-limits.margin()).exp();
            self.gather(line, at, slack, predictor.as_deref());
            self.shortlist(line, term, slack, predictor.as_deref_mut());
            self.offer(line, term, weights, predictor.is_some(), out);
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

    fn gather(&mut self, line: &Line, at: usize, slack: f32, predictor: Option<&Predictor>) {
        let (term, gaps) = (&line.terms[at], &self.model.gaps);
        self.find_forms(line, term);
        let left = at.checked_sub(1).map_or(Neighbour::EDGE, |before| line.terms[before].last);
        let required = line.typed[term.required.clone()].first();
        let holding = required
            .into_iter()
            .flat_map(|typed| (0..gaps.gaps().len()).filter(|&gap| gaps.words(gap).contains(&typed.word)));
        let predicted = predictor.map_or(&[][..], |predictor| predictor.gaps(term.position));
        let least = highest(predicted.iter().copied(), 0.0) * slack;
        let likely = (0..predicted.len()).filter(|&gap| predicted[gap] >= least);
        self.units.gather(left, term.first, &self.forms, holding.chain(likely));
    }

    /// Keeps the units within `slack` of the likeliest. Gaps are pruned first, as the forms cost more.
    fn shortlist(&mut self, line: &Line, term: &Term, slack: f32, mut predictor: Option<&mut Predictor>) {
        let (units, gaps, Shortlist { shares, rows, choices }) = (&self.units, &self.model.gaps, &mut self.shortlist);
        let gap_of = |row: usize| usize::from(units.gaps()[row]);
        let is_short = |&form: &usize| {
            term.longest_form == usize::MAX
                || self.model.vocabulary.spelling(self.forms[form].0).len() <= term.longest_form
        };
        let forms = (0..self.forms.len()).filter(is_short);
        let predicted = |predictor: &Predictor, row: usize| {
            let (gap, common) = (gap_of(row), predictor.gaps(term.position));
            let among_rare = || (gaps.gaps()[gap].prior / gaps.prior_from(common.len())).min(1.0);
            common.get(gap).copied().unwrap_or_else(|| predictor.other_gaps(term.position) * among_rare())
        };
        let bonus = |row: usize| {
            let seen = [1.0, SEEN_BONUS][usize::from(units.is_seen(row))];
            LENGTH_BONUS[gaps.words(gap_of(row)).len().min(LENGTH_BONUS.len() - 1)] * seen
        };
        // The empty gap is a way on from any nesting, and there are few ways to close one.
        let closes = |row| term.is_end() && transition(gaps, line, term, gap_of(row)).from(Nesting::CLOSED).is_none();

        shares.clear();
        if let Some(predictor) = &mut predictor {
            shares.extend((0..units.gaps().len()).map(|row| predicted(predictor, row)));
            predictor.enter(term.position, None);
        } else {
            shares.resize(units.gaps().len(), 0.0);
            for form in forms.clone() {
                shares
                    .iter_mut()
                    .zip(units.probabilities(form))
                    .for_each(|(share, own)| *share = highest([own], *share));
            }
        }
        shares.iter_mut().enumerate().for_each(|(row, share)| *share *= bonus(row));
        if line.is_words || !term.required.is_empty() {
            let mut slots = Vec::new();
            for (row, share) in shares.iter_mut().enumerate() {
                slots.clear();
                if !self.guessable.fit(line, term.required.clone(), gaps.words(gap_of(row)), &mut slots) {
                    *share = -1.0;
                }
            }
        }
        let least = highest(shares.iter().copied(), 0.0) * slack;
        rows.clear();
        for (row, &share) in shares.iter().enumerate() {
            push_if(rows, row, (share >= least) | (share >= 0.0) & ((gap_of(row) == 0) | closes(row)));
        }

        choices.clear();
        for &row in &*rows {
            let network =
                predictor.as_deref().map(|predictor| (predicted(predictor, row), predictor.forms(gap_of(row))));
            choices.extend(forms.clone().map(|form| {
                let predicted = network.map_or([1.0; 2], |(gap, forms)| [gap, forms[form]]);
                let share =
                    if network.is_some() { predicted[0] * predicted[1] } else { units.unit(row, form).probability };
                let is_needed = (gap_of(row) == 0) & (form == 0) | closes(row);
                Choice { row, form, share: share * bonus(row), bonus: bonus(row), is_needed, predicted }
            }));
        }
        let least = highest(choices.iter().map(|choice| choice.share), 0.0) * slack;
        retain(choices, |choice| (choice.share >= least) | choice.is_needed);
    }

    fn offer(&mut self, line: &Line, term: &Term, weights: &Features, has_network: bool, out: &mut Candidates) {
        let gaps = &self.model.gaps;
        for &Choice { row, form, predicted, bonus, .. } in &self.shortlist.choices {
            let (unit, (word, form_prior)) = (self.units.unit(row, form), self.forms[form]);
            let (first_slot, words) = (out.slots.len(), gaps.words(unit.gap));
            self.guessable.fit(line, term.required.clone(), words, &mut out.slots);
            push_own(line, term, word, &mut out.slots);
            let mut features = Features::default();
            features[Feature::Phrase] = unit.probability.ln();
            features[Feature::PhraseLeft] = unit.given_left.ln();
            features[Feature::PhraseRight] = unit.given_right.ln();
            features[Feature::Gap] = unit.gap_prior.ln();
            features[Feature::Lexical] = form_prior.ln();
            features[Feature::Phrases] = f32::from(u8::from(unit.gap != 0) + u8::from(!term.is_end()));
            features[Feature::FormLeft] = unit.form_left.ln();
            features[Feature::SeenPhrases] = f32::from(u8::from(self.units.is_seen(row)));
            let mut promise = features[Feature::Phrase];
            if has_network {
                [features[Feature::ContextGap], features[Feature::ContextForm]] = predicted.map(f32::ln);
                promise = 0.2 * promise + 0.8 * (features[Feature::ContextGap] + features[Feature::ContextForm]);
            }
            promise += bonus.ln();
            let candidate = out.push(first_slot, features, weights, promise);
            (candidate.transition, candidate.gap, candidate.form) =
                (transition(gaps, line, term, unit.gap), unit.gap as u16, form as u8);
        }
    }
}

fn transition(gaps: &GapTable, line: &Line, term: &Term, gap: usize) -> Transition {
    match gaps.transition(gap) {
        // Among typed words, the only quotes and brackets are the typed ones.
        _ if line.is_words => Transition::NONE,
        transition if term.is_end() => transition.closing(),
        transition => transition,
    }
}
