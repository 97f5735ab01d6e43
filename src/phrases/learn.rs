//! Estimates a [`GapTable`] from a corpus.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::gaps::{GapTable, Neighbour, SHARE_SCALE};
use crate::counts::{END, FIRST_ID, Inventory, OTHER_GAP, Role, Unit, Units, tally};
use crate::lexicon::Stems;
use crate::store::{Lists, Sections};

const GAPS_PER_CONTEXT: usize = 24;
/// A word seen less often stands in for the unseen words of its kind.
const RARE_BELOW: u32 = 3;

impl GapTable {
    /// A gap is left out of a context where it was seen fewer than `min_count` times.
    pub fn insert(sections: &mut Sections, units: &Units, inventory: &Inventory, known: &Stems, min_count: u32) {
        sections.insert_value("gaps.words", &units.gaps);
        let contexts = inventory.types.iter().map(|kind| {
            let Role::Term(stem) = kind.role else { return [END; 2] };
            let is_known = |id: u32, count: u32| id >= FIRST_ID && count >= RARE_BELOW * min_count;
            let counted =
                [(stem, inventory.stems[stem as usize].count), (kind.word, inventory.words[kind.word as usize].count)];
            counted.map(|(id, count)| if is_known(id, count) { id } else { Neighbour::class(kind.is_number) })
        });
        let (stems, words): (Vec<u32>, Vec<u32>) = contexts.map(<(u32, u32)>::from).unzip();
        let units = &units.units;
        let left = |at: usize| at.checked_sub(1).map_or(END, |before| stems[units[before].token as usize]);
        let pairs = || units.par_iter().enumerate().map(|(at, &Unit { gap, token })| (left(at), gap, token as usize));

        let after = pairs().filter(|&(.., token)| token != END as usize).map(|(left, gap, _)| [left, 0, gap]);
        let before = pairs().map(|(_, gap, token)| [words[token], 0, gap]);
        let between = pairs().map(|(left, gap, token)| [left, stems[token], gap]);
        let one_sided = |([id, _, gap], share): ([u32; 3], u32)| (id, [gap, share]);
        Lists::insert(sections, "gaps.after", shares(&tally(after), 2.0, min_count).map(one_sided));
        Lists::insert(sections, "gaps.before", shares(&tally(before), 2.0, min_count).map(one_sided));
        let two_sided = |([left, right, gap], share): ([u32; 3], u32)| (left, [right, gap, share]);
        Lists::insert(sections, "gaps.between", shares(&tally(between), 4.0, min_count * min_count).map(two_sided));

        let mut forms = Vec::new();
        let ranks: Vec<Option<u32>> = inventory
            .types
            .iter()
            .zip(&stems)
            .map(|(kind, &stem)| {
                known.likely_forms(stem, &mut forms);
                forms.iter().position(|form| form.0 == kind.word).filter(|_| forms.len() > 1).map(|rank| rank as u32)
            })
            .collect();
        let inflected = units
            .par_iter()
            .enumerate()
            .filter_map(|(at, unit)| Some([stems[unit.token as usize], left(at), ranks[unit.token as usize]?]));
        let as_word = |([stem, left, rank], share): ([u32; 3], u32)| {
            (stem, [left, known.forms(stem).nth(rank as usize).map_or(0, |[word, _]| word), share])
        };
        Lists::insert(sections, "gaps.forms", shares(&tally(inflected), 2.0, min_count * min_count).map(as_word));
    }
}

/// The commonest gaps or forms of each context, with their Witten-Bell shares. `doubt` is how many occurrences are set aside
/// for backing off, for each distinct gap seen.
fn shares(counts: &[([u32; 3], u32)], doubt: f32, min_count: u32) -> impl Iterator<Item = ([u32; 3], u32)> {
    counts.chunk_by(|a, b| a.0[..2] == b.0[..2]).flat_map(move |run| {
        let total = run.iter().map(|&(_, count)| count as f32).sum::<f32>() + doubt * run.len() as f32;
        let mut least = min_count;
        if run.len() > GAPS_PER_CONTEXT {
            let mut counts: Vec<u32> = run.iter().map(|&(_, count)| count).collect();
            least = least.max(*counts.select_nth_unstable_by_key(GAPS_PER_CONTEXT - 1, |&count| Reverse(count)).1);
        }
        let kept = run.iter().filter(move |&&([.., gap], count)| count >= least && gap != OTHER_GAP);
        kept.take(2 * GAPS_PER_CONTEXT).map(move |&(event, count)| (event, (count as f32 / total * SHARE_SCALE) as u32))
    })
}
