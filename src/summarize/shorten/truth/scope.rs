//! Where a wider statement does not follow from a narrower one.

use super::Guard;
use super::force::Force;
use crate::summarize::shorten::cut::{Cut, Kind};
use crate::summarize::shorten::words::{REASONS, is_reporting};
use crate::syntax::Relation::*;
use crate::syntax::{Tag, Tree};
use crate::text::WordList;

/// Stems of words that, like a negation, say more if their object is wider: `banned [wooden] boats`.
const FORBIDDING: WordList = WordList::new(
    "abolish avoid ban boycott curb embargo exempt forbad forbid levi limit moratorium oppos outlaw prevent prohibit \
     restrict tariff tax",
);

/// How a clause stands to the facts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mood {
    /// It took place, or is taking place.
    Event,
    /// It will, or someone means it to.
    Plan,
    /// In the present tense, and of someone in particular: an event or a habit.
    News,
    /// It holds in general.
    General,
    /// It would, could or must.
    Unreal,
}

/// A verb with no tense has the mood of the clause that it is in, unless it is an aim.
pub(super) fn mood(tree: &Tree, verb: usize) -> Mood {
    let Some(tensed) = tree.tensed(verb) else {
        let Some(head) = tree.head(verb) else { return Mood::General };
        let is_aim = match tree.relation(verb) {
            Conjunct => false,
            PhraseClause => !matches!(tree.word(head), "after" | "by" | "for" | "of" | "since" | "with"),
            _ => tree.tag(verb) == Tag::Infinitive || tree.child_word(verb, Auxiliary) == "to",
        };
        return match mood(tree, tree.verb_above(head)) {
            Mood::General if tree.relation(verb) == OpenClause && is_aim => Mood::Plan,
            Mood::Event | Mood::News if is_aim => Mood::Plan,
            outer => outer,
        };
    };
    let is_particular = |subject: usize| {
        tree.tag(subject) == Tag::Name
            || matches!(tree.child_word(subject, Article), "a" | "an")
            || tree.has(subject, Count)
    };
    match (tree.tag(tensed), tree.word(tensed)) {
        (_, "will") => Mood::Plan,
        (Tag::Modal, _) => Mood::Unreal,
        (Tag::Past, _) => Mood::Event,
        (_, "has" | "have") if verb != tensed => Mood::Event,
        _ if tree.tag(verb) == Tag::Gerund => Mood::Event,
        _ if tree.has(verb, OpenClause) => Mood::Plan,
        _ if !tree.has(verb, Predicate) && tree.child(verb, Subject).is_some_and(is_particular) => Mood::News,
        _ => Mood::General,
    }
}

/// Whether a noun may stand for all of its kind: `boats`, `the boats` or `water`, but not `a boat` or `two boats`.
pub(super) fn is_kind(tree: &Tree, noun: usize) -> bool {
    let is_mass = tree.tag(noun) == Tag::Noun && !tree.has(noun, Article) && !tree.has(noun, Owner);
    (tree.tag(noun) == Tag::Plural || is_mass) && !tree.has(noun, Count)
}

/// Whether a word heads something that is asserted on its own, and so is out of the scope of what it hangs from.
pub(super) fn is_apart(tree: &Tree, at: usize) -> bool {
    let start = tree.span(at).start;
    match tree.relation(at) {
        Apposition | Relative => tree.pauses(start),
        Conjunct => tree.has(at, Subject) && tree.head(at) == Some(tree.root),
        AdverbClause => {
            tree.tag(at) == Tag::Gerund && tree.pauses(start)
                || tree.word(start) == "after" && tree.tensed(at).is_some_and(|it| tree.tag(it) == Tag::Past)
        }
        _ => false,
    }
}

/// The head of what a word negates, makes conditional or forbids.
pub(super) fn narrowed_by(tree: &Tree, at: usize, force: Force) -> Option<usize> {
    let forbids = FORBIDDING.has(tree.stem(at)) && !matches!(tree.relation(at), Attribute | Compound);
    (forbids || force.narrows()).then(|| if forbids || tree.relation(at) == Phrase { at } else { tree.verb_above(at) })
}

impl Guard<'_> {
    /// Whether a cut is within what is negated, conditional or forbidden.
    pub(super) fn is_narrowed(&self, cut: &Cut) -> bool {
        // What goes whole narrows nothing, but a first predicate may share its negation with the second.
        let is_left = |at: usize| !cut.words.contains(&at) || cut.kind == Kind::First;
        let is_narrowed = |at: usize| self.narrowed.contains(&at) && is_left(at) && !self.dates_deed(cut, at);
        self.tree.lineage(cut.top).find(|&at| is_narrowed(at) || is_apart(self.tree, at)).is_some_and(is_narrowed)
    }

    /// Whether a cut only says when someone denied or banned something, as in `refused on Monday to sail`.
    pub(super) fn dates_deed(&self, cut: &Cut, verb: usize) -> bool {
        let tree = self.tree;
        let is_negated = |at: usize| at != verb && self.forces[at].narrows() && tree.verb_above(at) == verb;
        cut.kind == Kind::Time
            && tree.head(cut.top) == Some(verb)
            && tree.tag(verb) == Tag::Past
            && (self.forces[verb] == Force::Denial || FORBIDDING.has(tree.stem(verb)))
            && (cut.words.end <= verb || cut.words.start == verb + 1)
            && !(0..tree.len()).any(is_negated)
    }

    /// Whether a cut limits what will happen or what holds in general: `will pay when profits return`, `is safe in
    /// small doses`.
    pub(super) fn limits_rule(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        let Some(head) = tree.head(cut.top) else { return false };
        let verb = tree.lineage(head).find(|&verb| tree.tensed(verb).is_some()).unwrap_or(tree.root);
        let (mood, opener) = (mood(tree, verb), tree.word(cut.words.start));
        let is_general = matches!(mood, Mood::General | Mood::Unreal);
        let is_subject_kind = |noun: usize| tree.relation(noun) == Subject && is_kind(tree, noun);
        match cut.kind {
            Kind::Modifier | Kind::Description
                if tree.lineage(head).take_while(|&above| above != verb).any(is_subject_kind) =>
            {
                mood != Mood::Event || cut.kind == Kind::Description && !tree.names_object(cut.top)
            }
            _ if opener == "when"
                && (tree.tensed(cut.top).is_none() || cut.kind != Kind::Opening && tree.has(verb, Predicate)) =>
            {
                true
            }
            _ if mood == Mood::Event || REASONS.has(opener) => false,
            // What describes a name does not change whose it is.
            Kind::Description if tree.tag(head) == Tag::Name => false,
            _ if matches!(opener, "when" | "after" | "before" | "while") => {
                let is_past = tree.tensed(cut.top).is_some_and(|own| tree.tag(own) == Tag::Past)
                    || opener == "after"
                        && tree.has(cut.top, PhraseClause)
                        && mood != Mood::General
                        && mood != Mood::Unreal;
                !is_past && (mood != Mood::News || opener == "when")
            }
            Kind::Modifier => {
                is_general
                    && (is_kind(tree, head)
                        || mood == Mood::General && tree.relation(head) == Subject && tree.tag(head) != Tag::Name)
            }
            Kind::Adjunct | Kind::Description | Kind::Opening => {
                is_general && !is_reporting(tree, verb) || self.forces[verb] == Force::Hedge
            }
            _ => false,
        }
    }
}
