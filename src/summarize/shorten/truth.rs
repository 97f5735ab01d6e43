//! Which cuts leave a sentence's claim as it was.

use std::ops::Range;

use super::cuts::{Cut, Kind, Parse};
use super::tags::{Tag, is_auxiliary, is_reporting};
use crate::text::{Meaning, WordList};

/// These add to the words of [`Meaning`], by stem where a word is inflected.
const DOUBTS: WordList = WordList(
    "alleg appar appear arguabl assum belief believ claim conceiv dismiss disput doubt estim expect fals hoax \
     hypothet opinion ostens perhap possibl potenti preliminari presum probabl purport rumor rumour seem \
     seemingli so-cal specul suppos suspect suspicion theori uncertain unclear unconfirm unproven unverifi view",
);
const NEGATIONS: WordList =
    WordList("absenc contradict declin denial few lack rare rarely refut retract seldom untru wrongli");
const CONDITIONS: WordList = WordList("assum bar case condit conting depend event once pend provid subject whenever");
/// Words that a later phrase sets the bounds of, as in `the worst flood in a century`.
const BOUNDED: WordList = WordList(
    "all any best between both compared each eighth either enough every everyone fewer fifth first fourth half \
     last latest least less majority more most ninth only record same second seventh sixth so such tenth than \
     third too twice worst",
);
const NOT_SUPERLATIVE: WordList = WordList(
    "arrest contest forest guest harvest interest midwest northwest protest request rest southwest suggest test \
     unrest west",
);
/// Those whose word on a plain event is taken as fact.
const NEUTRAL_SPEAKERS: WordList = WordList(
    "agency authorities coroner firefighters forecasters media newspaper official officials organisers \
     organizers police radio rescuers television",
);
/// Stems of speakers who have a side.
const PARTIES: WordList = WordList(
    "activist armi critic defenc defens guerrilla lawyer milit militari opposit prosecutor rebel regim resid \
     separatist sourc state state-run union wit",
);
/// Stems that blame or judge.
const CONTESTED: WordList = WordList(
    "abus arm arson assault attack beat behind blame bribe caus cheat civilian commit corrupt crime crimin \
     danger deliber drunk fault fighter fraud guerrilla guilti he hid hide ignor illeg innoc insurg kidnap \
     launder li lie milit misl murder neglig plot poison rape rebel respons rig rob safe she shot smuggl \
     soldier spi stab steal stole stolen terror terrorist they threaten tortur troop violat",
);
/// Stems of events that either happened or did not.
const PLAIN_EVENTS: WordList = WordList(
    "arrest arriv began cancel close collaps crash damag dead destroi di drown erupt evacu explod flood found \
     hit hospit hurt injur kill land miss open reopen rescu sank struck wound",
);
/// Stems of what kills without anyone being blamed.
const FORCES: WordList = WordList(
    "accident avalanch blast blaze collaps crash cyclon earthquak explos fire flood hurrican landslid quak \
     storm tornado typhoon",
);

/// What must stay of one sentence.
pub(super) struct Guard<'a> {
    parse: &'a Parse<'a>,
    /// For each token: whether it is a hedge, or in the clause of a negation or a condition.
    is_fixed: Vec<bool>,
    /// For each token: whether a quotation is open before it.
    is_quoted: Vec<bool>,
    is_reporting: Vec<bool>,
    /// Under a condition or a negation, a wider statement does not follow from a narrower.
    has_condition: bool,
    first_negation: Option<usize>,
    first_bounded: Option<usize>,
}

