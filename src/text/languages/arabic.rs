//! Arabic's optional marks, variant letters and clitics.

use unicode_normalization::UnicodeNormalization;

/// The article, alone and after the prepositions that are written against it.
const ARTICLES: [&str; 5] = ["بال", "كال", "فال", "لل", "ال"];

/// A word without its vowel marks and stretching strokes, and with letters in place of their printed shapes.
pub(super) fn letters(word: &str) -> String {
    let is_optional = |c: &char| matches!(c, '\u{640}' | '\u{64b}'..='\u{652}' | '\u{670}') || c.is_whitespace();
    word.nfkc().filter(|c| !is_optional(c)).collect()
}

/// Its [`letters`], with one alef for all, Arabic letters for their Persian look-alikes, and ASCII numbers.
pub(super) fn normalise(word: &str) -> String {
    let digit = |c: char, zero: char| char::from(b'0' + (c as u32 - zero as u32) as u8);
    let plain = |c| match c {
        'أ' | 'إ' | 'آ' | 'ٱ' => 'ا',
        'ی' => 'ي',
        'ک' => 'ك',
        '٠'..='٩' => digit(c, '٠'),
        '۰'..='۹' => digit(c, '۰'),
        '٫' => '.',
        '٬' => ',',
        '٪' => '%',
        c => c,
    };
    letters(word).chars().map(plain).collect()
}

/// What follows the conjunction "and".
pub(super) fn after_and(word: &str) -> Option<&str> {
    after(word, "و", 2)
}

/// What follows the conjunction "and" or "so".
pub(super) fn after_conjunction(word: &str) -> Option<&str> {
    after_and(word).or_else(|| after(word, "ف", 2))
}

/// A word without "and" and the article. Short words keep them, as they are then more often part of the root.
pub(super) fn without_proclitics(word: &str) -> &str {
    let word = after(word, "و", 3).unwrap_or(word);
    ARTICLES.iter().find_map(|article| after(word, article, 2)).unwrap_or(word)
}

fn after<'a>(word: &'a str, prefix: &str, fewest_letters: usize) -> Option<&'a str> {
    word.strip_prefix(prefix).filter(|rest| rest.chars().count() >= fewest_letters)
}
