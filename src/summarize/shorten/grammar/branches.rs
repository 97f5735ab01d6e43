//! Cuts that take a word with all that hangs from it.

use std::ops::Range;

use super::needs::Needs;
use crate::summarize::shorten::cut::Kind;
use crate::summarize::shorten::words::{AUXILIARIES, PLACES, is_date, is_reporting, is_time};
use crate::summarize::standing::CONNECTIVES;
use crate::syntax::Relation::*;
use crate::syntax::{Marks, Tag, Tree};
use crate::text::WordList;

/// Adverbs that a verb means the same without.
const ADVERBS: WordList = WordList::new(
    "abruptly actually already currently eventually finally formally immediately now promptly quickly recently \
     repeatedly sharply strongly subsequently successfully suddenly swiftly ultimately unanimously",
);
/// With a capital, these pass for names.
const ROLES: WordList = WordList::new(
    "ambassador captain chairman champion chief coach commissioner director executive general governor leader manager \
     mayor minister officer president secretary spokesman spokeswoman",
);
const CLAUSE_OPENERS: WordList = WordList::new("after although as because before even since though when where while");
/// Prepositions whose phrases are nearly always complements.
const NEVER_LOOSE: WordList = WordList::new(
    "above apart behind below beyond down into like onto out past per than toward towards up upon versus worth",
);

/// What kind of cut a word makes with all that hangs from it.
pub(super) fn kind(needs: &Needs, at: usize) -> Option<Kind> {
    let tree = needs.tree;
    let (head, span, relation) = (tree.head(at)?, tree.span(at), tree.relation(at));
    let is_set_off = tree.pauses(span.start) && tree.pauses(span.end);
    let of_verb = tree.tag(head).is_verb() && !matches!(tree.relation(head), Attribute | Compound);
    match relation {
        Phrase if tree.word(at) == "according" => {
            let is_final = span.end == tree.len() && head == tree.root;
            (is_set_off || is_final || span.start == 0).then_some(Kind::Attribution)
        }
        Interruption => (is_set_off && is_reporting(tree, at)).then_some(Kind::Attribution),
        AdverbClause | Clause | Other if is_afterword(tree, at) => Some(Kind::Attribution),
        Conjunction => (at == 0 && CONNECTIVES.has(tree.word(at))).then_some(Kind::Filler),
        Marker => is_idle_that(tree, at, head).then_some(Kind::Filler),
        Attribute | Compound => needs.can_spare_modifier(at).then_some(Kind::Modifier),
        Apposition | Relative | NounClause if is_set_off => is_aside(tree, at, head).then_some(Kind::Aside),
        Adverbial if span.len() == 1 && of_verb => adverb(needs, at, head),
        Relative | NounClause => needs.can_spare(at).then_some(Kind::Description),
        Phrase | Agent | AdverbClause | NounAdverbial | Adverbial if is_adjunct(tree, at) => {
            if at < head {
                (of_verb && is_opening(tree, at, head))
                    .then(|| if is_time(tree, at) { Kind::Time } else { Kind::Opening })
            } else if tree.pauses(span.start) {
                (is_set_off && needs.can_spare_tail(at)).then_some(if of_verb { Kind::Tail } else { Kind::Aside })
            } else {
                let kind = if of_verb { Kind::Adjunct } else { Kind::Description };
                needs.can_spare(at).then_some(if is_time(tree, at) { Kind::Time } else { kind })
            }
        }
        _ => None,
    }
}

/// Whether a word is the verb of `..., police said` at the end of a sentence, which the tree should have as its root.
pub(super) fn is_afterword(tree: &Tree, at: usize) -> bool {
    let span = tree.span(at);
    let is_last = span.end == tree.len() && tree.pauses(span.start) && tree.head(at) == Some(tree.root);
    let is_bare = [Clause, OpenClause, Marker, Passive].iter().all(|&relation| !tree.has(at, relation));
    is_last && is_bare && is_reporting(tree, at) && tree.is_clause(at) && !tree.has(tree.root, Conjunction)
}

