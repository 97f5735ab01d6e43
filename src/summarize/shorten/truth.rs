//! Which cuts leave a sentence's claim as it was.

use super::cuts::{Cut, Kind};
use super::speakers::Speakers;
use super::words::{is_reporting, is_time};
use crate::syntax::Relation::*;
use crate::syntax::{Marks, Tag, Tree};
use crate::text::{Meaning, WordList};

/// These add to the words of [`Meaning`], by stem where a word is inflected.
const DOUBTS: WordList = WordList::new(
    "alleg appar appear arguabl assum belief believ claim conceiv dismiss disput doubt fals hoax \
     hypothet opinion ostens perhap possibl potenti preliminari presum probabl purport rumor rumour seem \
     seemingli so-cal specul suppos suspect suspicion theori uncertain unclear unconfirm unproven unverifi view",
);
const NEGATIONS: WordList =
    WordList::new("absenc contradict declin denial few lack rare rarely refut retract seldom untru wrongli");
const CONDITIONS: WordList =
    WordList::new("assum bar case condit conting depend event once pend provid subject whenever");
/// Stems of words that, like a negation, say more if their object is wider: `banned [wooden] boats`.
const FORBIDDING: WordList = WordList::new("avoid ban forbad forbid oppos outlaw prevent prohibit");
/// Stems of hedges that bear only on their own clause, and so may go with it.
const LOCAL_HEDGES: WordList = WordList::new("accus could estim expect should would");
/// So may these, as nouns.
const DOUBTFUL_THINGS: WordList = WordList::new("appear claim dismiss disput suspect");
/// Words that a later phrase sets the bounds of, as in `the worst flood in a century`.
const RANKS: WordList =
    WordList::new("eighth fifth first fourth last ninth only record second seventh sixth tenth third top");
/// Words whose noun's other words set their bounds, as in `all shops in the square`.
const QUANTITIES: WordList = WordList::new("all any both each enough every everyone half majority same so too twice");
const RATES: WordList = WordList::new(
    "adjusted alone annually approximately average each every excluding least less minus most per roughly",
);

/// What a word does to the claim.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Force {
    None,
    Negation,
    Condition,
    Hedge,
    LocalHedge,
    Bound,
}

/// What must stay of one sentence.
pub(super) struct Guard<'a> {
    tree: &'a Tree<'a>,
    forces: Vec<Force>,
    /// For each word: whether it is a hedge, or follows a negation or a condition with no pause.
    is_fixed: Vec<bool>,
    /// The heads of negated and conditional clauses. There, a wider statement does not follow from a narrower.
    narrowed: Vec<usize>,
}

impl<'a> Guard<'a> {
    pub fn new(tree: &'a Tree<'a>) -> Self {
        let forces: Vec<Force> = (0..tree.len()).map(|at| force(tree, at)).collect();
        let narrows = |at: usize| matches!(forces[at], Force::Negation | Force::Condition);
        let mut is_in_scope = false;
        let is_fixed = |at: usize| {
            is_in_scope = is_in_scope && !tree.units[at].before.has(Marks::PAUSE) || narrows(at);
            is_in_scope || forces[at] == Force::Hedge
        };
        let forbids = |at: usize| FORBIDDING.has(tree.stem(at));
        let scope = |at: usize| match tree.relation(at) {
            Phrase => at,
            _ if forbids(at) => at,
            _ => verb_above(tree, at),
        };
        let (is_fixed, narrowed) = (
            (0..tree.len()).map(is_fixed).collect(),
            (0..tree.len()).filter(|&at| narrows(at) || forbids(at)).map(scope).collect(),
        );
        Self { tree, forces, is_fixed, narrowed }
    }

