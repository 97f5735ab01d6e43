//! When a claim may be parted from who made it.

use std::ops::Range;

use super::Guard;
use super::force::Force;
use super::scope::{Mood, mood};
use crate::summarize::shorten::cut::{Cut, Kind};
use crate::summarize::shorten::words::{REPORTS, is_date, is_reporting};
use crate::syntax::Relation::*;
use crate::syntax::{Marks, Tag, Tree};
use crate::text::WordList;

/// Those whose word on a plain event is taken as fact.
const NEUTRAL_SPEAKERS: WordList = WordList::new(
    "agency authorities bureau center coroner department firefighters forecasters hospital media news newspaper \
     office official officials organisers organizers police radio report reports rescuers service statement survey television",
);
/// Stems of speakers who have a side.
const PARTIES: WordList = WordList::new(
    "activist armi critic defenc defens group guerrilla lawyer milit militari opposit prosecutor rebel regim resid \
     separatist sourc state state-run union wit",
);
/// Stems that blame or judge.
const CONTESTED: WordList = WordList::new(
    "abus arm arson assault attack beat behind blame bribe caus cheat civilian commit corrupt crime crimin \
     danger deliber drunk fault fighter fraud guerrilla guilti he hid hide ignor illeg innoc insurg kidnap \
     launder li lie milit misl murder neglig plot poison rape rebel respons rig rob safe she shot smuggl \
     soldier spi stab steal stole stolen terror terrorist they threaten tortur troop violat",
);
/// Stems of events that either happened or did not.
const PLAIN_EVENTS: WordList = WordList::new(
    "appoint arrest arriv began cancel close collaps crash damag dead death destroi di drown erupt evacu explod \
     fell flood found hit hospit hurt injur kill land launch met miss open reopen rescu resign rose sank sign \
     struck visit wound",
);
const HARMS: WordList = WordList::new("damag destroi hit hurt injur kill sank struck wound");
/// Stems of what kills without anyone being blamed.
const FORCES: WordList = WordList::new(
    "accid avalanch blast blaze blizzard cold collaps crash cyclon earthquak explos fire flood hurrican landslid \
     mudslid quak rain tsunami wave wind \
     storm tornado typhoon",
);

/// Stems of reporting verbs that, without a clause, tell of a deed.
const ALSO_DEEDS: WordList =
    WordList::new("ad add agre announc charg declar fear feel felt find found hope maintain reveal write wrote");

