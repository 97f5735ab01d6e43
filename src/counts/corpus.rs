//! Turns text into one array of ids, one id for each distinct way that a token is written.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::align::align;
use super::{END, FIRST_ID, ID_BITS, START, shares};
use crate::input::{Batch, Layout, Passage};
use crate::store::{Array, Memory};
use crate::text::nesting::directed_tokens;
use crate::text::{Analyzer, TokenMap};
use crate::{Error, Result};

/// In the key of a token from a given pair, this comes between the token and the term that it was aligned with.
const TERM_SEPARATOR: char = '\t';
const MAX_TOKENS: usize = u32::MAX as usize - 1;

/// Sentences as ids, each between [`START`] and [`END`].
pub struct Corpus {
    pub(super) memory: Memory,
    pub(super) tokens: Array<u32>,
    pub(super) sentences: usize,
    /// Where each document starts in `tokens`.
    pub(super) document_starts: Vec<usize>,
    pub(super) keys: Vec<Box<str>>,
    ids: TokenMap<u32>,
}

/// A piece of a corpus with ids of its own, which one thread can make alone.
#[derive(Default)]
struct Shard<'a> {
    tokens: Vec<u32>,
    document_starts: Vec<usize>,
    keys: Vec<&'a str>,
    ids: TokenMap<u32>,
}

impl<'a> Shard<'a> {
    fn push_sentence(&mut self, keys: impl Iterator<Item = &'a str>) {
        self.tokens.push(START);
        for key in keys {
            self.tokens.push(self.ids.get_or_insert_with(key, || {
                self.keys.push(key);
                FIRST_ID + self.keys.len() as u32 - 1
            }));
        }
        if self.tokens.last() == Some(&START) {
            self.tokens.pop();
        } else {
            self.tokens.push(END);
        }
    }

    fn of(passages: &'a [Passage]) -> Self {
        let mut shard = Self::default();
        passages.iter().for_each(|passage| shard.push_passage(passage));
        shard
    }

    fn push_passage(&mut self, passage: &'a Passage) {
        self.document_starts.extend(passage.opens_document.then_some(self.tokens.len()));
        match passage.layout {
            Layout::Prose => passage.sentences().for_each(|sentence| self.push_sentence(directed_tokens(sentence))),
            Layout::Lines => {
                for line in passage.document.text.lines() {
                    self.document_starts.extend(line.trim().is_empty().then_some(self.tokens.len()));
                    self.push_sentence(directed_tokens(line));
                }
            }
        }
    }
}

impl Corpus {
    pub fn new(memory: &Memory) -> Result<Self> {
        Ok(Self {
            memory: memory.clone(),
            tokens: Array::with_capacity(memory, 0)?,
            sentences: 0,
            document_starts: Vec::new(),
            keys: Vec::new(),
            ids: TokenMap::default(),
        })
    }

    pub fn add_batch(&mut self, batch: &Batch) -> Result<()> {
        self.add(batch.shares().map(Shard::of).collect())
    }

    /// Adds sentences whose terms are given, line by line. Returns how many terms found a word, and how many did not.
    pub fn add_pairs(&mut self, analyzer: &Analyzer, source: &str, target: &str) -> Result<(usize, usize)> {
        let pairs: Vec<_> = source.lines().zip(target.lines()).collect();
        let (mut terms, mut linked) = (0, 0);
        for batch in pairs.chunks(1 << 15) {
            let aligned: Vec<_> = batch
                .par_iter()
                .map_init(FxHashMap::default, |stems, &(source, target)| align(analyzer, stems, source, target))
                .collect();
            let mut keys: Vec<Vec<String>> = Vec::new();
            for (links, (source, _)) in aligned.iter().zip(batch) {
                terms += source.split_whitespace().count();
                linked += links.iter().filter(|(_, term)| term.is_some()).count();
                let key = |(token, term): &(&str, Option<String>)| {
                    format!("{token}{TERM_SEPARATOR}{}", term.as_deref().unwrap_or(""))
                };
                keys.push(links.iter().map(key).collect());
            }
            let mut shard = Shard::default();
            for sentence in &keys {
                shard.document_starts.extend(sentence.is_empty().then_some(shard.tokens.len()));
                shard.push_sentence(sentence.iter().map(String::as_str));
            }
            self.add(vec![shard])?;
        }
        Ok((linked, terms - linked))
    }

