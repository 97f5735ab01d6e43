//! Which cuts leave a true impression on a reader who never sees the whole sentence.
//!
//! What is left may follow from its source and still mislead. So where the other rules list what must stay, these list
//! what may go.

use std::ops::Range;

use super::Guard;
use super::force::Force;
use super::scope::{Mood, is_apart, is_kind, mood};
use super::setting::{is_circumstance, is_long_ago, is_recent};
use crate::summarize::shorten::cut::{Cut, Kind};
use crate::summarize::shorten::words::{AUXILIARIES, COMPASS, PLACES, ROUND_NUMBERS, SPANS, is_date, is_reporting};
use crate::syntax::Relation::*;
use crate::syntax::{Marks, Tag, Tree};
use crate::text::WordList;

/// Adjectives that add colour to a thing, and do not pick it out from others.
const COLOURS: WordList = WordList::new(
    "ailing beleaguered bitter bloody bold bustling busy controversial crowded daring deadly devastating dramatic \
     embattled famed famous fierce furious giant grim gruesome historic horrific huge ill-fated impoverished landmark \
     legendary lengthy lucrative massive mountainous packed picturesque popular powerful prestigious prominent remote \
     renowned scenic spectacular sprawling stunning sweeping tense tiny tragic troubled vast veteran volatile war-torn",
);
/// What follows one of these takes back some of what came before.
const CONTRASTS: WordList =
    WordList::new("albeit although but despite however instead lagging though trailing whereas yet");
/// Stems of words that tell how a matter ended, which may undo what the rest says.
const OUTCOMES: WordList = WordList::new(
    "acquit commut exoner harmless later mistak mistaken mistakenli overrul overturn prove quash recant reopen rescind restor resum revers \
     unfound unharm unhurt veto withdrawn withdrew",
);
/// Stems of words whose complement is a kind of thing or a mere prospect, even in a past event.
const PROSPECTS: WordList = WordList::new(
    "against agre allow bar bill block concern danger demand fear halt law legal legisl permit polici propos regul \
     requir risk rule sanction shortag standard stop suspend threat threaten warn worri",
);
/// Stems of verbs whose point is where their object was.
const FINDING: WordList = WordList::new("detect discov find found");
/// Stems of figures and of how they move, which hold only of the place and time measured.
const TRENDS: WordList = WordList::new(
    "averag climb declin decreas doubl drop earn fall fallen fell gain grew grow grown growth increas jump loss plung \
     price profit rank rate reach revenu rise risen rose sale slump soar surg toll total tripl",
);

/// Soon after one of these, a time is what the sentence is about.
const TIMED: WordList = WordList::new("due expected record scheduled set slated");

/// A longer phrase tells more than the time, whatever the tree says.
const LONGEST_TIME: usize = 7;

