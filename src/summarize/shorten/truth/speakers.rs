//! When a claim may be parted from who made it.

use std::ops::Range;

use super::Guard;
use super::scope::{Mood, mood};
use crate::summarize::shorten::cut::{Cut, Kind};
use crate::summarize::shorten::words::{REPORTS, is_reporting};
use crate::syntax::Relation::*;
use crate::syntax::{Marks, Tag, Tree};
use crate::text::WordList;

/// Stems of those whose word on a plain event is taken as fact.
const NEUTRAL_SPEAKERS: WordList = WordList::new(
    "agenc archaeologist author bureau center centr coron data depart deputi document figur file firefight forecast \
     guard hospit media new newspap offic offici organ organis polic radio record report rescuer seismologist servic \
     sheriff statement statist survei televis",
);
/// Stems of speakers who have a side, or no name.
const PARTIES: WordList = WordList::new(
    "activist armi campaign critic defenc defens group guerrilla insid lawyer milit militari opposit prosecutor rebel \
     regim resid separatist sourc state-run union wit",
);
/// Stems that blame or judge.
const CONTESTED: WordList = WordList::new(
    "abus arm arson assault attack beat behind blame bribe caus cheat civilian commit corrupt crime crimin danger \
     deliber drunk dump fault fighter fraud guerrilla guilti hid hide ignor illeg innoc insurg kidnap launder li lie \
     milit misl murder neglig plot poison pollut rape rebel respons rig rob safe shot smuggl soldier spi stab steal \
     stole stolen terror terrorist threaten tortur toxic troop violat",
);
/// Stems of events that either happened or did not.
const PLAIN_EVENTS: WordList = WordList::new(
    "acquir appoint approv arrest arriv attend award began begin bought bui cancel charg close collaps complet crash \
     damag dead death destroi detain di discov drown erupt evacu explod fell file flood found held hire hit hold \
     hospit host hurt injur issu jail join kill land launch leav left meet met miss name open postpon receiv regist \
     releas reopen rescu resign resum retir return rise risen rose sank sell sentenc sign sold start struck suspend \
     travel unveil visit wound",
);
/// Stems of what else a firm or a body can be taken at its word to do.
const OWN_DEEDS: WordList = WordList::new(
    "ad add agre appeal build cut end expand extend invest lai lower make move offer pai plan provid rais recal reduc \
     remov replac seek send shut spend stop withdraw",
);
/// Stems of verbs that report without doubt or blame.
const TELLING: WordList = WordList::new("accord announc confirm disclos reveal sai said say show state told");
/// Stems of those that blame their subject.
const HARMS: WordList = WordList::new("damag destroi hit hurt injur kill sank struck wound");
/// Stems of what kills without anyone being blamed.
const FORCES: WordList = WordList::new(
    "accid avalanch blast blaze blizzard cold collaps crash cyclon earthquak explos fire flood hurrican landslid \
     mudslid quak rain storm tornado tsunami typhoon wave wind",
);
/// Stems of reporting verbs that, without a clause, tell of a deed.
const ALSO_DEEDS: WordList =
    WordList::new("ad add agre announc charg declar fear feel felt find found hope maintain reveal write wrote");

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
                    && ([Object, OpenClause, Passive].iter().any(|&it| tree.has(at, it)) || tree.stem(at) == "accus");
            tells(at) && (!has_own || cut.kind == Kind::First)
        };
        let is_speaker = |at: usize| {
            let Some(head) = tree.head(at) else { return false };
            let is_inverted = head == tree.root && !tree.has(head, Subject) && at > head;
            tree.word(head) == "according"
                || tells(head) && (matches!(tree.relation(at), Subject | Agent) || is_inverted)
        };
        // A name is enough, and what describes it may go.
        let is_named = |at: usize| tree.tag(at) == Tag::Name && tree.word(at + 1) != "of";
        let is_spare = match cut.kind {
            Kind::Title | Kind::Label | Kind::Filler | Kind::Time => true,
            Kind::Aside if !matches!(tree.relation(cut.top), Apposition | Phrase) => true,
            Kind::Aside => tree.head(cut.top).is_some_and(|head| tree.tag(head) == Tag::Name),
            _ => tree.lineage(cut.top).skip(1).take_while(|&above| !tells(above)).any(is_named),
        };
        // The tagger may miss the verb in `..., the paper claims`.
        let ends_with_verb = cut.words.end == tree.len()
            && REPORTS.has(tree.stem(tree.len() - 1))
            && cut.words.clone().rev().skip(1).take(4).any(|at| tree.pauses(at) && tree.tag(at) != Tag::Preposition);
        ends_with_verb || cut.words.clone().any(leaves_claim) || !is_spare && tree.lineage(cut.top).any(is_speaker)
    }

    /// Whether an attribution is that of a speaker with no side, who tells of a plain event or of its own plans.
    pub(super) fn is_trusted(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        let Report { speaker, main, is_own } = Report::new(tree, cut);
        let is_any = |list: WordList| speaker.clone().any(|at| list.has(tree.stem(at)));
        let mood = mood(tree, main);
        let mut events = [Some(main), tree.child(main, Predicate), tree.child(main, OpenClause)].into_iter().flatten();
        let is_plain = events.any(|at| PLAIN_EVENTS.has(tree.stem(at)));
        // What has not happened is a forecast, a rule or an opinion, unless it is the speaker's own plan.
        let is_neutral = !is_own && is_any(NEUTRAL_SPEAKERS);
        let is_trusted = match tree.stem(cut.top) {
            // In `the mayor said it will cost more`, the speaker is not the subject after all.
            _ if is_own => {
                TELLING.has(tree.stem(cut.top))
                    && (is_plain || OWN_DEEDS.has(tree.stem(main)))
                    && !HARMS.has(tree.stem(main))
                    && mood != Mood::General
            }
            // What one party says that another did is an accusation, whatever the verb.
            _ if !is_neutral && tree.has(main, Object) && !is_any(WordList::new("it its")) => false,
            "announc" | "confirm" => true,
            "report" => mood == Mood::Event,
            verb if TELLING.has(verb) => {
                mood == Mood::Event && (is_neutral || is_plain && !HARMS.has(tree.stem(main)))
                    || is_neutral && is_plain && mood != Mood::Plan
            }
            _ => false,
        };
        let is_hearsay = speaker.clone().any(|at| tree.word(at) == "reports" && tree.tag(at) == Tag::Plural);
        is_trusted && !is_hearsay && !is_any(PARTIES)
    }

    /// The words that keep an attribution for as long as they stay: those that blame, judge, deny, doubt or quote, and
    /// pronouns that may point to the speaker.
    pub fn charged(&self, cut: &Cut) -> impl Iterator<Item = usize> {
        let tree = self.tree;
        let Report { speaker, main, is_own } = Report::new(tree, cut);
        let is_own_plan = is_own && mood(tree, main) == Mood::Plan;
        let is_charged = move |at: usize| {
            tree.units[at].before.has(Marks::QUOTE)
                || !is_own_plan && (self.forces[at].narrows() || self.forces[at].hedges())
                || is_reporting(tree, at) && tree.has(at, Clause)
                || CONTESTED.has(tree.stem(at))
                || matches!(tree.word(at), "because" | "must")
                || !is_own && matches!(tree.word(at), "he" | "it" | "its" | "she" | "they")
                || tree.relation(at) == Predicate && !PLAIN_EVENTS.has(tree.stem(at))
                || blames(tree, at)
        };
        (0..tree.len()).filter(move |&at| !cut.words.contains(&at) && !speaker.contains(&at) && is_charged(at))
    }
}

/// Whether someone stands accused by a verb, as in `the guards killed two`.
fn blames(tree: &Tree, verb: usize) -> bool {
    let subject = || tree.child(verb, Subject).filter(|_| HARMS.has(tree.stem(verb)) && tree.has(verb, Object));
    let culprit = tree.child(verb, Agent).or_else(subject);
    culprit.is_some_and(|culprit| !tree.span(culprit).any(|at| FORCES.has(tree.stem(at))))
}
