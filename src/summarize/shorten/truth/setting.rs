//! Cuts that tell when or why an event took place, and so narrow nothing.

use super::scope::{Mood, is_kind, mood};
use crate::summarize::shorten::cut::{Cut, Kind};
use crate::summarize::shorten::words::{REASONS, is_date, is_year};
use crate::syntax::{Relation, Tag, Tree};
use crate::text::DAYS;

/// Whether a time is the day of the news.
pub(super) fn is_recent(tree: &Tree, cut: &Cut) -> bool {
    let is_number = |at: usize| cut.words.contains(&at) && tree.tag(at) == Tag::Number;
    let names_day = |at: usize| DAYS.has(tree.word(at)) || is_date(tree.word(at)) && is_number(at + 1);
    let is_near = |at: usize| {
        matches!(tree.word(at), "a.m." | "afternoon" | "evening" | "morning" | "night" | "p.m." | "week" | "weekend")
    };
    cut.words.clone().any(|at| names_day(at) || is_near(at)) && !cut.words.clone().any(|at| is_long_ago(tree, at))
}

/// Whether a word is a year or a long stretch of time.
pub(super) fn is_long_ago(tree: &Tree, at: usize) -> bool {
    let word = tree.word(at);
    let is_era = word.ends_with("0s") && word.len() >= 5;
    is_era
        || matches!(word, "century" | "decade" | "decades" | "months" | "past" | "period" | "year" | "years")
        || is_year(word)
}

/// Whether a cut gives a reason for its clause, or another event that is known to have happened.
pub(super) fn is_circumstance(tree: &Tree, cut: &Cut) -> bool {
    let Some(verb) = tree.head(cut.top).filter(|&head| tree.tag(head).is_verb()) else { return false };
    let opener = tree.word(cut.words.start);
    let is_background = REASONS.has(opener) || matches!(opener, "after" | "following");
    let is_past_clause = tree.tensed(cut.top).is_some_and(|own| tree.tag(own) == Tag::Past);
    // `Fish are dying because of the dam` is about the dam.
    let is_point = tree.child(verb, Relation::Subject).is_some_and(|subject| is_kind(tree, subject))
        && tree.word(cut.words.start + 1) == "of";
    let is_reason = opener == "because" || is_past_clause && is_background;
    let is_of_event = is_background || is_past_clause || cut.kind == Kind::Opening && tree.tag(cut.top).is_verb();
    tree.tensed(verb).is_some() && !is_point && (is_reason || is_of_event && mood(tree, verb) == Mood::Event)
}
