//! Finds the id of a string.

use fst::Streamer;
use rayon::slice::ParallelSliceMut;

use super::{Section, Sections};
use crate::Result;

struct Checked(Section);

impl AsRef<[u8]> for Checked {
    fn as_ref(&self) -> &[u8] {
        self.0.unchecked()
    }
}

pub struct Index(fst::Map<Checked>);

impl Index {
    /// The keys must be distinct.
    pub fn build<'a>(entries: impl Iterator<Item = (&'a str, u32)>) -> Section {
        let mut entries: Vec<_> = entries.map(|(key, id)| (key, u64::from(id))).collect();
        entries.par_sort_unstable();
        fst::Map::from_iter(entries).expect("sorted, distinct keys").into_fst().into_inner().into()
    }

    pub fn open(sections: &Sections, name: &str) -> Result<Self> {
        sections.get(name, |section| {
            section.read_all().and_then(|_| fst::Map::new(Checked(section.clone())).ok().map(Self))
        })
    }

    pub fn get(&self, key: &str) -> Option<u32> {
        self.0.get(key).map(|id| id as u32)
    }

    /// The keys, each at the place of its id, and empty where an id has none.
    pub fn keys_by_id(&self, at_least: usize) -> Vec<String> {
        let mut keys = vec![String::new(); at_least];
        let mut stream = self.0.stream();
        while let Some((key, id)) = stream.next() {
            keys.resize(keys.len().max(id as usize + 1), String::new());
            keys[id as usize] = String::from_utf8_lossy(key).into();
        }
        keys
    }
}
