//! The learned phrase table. A phrase is a unit: a gap of stop words and punctuation, and then one form of a stem.
//!
//! The table holds what was seen after the stem on the left, before the form on the right, and between the two
//! stems.

use crate::Result;
use crate::counts::{END, Gap, OTHER_GAP, START, UNKNOWN};
use crate::lexicon::MAX_FORMS;
use crate::store::{Lists, Sections};
use crate::text::nesting::Transition;

/// A share of 1 is stored as this.
pub(super) const SHARE_SCALE: f32 = u16::MAX as f32;

/// A term, as the context of a gap.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub stem: u32,
    pub is_number: bool,
}

impl Neighbour {
    /// The start of a sentence on the left, and its end on the right.
    pub const EDGE: Self = Self { stem: END, is_number: false };

    /// The id that rare and unknown terms share. It is a marker's, which no term has.
    pub(super) fn class(is_number: bool) -> u32 {
        if is_number { START } else { UNKNOWN }
    }
}

pub struct GapTable {
    gaps: Vec<Gap>,
    /// For each gap, the total prior of it and all rarer ones.
    tails: Vec<f32>,
    pub(super) after: Lists<2>,
    pub(super) before: Lists<2>,
    pub(super) between: Lists<3>,
    /// For a stem: a stem before it, one of its own forms, and that form's share.
    pub(super) forms: Lists<3>,
}

impl GapTable {
    pub fn open(sections: &Sections) -> Result<Self> {
        let gaps: Vec<Gap> = sections.value("gaps.words")?;
        if !(1..=OTHER_GAP as usize).contains(&gaps.len()) || !gaps.iter().all(|gap| gap.transition.is_sound()) {
            return Err(sections.damage("its gaps cannot be read".into()));
        }
        let mut tails: Vec<f32> = gaps.iter().map(|gap| gap.prior).collect();
        (1..tails.len()).rev().for_each(|gap| tails[gap - 1] += tails[gap]);
        Ok(Self {
            gaps,
            tails,
            after: Lists::open(sections, "gaps.after")?,
            before: Lists::open(sections, "gaps.before")?,
            between: Lists::open(sections, "gaps.between")?,
            forms: Lists::open(sections, "gaps.forms")?,
        })
    }

    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    pub fn entries(&self) -> usize {
        self.after.items() + self.before.items() + self.between.items() + self.forms.items()
    }

    /// Brings into the cache, all at once, what will be read for each pair of neighbouring stems and for each form.
    pub fn fetch(&self, pairs: impl Iterator<Item = (u32, u32)> + Clone, forms: impl Iterator<Item = u32>) {
        self.after.fetch(pairs.clone().map(|(left, _)| (left, 0)));
        self.before.fetch(forms.map(|form| (form, 0)));
        self.between.fetch(pairs.clone());
        self.forms.fetch(pairs.map(|(left, right)| (right, left)));
    }

    pub(super) fn forms_after(&self, left: u32, stem: u32, forms: &[(u32, f32)]) -> [f32; MAX_FORMS] {
        let (mut shares, mut rest) = ([0.0; MAX_FORMS], 1.0);
        if forms.len() > 1 {
            for [_, word, share] in self.forms.list(stem).with_key(left) {
                if let Some(form) = forms.iter().position(|form| form.0 == word) {
                    shares[form] = share as f32 / SHARE_SCALE;
                    rest -= shares[form];
                }
            }
        }
        shares.iter_mut().zip(forms).for_each(|(share, form)| *share += f32::max(rest, 1.0 / SHARE_SCALE) * form.1);
        shares
    }

    /// Gap 0 is empty.
    pub fn words(&self, gap: usize) -> &[u32] {
        &self.gaps[gap].words
    }

    /// The total prior of `gap` and all rarer ones.
    pub fn prior_from(&self, gap: usize) -> f32 {
        self.tails[gap]
    }

    pub fn transition(&self, gap: usize) -> Transition {
        self.gaps[gap].transition
    }
}