impl Guard<'_> {
    /// Whether a cut takes a speaker and leaves the claim, or takes what tells who the speaker is.
    pub(super) fn loses_speaker(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        let tells =
            |verb: usize| is_reporting(tree, verb) && (tree.has(verb, Clause) || !ALSO_DEEDS.has(tree.stem(verb)));
        let leaves_claim = |at: usize| {
            let is_source = matches!(tree.stem(at), "cite" | "quot" | "tell" | "told");
            let has_own = tree.has(at, Clause)
                || !is_source
                    && (tree.has(at, Object)
                        || tree.has(at, OpenClause)
                        || tree.has(at, Passive)
                        || tree.stem(at) == "accus");
            tells(at) && (!has_own || cut.kind == Kind::First)
        };
        let is_speaker = |at: usize| {
            let Some(head) = tree.head(at) else { return false };
            let is_inverted = head == tree.root && !tree.has(head, Subject) && at > head;
            tree.word(head) == "according"
                || tells(head) && (matches!(tree.relation(at), Subject | Agent) || is_inverted)
        };
        // A name is enough, and a title or an aside may go from it.
        let is_spare = match cut.kind {
            Kind::Title | Kind::Label | Kind::Filler | Kind::Time => true,
            Kind::Aside => {
                tree.head(cut.top).is_some_and(|head| tree.tag(head) == Tag::Name)
                    || tree.relation(cut.top) != Apposition && tree.relation(cut.top) != Phrase
            }
            _ => false,
        };
        // The tagger may miss the verb in `..., the paper claims`.
        let ends_with_verb = cut.words.end == tree.len()
            && REPORTS.has(tree.stem(tree.len() - 1))
            && cut.words.clone().rev().skip(1).take(4).any(|at| tree.pauses(at) && tree.tag(at) != Tag::Preposition);
        ends_with_verb || cut.words.clone().any(leaves_claim) || !is_spare && tree.lineage(cut.top).any(is_speaker)
    }

    /// Whether an attribution is that of a neutral speaker who tells of a plain event, with no blame or judgement.
    pub(super) fn is_uncontested(&self, cut: &Cut) -> bool {
        let (tree, verb) = (self.tree, cut.top);
        let Report { speaker, main, is_own } = Report::new(tree, cut);
        let mut claim = (0..tree.len()).filter(|at| !cut.words.contains(at) && !speaker.contains(at));
        let is_charged = |at: usize| {
            let unit = &tree.units[at];
            unit.before.has(Marks::QUOTE)
                || self.forces[at].narrows()
                || self.forces[at].hedges()
                || is_reporting(tree, at) && tree.has(at, Clause)
                || CONTESTED.has(tree.stem(at))
                || matches!(tree.word(at), "because" | "must")
                || !is_own && matches!(tree.word(at), "its" | "it")
        };
        // In `the guards killed two`, someone stands accused.
        let blames = |at: usize| {
            let culprit = match tree.child(at, Agent) {
                Some(agent) => Some(agent),
                None => tree.child(at, Subject).filter(|_| HARMS.has(tree.stem(at)) && tree.has(at, Object)),
            };
            culprit.is_some_and(|culprit| !tree.span(culprit).any(|at| FORCES.has(tree.stem(at))))
        };
        let judges = |at: usize| tree.relation(at) == Predicate && !PLAIN_EVENTS.has(tree.stem(at));
        let is_neutral = speaker.clone().any(|at| NEUTRAL_SPEAKERS.has(tree.word(at)));
        let tells_event = claim.clone().any(|at| tree.tag(at) != Tag::Name && PLAIN_EVENTS.has(tree.stem(at)));
        // What is not past is a forecast, a rule or an opinion.
        let is_dated = mood(tree, main) == Mood::Event;
        let is_named_source = tree.word(verb) == "according"
            && speaker.clone().skip(2).all(|at| matches!(tree.tag(at), Tag::Name | Tag::Determiner));
        let is_trusted = match tree.stem(verb) {
            "announc" | "confirm" | "report" => true,
            "said" | "sai" | "say" if is_own => {
                tree.word(tree.tensed(main).unwrap_or(main)) == "will" || tree.tag(main) == Tag::Gerund
            }
            "said" | "sai" | "say" | "show" | "told" | "accord" => {
                is_neutral && (tells_event || is_dated) || is_named_source && tells_event
            }
            _ => false,
        };
        is_trusted
            && !speaker.clone().any(|at| PARTIES.has(tree.stem(at)))
            && !claim.any(|at| is_charged(at) || blames(at) || judges(at))
    }

    /// Whether a claim is as sure without its source, because that is who does the deed or whose word settles it. Anyone
    /// else is named as a hedge, and so is the source of a figure or a record, which may change.
    pub(super) fn needs_no_source(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        let Report { speaker, main, is_own } = Report::new(tree, cut);
        let is_named = tree.child(cut.top, Subject).is_some_and(|subject| tree.tag(subject) == Tag::Name);
        let is_official = is_named && matches!(tree.stem(cut.top), "announc" | "confirm")
            || tree.word(speaker.end - 1) == "police" && mood(tree, main) == Mood::Event;
        let is_figure = |at: usize| {
            self.forces[at] == Force::Rank
                || tree.tag(at) == Tag::Number && !is_date(tree.word(at.wrapping_sub(1)))
                || matches!(tree.word(at), "dozens" | "hundreds" | "scores" | "several" | "thousands")
        };
        is_own && mood(tree, main) != Mood::Event
            || (is_own || is_official) && !(0..tree.len()).any(|at| !cut.words.contains(&at) && is_figure(at))
    }
}

/// The parts of a sentence whose attribution a cut takes.
struct Report {
    speaker: Range<usize>,
    /// The verb of the claim.
    main: usize,
    /// Whether the speaker stays, as the claim's subject.
    is_own: bool,
}

impl Report {
    fn new(tree: &Tree, cut: &Cut) -> Self {
        let speaker = tree.child(cut.top, Subject).map_or(cut.words.clone(), |subject| tree.span(subject));
        let main = if cut.top == tree.root { tree.child(cut.top, Clause) } else { tree.head(cut.top) };
        Self { is_own: !cut.words.contains(&speaker.start), speaker, main: main.unwrap_or(tree.root) }
    }
}
