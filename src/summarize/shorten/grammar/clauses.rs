//! Cuts that take one of two things that a sentence joins: a speaker or a claim, a clause, a noun.

use std::ops::Range;

use super::needs::Needs;
use crate::summarize::shorten::words::{PAIRING, is_date, is_reporting};
use crate::summarize::standing::PERSONS;
use crate::syntax::Relation::*;
use crate::syntax::{Marks, Tag, Tree};
use crate::text::WordList;

/// Words that set what follows against something told before.
const FURTHER: WordList =
    WordList::new("also another both else many more most other others rest same second some such too");

/// What the root reports, if that could be a sentence.
fn claim(tree: &Tree) -> Option<usize> {
    let mut claims = tree.children(tree.root).filter(|&child| tree.relation(child) == Clause);
    let claim = claims.next().filter(|_| claims.next().is_none() && is_reporting(tree, tree.root))?;
    let has_twin = tree.span(claim).any(|at| tree.word(at) == "that" && tree.tag(at.wrapping_sub(1)) == Tag::And);
    let is_indirect = matches!(tree.tag(tree.span(claim).start), Tag::Which | Tag::When);
    (tree.is_clause(claim) && !has_twin && !is_indirect).then_some(claim)
}

/// All of a sentence but its claim.
pub(super) fn attribution(tree: &Tree) -> Option<Range<usize>> {
    let span = tree.span(claim(tree)?);
    if span.start == 0 {
        tree.pauses(span.end).then_some(span.end..tree.len())
    } else {
        let start = span.start + usize::from(tree.word(span.start) == "that" && tree.relation(span.start) == Marker);
        (span.end == tree.len() && tree.root < start).then_some(0..start)
    }
}

/// `announced that it` in `The firm announced that it will close`.
pub(super) fn announcement(tree: &Tree) -> Option<Range<usize>> {
    let claim = claim(tree)?;
    let (speaker, subject) = (tree.child(tree.root, Subject)?, tree.child(claim, Subject)?);
    let is_person = |at: usize| PERSONS.has(tree.word(at)) || tree.units[at].word.is_title();
    let is_own = tree.word(subject) == "it" && tree.tag(speaker) != Tag::Plural && !tree.span(speaker).any(is_person);
    let is_next = tree.tensed(claim) == Some(subject + 1) && subject <= tree.span(claim).start + 1;
    let verb = tree.tensed(tree.root).filter(|&verb| verb == tree.span(speaker).end)?;
    let is_dummy = tree.has(claim, Predicate) || tree.is_passive(claim);
    (is_own && is_next && !is_dummy && !tree.has(speaker, Conjunct) && tree.span(claim).end == tree.len())
        .then_some(verb..subject + 1)
}

/// The conjunction and the second verb, if a verb is the first of exactly two or of a list.
fn joined(tree: &Tree, first: usize) -> Option<(usize, usize)> {
    let second = tree.child(first, Conjunct).filter(|&second| tree.tag(second).is_verb())?;
    let and = tree.child(first, Conjunction).filter(|&and| and > first).or(tree.child(second, Conjunction))?;
    let is_alone = tree.children(first).filter(|&child| tree.relation(child) == Conjunct).count() == 1;
    let is_paired =
        (0..and).any(|at| matches!(tree.word(at), "both" | "either" | "only") && tree.head(at) >= Some(first));
    let is_plain =
        tree.tag(first).is_verb() && tree.relation(first) != Conjunct && matches!(tree.word(and), "and" | "but");
    (is_plain && is_alone && !is_paired).then_some((and, second))
}

/// `and sank two boats` in `closed the port and sank two boats`.
pub(super) fn rest(needs: &Needs, second: usize) -> Option<Range<usize>> {
    let (tree, first) = (needs.tree, needs.tree.head(second)?);
    let (and, span) = (joined(tree, first)?.0, tree.span(second));
    let start = and.min(span.start);
    let is_listed = tree.tensed(first).is_some() && tree.has(first, Object) && tree.relation(first) == Root;
    let is_whole =
        (start == and || is_listed) && start + 1 >= span.start && start > first && needs.ends_well(first, start);
    (is_whole
        && !(start == and && ends_list(tree, first, second, and))
        && (tree.pauses(span.end) || tree.span(first).end == span.end))
        .then_some(start..span.end)
}

