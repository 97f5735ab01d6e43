//! Estimates a [`GapTable`] from a corpus.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;

use super::gaps::{GapTable, Neighbour, SHARE_SCALE};
use crate::Result;
use crate::counts::{Counted, END, Events, FIRST_ID, Inventory, OTHER_GAP, Role, Unit, Units, shares, tally};
use crate::lexicon::Stems;
use crate::store::{Array, Lists, Memory, Sections};

const GAPS_PER_CONTEXT: usize = 24;
/// A word seen less often stands in for the unseen words of its kind.
const RARE_BELOW: u32 = 3;

impl GapTable {
    /// A gap is left out of a context where it was seen fewer than `min_count` times. A `base` table's shares are
    /// mixed in.
    pub fn insert(
        sections: &mut Sections,
        memory: &Memory,
        units: &Units,
        inventory: &Inventory,
        known: &Stems,
        min_count: u32,
        base: Option<&Self>,
    ) -> Result<()> {
        sections.insert_value("gaps.words", &units.gaps);
        let contexts = inventory.types.iter().map(|kind| {
            let Role::Term(stem) = kind.role else { return [END; 2] };
            let is_known = |id: u32, count: u32| id >= FIRST_ID && count >= RARE_BELOW * min_count;
            let counted =
                [(stem, inventory.stems[stem as usize].count), (kind.word, inventory.words[kind.word as usize].count)];
            counted.map(|(id, count)| if is_known(id, count) { id } else { Neighbour::class(kind.is_number) })
        });
        let (stems, words): (Vec<u32>, Vec<u32>) = contexts.map(<(u32, u32)>::from).unzip();
        let counter = Counter {
            memory,
            units: &units.units,
            stems: &stems,
            ids: inventory.words.len().max(inventory.stems.len()),
        };
        let (common, rare) = (min_count, min_count * min_count);
        let one_sided = |sections: &mut Sections, name, own, base: Option<&Lists<2>>| {
            let old = base.into_iter().flat_map(Lists::entries).map(|(id, [gap, share])| [id, 0, gap, share]);
            Lists::insert_from(sections, name, memory, &mixed(memory, own, old)?, |&[id, _, rest @ ..]| (id, rest))
        };
        let two_sided = |sections: &mut Sections, name, own, base: Option<&Lists<3>>| {
            let old = base.into_iter().flat_map(Lists::entries).map(|(id, [a, b, share])| [id, a, b, share]);
            Lists::insert_from(sections, name, memory, &mixed(memory, own, old)?, |&[id, rest @ ..]| (id, rest))
        };
        let after =
            counter.shares(2.0, common, |left, gap, token| (token != END as usize).then_some([left, 0, gap]))?;
        one_sided(sections, "gaps.after", after, base.map(|base| &base.after))?;
        let before = counter.shares(2.0, common, |_, gap, token| Some([words[token], 0, gap]))?;
        one_sided(sections, "gaps.before", before, base.map(|base| &base.before))?;
        let between = counter.shares(4.0, rare, |left, gap, token| Some([left, stems[token], gap]))?;
        two_sided(sections, "gaps.between", between, base.map(|base| &base.between))?;

        let ranks: Vec<Option<u32>> = inventory
            .types
            .par_iter()
            .zip(&stems)
            .map_init(Vec::new, |forms, (kind, &stem)| {
                known.likely_forms(stem, forms);
                forms.iter().position(|form| form.0 == kind.word).filter(|_| forms.len() > 1).map(|rank| rank as u32)
            })
            .collect();
        let mut inflected = counter.shares(2.0, rare, |left, _, token| Some([stems[token], left, ranks[token]?]))?;
        inflected.par_iter_mut().for_each(|[stem, _, form, _]| {
            *form = known.forms(*stem).nth(*form as usize).map_or(0, |[word, _]| word);
        });
        two_sided(sections, "gaps.forms", inflected, base.map(|base| &base.forms))
    }
}

/// A context of two ids, a gap or a form, and its share there.
type Share = [u32; 4];

struct Counter<'a> {
    memory: &'a Memory,
    units: &'a [Unit],
    /// For each of the corpus's ids, its stem as a context.
    stems: &'a [u32],
    ids: usize,
}

impl Counter<'_> {
    /// The commonest gaps or forms of each context, with their Witten-Bell shares. `event` gives a context and a choice
    /// from a unit's left stem, gap and token. `doubt` is how many occurrences are set aside for backing off, for each
    /// distinct choice seen.
    fn shares(
        &self,
        doubt: f32,
        min_count: u32,
        event: impl Fn(u32, u32, usize) -> Option<[u32; 3]> + Sync,
    ) -> Result<Array<Share>> {
        let find = |piece: Range<usize>, events: &mut Events<u64>| {
            let mut left = END;
            for &Unit { gap, token } in &self.units[piece] {
                event(left, gap, token as usize).into_iter().for_each(|event| events.add(event));
                left = self.stems[token as usize];
            }
        };
        tally(self.memory, self.ids, &shares(self.units, |unit| unit.token == END), find, |run: &[Counted], rows| {
            let total = run.iter().map(|&(_, count)| count as f32).sum::<f32>() + doubt * run.len() as f32;
            let mut least = min_count;
            if run.len() > GAPS_PER_CONTEXT {
                let mut counts: Vec<u32> = run.iter().map(|&(_, count)| count).collect();
                least = least.max(*counts.select_nth_unstable_by_key(GAPS_PER_CONTEXT - 1, |&count| Reverse(count)).1);
            }
            let kept = run.iter().filter(|&&([.., gap], count)| count >= least && gap != OTHER_GAP);
            let share = |&([id, other, choice], count): &Counted| {
                [id, other, choice, (count as f32 / total * SHARE_SCALE) as u32]
            };
            rows.extend(kept.take(2 * GAPS_PER_CONTEXT).map(share));
        })
    }
}

/// Where both have a context, `own` takes half its shares and `base` what that leaves.
fn mixed(memory: &Memory, own: Array<Share>, base: impl Iterator<Item = Share>) -> Result<Array<Share>> {
    let marked = |is_own| move |[id, other, choice, share]: Share| [id, other, choice, share, is_own];
    let mut all = Array::collect(memory, base.map(marked(0)))?;
    if all.is_empty() {
        return Ok(own);
    }
    own.iter().copied().map(marked(1)).try_for_each(|row| all.push(row))?;
    all.par_sort_unstable();
    let mut mixed = Array::with_capacity(memory, all.len())?;
    for context in all.chunk_by(|a, b| a[..2] == b[..2]) {
        let own_scale = if context.iter().all(|&[.., is_own]| is_own == 1) { 1.0 } else { 0.5 };
        let own: u32 = context.iter().map(|&[.., share, is_own]| share * is_own).sum();
        let scales = [1.0 - own_scale * own as f32 / SHARE_SCALE, own_scale];
        for same in context.chunk_by(|a, b| a[2] == b[2]) {
            let share = same.iter().map(|&[.., share, is_own]| (share as f32 * scales[is_own as usize]) as u32);
            mixed.push([same[0][0], same[0][1], same[0][2], share.sum()])?;
        }
    }
    Ok(mixed)
}
