//! Analyses each spelling once.

use std::borrow::Cow;
use std::sync::Arc;

use super::names::NameRole;
use super::{Analyzer, Case, Language, Meaning, TokenMap, fold, is_punctuation};

/// A cache forgets everything when it has this many spellings, so that a stream of clusters has bounded memory.
const MAX_SPELLINGS: usize = 100_000;
/// The caches of other languages are dropped when there are this many.
const MAX_LANGUAGES: usize = 16;

/// What a token's spelling alone says about it.
#[derive(Debug)]
pub struct Word {
    /// See [`fold`].
    pub folded: Box<str>,
    /// A stop word is its own stem.
    pub stem: Box<str>,
    /// Equal for equal stems. It depends on what the cache saw before, so its order means nothing.
    pub stem_id: u32,
    /// Its pattern of capitals.
    pub case: Case,
    /// Whether it leaves a term.
    pub is_content: bool,
    /// Whether it is only marks.
    pub is_punctuation: bool,
    /// How it bears on a claim, if it does.
    pub meaning: Option<Meaning>,
    pub(super) role: NameRole,
}

impl Word {
    /// Whether it is capitalised and may stand before a person's name.
    pub fn is_title(&self) -> bool {
        self.role == NameRole::Title
    }
}

/// An [`Analyzer`] with a memory. Each thread keeps its own.
pub struct WordCache<'a> {
    analyzer: Cow<'a, Analyzer>,
    words: TokenMap<Arc<Word>>,
    stem_ids: TokenMap<u32>,
}

impl<'a> WordCache<'a> {
    /// An empty cache, for `analyzer`'s language.
    pub fn new(analyzer: &'a Analyzer) -> Self {
        Self::with(Cow::Borrowed(analyzer))
    }

    fn with(analyzer: Cow<'a, Analyzer>) -> Self {
        Self { analyzer, words: TokenMap::default(), stem_ids: TokenMap::default() }
    }

    /// Each spelling is analysed once.
    #[inline]
    pub fn word(&mut self, token: &str) -> Arc<Word> {
        self.words.get(token).cloned().unwrap_or_else(|| self.analyse(token))
    }

    fn analyse(&mut self, token: &str) -> Arc<Word> {
        let (folded, case) = (fold(token), Case::of(token));
        let is_content = self.analyzer.is_content(&folded);
        // Stemming costs more than all the rest, so it is left out where it can be.
        let stem = match self.words.get(&folded) {
            Some(lower_case) => lower_case.stem.clone(),
            None if is_content => self.analyzer.stem(&folded).into(),
            None => folded.as_str().into(),
        };
        let next_id = self.stem_ids.count() as u32;
        let word = Arc::new(Word {
            stem_id: self.stem_ids.get_or_insert_with(&stem, || next_id),
            stem,
            case,
            is_content,
            is_punctuation: is_punctuation(&folded),
            meaning: self.analyzer.meaning(&folded),
            role: NameRole::of(&folded, case),
            folded: folded.into(),
        });
        self.words.insert(token, word.clone());
        word
    }

    /// One word for each of the [`tokens`](super::tokens) of a text.
    pub fn words(&mut self, text: &str) -> Vec<Arc<Word>> {
        let mut words = Vec::with_capacity(text.len() / 4);
        words.extend(super::tokens(text).map(|token| self.word(token.text)));
        words
    }

    /// Frees the memory if it has grown large. Stem ids from before and after cannot be compared.
    pub fn trim(&mut self) {
        if self.words.count() > MAX_SPELLINGS {
            *self = Self::with(self.analyzer.clone());
        }
    }
}

/// A cache for one analyzer's language, and for each other language one with its built-in analyzer.
pub struct WordCaches<'a>(Vec<WordCache<'a>>);

impl<'a> WordCaches<'a> {
    /// The other languages are added as they are met.
    pub fn new(own: &'a Analyzer) -> Self {
        Self(vec![WordCache::new(own)])
    }

    /// See [`WordCache::trim`].
    pub fn trim(&mut self) {
        self.0.iter_mut().for_each(WordCache::trim);
    }

    /// That of the analyzer that it was made with.
    pub fn own_language(&self) -> &Language {
        self.0[0].analyzer.language()
    }

    /// The cache for a language, which is made when first asked for.
    pub fn of(&mut self, language: &Language) -> &mut WordCache<'a> {
        let at = self.0.iter().position(|cache| cache.analyzer.language() == language).unwrap_or_else(|| {
            if self.0.len() > MAX_LANGUAGES {
                self.0.truncate(1);
            }
            self.0.push(WordCache::with(Cow::Owned(Analyzer::new(language.clone()))));
            self.0.len() - 1
        });
        &mut self.0[at]
    }
}
