//! The stretches of a parsed sentence that its grammar can do without.

use std::ops::Range;

use super::needs::Needs;
use super::words::{ADVERBS, CLAUSE_OPENERS, NEVER_LOOSE, PLACES, is_date, is_reporting, is_time};
use crate::summarize::standing::CONNECTIVES;
use crate::syntax::Relation::{self, *};
use crate::syntax::{Marks, Parser, Tag, Tree};
use crate::text::{Case, WordList};

/// These end a title, but are none alone.
const RANKS: WordList = WordList::new("general justice president-elect");
/// Stems of words that need both of two nouns.
const PAIRING: WordList =
    WordList::new("among between both combin compar connect divid equal join link merg mix separ split unit");
/// Stems of verbs whose object is followed by what it is said to be.
const NAMING: WordList = WordList::new("brand call consid declar deem dub label name term");
/// Words that set what follows against something told before.
const FURTHER: WordList =
    WordList::new("also another both else many more most other others rest same second some such too");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// In brackets, or said of a noun after a comma or a dash.
    Aside,
    /// A word that adds no fact, such as `meanwhile`, `also` or the `that` after `said`.
    Filler,
    /// A phrase or clause before the subject.
    Opening,
    /// `Police said`, before, after or within the claim.
    Attribution,
    /// What a comma or a dash adds to a clause.
    Tail,
    /// A phrase or clause that goes with a verb, with no comma before it.
    Adjunct,
    /// One that goes with a noun.
    Description,
    Time,
    Modifier,
    /// What describes a person before the full name.
    Title,
    /// The first of two clauses or predicates that `and` joins.
    First,
    /// Those after the first.
    Rest,
    /// The second of two nouns.
    Item,
}

impl Kind {
    pub fn name(self) -> &'static str {
        let names = [
            "aside",
            "filler",
            "opening",
            "attribution",
            "tail",
            "adjunct",
            "description",
            "time",
            "modifier",
            "title",
            "first",
            "rest",
            "item",
        ];
        names[self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cut {
    pub words: Range<usize>,
    /// The highest of them.
    pub top: usize,
    pub kind: Kind,
}

/// Whether the tree is that of a statement, with a subject and a verb.
pub(super) fn is_statement(tree: &Tree) -> bool {
    // The speaker in `..., said Voss` may pass for an object.
    let is_inverted = || {
        is_reporting(tree, tree.root)
            && tree.child(tree.root, Clause).is_some_and(|claim| claim < tree.root && is_clause(tree, claim))
    };
    tree.len() > 0 && (is_clause(tree, tree.root) || is_inverted())
}

fn is_clause(tree: &Tree, verb: usize) -> bool {
    tree.has(verb, Subject) && tree.tensed(verb).is_some()
}

/// In the order of their words, each stretch once.
pub(super) fn cuts(tree: &Tree, is_bold: bool) -> Vec<Cut> {
    let finder = Finder { tree, needs: Needs { tree, habits: Parser::builtin().habits(), is_bold } };
    let mut cuts = Vec::new();
    for top in 0..tree.len() {
        let mut add = |kind, words: Option<Range<usize>>| cuts.extend(words.map(|words| Cut { words, top, kind }));
        add(Kind::Aside, finder.brackets(top));
        add(Kind::Title, finder.title(top));
        if top == tree.root {
            add(Kind::Attribution, finder.attribution());
            add(Kind::Attribution, finder.announcement());
            add(Kind::First, finder.first());
            add(Kind::Rest, finder.after_semicolon());
        } else if tree.relation(top) == Conjunct {
            add(Kind::Rest, finder.rest(top));
            add(Kind::Item, finder.item(top));
        } else if let Some(kind) = finder.kind(top) {
            add(kind, Some(tree.span(top)).filter(|words| !finder.strands_next(words, kind)));
        }
    }
    cuts.retain(|cut| !cut.words.is_empty() && finder.has_clean_edges(cut) && !finder.may_resume(cut));
    cuts.sort_by_key(|cut| (cut.words.start, cut.words.end, cut.kind != Kind::Aside));
    cuts.dedup_by_key(|cut| cut.words.clone());
    cuts
}

struct Finder<'a> {
    tree: &'a Tree<'a>,
    needs: Needs<'a>,
}

impl Finder<'_> {
    /// Whether a mark that parts phrases, or the end of the sentence, comes before a word.
    fn pauses(&self, at: usize) -> bool {
        self.tree.units.get(at).is_none_or(|unit| unit.before.has(Marks::PAUSE))
    }

