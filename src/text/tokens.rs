//! Cuts text into tokens, and folds their spelling.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::script::{is_arabic_letter, is_hebrew_letter, is_unspaced_letter};

/// Signs that belong to the number beside them, and so are terms.
const NUMBER_SIGNS: [char; 7] = ['$', '£', '€', '¥', '%', '٪', '％'];
/// Arabic's stretching stroke, which alone is a dash.
const TATWEEL: char = '\u{640}';

/// A word, number or mark, as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// As it was written.
    pub text: &'a str,
    /// Byte offset in the text that was cut.
    pub start: usize,
}

impl Token<'_> {
    /// The byte offset just after it.
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// The tokens of `text`. `one-on-one`, `didn't`, `4,000.5`, `10:30` and `U.S.` are one each, and `'s` is split off.
/// In a script without spaces, each letter is one.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        if let Some(token) = plain_word(text, at) {
            at = token.end();
            return Some(token);
        }
        let start = at + span(&text[at..], |c| c.is_whitespace() || c.is_control() || is_invisible(c));
        let rest = &text[start..];
        let first = rest.chars().next()?;
        let length = if first.is_ascii_alphanumeric() {
            initialism(rest).or_else(|| number(rest)).unwrap_or_else(|| word(rest, is_word_char))
        } else if first.is_ascii() {
            mark(rest, first)
        } else {
            beyond_ascii(rest, first)
        };
        at = start + length;
        Some(Token { text: &text[start..at], start })
    })
}

/// A short cut for the commonest token: a space, ASCII letters, and then a space or a comma.
#[inline]
fn plain_word(text: &str, at: usize) -> Option<Token<'_>> {
    let (&[b' ', ref rest @ ..], start) = (text.as_bytes()[at..].first_chunk::<17>()?, at + 1) else { return None };
    // All sixteen bytes are tested at once, so the word's length costs no mispredicted branch.
    let stops = rest.map(|byte| if byte.is_ascii_alphabetic() { 0 } else { u8::MAX });
    let length = u128::from_le_bytes(stops).trailing_zeros() as usize / 8;
    (length > 0 && matches!(rest.get(length), Some(b' ' | b',')))
        .then(|| Token { text: &text[start..start + length], start })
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
    !token.chars().any(|c| c.is_alphanumeric() && c != TATWEEL || NUMBER_SIGNS.contains(&c))
}

/// Arabic and the scripts without spaces are written against numbers and Latin names, so they are cut apart.
fn is_word_char(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric();
    }
    is_combining_mark(c) || c.is_alphanumeric() && !is_arabic_letter(c) && !is_unspaced_letter(c)
}

/// The length of a token whose first character is not ASCII.
fn beyond_ascii(text: &str, first: char) -> usize {
    if is_unspaced_letter(first) {
        first.len_utf8() + span(&text[first.len_utf8()..], is_combining_mark)
    } else if is_arabic_letter(first) {
        word(text, |c| is_arabic_letter(c) || is_combining_mark(c))
    } else if is_word_char(first) {
        let mut end = word(text, is_word_char);
        while let Some(length) = continuation(first, &text[end..]) {
            end += length;
        }
        end
    } else {
        mark(text, first)
    }
}

/// More of a token after a mark: the next digits of a number, or the last letter of a Hebrew acronym.
fn continuation(first: char, text: &str) -> Option<usize> {
    let mark = text.chars().next()?;
    let rest = &text[mark.len_utf8()..];
    let length = match mark {
        '٫' | '٬' | '.' | ',' | ':' if is_digit(first) => span(rest, is_digit),
        '"' | '״' if is_hebrew_letter(first) && span(rest, is_word_char) == first.len_utf8() => {
            span(rest, is_hebrew_letter)
        }
        _ => 0,
    };
    (length > 0).then_some(mark.len_utf8() + length)
}

/// Arabic, Persian, Devanagari and full-width digits.
fn is_digit(c: char) -> bool {
    matches!(c, '٠'..='٩' | '۰'..='۹' | '०'..='९' | '０'..='９')
}

/// Soft hyphens, zero-width spaces, direction marks and stray byte-order marks.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
        || matches!(c, '\u{61c}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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

fn word(text: &str, is_word_char: impl Fn(char) -> bool + Copy) -> usize {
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
    fn scripts_without_spaces_go_by_letter() {
        assert_eq!(cut("河水涨了3.5米，BBC说。ที่นี่"), "河 水 涨 了 3.5 米 ， bbc 说 。 ที่ นี่");
    }

    #[test]
    fn arabic_is_cut_from_its_marks_and_numbers() {
        let found: Vec<_> = tokens("\u{202b}فَاضَ، و80مترا؟ ٣٫٥٪").map(|token| token.text).collect();
        assert_eq!(found, ["فَاضَ", "،", "و", "80", "مترا", "؟", "٣٫٥", "٪"]);
    }

    #[test]
    fn a_hebrew_acronym_holds_its_quotation_mark() {
        assert_eq!(tokens("ארה\"ב").count(), 1);
        assert_eq!(tokens("ה\"סכר\"").count(), 4);
    }

    #[test]
    fn markers_are_ordinary_text() {
        assert_eq!(cut("<s> ||| [x]"), "< s > | | | [ x ]");
    }
}
