//! The part that each word of an English sentence plays, as far as word lists, endings and neighbours tell.

use std::sync::Arc;

use crate::text::{Case, Word, WordList};

const PARTICIPLES: WordList = WordList(
    "beaten been begun blown born broken chosen done drawn driven eaten fallen flown forgotten frozen given \
     gone grown hidden known overseen risen seen shaken shown spoken stolen sworn taken thrown torn withdrawn \
     worn written",
);
const PASTS: WordList = WordList(
    "arose ate beat became began blew bought broke brought built came caught chose dealt drew drove fell felt \
     fled flew fought found froze gave got grew heard held hit hung kept knew laid led left lost made meant met \
     overcame paid put quit ran rose said sang sank sat saw sent shook shot slid sold sought spent spoke stole \
     stood struck swept taught thought threw told took tore undertook upheld went withdrew won wore wrote",
);
/// Verbs in the present that are seldom nouns.
const PRESENTS: WordList = WordList(
    "adds affects agrees allows announces appears argues asks becomes begins believes brings carries comes \
     considers contains continues creates denies depends describes dies expects finds follows gets gives goes \
     grows happens helps holds includes insists intends involves keeps kills knows lies loses makes occurs \
     offers opens owns provides puts receives remains represents requires runs says seeks seems sees sells \
     sends serves suggests takes tells tends thinks threatens tries wants warns wins writes",
);
const PLAIN_VERBS: WordList = WordList(
    "agree allow appear argue believe come contain continue expect include insist involve know make occur \
     provide remain require say seem suggest take tend think want warn",
);
const NOT_INFLECTED: WordList = WordList(
    "bed beijing building ceiling creed evening greed hearing hundred king meeting morning need red ring sacred \
     seed shed speed spring string thing wedding wing",
);
const NOT_ADVERBS: WordList = WordList(
    "ally apply assembly comply costly daily deadly early elderly family fly friendly holy italy july likely \
     monopoly monthly rally rely reply supply tally ugly unlikely weekly",
);
const DAYS: WordList = WordList("friday monday saturday sunday thursday today tonight tuesday wednesday yesterday");
/// Verbs that report a claim.
pub(super) const REPORTS: WordList = WordList(
    "acknowledged added adds admits admitted alleges announced announces argue argued argues asserted asserts \
     believe believed believes claim claimed claims complained concluded confirmed confirms contend contended \
     contends declared estimate estimated estimates explained fear feared fears found hope hoped hopes \
     indicated indicates insist insisted insists maintained maintains noted predict predicted predicts reported \
     reports revealed said say says showed shows stated stressed suggest suggested suggests testified think \
     thinks thought told warn warned warns wrote",
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tag {
    Determiner,
    Possessive,
    Preposition,
    To,
    And,
    /// `because`, `when` and the like, and a preposition that opens a clause.
    Subordinator,
    Relative,
    That,
    /// A verb with a tense, which a clause must have.
    Finite,
    /// `be`, a past participle, or a verb after `to` or an auxiliary.
    Verb,
    Gerund,
    Adverb,
    Pronoun,
    Number,
    Name,
    Day,
    /// Mostly nouns and adjectives.
    Other,
    Comma,
    Dash,
    Open,
    Close,
    Quote,
    Semicolon,
    Stop,
    Mark,
}

use Tag::*;

impl Tag {
    /// Whether a noun phrase can end with it.
    pub fn is_nominal(self) -> bool {
        matches!(self, Name | Other | Number | Day | Close)
    }

    pub fn opens_subject(self) -> bool {
        matches!(self, Determiner | Name | Other | Number | Pronoun)
    }
}

pub(super) fn tags(words: &[Arc<Word>]) -> Vec<Tag> {
    let mut tags: Vec<Tag> = (0..words.len()).map(|at| alone(words, at)).collect();
    for at in 0..tags.len() {
        tags[at] = in_context(words, &tags, at);
    }
    if !tags.contains(&Finite) {
        // A sentence has a verb, so the first likely word is that.
        let is_likely = |&at: &usize| {
            tags[at] == Other
                && words[at].folded.ends_with('s')
                && tags[at - 1] == Name
                && matches!(tags[at + 1], Determiner | Name | Number | Adverb)
        };
        if let Some(verb) = (1..tags.len().saturating_sub(1)).find(is_likely) {
            tags[verb] = Finite;
        }
    }
    for at in 0..tags.len() {
        let can_open = matches!(&*words[at].folded, "after" | "before" | "as" | "since" | "until");
        let mut rest =
            tags[at + 1..].iter().take_while(|tag| !matches!(tag, Comma | Dash | That | Relative | Subordinator));
        let is_in_predicate = at == 0 || tags[..at].contains(&Finite);
        if can_open && is_in_predicate && rest.any(|&tag| tag == Finite) {
            tags[at] = Subordinator;
        }
    }
    tags
}

fn alone(words: &[Arc<Word>], at: usize) -> Tag {
    let (word, text) = (&words[at], &*words[at].folded);
    let is_capitalised = word.case != Case::Lower && (at > 0 || word.case != Case::Title);
    match text {
        "," => Comma,
        "--" | "_" | "—" | "–" => Dash,
        "(" => Open,
        ")" => Close,
        "\"" => Quote,
        ";" => Semicolon,
        "." | "!" | "?" if at + 1 == words.len() => Stop,
        "." | "&" => Name,
        "'s" | "'" => Possessive,
        _ if word.is_punctuation => Mark,
        _ if !text.starts_with(char::is_alphabetic) => Number,
        _ if DAYS.has(text) => Day,
        _ if is_capitalised && text != "i" => Name,
        "a" | "an" | "the" | "this" | "these" | "those" | "his" | "her" | "its" | "their" | "our" | "my" | "your"
        | "some" | "any" | "each" | "every" | "another" | "several" | "many" | "both" | "all" | "no" => Determiner,
        "about" | "above" | "across" | "after" | "against" | "along" | "amid" | "among" | "around" | "as" | "at"
        | "before" | "behind" | "below" | "between" | "beyond" | "by" | "despite" | "during" | "following" | "for"
        | "from" | "in" | "including" | "inside" | "into" | "like" | "near" | "of" | "off" | "on" | "onto"
        | "outside" | "over" | "per" | "since" | "than" | "through" | "throughout" | "toward" | "towards" | "under"
        | "until" | "upon" | "via" | "with" | "within" | "without" | "according" => Preposition,
        "to" => To,
        "and" | "but" | "or" | "nor" => And,
        "although" | "because" | "how" | "if" | "though" | "unless" | "what" | "when" | "whereas" | "whether"
        | "while" | "why" => Subordinator,
        "who" | "whom" | "whose" | "which" | "where" => Relative,
        "that" => That,
        _ if is_auxiliary(text) => Finite,
        "be" | "being" => Verb,
        "he" | "she" | "it" | "they" | "we" | "i" | "you" | "him" | "them" | "us" | "me" | "there" => Pronoun,
        "one" | "two" | "three" | "four" | "five" | "six" | "seven" | "eight" | "nine" | "ten" | "dozen"
        | "hundred" | "thousand" | "million" | "billion" | "percent" => Number,
        "not" | "never" => Adverb,
        _ if !word.is_content => Adverb,
        _ if text.contains('-') || NOT_INFLECTED.has(text) || text.ends_with("thing") => Other,
        _ if PARTICIPLES.has(text) => Verb,
        _ if text.ends_with("ed") || PASTS.has(text) || PRESENTS.has(text) || PLAIN_VERBS.has(text) => Finite,
        _ if text.ends_with("ing") => Gerund,
        _ if text.ends_with("ly") && !NOT_ADVERBS.has(text) => Adverb,
        _ => Other,
    }
}

pub(super) fn is_auxiliary(word: &str) -> bool {
    matches!(word, "is" | "are" | "was" | "were" | "am" | "has" | "have" | "had") || is_modal(word)
}

fn is_modal(word: &str) -> bool {
    matches!(word, "will" | "would" | "can" | "cannot" | "could" | "may" | "might" | "must" | "shall" | "should")
        || matches!(word, "do" | "does" | "did")
        || word.ends_with("n't")
}

/// The tags before `at` are final.
fn in_context(words: &[Arc<Word>], tags: &[Tag], at: usize) -> Tag {
    let before = (0..at).rev().find(|&before| tags[before] != Adverb);
    let (tag_before, word_before) = before.map_or((Stop, ""), |before| (tags[before], &*words[before].folded));
    let (word, next) = (&*words[at].folded, words.get(at + 1).map_or("", |next| &*next.folded));
    let is_after_comma = |before: usize| tags[..before].contains(&Comma) && !tags[..before].contains(&Finite);
    match (tags[at], tag_before) {
        (That, Preposition) => Determiner,
        (Other, Stop) if tags.get(at + 1) == Some(&Name) => Name,
        (Other, Finite) if is_modal(word_before) => Verb,
        (Other, To) if tags.get(at + 1) == Some(&Determiner) => Verb,
        (Other, Pronoun) if matches!(word_before, "he" | "she" | "they" | "we") => Finite,
        (Other, Relative) if word_before == "who" => Finite,
        (Finite | Gerund, Determiner | Possessive) if !is_auxiliary(word) => Other,
        (Finite, To) => Verb,
        (Finite, Finite | Verb) if is_auxiliary(word_before) || matches!(word_before, "be" | "been" | "being") => Verb,
        (Finite, _) if is_auxiliary(word) => Finite,
        (Finite, Preposition | Gerund) => Other,
        (Finite, Finite | Verb) if !REPORTS.has(word_before) => Verb,
        (Finite, Stop) if tags.get(at + 1) == Some(&Other) => Other,
        (Finite, Stop) => Verb,
        (Finite, _) if next == "by" => Verb,
        // After a comma, only the verb of a subject that an aside has parted it from has a tense.
        (Finite, Comma)
            if !REPORTS.has(word) && !before.is_some_and(is_after_comma) && tags.get(at + 1) == Some(&Preposition) =>
        {
            Verb
        }
        (tag, _) => tag,
    }
}

/// Follows the clauses of a run of words: each that opens owes a finite verb.
#[derive(Clone, Copy)]
pub(super) struct Clauses {
    pub owed: usize,
    /// Finite verbs that no clause was opened for.
    pub spare: usize,
    /// Whether `and` or a reporting verb may have opened one.
    may_open: bool,
}

impl Clauses {
    pub fn of(words: &[Arc<Word>], tags: &[Tag], places: impl IntoIterator<Item = usize>, owed: usize) -> Self {
        let mut clauses = Self { owed, spare: 0, may_open: false };
        for at in places {
            match tags[at] {
                Subordinator if matches!(tags.get(at + 1), Some(Gerund | Preposition | To)) => {}
                Subordinator | Relative | That => clauses.owed += 1,
                And | Semicolon => clauses.may_open = true,
                Finite => {
                    if clauses.owed > 0 {
                        clauses.owed -= 1;
                    } else if !clauses.may_open {
                        clauses.spare += 1;
                    }
                    clauses.may_open = false;
                }
                _ => {}
            }
            clauses.may_open |= matches!(tags[at], Finite | Verb | Gerund) && is_reporting(&words[at].folded);
        }
        clauses
    }
}

pub(super) fn is_reporting(word: &str) -> bool {
    REPORTS.has(word) || matches!(word, "saying" | "adding" | "claiming" | "arguing" | "warning" | "alleging")
}
