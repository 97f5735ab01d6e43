//! The learned phrase table. A phrase is a unit: a gap of stop words and punctuation, and then one form of a stem.
//!
//! The table holds what was seen after the stem on the left, before the form on the right, and between the two
//! stems. Units are put together from these when they are asked for, so an unseen one has a probability too.

use crate::Result;
use crate::counts::{END, Gap, OTHER_GAP, START, UNKNOWN};
use crate::lexicon::MAX_FORMS;
use crate::store::{Lists, Sections};
use crate::text::nesting::Transition;

/// A share of 1 is stored as this.
pub(super) const SHARE_SCALE: f32 = u16::MAX as f32;
/// These many of the commonest gaps are candidates everywhere.
const COMMON_GAPS: usize = 8;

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

    fn forms_after(&self, left: u32, stem: u32, forms: &[(u32, f32)]) -> [f32; MAX_FORMS] {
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

#[derive(Clone, Copy)]
pub struct Unit {
    pub gap: usize,
    /// How many words the gap has.
    pub words: usize,
    /// Its place among the term's forms.
    pub form: usize,
    /// φ(gap, form | the stems on both sides)
    pub probability: f32,
    /// φ(gap | the stem on its left)
    pub given_left: f32,
    /// φ(gap | the form on its right)
    pub given_right: f32,
    pub gap_prior: f32,
    /// φ(form | stem)
    pub form_prior: f32,
    /// φ(form | its stem and the stem on its left)
    pub form_left: f32,
    /// Whether the gap was seen between these two stems.
    pub is_seen: bool,
    /// Room for the network's probabilities of the gap and of the form.
    pub predicted: [f32; 2],
}

#[derive(Clone, Copy, Default)]
struct Shares {
    gap: usize,
    after: f32,
    between: f32,
    before: [f32; MAX_FORMS],
}

/// One thread's buffers for putting units together.
pub struct UnitScorer<'a> {
    table: &'a GapTable,
    /// For each gap, one more than its place in `shares`, or zero.
    places: Vec<u16>,
    shares: Vec<Shares>,
    units: Vec<Unit>,
}

impl<'a> UnitScorer<'a> {
    pub fn new(table: &'a GapTable) -> Self {
        Self { table, places: vec![0; table.gaps.len()], shares: Vec::new(), units: Vec::new() }
    }

    /// The units for the term `right`, whose forms and their probabilities are `forms`. The gaps are those seen with
    /// either neighbour, the commonest ones, and `extra`.
    pub fn units(
        &mut self,
        left: Neighbour,
        right: Neighbour,
        forms: &[(u32, f32)],
        extra: impl Iterator<Item = usize>,
    ) -> &mut Vec<Unit> {
        let table = self.table;
        for shares in self.shares.drain(..) {
            self.places[shares.gap] = 0;
        }
        for gap in (0..COMMON_GAPS).chain(extra) {
            self.shares_of(gap);
        }
        let context = |lists: &Lists<2>, id: u32, is_number: bool| {
            if id == UNKNOWN || lists.list(id).count() == 0 { Neighbour::class(is_number) } else { id }
        };
        let left_id = context(&table.after, left.stem, left.is_number);
        let after_rest = self.gather(table.after.list(left_id).iter(), |shares| &mut shares.after);
        let mut before_rest = [0.0; MAX_FORMS];
        let mut right_id = Neighbour::class(right.is_number);
        for (form, &(word, _)) in forms.iter().enumerate() {
            let id = context(&table.before, word, right.is_number);
            right_id = if id == word && word != UNKNOWN { right.stem } else { right_id };
            before_rest[form] = self.gather(table.before.list(id).iter(), |shares| &mut shares.before[form]);
        }
        let between = table.between.list(left_id).with_key(right_id).map(|[_, gap, share]| [gap, share]);
        let between_rest = self.gather(between, |shares| &mut shares.between);

        let form_left = table.forms_after(left_id, right.stem, forms);

        // Backing off, the two neighbours are taken as independent evidence. A sentence's end follows its own rules.
        let left_lift =
            |shares: &Shares| if right.stem == END { 1.0 } else { shares.after / table.gaps[shares.gap].prior };
        let given_stem =
            |shares: &Shares| forms.iter().zip(shares.before).map(|(form, before)| form.1 * before).sum::<f32>();
        let mut total = 0.0;
        for shares in &mut self.shares {
            let prior = table.gaps[shares.gap].prior;
            shares.after += after_rest * prior;
            shares.before.iter_mut().zip(before_rest).for_each(|(before, rest)| *before += rest * prior);
            total += left_lift(shares) * given_stem(shares);
        }
        self.units.clear();
        for shares in &self.shares {
            let lift = shares.between / given_stem(shares) + between_rest * left_lift(shares) / total;
            let (gap, gap_prior) = (shares.gap, table.gaps[shares.gap].prior);
            let given_left = if right.stem == END { gap_prior } else { shares.after };
            self.units.extend(forms.iter().zip(shares.before).enumerate().map(
                |(form, (&(_, form_prior), given_right))| {
                    let probability = lift * form_left[form] * given_right;
                    Unit {
                        gap,
                        words: table.gaps[gap].words.len(),
                        form,
                        probability,
                        given_left,
                        given_right,
                        gap_prior,
                        form_prior,
                        form_left: form_left[form],
                        is_seen: shares.between > 0.0,
                        predicted: [1.0; 2],
                    }
                },
            ));
        }
        &mut self.units
    }

    fn shares_of(&mut self, gap: usize) -> Option<&mut Shares> {
        let place = self.places.get_mut(gap)?;
        if *place == 0 {
            self.shares.push(Shares { gap, ..Shares::default() });
            *place = self.shares.len() as u16;
        }
        self.shares.get_mut(usize::from(*place) - 1)
    }

    /// Notes one context's shares, and returns what they leave for backing off.
    fn gather(&mut self, entries: impl Iterator<Item = [u32; 2]>, field: impl Fn(&mut Shares) -> &mut f32) -> f32 {
        let mut rest = 1.0;
        for [gap, share] in entries {
            let share = share as f32 / SHARE_SCALE;
            if let Some(shares) = self.shares_of(gap as usize) {
                *field(shares) = share;
            }
            rest -= share;
        }
        rest.max(1.0 / SHARE_SCALE)
    }
}
