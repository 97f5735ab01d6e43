//! Classes of English words that the rules for cuts share.

use crate::syntax::{Relation, Tag, Tree};
use crate::text::{DAYS, MONTHS, WordList};

/// Forms of `be` and `have`, which cannot end a sentence.
pub(super) const AUXILIARIES: WordList = WordList::new("am are be been being had has have is was were");
/// What a phrase or a clause opens with if it says why, or in spite of what.
pub(super) const REASONS: WordList = WordList::new("although amid because despite due though");
/// Prepositions of the time over which something is counted.
pub(super) const SPANS: WordList = WordList::new("before between during over since through throughout within");
/// Stems of units of length.
pub(super) const DISTANCES: WordList = WordList::new("feet kilomet kilometr km meter metr mile");
/// Counts that are not tagged as numbers.
pub(super) const ROUND_NUMBERS: WordList = WordList::new("dozen dozens hundreds millions scores several thousands");
/// Prepositions that say where.
pub(super) const PLACES: WordList = WordList::new("across along around at in inside near off on outside throughout");
/// Parts of a place, which is no less where an event was.
pub(super) const COMPASS: WordList = WordList::new(
    "central downtown east eastern north northeast northeastern northern northwest northwestern south southeast \
     southeastern southern southwest southwestern suburban west western",
);
/// Stems of verbs whose object is followed by what it is said to be.
pub(super) const NAMING: WordList = WordList::new("brand call consid declar deem dub label name term");
/// Stems of words that need both of two nouns.
pub(super) const PAIRING: WordList =
    WordList::new("among between both combin compar connect divid equal join link merg mix separ split unit");
/// Stems of verbs that report a claim.
pub(super) const REPORTS: WordList = WordList::new(
    "accord accus acknowledg ad add admit agre alleg announc argu assert believ blame charg cite claim complain \
     conclud confirm contend declar disclos estim explain fear feel felt find found hope indic insist maintain note \
     predict quot report reveal said sai say show state stress suggest tell testifi think thought told warn write \
     wrote",
);
/// Parts of a day or a year, which can say when.
pub(super) const PERIODS: WordList = WordList::new(
    "a.m. afternoon am autumn dawn evening fall midday midnight month morning night noon p.m. pm spring summer week weekend \
     winter year",
);

/// Whether a word names a day or a month.
pub(super) fn is_date(word: &str) -> bool {
    DAYS.has(word) || MONTHS.has(word)
}

/// Whether a number may be a year or a decade of this century or the last.
pub(super) fn is_year(word: &str) -> bool {
    matches!(word.trim_end_matches('s').parse(), Ok(1900..2100_u32))
}

/// Whether a word is a verb that can report a claim.
pub(super) fn is_reporting(tree: &Tree, at: usize) -> bool {
    tree.tag(at).is_verb() && REPORTS.has(tree.stem(at))
}

/// Whether a word heads a phrase that says when, such as `late Monday` or `in May`.
pub(super) fn is_time(tree: &Tree, at: usize) -> bool {
    let noun = match tree.relation(at) {
        Relation::NounAdverbial => Some(at),
        Relation::Phrase if matches!(tree.word(at), "on" | "in" | "at") => tree.child(at, Relation::PhraseObject),
        _ => None,
    };
    noun.is_some_and(|noun| {
        let word = tree.word(noun);
        match tree.tag(noun) {
            Tag::Number => is_year(word) || word.contains(':'),
            Tag::Name if MONTHS.has(word) => true,
            _ => {
                let is_rate = matches!(tree.child_word(noun, Relation::Article), "a" | "each" | "every");
                DAYS.has(word)
                    || PERIODS.has(word)
                        && !is_rate
                        && (word.ends_with('.') || word.len() == 2 || !tree.has(noun, Relation::Count))
            }
        }
    })
}