    pub fn allows(&self, cut: &Cut) -> bool {
        let (tree, words) = (self.tree, cut.words.clone());
        let is_hedge = |at: usize| matches!(self.forces[at], Force::Hedge | Force::LocalHedge);
        // In `possibly on Monday`, the hedge is about what follows it.
        let follows_hedge = words.start > 0 && is_hedge(words.start - 1) && tree.tag(words.start - 1) == Tag::Adverb;
        let parts_hedge = words.clone().any(|at| {
            let bearer = if tree.tag(at) == Tag::Modal || !tree.tag(at).is_verb() { tree.head(at) } else { Some(at) };
            is_hedge(at)
                && (cut.kind == Kind::First
                    || !bearer.is_some_and(|bearer| words.contains(&bearer))
                    || cut.kind == Kind::Modifier)
        });
        // Without its share, `with under 20 percent farmland` says the opposite.
        let is_share =
            cut.kind == Kind::Modifier && words.clone().any(|at| matches!(tree.word(at), "percent" | "%" | "than"));
        if self.is_fixed[words.clone()].contains(&true)
            || follows_hedge
            || parts_hedge
            || is_share
            || self.qualifies_number(cut)
        {
            return false;
        }
        let speakers = Speakers { tree };
        match cut.kind {
            Kind::Attribution => {
                let is_plain = |at: usize| !self.is_fixed[at] && !is_hedge(at);
                (0..tree.len()).all(is_plain) && speakers.is_uncontested(cut)
            }
            _ if speakers.loses_one(cut) => false,
            Kind::Filler | Kind::Aside | Kind::Title => true,
            // `To its critics, the plan is a waste` gives a point of view.
            Kind::Opening if tree.relation(cut.top) == Phrase && matches!(tree.word(cut.top), "for" | "to") => false,
            Kind::Time if tree.head(cut.top).is_some_and(|verb| is_reporting(tree, verb)) => !self.is_narrowed(cut),
            Kind::First | Kind::Rest => {
                !self.is_narrowed(cut) || tree.tensed(cut.top).is_some() && tree.head(cut.top) == Some(tree.root)
            }
            _ => !self.is_narrowed(cut) && !self.sets_bound(cut) && !self.limits_rule(cut),
        }
    }

    /// Whether a cut is within a negated or conditional clause, and not within an aside or another clause there.
    fn is_narrowed(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        let is_apart = |at: usize| match tree.relation(at) {
            Apposition | Relative => tree.units[tree.span(at).start].before.has(Marks::PAUSE),
            Conjunct => tree.has(at, Subject) && tree.head(at) == Some(tree.root),
            AdverbClause => tree.tag(at) == Tag::Gerund && tree.units[tree.span(at).start].before.has(Marks::PAUSE),
            _ => false,
        };
        let found = tree.lineage(cut.top).find(|at| self.narrowed.contains(at) || is_apart(*at));
        found.is_some_and(|at| self.narrowed.contains(&at))
    }

    /// Whether a cut takes what a superlative, a comparison or a word like `all` is measured against.
    fn sets_bound(&self, cut: &Cut) -> bool {
        let (tree, words) = (self.tree, &cut.words);
        let Some(head) = tree.head(cut.top) else { return false };
        let is_clause = tree.relation(cut.top) == AdverbClause && !matches!(tree.word(words.start), "to" | "since");
        let is_bounded_by_cut = |at: usize| {
            let noun = if tree.tag(at).is_noun() { at } else { tree.head(at).unwrap_or(at) };
            let is_within = tree.span(noun).contains(&cut.top);
            // `All` and `more` reach no further than their noun, but `the first` and `the worst` do.
            let is_rank = is_superlative(tree, at) || RANKS.has(tree.word(at));
            let follows =
                at < words.start && (at + 1..=words.start).all(|next| !tree.units[next].before.has(Marks::PAUSE));
            let is_in_clause = verb_above(tree, head) == verb_above(tree, at);
            match cut.kind {
                Kind::Modifier => head == noun,
                _ => !is_clause && (is_within || is_rank && is_in_clause && (follows || cut.kind != Kind::Description)),
            }
        };
        let is_rank = tree.word(cut.top).ends_with("th") || self.forces[cut.top] == Force::Bound;
        cut.kind == Kind::Modifier && is_rank
            || (0..tree.len())
                .any(|at| self.forces[at] == Force::Bound && !words.contains(&at) && is_bounded_by_cut(at))
    }

