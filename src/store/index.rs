//! Strings by their ids, and a hash table that finds the id of a string.

use super::{Lists, Records, Sections};
use crate::Result;

pub struct Index {
    /// One more than an id, or zero. An id takes the first free slot from its key's hash on.
    slots: Records<1>,
    texts: Lists<1>,
}

/// The slots in the order that they are tried for a key.
fn probes(key: &str, slots: usize) -> impl Iterator<Item = usize> {
    let first = (((xxhash_rust::xxh3::xxh3_64(key.as_bytes()) >> 32) * slots as u64) >> 32) as usize;
    (first..slots).chain(0..first)
}

impl Index {
    /// Stores each id's text, to be found by its key. Keys are distinct or empty, and the first are found fastest.
    pub fn insert<'a>(
        sections: &mut Sections,
        name: &str,
        entries: impl ExactSizeIterator<Item = (&'a str, &'a str)> + Clone,
    ) -> Result<()> {
        let mut slots = vec![[0]; entries.len() * 3 / 2 + 1];
        for ((key, _), id) in entries.clone().zip(0..).filter(|((key, _), _)| !key.is_empty()) {
            let free = probes(key, slots.len()).find(|&slot| slots[slot] == [0]).expect("more slots than keys");
            slots[free] = [id + 1];
        }
        sections.insert(&format!("{name}.slots"), Records::build(&slots)?);
        let bytes = entries.zip(0..).flat_map(|((_, text), id)| text.bytes().map(move |byte| (id, [byte.into()])));
        Lists::insert(sections, name, bytes)
    }

    pub fn open(sections: &Sections, name: &str) -> Result<Self> {
        Ok(Self { slots: Records::open(sections, &format!("{name}.slots"))?, texts: Lists::open(sections, name)? })
    }

    /// The id of a key that is its own text.
    pub fn get(&self, key: &str) -> Option<u32> {
        self.find(key, |_, text| text == key.as_bytes())
    }

    /// The id of a key, where `is_its` tells whether an id and its text belong to that key.
    #[inline]
    pub fn find(&self, key: &str, is_its: impl Fn(u32, &[u8]) -> bool) -> Option<u32> {
        let mut ids = probes(key, self.slots.count()).map_while(|slot| self.slots.get(slot)?[0].checked_sub(1));
        ids.find(|&id| is_its(id, self.texts.list(id).bytes()))
    }

    pub fn text(&self, id: u32) -> &str {
        str::from_utf8(self.texts.list(id).bytes()).unwrap_or_default()
    }

    /// The texts of the ids from 0 to the last that has one.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.texts.count() as u32).map(|id| self.text(id))
    }
}
