//! Whether a word needs one of its dependents. The tree does not tell `put it in the box` from `read it in the bath`,
//! so this goes by the habits of the word.

use crate::summarize::shorten::words::{AUXILIARIES, COMPASS, DISTANCES, NAMING, PAIRING, PLACES, REASONS, is_time};
use crate::syntax::Relation::*;
use crate::syntax::{Habits, Marks, Tag, Tree};
use crate::text::{Case, WordList};

/// A word is complete if at least this share of its uses have nothing more.
const VERB_ENDS: f32 = 0.2;
const NOUN_ENDS: f32 = 0.35;
const UNMODIFIED: f32 = 0.3;
/// A dependent is a complement if at least this share of the word's uses have one like it.
const COMPLEMENT: f32 = 0.12;
/// Most events happen somewhere, so a place must be commoner to count as one.
const PLACE_COMPLEMENT: f32 = 0.4;
const FIXED_PAIR: f32 = 0.1;

/// A bold cut needs only this much of the share that makes a word complete.
const BOLDNESS: f32 = 0.5;

/// Modifiers that a noun means something else without, or that qualify a number.
const UNSAFE_MODIFIERS: WordList = WordList::new(
    "acting additional adjusted annual apparent artificial assistant attempted average bad bogus certain combined \
     common counterfeit critical cubic daily deputy different double early eastern enough entire equal ex extra fake \
     fellow few fictional final foreign former full further future good gross high hourly illegal initial intended \
     interim last late latter likely limited little long low main many maximum median metric minimum minor mock \
     monthly much nautical near negative net next northern numerous only opposite other overall own partial past \
     planned poor positive previous prior proposed prospective quarterly recent remaining reported rival same second \
     self-proclaimed self-styled separate several short similar simulated single slight small sole southern square \
     such temporary tentative top total toy unofficial various vice virtual weekly western whole would-be wrong \
     wrongful yearly",
);
/// With [`REASONS`], the prepositions and conjunctions whose phrases are hardly ever complements.
const LOOSE: WordList = WordList::new("after ahead before during following including since such when while");
/// Stems of verbs whose object is followed by where or how it ends up, as in `kept the fire under control`.
const PLACING: WordList =
    WordList::new("bring brought find found keep kept leav left list place put send sent set threw throw turn");
/// Stems of verbs that can end a sentence, but then say nothing.
const LIGHT_VERBS: WordList =
    WordList::new("came come found go happen held lai lie live made occur sat seen sit stand stood went");
/// Like [`DISTANCES`], these say how far, as in `two days after`.
const MEASURES: WordList = WordList::new("centuri dai decad east hour minut moment month north south week west year");

/// Judges the dependents in one tree.
pub(super) struct Needs<'a> {
    /// One reading of the sentence.
    pub tree: &'a Tree<'a>,
    /// Those of the built-in parser.
    pub habits: Habits<'a>,
    /// Whether to go by the surest habits alone.
    pub is_bold: bool,
}