impl<'a> Guard<'a> {
    pub fn new(parse: &'a Parse<'a>) -> Self {
        let places = || 0..parse.words.len();
        let conditions: Vec<bool> = places().map(|at| is_condition(parse, at)).collect();
        let negations: Vec<bool> = places().map(|at| is_negation(parse, at)).collect();
        let mut is_in_scope = false;
        let is_fixed = |at: usize| {
            is_in_scope &= !matches!(parse.tags[at], Tag::Comma | Tag::Semicolon | Tag::Stop);
            is_in_scope |= conditions[at] || negations[at];
            is_in_scope || is_hedge(parse, at)
        };
        let reports =
            |at: usize| parse.tags[at] != Tag::Gerund && is_reporting(parse.word(at)) || parse.word(at) == "according";
        Self {
            parse,
            is_fixed: places().map(is_fixed).collect(),
            is_quoted: open_quotations(parse),
            is_reporting: places().map(reports).collect(),
            has_condition: conditions.contains(&true),
            first_negation: negations.iter().position(|&is_negation| is_negation),
            first_bounded: places().find(|&at| is_bounded(parse, at)),
        }
    }

    pub fn allows(&self, cut: &Cut) -> bool {
        let (parse, tokens) = (self.parse, cut.tokens.clone());
        // In `possibly on Monday`, the hedge is about what follows it.
        let follows_hedge = parse.tag_before(tokens.start) == Tag::Adverb && self.is_fixed[tokens.start - 1];
        let splits_quotation = self.is_quoted[tokens.start] || self.is_quoted[tokens.end];
        if self.is_fixed[tokens.clone()].contains(&true)
            || follows_hedge
            || splits_quotation
            || self.qualifies_number(cut)
        {
            return false;
        }
        let is_separate = matches!(cut.kind, Kind::Aside | Kind::Tail)
            || cut.kind == Kind::Adjunct && parse.tags[tokens.start] == Tag::And;
        let is_negated = self.first_negation.is_some_and(|negation| {
            negation < tokens.end
                || !(tokens.end..negation).any(|at| parse.word(at) == "but")
                || cut.kind == Kind::Opening
        });
        let can_widen = !self.has_condition && !is_negated && !self.is_prospective(&tokens);
        let is_bounded = self
            .first_bounded
            .is_some_and(|bounded| bounded < tokens.start || matches!(cut.kind, Kind::Opening | Kind::Time));
        match cut.kind {
            Kind::Attribution => self.is_uncontested(&tokens),
            _ if self.loses_speaker(cut, is_separate) => false,
            Kind::Connective | Kind::Aside => true,
            Kind::Title => {
                !self.is_reporting[tokens.end..].iter().take(6).any(|&reports| reports) && !self.accuses(&tokens)
            }
            Kind::Tail => {
                can_widen
                    || !matches!(parse.tag(tokens.start + 1), Tag::Preposition | Tag::Subordinator)
                        && !self.has_condition
                    || parse.tag(tokens.start + 1) == Tag::Relative
            }
            Kind::Time if tokens.start > 0 && self.is_reporting[tokens.start - 1] => true,
            Kind::Modifier if parse.word(tokens.start) == "also" => true,
            _ => can_widen && (is_separate || !is_bounded),
        }
    }

    /// Whether a cut would part a claim from who made it. A separate clause may go with both.
    fn loses_speaker(&self, cut: &Cut, is_separate: bool) -> bool {
        let (parse, tokens) = (self.parse, cut.tokens.clone());
        let attribution = parse.closing_attribution();
        let is_in_speaker = attribution.is_some_and(|comma| {
            let is_named = (comma..tokens.start).any(|at| parse.tags[at] == Tag::Finite);
            comma <= tokens.start && (!is_named || matches!(parse.word(tokens.start), "for" | "from" | "with"))
        });
        let has_own_claim = |verb: usize| {
            is_separate
                && parse.word(verb) != "according"
                && matches!(parse.tag(tokens.start + 1), Tag::Relative | Tag::Gerund)
                && !parse.tags[tokens.start + 1..verb].contains(&Tag::Comma)
                && !self.is_reporting[..tokens.start].contains(&true)
                && parse.tags[..tokens.start].contains(&Tag::Finite)
        };
        is_in_speaker && cut.kind != Kind::Time || tokens.clone().any(|at| self.is_reporting[at] && !has_own_claim(at))
    }

