//! The terms of a story: unigrams, bigrams and named entities.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::story::Story;
use crate::text::Word;

const MIN_REPORTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum TermKind {
    /// The stem of a content word
    Unigrams,
    /// Two content words in a row, with only stop words between them
    Bigrams,
    /// A person, place or institution, however it is mentioned
    Names,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Unigram(u32),
    Bigram(u32, u32),
    Name(u32),
}

pub(super) struct Term<'a> {
    pub kind: TermKind,
    /// The last word of its first occurrence.
    pub head: &'a Word,
    /// How many sentences hold it.
    pub sentences: u32,
    /// How many reports hold it.
    reports: u32,
    last_sentence: usize,
}

impl Term<'_> {
    /// How many reports hold it, or how many sentences where reports are too few to tell.
    pub fn spread(&self, story: &Story) -> u32 {
        if story.reports.len() >= MIN_REPORTS { self.reports } else { self.sentences }
    }
}

pub(super) struct Occurrence {
    pub term: usize,
    /// Positions in the sentence.
    pub tokens: Range<usize>,
}

pub(super) struct Terms<'a> {
    /// In the order in which they first occur.
    pub all: Vec<Term<'a>>,
    /// For each sentence, sorted by term.
    occurrences: Vec<Vec<Occurrence>>,
    ids: FxHashMap<Key, usize>,
}

impl<'a> Terms<'a> {
    pub fn new(story: &'a Story, kinds: &[TermKind]) -> Self {
        let mentions = if kinds.contains(&TermKind::Names) { story.mentions() } else { &[] };
        let mut mentions = mentions.iter().peekable();
        let expected = story.sentences.len() * 6 * kinds.len();
        let ids = FxHashMap::with_capacity_and_hasher(expected, Default::default());
        let mut terms = Self { all: Vec::with_capacity(expected), occurrences: Vec::new(), ids };
        for (number, sentence) in story.sentences.iter().enumerate() {
            let mut found = Vec::with_capacity(sentence.words.len() * 3 / 2);
            let mut add = |kind, key, tokens: Range<usize>| {
                if kinds.contains(&kind) {
                    let term = terms.count(kind, key, &sentence.words[tokens.end - 1], story, number);
                    found.push(Occurrence { term, tokens });
                }
            };
            let mut previous: Option<(usize, u32)> = None;
            for (at, word) in sentence.words.iter().enumerate() {
                if word.is_punctuation {
                    previous = None;
                } else if word.is_content {
                    add(TermKind::Unigrams, Key::Unigram(word.stem_id), at..at + 1);
                    if let Some((start, stem)) = previous.replace((at, word.stem_id)) {
                        add(TermKind::Bigrams, Key::Bigram(stem, word.stem_id), start..at + 1);
                    }
                }
            }
            while let Some(mention) = mentions.next_if(|mention| mention.sentence == number) {
                add(TermKind::Names, Key::Name(mention.entity as u32), mention.tokens.clone());
            }
            found.sort_unstable_by_key(|occurrence| (occurrence.term, occurrence.tokens.start));
            terms.occurrences.push(found);
        }
        terms
    }

    fn count(&mut self, kind: TermKind, key: Key, head: &'a Word, story: &Story, sentence: usize) -> usize {
        let id = *self.ids.entry(key).or_insert(self.all.len());
        if id == self.all.len() {
            self.all.push(Term { kind, head, sentences: 1, reports: 1, last_sentence: sentence });
        }
        let term = &mut self.all[id];
        let last = std::mem::replace(&mut term.last_sentence, sentence);
        term.sentences += u32::from(last != sentence);
        term.reports += u32::from(story.sentences[last].report != story.sentences[sentence].report);
        id
    }

    pub fn occurrences(&self, sentence: usize) -> &[Occurrence] {
        &self.occurrences[sentence]
    }

    /// The terms of a sentence in order, each with how often it occurs there.
    pub fn counts(&self, sentence: usize) -> impl Iterator<Item = (usize, f64)> {
        self.occurrences[sentence].chunk_by(|a, b| a.term == b.term).map(|same| (same[0].term, same.len() as f64))
    }

    /// The term of a word, if some sentence has it.
    pub fn unigram(&self, word: &Word) -> Option<usize> {
        self.ids.get(&Key::Unigram(word.stem_id)).copied().filter(|_| word.is_content)
    }
}
