//! Reads and writes ARPA files.

mod parse;
mod tree;
mod write;

use super::table::{ABSENT, Grams};
use crate::Result;
use crate::counts::{END, START, UNKNOWN};
use crate::input::Source;
use crate::lexicon::VocabularyBuilder;
use crate::store::Memory;
pub use write::write;

/// At the places of their ids.
const MARKERS: [&str; 3] = ["<unk>", "<s>", "</s>"];
/// What ARPA files write for the logarithm of zero.
const IMPOSSIBLE: f32 = -99.0;

/// The n-grams of one length, in any order. Of two that are the same, the first counts.
#[derive(Default)]
struct Entries {
    /// Those of each n-gram in turn.
    words: Vec<u32>,
    values: Vec<Values>,
}

#[derive(Clone, Copy)]
struct Values {
    /// Not a number for an n-gram that the file left out although a longer one needs it.
    probability: f32,
    backoff: f32,
}

impl Entries {
    fn push(&mut self, words: &[u32], probability: f32) {
        self.words.extend(words);
        self.values.push(Values { probability, backoff: 0.0 });
    }
}

pub fn read(source: &mut Source, vocabulary: &mut VocabularyBuilder, memory: &Memory) -> Result<Vec<Grams>> {
    let mut levels = parse::parse(source, vocabulary)?;
    // A model without `<unk>` has a closed vocabulary, in which an unknown word is all but impossible.
    [UNKNOWN, END].into_iter().for_each(|marker| levels[0].push(&[marker], IMPOSSIBLE));
    (0..vocabulary.words.len() as u32).for_each(|word| levels[0].push(&[word], ABSENT));
    let Entries { words, values } = &mut levels[0];
    words.iter().zip(values).filter(|&(&word, _)| word == START).for_each(|(_, values)| values.probability = 0.0);
    tree::grow(levels, memory)
}
