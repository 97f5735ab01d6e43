//! Finds the paragraphs and sentences of prose.

use std::ops::Range;

use super::WordList;
use super::breaks::{is_foreign_abbreviation, is_ordinal, parts_thai_clauses, words};

const STOPS: [char; 16] = ['.', '?', '!', '…', '؟', '۔', '।', '॥', '։', '።', '။', '។', '。', '｡', '？', '！'];
pub(super) const CLOSERS: [char; 13] = ['"', '\'', '”', '’', ')', ']', '»', '“', '«', '」', '』', '）', '》'];
const OPENERS: [char; 15] = ['"', '\'', '“', '‘', '`', '(', '[', '«', '„', '»', '「', '『', '（', '《', '【'];

/// No one wraps text at more characters than this.
const WIDEST_WRAP: usize = 160;

/// Abbreviations that come before what they qualify, and so never end a sentence.
const TITLES: WordList = WordList::new(
    "adm amb atty brig capt cf cmdr col cpl det dr e.g ft gen gov hon i.e insp lt maj messrs mr mrs ms mt pfc pres \
     prof pvt rep reps rev sen sens sgt spc supt v viz vs",
);

/// Abbreviations that may end a sentence.
const ABBREVIATIONS: WordList = WordList::new(
    "ala approx apr ariz assn aug ave blvd bros calif co colo conn corp cos dec dept esq etc feb fla ga inc jan jr \
     jul jun kan ky ltd md mich minn mont neb nev nov oct okla ph.d rd sep sept sr st tenn tex univ va vol vt wis \
     wyo",
);

/// Abbreviations only when they have a capital, as they are ordinary words too.
const CAPITALISED_ABBREVIATIONS: WordList = WordList::new("ark del ill ind la mar mass miss mo no nos ore pa wash");

/// Abbreviations only when a number follows.
const BEFORE_NUMBERS: WordList = WordList::new("art b c ch d est ext fig m p para pp rs sec tel");

/// Words that have a capital only at the start of a sentence.
const STARTERS: WordList = WordList::new(
    "a about according after all also although among an and another as at because before both but by despite during \
     each earlier even for from he her his how however i if in it its last later many meanwhile more most my no now \
     of on one other our over she since so some still such that the their then there these they this those to under \
     we what when where while who why with yet you",
);

/// Whether a word with a full stop right after it is an abbreviation, whose stop may be inside a sentence.
pub(super) fn is_abbreviation(word: &str) -> bool {
    let last_part = word.rsplit('.').next().unwrap_or(word);
    let is_initial = last_part.chars().count() == 1
        && last_part.starts_with(|c: char| c.is_uppercase() || c.is_alphabetic() && word.contains('.'));
    is_initial
        || TITLES.has(word)
        || ABBREVIATIONS.has(word)
        || word.starts_with(char::is_uppercase) && CAPITALISED_ABBREVIATIONS.has(word)
}

/// Whether text ends with a stop, perhaps inside quotes or brackets.
pub fn ends_sentence(text: &str) -> bool {
    unclosed(text).ends_with(STOPS)
}

/// Text without the closing quotes, brackets and footnote marks such as `[12]` at its end.
fn unclosed(mut text: &str) -> &str {
    while let Some(before) = before_footnote(text.trim_end()) {
        text = before;
    }
    text.trim_end_matches(|c: char| c.is_whitespace() || CLOSERS.contains(&c))
}

fn before_footnote(text: &str) -> Option<&str> {
    let inside = text.strip_suffix(']')?;
    let before = inside.trim_end_matches(|c: char| c.is_ascii_digit());
    before.strip_suffix('[').filter(|_| before.len() < inside.len())
}

/// The byte ranges of the runs of lines between blank lines.
pub fn paragraphs(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        let range = at..at + line.len();
        at = range.end;
        match found.last_mut() {
            _ if line.trim().is_empty() => {}
            Some(last) if last.end == range.start => last.end = range.end,
            _ => found.push(range),
        }
    }
    found
}

