//! Checks what cuts that are each sound may break together.

use super::words::AUXILIARIES;
use crate::syntax::{Relation, Tag, Tree};
use crate::text::Case;

/// Whether the words `kept` go together. There is at least one.
pub(super) fn read_well(tree: &Tree, kept: &[usize]) -> bool {
    let opens_with_figure = kept[0] > 0 && tree.word(kept[0]).starts_with(char::is_numeric);
    let suits = |pair: &[usize]| pair[0] + 1 == pair[1] || suits_article(tree, pair[0], pair[1]);
    let last = kept[kept.len() - 1];
    let breaks_off = last + 1 < tree.len() && (AUXILIARIES.has(tree.word(last)) || tree.word(last).ends_with("'s"));
    !opens_with_figure
        && !breaks_off
        && !leaves_list_open(tree, last)
        && kept.windows(2).all(suits)
        && kept.iter().all(|&at| keeps_antecedent(tree, at, kept))
}

/// Whether a form stops short of a list's `and`, as `good for fishing, flood control` does.
fn leaves_list_open(tree: &Tree, last: usize) -> bool {
    let is_common = |at: usize| matches!(tree.tag(at), Tag::Noun | Tag::Plural);
    let is_item = |at: usize| {
        matches!(tree.relation(at), Relation::Apposition | Relation::Conjunct)
            && is_common(at)
            && tree.head(at).is_some_and(is_common)
            && tree.pauses(tree.span(at).start)
            && ![Relation::Article, Relation::Owner].iter().any(|&it| tree.has(at, it))
            && (tree.span(at).start.saturating_sub(1)..last).all(|within| tree.tag(within) != Tag::And)
    };
    (last + 1..tree.len()).any(|at| tree.tag(at) == Tag::And) && tree.lineage(last).any(is_item)
}

fn suits_article(tree: &Tree, article: usize, next: usize) -> bool {
    let word = tree.word(next);
    let is_unclear = || {
        word.starts_with(['u', 'h', '1', '8', '$'])
            || word.starts_with("eu")
            || word.starts_with("one")
            || tree.units[next].word.case == Case::Upper
    };
    match tree.word(article) {
        article @ ("a" | "an") => word.starts_with(['a', 'e', 'i', 'o']) == (article == "an") && !is_unclear(),
        _ => true,
    }
}

/// Whether a word, if it is a pronoun, still has what it most likely points to.
fn keeps_antecedent(tree: &Tree, at: usize, kept: &[usize]) -> bool {
    let tags: &[Tag] = match tree.word(at) {
        _ if tree.units[at].word.is_content => return true,
        "he" | "him" | "his" | "she" | "her" | "it" | "its" => &[Tag::Name, Tag::Noun],
        "they" | "them" | "their" => &[Tag::Plural],
        "there" if tree.relation(at) != Relation::Subject => &[Tag::Name],
        _ => return true,
    };
    let is_candidate = |&noun: &usize| {
        use Relation::*;
        tags.contains(&tree.tag(noun))
            && matches!(tree.relation(noun), Subject | Object | PhraseObject | Owner | Conjunct)
            && !tree.word(noun).ends_with("day")
    };
    let mut candidates = (0..at).rev().filter(is_candidate);
    // An object cannot be its own clause's subject, but other pronouns mostly point to a subject.
    let is_object = tree.tag(at) != Tag::Possessive && tree.relation(at) != Relation::Subject;
    let subject = candidates.clone().find(|&noun| !is_object && tree.relation(noun) == Relation::Subject);
    subject.or(candidates.next()).is_none_or(|noun| kept.contains(&noun))
}
