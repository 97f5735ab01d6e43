//! How one language's words are compared and stemmed.

use std::borrow::Cow;

use rust_stemmers::Stemmer;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::profile::{ENGLISH_STOP_LIST, Profile};
use super::{Language, arabic, porter};
use crate::text::{Meaning, meaning};

/// The rules of a language, for [folded](crate::text::fold) tokens. It is stored as the language's code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Language", into = "Language")]
pub(in crate::text) struct Grammar {
    pub language: Language,
    profile: Option<&'static Profile>,
    meanings: FxHashMap<&'static str, Meaning>,
    elided: Vec<&'static str>,
    negating_endings: Vec<&'static str>,
}

impl From<Language> for Grammar {
    fn from(language: Language) -> Self {
        let profile = Profile::of(language.code());
        let words = |label| profile.into_iter().flat_map(|profile| profile.words(label)).collect();
        let meanings = profile.into_iter().flat_map(Profile::meanings).collect();
        Self { language, profile, meanings, elided: words("elided"), negating_endings: words("negating endings") }
    }
}

impl From<Grammar> for Language {
    fn from(grammar: Grammar) -> Self {
        grammar.language
    }
}

impl Grammar {
    /// The built-in stop list. Outside English, no word that changes a claim is on it.
    pub fn stop_list(&self) -> Cow<'static, str> {
        if self.language.is_english() {
            return ENGLISH_STOP_LIST.into();
        }
        let words = self.profile.into_iter().flat_map(Profile::function_words);
        words.filter(|word| self.meaning(word).is_none()).collect::<Vec<_>>().join(" ").into()
    }

    /// One spelling for all those that writers use for a word. It may lose distinctions, so it is never printed.
    pub fn normalise<'a>(&self, word: &'a str) -> Cow<'a, str> {
        match self.language.code() {
            _ if word.is_ascii() => word.into(),
            "ar" => arabic::normalise(word).into(),
            // The stemmer and the stop list know only the older letters, with cedillas.
            "ro" => word.replace('ș', "ş").replace('ț', "ţ").into(),
            // What lower-casing leaves of the dot on `İ`.
            "tr" => word.replace('\u{307}', "").into(),
            _ => word.into(),
        }
    }

    /// What follows an article or a conjunction that is written against its word, as in `l'eau`.
    fn after_clitic<'a>(&self, word: &'a str) -> Option<&'a str> {
        match self.language.code() {
            "ar" => arabic::after_and(word),
            _ => self.elided.iter().find_map(|elided| word.strip_prefix(elided)),
        }
    }

    /// Whether a word is a `listed` one in another spelling or after a clitic, with no meaning of its own.
    pub fn is_variant(&self, word: &str, listed: impl Fn(&str) -> bool) -> bool {
        self.profile.is_some() && {
            let normal = self.normalise(word);
            (listed(&normal) || self.after_clitic(&normal).is_some_and(listed)) && self.meaning(word).is_none()
        }
    }

    pub fn meaning(&self, word: &str) -> Option<Meaning> {
        let listed = |word: &str| self.meanings.get(word).copied();
        match self.language.code() {
            "en" => meaning(word),
            // Only its hamza tells "if" from "that", so the lists hold each spelling.
            "ar" => {
                let word = arabic::letters(word);
                listed(&word).or_else(|| listed(arabic::after_conjunction(&word)?))
            }
            _ if self.negating_endings.iter().any(|ending| word.ends_with(ending)) => {
                listed(word).or(Some(Meaning::ClauseNegation))
            }
            _ => {
                let word = self.normalise(word);
                listed(&word).or_else(|| word.split_inclusive('\'').find_map(listed))
            }
        }
    }

    /// Empty if the stemmer leaves nothing.
    pub fn stem(&self, word: &str) -> String {
        if self.language.is_english() {
            return porter::stem(word);
        }
        let Some(algorithm) = self.profile.and_then(|profile| profile.stemmer) else { return word.into() };
        // The decoder may put any word for another with its stem, so one that changes a claim shares its stem with
        // none that does not: German `nicht` and `Nichte` stay apart.
        if self.meaning(word).is_some() {
            return word.into();
        }
        let normal = self.normalise(word);
        let core = match self.language.code() {
            "ar" => arabic::without_proclitics(&normal),
            // An apostrophe sets a name off from its endings.
            "tr" => normal.split('\'').next().unwrap_or(&normal),
            _ => self.after_clitic(&normal).unwrap_or(&normal),
        };
        let stem = Stemmer::create(algorithm).stem(core);
        if self.meaning(&stem).is_some() { word.into() } else { stem.into() }
    }
}