    /// Whether a cut limits what will happen or what holds in general: `will pay when profits return`, `is safe in
    /// small doses`. An event that took place is still true with fewer details.
    fn limits_rule(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        let Some(head) = tree.head(cut.top) else { return false };
        let clause = tree.lineage(head).find_map(|verb| Some((verb, tree.tensed(verb)?)));
        let (verb, tensed) = clause.unwrap_or((tree.root, tree.root));
        let is_perfect = verb != tensed && matches!(tree.word(tensed), "has" | "have");
        let is_event = tree.tag(tensed) == Tag::Past || is_perfect;
        let is_planned = tree.word(tensed) == "will" || tree.has(verb, OpenClause);
        let is_kind = |noun: usize| {
            (tree.tag(noun) == Tag::Plural || tree.tag(noun) == Tag::Noun && !tree.has(noun, Article))
                && tree.relation(noun) == Subject
                && !tree.has(noun, Count)
        };
        // News tells of events in the present tense too, but then of someone in particular.
        let is_particular =
            |subject: usize| tree.tag(subject) == Tag::Name || matches!(tree.child_word(subject, Article), "a" | "an");
        let is_news = tree.tag(tensed) != Tag::Modal
            && (tree.tag(verb) == Tag::Gerund
                || !tree.has(verb, Predicate) && tree.child(verb, Subject).is_some_and(is_particular));
        let names_place = tree.child(cut.top, PhraseObject).is_some_and(|object| tree.tag(object) == Tag::Name);
        match cut.kind {
            Kind::Modifier | Kind::Description
                if tree.lineage(head).take_while(|&above| above != verb).any(is_kind) =>
            {
                !is_event || cut.kind == Kind::Description && !names_place
            }
            _ if tree.word(cut.words.start) == "when"
                && (tree.tensed(cut.top).is_none() || cut.kind != Kind::Opening && tree.has(verb, Predicate)) =>
            {
                true
            }
            _ if is_event => false,
            _ if matches!(tree.word(cut.words.start), "when" | "after" | "before" | "while") => {
                let is_past = tree.tensed(cut.top).is_some_and(|own| tree.tag(own) == Tag::Past);
                !is_past && (is_planned || !is_news || tree.word(cut.words.start) == "when")
            }
            Kind::Adjunct | Kind::Description | Kind::Opening => {
                !is_planned && !is_news && !is_reporting(tree, verb) || self.forces[verb] == Force::Hedge
            }
            _ => false,
        }
    }

    /// Whether a cut takes a number's range, rate, period or bound, and leaves the number.
    fn qualifies_number(&self, cut: &Cut) -> bool {
        let (tree, start) = (self.tree, cut.words.start);
        let is_amount = |at: usize| {
            matches!(tree.word(at), "percent" | "%")
                || tree.tag(at) == Tag::Currency && tree.relation(at) != PhraseObject
        };
        let is_span = matches!(tree.word(start), "over" | "for" | "from" | "by" | "through" | "before" | "since");
        let is_near_number = (start.saturating_sub(2)..start).any(|at| tree.tag(at) == Tag::Number);
        let is_period = is_span
            || cut
                .words
                .clone()
                .take(6)
                .any(|at| matches!(tree.word(at), "decade" | "decades" | "months" | "quarter" | "years"))
            || is_time(tree, cut.top)
                && !matches!(tree.word(start), "on" | "at")
                && !tree.word(cut.top).ends_with("day");
        let verb = tree.head(cut.top).map(|head| verb_above(tree, head));
        let has_amount = || {
            (0..tree.len()).any(|at| is_amount(at) && !cut.words.contains(&at) && Some(verb_above(tree, at)) == verb)
        };
        let has_rate = || {
            (start..cut.words.end.min(start + 4)).any(|at| RATES.has(tree.word(at)) && tree.tag(at + 1) != Tag::Number)
        };
        let is_counted = |above: usize| {
            tree.has(above, Phrase)
                && matches!(
                    tree.word(above),
                    "all" | "half" | "many" | "most" | "number" | "percent" | "rate" | "share"
                )
        };
        let narrows_count = match cut.kind {
            Kind::Item => (0..start).any(|at| tree.tag(at) == Tag::Number || self.forces[at] == Force::Bound),
            Kind::Description | Kind::Modifier => tree.lineage(cut.top).any(is_counted),
            _ => false,
        };
        let is_detail = matches!(cut.kind, Kind::Adjunct | Kind::Description | Kind::Time | Kind::Opening);
        narrows_count
            || is_detail && (is_near_number && is_span || (is_period || is_near_number) && has_amount())
            || !matches!(cut.kind, Kind::Rest | Kind::First)
                && (0..tree.len()).any(|at| tree.tag(at) == Tag::Number && !cut.words.contains(&at))
                && has_rate()
    }
}