/// The byte ranges of the sentences of prose. A blank line ends a sentence. A single line break is a space, unless
/// the lines are too long to have been wrapped.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    let offset = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
    let has_capitals = text.contains(char::is_uppercase);
    let mut found = Vec::new();
    for paragraph in paragraphs(text) {
        let is_unwrapped = text[paragraph.clone()].lines().any(|line| line.chars().nth(WIDEST_WRAP).is_some());
        let mut words = words(&text[paragraph]).peekable();
        let (mut start, mut before) = (None, "");
        while let Some(word) = words.next() {
            let first = *start.get_or_insert(offset(word));
            let footnotes =
                std::iter::from_fn(|| words.next_if(|next| next.ends_with(']') && unclosed(next).is_empty()));
            let last = footnotes.last().unwrap_or(word);
            let sentence = first..offset(last) + last.len();
            let is_list_number =
                first == offset(word) && word.len() <= 3 && word.starts_with(|c: char| c.is_ascii_digit());
            let ends_before = |next: &&str| {
                is_boundary(word, next, has_capitals) && !is_list_number && !is_ordinal(before, word, next)
                    || is_unwrapped && text[sentence.end..offset(next)].contains('\n') && !runs_on(word, next)
                    || parts_thai_clauses(&text[sentence.clone()], next)
            };
            if words.peek().is_none_or(ends_before) {
                found.push(sentence);
                start = None;
            }
            before = word;
        }
    }
    found
}

fn runs_on(word: &str, next: &str) -> bool {
    word.ends_with(',') || next.starts_with(char::is_lowercase)
}

fn is_boundary(word: &str, next: &str, has_capitals: bool) -> bool {
    if word.as_bytes().last().is_some_and(u8::is_ascii_alphanumeric) {
        return false;
    }
    let unquoted = unclosed(word);
    if !unquoted.ends_with(STOPS) {
        return false;
    }
    let is_aside = next.starts_with('(') && !next.contains(char::is_alphabetic) && !unquoted.ends_with('.');
    let next = next.trim_start_matches(|c: char| c.is_whitespace() || OPENERS.contains(&c));
    let next_word = next.split(|c: char| !c.is_alphanumeric() && c != '.').next().unwrap_or(next);
    let is_lower_case = next_word.starts_with(char::is_lowercase) && !next_word.contains(char::is_uppercase);
    // Without capitals, any stop that is written against its word may end a sentence.
    let goes_on = is_lower_case && (has_capitals || !unquoted.contains(char::is_alphanumeric));
    if goes_on || is_aside || !next.starts_with(|c: char| c.is_alphanumeric() || "$£€¿¡".contains(c)) {
        return false;
    }
    let Some(body) = unquoted.strip_suffix('.') else { return true };
    let body = body.rsplit(|c: char| !c.is_alphanumeric() && c != '.').next().unwrap_or(body);
    if unquoted.len() < word.len() && !word.ends_with(')') {
        true
    } else if TITLES.has(body)
        || BEFORE_NUMBERS.has(body) && next.starts_with(char::is_numeric)
        || is_foreign_abbreviation(body, next_word)
    {
        false
    } else if body.ends_with('.') || is_abbreviation(body) {
        STARTERS.has(next_word)
    } else {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_splits(expected: &[&str]) {
        let text = expected.join(" ");
        assert_eq!(sentences(&text).into_iter().map(|range| &text[range]).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn knows_abbreviations_initials_and_decimals() {
        assert_splits(&["Dr. J. R. Okafor met U.S. Sen. Ann Lee on Jan. 5.", "Prices, e.g. Brent, rose 2.5 percent."]);
        assert_splits(&["She left the U.S.", "The firm, Acme Inc. of Ohio, is No. 1.", "eBay is not."]);
    }

    #[test]
    fn closing_quotes_stay_with_their_sentence() {
        assert_splits(&["He said: \"We will win.\"", "``Why?'' she asked.", "(Nobody knew.)", "Voting ends today."]);
    }

    #[test]
    fn footnotes_years_and_list_numbers_start_nothing() {
        assert_splits(&[
            "The mill (c. 1810) burned.[3]",
            "It was rebuilt.\" [4] [5]",
            "See Fire! (1965) on p. 12.",
            "Go.",
        ]);
        assert_splits(&["2. Mend the dam.", "It leaks."]);
    }

    #[test]
    fn a_line_break_ends_a_heading_in_text_that_is_not_wrapped() {
        let text = format!("The dam {}held.\nWhat comes next\nRepairs begin.", "very nearly ".repeat(20));
        assert_eq!(&text[sentences(&text)[1].clone()], "What comes next");
    }

    #[test]
    fn needs_no_capitals() {
        assert_splits(&["the dam opened on jan. 5.", "dr. lee spoke."]);
        assert_splits(&["THE DAM OPENED ON JAN. 5.", "DR. LEE SPOKE."]);
        assert_splits(&["बांध खुला ।", "बारिश हुई।"]);
    }

    #[test]
    fn a_blank_line_ends_a_sentence_and_a_line_break_does_not() {
        let text = "Dam opens\n \nThe dam opened\non Monday.\n";
        let found: Vec<_> = sentences(text).into_iter().map(|range| &text[range]).collect();
        assert_eq!(found, ["Dam opens", "The dam opened\non Monday."]);
    }
}