    /// Whether a cut parts no name, and no words that a slash or the like joins.
    fn has_clean_edges(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        let is_name = |at: usize| tree.tag(at) == Tag::Name && !is_date(tree.word(at));
        [cut.words.start, cut.words.end].into_iter().filter(|edge| (1..tree.len()).contains(edge)).all(|edge| {
            let marks = tree.units[edge].before;
            let is_title_end = edge == cut.words.end && matches!(cut.kind, Kind::Title | Kind::Modifier);
            let is_in_name = is_name(edge - 1) && is_name(edge) && (marks == Marks::default() || marks == Marks::STOP);
            !marks.has(Marks::OTHER) && (!is_in_name || is_title_end)
        })
    }

    /// Whether the clause that a cut interrupts may go on within it, as in `linked Voss, a clerk, to the fraud`.
    fn may_resume(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        let resumes = |at: usize| {
            tree.tag(at).is_finite() || matches!(tree.word(at), "as" | "for" | "from" | "of" | "that" | "to" | "with")
        };
        let is_after_pause = matches!(cut.kind, Kind::Aside | Kind::Tail) && self.pauses(cut.words.start);
        is_after_pause && cut.words.clone().skip(1).any(|at| self.pauses(at) && resumes(at))
    }

    /// What kind of cut a word makes with all that hangs from it.
    fn kind(&self, at: usize) -> Option<Kind> {
        let tree = self.tree;
        let (head, span, relation) = (tree.head(at)?, tree.span(at), tree.relation(at));
        let is_set_off = self.pauses(span.start) && self.pauses(span.end);
        let of_verb = tree.tag(head).is_verb() && !matches!(tree.relation(head), Attribute | Compound);
        match relation {
            Phrase if tree.word(at) == "according" => (is_set_off || span.start == 0).then_some(Kind::Attribution),
            Interruption => (is_set_off && is_reporting(tree, at)).then_some(Kind::Attribution),
            Conjunction => (at == 0 && CONNECTIVES.has(tree.word(at))).then_some(Kind::Filler),
            Marker => self.is_idle_that(at, head).then_some(Kind::Filler),
            Attribute | Compound => self.needs.can_spare_modifier(at).then_some(Kind::Modifier),
            Apposition | Relative | NounClause if is_set_off => self.is_aside(at, head).then_some(Kind::Aside),
            Adverbial if span.len() == 1 && of_verb => self.adverb(at, head),
            Relative | NounClause => self.needs.can_spare(at).then_some(Kind::Description),
            Phrase | Agent | AdverbClause | NounAdverbial if self.is_adjunct(at) => {
                if at < head {
                    (of_verb && self.is_opening(at, head))
                        .then(|| if is_time(tree, at) { Kind::Time } else { Kind::Opening })
                } else if self.pauses(span.start) {
                    (is_set_off && self.needs.can_spare_tail(at)).then_some(if of_verb {
                        Kind::Tail
                    } else {
                        Kind::Aside
                    })
                } else {
                    let kind = if of_verb { Kind::Adjunct } else { Kind::Description };
                    self.needs.can_spare(at).then_some(if is_time(tree, at) { Kind::Time } else { kind })
                }
            }
            _ => None,
        }
    }

