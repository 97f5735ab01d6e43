//! Signs at the edges of a cut that the tree has it wrong.

use crate::summarize::shorten::cut::{Cut, Kind};
use crate::summarize::shorten::words::{DISTANCES, NAMING, is_date, is_reporting, is_time};
use crate::syntax::Relation::*;
use crate::syntax::{Marks, Tag, Tree};
use crate::text::Case;

/// Whether a cut takes nothing that the words before it need.
pub(super) fn are_sound(tree: &Tree, cut: &Cut) -> bool {
    !splits_name(tree, cut)
        && !may_resume(tree, cut)
        && !hides_claim(tree, cut)
        && !hides_predicate(tree, cut)
        && !ends_list(tree, cut)
        && !is_object(tree, cut)
}

/// Whether a cut parts a name, or words that a slash or the like joins.
fn splits_name(tree: &Tree, cut: &Cut) -> bool {
    let is_name = |at: usize| tree.tag(at) == Tag::Name && !is_date(tree.word(at));
    [cut.words.start, cut.words.end].into_iter().filter(|edge| (1..tree.len()).contains(edge)).any(|edge| {
        let marks = tree.units[edge].before;
        let is_title_end = edge == cut.words.end && matches!(cut.kind, Kind::Title | Kind::Label | Kind::Modifier);
        let is_in_name = is_name(edge - 1) && is_name(edge) && (marks == Marks::default() || marks == Marks::STOP);
        // `Under` in `the brand Under Sail` is no preposition.
        let opens_name = edge == cut.words.start
            && matches!(tree.tag(edge), Tag::Preposition | Tag::Adverb)
            && marks == Marks::default()
            && tree.units[edge].word.case == Case::Title;
        marks.has(Marks::OTHER) || opens_name || is_in_name && !is_title_end
    })
}

/// Whether the clause that a cut interrupts may go on within it, as in `linked Voss, a clerk, to the fraud`.
fn may_resume(tree: &Tree, cut: &Cut) -> bool {
    let resumes = |at: usize| {
        tree.tag(at).is_finite()
            || cut.kind == Kind::Aside && tree.word(at) == "and" && !tree.tag(at + 1).is_verb()
            || matches!(tree.word(at), "as" | "for" | "from" | "in" | "of" | "than" | "that" | "to" | "with")
    };
    let is_after_pause = match cut.kind {
        Kind::Aside | Kind::Tail => tree.pauses(cut.words.start),
        Kind::Description => tree.lineage(cut.top).any(|above| tree.relation(above) == Apposition),
        _ => false,
    };
    is_after_pause && cut.words.clone().skip(1).any(|at| tree.pauses(at) && resumes(at))
}

/// Whether a cut may hold a predicate, as in `called the flood, in May, a disaster` or `roads were shut and a curfew set`.
fn hides_predicate(tree: &Tree, cut: &Cut) -> bool {
    let Some(head) = tree.head(cut.top) else { return false };
    let awaits_one = |verb: usize| {
        verb < cut.words.start && NAMING.has(tree.stem(verb)) && tree.has(verb, Object) && !tree.has(verb, Predicate)
    };
    let has_noun = tree.relation(cut.top) == Apposition || cut.words.clone().skip(1).any(|at| tree.pauses(at));
    // `Voss wrote from Esk and Lind from Tarn` leaves out a verb too.
    let is_undated =
        |at: usize| tree.tag(at) == Tag::And && tree.tag(at + 1) == Tag::Name && !is_date(tree.word(at + 1));
    let is_gapped = cut.kind == Kind::Time && cut.words.clone().any(is_undated)
        || tree.relation(head) == Conjunct
            && tree.head(head).is_some_and(|first| match tree.relation(cut.top) {
                NounClause => tree.tag(first).is_verb(),
                _ => tree.tag(head).is_noun() && tree.head(first).is_some_and(|it| tree.word(it) == tree.word(cut.top)),
            });
    has_noun && tree.lineage(head).any(awaits_one) || is_gapped
}

/// Whether a time may be the object of the word before it, as in `early on Monday` or `the year ended May 31`.
fn is_object(tree: &Tree, cut: &Cut) -> bool {
    let [second_last, last] = [2, 1].map(|back| cut.words.start.wrapping_sub(back));
    let takes_date = match tree.word(last) {
        "about" | "as" | "at" | "before" | "by" | "for" | "from" | "of" | "on" | "since" | "through" | "to"
        | "until" => cut.kind == Kind::Time && tree.relation(cut.top) == NounAdverbial,
        "ended" => matches!(tree.stem(second_last), "half" | "month" | "period" | "quarter" | "week" | "year"),
        word => matches!(word, "beginning" | "dated" | "due" | "effective" | "ending" | "starting"),
    };
    takes_date && !tree.pauses(cut.words.start)
}

/// Whether a cut is the rest of a list of phrases, as in `in shops, on quays and in boats`.
fn ends_list(tree: &Tree, cut: &Cut) -> bool {
    let is_phrase = |at: usize| tree.tag(at) == Tag::Preposition;
    matches!(cut.kind, Kind::Aside | Kind::Tail)
        && is_phrase(cut.words.start)
        && (tree.has(cut.top, Conjunct) || cut.words.clone().any(|at| tree.word(at) == "and" && is_phrase(at + 1)))
}