    fn add(&mut self, mut shards: Vec<Shard>) -> Result<()> {
        let ids = shards.iter().map(|shard| self.number(&shard.keys)).collect::<Result<Vec<_>>>()?;
        shards.par_iter_mut().zip(ids).for_each(|(shard, ids)| {
            shard.tokens.iter_mut().for_each(|id| *id = ids[*id as usize]);
            shard.ids = TokenMap::default();
        });
        shards.iter().try_for_each(|shard| {
            self.document_starts.extend(shard.document_starts.iter().map(|start| start + self.tokens.len()));
            self.push(&shard.tokens)
        })
    }

    /// The corpus's ids for the markers and then for `keys`, which it takes in if they are new.
    pub(super) fn number(&mut self, keys: &[&str]) -> Result<Vec<u32>> {
        let known: Vec<Option<u32>> =
            keys.par_iter().with_min_len(1024).map(|&key| self.ids.get(key).copied()).collect();
        let mut new = |key: &str| {
            let id = self.types() as u32;
            self.keys.push(key.into());
            self.ids.insert(key, id);
            id
        };
        let ids = (0..FIRST_ID).chain(keys.iter().zip(known).map(|(key, id)| id.unwrap_or_else(|| new(key)))).collect();
        if self.types() >> ID_BITS > 0 {
            return Err(Error::invalid(format!("the corpus is past the limit of {} distinct tokens", 1 << ID_BITS)));
        }
        Ok(ids)
    }

    pub(super) fn push(&mut self, tokens: &[u32]) -> Result<()> {
        if self.tokens.len() + tokens.len() > MAX_TOKENS {
            return Err(Error::invalid(format!("the corpus is past the limit of {MAX_TOKENS} tokens")));
        }
        self.sentences += tokens.iter().filter(|&&id| id == END).count();
        self.tokens.extend(tokens)
    }

    /// Settles the documents. One that is far too long to be an article is an unmarked collection, and is cut up.
    pub fn finish(&mut self) {
        const ARTICLE_SENTENCES: usize = 20;
        self.ids = TokenMap::default();
        self.document_starts.insert(0, 0);
        let longest = (self.sentences / 10).clamp(ARTICLE_SENTENCES, 2000);
        let starts = self.documents().collect::<Vec<_>>().into_par_iter().flat_map_iter(|document| {
            let starts = || document.clone().zip(&self.tokens[document.clone()]).filter(|&(_, &id)| id == START);
            let step = if starts().count() > longest { ARTICLE_SENTENCES } else { longest };
            starts().step_by(step).map(|(at, _)| at)
        });
        self.document_starts = starts.collect();
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// A range of whole sentences for each thread.
    pub fn shares(&self) -> Vec<Range<usize>> {
        shares(&self.tokens, |&id| id == END)
    }

    pub fn tokens(&self) -> &[u32] {
        &self.tokens
    }

    /// One more than the highest id.
    pub(super) fn types(&self) -> usize {
        FIRST_ID as usize + self.keys.len()
    }

    /// A token as it was written and, if it came in a given pair, its term, which is empty for an unaligned token.
    pub fn written(&self, id: u32) -> (&str, Option<&str>) {
        let key = id.checked_sub(FIRST_ID).map_or("", |index| &self.keys[index as usize]);
        key.split_once(TERM_SEPARATOR).map_or((key, None), |(token, term)| (token, Some(term)))
    }

    pub fn documents(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        let start = |document: usize| self.document_starts.get(document).copied().unwrap_or(self.tokens.len());
        (0..self.document_starts.len()).map(move |document| start(document)..start(document + 1))
    }

    /// The sentences in a range of tokens, with their markers.
    pub fn sentences(&self, range: Range<usize>) -> impl Iterator<Item = &[u32]> {
        self.tokens[range].split_inclusive(|&id| id == END)
    }

    /// The sentences of each document, for parallel work whose results keep their order.
    pub fn par_documents(&self) -> impl IndexedParallelIterator<Item = impl Iterator<Item = &[u32]>> {
        self.documents().collect::<Vec<_>>().into_par_iter().map(|document| self.sentences(document))
    }

    pub fn sentence_count(&self) -> usize {
        self.sentences
    }

    /// How many sentences are the same as an earlier one.
    pub fn repeated_sentences(&self) -> usize {
        use std::hash::BuildHasher;
        let hash = |sentence| rustc_hash::FxBuildHasher.hash_one(sentence);
        let mut hashes: Vec<u64> = self.par_documents().flat_map_iter(|sentences| sentences.map(hash)).collect();
        hashes.par_sort_unstable();
        hashes.windows(2).filter(|pair| pair[0] == pair[1]).count()
    }
}
