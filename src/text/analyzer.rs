//! The channel: which term, if any, a word leaves behind.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize, Serializer};

use super::languages::Grammar;
use super::{Language, Meaning, fold, is_punctuation, is_unspaced, tokens};

/// A stemmer and a stop list. A model stores the one it was trained with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analyzer {
    #[serde(rename = "language")]
    grammar: Grammar,
    #[serde(serialize_with = "in_order")]
    stopwords: FxHashSet<String>,
}

fn in_order<S: Serializer>(words: &FxHashSet<String>, serializer: S) -> Result<S::Ok, S::Error> {
    words.iter().collect::<BTreeSet<_>>().serialize(serializer)
}

impl Analyzer {
    /// The language's stemmer and stop list, where it has them. Any language works without.
    pub fn new(language: Language) -> Self {
        let grammar = Grammar::from(language);
        let list = grammar.stop_list();
        Self { grammar, stopwords: FxHashSet::default() }.with_stopwords(&list)
    }

    /// Porter's 1980 stemmer and the 488-word stop list.
    pub fn english() -> Self {
        Self::new(Language::english())
    }

    /// Replaces the stop list. Spaces, commas or line breaks separate its words, and `#` starts a comment.
    pub fn with_stopwords(self, list: &str) -> Self {
        let lines = list.lines().filter_map(|line| line.split('#').next());
        // The characters of a Chinese word are tokens of their own, and one of them may be a negation.
        let is_whole = |entry: &&str| !entry.contains(is_unspaced) || tokens(entry).nth(1).is_none();
        let entries = lines.flat_map(|line| line.split([' ', '\t', ',', '，', '、'])).filter(is_whole);
        let words = entries.flat_map(tokens).map(|token| fold(token.text)).filter(|word| !is_punctuation(word));
        Self { stopwords: words.map(|word| self.grammar.normalise(&word).into()).collect(), ..self }
    }

    /// Whose stemmer it uses.
    pub fn language(&self) -> &Language {
        &self.grammar.language
    }

    /// The words that leave no term.
    pub fn stopwords(&self) -> impl ExactSizeIterator<Item = &str> {
        self.stopwords.iter().map(String::as_str).collect::<BTreeSet<_>>().into_iter()
    }

    /// Whether a [folded](fold) token is neither a stop word nor punctuation.
    pub fn is_content(&self, word: &str) -> bool {
        let is_listed = |word: &str| self.stopwords.contains(word);
        !is_punctuation(word) && !is_listed(word) && !self.grammar.is_variant(word, is_listed)
    }

    /// How a [folded](fold) token changes a claim, if it does.
    pub fn meaning(&self, word: &str) -> Option<Meaning> {
        self.grammar.meaning(word)
    }

    /// The stem of a [folded](fold) token. Stemming a stem again may change it.
    pub fn stem(&self, word: &str) -> String {
        let stem = self.grammar.stem(word);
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

    fn of(code: &str) -> Analyzer {
        Analyzer::new(code.parse().unwrap())
    }

    #[test]
    fn is_stored_as_a_code_and_a_list() {
        let config = bincode::config::standard();
        let bytes = bincode::serde::encode_to_vec(("de", vec!["der"]), config).unwrap();
        let analyzer = of("de").with_stopwords("der");
        assert_eq!(bincode::serde::encode_to_vec(&analyzer, config).unwrap(), bytes);
        assert_eq!(bincode::serde::decode_from_slice::<Analyzer, _>(&bytes, config).unwrap().0, analyzer);
    }

    #[test]
    fn elided_words_count_as_the_words_that_they_are() {
        assert_eq!(source(&of("fr"), "Qu’il boive l'eau d'un puits"), source(&of("fr"), "boive eau puits"));
        assert_eq!(source(&of("fr"), "S'il n'y va qu'avec eux"), "s'il n'y va");
        assert_eq!(source(&of("it"), "dell'acqua"), source(&of("it"), "acqua"));
    }

    #[test]
    fn arabic_spellings_and_clitics_share_a_stem() {
        let arabic = of("ar");
        for same in
            ["مدرسة المدرسة والمدرسة بالمدرسة للمدرسة وللمدرسة مَدْرَسَة مدرســة ﻣﺪﺭﺳﺔ", "أسعار اسعار الأسعار", "٣٫٥ 3.5"]
        {
            let stems: Vec<_> = arabic.terms(same).collect();
            assert_eq!(stems, vec![stems[0].clone(); same.split(' ').count()], "{same}");
        }
        assert_eq!(source(&arabic, "وفي، إلى الى؛ فِي أن ـ وهذا؟"), "");
        assert_eq!(source(&arabic, "ولم إن فلا"), "ولم إن فلا");
    }

    #[test]
    fn a_negation_shares_its_stem_with_no_other_word() {
        assert_eq!(source(&of("de"), "nicht Nichte"), "nicht nichte");
        assert_ne!(of("es").stem("nada"), of("es").stem("nadar"));
        assert_ne!(of("ta").stem("வரவில்லை"), of("ta").stem("வர"));
    }

    #[test]
    fn a_listed_word_of_several_characters_does_not_stop_each() {
        assert_eq!(source(&of("zh").with_stopwords("不但\n的\n"), "不高的坝"), "不 高 坝");
    }
}