/// Whether a cut may hold what a verb before it reports, as in `said in a letter that the wall held`.
fn hides_claim(tree: &Tree, cut: &Cut) -> bool {
    let verb = (0..cut.words.start).rfind(|&at| tree.tag(at).is_verb());
    let lacks_claim = |verb: usize| {
        is_reporting(tree, verb)
            && !tree.is_passive(verb)
            && !tree.has(verb, Clause)
            && (!tree.has(verb, Object) || matches!(tree.stem(verb), "tell" | "told"))
    };
    verb.is_some_and(lacks_claim) && cut.words.clone().any(|at| tree.tag(at).is_finite())
}

/// Whether the words from `next` on may well belong with a cut, whatever the tree says. `next` is its end, or that of
/// the cuts that follow it.
pub(in crate::summarize::shorten) fn strands_next(tree: &Tree, cut: &Cut, next: usize) -> bool {
    use Kind::*;
    let kind = cut.kind;
    if next == tree.len() || matches!(kind, Filler | Modifier | Title | Label | First) || cut.top == tree.root {
        return false;
    }
    if tree.units[cut.words.start].before.has(Marks::OPEN) {
        return false;
    }
    let top = tree.lineage(next).take_while(|&above| tree.span(above).start == next).last().unwrap_or(next);
    let (word, tag) = (tree.word(next), tree.tag(next));
    let second = match tag {
        Tag::And => tree.head(next).and_then(|first| tree.child(first, Conjunct)),
        _ => Some(top).filter(|&top| tree.relation(top) == Conjunct),
    };
    let joins_phrases =
        tag == Tag::And && (second.is_none_or(|second| !tree.tag(second).is_verb()) || tree.tag(next + 1) == Tag::To);
    // In `set off blasts that killed two, hurt ten and closed the port`, the list is the cut's own.
    let joins_verbs = second.filter(|&second| !tree.has(second, Subject)).is_some_and(|second| {
        let is_alike = |at: usize| tree.tag(at) == tree.tag(second);
        tree.tag(second).is_verb() && cut.words.clone().any(is_alike)
    });
    let is_measure = tree.pauses(next)
        && (tag == Tag::Number && tree.relation(top) != Subject && tree.head(top) < Some(top)
            || (next + 1..next + 4).any(|at| DISTANCES.has(tree.stem(at))));
    let renames = kind == Tail
        && tree.tag(top).is_noun()
        && matches!(tag, Tag::Determiner | Tag::Possessive)
        && tree.head(top) < Some(top)
        && tree.relation(top) != Subject;
    // Neither `schools closed will reopen` nor `Voss, said` reads well.
    let meets_verb = tag.is_finite()
        && !tree.pauses(cut.words.start)
        && (tree.pauses(next) && tree.relation(cut.top) == Relative
            || tree.head(cut.top).is_some_and(|head| tree.tag(head).is_verb() && !tree.pauses(next)));
    let describes = is_measure || renames || matches!(tree.relation(top), Relative | Apposition | NounClause);
    // A phrase that follows a noun with no pause may always be that noun's.
    let runs_on = !tree.pauses(next)
        && (tag == Tag::To
            || matches!(tag, Tag::Participle | Tag::Past)
                && tree.head(cut.top).is_some_and(|head| tree.tag(head).is_verb())
                && kind == Adjunct
            || tag == Tag::Gerund && tree.word(cut.top) == "with"
            || matches!(word, "about" | "against" | "between" | "by" | "for" | "from" | "with"))
        && !is_time(tree, top);
    // So may a clause, as in `during the time it ran`, and what a colon or a dash announces.
    let explains = if tree.pauses(next) {
        tree.units[next].before.has(Marks::COLON) || tree.units[next].before.has(Marks::DASH) && tree.is_clause(top)
    } else {
        tag == Tag::Pronoun
    };
    let strands = match kind {
        Opening | Attribution => joins_phrases || describes || matches!(word, "ever" | "since" | "than"),
        Aside => {
            tag == Tag::Name && tree.relation(top) != Subject && !is_date(word)
                || tree.units[next].before.has(Marks::COLON)
                || joins_phrases && second.is_none_or(|second| tree.pauses(tree.span(second).end))
        }
        Time => {
            joins_phrases
                || is_date(word) && tree.tag(next + 1) == Tag::Number
                || word == "the" && matches!(tree.word(next + 1), "anniversary" | "day" | "eve")
        }
        _ => {
            joins_phrases
                || joins_verbs
                || meets_verb
                || describes
                || runs_on
                || explains
                || matches!(word, "ever" | "since" | "than")
        }
    };
    strands
        || describes && (tree.relation(top) == Apposition || word == "where")
        || word == "of"
        || tag == Tag::Genitive
        || tree.word(cut.words.start) == "from" && matches!(word, "to" | "until" | "through")
}
