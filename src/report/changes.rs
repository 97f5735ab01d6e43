//! Which words of a sentence its new wording keeps, drops and inserts.

use askama::Template;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use crate::text::{Token, fold, is_punctuation, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Change {
    Kept,
    Dropped,
    Inserted,
}

#[derive(Debug)]
struct Stretch {
    change: Change,
    /// The space before it, which belongs to no stretch.
    space: String,
    text: String,
}

/// The whole source as it was written, with the inserted words among it.
#[derive(Debug, Default, Template)]
#[template(path = "changes.html")]
pub(super) struct Changes {
    stretches: Vec<Stretch>,
    dropped_words: usize,
    inserted_words: usize,
}

impl Changes {
    /// `kept` has the ranges of characters that `text` took from `source`, where they are known. They tell which of
    /// two equal words it was.
    pub fn new(source: &str, text: &str, kept: &[[usize; 2]]) -> Self {
        let (old, new, steps) = compare(source, text, kept);
        let mut changes = Self::default();
        for (tag, from, to) in steps.iter().map(DiffOp::as_tag_tuple) {
            let change = if tag == DiffTag::Equal { Change::Kept } else { Change::Dropped };
            from.for_each(|at| changes.push(change, source, &old, at));
            to.filter(|_| tag != DiffTag::Equal).for_each(|at| changes.push(Change::Inserted, text, &new, at));
        }
        changes
    }

    /// The source with only its dropped words marked, and the text with only its inserted ones.
    pub fn apart(source: &str, text: &str) -> [Self; 2] {
        let (old, new, steps) = compare(source, text, &[]);
        let (mut before, mut after) = (Self::default(), Self::default());
        for (tag, from, to) in steps.iter().map(DiffOp::as_tag_tuple) {
            let unless_kept = |change| if tag == DiffTag::Equal { Change::Kept } else { change };
            from.for_each(|at| before.push(unless_kept(Change::Dropped), source, &old, at));
            to.for_each(|at| after.push(unless_kept(Change::Inserted), text, &new, at));
        }
        [before, after]
    }

    fn push(&mut self, change: Change, text: &str, tokens: &[Token], at: usize) {
        let token = tokens[at];
        let space = match at.checked_sub(1) {
            Some(previous) => &text[tokens[previous].end()..token.start],
            None if self.stretches.is_empty() => "",
            None => " ",
        };
        match self.stretches.last_mut() {
            Some(last) if last.change == change => last.text.extend([space, token.text]),
            _ => self.stretches.push(Stretch { change, space: space.into(), text: token.text.into() }),
        }
        if !is_punctuation(&key(&token)) {
            self.dropped_words += usize::from(change == Change::Dropped);
            self.inserted_words += usize::from(change == Change::Inserted);
        }
    }

    /// Such as `3 words dropped, 1 inserted`.
    pub fn tally(&self) -> String {
        let words = |count| super::page::counted(count, "word");
        match (self.dropped_words, self.inserted_words) {
            (0, 0) => "every word kept".into(),
            (dropped, 0) => format!("{} dropped", words(dropped)),
            (0, inserted) => format!("{} inserted", words(inserted)),
            (dropped, inserted) => format!("{} dropped, {inserted} inserted", words(dropped)),
        }
    }
}

/// Words that occur once on each side are matched first, lest a stray `the` take the place of one.
fn compare<'a>(source: &'a str, text: &'a str, kept: &[[usize; 2]]) -> (Vec<Token<'a>>, Vec<Token<'a>>, Vec<DiffOp>) {
    let offsets: Vec<usize> = source.char_indices().map(|(at, _)| at).collect();
    let may_be_kept = |token: &Token| {
        let at = offsets.partition_point(|&offset| offset < token.start);
        kept.is_empty() || kept.iter().any(|&[start, end]| (start..end).contains(&at))
    };
    let (old, new): (Vec<Token>, Vec<Token>) = (tokens(source).collect(), tokens(text).collect());
    let old_keys: Vec<_> = old.iter().map(|token| may_be_kept(token).then(|| key(token))).collect();
    let new_keys: Vec<_> = new.iter().map(|token| Some(key(token))).collect();
    (old, new, capture_diff_slices(Algorithm::Patience, &old_keys, &new_keys))
}

/// A new capital is no change, and neither is a plain dash for the wire services' one.
fn key(token: &Token) -> String {
    if token.text == "_" { "--".into() } else { fold(token.text) }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn marks_what_was_kept_dropped_and_inserted() {
        let changes = Changes::new("On Monday, the old dam held.", "The dam has held.", &[]);
        let expected = "<del>On Monday,</del> <mark>the</mark> <del>old</del> <mark>dam</mark> <ins>has</ins> \
                        <mark>held.</mark>";
        assert_eq!(changes.to_string(), expected);
        assert_eq!(changes.tally(), "3 words dropped, 1 inserted");
    }

    #[test]
    fn a_rare_word_is_matched_before_a_common_one() {
        let [before, after] = Changes::apart("on the old list of the club", "an old the list of the club");
        assert_eq!(before.to_string(), "<del>on the</del> <mark>old list of the club</mark>");
        assert_eq!(after.to_string(), "<ins>an</ins> <mark>old</mark> <ins>the</ins> <mark>list of the club</mark>");
    }

    #[test]
    fn known_ranges_tell_equal_words_apart() {
        let marked = |kept: &[[usize; 2]]| Changes::new("é very very <b>", "é very", kept).to_string();
        assert_eq!(marked(&[[0, 6]]), "<mark>é very</mark> <del>very &#60;b&#62;</del>");
        assert!(marked(&[[0, 1], [7, 11]]).starts_with("<mark>é</mark> <del>very</del> <mark>very</mark> <del>"));
    }

    #[test]
    fn both_sentences_can_be_read_back() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut sentence = || -> Vec<&str> {
            (0..random.random_range(0..12)).map(|_| ["a", "dam", "سد", ",", "40"][random.random_range(0..5)]).collect()
        };
        for _ in 0..500 {
            let (source, text) = (sentence(), sentence());
            let stretches = Changes::new(&source.join(" "), &text.join(" "), &[]).stretches;
            let without = |change| -> Vec<&str> {
                let others = stretches.iter().filter(|stretch| stretch.change != change);
                others.flat_map(|stretch| stretch.text.split(' ')).collect()
            };
            assert_eq!((without(Change::Inserted), without(Change::Dropped)), (source, text));
        }
    }
}