impl Guard<'_> {
    /// Whether a cut that [keeps the claim](Self::allows) may still mislead.
    pub fn misleads(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        let is_setting = |at: usize| matches!(tree.relation(at), Phrase | AdverbClause | NounAdverbial);
        match cut.kind {
            Kind::Filler | Kind::Title | Kind::Label => false,
            // Nothing in a sentence tells for sure that its claim is not disputed.
            Kind::Attribution => true,
            // A reader takes an event with no date for a recent one.
            Kind::Time => {
                !is_recent(tree, cut)
                    || cut.words.len() > LONGEST_TIME
                    || self.is_week_measured(cut)
                    || is_about_time(tree, cut)
            }
            Kind::Aside if describes_quoted(tree, cut) => true,
            _ if takes_contrast(tree, cut) || takes_outcome(tree, cut) => true,
            _ if bounds_state(tree, cut) => true,
            // `Any letters that it holds, related to the sale` are not all its letters.
            _ if (0..cut.words.start).any(|at| tree.word(at) == "any") => true,
            Kind::Opening if sets_scene(tree, cut) => true,
            // In `For the month, oil fell and gold rose`, the opening is that of both.
            Kind::First
                if tree.tag(cut.words.start) == Tag::Preposition
                    || tree.children(cut.top).any(|at| at < cut.top && cut.words.contains(&at) && is_setting(at)) =>
            {
                true
            }
            Kind::First if is_pointed_to(tree, cut) => true,
            Kind::First | Kind::Rest => self.shares_count(cut) || narrows_first(tree, cut),
            Kind::Aside | Kind::Tail if tree.relation(cut.top) != Phrase || tree.word(cut.top) == "including" => false,
            Kind::Modifier if tree.word(cut.top).ends_with("-old") || tree.word(cut.top).ends_with("-based") => {
                tree.head(cut.top).is_some_and(|noun| tree.tag(noun) == Tag::Plural)
            }
            Kind::Modifier if !is_colour(tree, cut) => true,
            _ if is_circumstance(tree, cut) => false,
            _ => self.frames_measure(cut) || !is_detail(tree, cut),
        }
    }

    /// Whether a week is the period of a rank or a trend: `the second to resign this week`.
    fn is_week_measured(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        let is_measure =
            |at: usize| self.forces[at] == Force::Rank || tree.tag(at).is_verb() && TRENDS.has(tree.stem(at));
        cut.words.clone().any(|at| tree.word(at) == "week") && (0..tree.len()).any(is_measure)
    }

    /// Whether a cut takes one of two things that a number counts together: `ten boats were sunk and damaged`.
    fn shares_count(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        let first = if cut.kind == Kind::First { cut.top } else { tree.head(cut.top).unwrap_or(cut.top) };
        let has_number = |noun: usize| tree.span(noun).any(|at| tree.tag(at) == Tag::Number);
        cut.words.len() <= 3 && tree.child(first, Subject).is_some_and(has_number)
    }

    /// Whether a cut may say where or when a rank, a count or a trend in its clause holds.
    fn frames_measure(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        let clause = |at: usize| tree.lineage(at).find(|&above| tree.tensed(above).is_some() || is_apart(tree, above));
        let Some(head) = tree.head(cut.top) else { return false };
        let opener = tree.word(cut.words.start);
        // `In 54 games` is a period too.
        let is_tally = opener == "in" && tree.child(cut.top, PhraseObject).is_some_and(|it| tree.has(it, Count));
        let is_period = SPANS.has(opener) || is_tally || cut.words.clone().take(5).any(|at| is_long_ago(tree, at));
        let is_domain = is_period || PLACES.has(opener) || matches!(opener, "among" | "for" | "under");
        let has_period = (0..tree.len()).any(|at| is_long_ago(tree, at) && clause(at) == clause(head));
        let is_count =
            |at: usize| tree.tag(at) == Tag::Number && !is_long_ago(tree, at) || ROUND_NUMBERS.has(tree.word(at));
        let is_measured = |at: usize| {
            self.forces[at] == Force::Rank
                || matches!(tree.word(at), "%" | "percent" | "row")
                || (is_period || is_domain && has_period) && is_count(at)
                || is_domain && TRENDS.has(tree.stem(at))
                || opener == "in" && matches!(tree.word(at), "billion" | "million") && at < cut.words.start
        };
        let is_streak = cut.words.len() <= 3 && tree.word(cut.words.end - 1) == "row";
        is_streak || (0..tree.len()).any(|at| !cut.words.contains(&at) && is_measured(at) && clause(at) == clause(head))
    }
}

/// Whether the time is the point: `will close on Friday`, or `a record four inches on Sunday`.
fn is_about_time(tree: &Tree, cut: &Cut) -> bool {
    let verb = tree.verb_above(cut.top);
    tree.tensed(verb).is_some() && mood(tree, verb) == Mood::Plan
        || (cut.words.start.saturating_sub(6)..cut.words.start).any(|at| TIMED.has(tree.word(at)))
}

/// Whether the rest points back into a first clause: `welcomed the plan and said it would help`.
fn is_pointed_to(tree: &Tree, cut: &Cut) -> bool {
    let points = |at: usize| matches!(tree.word(at), "another" | "further" | "it" | "them" | "they" | "this");
    (cut.words.end..tree.len().min(cut.words.end + 5)).any(points)
}

/// Whether an aside tells who it is that is quoted, and so what weight the words have.
fn describes_quoted(tree: &Tree, cut: &Cut) -> bool {
    let is_speaker = |name: usize| tree.head(name).is_some_and(|verb| is_reporting(tree, verb));
    tree.head(cut.top).is_some_and(is_speaker) && tree.units.iter().any(|unit| unit.before.has(Marks::QUOTE))
}