    /// Whether a described name is the subject of an accusation or a denial, or follows `according to` or `by`.
    fn accuses(&self, title: &Range<usize>) -> bool {
        let verb = (title.end..self.parse.end).find(|&at| self.parse.tags[at] != Tag::Name).unwrap_or(title.end);
        self.is_fixed[verb] || self.is_reporting[..title.start].contains(&true)
    }

    /// Whether a cut takes a number's range, rate or bound, and leaves the number.
    fn qualifies_number(&self, cut: &Cut) -> bool {
        let (parse, Range { start, end }) = (self.parse, cut.tokens.clone());
        let is_near_number = (start.saturating_sub(2)..start).any(|at| parse.tags[at] == Tag::Number);
        let is_rate = |at: usize| {
            matches!(
                parse.word(at),
                "per"
                    | "each"
                    | "every"
                    | "average"
                    | "least"
                    | "most"
                    | "annually"
                    | "adjusted"
                    | "roughly"
                    | "approximately"
                    | "less"
                    | "minus"
                    | "excluding"
            )
        };
        let has_number = parse.tags[..start].contains(&Tag::Number);
        let is_span = matches!(parse.word(start), "over" | "for" | "from" | "by" | "to" | "through" | "before");
        let is_period = cut.kind == Kind::Time
            && matches!(parse.word(start), "this" | "last")
            && parse.tag_before(start) == Tag::Number;
        is_period
            || cut.kind == Kind::Adjunct && (parse.tags[start - 1] == Tag::Number || is_near_number && is_span)
            || has_number && (start..end.min(start + 4)).any(is_rate)
    }

    /// In a sentence about the future, `when` and `after` set a condition.
    fn is_prospective(&self, tokens: &Range<usize>) -> bool {
        let parse = self.parse;
        matches!(parse.word(tokens.start), "when" | "after" | "before" | "while" | "with")
            && !(0..parse.end).filter(|&at| parse.tags[at] == Tag::Finite).all(|at| is_past(parse.word(at)))
    }

    /// Whether a neutral speaker tells of a plain event, with no blame, judgement or doubt in it.
    fn is_uncontested(&self, attribution: &Range<usize>) -> bool {
        let parse = self.parse;
        let verb = attribution.clone().find(|&at| parse.tags[at] == Tag::Finite).unwrap_or(attribution.start);
        let speaker = || (attribution.start..verb).filter(|&at| parse.tags[at] != Tag::Comma);
        let is_neutral = |at: usize| NEUTRAL_SPEAKERS.has(parse.word(at));
        let claim = || (0..parse.end).filter(|at| !attribution.contains(at));
        let is_charged = |at: usize| {
            let word = &parse.words[at];
            self.is_fixed[at]
                || self.is_quoted[at]
                || self.is_reporting[at]
                || CONTESTED.has(&word.stem)
                || matches!(&*word.folded, "by" | "because" | "must" | "its" | "it")
        };
        // In `the guards killed two`, someone stands accused.
        let blames = |at: usize| {
            let is_force = |at: usize| FORCES.has(&parse.words[at].stem);
            parse.tags[at] == Tag::Finite
                && matches!(
                    &*parse.words[at].stem,
                    "kill" | "injur" | "wound" | "hit" | "struck" | "destroi" | "damag" | "hurt"
                )
                && !(0..at).any(is_force)
        };
        let is_party = speaker().any(|at| PARTIES.has(&parse.words[at].stem));
        let tells_event = || claim().any(|at| parse.tags[at] != Tag::Name && PLAIN_EVENTS.has(&parse.words[at].stem));
        let is_trusted = match attribution.clone().map(|at| parse.word(at)).find(|word| is_reporting(word)) {
            Some("announced" | "confirmed" | "confirms" | "reports" | "reported") => true,
            Some("said" | "say" | "says") => speaker().any(is_neutral) && tells_event(),
            _ => {
                parse.word(attribution.start + 1) == "according" && attribution.clone().any(is_neutral) && tells_event()
            }
        };
        let is_judgement = |at: usize| {
            matches!(parse.word(at), "is" | "are" | "was" | "were")
                && matches!(parse.tag(at + 1), Tag::Other | Tag::Determiner)
                && !PLAIN_EVENTS.has(&parse.words[at + 1].stem)
        };
        is_trusted && !is_party && !claim().any(|at| is_charged(at) || blames(at) || is_judgement(at))
    }
}

