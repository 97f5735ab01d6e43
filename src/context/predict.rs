//! Runs the network for the decoder.

use std::ops::Range;

use multiversion::multiversion;

use super::cues::{GapCues, History, TermCues};
use super::lstm::Encoder;
use super::math::{add, affine, dot, matrix, rectify, softmax};
use super::network::{CLASSES, Layout, Network, STATE, Vector, WIDTH, class_of};
use crate::lexicon::MAX_FORMS;
use crate::text::nesting::Nesting;

/// The probability of each form of a term.
pub type FormShares = [f32; MAX_FORMS];

/// One thread's way into a [`Network`]. It holds what the network made of one line.
pub struct Predictor<'a> {
    network: &'a Network,
    gap_cues: GapCues,
    encoder: Encoder,
    terms: Vec<TermCues>,
    /// For each term, the input of the gap head and of the form head.
    heads: Vec<f32>,
    hidden: Vec<f32>,
    gaps: Vec<f32>,
    form_vectors: Vec<Vector>,
    form_ranges: Vec<Range<usize>>,
    /// The term that [`Self::enter`] was last given, with the sum of its history's vectors.
    entered: (usize, Vector),
}

impl<'a> Predictor<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            gap_cues: GapCues::new(|key| network.row(key)),
            encoder: Encoder::default(),
            terms: Vec::new(),
            heads: Vec::new(),
            hidden: Vec::new(),
            gaps: Vec::new(),
            form_vectors: Vec::new(),
            form_ranges: Vec::new(),
            entered: (0, [0.0; WIDTH]),
        }
    }

    pub fn read(&mut self, terms: impl Iterator<Item = TermCues>) {
        self.terms.clear();
        self.terms.extend(terms);
        self.terms.iter_mut().flat_map(TermCues::cues_mut).for_each(|cue| *cue = self.network.row(*cue));
        read(self);
    }

    /// The probability of each of the commonest gaps before a term, from the terms alone.
    pub fn gaps(&self, term: usize) -> &[f32] {
        &self.gaps[term * CLASSES..][..CLASSES - 1]
    }

    /// The probability that the gap is one of all the others.
    pub fn other_gaps(&self, term: usize) -> f32 {
        self.gaps[(term + 1) * CLASSES - 1]
    }

    /// Turns to a term, with the choices before it or without.
    pub fn enter(&mut self, term: usize, choices: Option<(&History, Nesting)>) {
        let rows = choices.map_or([0; 6], |(history, nesting)| self.gap_cues.rows(history, nesting));
        self.entered = (term, sum_rows(self.network, &rows));
    }

    /// Sets each gap's probability among `gaps`, before the entered term.
    pub fn compare_gaps(&self, gaps: impl Iterator<Item = usize>, shares: &mut Vec<f32>) {
        shares.clear();
        shares.extend(gaps.map(|gap| class_of(gap) as f32));
        compare_gaps(self, shares);
    }

    /// The probabilities of the entered term's forms, after `gap`.
    pub fn forms(&self, gap: usize) -> FormShares {
        if self.form_ranges[self.entered.0].len() < 2 { [1.0; MAX_FORMS] } else { forms(self, gap) }
    }

    pub fn history_after(&self, history: &History, term: usize, gap: usize, form: usize) -> History {
        history.after(gap, &self.terms[term].forms[form])
    }

    /// One head's hidden layer, before it is rectified.
    #[inline(always)]
    fn head(&self, head: usize) -> Vector {
        let (term, mut hidden) = self.entered;
        add(&mut hidden, 1.0, &self.heads[(2 * term + head) * WIDTH..][..WIDTH]);
        hidden
    }
}

#[multiversion(targets = "simd")]
fn sum_rows(network: &Network, rows: &[u32]) -> Vector {
    let mut sum = [0.0; WIDTH];
    for &row in rows {
        network.add_row(row, &mut sum);
    }
    sum
}

#[multiversion(targets = "simd")]
fn read(this: &mut Predictor<'_>) {
    let dense = &this.network.unpacked().dense;
    this.encoder.input.clear();
    this.form_vectors.clear();
    this.form_ranges.clear();
    for term in &this.terms {
        this.encoder.input.extend(sum_rows(this.network, &term.input));
        let first = this.form_vectors.len();
        this.form_vectors.extend(term.forms.iter().map(|form| sum_rows(this.network, &form.output)));
        this.form_ranges.push(first..this.form_vectors.len());
    }
    affine(&mut this.heads, matrix(this.encoder.forward(dense, 1), 2 * STATE), &dense[Layout::HEADS]);
    this.hidden.clear();
    this.heads.chunks_exact(2 * WIDTH).for_each(|heads| this.hidden.extend_from_slice(&heads[..WIDTH]));
    rectify(&mut this.hidden);
    affine(&mut this.gaps, matrix(&this.hidden, WIDTH), &dense[Layout::GAPS]);
    for scores in this.gaps.chunks_exact_mut(CLASSES) {
        softmax(scores);
    }
}

/// Replaces classes by their probabilities.
#[multiversion(targets = "simd")]
fn compare_gaps(this: &Predictor<'_>, values: &mut [f32]) {
    let mut hidden = this.head(0);
    rectify(&mut hidden);
    let classes = &this.network.unpacked().classes;
    for value in values.iter_mut() {
        let (weights, bias) = &classes[*value as usize];
        *value = bias + dot(&hidden, weights);
    }
    softmax(values);
}

#[multiversion(targets = "simd")]
fn forms(this: &Predictor<'_>, gap: usize) -> FormShares {
    let mut hidden = this.head(1);
    this.network.add_row(this.gap_cues.classes[class_of(gap)][0], &mut hidden);
    rectify(&mut hidden);
    let (term, mut shares) = (this.entered.0, [0.0; MAX_FORMS]);
    let vectors = &this.form_vectors[this.form_ranges[term].clone()];
    for ((share, form), vector) in shares.iter_mut().zip(&this.terms[term].forms).zip(vectors) {
        *share = form.log_prior + dot(&hidden, vector);
    }
    softmax(&mut shares[..vectors.len()]);
    shares
}