/// Whether a phrase or clause is whole, and of a sort that is often loose.
fn is_adjunct(tree: &Tree, at: usize) -> bool {
    let first = tree.span(at).start;
    match tree.relation(at) {
        NounAdverbial => {
            is_time(tree, at)
                && (first..at).all(|before| {
                    tree.tag(before) != Tag::Adjective
                        || matches!(tree.word(before), "early" | "last" | "late" | "next")
                })
        }
        Adverbial => matches!(tree.word(at), "ahead" | "ago") && (tree.word(at) == "ago" || tree.word(at + 1) == "of"),
        AdverbClause => {
            let is_participle = matches!(tree.tag(at), Tag::Gerund | Tag::Participle) && !tree.has(at, Subject);
            let is_set_off = first == 0 || tree.pauses(first);
            let is_purpose = tree.tag(first) == Tag::To;
            let is_comparison = tree.word(first) == "as"
                && (0..first).any(|before| matches!(tree.word(before), "as" | "same" | "such"));
            let is_dated = matches!(tree.child_word(at, Marker), "after" | "before");
            let is_comment = is_set_off && tree.word(first) == "which";
            CLAUSE_OPENERS.has(tree.word(first)) && !is_comparison
                || is_dated
                || is_comment
                || is_participle && is_set_off
                || is_purpose
        }
        _ => {
            let has_object = [PhraseObject, PhraseClause, Phrase].iter().any(|&object| tree.has(at, object));
            // Such phrases as `in half`, `on trial` and `at risk` are idioms, and mostly complements.
            let is_bare = tree.span(at).len() == 2
                && !matches!(tree.tag(at + 1), Tag::Name | Tag::Plural)
                && PLACES.has(tree.word(at));
            has_object
                && tree.tag(at + 1) != Tag::Which
                && (!is_bare || is_time(tree, at))
                && (!NEVER_LOOSE.has(tree.word(at)) || tree.word(first) == "such")
        }
    }
}

/// Whether an adjunct that comes before its verb has clear ends.
fn is_opening(tree: &Tree, at: usize, verb: usize) -> bool {
    let span = tree.span(at);
    let subject = tree.child(verb, Subject).filter(|&subject| at < subject && subject < verb);
    let has_ends = tree.pauses(span.end) && (tree.pauses(span.start) || subject.is_some() && span.start <= 1);
    // In `In Esk, Tarn, boats sank`, the phrase goes on.
    let goes_on = [span.end - 1, span.end].iter().all(|&at| tree.tag(at) == Tag::Name) && tree.pauses(span.end + 1);
    let hides_clause = span.clone().skip(1).any(|at| tree.pauses(at))
        && span.clone().filter(|&at| tree.tag(at).is_finite()).count() > 1;
    (has_ends || is_time(tree, at)) && (!goes_on || is_time(tree, at)) && !hides_clause
}

fn is_aside(tree: &Tree, at: usize, head: usize) -> bool {
    let span = tree.span(at);
    // `Its head, Ida Voss, left` can lose the name, but `Harbour master, Ida Voss, left` cannot.
    let is_role = tree.tag(head) == Tag::Noun
        || tree.tag(head) == Tag::Name && tree.tag(at) == Tag::Name && ROLES.has(tree.word(head));
    let stands_alone = !is_role || [Article, Owner, Count].iter().any(|&it| tree.has(head, it));
    let is_in_list = tree.relation(at) == Apposition
        && (tree.has(head, Conjunct) && tree.tag(at) == tree.tag(head)
            || tree.tag(span.end) == Tag::And && tree.tag(span.end + 1) == Tag::Name);
    let is_announced = tree.units[span.start].before.has(Marks::COLON);
    let is_defining = tree.word(span.start) == "that" || tree.tag(span.start) == Tag::To;
    let hides_clause = tree.relation(at) != Relative && tree.tensed(at).is_some();
    // In `Last May, a doctor in Esk, Tarn, was shot`, the date is not the subject.
    let is_subject = is_date(tree.word(head)) && tree.relation(head) == Subject;
    at > head
        && (stands_alone || tree.relation(at) != Apposition)
        && !is_in_list
        && !is_announced
        && !is_defining
        && !hides_clause
        && !is_subject
}

