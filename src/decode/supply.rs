//! Finds the candidates for a line in the model's phrase table.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::candidates::{Candidates, Slot};
use super::line::{Line, Term};
use super::search::score_words;
use super::{Feature, Features, Settings};
use crate::counts::{END, UNKNOWN};
use crate::lm::Scorer;
use crate::model::Model;
use crate::phrases::{Neighbour, PhraseTable, UnitScorer};
use crate::text::{is_punctuation, meaning};

/// How many candidates a span keeps, for each hypothesis in the beam.
const CANDIDATES_PER_HYPOTHESIS: usize = 4;
/// Keeps the logarithm of a zero score finite.
const SMALLEST_SCORE: f32 = 1e-30;

pub(super) struct Supplier<'a> {
    model: &'a Model,
    units: UnitScorer<'a>,
    forms: Vec<(u32, f32)>,
    guessable: Guessable<'a>,
}

impl<'a> Supplier<'a> {
    pub fn new(model: &'a Model) -> Self {
        let guessable = Guessable { model, known: FxHashMap::default() };
        Self { model, units: UnitScorer::new(&model.gaps), forms: Vec::new(), guessable }
    }

    pub fn supply(
        &mut self,
        line: &Line,
        weights: &Features,
        settings: &Settings,
        scorer: &mut Scorer,
        out: &mut Candidates,
    ) {
        out.clear();
        let limit = settings.beam.saturating_mul(CANDIDATES_PER_HYPOTHESIS);
        for (at, term) in line.terms.iter().enumerate() {
            let pushed = out.all.len();
            match &self.model.imported_phrases {
                Some(table) if !term.is_end() => self.phrases(table, line, at..at + 1, weights, scorer, out),
                Some(_) => self.bare(
                    line,
                    term,
                    self.model.vocabulary.id(".").filter(|_| term.required.is_empty()),
                    weights,
                    out,
                ),
                None => self.units(line, at, weights, settings, out),
            }
            if out.all.len() == pushed || term.is_end() && self.model.imported_phrases.is_some() {
                self.bare(line, term, None, weights, out);
            }
            out.close_span(at..at + 1, limit);
            if let Some(table) = &self.model.imported_phrases {
                for end in at + 2..line.terms.len().min(at + table.longest_source() + 1) {
                    self.phrases(table, line, at..end, weights, scorer, out);
                    out.close_span(at..end, limit);
                }
            }
        }
    }

    fn find_forms(&mut self, line: &Line, term: &Term) {
        self.forms.clear();
        if term.is_end() {
            self.forms.push((END, 1.0));
        } else if term.own.is_empty() {
            self.model.stems.likely_forms(term.first.stem, &mut self.forms);
        } else {
            self.forms.push((line.typed[term.own.start].word, 1.0));
        }
    }

    fn units(&mut self, line: &Line, at: usize, weights: &Features, settings: &Settings, out: &mut Candidates) {
        let (term, gaps) = (&line.terms[at], &self.model.gaps);
        self.find_forms(line, term);
        let left = at.checked_sub(1).map_or(Neighbour::EDGE, |before| line.terms[before].last);
        let required = line.typed[term.required.clone()].first();
        let holding = required
            .into_iter()
            .flat_map(|typed| (0..gaps.gap_count()).filter(|&gap| gaps.words(gap).contains(&typed.word)));
        let units = self.units.units(left, term.first, &self.forms, holding);
        if line.is_words {
            let first_slot = out.slots.len();
            units.retain(|unit| self.guessable.fit(line, term.required.clone(), gaps.words(unit.gap), &mut out.slots));
            out.slots.truncate(first_slot);
        }
        let least = units.iter().fold(0.0, |best, unit| unit.probability.max(best)) * (-settings.margin()).exp();
        for unit in units.iter().filter(|unit| unit.probability >= least) {
            let first_slot = out.slots.len();
            self.guessable.fit(line, term.required.clone(), gaps.words(unit.gap), &mut out.slots);
            push_own(line, term, unit.word, &mut out.slots);
            let mut features = Features::default();
            features[Feature::Phrase] = unit.probability.ln();
            features[Feature::PhraseLeft] = unit.given_left.ln();
            features[Feature::PhraseRight] = unit.given_right.ln();
            features[Feature::Gap] = unit.gap_prior.ln();
            features[Feature::Lexical] = unit.form_prior.ln();
            features[Feature::Phrases] = f32::from(u8::from(unit.gap != 0) + u8::from(!term.is_end()));
            out.push(first_slot, features, weights, features[Feature::Phrase]);
        }
    }