/// Whether a cut says when or where a state holds: `When he fell, he was in prison`, or `became popular in Tarn`.
fn bounds_state(tree: &Tree, cut: &Cut) -> bool {
    let (start, Some(head)) = (cut.words.start, tree.head(cut.top)) else { return false };
    let is_state = |at: usize| tree.has(at, Predicate) || tree.relation(at) == Predicate;
    match tree.word(start) {
        "when" => AUXILIARIES.has(tree.word(head)) || head < start && !tree.pauses(start),
        "beginning" | "effective" | "since" | "starting" => true,
        opener => (PLACES.has(opener) || opener == "during") && !tree.pauses(start) && is_state(head),
    }
}

/// Whether a second predicate bears on the first. It does in `toys made in Esk and sold in May`, where both pick the toys
/// out, and in `killed two and hurt ten in Tarn`, where the place is that of both.
fn narrows_first(tree: &Tree, cut: &Cut) -> bool {
    let Some(first) = tree.head(cut.top).filter(|_| cut.kind == Kind::Rest) else { return false };
    let picks_out = matches!(tree.relation(first), NounClause | Relative) && !tree.pauses(tree.span(first).start);
    let has_place =
        |words: Range<usize>| words.into_iter().any(|at| PLACES.has(tree.word(at)) && tree.word(at) != "at");
    let is_count = (first..cut.words.start).any(|at| tree.tag(at) == Tag::Number);
    let runs_on = !tree.pauses(cut.words.start) && !tree.has(cut.top, Subject);
    picks_out || is_count && runs_on && has_place(cut.words.clone()) && !has_place(0..cut.words.start)
}

/// Whether an opening says that the claim is of another time, or holds only in one place or by one reckoning.
fn sets_scene(tree: &Tree, cut: &Cut) -> bool {
    let is_told = tree.head(cut.top).is_some_and(|verb| is_reporting(tree, verb));
    cut.words.clone().any(|at| is_long_ago(tree, at) || matches!(tree.word(at), "both" | "each" | "every" | "most"))
        || tree.word(cut.words.start) == "as" && tree.word(cut.words.start + 1) == "of"
        || PLACES.has(tree.word(cut.top))
            && cut.words.clone().any(|at| tree.tag(at) == Tag::Name && !is_date(tree.word(at)))
            && !is_told
        || (cut.words.end..tree.len()).any(|at| matches!(tree.word(at), "%" | "percent"))
}

/// `Although ..., the wall held` makes its point in the main clause. `The wall held, although ...` does not.
fn takes_contrast(tree: &Tree, cut: &Cut) -> bool {
    let is_own = |at: usize| {
        let mut between = tree.lineage(at).take_while(|&above| above != cut.top && cut.words.contains(&above));
        !between.any(|above| tree.relation(above) == Relative) && tree.relation(cut.top) != Relative
    };
    let is_other_side = matches!(tree.word(cut.words.start), "even" | "while") && tree.has(cut.top, Subject);
    cut.kind != Kind::Opening
        && (is_other_side || cut.words.clone().any(|at| CONTRASTS.has(tree.word(at)) && is_own(at)))
}

/// Whether a cut tells what came of the rest: `rose, before falling back`, or `a bomb that turned out to be a toy`.
fn takes_outcome(tree: &Tree, cut: &Cut) -> bool {
    let start = cut.words.start;
    // `Fired twice before fleeing` only goes on to the next deed.
    let is_next_deed = tree.tag(start + 1) == Tag::Gerund
        && tree.word(start + 1) != "being"
        && !(0..tree.len()).any(|at| tree.tag(at).is_verb() && TRENDS.has(tree.stem(at)));
    let is_sequel = tree.word(start) == "before" && cut.words.clone().any(|at| tree.tag(at).is_verb()) && !is_next_deed;
    let is_outcome = |at: usize| {
        OUTCOMES.has(tree.stem(at)) && tree.tag(at) != Tag::Name
            || tree.stem(at) == "turn" && tree.word(at + 1) == "out"
            || tree.word(at) == "only" && tree.tag(at + 1) == Tag::To
    };
    !matches!(cut.kind, Kind::Opening | Kind::First) && (is_sequel || cut.words.clone().any(is_outcome))
}

fn is_colour(tree: &Tree, cut: &Cut) -> bool {
    let (word, noun) = (tree.word(cut.top), tree.head(cut.top).unwrap_or(cut.top));
    let is_part = COMPASS.has(word) && tree.tag(noun) == Tag::Name;
    cut.words.len() == 1 && (COLOURS.has(word) && !tree.has(noun, Count) || is_part)
}

