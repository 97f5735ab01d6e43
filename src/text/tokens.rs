//! Cuts text into tokens, and folds their spelling.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Signs that belong to the number beside them, and so are terms.
const NUMBER_SIGNS: [char; 5] = ['$', '£', '€', '¥', '%'];

/// A word, number or mark, as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Byte offset in the text that was cut.
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// The tokens of `text`. `one-on-one`, `didn't`, `4,000.5`, `10:30` and `U.S.` are one each, and `'s` is split off.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + span(&text[at..], |c| c.is_whitespace() || c.is_control() || is_invisible(c));
        let rest = &text[start..];
        let first = rest.chars().next()?;
        let length = if is_word_char(first) {
            initialism(rest).or_else(|| number(rest)).unwrap_or_else(|| word(rest))
        } else {
            mark(rest, first)
        };
        at = start + length;
        Some(Token { text: &text[start..at], start })
    })
}

/// A token with composed accents and straight quotes, so that look-alike spellings are equal.
pub fn spelling(token: &str) -> Cow<'_, str> {
    match token {
        "``" | "''" => "\"".into(),
        "`" => "'".into(),
        "…" => "...".into(),
        _ if token.is_ascii() => token.into(),
        _ => {
            let plain = |c| match c {
                '‘' | '’' => '\'',
                '“' | '”' | '„' => '"',
                '‐' | '‑' => '-',
                c => c,
            };
            token.chars().filter(|&c| !is_invisible(c)).map(plain).nfc().collect()
        }
    }
}

/// A token's [`spelling`] in lower case: the form that models and stop lists know it by.
pub fn fold(token: &str) -> String {
    spelling(token).to_lowercase()
}

/// Whether a token is neither a word, a number nor one of the signs `$ £ € ¥ %`.
pub fn is_punctuation(token: &str) -> bool {
    !token.chars().any(|c| c.is_alphanumeric() || NUMBER_SIGNS.contains(&c))
}

fn is_word_char(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphanumeric() } else { c.is_alphanumeric() || is_combining_mark(c) }
}

/// Soft hyphens, zero-width spaces, direction marks and stray byte-order marks.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn span(text: &str, accept: impl Fn(char) -> bool) -> usize {
    text.find(|c| !accept(c)).unwrap_or(text.len())
}

fn initialism(text: &str) -> Option<usize> {
    let letters = text.as_bytes().chunks_exact(2).take_while(|pair| pair[1] == b'.' && pair[0].is_ascii_alphabetic());
    Some(letters.count() * 2).filter(|&length| length >= 4)
}

/// Digits with inner separators. Plain digits are left to [`word`], for `10-year` and `11th`.
fn number(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let digits = |from: usize| bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let whole = digits(0);
    let mut end = whole;
    while end > 0 && matches!(bytes.get(end), Some(b'.' | b',' | b':')) && digits(end + 1) > 0 {
        end += 1 + digits(end + 1);
    }
    (end > whole).then_some(end)
}

fn word(text: &str) -> usize {
    let mut end = 0;
    loop {
        end += span(&text[end..], is_word_char);
        let mut after = text[end..].chars();
        match (after.next(), after.next()) {
            (Some(joiner @ ('-' | '\'' | '’' | '_' | '‐' | '‑' | '\u{ad}' | '\u{200c}' | '\u{200d}')), Some(next))
                if is_word_char(next) && possessive(&text[end..]).is_none() =>
            {
                end += joiner.len_utf8()
            }
            _ => return end,
        }
    }
}

fn possessive(text: &str) -> Option<usize> {
    let after = text.strip_prefix(['\'', '’'])?.strip_prefix(['s', 'S'])?;
    (!after.starts_with(is_word_char)).then_some(text.len() - after.len())
}

fn mark(text: &str, first: char) -> usize {
    let long = ["...", "--", "``", "''"].iter().find(|&mark| text.starts_with(mark));
    long.map(|mark| mark.len()).or_else(|| possessive(text)).unwrap_or(first.len_utf8())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(text: &str) -> String {
        tokens(text).map(|token| fold(token.text)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn keeps_compounds_numbers_and_initialisms_whole() {
        assert_eq!(
            cut("One-on-one, he didn't pay $4,000.5 at 10:30 in the U.S."),
            "one-on-one , he didn't pay $ 4,000.5 at 10:30 in the u.s."
        );
    }

    #[test]
    fn splits_off_possessives() {
        assert_eq!(cut("McDonald’s and Acme Inc.'s O'Shea"), "mcdonald 's and acme inc . 's o'shea");
    }

    #[test]
    fn look_alike_spellings_fold_together() {
        assert_eq!(cut("“Cafe\u{301}\u{a0}so\u{ad}ciety…”"), cut("``Café society...''"));
    }

    #[test]
    fn markers_are_ordinary_text() {
        assert_eq!(cut("<s> ||| [x]"), "< s > | | | [ x ]");
    }
}
