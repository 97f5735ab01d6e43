//! Writes tokens as a sentence: spacing, the first capital and the final stop.

use std::borrow::Cow;

use super::script::{is_thai_or_lao, is_unspaced_letter};
use super::sentences::is_abbreviation;
use super::{Case, ends_sentence, is_punctuation, is_unspaced};

/// A token to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece<'a> {
    /// With its capitals.
    pub text: Cow<'a, str>,
    /// Whether a space comes before it, where that is known. `None` leaves it to the rules.
    pub spaced: Option<bool>,
}

/// Joins tokens into a sentence, with spaces where a writer would put them.
pub fn detokenize(pieces: &[Piece]) -> String {
    let mut sentence = String::new();
    let mut quotes = Quotes::default();
    let mut joins_next = true;
    let mut needs_capital = true;
    for (at, piece) in pieces.iter().enumerate() {
        let text_at = |at: usize| pieces.get(at).map_or("", |piece| &piece.text);
        let (before, token, after) = (text_at(at.wrapping_sub(1)), &*piece.text, text_at(at + 1));
        let (joins_left, joins_right) = joins(before, token, after, &mut quotes);
        if at > 0 && piece.spaced.unwrap_or(!joins_next && !joins_left) {
            sentence.push(' ');
        }
        joins_next = joins_right && piece.spaced.is_none();
        if needs_capital && Case::of(token) == Case::Lower {
            sentence += &Case::Title.apply(token);
        } else {
            sentence += token;
        }
        let stops = matches!(token, "." | "?" | "!") && !is_abbreviation(before);
        needs_capital = stops && pieces.get(at + 1).is_some_and(|next| next.spaced != Some(false))
            || needs_capital && is_punctuation(token) && token != "\"" && token != "<"
            || needs_capital && token == "\"" && joins_right;
    }
    finish(sentence)
}

#[derive(Default)]
struct Quotes {
    double: bool,
    single: bool,
}

/// Whether a token is written against the one before it, and against the one after it.
fn joins(before: &str, token: &str, after: &str, open: &mut Quotes) -> (bool, bool) {
    let is_number = |token: &str| token.starts_with(|c: char| c.is_ascii_digit());
    let toggle = |open: &mut bool| {
        *open = !*open;
        (!*open, *open)
    };
    match token {
        "," | "." | ";" | ":" | "?" | "!" | "%" | ")" | "]" | "}" | "'s" | "'S" | "..." => (true, false),
        "(" | "[" | "{" | "#" | "¿" | "¡" | "«" => (false, true),
        "»" | "،" | "؛" | "؟" | "٪" | "۔" | "।" => (true, false),
        // Arabic's one-letter words are written against a number or a quotation.
        "و" | "ب" | "ل" | "بـ" | "لـ" | "الـ" => {
            (false, is_number(after) || matches!(after, "«" | "\"" | "("))
        }
        "$" | "£" | "€" | "¥" => (false, is_number(after)),
        "/" => (true, true),
        // Only what has a stop or comma inside, as `2.5` and `U.S.` do, is cut from the rest of its compound.
        "-" if before.len() > 1 && before.contains(['.', ',']) => (true, true),
        "&" if before.len() <= 2 && after.len() <= 2 => (true, true),
        "'" if !open.single && before.ends_with(['s', 'S']) => (true, false),
        "'" => toggle(&mut open.single),
        "\"" => toggle(&mut open.double),
        _ if token.starts_with(is_unspaced_letter) => {
            (is_number(before), is_number(after) || after.starts_with(is_unspaced))
        }
        _ if token.starts_with(is_wide_mark) => (true, true),
        _ => (false, false),
    }
}

/// Chinese and Japanese punctuation, which holds its own space.
fn is_wide_mark(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{30ff}' | '\u{ff01}'..='\u{ff65}') && !c.is_alphanumeric()
}

/// The stop that a sentence's script ends it with.
fn final_stop(sentence: &str) -> &'static str {
    match sentence.chars().rfind(|c| c.is_alphabetic()) {
        Some('\u{900}'..='\u{9ff}') => "।",
        Some(c) if is_thai_or_lao(c) => "",
        Some(c @ '\u{3000}'..) if is_unspaced_letter(c) => "。",
        _ => ".",
    }
}

/// Ends a sentence with exactly one stop.
fn finish(mut sentence: String) -> String {
    if let Some(kept) = sentence.strip_suffix("..").filter(|kept| !kept.ends_with('.')) {
        sentence.truncate(kept.len() + 1);
    }
    if !sentence.is_empty() && !ends_sentence(&sentence) {
        if sentence.chars().nth(1).is_some() && sentence.ends_with([',', ';', ':', '،', '؛', '，', '、']) {
            sentence.pop();
        }
        sentence += final_stop(&sentence);
    }
    sentence
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokens;

    fn rewrite(text: &str) -> String {
        detokenize(&tokens(text).map(|token| Piece { text: token.text.into(), spaced: None }).collect::<Vec<_>>())
    }

    #[test]
    fn undoes_tokenising() {
        for sentence in [
            "\"McDonald's won't pay $4.5 million (or 3%),\" Mr. Lee told NATO in the U.S.",
            "The U.S.-based firm cut workers' pay; AT&T and Acme Inc. did not.",
            "iPhone sales fell?",
            "قال: «فاض النهر»، فهل سقط 20 و30 بيتا؟",
            "河水涨了3.5米，大坝没有倒。",
            "बांध खुला।",
        ] {
            assert_eq!(rewrite(sentence), sentence);
        }
    }

    #[test]
    fn adds_the_first_capital_and_one_final_stop() {
        assert_eq!(rewrite("\" we won , \" she said"), "\"We won,\" she said.");
        assert_eq!(rewrite("he left the U.S. ."), "He left the U.S.");
        assert_eq!(rewrite("河 水 涨 了 ，"), "河水涨了。");
        assert_eq!(rewrite(""), "");
    }
}