/// The word itself if it is a verb, or else the verb whose clause it is in.
fn verb_above(tree: &Tree, at: usize) -> usize {
    let is_main = |&at: &usize| tree.tag(at).is_verb() && !matches!(tree.relation(at), Auxiliary | Passive | Attribute);
    tree.lineage(at).find(is_main).unwrap_or(tree.root)
}

fn force(tree: &Tree, at: usize) -> Force {
    let word = tree.units[at].word;
    if tree.tag(at) == Tag::Name && at > 0 {
        Force::None
    } else if matches!(word.meaning, Some(Meaning::Negation | Meaning::Denial))
        || NEGATIONS.has(&word.stem)
        || tree.word(at) == "yet" && tree.tag(at + 1) == Tag::To
    {
        Force::Negation
    } else if is_condition(tree, at) {
        Force::Condition
    } else if LOCAL_HEDGES.has(&word.stem) || tree.tag(at).is_noun() && DOUBTFUL_THINGS.has(&word.stem) {
        Force::LocalHedge
    } else if word.meaning == Some(Meaning::Hedge)
        || word.is_content && DOUBTS.has(&word.stem)
        || tree.word(at.wrapping_sub(1)) == "in" && matches!(tree.word(at), "general" | "part" | "principle" | "some")
    {
        Force::Hedge
    } else if is_bounded(tree, at) {
        Force::Bound
    } else {
        Force::None
    }
}

/// The tagger takes rare ones for plain adjectives.
fn is_superlative(tree: &Tree, at: usize) -> bool {
    tree.tag(at) == Tag::Superlative || tree.tag(at) == Tag::Adjective && tree.word(at).ends_with("est")
}

fn is_bounded(tree: &Tree, at: usize) -> bool {
    let (before, word) = (at.wrapping_sub(1), tree.word(at));
    let is_idiom = tree.word(before) == "at"
        || tree.word(at + 1) == "than" && matches!(tree.tag(at + 2), Tag::Number | Tag::Currency)
        || word == "last" && !matches!(tree.tag(before), Tag::Determiner | Tag::Possessive)
        || matches!(word, "earlier" | "later");
    !is_idiom
        && (is_superlative(tree, at) || tree.tag(at) == Tag::Comparative || RANKS.has(word) || QUANTITIES.has(word))
}

fn is_condition(tree: &Tree, at: usize) -> bool {
    let (word, text) = (tree.units[at].word, tree.word(at));
    word.meaning == Some(Meaning::Condition)
        || CONDITIONS.has(&word.stem) && is_used_as_condition(tree, at)
        || text == "as" && matches!(tree.word(at + 1), "long" | "soon")
        || at == 0 && matches!(text, "should" | "had" | "were")
}

/// Whether one of [`CONDITIONS`] is used as one, and not as in `the court case`.
fn is_used_as_condition(tree: &Tree, at: usize) -> bool {
    let (before, next) = (tree.word(at.wrapping_sub(1)), tree.word(at + 1));
    match tree.word(at) {
        "case" => before == "in",
        "event" => matches!(next, "of" | "that"),
        "condition" | "conditions" => matches!(before, "on" | "under" | "certain") || next == "that",
        "subject" => next == "to",
        "provided" | "providing" => {
            tree.units[at].before.has(Marks::PAUSE)
                || at == 0
                || next == "that"
                || (at + 1..tree.len()).any(|later| tree.tag(later).is_finite())
        }
        word => !matches!(
            word,
            "bar" | "bars" | "cases" | "events" | "provide" | "provides" | "providers" | "provider" | "subjects"
        ),
    }
}
