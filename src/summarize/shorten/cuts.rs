//! The stretches of a sentence that its grammar can do without.

use std::ops::Range;
use std::sync::Arc;

use super::tags::Tag::{self, *};
use super::tags::{Clauses, REPORTS, is_auxiliary, is_reporting, tags};
use crate::text::{Case, MONTHS, Word, WordList};

const CONNECTIVES: WordList = WordList(
    "additionally and but earlier finally furthermore however indeed later meanwhile moreover nevertheless now \
     separately still yet",
);
const ADVERBS: WordList = WordList(
    "actually already also currently eventually finally formally immediately jointly officially quickly \
     recently strongly successfully",
);
const ADJECTIVES: WordList = WordList(
    "ambitious annual big bitter bloody breakaway brief brutal busy controversial crowded deadly devastating \
     dramatic famous fierce giant historic huge ill-fated impoverished key landmark large lengthy long-awaited \
     major massive popular powerful prominent remote spectacular sprawling sweeping tiny troubled vast veteran \
     violent war-torn",
);
const PERIODS: WordList = WordList("afternoon evening month morning night week weekend year");
const OPENERS: WordList =
    WordList("after although amid as at because before despite during following in on since though while with");
const ADJUNCTS: WordList = WordList(
    "across after amid as at because before despite during following for from in including inside near off on \
     outside over since starting through throughout when while with",
);
/// Verbs that are incomplete, or mean something else, without the phrase that follows their object.
const NEED_MORE: WordList = WordList(
    "accus ban bar base blame bring brought call compar condemn confront confus consid convert credit critic \
     criticis deem depriv describ equip find follow found gave give given got hail held hold identifi involv \
     keep kept leav left link list made make name plac place plai portrai prais present prevent protect provid \
     put refer regard remov replac saw see seen send sent set spend spent stop take taken thank threw throw \
     took treat turn us view",
);
/// Stems of nouns that `to ...` completes.
const TAKES_INFINITIVE: WordList = WordList(
    "abil abl agreem agreement attempt author bid bill call campaign chanc deal decis desir due effort enough \
     failur intent legisl likeli measur mission move need offer opportun order permiss plan pledg power pressur \
     promis propos readi refus request right set step threat time try wai will",
);
const TAKES_OBJECT_AND_INFINITIVE: WordList = WordList(
    "advis allow ask author call caus compel convinc enabl encourag expect forc get help inspir invit lead led \
     order permit persuad press pressur prompt push requir tell told urg us want warn",
);
/// Words that a preposition goes on from.
const INCOMPLETE: WordList = WordList(
    "able access advantage attack attacks attention available aware ban bet blame charge charges close closer \
     common cry horns leader \
     concern concerns control critical demand dependent effect effects emphasis end equal focus free good hand \
     hard impact influence interest known light need open part place pressure prone ready reliance responsible \
     rich role sanctions similar stake subject use vulnerable way",
);
/// Nouns for what a person or a firm is, besides those with a telling ending.
const ROLES: WordList = WordList(
    "actress back boss captain chairman champion chief coach firm forward giant head host icon legend model \
     president spokesman spokeswoman star veteran",
);
const NOT_ROLES: WordList = WordList("former greater inner lower major outer upper");
/// Verbs that a sentence can end with.
const COMPLETE_VERBS: WordList = WordList(
    "arrested attacked canceled cancelled charged closed collapsed crashed cremated damaged demolished \
     destroyed detained died drowned erupted escaped evacuated exploded injured jailed killed launched missing \
     murdered postponed recalled released reopened rescued resigned retired robbed sank sentenced stabbed \
     suspended unveiled wounded",
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// In brackets, between dashes or between commas.
    Aside,
    Connective,
    /// A phrase or clause before the subject.
    Opening,
    /// `Police said`, before or after the claim.
    Attribution,
    /// What a comma, a dash or a semicolon adds to a whole clause.
    Tail,
    /// A phrase or clause at the end of a clause, with no comma before it.
    Adjunct,
    Place,
    Time,
    Modifier,
    /// What describes a person before the full name.
    Title,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cut {
    pub tokens: Range<usize>,
    pub kind: Kind,
}

/// A tagged sentence.
pub(super) struct Parse<'a> {
    pub words: &'a [Arc<Word>],
    pub tags: Vec<Tag>,
    /// Where its last mark is, or else its length.
    pub end: usize,
}