    fn phrases(
        &mut self,
        table: &PhraseTable,
        line: &Line,
        span: Range<usize>,
        weights: &Features,
        scorer: &mut Scorer,
        out: &mut Candidates,
    ) {
        const PHRASES_READ: usize = 200;
        let terms = &line.terms[span];
        let source = terms.iter().map(|term| term.source.as_str()).collect::<Vec<_>>().join(" ");
        let typed = if line.is_words { terms[0].required.start..terms[terms.len() - 1].own.end } else { 0..0 };
        for phrase in table.phrases(&source).take(PHRASES_READ) {
            let first_slot = out.slots.len();
            if self.guessable.fit(line, typed.clone(), &phrase.words, &mut out.slots) {
                let mut features = Features::default();
                let order = [Feature::InversePhrase, Feature::InverseLexical, Feature::Phrase, Feature::Lexical];
                for (feature, score) in order.into_iter().zip(phrase.scores) {
                    features[feature] = score.max(SMALLEST_SCORE).ln();
                }
                features[Feature::Phrases] = 1.0;
                let alone = score_words(scorer, Scorer::NO_CONTEXT, &out.slots[first_slot..]).0;
                let length = phrase.words.len() as f32 * weights[Feature::Words];
                // Halved, as a phrase out of context can be far from its worth.
                out.push(first_slot, features, weights, (features.dot(weights) + length + alone) / 2.0);
            }
        }
    }

    /// A term with only what was typed before it, or `mark`: for where the table has nothing that fits.
    fn bare(&mut self, line: &Line, term: &Term, mark: Option<u32>, weights: &Features, out: &mut Candidates) {
        self.find_forms(line, term);
        let first_slot = out.slots.len();
        out.slots.extend(typed_slots(line, term.required.clone()).chain(mark.map(Slot::chosen)));
        push_own(line, term, self.forms.first().map_or(UNKNOWN, |form| form.0), &mut out.slots);
        out.push(first_slot, Features::default(), weights, 0.0);
    }
}

fn typed_slots(line: &Line, range: Range<usize>) -> impl Iterator<Item = Slot> {
    range.map(|at| Slot { word: line.typed[at].word, typed: Some(at as u32) })
}

fn push_own(line: &Line, term: &Term, form: u32, slots: &mut Vec<Slot>) {
    if term.own.is_empty() {
        slots.push(Slot::chosen(form));
    } else {
        slots.extend(typed_slots(line, term.own.clone()));
    }
}

/// The words that may be put among typed ones: none that would change the claim, or quote someone.
struct Guessable<'a> {
    model: &'a Model,
    known: FxHashMap<u32, bool>,
}

impl Guessable<'_> {
    fn contains(&mut self, id: u32) -> bool {
        *self.known.entry(id).or_insert_with(|| {
            let word = self.model.vocabulary.word(id);
            if is_punctuation(&word) {
                matches!(word.as_str(), "," | "." | "-" | "--" | "&" | "'" | "،")
            } else {
                !self.model.analyzer().is_content(&word) && meaning(&word).is_none()
            }
        })
    }

    /// Adds the slots for `words`, if those hold the `typed` tokens in order and nothing that may not be guessed.
    fn fit(&mut self, line: &Line, mut typed: Range<usize>, words: &[u32], slots: &mut Vec<Slot>) -> bool {
        let first_slot = slots.len();
        let fits = words.iter().all(|&word| {
            let next = line.typed.get(typed.start);
            let is_typed = !typed.is_empty() && next.is_some_and(|next| next.word == word);
            slots.push(Slot { word, typed: if is_typed { typed.next().map(|at| at as u32) } else { None } });
            is_typed || !line.is_words || !next.is_some_and(|next| next.is_glued) && self.contains(word)
        }) && typed.is_empty();
        if !fits {
            slots.truncate(first_slot);
        }
        fits
    }
}