    /// Whether a phrase or clause is whole, and of a sort that is often loose.
    fn is_adjunct(&self, at: usize) -> bool {
        let tree = self.tree;
        let first = tree.span(at).start;
        match tree.relation(at) {
            NounAdverbial => {
                is_time(tree, at)
                    && (first..at).all(|before| {
                        tree.tag(before) != Tag::Adjective
                            || matches!(tree.word(before), "early" | "last" | "late" | "next")
                    })
            }
            AdverbClause => {
                let is_participle = matches!(tree.tag(at), Tag::Gerund | Tag::Participle) && !tree.has(at, Subject);
                let is_set_off = first == 0 || self.pauses(first);
                let is_purpose = tree.tag(first) == Tag::To;
                let is_comparison = tree.word(first) == "as" && (0..first).any(|before| tree.word(before) == "as");
                CLAUSE_OPENERS.has(tree.word(first)) && !is_comparison || is_participle && is_set_off || is_purpose
            }
            _ => {
                let has_object = [PhraseObject, PhraseClause, Phrase].iter().any(|&object| tree.has(at, object));
                // Such phrases as `in half`, `on trial` and `at risk` are idioms, and mostly complements.
                let is_bare = tree.span(at).len() == 2
                    && !matches!(tree.tag(at + 1), Tag::Name | Tag::Plural)
                    && PLACES.has(tree.word(at));
                has_object
                    && tree.tag(at + 1) != Tag::Which
                    && (!is_bare || is_time(tree, at))
                    && (!NEVER_LOOSE.has(tree.word(at)) || tree.word(first) == "such")
            }
        }
    }

    /// Whether an adjunct that comes before its verb has clear ends.
    fn is_opening(&self, at: usize, verb: usize) -> bool {
        let (tree, span) = (self.tree, self.tree.span(at));
        let subject = tree.child(verb, Subject).filter(|&subject| at < subject && subject < verb);
        let has_ends = self.pauses(span.end) && (self.pauses(span.start) || subject.is_some() && span.start <= 1);
        // In `In Esk, Tarn, boats sank`, the phrase goes on.
        let goes_on = [span.end - 1, span.end].iter().all(|&at| tree.tag(at) == Tag::Name) && self.pauses(span.end + 1);
        let hides_clause = span.clone().skip(1).any(|at| self.pauses(at))
            && span.clone().filter(|&at| tree.tag(at).is_finite()).count() > 1;
        (has_ends || is_time(tree, at)) && (!goes_on || is_time(tree, at)) && !hides_clause
    }

    fn is_aside(&self, at: usize, head: usize) -> bool {
        let tree = self.tree;
        let span = tree.span(at);
        // `Its head, Ida Voss, left` can lose the name, but `Harbour master, Ida Voss, left` cannot.
        let stands_alone = tree.tag(head) != Tag::Noun || [Article, Owner, Count].iter().any(|&it| tree.has(head, it));
        let is_in_list = tree.relation(at) == Apposition
            && (tree.has(head, Conjunct) && tree.tag(at) == tree.tag(head)
                || tree.tag(span.end) == Tag::And && tree.tag(span.end + 1) == Tag::Name);
        let is_announced = tree.units[span.start].before.has(Marks::COLON);
        let is_defining = tree.word(span.start) == "that" || tree.tag(span.start) == Tag::To;
        let hides_clause = tree.relation(at) != Relative && tree.tensed(at).is_some();
        let may_be_predicate = tree.relation(at) == Apposition
            && tree.lineage(head).any(|verb| {
                verb < at && tree.has(verb, Object) && !tree.has(verb, Predicate) && NAMING.has(tree.stem(verb))
            });
        at > head
            && (stands_alone || tree.relation(at) != Apposition)
            && !is_in_list
            && !is_announced
            && !is_defining
            && !hides_clause
            && !may_be_predicate
    }