/// For each token and for the end, whether a quotation is open before it.
fn open_quotations(parse: &Parse) -> Vec<bool> {
    let (mut is_in_double, mut is_in_single) = (false, false);
    let after = (0..parse.words.len()).map(|at| {
        is_in_double ^= parse.tags[at] == Tag::Quote;
        // An apostrophe after a plural opens nothing.
        let may_open = || {
            !parse.word(at.wrapping_sub(1)).ends_with('s')
                || (at + 1..parse.words.len()).any(|at| parse.word(at) == "'")
        };
        is_in_single ^= parse.word(at) == "'" && (is_in_single || may_open());
        is_in_double || is_in_single
    });
    std::iter::once(false).chain(after).collect()
}

fn is_negation(parse: &Parse, at: usize) -> bool {
    let word = &parse.words[at];
    matches!(word.meaning, Some(Meaning::Negation | Meaning::Denial))
        || NEGATIONS.has(&word.stem)
        || parse.word(at) == "yet" && parse.tag(at + 1) == Tag::To
}

fn is_hedge(parse: &Parse, at: usize) -> bool {
    let (word, text) = (&parse.words[at], parse.word(at));
    let is_month = text == "may" && parse.tags[at] == Tag::Name;
    word.meaning == Some(Meaning::Hedge) && !is_month || word.is_content && DOUBTS.has(&word.stem)
}

fn is_bounded(parse: &Parse, at: usize) -> bool {
    let text = parse.word(at);
    let is_superlative = parse.tags[at] == Tag::Other && text.ends_with("est") && !NOT_SUPERLATIVE.has(text);
    let is_idiom = parse.word(at.wrapping_sub(1)) == "at"
        || matches!(text, "all" | "half" | "than") && parse.tag(at + 1) == Tag::Number
        || parse.word(at + 1) == "than" && parse.tag(at + 2) == Tag::Number
        || text == "last" && parse.tag_before(at) != Tag::Determiner;
    is_superlative || BOUNDED.has(text) && !is_idiom || text == "there" && parse.tag(at + 2) == Tag::Number
}

fn is_condition(parse: &Parse, at: usize) -> bool {
    let (word, text) = (&parse.words[at], parse.word(at));
    word.meaning == Some(Meaning::Condition)
        || CONDITIONS.has(&word.stem) && is_used_as_condition(parse, at)
        || text == "as" && matches!(parse.word(at + 1), "long" | "soon")
        || at == 0 && matches!(text, "should" | "had" | "were")
}

/// Whether one of [`CONDITIONS`] is used as one, and not as in `the court case`.
fn is_used_as_condition(parse: &Parse, at: usize) -> bool {
    let (before, next) = (parse.word(at.wrapping_sub(1)), parse.word(at + 1));
    match parse.word(at) {
        "case" => before == "in",
        "event" => matches!(next, "of" | "that"),
        "condition" | "conditions" => matches!(before, "on" | "under" | "certain") || next == "that",
        "subject" => next == "to",
        "provided" | "providing" => {
            parse.tag_before(at) == Tag::Comma
                || at == 0
                || next == "that"
                || parse.tags[at..].iter().skip(1).any(|&tag| tag == Tag::Finite)
        }
        word => !matches!(
            word,
            "bar" | "bars" | "cases" | "events" | "provide" | "provides" | "providers" | "provider" | "subjects"
        ),
    }
}

fn is_past(verb: &str) -> bool {
    if is_auxiliary(verb) {
        matches!(verb, "was" | "were" | "had" | "did" | "has" | "have")
    } else {
        !verb.ends_with('s') || verb == "says"
    }
}
