//! A cluster of articles, analysed once for every method.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::article::Article;
use super::standing::{Paragraph, Standing};
use crate::input::{Document, Layout};
use crate::text::{Mention, Names, Word, WordCache};
use crate::{Error, Result};

pub(super) struct Story<'a> {
    /// In time order where every document has a date. Reprints and empty documents are left out.
    pub reports: Vec<Report<'a>>,
    /// The sentences of all the reports, in order.
    pub sentences: Vec<Sentence<'a>>,
    mentions: OnceLock<Vec<Mention>>,
}

/// One document's part in a story.
pub(super) struct Report<'a> {
    pub document: &'a Document,
    /// Its place among the documents as they were given.
    pub number: usize,
    pub headline: Vec<Arc<Word>>,
    pub sentences: Range<usize>,
}

pub(super) struct Sentence<'a> {
    pub report: usize,
    pub text: &'a str,
    /// The byte offset of `text` in its document.
    pub start: usize,
    /// One for each of the [`tokens`](crate::text::tokens) of `text`.
    pub words: Vec<Arc<Word>>,
    pub standing: Standing,
}

impl<'a> Story<'a> {
    pub fn new(documents: &'a [Document], layout: Layout, cache: &mut WordCache) -> Result<Self> {
        [Article::of, Article::unfiltered]
            .into_iter()
            .map(|read| Self::read(documents, |document| read(document, layout), cache))
            .find(|story| !story.sentences.is_empty())
            .ok_or_else(|| Error::invalid("there is no text to summarize"))
    }

    fn read(documents: &'a [Document], article: impl Fn(&'a Document) -> Article<'a>, cache: &mut WordCache) -> Self {
        let mut in_order: Vec<(usize, &Document)> = documents.iter().enumerate().collect();
        if documents.iter().all(|document| document.date.is_some()) {
            in_order.sort_by_key(|(_, document)| &document.date);
        }
        let mut story = Self { reports: Vec::new(), sentences: Vec::new(), mentions: OnceLock::new() };
        let mut texts_seen: FxHashSet<Vec<u32>> = FxHashSet::default();
        for (number, document) in in_order {
            let Article { headline, paragraphs } = article(document);
            let (report, first) = (story.reports.len(), story.sentences.len());
            for ranges in paragraphs {
                let mut paragraph = Paragraph::default();
                for range in ranges {
                    let (start, text) = (range.start, &document.text[range]);
                    let words = cache.words(text);
                    let standing = paragraph.standing(text, &words);
                    if words.iter().any(|word| !word.is_punctuation) {
                        story.sentences.push(Sentence { report, text, start, words, standing });
                    }
                }
            }
            let sentences = first..story.sentences.len();
            let text = story.sentences[first..].iter().flat_map(|sentence| stems(&sentence.words)).collect();
            if !sentences.is_empty() && texts_seen.insert(text) {
                let headline = cache.words(headline.unwrap_or(""));
                story.reports.push(Report { document, number, headline, sentences });
            } else {
                story.sentences.truncate(first);
            }
        }
        story
    }

    /// The names of all the sentences, in order.
    pub fn mentions(&self) -> &[Mention] {
        self.mentions.get_or_init(|| {
            let sentences: Vec<_> =
                self.sentences.iter().map(|sentence| (sentence.report, &sentence.words[..])).collect();
            Names::find(&sentences).mentions
        })
    }

    pub fn mentions_in(&self, sentence: usize) -> &[Mention] {
        let first = |sentence: usize| self.mentions().partition_point(|mention| mention.sentence < sentence);
        &self.mentions()[first(sentence)..first(sentence + 1)]
    }

    /// Whether the sentences that stand alone are too few to be choosy.
    pub fn has_little_choice(&self, budget: usize) -> bool {
        let standing_alone = self.sentences.iter().filter(|sentence| sentence.standing == Standing::Alone);
        standing_alone.map(|sentence| sentence.words.len()).sum::<usize>() / 2 < budget
    }

    /// How many sentences of its report come before a sentence.
    pub fn position(&self, sentence: usize) -> usize {
        sentence - self.reports[self.sentences[sentence].report].sentences.start
    }
}

/// The stem ids of all words but punctuation.
pub(super) fn stems<'w>(words: impl IntoIterator<Item = &'w Arc<Word>>) -> impl Iterator<Item = u32> {
    words.into_iter().filter(|word| !word.is_punctuation).map(|word| word.stem_id)
}
