//! Cuts that break a sentence if the tree is wrong in one of its usual ways. These rules go by the words, since both of
//! the parser's readings often make the same mistake.

use crate::summarize::shorten::cut::{Cut, Kind};
use crate::summarize::shorten::words::is_date;
use crate::syntax::{Tag, Tree};
use crate::text::WordList;

/// What these open, with no comma before, is too often a complement: `supplied the yard with steel`.
const COMPLEMENT_OPENERS: WordList = WordList::new("about against as by for from over through to under with");
/// Stems of units of time.
const DURATIONS: WordList = WordList::new("dai decad hour minut month second week year");
/// How far back the start of a description is looked for.
const LONGEST_NAME: usize = 8;

pub fn is_doubtful(tree: &Tree, cut: &Cut) -> bool {
    let start = cut.words.start;
    match cut.kind {
        Kind::Adjunct | Kind::Description => COMPLEMENT_OPENERS.has(tree.word(start)) || measures_time(tree, cut),
        // In `spoiled all that Monday`, the object is not part of the time.
        Kind::Time => {
            matches!(tree.word(start), "all" | "that") || measures_time(tree, cut) || ends_participle(tree, cut)
        }
        Kind::Aside => splits_description(tree, start) || ends_list(tree, cut),
        _ => false,
    }
}

/// Whether the phrase after a cut may be the cut's own, and would then be heard as its neighbour's.
pub fn may_strand(tree: &Tree, cut: &Cut, next: usize) -> bool {
    let goes_on = next < tree.len() && tree.tag(next) == Tag::Preposition && !tree.pauses(next);
    matches!(cut.kind, Kind::Adjunct | Kind::Description) && goes_on && !is_date(tree.word(next + 1))
}

/// `The figures released on Monday` cannot end at `released`.
fn ends_participle(tree: &Tree, cut: &Cut) -> bool {
    let is_last = cut.words.end == tree.len() || tree.pauses(cut.words.end);
    let Some(verb) = cut.words.start.checked_sub(1).filter(|&at| is_last && at > 0) else { return false };
    let is_participle = tree.tag(verb) == Tag::Participle || tree.tag(verb) == Tag::Past && verb != tree.root;
    is_participle && tree.tag(verb - 1).is_noun()
}

/// `Two days after she left`, or `after two years of use`.
fn measures_time(tree: &Tree, cut: &Cut) -> bool {
    let start = cut.words.start;
    matches!(tree.word(start), "after" | "before")
        && (start.saturating_sub(1)..cut.words.end.min(start + 5)).any(|at| DURATIONS.has(tree.stem(at)))
}

/// Whether an aside may be the rest of a list: `boats, the pier, a crane and two sheds`.
fn ends_list(tree: &Tree, cut: &Cut) -> bool {
    let start = cut.words.start;
    let is_item = !matches!(tree.tag(start), Tag::Which | Tag::Preposition) && !tree.tag(start).is_verb();
    is_item && cut.words.clone().any(|at| tree.tag(at) == Tag::And) && pauses_before(tree, start).next().is_some()
}

/// Whether a comma may stand within a description, before its noun: `a Port Esk, Tarn harbour pilot`.
fn splits_description(tree: &Tree, start: usize) -> bool {
    matches!(tree.tag(start), Tag::Name | Tag::Noun | Tag::Adjective | Tag::Number)
        && pauses_before(tree, start).any(|at| matches!(tree.word(at), "a" | "an" | "the"))
}

/// The words that follow a pause shortly before `start`, with no verb between.
fn pauses_before(tree: &Tree, start: usize) -> impl Iterator<Item = usize> {
    let before = (start.saturating_sub(LONGEST_NAME)..start).rev().take_while(|&at| !tree.tag(at).is_verb());
    before.filter(|&at| at > 0 && tree.pauses(at))
}
