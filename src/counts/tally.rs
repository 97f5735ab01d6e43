//! Counts events by sorting their packed keys, in as many passes over the corpus as the memory calls for.

use std::ops::Range;
use std::slice::IterMut;

use bytemuck::Pod;
use rayon::prelude::*;

use crate::Result;
use crate::store::{Array, Memory, cut};

/// Every word and stem id fits in this many bits, so that two and a small value make one key.
pub const ID_BITS: u32 = 24;
const VALUE_BITS: u32 = 64 - 2 * ID_BITS;
/// The ids are cut into parts with about this many events, which sort within a core's own cache.
const PART_EVENTS: usize = 1 << 15;

/// Takes the events of one share of a corpus. The first pass counts them, and later ones keep those of some parts.
pub enum Events<'a, K> {
    Counting(&'a mut [u32]),
    Keeping { ids: Range<u32>, part_of: &'a [u32], places: Vec<IterMut<'a, K>> },
}

impl<K> Events<'_, K> {
    /// Keys must sort by their `id` first.
    #[inline]
    pub fn add_key(&mut self, id: u32, key: K) {
        match self {
            Self::Counting(counts) => counts[id as usize] += 1,
            Self::Keeping { ids, part_of, places } if ids.contains(&id) => {
                *places[part_of[(id - ids.start) as usize] as usize].next().expect("counted before") = key;
            }
            Self::Keeping { .. } => {}
        }
    }
}

impl Events<'_, u64> {
    #[inline]
    pub fn add(&mut self, [id, other, value]: [u32; 3]) {
        self.add_key(id, (u64::from(id) << ID_BITS | u64::from(other)) << VALUE_BITS | u64::from(value));
    }
}

/// A range of ids, and how many events each share has for them.
struct Part {
    ids: Range<u32>,
    by_share: Vec<usize>,
    events: usize,
}

/// Sorts the events that `find` makes from each of the `shares`, whose ids are below `ids`. `reduce` gets the keys of a
/// range of ids, and `keep` gets a few of its results at a time, in order.
pub(super) fn sort_events<K: Pod + Ord + Send + Sync, R: Send>(
    memory: &Memory,
    ids: usize,
    shares: &[Range<usize>],
    find: impl Fn(Range<usize>, &mut Events<K>) + Sync,
    reduce: impl Fn(Range<u32>, &[K]) -> R + Sync,
    mut keep: impl FnMut(Vec<R>) -> Result<()>,
) -> Result<()> {
    let count = |share: &Range<usize>| {
        let mut counts = vec![0; ids];
        find(share.clone(), &mut Events::Counting(&mut counts));
        counts
    };
    let parts = parts(&shares.par_iter().map(count).collect::<Vec<_>>(), ids);
    let largest = parts.iter().map(|part| part.events).max().unwrap_or(0);
    let room = memory.window::<K>(parts.iter().map(|part| part.events).sum()).max(largest);
    let mut keys = Array::<K>::zeros(&Memory::unlimited(), room)?;
    for parts in runs(&parts, room) {
        let ids = parts[0].ids.start..parts[parts.len() - 1].ids.end;
        let part_of: Vec<u32> =
            parts.iter().zip(0..).flat_map(|(part, at)| part.ids.clone().map(move |_| at)).collect();
        let mut places: Vec<Vec<IterMut<K>>> = shares.iter().map(|_| Vec::new()).collect();
        let lengths = parts.iter().flat_map(|part| part.by_share.iter().copied());
        for (at, slice) in cut(&mut keys, lengths).into_iter().enumerate() {
            places[at % shares.len()].push(slice.iter_mut());
        }
        shares.par_iter().zip(places).for_each(|(share, places)| {
            find(share.clone(), &mut Events::Keeping { ids: ids.clone(), part_of: &part_of, places });
        });
        let mut sorted = cut(&mut keys, parts.iter().map(|part| part.events));
        sorted.par_iter_mut().with_max_len(1).for_each(|keys| keys.sort_unstable());
        // Reducing a few parts at a time keeps their results small.
        let mut sorted = &sorted[..];
        for parts in runs(parts, largest.max(16 * PART_EVENTS).saturating_mul(shares.len()).min(room / 4)) {
            let keys = sorted.split_off(..parts.len()).expect("keys for each part");
            keep(
                parts.par_iter().zip(keys).with_max_len(1).map(|(part, keys)| reduce(part.ids.clone(), keys)).collect(),
            )?;
        }
    }
    Ok(())
}

fn parts(counts: &[Vec<u32>], ids: usize) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for id in 0..ids as u32 {
        let part = match parts.last_mut() {
            Some(part) if part.events < PART_EVENTS => part,
            _ => parts.push_mut(Part { ids: id..id, by_share: vec![0; counts.len()], events: 0 }),
        };
        part.ids.end += 1;
        for (total, counts) in part.by_share.iter_mut().zip(counts) {
            *total += counts[id as usize] as usize;
            part.events += counts[id as usize] as usize;
        }
    }
    parts
}

/// Runs of one part, or of several with at most `room` events.
fn runs(mut parts: &[Part], room: usize) -> impl Iterator<Item = &[Part]> {
    std::iter::from_fn(move || {
        let totals = parts.iter().scan(0, |total, part| {
            *total += part.events;
            Some(*total)
        });
        parts.split_off(..totals.take_while(|&total| total <= room).count().max(1))
    })
}

/// An `[id, id, value]` event and its count.
pub type Counted = ([u32; 3], u32);

/// Counts `[id, id, value]` events, and gathers the rows that `reduce` makes of each pair of ids, in order.
pub fn tally(
    memory: &Memory,
    ids: usize,
    shares: &[Range<usize>],
    find: impl Fn(Range<usize>, &mut Events<u64>) + Sync,
    reduce: impl Fn(&[Counted], &mut Vec<[u32; 4]>) + Sync,
) -> Result<Array<[u32; 4]>> {
    let field = |key: u64, shift: u32, bits: u32| (key >> shift) as u32 & ((1 << bits) - 1);
    let unpack = |key| [field(key, 64 - ID_BITS, ID_BITS), field(key, VALUE_BITS, ID_BITS), field(key, 0, VALUE_BITS)];
    let reduce = |_, keys: &[u64]| {
        let (mut counts, mut rows) = (Vec::new(), Vec::new());
        for pair in keys.chunk_by(|a, b| a >> VALUE_BITS == b >> VALUE_BITS) {
            counts.clear();
            counts.extend(pair.chunk_by(u64::eq).map(|run| (unpack(run[0]), run.len() as u32)));
            reduce(&counts, &mut rows);
        }
        rows
    };
    let mut all = Array::with_capacity(memory, shares.last().map_or(0, |share| share.end) / 2)?;
    sort_events(memory, ids, shares, find, reduce, |parts| parts.iter().try_for_each(|rows| all.extend(rows)))?;
    Ok(all)
}

/// Cuts items into a range for each thread. Every range ends after an item that `is_last`.
pub fn shares<T>(items: &[T], is_last: impl Fn(&T) -> bool) -> Vec<Range<usize>> {
    // Each has a count for every id.
    const MOST_SHARES: usize = 16;
    let count = rayon::current_num_threads().min(MOST_SHARES);
    let bound = |share: usize| items[..items.len() * share / count].iter().rposition(&is_last).map_or(0, |at| at + 1);
    (0..count).map(|share| bound(share)..bound(share + 1)).collect()
}
