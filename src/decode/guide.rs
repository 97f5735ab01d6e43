//! Lets the network see a hypothesis's own earlier choices.

use super::candidates::Candidate;
use super::line::Line;
use crate::context::{FormShares, History, Predictor};
use crate::text::nesting::Nesting;

pub(super) struct Guide<'a, 'model> {
    predictor: &'a mut Predictor<'model>,
    line: &'a Line,
    position: usize,
    history: History,
    /// The distinct gaps of one term's candidates and, for the entered hypothesis, their probabilities and those of
    /// the forms after each.
    gaps: Vec<u16>,
    gap_shares: Vec<f32>,
    form_shares: Vec<Option<FormShares>>,
}

impl<'a, 'model> Guide<'a, 'model> {
    pub fn new(predictor: &'a mut Predictor<'model>, line: &'a Line) -> Self {
        Self {
            predictor,
            line,
            position: usize::MAX,
            history: History::default(),
            gaps: Vec::new(),
            gap_shares: Vec::new(),
            form_shares: Vec::new(),
        }
    }

    /// Turns to the candidates of one term, after one hypothesis.
    pub fn enter(&mut self, term: usize, candidates: &[Candidate], history: History, nesting: Nesting) {
        let position = self.line.terms[term].position;
        if std::mem::replace(&mut self.position, position) != position {
            self.gaps.clear();
            self.gaps.extend(candidates.iter().map(|candidate| candidate.gap));
            self.gaps.sort_unstable();
            self.gaps.dedup();
        }
        self.history = history;
        self.predictor.enter(position, Some((&history, nesting)));
        self.predictor.compare_gaps(self.gaps.iter().map(|&gap| gap.into()), &mut self.gap_shares);
        self.form_shares.clear();
        self.form_shares.resize(self.gaps.len(), None);
    }

    /// The log probabilities of a candidate's gap and form, and the history after them.
    pub fn step(&mut self, candidate: &Candidate) -> ([f32; 2], History) {
        let (gap, form) = (usize::from(candidate.gap), usize::from(candidate.form));
        let place = self.gaps.partition_point(|&other| other < candidate.gap);
        let forms = self.form_shares[place].get_or_insert_with(|| self.predictor.forms(gap));
        (
            [self.gap_shares[place].ln(), forms[form].ln()],
            self.predictor.history_after(&self.history, self.position, gap, form),
        )
    }
}
