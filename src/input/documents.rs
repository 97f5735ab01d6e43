//! Articles.

use serde::{Deserialize, Serialize};

use super::Id;
use crate::text::Language;

/// An article. Only `text` is needed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    /// Passed on to the sentences that are taken from it.
    pub id: Option<Id>,
    /// The headline, which helps to choose sentences and is never one of them.
    pub title: Option<String>,
    /// As ISO 8601 writes it, so that text order is time order.
    pub date: Option<String>,
    /// The ISO 639-1 code of the language.
    pub lang: Option<String>,
    /// Prose, hard-wrapped or not.
    pub text: String,
    /// The text in English. A translation without its original has an empty `text`.
    pub translation: Option<String>,
    /// Pairs of a line of `text` and a line of `translation`, counted from 0 without the blank ones.
    pub alignment: Option<Vec<(usize, usize)>>,
}

impl Document {
    /// An article with no id, title, date or language.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// The language that `lang` names, if it names one.
    pub fn language(&self) -> Option<Language> {
        let is_named = |language: &Language| !matches!(language.code(), "und" | "unk" | "mul" | "nan" | "xx");
        self.lang.as_ref()?.parse().ok().filter(is_named)
    }
}
