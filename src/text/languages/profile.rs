//! The stemmer and the word lists of each language.
//!
//! A line of a file in `words/` is a label, a colon and some words. `stop` adds to the stop list, and `content` takes
//! from a borrowed one. `elided` words are written against the next. The other labels name a [`Meaning`].

use rust_stemmers::Algorithm::{self, *};

use crate::text::Meaning;

pub(super) const ENGLISH_STOP_LIST: &str = include_str!("../stopwords-en.txt");

const MEANINGS: [(&str, Meaning); 7] = [
    ("negation", Meaning::ClauseNegation),
    ("denial", Meaning::Denial),
    ("hedge", Meaning::Hedge),
    ("condition", Meaning::Condition),
    ("alternative", Meaning::Alternative),
    ("relation", Meaning::Relation),
    ("quantity", Meaning::Quantity),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum StopList {
    /// Only the file's words.
    Own,
    /// Also NLTK's, through the `stop-words` crate.
    Borrowed,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Profile {
    pub code: &'static str,
    pub stemmer: Option<Algorithm>,
    stop_list: StopList,
    words: &'static str,
}

macro_rules! profile {
    ($code:literal, $stemmer:expr, $stop_list:ident) => {
        Profile {
            code: $code,
            stemmer: $stemmer,
            stop_list: StopList::$stop_list,
            words: include_str!(concat!("words/", $code, ".txt")),
        }
    };
}

/// The more widely written come first, and win a tie in detection.
pub(super) const PROFILES: &[Profile] = &[
    profile!("es", Some(Spanish), Own),
    profile!("fr", Some(French), Own),
    profile!("de", Some(German), Own),
    profile!("pt", Some(Portuguese), Borrowed),
    profile!("it", Some(Italian), Borrowed),
    profile!("nl", Some(Dutch), Borrowed),
    profile!("tr", Some(Turkish), Borrowed),
    profile!("pl", None, Own),
    profile!("cs", None, Own),
    profile!("ro", Some(Romanian), Borrowed),
    profile!("hu", Some(Hungarian), Borrowed),
    profile!("sv", Some(Swedish), Borrowed),
    profile!("da", Some(Danish), Borrowed),
    profile!("no", Some(Norwegian), Borrowed),
    profile!("fi", Some(Finnish), Borrowed),
    profile!("ar", Some(Arabic), Own),
    profile!("el", Some(Greek), Own),
    profile!("he", None, Own),
    profile!("hi", None, Own),
    profile!("ja", None, Own),
    profile!("ru", Some(Russian), Borrowed),
    profile!("ta", Some(Tamil), Borrowed),
    profile!("zh", None, Own),
];

impl Profile {
    pub fn of(code: &str) -> Option<&'static Self> {
        PROFILES.iter().find(|profile| profile.code == code)
    }

    pub fn words(&self, label: &'static str) -> impl Iterator<Item = &'static str> + use<> {
        let lines = self.words.lines().filter_map(move |line| line.strip_prefix(label)?.strip_prefix(':'));
        lines.flat_map(str::split_whitespace)
    }

    pub fn meanings(&self) -> impl Iterator<Item = (&'static str, Meaning)> {
        MEANINGS.into_iter().flat_map(|(label, meaning)| self.words(label).map(move |word| (word, meaning)))
    }

    /// The stop list, before the words that have a meaning are taken out.
    pub fn function_words(&self) -> impl Iterator<Item = &'static str> + use<> {
        let borrowed = if self.stop_list == StopList::Borrowed { stop_words::get(self.code) } else { &[] };
        let content: Vec<_> = self.words("content").collect();
        borrowed.iter().copied().filter(move |word| !content.contains(word)).chain(self.words("stop"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{fold, tokens};

    #[test]
    fn every_line_has_a_known_label_and_words_that_are_folded_tokens() {
        let labels = ["stop", "content", "elided", "negating endings"];
        for line in PROFILES.iter().flat_map(|profile| profile.words.lines()) {
            let (label, words) = line.split_once(": ").unwrap();
            assert!(labels.contains(&label) || MEANINGS.iter().any(|meaning| meaning.0 == label), "{line}");
            for word in words.split(' ') {
                assert_eq!(fold(word), word);
                assert_eq!(tokens(word.trim_end_matches('\'')).count(), 1, "{word}");
            }
        }
    }
}