/// Whether a cut tells more of one event or of particular things.
fn is_detail(tree: &Tree, cut: &Cut) -> bool {
    let Some(head) = tree.head(cut.top) else { return false };
    let opener = tree.word(cut.words.start);
    let is_place = PLACES.has(opener) && tree.names_object(cut.top);
    // `Two people who were hurt` and `two people` are different counts.
    let is_counted = tree.tag(head) == Tag::Plural && tree.has(head, Count);
    let is_habit = cut.words.clone().any(|at| matches!(tree.word(at), "average" | "normal" | "typical"));
    // The tree may hang a phrase from the verb that belongs to the noun before it.
    let nearest = cut.words.start.checked_sub(1).filter(|&at| tree.tag(at).is_noun() && !tree.pauses(at + 1));
    let hosts = [Some(head), nearest.filter(|&at| at != head && cut.kind != Kind::Modifier)];
    let is_find = |verb: usize| FINDING.has(tree.stem(verb)) && tree.has(verb, Object) && verb < cut.top;
    let places_find = PLACES.has(opener) && !tree.pauses(cut.words.start) && tree.lineage(head).any(is_find);
    opener != "because"
        && !places_find
        && (!is_counted || is_place && !tree.has(head, Article))
        && !PROSPECTS.has(opener)
        && !is_habit
        && hosts.into_iter().flatten().all(|host| can_widen(tree, cut, host, is_place))
}

/// Whether a word that a cut hangs from can be widened, and so can each word above it, up to an assertion.
fn can_widen(tree: &Tree, cut: &Cut, host: usize, is_place: bool) -> bool {
    let mut below = cut.top;
    for at in tree.lineage(host) {
        if is_apart(tree, below) && below != cut.top {
            break;
        }
        let is_own = at == host;
        let is_safe = if tree.tag(at) == Tag::Name {
            true
        } else if below > at && PROSPECTS.has(tree.stem(at)) {
            false
        } else if tree.tag(at).is_noun() {
            is_particular(tree, at)
        } else if tree.tag(at).is_verb() {
            match mood(tree, at) {
                Mood::Event => true,
                // The terms of a plan are part of it.
                Mood::Plan => !is_own || is_place || tree.tag(cut.words.start) == Tag::To,
                _ => tree.relation(below) == Clause && is_reporting(tree, at) || is_placed_name(tree, cut),
            }
        } else {
            true
        };
        if !is_safe {
            return false;
        }
        below = at;
    }
    true
}

/// `Tarn Bank [in Esk]` is the same bank in any clause.
fn is_placed_name(tree: &Tree, cut: &Cut) -> bool {
    cut.kind != Kind::Modifier && tree.head(cut.top).is_some_and(|head| tree.tag(head) == Tag::Name)
}

/// Whether a noun stands for certain things. `Boats` does if they took part in an event, and not if they are its topic.
fn is_particular(tree: &Tree, noun: usize) -> bool {
    let verb = tree.verb_above(noun);
    let is_party = |at: usize| match tree.relation(at) {
        Phrase => {
            let is_of_some = tree.word(at) == "of"
                && tree.head(at).is_some_and(|it| matches!(tree.tag(it), Tag::Plural | Tag::Number));
            is_of_some
                || PLACES.has(tree.word(at)) && tree.word(at) != "on"
                || matches!(tree.word(at), "after" | "during" | "from" | "through" | "with")
                || tree.word(at) == "into" && tree.head(at) == Some(verb)
        }
        _ => true,
    };
    let takes_part = || tree.lineage(noun).take_while(|&above| above != verb).all(is_party);
    // `Won control` says little without what it is of.
    let is_abstract = tree.tag(noun) == Tag::Noun && tree.relation(noun) == Object;
    // `Pupils have been given bicycles` and `the trade is suffering` are heard as true everywhere.
    let is_sweeping = tree.relation(noun) == Subject
        && match tree.child_word(noun, Article) {
            "" => is_kind(tree, noun) && tree.tag(verb) != Tag::Past,
            article => article == "the" && tree.tag(verb) == Tag::Gerund,
        };
    let is_event = tree.tensed(verb).is_some() && mood(tree, verb) == Mood::Event;
    !is_sweeping && (!is_kind(tree, noun) || !is_abstract && is_event && !TRENDS.has(tree.stem(verb)) && takes_part())
}