/// Whether an `and` ends a list of three or more, as `shut the port, sank two boats` cannot do without it.
fn ends_list(tree: &Tree, first: usize, second: usize, and: usize) -> bool {
    if tree.has(second, Subject) {
        let is_listed = |verb: usize| {
            matches!(tree.relation(verb), Root | Clause | Conjunct)
                && tree.is_clause(verb)
                && !tree.has(verb, Marker)
                && !is_reporting(tree, verb)
        };
        let opens_item = |verb: usize| tree.child(verb, Subject).is_some_and(|it| tree.pauses(tree.span(it).start));
        (0..and).filter(|&verb| is_listed(verb)).skip(1).any(opens_item)
    } else {
        let is_alike = |at: usize| [first, second].iter().any(|&verb| tree.tag(at) == tree.tag(verb));
        let opens_item = |at: usize| at > first || !tree.has(first, Subject) && tree.tag(at) != Tag::Gerund;
        (0..and).any(|at| tree.pauses(at) && is_alike(at) && opens_item(at))
            || tree.pauses(and) && (0..and).any(|at| tree.units[at].before.has(Marks::COLON))
    }
}

/// `and Tarn` in `sailed to Esk and Tarn`.
pub(super) fn item(tree: &Tree, second: usize) -> Option<Range<usize>> {
    let first = tree.head(second)?;
    let (and, span) = (tree.child(first, Conjunction)?, tree.span(second));
    let is_whole =
        |noun: usize| tree.tag(noun) == Tag::Plural || tree.tag(noun) == Tag::Noun && tree.has(noun, Article);
    let are_names = [first, second]
        .iter()
        .all(|&noun| tree.tag(noun) == Tag::Name && !tree.has(noun, Article) && !is_date(tree.word(noun)))
        && tree.relation(first) == PhraseObject
        && !matches!(tree.word(tree.head(first)?), "of" | "for" | "on");
    let is_pair = tree.word(and) == "and"
        && and + 1 == span.start
        && tree.span(first).end == span.end
        && !(first + 1..span.end).any(|at| tree.pauses(at));
    let is_needed = tree.has(first, Count) || tree.has(second, Owner) || (0..and).any(|at| PAIRING.has(tree.stem(at)));
    let is_object = matches!(tree.relation(first), Object | PhraseObject)
        && tree.lineage(first).all(|above| tree.relation(above) != Subject);
    (is_pair
        && is_object
        && !is_needed
        && tree.pauses(span.end)
        && (are_names || is_whole(first) && tree.tag(second).is_noun()))
    .then_some(and..span.end)
}

/// The parser makes the second of two such clauses the root.
pub(super) fn after_semicolon(tree: &Tree) -> Option<Range<usize>> {
    let first = tree.child(tree.root, Clause).filter(|&first| first < tree.root && tree.is_clause(first))?;
    let span = tree.span(first);
    (span.start == 0 && tree.units[span.end].before.has(Marks::COLON) && tree.tag(span.end - 1).is_noun())
        .then_some(span.end..tree.len())
}

/// `closed the port and` in `The storm closed the port and sank two boats`, or a whole first clause.
pub(super) fn first(tree: &Tree) -> Option<Range<usize>> {
    let first = tree.root;
    let (and, second) = joined(tree, first)?;
    let span = tree.span(second);
    let leans = span
        .clone()
        .any(|at| FURTHER.has(tree.word(at)) || matches!(tree.word(at), "then" | "later" | "there" | "instead"));
    if and + 1 != span.start || span.end != tree.len() || leans {
        return None;
    }
    let subject = tree.child(first, Subject).filter(|&subject| subject < first)?;
    match tree.child(second, Subject) {
        Some(own) => (tree.is_clause(second)
            && (tree.tag(own) == Tag::Name || tree.child_word(own, Article) == "the" && !tree.has(own, Count))
            && tree.span(own).start == span.start)
            .then_some(0..span.start),
        None => {
            let (verb, next) = (tree.tensed(first)?, tree.tensed(second)?);
            let is_alike = verb == first && tree.tag(next) == tree.tag(first) || next != second;
            (is_alike && verb == tree.span(subject).end).then_some(verb..span.start)
        }
    }
}
