//! What coverage counts: stems, and pairs of neighbouring stems. Stop words count too, since "killed by" and
//! "killed in" say different things.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::summarize::story::Story;
use crate::text::{Word, WordCache};

/// A word of a sentence, or one part of a compound.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub token: usize,
    pub stem: usize,
    /// The pair that it ends.
    pub pair: Option<usize>,
}

/// Stems and pairs are each numbered in the order in which they first occur.
#[derive(Default)]
pub(super) struct Pairs {
    pub stems: Vec<Arc<Word>>,
    pub all: Vec<[usize; 2]>,
    /// For each sentence.
    pub pieces: Vec<Vec<Piece>>,
    stem_ids: FxHashMap<(u32, bool), usize>,
    pair_ids: FxHashMap<[u32; 2], usize>,
}

impl Pairs {
    pub fn new(story: &Story, cache: &mut WordCache) -> Self {
        let mut pairs = Self::default();
        pairs.pair_ids.reserve(story.sentences.len() * 16);
        for sentence in &story.sentences {
            let mut pieces: Vec<Piece> = Vec::with_capacity(sentence.words.len() + 2);
            for_each_part(&sentence.words, cache, |token, word| {
                let stem = *pairs.stem_ids.entry((word.stem_id, word.is_content)).or_insert_with(|| {
                    pairs.stems.push(word.clone());
                    pairs.stems.len() - 1
                });
                let pair = pieces.last().map(|before| {
                    *pairs.pair_ids.entry([before.stem as u32, stem as u32]).or_insert_with(|| {
                        pairs.all.push([before.stem, stem]);
                        pairs.all.len() - 1
                    })
                });
                pieces.push(Piece { token, stem, pair });
            });
            pairs.pieces.push(pieces);
        }
        pairs
    }

    pub fn pair(&self, first: usize, second: usize) -> Option<usize> {
        self.pair_ids.get(&[first as u32, second as u32]).copied()
    }

    /// Whether either stem of a pair is more than a stop word.
    pub fn has_content(&self, pair: usize) -> bool {
        self.all[pair].iter().any(|&stem| self.stems[stem].is_content)
    }

    /// The pieces of a text from outside the story, as far as the story has them.
    pub fn find(&self, words: &[Arc<Word>], cache: &mut WordCache) -> Vec<Piece> {
        let (mut pieces, mut before) = (Vec::new(), None);
        for_each_part(words, cache, |token, word| {
            let stem = self.stem_ids.get(&(word.stem_id, word.is_content)).copied();
            pieces.extend(stem.map(|stem| Piece {
                token,
                stem,
                pair: before.and_then(|first| self.pair(first, stem)),
            }));
            before = stem;
        });
        pieces
    }
}

/// Sorted, and each once.
pub(super) fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// Visits the words, and a compound as its parts, so that "sea-wall" is "sea wall".
fn for_each_part(words: &[Arc<Word>], cache: &mut WordCache, mut visit: impl FnMut(usize, &Arc<Word>)) {
    for (token, word) in words.iter().enumerate().filter(|(_, word)| !word.is_punctuation) {
        if word.is_content && word.folded.bytes().any(|byte| byte.is_ascii_punctuation()) {
            let parts = word.folded.split(|c: char| c.is_ascii_punctuation()).filter(|part| !part.is_empty());
            parts.for_each(|part| visit(token, &cache.word(part)));
        } else {
            visit(token, word);
        }
    }
}
