//! What a word does to the claim that it stands in.

use crate::syntax::{Marks, Tag, Tree};
use crate::text::{Case, Meaning, WordList};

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
/// Stems of hedges that bear only on their own clause, and so may go with it.
const LOCAL_HEDGES: WordList = WordList::new("accus could estim expect should would");
/// So may these, as nouns.
const DOUBTFUL_THINGS: WordList = WordList::new("appear claim dismiss disput suspect");
/// Words that a later phrase sets the bounds of, as in `the worst flood in a century`.
const RANKS: WordList = WordList::new(
    "consecutive eighth fifth first fourth last leading ninth only record second seventh sixth straight successive \
     tenth third top unprecedented",
);
/// Words whose noun's other words set their bounds, as in `all shops in the square`.
const QUANTITIES: WordList = WordList::new("all any both each enough every everyone half majority same so too twice");
/// These hedge by degree.
const DEGREES: WordList = WordList::new(
    "almost essentially generally largely mainly mostly often partially partly sometimes somewhat typically usually \
     virtually",
);

/// Why a word must stay, or keeps others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Force {
    /// Most words.
    None,
    /// `not`, `without` or `lack`.
    Negation,
    /// A verb that negates what follows it, but tells of a deed itself: `refused`.
    Denial,
    /// `if`, `pending` or `as long as`.
    Condition,
    /// `may` or `allegedly`.
    Hedge,
    /// A hedge that may go with the word that it bears on.
    LocalHedge,
    /// A superlative or an ordinal, which holds only within all that its clause says.
    Rank,
    /// A comparative or a word such as `all`, which holds only within all that its noun phrase says.
    Bound,
}

impl Force {
    /// Whether a wider statement does not follow from a narrower one in its scope.
    pub fn narrows(self) -> bool {
        matches!(self, Self::Negation | Self::Denial | Self::Condition)
    }

    /// Whether it weakens the claim.
    pub fn hedges(self) -> bool {
        matches!(self, Self::Hedge | Self::LocalHedge)
    }

    /// Whether other words say what it is measured against.
    pub fn is_bounded(self) -> bool {
        matches!(self, Self::Rank | Self::Bound)
    }
}

/// A name has none, whatever it spells.
pub(super) fn force(tree: &Tree, at: usize) -> Force {
    let word = tree.units[at].word;
    if tree.tag(at) == Tag::Name && at > 0
        || tree.word(at) == "no" && word.case == Case::Title && at > 0 && tree.tag(at + 1) == Tag::Number
    {
        Force::None
    } else if tree.word(at) == "not" && tree.word(at + 1) == "guilty" {
        // It must stay, but negates no more than one word.
        Force::Hedge
    } else if word.meaning == Some(Meaning::Denial) {
        Force::Denial
    } else if word.meaning == Some(Meaning::Negation)
        || NEGATIONS.has(&word.stem)
        || tree.word(at) == "yet" && tree.tag(at + 1) == Tag::To
    {
        Force::Negation
    } else if is_condition(tree, at) {
        Force::Condition
    } else if LOCAL_HEDGES.has(&word.stem)
        || DEGREES.has(&word.folded)
        || tree.tag(at).is_noun() && DOUBTFUL_THINGS.has(&word.stem)
    {
        Force::LocalHedge
    } else if word.meaning == Some(Meaning::Hedge)
        || word.is_content && DOUBTS.has(&word.stem)
        || tree.word(at.wrapping_sub(1)) == "in" && matches!(tree.word(at), "general" | "part" | "principle" | "some")
        || tree.word(at.wrapping_sub(1)) == "at" && matches!(tree.word(at), "first" | "some" | "times")
    {
        Force::Hedge
    } else {
        bound(tree, at)
    }
}

fn bound(tree: &Tree, at: usize) -> Force {
    let (before, word, tag) = (at.wrapping_sub(1), tree.word(at), tree.tag(at));
    let is_idiom = tree.word(before) == "at"
        || tree.word(at + 1) == "than" && matches!(tree.tag(at + 2), Tag::Number | Tag::Currency)
        || word == "last" && !matches!(tree.tag(before), Tag::Determiner | Tag::Possessive)
        || matches!(word, "leading" | "top") && tree.word(before) != "the" && tree.tag(before) != Tag::Genitive
        || matches!(tree.word(at + 1), "anniversary" | "annual" | "birthday")
        || matches!(word, "earlier" | "later" | "latest");
    // The tagger takes rare superlatives for plain adjectives.
    let is_rank = tag == Tag::Superlative
        || tag == Tag::Adjective && word.ends_with("est")
        || word.starts_with(char::is_numeric) && ["st", "nd", "rd", "th"].iter().any(|end| word.ends_with(end));
    if is_idiom {
        Force::None
    } else if word == "most" && tree.word(at + 1) == "of" {
        Force::Bound
    } else if is_rank || RANKS.has(word) {
        Force::Rank
    } else if tag == Tag::Comparative || QUANTITIES.has(word) {
        Force::Bound
    } else {
        Force::None
    }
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
