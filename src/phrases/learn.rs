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
    /// A gap is left out of a context where it was seen fewer than `min_count` times. A `base` table's shares are
    /// mixed in.
    pub fn insert(
        sections: &mut Sections,
        units: &Units,
        inventory: &Inventory,
        known: &Stems,
        min_count: u32,
        base: Option<&Self>,
    ) {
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
        let old = |lists: fn(&GapTable) -> Vec<Share>| base.map_or(Vec::new(), lists);
        let (common, rare) = (min_count, min_count * min_count);
        let after = mixed(shares(&tally(after), 2.0, common), old(|base| one_sided(&base.after)));
        let before = mixed(shares(&tally(before), 2.0, common), old(|base| one_sided(&base.before)));
        for (name, shares) in [("gaps.after", after), ("gaps.before", before)] {
            Lists::insert(sections, name, shares.into_iter().map(|([id, _, gap], share)| (id, [gap, share])));
        }
        let mut insert = |name, shares: Vec<Share>| {
            Lists::insert(
                sections,
                name,
                shares.into_iter().map(|([id, other, choice], share)| (id, [other, choice, share])),
            );
        };
        insert("gaps.between", mixed(shares(&tally(between), 4.0, rare), old(|base| two_sided(&base.between))));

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
        let word = |stem, rank: u32| known.forms(stem).nth(rank as usize).map_or(0, |[word, _]| word);
        let counts = tally(inflected);
        let forms =
            shares(&counts, 2.0, rare).map(|([stem, left, rank], share)| ([stem, left, word(stem, rank)], share));
        insert("gaps.forms", mixed(forms, old(|base| two_sided(&base.forms))));
    }
}

/// A context of two ids, a gap or a form, and its share there.
type Share = ([u32; 3], u32);

fn one_sided(lists: &Lists<2>) -> Vec<Share> {
    lists.entries().map(|(id, [gap, share])| ([id, 0, gap], share)).collect()
}

fn two_sided(lists: &Lists<3>) -> Vec<Share> {
    lists.entries().map(|(id, [other, choice, share])| ([id, other, choice], share)).collect()
}

/// Where both have a context, `own` takes half its shares and `base` what that leaves.
fn mixed(own: impl Iterator<Item = Share>, base: Vec<Share>) -> Vec<Share> {
    if base.is_empty() {
        return own.collect();
    }
    let mut all: Vec<(Share, bool)> =
        own.map(|share| (share, true)).chain(base.into_iter().map(|share| (share, false))).collect();
    all.par_sort_unstable();
    let mut mixed = Vec::new();
    for context in all.chunk_by(|a, b| a.0.0[..2] == b.0.0[..2]) {
        let own_scale = if context.iter().all(|&(_, is_own)| is_own) { 1.0 } else { 0.5 };
        let own: u32 = context.iter().filter(|(_, is_own)| *is_own).map(|((_, share), _)| share).sum();
        let scales = [1.0 - own_scale * own as f32 / SHARE_SCALE, own_scale];
        for same in context.chunk_by(|a, b| a.0.0 == b.0.0) {
            let share = same.iter().map(|&((_, share), is_own)| (share as f32 * scales[usize::from(is_own)]) as u32);
            mixed.push((same[0].0.0, share.sum()));
        }
    }
    mixed
}

/// The commonest gaps or forms of each context, with their Witten-Bell shares. `doubt` is how many occurrences are set aside
/// for backing off, for each distinct gap seen.
fn shares(counts: &[([u32; 3], u32)], doubt: f32, min_count: u32) -> impl Iterator<Item = Share> {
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