impl<'a> Parse<'a> {
    pub fn new(words: &'a [Arc<Word>]) -> Self {
        let tags = tags(words);
        Self { words, end: words.len() - usize::from(tags.last() == Some(&Stop)), tags }
    }

    pub fn word(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |word| &word.folded)
    }

    /// `Stop` beyond either end.
    pub fn tag(&self, at: usize) -> Tag {
        self.tags.get(at).copied().unwrap_or(Stop)
    }

    pub fn tag_before(&self, at: usize) -> Tag {
        self.tag(at.wrapping_sub(1))
    }

    fn has(&self, tokens: Range<usize>, tag: Tag) -> bool {
        self.tags[tokens].contains(&tag)
    }

    fn find(&self, from: usize, tags: &[Tag]) -> usize {
        (from..self.end).find(|&at| tags.contains(&self.tags[at])).unwrap_or(self.end)
    }

    pub fn clauses(&self, places: impl IntoIterator<Item = usize>, owed: usize) -> Clauses {
        Clauses::of(self.words, &self.tags, places, owed)
    }

    /// The last verb before a token.
    pub fn verb_before(&self, at: usize) -> Option<usize> {
        (0..at).rev().find(|&verb| {
            matches!(self.tags[verb], Finite | Verb | Gerund) || self.tag_before(verb) == To && self.tags[verb] == Other
        })
    }

    /// Whether a stretch has a verb for each clause that it opens, and none for a clause outside it.
    fn is_closed(&self, tokens: Range<usize>) -> bool {
        let clauses = self.clauses(tokens.clone(), 0);
        let count = |tag| self.tags[tokens.clone()].iter().filter(|&&found| found == tag).count();
        clauses.spare == 0 && (clauses.owed == 0 || tokens.end == self.end) && count(Open) == count(Close)
    }

    /// Whether the sentence could stop before a token.
    fn is_whole_before(&self, at: usize) -> bool {
        // What a verb reports needs a verb of its own.
        let last_finite = (0..at).rev().find(|&verb| self.tags[verb] == Finite);
        let awaits_claim = last_finite.is_some_and(|verb| {
            (verb..at).any(|at| is_reporting(self.word(at)))
                && self.has(at..self.end, Finite)
                && self.closing_attribution().is_none_or(|comma| comma > verb)
        });
        let is_in_subject =
            last_finite.is_some_and(|verb| (verb..at).any(|at| self.tags[at] == And && self.tag_before(at) == Comma));
        let is_in_dashes = self.tags[..at].iter().filter(|&&tag| tag == Dash).count() % 2 == 1;
        let is_in_opening = matches!(self.tag(0), To | Preposition | Subordinator | Gerund)
            && !self.has(0..at, Comma)
            && self.has(at..self.end, Comma);
        self.clauses(0..at, 1).owed == 0 && !is_in_opening && !awaits_claim && !is_in_subject && !is_in_dashes
    }

    /// Whether the words before a token lead up to what follows, as `likely`, `to ward` and `a deal signed` do.
    fn dangles_before(&self, at: usize) -> bool {
        let (before, earlier) = (self.word(at.wrapping_sub(1)), self.tag(at.wrapping_sub(2)));
        let is_participle = (before.ends_with("ed") || before == "broadcast")
            && earlier.is_nominal()
            && (self.has(0..at - 1, Finite) || self.word(at) == "as");
        let is_particle = earlier == To && self.tag(at) == Preposition;
        let awaits = |verbs: &[&str], tag: Tag| {
            (0..at)
                .rev()
                .find(|&verb| verbs.contains(&self.word(verb)))
                .is_some_and(|verb| !self.has(verb..at, tag) && self.has(at..self.end.max(at), tag))
        };
        // In `the treaty, a deal signed in May, aims`, the main verb is still to come.
        let comma = self.find(0, &[Comma]);
        let is_in_aside = comma < at
            && self.tag(0).opens_subject()
            && !self.has(0..comma, Finite)
            && self.find(comma + 1, &[Comma]) > at
            && self.has(at..self.end.max(at), Comma);
        let ends_list = self.tag(at + usize::from(self.tag(at) == Comma)) == And
            && (0..at)
                .rev()
                .find(|&comma| self.tags[comma] == Comma)
                .is_some_and(|comma| matches!(self.tag(comma + 1), Finite | Verb));
        matches!(before, "likely" | "unlikely" | "halfway")
            || is_participle && self.tag(at) != Comma
            || is_particle
            || ends_list
            || is_in_aside
            || awaits(&["between"], And)
            || awaits(&["told", "tell", "tells"], That)
            || awaits(&["agreed", "agree", "agrees"], To)
    }

    /// Where the attribution that ends the sentence starts, with its comma.
    pub fn closing_attribution(&self) -> Option<usize> {
        let comma = (0..self.end).rev().find(|&at| self.tags[at] == Comma)?;
        let mut verbs = (comma..self.end).filter(|&at| self.tags[at] == Finite);
        let is_report = verbs.next().is_some_and(|verb| REPORTS.has(self.word(verb))) && verbs.next().is_none();
        let opens_well = self.tag(comma + 1).opens_subject() || REPORTS.has(self.word(comma + 1));
        let is_attribution = is_report && opens_well || self.word(comma + 1) == "according";
        (is_attribution && self.clauses(0..comma, 1).owed == 0).then_some(comma)
    }

    /// Each stretch once, as the first kind that it is.
    pub fn cuts(&self) -> Vec<Cut> {
        let mut cuts = Vec::new();
        let mut add = |kind, tokens: Option<Range<usize>>| cuts.extend(tokens.map(|tokens| Cut { tokens, kind }));
        let attribution = self.closing_attribution();
        add(Kind::Connective, self.connective());
        add(Kind::Opening, self.opening());
        add(Kind::Attribution, attribution.map(|comma| comma..self.end));
        add(Kind::Attribution, self.opening_attribution());
        let end = attribution.unwrap_or(self.end);
        for at in 0..self.end {
            add(Kind::Aside, self.aside(at, end));
            add(Kind::Title, self.title(at));
            add(Kind::Time, self.time(at));
            add(Kind::Place, self.place(at));
            add(Kind::Modifier, self.modifier(at));
            if let Some(kind) = self.ending(at).filter(|_| self.is_whole_before(at) && !self.dangles_before(at)) {
                let end = if at < end { end } else { self.end };
                let ends = (at + 2..end).filter(|&stop| self.is_joint(at, stop)).chain([end]);
                ends.filter(|&stop| self.is_closed(at..stop)).for_each(|stop| add(kind, Some(at..stop)));
            }
        }
        cuts.sort_by_key(|cut| (cut.tokens.start, cut.tokens.end, cut.kind));
        cuts.dedup_by_key(|cut| cut.tokens.clone());
        cuts
    }

    fn connective(&self) -> Option<Range<usize>> {
        let has_comma = self.tag(1) == Comma;
        (CONNECTIVES.has(self.word(0)) && (has_comma || self.tag(0) == And)).then_some(0..1 + usize::from(has_comma))
    }

    fn opening(&self) -> Option<Range<usize>> {
        let first = usize::from(self.tag(0) == And);
        let is_participle =
            matches!(self.tag(first), Gerund | Verb) && matches!(self.tag(first + 1), Preposition | Determiner | To);
        let is_opener = OPENERS.has(self.word(first)) || self.time_end(first).is_some() || is_participle;
        let comma = self.find(0, &[Comma]);
        let verb = self.find(comma, &[Finite]);
        let is_main_clause = verb < self.end
            && self.tag(comma + 1).opens_subject()
            && !self.has(comma + 1..verb, Comma)
            && self.clauses(comma..self.end, 1).owed == 0
            && (self.tag(comma + 1) == Determiner || !self.has(comma..verb, And));
        (is_opener && is_main_clause && self.is_closed(0..comma) && self.closing_attribution() != Some(comma))
            .then_some(0..comma + 1)
    }

    fn opening_attribution(&self) -> Option<Range<usize>> {
        let verb = self.find(0, &[Finite]);
        let verb = verb + usize::from(matches!(self.word(verb), "has" | "have"));
        let after = self.time_end(verb + 1).unwrap_or(verb + 1);
        let start = after + usize::from(self.tag(after) == That);
        let next = self.find(start.min(self.end), &[Finite, Comma, That, Relative]);
        let is_claim = self.tag(start).opens_subject() && self.tag(next) == Finite && next + 1 < self.end;
        let goes_on = (next..self.end).any(|at| {
            self.tags[at] == And && (self.tag(at + 1) == That || is_reporting(self.word(at + 1)))
                || self.tags[at] == Gerund && is_reporting(self.word(at))
        });
        (matches!(self.word(verb), "said" | "say" | "says" | "announced" | "confirmed" | "reported")
            && is_claim
            && !goes_on)
            .then_some(0..start)
    }

    /// What describes a full name at the start of a noun phrase: `harbour master` in `harbour master Ida Voss`.
    fn title(&self, start: usize) -> Option<Range<usize>> {
        let opens = matches!(self.tag_before(start), Stop | Preposition | To | That)
            && self.word(start.wrapping_sub(1)) != "as";
        let end = (start..self.end).find(|&at| {
            !matches!(self.tags[at], Name | Other | Possessive) && (at > start || self.word(at) != "the")
        })?;
        let name = (start + 1..end).rev().find(|&at| {
            self.words[at - 1].is_title()
                || self.tags[at - 1] != Name
                || self.word(at - 1) == "." && self.words[at.saturating_sub(2)].is_title()
        })?;
        let head = name - 1 - usize::from(self.word(name - 1) == ".");
        let is_full = end - name >= 2
            && self.tags[name..end].iter().all(|&tag| tag == Name)
            && !self.words[end - 1].is_title()
            && self.word(name) != ".";
        let is_role = self.words[head].is_title() || start == 0 && self.tags[head] == Other && is_role(self.word(head));
        (opens && is_full && is_role && (start == 0 || self.tags[start] == Name && self.tag_before(start) != To))
            .then_some(start..name)
    }

    fn aside(&self, at: usize, end: usize) -> Option<Range<usize>> {
        let close = match self.tags[at] {
            Open if at > 0 => self.find(at, &[Close]),
            Dash if !self.has(0..at, Dash) && self.tag_before(at).is_nominal() => self.find(at + 1, &[Dash]),
            Comma => self.find(at + 1, &[Comma]),
            _ => return None,
        };
        if close >= self.end || !self.is_closed(at..close + 1) && self.tags[at] != Open {
            return None;
        }
        if self.tags[at] != Comma || close == at + 2 && CONNECTIVES.has(self.word(at + 1)) && !self.has(0..at, Finite) {
            return Some(at..close + 1);
        }
        let after = (close + 1..self.end).find(|&next| self.tags[next] != Adverb).map_or(Stop, |next| self.tags[next]);
        let is_clause = self.tag(at + 1) == Relative || self.word(at + 1) == "including";
        let is_apposition = matches!(self.tag(at + 1), Determiner | Name | Number | Other | Verb | Gerund);
        // In `In May, the mayor, who ...` and in a list, the comma before is not the start of an aside.
        let subject = (0..at)
            .rev()
            .take_while(|&before| !matches!(self.tags[before], Comma | That | Subordinator | Finite))
            .last()?;
        let is_subject = self.tags[subject].opens_subject()
            && (self.tag_before(subject) != Finite || is_reporting(self.word(subject - 1)))
            && self.time_end(subject) != Some(at)
            && (self.tag_before(subject) != Comma || self.opening().is_some_and(|opening| opening.end == subject));
        let parts_subject = after == Finite && is_subject && close < end && self.clauses(0..at, 1).spare == 0;
        let fits = parts_subject && (is_clause || is_apposition) || is_clause && after == To && !self.has(0..at, Comma);
        // `Harbour master, Ida Voss,` has no article to stand with.
        let lacks_article = self.tag_before(at) == Other
            && self.tag(at + 1) == Name
            && !self.has(subject..at, Determiner)
            && !self.has(subject..at, Possessive);
        (self.tag_before(at).is_nominal() && fits && !lacks_article).then_some(at..close + 1)
    }

    /// The end of a phrase such as `late on Monday night` or `earlier this year`.
    fn time_end(&self, start: usize) -> Option<usize> {
        let skip = |at: usize, words: &[&str]| at + usize::from(words.contains(&self.word(at)));
        let at = skip(skip(start, &["early", "late", "earlier", "later"]), &["on"]);
        let is_relative = matches!(self.word(at), "last" | "this");
        if self.tag(at + usize::from(is_relative)) == Day {
            Some(skip(at + usize::from(is_relative) + 1, &["morning", "afternoon", "evening", "night"]))
        } else if is_relative && PERIODS.has(self.word(at + 1)) {
            Some(at + 2)
        } else {
            let day = skip(at + 1, &["."]);
            let is_date = self.word(at.wrapping_sub(1)) == "on"
                && at > start
                && MONTHS.has(self.word(at))
                && self.tag(day) == Number;
            is_date.then_some(day + 1)
        }
    }

    fn time(&self, at: usize) -> Option<Range<usize>> {
        let before = self.word(at.wrapping_sub(1));
        let can_precede = (self.tag_before(at).is_nominal()
            || matches!(self.tag_before(at), Finite | Verb | Pronoun)
            || before == "here")
            && !is_auxiliary(before)
            && self.tag_before(at) != Day
            && !(at == 1 && self.tag(self.time_end(at)?) == Comma);
        let end = self.time_end(at).filter(|_| can_precede)?;
        let is_part = matches!(
            before,
            "early"
                | "late"
                | "earlier"
                | "later"
                | "last"
                | "next"
                | "be"
                | "been"
                | "published"
                | "released"
                | "issued"
                | "dated"
                | "scheduled"
                | "due"
                | "place"
        );
        let can_follow = match self.tag(end) {
            Possessive | Mark | Number | Name => false,
            And => self.tag(end + 1) != Day && self.time_end(end + 1).is_none(),
            Comma => {
                !matches!(self.tag(end + 1), Number | Day | Relative)
                    && !MONTHS.has(self.word(end + 1))
                    && !matches!(self.word(end + 2), "day" | "eve" | "anniversary")
            }
            Stop => !self.dangles_before(at),
            Other => is_reporting(before),
            _ => !matches!(self.word(end), "of" | "through" | "until"),
        };
        let is_range = self.tag(end) == To && self.tag(end + 1) == Day;
        (!is_part && can_follow && !is_range).then_some(at..end)
    }

    /// `in Port Esk` or `in a statement`, with more of the clause after it.
    fn place(&self, at: usize) -> Option<Range<usize>> {
        let before = self.word(at.wrapping_sub(1));
        let is_reported = matches!(before, "said" | "announced" | "reporters") || self.tag_before(at) == Day;
        if self.word(at) == "here" && (is_reported || self.tag(at + 1) == Day) {
            return Some(at..at + 1);
        }
        if !matches!(self.word(at), "in" | "at" | "near")
            || !self.has(0..at, Finite)
            || !(is_reported || self.opens_adjunct(at))
        {
            return None;
        }
        let end = (at + 1..self.end).find(|&next| !matches!(self.tags[next], Determiner | Name | Other))?;
        let is_channel =
            is_reported && matches!(self.word(end - 1), "statement" | "interview" | "conference" | "report");
        let goes_on = self.tags[end] == That && is_reported
            || self.time_end(end).is_some()
            || matches!(self.word(end), "after" | "when" | "because");
        ((self.tags[end - 1] == Name || is_channel) && goes_on).then_some(at..end)
    }

    fn modifier(&self, at: usize) -> Option<Range<usize>> {
        let (word, before) = (self.word(at), self.word(at.wrapping_sub(1)));
        if word == "a"
            && self.word(at + 1) == "total"
            && self.word(at + 2) == "of"
            && self.tag(at + 3) == Number
            && at > 0
        {
            return Some(at..at + 3);
        }
        let is_adverb = ADVERBS.has(word)
            && matches!(self.tag(at + 1), Finite | Verb | Gerund)
            && at > 0
            && !matches!(self.tag_before(at), Adverb | Determiner | Possessive | Preposition);
        let agrees = self.agrees(at, at + 1);
        let is_adjective = (ADJECTIVES.has(word) && self.tags[at] != Name && self.tag(at + 1) == Other
            || word.ends_with("-year-old") && matches!(self.tag(at + 1), Other | Name))
            && matches!(self.tag_before(at), Determiner | Possessive)
            && agrees;
        let is_based = word.ends_with("-based")
            && self.tags[at] == Name
            && matches!(self.tag_before(at), Determiner | Stop | Preposition)
            && matches!(self.tag(at + 1), Name | Other)
            && agrees;
        let is_also = word == "also" && is_auxiliary(before);
        (is_adverb || is_adjective || is_based || is_also).then_some(at..at + 1)
    }

    /// Whether an article before `start` suits the word at `next`.
    fn agrees(&self, start: usize, next: usize) -> bool {
        let is_vowel = self.word(next).starts_with(['a', 'e', 'i', 'o']);
        let is_unclear = self.word(next).starts_with(['u', 'h'])
            || self.word(next).starts_with("eu")
            || self.words.get(next).is_none_or(|next| next.case == Case::Upper);
        match self.word(start.wrapping_sub(1)) {
            "a" => !is_vowel && !is_unclear,
            "an" => is_vowel && !is_unclear,
            _ => true,
        }
    }

    /// The kind of cut that may run from a token to the end of its clause.
    fn ending(&self, at: usize) -> Option<Kind> {
        if self.opens_tail(at) {
            Some(Kind::Tail)
        } else {
            (self.opens_adjunct(at) && !self.may_complete(at)).then_some(Kind::Adjunct)
        }
    }

    /// Whether a phrase may well be needed by the noun or the verb before it.
    fn may_complete(&self, at: usize) -> bool {
        let phrase = (0..at).rev().find(|&before| self.tags[before] != Other);
        let is_definite = self.tag_before(at) == Other && phrase.is_some_and(|before| self.word(before) == "the");
        let follows_infinitive = self.tag_before(at) == Other && self.tag_before(at - 1) == To;
        let is_bare = matches!(self.tag(at + 1), Other | Gerund) && self.tag(at + 2) != Name;
        let is_awaited = (0..at)
            .any(|verb| matches!(self.tags[verb], Finite | Verb | Gerund) && NEED_MORE.has(&self.words[verb].stem));
        match self.word(at) {
            "for" | "with" | "from" if is_awaited => true,
            "to" if self.word(at + 1).ends_with("ed") => true,
            "as" => self.tags[at] != Subordinator || (0..at).any(|before| self.word(before) == "as"),
            "near" => is_definite,
            "for" | "with" | "over" | "to" | "from" => {
                is_definite
                    || follows_infinitive
                    || is_bare && self.tag_before(at) != Name && self.tags[at] != To
                    || self.word(at) == "for" && self.tag_before(at) == Name && self.tag(at + 1) != Gerund
            }
            "on" | "in" | "at" => {
                follows_infinitive || is_bare || self.word(at - 1) == "early" || is_definite && self.word(at) == "on"
            }
            _ => false,
        }
    }

    fn opens_tail(&self, at: usize) -> bool {
        let next = self.tag(at + 1);
        let can_end =
            !matches!(self.tag_before(at), Quote | Mark | Preposition | Determiner | That | And | Subordinator | To)
                && !is_auxiliary(self.word(at.wrapping_sub(1)));
        let is_last = self.find(at + 1, &[Comma, And]) >= self.closing_attribution().unwrap_or(self.end);
        // In `accused the court, where he is held, of spying`, the clause goes on.
        let resumes = (at + 1..self.end).any(|comma| {
            self.tags[comma] == Comma
                && (matches!(self.word(comma + 1), "of" | "to" | "that" | "for" | "from" | "as")
                    || next == Relative && is_auxiliary(self.word(comma + 1)))
        });
        // In `described the flood, the worst in years, as a warning`, the comma only closes an aside.
        let closes_aside = matches!(next, Preposition | Subordinator)
            && (0..at).rev().take_while(|&before| self.tags[before] != Finite).any(|before| self.tags[before] == Comma);
        can_end
            && !closes_aside
            && !resumes
            && match self.tags[at] {
                Semicolon => self.has(at..self.end, Finite),
                Dash => !self.has(at + 1..self.end, Dash),
                Comma => match next {
                    Relative | Gerund | Verb => true,
                    Subordinator | Preposition => {
                        !matches!(self.word(at + 1), "according" | "of" | "how" | "what" | "why" | "into")
                    }
                    And => self.opens_clause(at + 1),
                    Determiner | Name => {
                        is_last && self.tag_before(at) == Name
                            || matches!(self.word(at + 1), "a" | "an") && (is_last || self.tag_before(at) == Name)
                    }
                    _ => false,
                },
                _ => false,
            }
    }

    /// Whether `and` joins a whole clause or predicate.
    fn opens_clause(&self, and: usize) -> bool {
        let verb = self.find(and + 1, &[Finite, Comma, That, Relative, Subordinator, Preposition]);
        let is_predicate = self.tags[and + 1..verb].iter().all(|&tag| tag == Adverb);
        self.word(and) == "and" && self.tag(verb) == Finite && (is_predicate || self.tag_before(and) == Comma)
    }

    fn opens_adjunct(&self, at: usize) -> bool {
        let word = self.word(at);
        if self.opens_description(at) {
            return true;
        }
        if !(self.tags[at] == And && self.opens_clause(at)
            || ADJUNCTS.has(word) && self.tags[at] != Name
            || self.tags[at] == To)
        {
            return false;
        }
        // A time phrase may be cut too, so what counts is the word before it.
        let last =
            (at.saturating_sub(4)..at).find(|&start| self.time_end(start) == Some(at)).unwrap_or(at).wrapping_sub(1);
        let is_clause = matches!(self.tags[at], Subordinator | And);
        let is_temporal =
            is_clause || matches!(word, "after" | "amid" | "despite" | "during" | "following" | "including");
        let needs_more = self
            .verb_before(at)
            .is_some_and(|verb| NEED_MORE.has(&self.words[verb].stem) && !self.has(verb..at, Preposition));
        let follows_noun = self.tag(last).is_nominal() && !INCOMPLETE.has(self.word(last));
        let follows_verb = matches!(self.tag(last), Finite | Verb)
            && !is_auxiliary(self.word(last))
            && self.tags[at] != And
            && (is_temporal || matches!(word, "in" | "at"))
            && (is_reporting(self.word(last)) && self.closing_attribution().is_some_and(|comma| comma < at)
                || COMPLETE_VERBS.has(self.word(last)));
        let is_measured = matches!(
            self.word(last),
            "days"
                | "hours"
                | "minutes"
                | "weeks"
                | "months"
                | "years"
                | "day"
                | "week"
                | "month"
                | "year"
                | "hour"
                | "miles"
                | "kilometers"
                | "north"
                | "south"
                | "east"
                | "west"
                | "ahead"
                | "such"
                | "well"
                | "long"
        );
        let is_fixed = matches!(
            self.word(at + 1),
            "least"
                | "most"
                | "which"
                | "whom"
                | "well"
                | "charge"
                | "place"
                | "effect"
                | "control"
                | "power"
                | "custody"
                | "danger"
        );
        let is_purpose = self.tags[at] == To
            && matches!(self.tag(at + 1), Verb | Other)
            && self.tag(last) != Number
            && !TAKES_INFINITIVE.has(self.words.get(last).map_or("", |word| &word.stem))
            && !(0..at).any(|verb| TAKES_OBJECT_AND_INFINITIVE.has(&self.words[verb].stem));
        (follows_noun && (!needs_more || is_temporal && word != "as") || follows_verb)
            && !is_measured
            && !is_fixed
            && (self.tags[at] != To || is_purpose)
    }

    /// Whether a relative clause or a participle says more of `a ...`, which is then still true without it.
    fn opens_description(&self, at: usize) -> bool {
        let is_relative =
            matches!(self.tags[at], Relative | That) && self.tag(at + 1) == Finite || self.word(at) == "where";
        let is_participle = self.tags[at] == Verb && self.tag(at + 1) == Preposition;
        let article = (0..at).rev().find(|&before| !matches!(self.tags[before], Other | Name));
        let is_indefinite = article.is_some_and(|article| {
            article + 2 < at && matches!(self.word(article), "a" | "an")
                || self.tags[article] == Number && article + 1 < at
        });
        let is_defined = self
            .verb_before(at)
            .is_none_or(|verb| is_auxiliary(self.word(verb)) || NEED_MORE.has(&self.words[verb].stem));
        (is_relative || is_participle)
            && (is_indefinite && !is_defined || is_relative && self.tag_before(at) == Name && self.tags[at] == Relative)
    }

    /// Whether what starts at `stop` can follow what ends before `start`, as `, killing two` can and `, which` cannot.
    fn is_joint(&self, start: usize, stop: usize) -> bool {
        let is_plain = !self.tags[start + 1..stop].iter().any(|tag| matches!(tag, Comma | Dash | Finite));
        self.tags[stop] == Comma
            && is_plain
            && (self.tag(stop + 1) == Gerund && self.tag(start + 1) != Gerund && !self.has(start..stop, Gerund)
                || self.tag(stop + 1) == And && self.opens_clause(stop + 1) && self.tag(stop + 2) != Finite)
    }
}

/// Whether a noun is likely to say what a person or a firm is.
fn is_role(word: &str) -> bool {
    ROLES.has(word) || ["er", "or", "ist", "ian"].iter().any(|ending| word.ends_with(ending)) && !NOT_ROLES.has(word)
}
