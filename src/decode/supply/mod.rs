//! Finds the candidates for a line.

mod guessable;
mod imported;
mod learned;

use super::Features;
use super::candidates::{Candidate, Candidates, Slot};
use super::line::{Line, Term};
use super::phrase_scores::Phrases;
use crate::counts::{END, UNKNOWN};
use crate::model::Model;
use crate::phrases::Units;
use guessable::Guessable;
use learned::Shortlist;

pub(super) struct Supplier<'a> {
    model: &'a Model,
    units: Units<'a>,
    shortlist: Shortlist,
    phrases: Phrases,
    /// The forms of the term in hand, with their probabilities.
    forms: Vec<(u32, f32)>,
    guessable: Guessable<'a>,
}

impl<'a> Supplier<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            units: Units::new(&model.gaps),
            shortlist: Shortlist::default(),
            phrases: Phrases::default(),
            forms: Vec::new(),
            guessable: Guessable::new(model),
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

    /// A term with only `marks` after what was typed before it: for where the table has nothing that fits.
    fn bare<'c>(
        &mut self,
        line: &Line,
        term: &Term,
        marks: &[&str],
        weights: &Features,
        out: &'c mut Candidates,
    ) -> &'c mut Candidate {
        self.find_forms(line, term);
        let first_slot = out.slots.len();
        let marks = marks.iter().filter_map(|mark| self.model.vocabulary.id(mark));
        out.slots.extend(line.slots(term.required.clone()).chain(marks.map(Slot::chosen)));
        push_own(line, term, self.forms.first().map_or(UNKNOWN, |form| form.0), &mut out.slots);
        out.push(first_slot, Features::default(), weights, 0.0)
    }
}

fn push_own(line: &Line, term: &Term, form: u32, slots: &mut Vec<Slot>) {
    if term.own.is_empty() {
        slots.push(Slot::chosen(form));
    } else {
        slots.extend(line.slots(term.own.clone()));
    }
}
