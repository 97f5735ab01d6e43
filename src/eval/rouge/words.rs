//! What ROUGE takes for a word, and where a length limit falls.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::text::is_unspaced;

/// What words are made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tokens {
    /// Letters, digits and their marks in any script; one character at a time in scripts without spaces
    #[default]
    Unicode,
    /// Only a to z and 0 to 9, as in ROUGE-1.5.5
    Ascii,
}

/// How much of a summary, and of each reference, is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Words as spaces separate them. In a script without spaces, each character is one.
    Words(usize),
    /// Line breaks are not counted.
    Bytes(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Space,
    Punctuation,
    /// A letter or digit of a script with spaces.
    Letter,
    /// A letter of a script without spaces.
    Unspaced,
    /// A combining mark or an invisible joiner, which belongs to the character before it.
    Attached,
}

impl Tokens {
    fn kind(self, c: char) -> Kind {
        match c {
            'a'..='z' | 'A'..='Z' | '0'..='9' => Kind::Letter,
            ' ' | '\t'..='\r' => Kind::Space,
            _ if c.is_ascii() || self == Self::Ascii => Kind::Punctuation,
            _ if c.is_whitespace() => Kind::Space,
            _ if is_invisible(c) => Kind::Attached,
            _ => match c.general_category_group() {
                GeneralCategoryGroup::Mark => Kind::Attached,
                GeneralCategoryGroup::Number if c.general_category() == GeneralCategory::DecimalNumber => Kind::Letter,
                GeneralCategoryGroup::Letter | GeneralCategoryGroup::Number if is_unspaced(c) => Kind::Unspaced,
                GeneralCategoryGroup::Letter => Kind::Letter,
                _ => Kind::Punctuation,
            },
        }
    }

    /// The words of a text as they are written.
    pub(super) fn words(self, mut text: &str) -> impl Iterator<Item = &str> {
        std::iter::from_fn(move || {
            let mut kinds = text.char_indices().map(|(at, c)| (at, self.kind(c)));
            let (start, first) = kinds.find(|(_, kind)| matches!(kind, Kind::Letter | Kind::Unspaced))?;
            let goes_on = |kind| kind == Kind::Attached || kind == Kind::Letter && first == Kind::Letter;
            let end = kinds.find(|&(_, kind)| !goes_on(kind)).map_or(text.len(), |(at, _)| at);
            let word = &text[start..end];
            text = &text[end..];
            Some(word)
        })
    }

    /// The start of a sentence that has at most `most` words, and how many it has.
    fn first_words(self, sentence: &str, most: usize) -> (&str, usize) {
        let (mut count, mut before) = (0, Kind::Space);
        for (at, c) in sentence.char_indices() {
            let kind = self.kind(c);
            let opens_word = match (before, kind) {
                // ROUGE-1.5.5 counts indentation as a word.
                (_, Kind::Space) => at == 0 && !sentence.trim().is_empty(),
                (Kind::Space, _) | (Kind::Letter, Kind::Unspaced) | (Kind::Unspaced, Kind::Letter | Kind::Unspaced) => {
                    true
                }
                _ => false,
            };
            if opens_word && count == most {
                return (&sentence[..at], count);
            }
            count += usize::from(opens_word);
            if before == Kind::Space || !matches!(kind, Kind::Punctuation | Kind::Attached) {
                before = kind;
            }
        }
        (sentence, count)
    }
}

impl Limit {
    /// The sentences within the limit, the last one cut short.
    pub(super) fn cut<'a>(self, sentences: &[&'a str], tokens: Tokens) -> Vec<&'a str> {
        let (Self::Words(mut left) | Self::Bytes(mut left)) = self;
        let kept = sentences.iter().map_while(|sentence| {
            let (start, size) = match self {
                _ if left == 0 => return None,
                Self::Words(_) => tokens.first_words(sentence, left),
                Self::Bytes(_) => (first_bytes(sentence, left), sentence.len().min(left)),
            };
            left -= size;
            Some(start)
        });
        kept.collect()
    }
}