fn adverb(needs: &Needs, at: usize, verb: usize) -> Option<Kind> {
    let (tree, word) = (needs.tree, needs.tree.word(at));
    if at == 0 && (tree.child(verb, Subject).is_none_or(|subject| subject > verb) || tree.tag(1) == Tag::Participle) {
        None
    } else if (CONNECTIVES.has(word) || matches!(word, "earlier" | "finally" | "now"))
        && (at == 0 && tree.word(1) != "that" || tree.pauses(at) && tree.pauses(at + 1))
        || word == "also"
    {
        Some(Kind::Filler)
    } else if matches!(word, "currently" | "now") && AUXILIARIES.has(tree.word(at.wrapping_sub(1))) && at > verb {
        (!tree.pauses(at + 1)).then_some(Kind::Filler)
    } else if at < verb {
        (ADVERBS.has(word) && tree.tag(at + 1).is_verb()).then_some(Kind::Filler)
    } else {
        (matches!(word, "here" | "recently" | "overnight") && needs.can_spare(at)).then_some(Kind::Adjunct)
    }
}

fn is_idle_that(tree: &Tree, at: usize, verb: usize) -> bool {
    let follows_said = tree.head(verb).is_some_and(|said| {
        matches!(tree.word(said), "said" | "says" | "say" | "saying")
            && (said + 1 == at
                || said + 3 >= at && tree.children(said).any(|time| time > said && time < at && is_time(tree, time)))
    });
    let opens_subject = tree.child(verb, Subject).is_some_and(|subject| tree.span(subject).start == at + 1);
    let has_twin = (at + 1..tree.len()).any(|later| tree.word(later) == "that" && tree.tag(later - 1) == Tag::And);
    tree.word(at) == "that" && follows_said && opens_subject && !has_twin
}

/// The words in brackets that open at `start`.
pub(super) fn brackets(tree: &Tree, start: usize) -> Option<Range<usize>> {
    let units = &tree.units;
    (start > 0 && units[start].before.has(Marks::OPEN)).then_some(())?;
    let last =
        (start..units.len()).find(|&at| units[at].after.has(Marks::OPEN) || units[at].after.has(Marks::CLOSE))?;
    // Brackets also hold words that an editor put in, which the sentence needs.
    let is_needed = (start..=last).any(|at| {
        tree.head(at).is_none_or(|head| !(start..=last).contains(&head))
            && (matches!(tree.relation(at), Root | Subject | Object | PhraseObject | Auxiliary | Passive))
    });
    (units[last].after.has(Marks::CLOSE) && !is_needed).then_some(start..last + 1)
}

/// `a total of` before a number, `in order` before `to`, and `which was` before a participle.
pub(super) fn padding(tree: &Tree, at: usize) -> Option<Range<usize>> {
    let next = [1, 2].map(|ahead| tree.word(at + ahead));
    let length = match (tree.word(at), next) {
        ("a", ["total", "of"]) if matches!(tree.tag(at + 3), Tag::Number | Tag::Currency) => 3,
        ("in", ["order", "to"]) => 2,
        ("which" | "who", ["was" | "were" | "is" | "are", _]) => {
            let is_relative = tree.head(at) == Some(at + 2) && tree.relation(at + 2) == Relative;
            let goes_on = tree.tag(at + 3) == Tag::Preposition && !tree.pauses(at + 3);
            let is_reducible = tree.tag(at + 2) == Tag::Participle && goes_on && !tree.has(at + 2, Conjunct);
            (is_relative && is_reducible).then_some(2)?
        }
        _ => return None,
    };
    Some(at..at + length)
}
