//! The words of a sentence as the parser sees them. Marks are not parsed, but are known to the words beside them.

use std::sync::Arc;

use super::classifier::{hash, hash_text};
use super::labels::Tag;
use super::table::Table;
use crate::text::{Case, Word};

/// A rarer spelling is left out of the table, and is tagged by its ending.
const KNOWN: u32 = 3;
/// Only so common a spelling has weights of its own.
const COMMON: u32 = 20;
const IS_COMMON: u32 = 1 << 31;
/// A spelling's tags are those that it has at least once in this many uses.
const RAREST_TAG: u32 = 40;

/// The kinds of marks between two words, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(pub(super) u8);

impl Marks {
    /// Not one within a number, which is part of its token.
    pub const COMMA: Self = Self(1);
    /// Any length of dash, or the `_` that wire services use for one.
    pub const DASH: Self = Self(2);
    /// A colon or a semicolon.
    pub const COLON: Self = Self(4);
    /// A round or square bracket that opens.
    pub const OPEN: Self = Self(8);
    /// One that closes.
    pub const CLOSE: Self = Self(16);
    /// A quotation mark, or the apostrophe of a plural.
    pub const QUOTE: Self = Self(32);
    /// The end of a sentence or of an abbreviation.
    pub const STOP: Self = Self(64);
    /// A slash, an ampersand or any other sign.
    pub const OTHER: Self = Self(128);
    /// Those that part phrases.
    pub const PAUSE: Self = Self(Self::COMMA.0 | Self::DASH.0 | Self::COLON.0);

    /// The kind of one folded mark.
    pub fn of(mark: &str) -> Self {
        match mark {
            "," => Self::COMMA,
            "--" | "—" | "–" | "_" | "-" => Self::DASH,
            ";" | ":" => Self::COLON,
            "(" | "[" => Self::OPEN,
            ")" | "]" => Self::CLOSE,
            "\"" | "'" => Self::QUOTE,
            "." | "!" | "?" => Self::STOP,
            _ => Self::OTHER,
        }
    }

    /// Whether there is a mark of any of some kinds.
    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }
}

/// A token that is not a mark.
pub(crate) struct Unit<'a> {
    /// The token, with its stem and case.
    pub word: &'a Word,
    /// Its place among all the tokens.
    pub token: usize,
    /// The marks since the last word.
    pub before: Marks,
    /// The marks up to the next.
    pub after: Marks,
    /// As the forward reading has it.
    pub(super) clue: Clue,
}

/// What the classifiers know of a word, in the direction of reading.
#[derive(Clone, Copy, Default)]
pub(super) struct Clue {
    /// The word if it is common, or else its shape and ending.
    pub word: u32,
    /// A bit for each tag that its spelling may have, and [`IS_COMMON`].
    pub tags: u32,
    /// Its case, and whether it is first, has a hyphen, or starts or ends with a digit.
    pub shape: u32,
    /// Its last two letters, and its last four.
    pub endings: [u32; 2],
    /// The [`Marks`] on the side already read.
    pub before: u8,
    /// Those on the other side.
    pub after: u8,
}

impl Clue {
    /// Whether the treebank has its spelling with a tag.
    pub fn may_be(&self, tag: Tag) -> bool {
        self.tags >> tag as u32 & 1 == 1
    }

    /// The tag of a common word that has no other.
    pub fn only_tag(&self) -> Option<Tag> {
        let is_certain = self.tags & IS_COMMON != 0 && self.tags.count_ones() == 2;
        Tag::ALL.get(self.tags.trailing_zeros() as usize).copied().filter(|_| is_certain)
    }
}

/// The key of a word's spelling in the table.
pub(super) fn key(word: &Word) -> u32 {
    hash(u32::from(word.case == Case::Lower), [hash_text(word.folded.as_bytes())])
}

/// What the table holds for a spelling, from how often it has each tag.
pub(super) fn entry(counts: &[u32; Tag::COUNT]) -> Option<u32> {
    let total: u32 = counts.iter().sum();
    let tags: u32 = (0..Tag::COUNT).filter(|&tag| counts[tag] * RAREST_TAG >= total).map(|tag| 1 << tag).sum();
    (total >= KNOWN).then_some(if total >= COMMON { tags | IS_COMMON } else { tags })
}

/// The words among some tokens, each with the marks beside it.
pub(super) fn units<'a>(words: &'a [Arc<Word>], table: Table) -> Arc<[Unit<'a>]> {
    let (mut units, mut marks) = (Vec::<Unit>::with_capacity(words.len()), Marks::default());
    for (token, word) in words.iter().enumerate() {
        if word.is_punctuation {
            marks.0 |= Marks::of(&word.folded).0;
            units.last_mut().into_iter().for_each(|last| (last.after, last.clue.after) = (marks, marks.0));
        } else {
            let clue = Clue { before: marks.0, ..clue(word, units.is_empty(), table) };
            units.push(Unit { word, token, before: std::mem::take(&mut marks), after: marks, clue });
        }
    }
    units.into()
}

fn clue(word: &Word, is_first: bool, table: Table) -> Clue {
    let text = word.folded.as_bytes();
    let traits = [is_first, text.contains(&b'-'), text[0].is_ascii_digit(), text[text.len() - 1].is_ascii_digit()];
    let shape = traits.into_iter().fold(word.case as u32 + 1, |shape, has| shape << 1 | u32::from(has));
    let endings = [2, 4].map(|length| hash_text(&text[text.len().saturating_sub(length)..]));
    let tags = table.get(key(word));
    let word = if tags & IS_COMMON != 0 { hash_text(text) } else { hash(shape, [endings[0]]) };
    Clue { word, tags, shape, endings, before: 0, after: 0 }
}

/// The clues in the order of reading: forwards for side 0, and backwards for side 1.
pub(super) fn clues(units: &[Unit], side: usize) -> Vec<Clue> {
    let clues = units.iter().map(|unit| unit.clue);
    if side == 0 {
        clues.collect()
    } else {
        clues.rev().map(|clue| Clue { before: clue.after, after: clue.before, ..clue }).collect()
    }
}
