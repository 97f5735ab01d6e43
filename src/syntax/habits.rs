//! How often a word has each kind of dependent, and how often it does without. "Based" nearly always has "on" or "in",
//! so the phrase is its complement. "Arrested" often has nothing after it.

use std::collections::BTreeMap;

use super::classifier::{hash, hash_text};
use super::labels::{Relation, Tag};
use super::table::Table;
use super::tree::Tree;

/// Rarer uses are not stored.
const LEAST_USES: u32 = 5;
/// Nor is a habit that shows less than once in this many uses.
const RAREST_HABIT: u32 = 30;

/// What is counted of a use.
const ANY: u32 = 0;
const ENDS: u32 = 1;
const UNMODIFIED: u32 = 2;

/// Counts from the treebank. A word that is not among them has no uses, and every share is 0.
#[derive(Clone, Copy)]
pub(crate) struct Habits<'a>(pub(super) Table<'a>);

impl Habits<'_> {
    /// How often a word was seen in the use that it has here.
    pub fn uses(&self, tree: &Tree, head: usize) -> u32 {
        self.0.get(hash(usage(tree, head), [ANY]))
    }

    /// The share of those uses that have no [sequel](Tree::is_sequel).
    pub fn ends(&self, tree: &Tree, head: usize) -> f32 {
        self.share(usage(tree, head), ENDS)
    }

    /// The share that have no adjective or noun before them.
    pub fn is_unmodified(&self, tree: &Tree, head: usize) -> f32 {
        self.share(usage(tree, head), UNMODIFIED)
    }

    /// The share that have a dependent which starts as `child` does.
    pub fn takes(&self, tree: &Tree, head: usize, child: usize) -> f32 {
        self.share(usage(tree, head), kind(tree, child))
    }

    /// The share of a modifier's uses in which it comes before the word that it does here, as `prime` does `minister`.
    pub fn leads_on(&self, tree: &Tree, modifier: usize) -> f32 {
        self.share(stem(tree, modifier), stem(tree, modifier + 1))
    }

    fn share(&self, usage: u32, habit: u32) -> f32 {
        let [some, all] = [habit, ANY].map(|habit| self.0.get(hash(usage, [habit])));
        some as f32 / (all + 1) as f32
    }
}

impl Tree<'_> {
    /// Whether a word heads a phrase or clause that follows its head with no pause, and may or may not be needed.
    pub fn is_sequel(&self, at: usize) -> bool {
        use Relation::*;
        let is_loose = matches!(
            self.relation(at),
            Phrase | Agent | AdverbClause | Adverbial | OpenClause | Relative | NounClause | NounAdverbial
        );
        is_loose && self.head(at) < Some(at) && !self.pauses(self.span(at).start)
    }
}

fn stem(tree: &Tree, at: usize) -> u32 {
    hash_text(tree.stem(at).as_bytes())
}

fn is_modifier(tree: &Tree, at: usize) -> bool {
    matches!(tree.relation(at), Relation::Attribute | Relation::Compound)
}

/// A verb with its voice, particle and complements, or another word with its number and article.
fn usage(tree: &Tree, at: usize) -> u32 {
    let frame = if tree.tag(at).is_verb() {
        let complements = [Relation::Object, Relation::Predicate, Relation::Clause].map(|kind| tree.has(at, kind));
        let particle = hash_text(tree.child_word(at, Relation::VerbParticle).as_bytes());
        hash(particle, complements.into_iter().chain([tree.is_passive(at)]).map(u32::from))
    } else {
        let article = match tree.child_word(at, Relation::Article) {
            "a" | "an" => 1,
            "the" => 2,
            "" if !tree.has(at, Relation::Owner) && !tree.has(at, Relation::Count) => 3,
            _ => 4,
        };
        hash(article, [tree.tag(at) as u32])
    };
    hash(frame, [stem(tree, at)])
}

fn kind(tree: &Tree, child: usize) -> u32 {
    let is_clause = tree.tag(child).is_verb();
    let first = if is_clause { tree.span(child).start } else { child };
    if is_clause && first == child { tree.tag(child) as u32 } else { stem(tree, first) }
}

/// Counts habits, by usage and then by habit.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<(u32, u32), u32>);

impl Tally {
    /// Counts the open-class words and the modifiers of one tree.
    pub fn add(&mut self, tree: &Tree) {
        let is_open = |tag: Tag| tag.is_verb() || matches!(tag, Tag::Noun | Tag::Plural | Tag::Adjective);
        for head in (0..tree.len()).filter(|&at| is_open(tree.tag(at)) && !is_modifier(tree, at)) {
            let sequels = tree.children(head).filter(|&child| tree.is_sequel(child));
            let ends = sequels.clone().all(|child| tree.relation(child) == Relation::NounAdverbial);
            let is_unmodified = !tree.children(head).any(|child| is_modifier(tree, child)) && !tree.tag(head).is_verb();
            let habits = [Some(ANY), ends.then_some(ENDS), is_unmodified.then_some(UNMODIFIED)].into_iter().flatten();
            self.count(usage(tree, head), habits.chain(sequels.map(|child| kind(tree, child))));
        }
        for modifier in (0..tree.len()).filter(|&at| is_modifier(tree, at) && tree.tag(at + 1) != Tag::Name) {
            self.count(stem(tree, modifier), [ANY, stem(tree, modifier + 1)]);
        }
    }

    fn count(&mut self, usage: u32, habits: impl IntoIterator<Item = u32>) {
        habits.into_iter().for_each(|habit| *self.0.entry((usage, habit)).or_default() += 1);
    }

    /// The keys and counts that are common enough to store.
    pub fn entries(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().filter_map(|(&(usage, habit), &count)| {
            let uses = self.0[&(usage, ANY)];
            (uses >= LEAST_USES && count > 1 && count * RAREST_HABIT >= uses).then_some((hash(usage, [habit]), count))
        })
    }
}
