//! The terms of each article, as numbers that depend on nothing else in the feed.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::input::Document;
use crate::model::Model;
use crate::text::{Language, Word, WordCaches, is_figure, is_unspaced, tokens};

/// Enough that most of their words are repeats.
const DOCUMENTS_AT_ONCE: usize = 2000;

/// The hash of a stem and its language, so that articles in two languages share nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Term(pub u64);

impl Term {
    fn new(language: &Language, before: &str, word: &Word) -> Self {
        Self(FxBuildHasher.hash_one((language.code(), before, &*word.stem)) & !1 | u64::from(is_figure(&word.folded)))
    }

    pub fn is_figure(self) -> bool {
        self.0 & 1 == 1
    }
}

/// Those of an article's title, and then those of its text, in order.
pub(super) struct Terms {
    pub all: Vec<Term>,
    pub in_title: usize,
    pub language: Language,
}

impl Terms {
    pub fn title(&self) -> &[Term] {
        &self.all[..self.in_title]
    }

    pub fn body(&self) -> &[Term] {
        &self.all[self.in_title..]
    }
}

/// For each term in the model's language, the share of the model's documents that have it.
pub(super) struct Vocabulary {
    pub shares: FxHashMap<Term, f32>,
    /// How many documents those shares rest on.
    pub documents: f32,
}

/// `given` is the language of documents that do not name their own.
pub(super) fn read(model: &Model, documents: &[Document], given: Option<&Language>) -> (Vec<Terms>, Vocabulary) {
    let read_share = |documents: &[Document]| {
        let mut reader = TermReader { model, caches: WordCaches::new(model.analyzer()), shares: FxHashMap::default() };
        (documents.iter().map(|document| reader.read(document, given)).collect::<Vec<_>>(), reader.shares)
    };
    let (terms, shares): (Vec<_>, Vec<_>) = documents.par_chunks(DOCUMENTS_AT_ONCE).map(read_share).unzip();
    let vocabulary = Vocabulary { shares: shares.into_iter().flatten().collect(), documents: model.documents() as f32 };
    (terms.into_iter().flatten().collect(), vocabulary)
}

struct TermReader<'a> {
    model: &'a Model,
    caches: WordCaches<'a>,
    shares: FxHashMap<Term, f32>,
}

impl TermReader<'_> {
    fn read(&mut self, document: &Document, given: Option<&Language>) -> Terms {
        let (language, text) = match document.translation.as_ref().filter(|text| !text.trim().is_empty()) {
            Some(translation) => (Some(Language::english()), translation),
            None => {
                let named = document.language().or_else(|| given.cloned());
                (named.or_else(|| Language::detect(&document.text)), &document.text)
            }
        };
        let language = language.unwrap_or_else(|| self.caches.own_language().clone());
        let mut all = Vec::new();
        self.extend(&mut all, document.title.as_deref().unwrap_or(""), &language);
        let in_title = all.len();
        self.extend(&mut all, text, &language);
        all.shrink_to_fit();
        Terms { all, in_title, language }
    }

    fn extend(&mut self, terms: &mut Vec<Term>, text: &str, language: &Language) {
        let is_modelled = language == self.caches.own_language();
        let (cache, mut letter_before) = (self.caches.of(language), "");
        for token in tokens(text) {
            let word = cache.word(token.text);
            // In a script without spaces a token is one letter, which says little without its neighbour.
            let is_letter = !word.is_punctuation && token.text.starts_with(is_unspaced);
            let before = std::mem::replace(&mut letter_before, if is_letter { token.text } else { "" });
            if word.is_content {
                let term = Term::new(language, if is_letter { before } else { "" }, &word);
                if is_modelled && !is_letter {
                    self.shares.entry(term).or_insert_with(|| (-self.model.idf(&word.stem)).exp());
                }
                terms.push(term);
            }
        }
    }
}
