//! Classes of English words that the rules for cuts share.

use crate::syntax::{Relation, Tag, Tree};
use crate::text::{MONTHS, WordList};

/// Adverbs that a verb means the same without.
pub(super) const ADVERBS: WordList = WordList::new(
    "abruptly actually already currently eventually finally formally immediately jointly now officially promptly \
     quickly recently repeatedly sharply strongly subsequently successfully suddenly swiftly ultimately unanimously",
);
pub(super) const CLAUSE_OPENERS: WordList =
    WordList::new("after although as because before even since though when while");
/// Prepositions whose phrases are nearly always complements.
pub(super) const NEVER_LOOSE: WordList = WordList::new(
    "above apart behind below beyond down into like onto out past per than toward towards up upon versus worth",
);
/// Those whose phrases hardly ever are.
pub(super) const LOOSE: WordList = WordList::new(
    "after ahead although amid because before despite due during following including since such though when while",
);
pub(super) const PLACES: WordList = WordList::new("across along around at in inside near off on outside throughout");
/// Modifiers that a noun means something else without, or that qualify a number.
pub(super) const UNSAFE_MODIFIERS: WordList = WordList::new(
    "acting additional adjusted annual apparent artificial assistant attempted average bad bogus certain combined \
     common counterfeit critical cubic daily deputy different double early eastern enough entire equal ex extra fake fellow \
     few fictional final foreign former full further future good gross high hourly illegal initial intended interim \
     last late latter likely limited little long low main many maximum median metric minimum minor mock monthly much \
     nautical near negative net next northern numerous only opposite other overall own partial past planned poor positive \
     previous prior proposed prospective quarterly recent remaining reported rival same second self-proclaimed \
     self-styled separate several short similar simulated single slight small sole southern square such \
     temporary tentative top total toy various vice virtual weekly western whole would-be wrong wrongful yearly",
);
/// Stems of verbs that report a claim.
const REPORTS: WordList = WordList::new(
    "accord accus acknowledg ad add admit agre alleg announc argu assert believ blame charg cite claim complain \
     conclud confirm contend declar disclos estim explain fear feel felt find found hope indic insist maintain note \
     predict quot report reveal said sai say show state stress suggest tell testifi think thought told warn write \
     wrote",
);
const DAYS: WordList =
    WordList::new("friday monday saturday sunday thursday today tomorrow tonight tuesday wednesday yesterday");
pub(super) const PERIODS: WordList = WordList::new(
    "a.m. afternoon autumn dawn evening fall midnight month morning night noon p.m. spring summer week weekend \
     winter year",
);

/// Whether a word names a day or a month.
pub(super) fn is_date(word: &str) -> bool {
    DAYS.has(word) || MONTHS.has(word)
}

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
            Tag::Number => word.len() == 4 && (word.starts_with("19") || word.starts_with("20")),
            Tag::Name if MONTHS.has(word) => true,
            _ => {
                let is_rate = matches!(tree.child_word(noun, Relation::Article), "a" | "each" | "every");
                DAYS.has(word)
                    || PERIODS.has(word) && !is_rate && (word.ends_with('.') || !tree.has(noun, Relation::Count))
            }
        }
    })
}
