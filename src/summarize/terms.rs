//! The terms of a story: unigrams, bigrams and named entities.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::story::Story;
use crate::branchless::{Ranking, push_if};
use crate::text::Word;

const MIN_REPORTS: usize = 3;

/// What counts as a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum TermKind {
    /// The stem of a content word
    Unigrams,
    /// Two content words in a row, with only stop words between them
    Bigrams,
    /// A person, place or institution, however it is mentioned
    Names,
}

/// Two stems, or a number and one of the marks below, which no stem has.
fn key(first: u32, second: u32) -> u64 {
    u64::from(first) << 32 | u64::from(second)
}

const UNIGRAM: u32 = u32::MAX;
const NAME: u32 = u32::MAX - 1;

#[derive(Clone, Copy)]
pub(super) struct Term<'a> {
    pub kind: TermKind,
    /// The last word of its first occurrence.
    pub head: &'a Word,
    /// How many sentences hold it.
    pub sentences: u32,
    /// How many reports hold it.
    reports: u32,
    /// The last sentence and report that held it.
    last: [u32; 2],
}

impl Term<'_> {
    /// How many reports hold it, or how many sentences where reports are too few to tell.
    pub fn spread(&self, story: &Story) -> u32 {
        if story.reports.len() >= MIN_REPORTS { self.reports } else { self.sentences }
    }
}

#[derive(Clone)]
pub(super) struct Occurrence {
    pub term: usize,
    /// Positions in the sentence.
    pub tokens: Range<usize>,
}

pub(super) struct Terms<'a> {
    /// In the order in which they first occur.
    pub all: Vec<Term<'a>>,
    /// By sentence, and then by term.
    occurrences: Vec<Occurrence>,
    /// Where each sentence's occurrences start, and then where the last one's end.
    starts: Vec<usize>,
    ids: FxHashMap<u64, u32>,
}

impl<'a> Terms<'a> {
    pub fn new(story: &'a Story, kinds: &[TermKind]) -> Self {
        let mentions = if kinds.contains(&TermKind::Names) { story.mentions() } else { &[] };
        let mut mentions = mentions.iter().peekable();
        let expected = story.sentences.len() * 6 * kinds.len();
        let ids = FxHashMap::with_capacity_and_hasher(expected, Default::default());
        let mut terms = Self {
            all: Vec::with_capacity(expected),
            occurrences: Vec::with_capacity(2 * expected),
            starts: vec![0],
            ids,
        };
        let (mut found, mut ranking) = (Vec::new(), Ranking::default());
        for (number, sentence) in story.sentences.iter().enumerate() {
            found.clear();
            let mut add = |kind, key: u64, tokens: Range<usize>| {
                if kinds.contains(&kind) {
                    let term = terms.count(
                        kind,
                        key,
                        &sentence.words[tokens.end - 1],
                        [number as u32, sentence.report as u32],
                    );
                    found.push(Occurrence { term, tokens });
                }
            };
            let mut previous: Option<(usize, u32)> = None;
            for (at, word) in sentence.words.iter().enumerate() {
                if word.is_punctuation {
                    previous = None;
                } else if word.is_content {
                    add(TermKind::Unigrams, key(word.stem_id, UNIGRAM), at..at + 1);
                    if let Some((start, stem)) = previous.replace((at, word.stem_id)) {
                        add(TermKind::Bigrams, key(stem, word.stem_id), start..at + 1);
                    }
                }
            }
            while let Some(mention) = mentions.next_if(|mention| mention.sentence == number) {
                add(TermKind::Names, key(mention.entity as u32, NAME), mention.tokens.clone());
            }
            let by_term = ranking.of_ids(found.iter().map(|occurrence| occurrence.term as u32));
            terms.occurrences.extend(by_term.iter().map(|&at| found[at as usize].clone()));
            terms.starts.push(terms.occurrences.len());
        }
        terms
    }

    fn count(&mut self, kind: TermKind, key: u64, head: &'a Word, place: [u32; 2]) -> usize {
        let id = *self.ids.entry(key).or_insert(self.all.len() as u32) as usize;
        let is_new = id == self.all.len();
        push_if(&mut self.all, Term { kind, head, sentences: 1, reports: 1, last: place }, is_new);
        let term = &mut self.all[id];
        let last = std::mem::replace(&mut term.last, place);
        term.sentences += u32::from(last[0] != place[0]);
        term.reports += u32::from(last[1] != place[1]);
        id
    }

    pub fn occurrences(&self, sentence: usize) -> &[Occurrence] {
        &self.occurrences[self.starts[sentence]..self.starts[sentence + 1]]
    }

    /// The terms of a sentence in order, each with how often it occurs there.
    pub fn counts(&self, sentence: usize) -> impl Iterator<Item = (usize, f64)> {
        self.occurrences(sentence).chunk_by(|a, b| a.term == b.term).map(|same| (same[0].term, same.len() as f64))
    }

    /// The term of a word, if some sentence has it.
    pub fn unigram(&self, word: &Word) -> Option<usize> {
        self.ids.get(&key(word.stem_id, UNIGRAM)).map(|&id| id as usize).filter(|_| word.is_content)
    }
}
