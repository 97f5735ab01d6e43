//! Numbers by hashed key, read where they lie.

use std::collections::BTreeMap;

use super::classifier::place;

/// Pairs of a key and a number that is not 0. A key is at its [`place`], or in the first free one after it.
#[derive(Clone, Copy)]
pub(super) struct Table<'a>(&'a [[u8; 8]]);

impl<'a> Table<'a> {
    /// `None` unless the bytes are whole entries.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (entries, rest) = bytes.as_chunks();
        rest.is_empty().then_some(Self(entries))
    }

    /// Lays the numbers out with a third of the places free.
    pub fn to_bytes(numbers: &BTreeMap<u32, u32>) -> Vec<u8> {
        let mut entries = vec![0; numbers.len() * 3 / 2 + 1];
        for (&key, &number) in numbers {
            let free = (place(key, entries.len())..).map(|at| at % entries.len()).find(|&at| entries[at] == 0);
            entries[free.expect("there are spare places")] = u64::from(key) << 32 | u64::from(number);
        }
        entries.into_iter().flat_map(u64::to_le_bytes).collect()
    }

    /// 0 for a key that it lacks.
    pub fn get(&self, key: u32) -> u32 {
        let (before, after) = self.0.split_at(place(key, self.0.len()));
        let mut entries = after.iter().chain(before).map(|&entry| u64::from_le_bytes(entry));
        entries.find(|&entry| entry == 0 || (entry >> 32) as u32 == key).unwrap_or(0) as u32
    }
}