impl Needs<'_> {
    /// Whether a phrase or clause can go that follows its head with no pause.
    pub fn can_spare(&self, at: usize) -> bool {
        let tree = self.tree;
        let Some(head) = tree.head(at).filter(|&head| head < at && tree.is_sequel(at)) else { return false };
        let is_spare = if tree.tag(head).is_verb() {
            let may_be_result = tree.has(head, Object)
                && [PLACING, NAMING, PAIRING].iter().any(|verbs| verbs.has(tree.stem(head)))
                && !tree.has(head, Predicate);
            let is_loose = is_loose(tree, at);
            is_loose && self.is_saturated(head)
                || self.is_complete(head) && (!may_be_result || is_time(tree, at) || is_loose)
                || self.mainstay(head).is_some_and(|mainstay| mainstay != at)
        } else {
            self.can_spare_description(at, head)
        };
        let last = tree.span(at).start - 1;
        let is_measured = (MEASURES.has(tree.stem(last)) || DISTANCES.has(tree.stem(last)))
            && !is_time(
                tree,
                tree.lineage(last).nth(1).filter(|&above| tree.relation(above) == Phrase).unwrap_or(last),
            );
        let ends_range = tree.word(at) == "to" && (0..at).any(|before| tree.word(before) == "from");
        // In `called on them to leave`, the phrase says who.
        let names_doer = tree.tag(tree.span(at).end) == Tag::To
            && last == head
            && tree.tag(head).is_verb()
            && !tree.is_passive(head)
            && !is_time(tree, at);
        // In `with two boats sunk`, the participle is the predicate.
        let is_absolute = tree.lineage(head).enumerate().any(|(steps, above)| {
            let is_set_off = above == 0 || tree.pauses(above);
            tree.word(above) == "with" && (tree.relation(at) == NounClause || steps == 1 && is_set_off)
        });
        // `As the crisis deepened` may pass for a phrase with a participle.
        let is_verb_of_clause = tree.relation(at) == NounClause
            && tree.tag(at) != Tag::Gerund
            && !tree.has(at, Agent)
            && tree.head(head).is_some_and(|it| matches!(tree.word(it), "after" | "as" | "before" | "since" | "until"));
        is_spare
            && !is_verb_of_clause
            && !ends_range
            && !names_doer
            && !is_absolute
            && !is_measured
            && !self.is_awaited(at)
            && self.can_end(last)
    }

    /// Whether one can go that follows a comma. That may only close an aside, after which the clause goes on.
    pub fn can_spare_tail(&self, at: usize) -> bool {
        let (tree, start) = (self.tree, self.tree.span(at).start);
        let Some(head) = tree.head(at) else { return false };
        let follows_aside = (head + 1..start).any(|before| tree.pauses(before));
        let is_loose = is_loose(tree, at) || tree.relation(at) == AdverbClause && tree.tag(start) != Tag::To;
        (!tree.tag(head).is_verb() || self.ends_well(head, start))
            && (is_loose || !follows_aside || !self.is_awaited(at))
    }

    /// Whether a verb has all that it needs before a place.
    pub fn ends_well(&self, verb: usize, end: usize) -> bool {
        let tree = self.tree;
        let has_more = tree.children(verb).any(|child| {
            (verb..end).contains(&child)
                && (tree.is_sequel(child) || matches!(tree.relation(child), Object | Predicate | Clause))
        });
        self.can_end(end - 1)
            && (has_more || self.is_complete(verb) && (tree.is_passive(verb) || end < tree.len() && tree.pauses(end)))
    }

    fn bar(&self, share: f32) -> f32 {
        if self.is_bold { share * BOLDNESS } else { share }
    }

    fn can_end(&self, last: usize) -> bool {
        use Tag::*;
        !matches!(
            self.tree.tag(last),
            Preposition | To | Determiner | Possessive | Genitive | And | Which | When | Modal
        )
    }

    /// Whether a verb has an object or a predicate, and is not an idiom that needs more, as `took place` is.
    fn is_saturated(&self, verb: usize) -> bool {
        let tree = self.tree;
        (tree.has(verb, Object) || tree.has(verb, Predicate))
            && tree.child_word(verb, Subject) != "there"
            && !matches!(tree.child_word(verb, Object), "place" | "part")
    }

    /// Whether a verb could end its clause with no phrase after it.
    fn is_complete(&self, verb: usize) -> bool {
        let tree = self.tree;
        let has_object = tree.has(verb, Object) || tree.has(verb, Predicate);
        // `A plan approved last month` cannot stop at `approved`.
        let is_reduced =
            tree.tensed(verb).is_none() && matches!(tree.relation(verb), NounClause | AdverbClause | Relative | Clause);
        let goes_on = tree
            .child(verb, OpenClause)
            .is_some_and(|next| has_object || self.habits.takes(tree, verb, next) >= COMPLEMENT);
        if tree.has(verb, Clause) || goes_on {
            true
        } else if has_object {
            self.is_saturated(verb)
                && (self.habits.uses(tree, verb) == 0 || self.habits.ends(tree, verb) >= self.bar(VERB_ENDS))
        } else {
            !is_reduced && !is_light(tree, verb) && self.habits.ends(tree, verb) >= VERB_ENDS
        }
    }

    /// The sequel that a verb keeps if it needs one: the first that tells more than the time.
    fn mainstay(&self, verb: usize) -> Option<usize> {
        let tree = self.tree;
        let is_when = |at: usize| {
            matches!(tree.word(at), "again" | "already" | "also" | "later" | "now" | "soon" | "still" | "then")
        };
        let mut sequels = tree.children(verb).filter(|&child| tree.is_sequel(child));
        sequels
            .clone()
            .find(|&child| {
                !is_time(tree, child)
                    && (tree.relation(child) != Adverbial
                        || tree.span(child).len() > 1
                        || !tree.word(child).ends_with("ly") && !is_when(child))
            })
            .or(sequels.next())
    }

    fn can_spare_description(&self, at: usize, noun: usize) -> bool {
        let tree = self.tree;
        let is_phrase = tree.relation(at) == Phrase;
        let is_place = is_phrase && (PLACES.has(tree.word(at)) || is_loose(tree, at)) || is_time(tree, at);
        if tree.tag(noun) == Tag::Name {
            // `Office for Roads` is one name.
            let goes_on = matches!(tree.word(at), "for" | "of" | "on" | "to" | "against")
                && tree.span(at).any(|at| tree.units[at].word.case != Case::Lower);
            return is_time(tree, at)
                || is_phrase && !goes_on && !matches!(tree.word(at), "as" | "of" | "to")
                || tree.word(tree.span(at).start) == "who" && !tree.has(noun, Article);
        }
        let is_described = [Attribute, Compound].iter().any(|&modifier| tree.has(noun, modifier));
        // What a `that` or `to` clause says of a noun is its content.
        let is_content = !is_phrase
            && (tree.relation(at) == NounClause && tree.span(at).start < at
                || tree.tag(tree.span(at).start) == Tag::To);
        let has_complement = tree.children(noun).any(|child| child < at && child > noun && tree.word(child) == "of");
        let least = if tree.word(at) == "of" { 2.0 * NOUN_ENDS } else { NOUN_ENDS };
        let is_complete = has_complement
            || self.habits.ends(tree, noun) >= self.bar(least)
            || (is_place || self.is_bold) && self.habits.uses(tree, noun) == 0;
        let is_bare = tree.tag(noun) == Tag::Plural && !tree.has(noun, Article) && !tree.has(noun, Owner);
        let is_told = is_place && (!is_bare || tree.names_object(at)) || is_described || tree.has(noun, Count);
        tree.tag(noun).is_noun()
            && is_complete
            && (self.is_bold || !is_content && is_told)
            && (tree.relation(noun) != Predicate || is_place && is_described)
    }

    /// Whether any word that a phrase could hang from is known to take its like, since the tree may have the wrong one.
    fn is_awaited(&self, at: usize) -> bool {
        let (tree, start) = (self.tree, self.tree.span(at).start);
        if is_time(tree, at) || tree.relation(at) == Relative {
            return false;
        }
        let is_place = PLACES.has(tree.word(at))
            && tree.child(at, PhraseObject).is_some_and(|it| tree.tag(it) == Tag::Name || tree.word(at) != "on");
        let is_loose = is_loose(tree, at);
        let least = if is_place || is_loose || self.is_bold && !matches!(tree.word(at), "as" | "to") {
            PLACE_COMPLEMENT
        } else {
            COMPLEMENT
        };
        let is_bound = matches!(tree.word(at), "about" | "against" | "as" | "between" | "of" | "to");
        let awaits = |word: usize| {
            let has_sequel = tree.children(word).any(|child| tree.is_sequel(child) && !is_time(tree, child));
            let lacks = tree.tag(word).is_verb() && !has_sequel && !is_loose && !self.is_complete(word);
            let is_its_place = !is_loose
                && !self.is_bold
                && tree.has(word, Object)
                && !self.is_complete(word)
                && self.habits.takes(tree, word, at) >= COMPLEMENT;
            let is_unknown = !is_place
                && !is_loose
                && tree.head(at) == Some(word)
                && tree.tag(word) != Tag::Name
                && (is_bound || self.habits.uses(tree, word) == 0);
            let is_graded = word + 1 == start
                && matches!(tree.tag(word), Tag::Adjective | Tag::Comparative | Tag::Adverb)
                && !is_loose
                && !is_place;
            let does_without = is_loose || is_place && self.habits.ends(tree, word) >= VERB_ENDS;
            lacks
                || is_its_place
                || is_unknown && !self.is_bold
                || is_graded
                || self.habits.takes(tree, word, at) >= least && !(self.is_bold && does_without)
        };
        // A date may come between a noun and its phrase, as in `set limits Monday on trade`.
        let date = tree.lineage(start - 1).take(2).find(|&word| word < start && is_time(tree, word));
        let last = date.map_or(start, |date| tree.span(date).start).saturating_sub(1);
        let mut open = tree.lineage(last).filter(|&word| word < start);
        // Words above the nearest verb are out of reach, unless the tree says otherwise.
        let verb = open.clone().find(|&word| tree.tag(word).is_verb()).unwrap_or(0);
        open.any(|word| (word >= verb || tree.head(at) == Some(word)) && awaits(word))
    }

    /// Whether an adjective or a noun can go from before a noun.
    pub fn can_spare_modifier(&self, at: usize) -> bool {
        let tree = self.tree;
        let Some(noun) = tree.head(at).filter(|&noun| at < noun) else { return false };
        let span = tree.span(at);
        let is_plain = (span.start..=span.end)
            .all(|at| tree.units[at].before == Marks::default() && tree.tag(at) != Tag::And)
            && tree.tag(span.start.wrapping_sub(1)) != Tag::And;
        let is_argument = matches!(tree.relation(noun), Subject | Object | PhraseObject | Conjunct | Apposition);
        let is_bare = tree.tag(noun) == Tag::Noun && !tree.has(noun, Article) && !tree.has(noun, Owner);
        let is_part = COMPASS.has(tree.word(at))
            && tree.units[at].word.case == Case::Lower
            && PLACES.has(tree.word(at.wrapping_sub(1)))
            && !tree.has(noun, Conjunct);
        if tree.tag(noun) == Tag::Name && is_part {
            return is_plain;
        }
        let is_of_name =
            tree.tag(noun) == Tag::Name && (tree.word(at).ends_with("-based") || tree.word(at).ends_with("-old"));
        let is_sort = match tree.tag(at) {
            // In `that her rival hid public money`, it is the verb.
            Tag::Participle if at > 0 && (tree.tag(at - 1).is_noun() || tree.tag(at - 1) == Tag::Adjective) => false,
            Tag::Adjective | Tag::Participle | Tag::Gerund => tree.relation(at) == Attribute,
            Tag::Name | Tag::Number => true,
            Tag::Noun => span.end < noun || self.habits.is_unmodified(tree, noun) >= 2.0 * UNMODIFIED,
            _ => false,
        };
        // A flat tree may hide that the word before goes with this one.
        let splits_name = [span.start.wrapping_sub(1), span.end]
            .into_iter()
            .any(|next| tree.tag(next) == Tag::Name && tree.tag(at) == Tag::Name)
            || span.start > 0
                && matches!(tree.tag(span.start - 1), Tag::Adverb | Tag::Comparative | Tag::Superlative | Tag::Noun)
            || span.start > 0
                && tree.head(span.start - 1) == Some(noun)
                && self.habits.leads_on(tree, span.start - 1) >= FIXED_PAIR;
        let is_last = span.end == noun;
        is_plain
            && is_sort
            && is_argument
            && (matches!(tree.tag(noun), Tag::Noun | Tag::Plural) || is_of_name)
            && !splits_name
            && !span
                .clone()
                .any(|at| UNSAFE_MODIFIERS.has(tree.word(at)) || matches!(tree.tag(at), Tag::When | Tag::Which))
            && (tree.word(at) != "new" || !tree.has(noun, Count))
            && self.habits.leads_on(tree, span.end - 1) < FIXED_PAIR
            && (!is_last || is_of_name || !is_bare && self.habits.is_unmodified(tree, noun) >= UNMODIFIED)
    }
}

fn is_light(tree: &Tree, verb: usize) -> bool {
    AUXILIARIES.has(tree.word(verb)) || LIGHT_VERBS.has(tree.stem(verb))
}

/// Whether a phrase or clause is of a sort that is hardly ever a complement.
fn is_loose(tree: &Tree, at: usize) -> bool {
    [at, tree.span(at).start].into_iter().any(|at| LOOSE.has(tree.word(at)) || REASONS.has(tree.word(at)))
        || tree.relation(at) == AdverbClause && tree.tensed(at).is_some()
}