    fn adverb(&self, at: usize, verb: usize) -> Option<Kind> {
        let (tree, word) = (self.tree, self.tree.word(at));
        if at == 0 && (tree.child(verb, Subject).is_none_or(|subject| subject > verb) || tree.tag(1) == Tag::Participle)
        {
            None
        } else if (CONNECTIVES.has(word) || matches!(word, "earlier" | "finally" | "now"))
            && (at == 0 && tree.word(1) != "that" || self.pauses(at) && self.pauses(at + 1))
            || word == "also"
        {
            Some(Kind::Filler)
        } else if at < verb {
            (ADVERBS.has(word) && tree.tag(at + 1).is_verb()).then_some(Kind::Filler)
        } else {
            (matches!(word, "here" | "recently" | "overnight") && self.needs.can_spare(at)).then_some(Kind::Adjunct)
        }
    }

    fn is_idle_that(&self, at: usize, verb: usize) -> bool {
        let tree = self.tree;
        let follows_said = tree.head(verb).is_some_and(|said| {
            matches!(tree.word(said), "said" | "says" | "say" | "saying")
                && (said + 1 == at
                    || said + 3 >= at
                        && tree.children(said).any(|time| time > said && time < at && is_time(tree, time)))
        });
        let opens_subject = tree.child(verb, Subject).is_some_and(|subject| tree.span(subject).start == at + 1);
        let has_twin = (at + 1..tree.len()).any(|later| tree.word(later) == "that" && tree.tag(later - 1) == Tag::And);
        tree.word(at) == "that" && follows_said && opens_subject && !has_twin
    }

    /// Whether the words after a cut may well belong with its last noun, whatever the tree says.
    fn strands_next(&self, words: &Range<usize>, kind: Kind) -> bool {
        let (tree, next) = (self.tree, words.end);
        if next == tree.len() || matches!(kind, Kind::Filler | Kind::Modifier) {
            return false;
        }
        let top = tree.lineage(next).take_while(|&above| tree.span(above).start == next).last().unwrap_or(next);
        let joins_nouns = tree.tag(next) == Tag::And
            && tree
                .head(next)
                .and_then(|first| tree.child(first, Conjunct))
                .is_none_or(|second| !tree.tag(second).is_verb());
        let is_measure = self.pauses(next)
            && tree.tag(next) == Tag::Number
            && tree.relation(top) != Subject
            && tree.head(top) < Some(top);
        let describes = is_measure || matches!(tree.relation(top), Relative | Apposition | NounClause);
        tree.word(next) == "of"
            || kind != Kind::Aside && joins_nouns
            || describes
                && (kind != Kind::Aside && kind != Kind::Time
                    || tree.relation(top) == Apposition
                    || tree.word(next) == "where")
            || tree.tag(next) == Tag::Genitive
            || matches!(tree.word(next), "ever" | "since" | "than") && kind != Kind::Time && kind != Kind::Aside
            || kind == Kind::Time
                && self.pauses(next)
                && matches!(tree.word(next + 1), "anniversary" | "day" | "eve")
                && tree.word(next) == "the"
            || kind == Kind::Aside
                && tree.tag(next) == Tag::Name
                && tree.relation(top) != Subject
                && !is_date(tree.word(next))
            || tree.word(words.start) == "from" && matches!(tree.word(next), "to" | "until" | "through")
    }

    fn brackets(&self, start: usize) -> Option<Range<usize>> {
        let units = &self.tree.units;
        (start > 0 && units[start].before.has(Marks::OPEN)).then_some(())?;
        let last =
            (start..units.len()).find(|&at| units[at].after.has(Marks::OPEN) || units[at].after.has(Marks::CLOSE))?;
        // Brackets also hold words that an editor put in, which the sentence needs.
        let is_needed = (start..=last).any(|at| {
            self.tree.head(at).is_none_or(|head| !(start..=last).contains(&head))
                && (matches!(self.tree.relation(at), Root | Subject | Object | PhraseObject | Auxiliary | Passive))
        });
        (units[last].after.has(Marks::CLOSE) && !is_needed).then_some(start..last + 1)
    }