/// The sentences that ROUGE-L and ROUGE-W search under a byte limit. ROUGE-1.5.5 holds each sentence to the limit
/// rather than their sum, and published scores rest on that.
pub(super) fn cut_at_first_long_sentence<'a>(sentences: &[&'a str], bytes: usize) -> Vec<&'a str> {
    let count = sentences.iter().position(|sentence| sentence.len() >= bytes).map_or(sentences.len(), |at| at + 1);
    sentences[..count].iter().map(|sentence| first_bytes(sentence, bytes)).collect()
}

fn first_bytes(text: &str, most: usize) -> &str {
    (0..=most.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

/// The form in which words are compared: lower case, one encoding of each letter, and no optional marks.
pub(super) fn comparable(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let letters = word.nfkc().filter(|&c| !is_invisible(c) && !is_optional_mark(c));
    letters.map(|c| if c == 'İ' { 'i' } else { c }).collect::<String>().to_lowercase()
}

/// Soft hyphens, joiners, direction marks and variation selectors.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200c}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Hebrew's and Arabic's vowel points, which most writers leave out, and Arabic's stretching stroke.
fn is_optional_mark(c: char) -> bool {
    matches!(c, '\u{591}'..='\u{5c7}' | '\u{640}' | '\u{64b}'..='\u{652}' | '\u{670}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(tokens: Tokens, text: &str) -> String {
        tokens.words(text).map(comparable).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn english_is_cut_at_every_mark_in_both_modes() {
        for tokens in [Tokens::Unicode, Tokens::Ascii] {
            assert_eq!(words(tokens, "U.S.-led—“didn’t” pay_off $4,000½™"), "u s led didn t pay off 4 000");
        }
    }

    #[test]
    fn words_of_other_scripts_stay_whole() {
        assert_eq!(words(Tokens::Unicode, "ŘEKA stoupla, Pr\u{30c}ehra\u{ad}da"), "řeka stoupla přehrada");
        assert_eq!(words(Tokens::Unicode, "नदी में बाढ़ आई। २०"), "नदी में बाढ़ आई २०");
        assert_eq!(words(Tokens::Unicode, "فَاضَ النهـــر، أمس"), "فاض النهر أمس");
        assert_eq!(words(Tokens::Ascii, "Řeka नदी café"), "eka caf");
    }

    #[test]
    fn scripts_without_spaces_go_by_character() {
        assert_eq!(words(Tokens::Unicode, "河水上涨２０cm。ダム"), "河 水 上 涨 20cm ダ ム");
        assert_eq!(words(Tokens::Unicode, "ที่นี่"), "ที่ นี่");
    }

    #[test]
    fn limits_run_across_sentences() {
        let cut = |limit: Limit, sentences: &[&'static str]| limit.cut(sentences, Tokens::Unicode).join("|");
        assert_eq!(cut(Limit::Words(4), &["one-on-one talks", "- then more", "never"]), "one-on-one talks|- then ");
        assert_eq!(cut(Limit::Words(2), &[" indented line"]), " indented ");
        assert_eq!(cut(Limit::Words(4), &["“河水，涨20米了"]), "“河水，涨20");
        assert_eq!(cut(Limit::Bytes(8), &["rain", "café", "never"]), "rain|caf");
    }

    #[test]
    fn the_summarizers_budget_counts_the_same_words() {
        use rand::seq::IndexedRandom;
        let mut random = <rand_chacha::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(1);
        let alphabet: Vec<char> = "a7é 河ダー。“-ที่๓２，".chars().collect();
        for _ in 0..2000 {
            let text: String = (0..8).filter_map(|_| alphabet.choose(&mut random)).collect();
            let text = text.trim();
            assert_eq!(crate::text::word_count(text), Tokens::Unicode.first_words(text, usize::MAX).1, "{text}");
        }
    }
}
