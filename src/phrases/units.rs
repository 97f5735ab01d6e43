//! Puts together the units of one term from a [`GapTable`], so that an unseen one has a probability too.

use std::hint::select_unpredictable;

use super::gaps::{GapTable, Neighbour, SHARE_SCALE};
use crate::counts::{END, UNKNOWN};
use crate::lexicon::MAX_FORMS;
use crate::store::Lists;

/// These many of the commonest gaps are candidates everywhere.
const COMMON_GAPS: u32 = 8;

#[derive(Clone, Copy)]
pub struct Unit {
    pub gap: usize,
    /// φ(gap, form | the stems on both sides)
    pub probability: f32,
    /// φ(gap | the stem on its left)
    pub given_left: f32,
    /// φ(gap | the form on its right)
    pub given_right: f32,
    pub gap_prior: f32,
    /// φ(form | its stem and the stem on its left)
    pub form_left: f32,
}

/// Gives each gap that is met the next place.
struct Places {
    /// For each gap of the table, one more than its place, or zero.
    by_gap: Vec<u16>,
    gaps: Vec<u16>,
    count: usize,
}

impl Places {
    /// Notes one context's shares in a column, and returns what they leave for backing off.
    #[inline]
    fn gather(&mut self, entries: impl Iterator<Item = [u32; 2]>, column: &mut [f32]) -> f32 {
        let (mut taken, mut count) = (0u64, self.count);
        for [gap, share] in entries {
            let Some(place) = self.by_gap.get_mut(gap as usize) else { continue };
            self.gaps[count] = gap as u16;
            count += usize::from(*place == 0);
            *place = select_unpredictable(*place == 0, count as u16, *place);
            column[usize::from(*place) - 1] = share as f32 / SHARE_SCALE;
            taken += u64::from(share);
        }
        self.count = count;
        (SHARE_SCALE - taken as f32).max(1.0) / SHARE_SCALE
    }
}

/// One thread's table of the units in hand. It has a row for each gap, and is laid out by columns.
pub struct Units<'a> {
    table: &'a GapTable,
    places: Places,
    priors: Vec<f32>,
    after: Vec<f32>,
    between: Vec<f32>,
    before: [Vec<f32>; MAX_FORMS],
    /// What turns the rest of a unit's factors into its probability.
    lifts: Vec<f32>,
    form_left: [f32; MAX_FORMS],
}

impl<'a> Units<'a> {
    pub fn new(table: &'a GapTable) -> Self {
        let gaps = table.gaps().len();
        let [priors, after, between, lifts, before @ ..] = [(); 4 + MAX_FORMS].map(|()| vec![0.0; gaps]);
        let places = Places { by_gap: vec![0; gaps], gaps: vec![0; gaps + 1], count: 0 };
        Self { table, places, priors, after, between, before, lifts, form_left: [0.0; MAX_FORMS] }
    }

    /// Turns to the term `right`, whose forms and their probabilities are `forms`. The gaps are those seen with either
    /// neighbour, the commonest ones, and `extra`.
    pub fn gather(
        &mut self,
        left: Neighbour,
        right: Neighbour,
        forms: &[(u32, f32)],
        extra: impl Iterator<Item = usize>,
    ) {
        let (table, places) = (self.table, &mut self.places);
        let used = std::mem::take(&mut places.count);
        places.gaps[..used].iter().for_each(|&gap| places.by_gap[usize::from(gap)] = 0);
        for column in [&mut self.after, &mut self.between].into_iter().chain(&mut self.before) {
            column[..used].fill(0.0);
        }
        places.gather((0..COMMON_GAPS).chain(extra.map(|gap| gap as u32)).map(|gap| [gap, 0]), &mut self.after);
        let context = |lists: &'a Lists<2>, id: u32, is_number: bool| {
            let class = Neighbour::class(is_number);
            Some((id, lists.list(id)))
                .filter(|(_, list)| id != UNKNOWN && list.count() > 0)
                .unwrap_or_else(|| (class, lists.list(class)))
        };
        let (left_id, after) = context(&table.after, left.stem, left.is_number);
        let after_rest = places.gather(after.iter(), &mut self.after);
        let (mut before_rest, mut right_id) = ([0.0; MAX_FORMS], Neighbour::class(right.is_number));
        for (form, &(word, _)) in forms.iter().enumerate() {
            let (id, before) = context(&table.before, word, right.is_number);
            right_id = if id == word && word != UNKNOWN { right.stem } else { right_id };
            before_rest[form] = places.gather(before.iter(), &mut self.before[form]);
        }
        let between = table.between.list(left_id).with_key(right_id).map(|[_, gap, share]| [gap, share]);
        let between_rest = places.gather(between, &mut self.between);
        self.form_left = table.forms_after(left_id, right.stem, forms);

        let count = places.count;
        let [priors, after, between, lifts] =
            [&mut self.priors, &mut self.after, &mut self.between, &mut self.lifts].map(|column| &mut column[..count]);
        priors.iter_mut().zip(&places.gaps).for_each(|(prior, &gap)| *prior = table.gaps()[usize::from(gap)].prior);
        // A sentence's end follows its own rules.
        let (own, rest) = if right.stem == END { (0.0, 1.0) } else { (1.0, after_rest) };
        (0..count).for_each(|at| after[at] = own * after[at] + rest * priors[at]);
        let given_stem = lifts;
        given_stem.fill(0.0);
        for ((&(_, form_prior), before), rest) in forms.iter().zip(&mut self.before).zip(before_rest) {
            for (at, before) in before[..count].iter_mut().enumerate() {
                *before += rest * priors[at];
                given_stem[at] += form_prior * *before;
            }
        }
        // Backing off, the two neighbours are taken as independent evidence.
        let total: f32 = (0..count).map(|at| after[at] / priors[at] * given_stem[at]).sum();
        for (at, lift) in given_stem.iter_mut().enumerate() {
            *lift = between[at] / *lift + between_rest / total * after[at] / priors[at];
        }
    }

    /// The gap of each row.
    pub fn gaps(&self) -> &[u16] {
        &self.places.gaps[..self.places.count]
    }

    /// The probability of the unit in each row, for one of the forms.
    #[inline]
    pub fn probabilities(&self, form: usize) -> impl Iterator<Item = f32> {
        let form_left = self.form_left[form];
        self.lifts[..self.places.count]
            .iter()
            .zip(&self.before[form])
            .map(move |(lift, before)| lift * form_left * before)
    }

    #[inline]
    pub fn unit(&self, row: usize, form: usize) -> Unit {
        let (form_left, given_right) = (self.form_left[form], self.before[form][row]);
        Unit {
            gap: self.places.gaps[row].into(),
            probability: self.lifts[row] * form_left * given_right,
            given_left: self.after[row],
            given_right,
            gap_prior: self.priors[row],
            form_left,
        }
    }

    /// Whether the gap was seen between these two stems.
    #[inline]
    pub fn is_seen(&self, row: usize) -> bool {
        self.between[row] > 0.0
    }
}