    /// `harbour master` in `harbour master Ida Voss`. `top` is the role or the surname, as the tree has it.
    fn title(&self, top: usize) -> Option<Range<usize>> {
        let tree = self.tree;
        if !matches!(tree.relation(top), Subject | Object | PhraseObject | Conjunct) || tree.tag(top) == Tag::Plural {
            return None;
        }
        let surname = tree.child(top, Apposition).filter(|&name| !self.pauses(tree.span(name).start)).unwrap_or(top);
        let start = tree.span(top).start;
        let is_name =
            |at: usize| tree.tag(at) == Tag::Name && !tree.units[at].word.is_title() && !RANKS.has(tree.word(at));
        let role = (start..=surname).rfind(|&at| !is_name(at)).filter(|&role| role < surname)?;
        // After a title with a capital, a longer run of names may hold more of the title.
        let names = (role + 1..=surname).filter(|&at| tree.word(at).len() > 1).count();
        let is_role = match tree.units[role].word.case {
            Case::Lower => {
                tree.tag(role) == Tag::Noun && tree.units[role].word.is_content && names > usize::from(surname == top)
            }
            _ => tree.tag(role) == Tag::Name && names == 2 && (role > start || tree.units[role].word.is_title()),
        };
        let is_plain = (start + 1..=surname).all(|at| !self.pauses(at) && (tree.tag(at - 1) != Tag::And || at <= role))
            && tree.tag(start.wrapping_sub(1)) != Tag::And;
        let is_indefinite = matches!(tree.word(start), "a" | "an");
        (is_role && is_plain && !is_indefinite && tree.tag(surname + 1) != Tag::Name).then_some(start..role + 1)
    }

    /// What the root reports, if that could be a sentence.
    fn claim(&self) -> Option<usize> {
        let tree = self.tree;
        let mut claims = tree.children(tree.root).filter(|&child| tree.relation(child) == Clause);
        let claim = claims.next().filter(|_| claims.next().is_none() && is_reporting(tree, tree.root))?;
        let has_twin = tree.span(claim).any(|at| tree.word(at) == "that" && tree.tag(at.wrapping_sub(1)) == Tag::And);
        let is_indirect = matches!(tree.tag(tree.span(claim).start), Tag::Which | Tag::When);
        (is_clause(tree, claim) && !has_twin && !is_indirect).then_some(claim)
    }

    fn attribution(&self) -> Option<Range<usize>> {
        let (tree, span) = (self.tree, self.tree.span(self.claim()?));
        if span.start == 0 {
            self.pauses(span.end).then_some(span.end..tree.len())
        } else {
            let start =
                span.start + usize::from(tree.word(span.start) == "that" && tree.relation(span.start) == Marker);
            (span.end == tree.len() && tree.root < start).then_some(0..start)
        }
    }

    /// `announced that it` in `The firm announced that it will close`.
    fn announcement(&self) -> Option<Range<usize>> {
        let (tree, claim) = (self.tree, self.claim()?);
        let (speaker, subject) = (tree.child(tree.root, Subject)?, tree.child(claim, Subject)?);
        let is_own = matches!(tree.word(subject), "it" | "he" | "she") && tree.tag(speaker) != Tag::Plural;
        let is_next = tree.tensed(claim) == Some(subject + 1) && subject <= tree.span(claim).start + 1;
        let verb = tree.tensed(tree.root).filter(|&verb| verb == tree.span(speaker).end)?;
        let is_dummy = tree.has(claim, Predicate) || tree.is_passive(claim);
        (is_own && is_next && !is_dummy && !tree.has(speaker, Conjunct) && tree.span(claim).end == tree.len())
            .then_some(verb..subject + 1)
    }

    /// The conjunction and the second verb, if a verb is the first of exactly two or of a list.
    fn joined(&self, first: usize) -> Option<(usize, usize)> {
        let tree = self.tree;
        let second = tree.child(first, Conjunct).filter(|&second| tree.tag(second).is_verb())?;
        let and = tree.child(first, Conjunction).filter(|&and| and > first).or(tree.child(second, Conjunction))?;
        let is_alone = tree.children(first).filter(|&child| tree.relation(child) == Conjunct).count() == 1;
        let is_paired =
            (0..and).any(|at| matches!(tree.word(at), "both" | "either" | "only") && tree.head(at) >= Some(first));
        let is_plain =
            tree.tag(first).is_verb() && tree.relation(first) != Conjunct && matches!(tree.word(and), "and" | "but");
        (is_plain && is_alone && !is_paired).then_some((and, second))
    }

