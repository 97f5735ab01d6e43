//! The channel: which term, if any, a word leaves behind.

use std::collections::BTreeSet;

use nltk_porter::{Mode, PorterStemmer};
use serde::{Deserialize, Serialize};

use super::{fold, is_punctuation, tokens};

/// A stemmer and a stop list. A model stores the one it was trained with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analyzer {
    language: String,
    stopwords: BTreeSet<String>,
}

impl Analyzer {
    /// Porter's 1980 stemmer and the 488-word stop list.
    pub fn english() -> Self {
        Self { language: "en".into(), stopwords: BTreeSet::new() }.with_stopwords(include_str!("stopwords-en.txt"))
    }

    /// Replaces the stop list. Spaces, commas or line breaks separate its words, and `#` starts a comment.
    pub fn with_stopwords(self, list: &str) -> Self {
        let lines = list.lines().filter_map(|line| line.split('#').next());
        let words = lines.flat_map(tokens).map(|token| fold(token.text)).filter(|word| !is_punctuation(word));
        Self { stopwords: words.collect(), ..self }
    }

    /// The ISO 639-1 code of the language.
    pub fn language(&self) -> &str {
        &self.language
    }

    pub fn stopwords(&self) -> impl ExactSizeIterator<Item = &str> {
        self.stopwords.iter().map(String::as_str)
    }

    /// Whether a [folded](fold) token is neither a stop word nor punctuation.
    pub fn is_content(&self, word: &str) -> bool {
        !is_punctuation(word) && !self.stopwords.contains(word)
    }

    /// The stem of a [folded](fold) token. Stemming a stem again may change it.
    pub fn stem(&self, word: &str) -> String {
        let stem = PorterStemmer::new(Mode::Original).stem(word);
        if stem.is_empty() { word.into() } else { stem }
    }

    /// The stem of a [folded](fold) content word.
    pub fn term(&self, word: &str) -> Option<String> {
        self.is_content(word).then(|| self.stem(word))
    }

    /// The terms of a sentence, in order.
    pub fn terms<'a>(&'a self, sentence: &'a str) -> impl Iterator<Item = String> + 'a {
        tokens(sentence).filter_map(|token| self.term(&fold(token.text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(analyzer: &Analyzer, sentence: &str) -> String {
        analyzer.terms(sentence).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn gives_the_published_pair() {
        let sentence = "Royal Mail has doubled its profits to 321 million despite a huge fall in the number of letters being posted.";
        assert_eq!(
            source(&Analyzer::english(), sentence),
            "royal mail ha doubl profit 321 million huge fall number letter post"
        );
    }

    #[test]
    fn the_stop_list_has_the_published_size() {
        assert_eq!(Analyzer::english().stopwords().len(), 488);
    }

    #[test]
    fn a_word_is_never_stemmed_to_nothing() {
        assert_eq!(source(&Analyzer::english(), "Model S"), "model s");
    }

    #[test]
    fn a_stop_list_replaces_the_default() {
        let analyzer = Analyzer::english().with_stopwords("# animals\nCats, dogs\n");
        assert_eq!(source(&analyzer, "The cats saw the animals"), "the saw the anim");
    }
}
