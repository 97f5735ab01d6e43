//! A corpus as a row of units: each term, or end of a sentence, with the gap of deleted tokens before it.

use std::cmp::Reverse;

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{Corpus, END, Inventory, Role, START, UNKNOWN};
use crate::Result;
use crate::store::{Array, cut};
use crate::text::nesting::{OPENING_QUOTE, Transition};

const MAX_GAP_WORDS: usize = 6;
/// The id of a gap that is too rare to keep, or that lost a content word. The others are below it.
pub const OTHER_GAP: u32 = 4096;
/// Marks the word id of a quotation mark that opens.
const OPENS: u32 = 1 << 31;

#[derive(Clone, Serialize, Deserialize)]
pub struct Gap {
    pub words: Vec<u32>,
    spelled: Spelled,
    pub transition: Transition,
    /// Its share of the gaps inside sentences.
    pub prior: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Unit {
    pub gap: u32,
    /// The term's id in the corpus, or [`END`].
    pub token: u32,
}

pub struct Units {
    /// The empty gap, and then the others, commonest first.
    pub gaps: Vec<Gap>,
    pub units: Array<Unit>,
}

type Spelled = [u32; MAX_GAP_WORDS];

impl Units {
    /// The `given` gaps keep their ids, and the corpus's commonest others follow while there is room.
    pub fn new(corpus: &Corpus, inventory: &Inventory, given: &[Gap]) -> Result<Self> {
        let shares = corpus.shares();
        let is_unit = |&&id: &&u32| id == END || matches!(inventory.types[id as usize].role, Role::Term(_));
        let sizes: Vec<usize> =
            shares.par_iter().map(|share| corpus.tokens()[share.clone()].iter().filter(is_unit).count()).collect();
        let mut units = Array::zeros(corpus.memory(), sizes.iter().sum())?;
        let mut slices = cut(&mut units, sizes);
        // Each part numbers its gaps as it meets them, and they are ranked once all are counted.
        let parts: Vec<Part> = shares
            .into_par_iter()
            .zip(&mut slices)
            .map(|(share, units)| Part::of(inventory, &corpus.tokens()[share], units))
            .collect();
        let taken: FxHashSet<Spelled> = given.iter().map(|gap| gap.spelled).collect();
        let others = commonest(&parts, inventory).into_iter().filter(|gap| !taken.contains(&gap.spelled));
        let gaps: Vec<Gap> = given.iter().cloned().chain(others).take(OTHER_GAP as usize).collect();
        let ranks: FxHashMap<Spelled, u32> = gaps.iter().map(|gap| gap.spelled).zip(0..).collect();

        parts.par_iter().zip(slices).for_each(|(part, units)| {
            let mut final_ids = vec![OTHER_GAP; part.counts.len()];
            for (gap, &id) in &part.ids {
                final_ids[id as usize] = ranks.get(gap).copied().unwrap_or(OTHER_GAP);
            }
            units.iter_mut().for_each(|unit| unit.gap = final_ids.get(unit.gap as usize).copied().unwrap_or(OTHER_GAP));
        });
        Ok(Self { gaps, units })
    }
}

fn commonest(parts: &[Part], inventory: &Inventory) -> Vec<Gap> {
    let mut counts = FxHashMap::<Spelled, [u32; 2]>::default();
    for part in parts {
        for (&gap, &id) in &part.ids {
            let ([all, inner], [more, more_inner]) = (counts.entry(gap).or_default(), part.counts[id as usize]);
            (*all, *inner) = (*all + more, *inner + more_inner);
        }
    }
    counts.entry(Spelled::default()).or_default();
    let mut ranked: Vec<_> = counts.into_iter().collect();
    ranked.sort_unstable_by_key(|&(gap, [count, _])| (gap != Spelled::default(), Reverse(count), gap));
    ranked.truncate(OTHER_GAP as usize);
    let smoothed = |inner: u32| f64::from(inner) + 0.1;
    let total: f64 = ranked.iter().map(|&(_, [_, inner])| smoothed(inner)).sum();
    let gap = |(spelled, [_, inner]): (Spelled, [u32; 2])| {
        let marked = spelled.iter().take_while(|&&word| word != UNKNOWN);
        let text = |&word: &u32| if word & OPENS != 0 { OPENING_QUOTE } else { &inventory.words[word as usize].text };
        let transition = Transition::of(&marked.clone().map(text).collect::<Vec<_>>());
        Gap {
            spelled,
            words: marked.map(|word| word & !OPENS).collect(),
            transition,
            prior: (smoothed(inner) / total) as f32,
        }
    };
    ranked.into_iter().map(gap).collect()
}

#[derive(Default)]
struct Part {
    ids: FxHashMap<Spelled, u32>,
    /// How often each gap is seen, in all and inside a sentence.
    counts: Vec<[u32; 2]>,
}

impl Part {
    fn of(inventory: &Inventory, tokens: &[u32], units: &mut [Unit]) -> Self {
        let (mut part, mut units) = (Self::default(), units.iter_mut());
        let (mut gap, mut length) = (Spelled::default(), 0);
        for &token in tokens.iter().filter(|&&token| token != START) {
            let kind = &inventory.types[token as usize];
            if kind.role == Role::Gap && kind.word != UNKNOWN && length < MAX_GAP_WORDS {
                gap[length] = kind.word | if kind.opens_quote { OPENS } else { 0 };
                length += 1;
            } else if matches!(kind.role, Role::Term(_)) || token == END {
                let id = if length > MAX_GAP_WORDS { u32::MAX } else { part.count(gap, token != END) };
                *units.next().expect("counted before") = Unit { gap: id, token };
                (gap, length) = (Spelled::default(), 0);
            } else {
                length = MAX_GAP_WORDS + 1;
            }
        }
        part
    }

    fn count(&mut self, gap: Spelled, is_inner: bool) -> u32 {
        let id = *self.ids.entry(gap).or_insert_with(|| {
            self.counts.push([0; 2]);
            self.counts.len() as u32 - 1
        });
        let [all, inner] = &mut self.counts[id as usize];
        (*all, *inner) = (*all + 1, *inner + u32::from(is_inner));
        id
    }
}