    fn rest(&self, second: usize) -> Option<Range<usize>> {
        let (tree, first) = (self.tree, self.tree.head(second)?);
        let (and, span) = (self.joined(first)?.0, tree.span(second));
        let start = and.min(span.start);
        let is_listed = tree.tensed(first).is_some() && tree.has(first, Object) && tree.relation(first) == Root;
        let is_whole = (start == and || is_listed)
            && start + 1 >= span.start
            && start > first
            && self.needs.ends_well(first, start);
        (is_whole && (self.pauses(span.end) || tree.span(first).end == span.end)).then_some(start..span.end)
    }

    /// `and Tarn` in `sailed to Esk and Tarn`.
    fn item(&self, second: usize) -> Option<Range<usize>> {
        let (tree, first) = (self.tree, self.tree.head(second)?);
        let (and, span) = (tree.child(first, Conjunction)?, tree.span(second));
        let is_whole =
            |noun: usize| tree.tag(noun) == Tag::Plural || tree.tag(noun) == Tag::Noun && tree.has(noun, Article);
        let are_names = [first, second].iter().all(|&noun| tree.tag(noun) == Tag::Name && !tree.has(noun, Article))
            && tree.relation(first) == PhraseObject
            && !matches!(tree.word(tree.head(first)?), "of" | "for" | "on");
        let is_pair = tree.word(and) == "and"
            && and + 1 == span.start
            && tree.span(first).end == span.end
            && !(first + 1..span.end).any(|at| self.pauses(at));
        let is_needed = tree.has(first, Count) || (0..and).any(|at| PAIRING.has(tree.stem(at)));
        let is_object = matches!(tree.relation(first), Object | PhraseObject)
            && tree.lineage(first).all(|above| tree.relation(above) != Subject);
        (is_pair
            && is_object
            && !is_needed
            && self.pauses(span.end)
            && (are_names || is_whole(first) && tree.tag(second).is_noun()))
        .then_some(and..span.end)
    }

    /// The parser makes the second of two such clauses the root.
    fn after_semicolon(&self) -> Option<Range<usize>> {
        let tree = self.tree;
        let first = tree.child(tree.root, Clause).filter(|&first| first < tree.root && is_clause(tree, first))?;
        let span = tree.span(first);
        (span.start == 0 && tree.units[span.end].before.has(Marks::COLON) && tree.tag(span.end - 1).is_noun())
            .then_some(span.end..tree.len())
    }

    fn first(&self) -> Option<Range<usize>> {
        let (tree, first) = (self.tree, self.tree.root);
        let (and, second) = self.joined(first)?;
        let span = tree.span(second);
        let leans = span
            .clone()
            .any(|at| FURTHER.has(tree.word(at)) || matches!(tree.word(at), "then" | "later" | "there" | "instead"));
        if and + 1 != span.start || span.end != tree.len() || leans {
            return None;
        }
        let subject = tree.child(first, Subject).filter(|&subject| subject < first)?;
        match tree.child(second, Subject) {
            Some(own) => (is_clause(tree, second)
                && (tree.tag(own) == Tag::Name || tree.child_word(own, Article) == "the")
                && tree.span(own).start == span.start)
                .then_some(0..span.start),
            None => {
                let (verb, next) = (tree.tensed(first)?, tree.tensed(second)?);
                let is_alike = verb == first && tree.tag(next) == tree.tag(first) || next != second;
                (is_alike && verb == tree.span(subject).end).then_some(verb..span.start)
            }
        }
    }
}

/// Whether a word is a subject, an object or the like, which no comma parts from its head.
pub(super) fn is_core(relation: Relation) -> bool {
    matches!(relation, Subject | Object | Predicate | Clause | OpenClause | PhraseObject | PhraseClause | Agent)
}
