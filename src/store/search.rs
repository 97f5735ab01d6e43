//! Binary searches that take turns, so that many wait for memory at once.

use std::hint::select_unpredictable;
use std::ops::Range;

/// Numbers that are sorted within the ranges that are searched.
pub trait Keys {
    /// Anything, for a place past the end.
    fn key(&self, at: u32) -> u32;
    fn prefetch(&self, at: u32);
}

impl Keys for &[u32] {
    #[inline]
    fn key(&self, at: u32) -> u32 {
        self.get(at as usize).copied().unwrap_or(0)
    }

    #[inline]
    fn prefetch(&self, at: u32) {
        prefetch_index::prefetch_index(self, at as usize);
    }
}

/// A search for a key in a range of one table.
#[derive(Clone, Copy)]
pub struct Probe {
    pub(super) table: u32,
    pub(super) key: u32,
    pub(super) first: u32,
    pub(super) end: u32,
    at: u32,
    size: u32,
}

impl Probe {
    #[inline]
    pub fn new(key: u32, places: Range<u32>) -> Self {
        let size = places.end.saturating_sub(places.start);
        Self { table: 0, key, first: places.start, end: places.start + size, at: places.start, size }
    }

    /// Among distinct keys none comes later than its value, so a low key is among the first few.
    #[inline]
    pub fn among_distinct(key: u32, places: Range<u32>) -> Self {
        let size = u64::from(places.end.saturating_sub(places.start)).min(u64::from(key) + 1) as u32;
        Self { end: places.start + size, size, ..Self::new(key, places) }
    }

    #[inline]
    pub fn in_table(self, table: u32) -> Self {
        Self { table, ..self }
    }

    /// After the search, the last place whose key is no higher than the probe's, or else the first.
    #[inline]
    pub fn place(&self) -> u32 {
        self.at
    }

    #[inline]
    fn halvings(&self) -> usize {
        (u32::BITS - self.size.saturating_sub(1).leading_zeros()) as usize
    }
}

/// Narrows each probe to one place.
pub fn search_together(tables: &[impl Keys], probes: &mut [Probe]) {
    const BATCH: usize = 1 << u8::BITS;
    for probes in probes.chunks_mut(BATCH) {
        // With the longest searches first, those of each round are known beforehand, and no step needs a branch.
        let (mut ends, mut most) = ([0; 1 + u32::BITS as usize], 0);
        for probe in &*probes {
            tables[probe.table as usize].prefetch(probe.at + probe.size / 2);
            ends[probe.halvings()] += 1;
            most = probe.halvings().max(most);
        }
        let mut longer = 0u16;
        ends[..=most].iter_mut().rev().for_each(|end| longer += std::mem::replace(end, longer));
        let mut order = [0; BATCH];
        for (at, probe) in probes.iter().enumerate() {
            order[usize::from(ends[probe.halvings()]) % BATCH] = at as u8;
            ends[probe.halvings()] += 1;
        }
        for &end in ends[1..=most].iter().rev() {
            for &turn in &order[..end.into()] {
                let probe = &mut probes[usize::from(turn)];
                let (table, half) = (&tables[probe.table as usize], probe.size / 2);
                probe.at += select_unpredictable(table.key(probe.at + half) <= probe.key, half, 0);
                probe.size -= half;
                table.prefetch(probe.at + probe.size / 2);
            }
        }
        // Callers read the next record too, which often ends in the next line of the cache.
        probes.iter().for_each(|probe| tables[probe.table as usize].prefetch(probe.at + 2));
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn ends_where_a_plain_binary_search_does() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let tables = [2, 5].map(|step| (0..3000).map(|at| 1 + at * step).collect::<Vec<u32>>());
        let probe = |at: u32| {
            let (first, size) = (random.random_range(0..900), random.random_range(0..2048) >> (at % 11));
            Probe::among_distinct(random.random_range(0..6000) >> (at % 5), first..first + size).in_table(at % 2)
        };
        let mut probes: Vec<Probe> = (0..1000).map(probe).collect();
        search_together(&tables.each_ref().map(Vec::as_slice), &mut probes);
        for probe in probes {
            let keys = &tables[probe.table as usize][probe.first as usize..probe.end as usize];
            let after = keys.partition_point(|&key| key <= probe.key) as u32;
            assert_eq!(probe.place(), probe.first + after.saturating_sub(1));
        }
    }
}
