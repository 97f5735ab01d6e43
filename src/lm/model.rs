//! The stored language model: a sorted tree with one array of records for each n-gram length.

use std::num::Wrapping;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::MAX_ORDER;
use super::table::{ABSENT, Grams};
use crate::Result;
use crate::store::{Memory, Probe, Records, Samples, Sections, search_together};

/// The fields of a record. A last record closes the children of the one before it.
pub(super) const WORD: usize = 0;
pub(super) const PROBABILITY: usize = 1;
pub(super) const BACKOFF: usize = 2;
pub(super) const CHILDREN: usize = 3;

/// The bits that a logarithm is stored in.
#[derive(Clone, Copy)]
pub enum Precision {
    /// As fine as the seven digits of an ARPA file.
    Full = 24,
    Half = 16,
}

impl Precision {
    fn largest_code(self) -> u32 {
        (1 << self as u32) - 1
    }
}

/// Fixed-point logarithms. The step is a power of two, so zero is exact, and code 0 is kept for an absent word.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Scale {
    step: f32,
    zero: i32,
}

impl Scale {
    fn fitting(grams: &[Grams], precision: Precision) -> Self {
        let values = grams
            .par_iter()
            .flat_map(|level| [&level.probabilities, &level.backoffs])
            .flat_map(|values| values.par_chunks(1 << 16));
        let widen = |(low, high): (f32, f32), (from, to): (f32, f32)| (low.min(from), high.max(to));
        let (low, high) = values
            .map(|values| {
                values
                    .iter()
                    .map(|&value| if value == ABSENT { (0.0, 0.0) } else { (value, value) })
                    .fold((-1.0, 0.0), widen)
            })
            .reduce(|| (-1.0, 0.0), widen);
        let step = (f64::from(high - low) / f64::from(precision.largest_code() - 3)).log2().ceil().exp2() as f32;
        Self { step, zero: 1 - (low / step).floor() as i32 }
    }

    fn encode(self, value: f32) -> u32 {
        if value == ABSENT { 0 } else { (f64::from(value) / f64::from(self.step) + f64::from(self.zero) + 0.5) as u32 }
    }

    pub fn decode(self, code: u32) -> f32 {
        self.value(self.steps(code))
    }

    /// Scores are added up as whole steps, since a choice between floats is compiled to a branch.
    #[inline]
    pub fn steps(self, code: u32) -> Wrapping<i32> {
        Wrapping(code as i32) - Wrapping(self.zero)
    }

    #[inline]
    pub fn value(self, Wrapping(steps): Wrapping<i32>) -> f32 {
        steps as f32 * self.step
    }
}

pub struct LanguageModel {
    pub(super) levels: Vec<Records<4>>,
    samples: Samples,
    pub(super) scale: Scale,
}

impl LanguageModel {
    /// Stores a model under `name`, in place of any that was there.
    pub fn insert(
        sections: &mut Sections,
        name: &str,
        memory: &Memory,
        grams: Vec<Grams>,
        precision: Precision,
    ) -> Result<()> {
        let scale = Scale::fitting(&grams, precision);
        let sizes: Vec<usize> = grams.iter().map(|level| level.words.len()).collect();
        sections.remove(&format!("{name}."));
        sections.insert_value(&format!("{name}.scale"), &(scale, grams.len()));
        for (length, level) in grams.into_iter().enumerate() {
            let is_longest = length + 1 == sizes.len();
            let record = |at: usize| {
                let code = |values: &[f32]| values.get(at).map_or(0, |&value| scale.encode(value));
                let [backoff, children] = if is_longest { [0, 0] } else { [code(&level.backoffs), level.children[at]] };
                [level.words.get(at).copied().unwrap_or(0), code(&level.probabilities), backoff, children]
            };
            let records = Records::build_with(memory, sizes[length] + 1, largest(&sizes, length, precision), record)?;
            let name = format!("{name}.{}", length + 1);
            sections.insert(&name, records);
            // A model that must be small has few long lists, and no room to spare.
            if let Precision::Full = precision {
                Samples::insert::<4>(sections, &name, memory, sizes[0] as u32)?;
            }
        }
        Ok(())
    }

    /// At most the bytes that [`Self::insert`] adds to a file, for this many n-grams of each length at half precision.
    pub(super) fn stored_size(sizes: &[usize]) -> usize {
        let level =
            |length: usize| (sizes[length] + 1) * Records::stride(largest(sizes, length, Precision::Half)) + 128;
        let bytes: usize = (0..sizes.len()).map(level).sum();
        bytes + bytes / 2048
    }

    pub fn open(sections: &Sections, name: &str) -> Result<Self> {
        let (scale, order): (Scale, usize) = sections.value(&format!("{name}.scale"))?;
        if !(1..=MAX_ORDER).contains(&order) {
            return Err(sections.damage(format!("its n-grams have the order {order}")));
        }
        let names = (1..=order).map(|length| format!("{name}.{length}"));
        let levels = names.clone().map(|name| Records::open(sections, &name)).collect::<Result<_>>()?;
        Ok(Self { levels, samples: Samples::open(sections, names)?, scale })
    }

    /// Each probe's table is its level.
    pub(super) fn search(&self, probes: &mut [Probe]) {
        self.samples.narrow(probes);
        search_together(&self.levels, probes);
    }

    /// Whether the levels form a tree over so many `words`, which whatever walks all of it relies on.
    pub fn is_tree(&self, words: usize) -> bool {
        let is_sound = |(length, level): (usize, &Records<4>)| {
            let rows = level.rows(0..level.count());
            let children = || (0..rows.count()).map(|at| rows.field(at, CHILDREN) as usize);
            let has_children = |longer: &Records<4>| {
                children().next() == Some(0)
                    && children().is_sorted()
                    && children().next_back() == longer.count().checked_sub(1)
            };
            let is_word =
                |at| (rows.field(at, WORD) as usize) < words && (length > 0 || rows.field(at, WORD) as usize == at);
            rows.count() > 0
                && (0..rows.count() - 1).all(is_word)
                && self.levels.get(length + 1).is_none_or(has_children)
        };
        self.levels.par_iter().enumerate().all(is_sound) && self.samples.fit(&self.levels)
    }

    pub fn order(&self) -> usize {
        self.levels.len()
    }

    pub fn knows(&self, word: u32) -> bool {
        word >= crate::counts::FIRST_ID && self.has(word)
    }

    /// Whether a word or a marker has a probability.
    pub(super) fn has(&self, word: u32) -> bool {
        self.levels[0].get(word as usize).is_some_and(|record| record[PROBABILITY] > 0)
    }

    /// How many n-grams there are of each length.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes: Vec<usize> = self.levels.iter().map(|level| level.count().saturating_sub(1)).collect();
        sizes[0] = self.levels[0].rows(0..sizes[0]).iter().filter(|record| record[PROBABILITY] > 0).count();
        sizes
    }
}

fn largest(sizes: &[usize], length: usize, precision: Precision) -> [u32; 4] {
    let code = precision.largest_code();
    let [backoff, children] = sizes.get(length + 1).map_or([0, 0], |&longer| [code, longer as u32]);
    [sizes[0] as u32, code, backoff, children]
}
