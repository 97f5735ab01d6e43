//! Inflects an unseen stem as the rare stems that end like it are inflected.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::counts::{FIRST_ID, Inventory, Role};
use crate::text::Analyzer;

/// In letters. A shorter ending says too little, and a shorter stem is most often a name.
const ENDINGS: RangeInclusive<usize> = 3..=5;
const SHORTEST_STEM: usize = 6;
/// Unseen words are more like rare ones than like common ones.
const RARE_UP_TO: u32 = 20;
const FEWEST_EXAMPLES: u32 = 5;
/// Most unseen stems are names, which must stay as they are, so a change is made only where few stems are words.
const MOST_UNCHANGED: f32 = 0.2;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Change {
    cut_bytes: u8,
    added: String,
}

/// The change for each ending that has another than its next shorter one.
#[derive(Default, Serialize, Deserialize)]
pub struct Analogy(BTreeMap<String, Change>);

fn endings(stem: &str) -> impl DoubleEndedIterator<Item = &str> {
    let letters = stem.chars().count();
    let start = move |length: usize| stem.char_indices().nth(letters.checked_sub(length)?).map(|(at, _)| at);
    ENDINGS.filter(move |_| letters >= SHORTEST_STEM).filter_map(start).map(move |at| &stem[at..])
}

impl Analogy {
    pub fn learn(inventory: &Inventory) -> Self {
        let mut pairs: Vec<(&str, &str)> = Vec::new();
        for kind in inventory.types.iter().filter(|kind| kind.count > 0) {
            if let Role::Term(stem @ FIRST_ID..) = kind.role
                && inventory.stems[stem as usize].count <= RARE_UP_TO
            {
                pairs.push((&inventory.stems[stem as usize].text, &inventory.words[kind.word as usize].text));
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        let mut seen = BTreeMap::<(usize, &str), BTreeMap<Change, u32>>::new();
        for (stem, word) in pairs {
            let shared: usize =
                stem.chars().zip(word.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
            let change = Change { cut_bytes: (stem.len() - shared).min(255) as u8, added: word[shared..].into() };
            for ending in endings(stem).filter(|ending| ending.len() >= stem.len() - shared) {
                *seen.entry((ending.len(), ending)).or_default().entry(change.clone()).or_default() += 1;
            }
        }
        let mut rules = Self::default();
        for ((_, ending), changes) in seen {
            let total: u32 = changes.values().sum();
            let is_usual = (*changes.get(&Change::default()).unwrap_or(&0) as f32) < MOST_UNCHANGED * total as f32;
            let commonest = changes.into_iter().max_by_key(|&(_, count)| count).map(|(change, _)| change);
            let change = commonest.filter(|_| is_usual).unwrap_or_default();
            let inherited = ending.char_indices().find_map(|(at, _)| rules.0.get(&ending[at..])).cloned();
            if total >= FEWEST_EXAMPLES && change != inherited.unwrap_or_default() {
                rules.0.insert(ending.into(), change);
            }
        }
        rules
    }

    /// A word that has this stem, where its ending gives one.
    pub fn inflect(&self, analyzer: &Analyzer, stem: &str) -> Option<String> {
        let change = endings(stem).rev().find_map(|ending| self.0.get(ending))?;
        let word = [stem.get(..stem.len().checked_sub(change.cut_bytes.into())?)?, &change.added].concat();
        (analyzer.stem(&word) == stem).then_some(word)
    }
}
