//! A parsed sentence. Its words are numbered without the marks.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use super::labels::{Relation, Tag};
use super::units::{Marks, Unit};

#[derive(Clone, PartialEq, Eq)]
struct Node {
    tag: Tag,
    relation: Relation,
    head: Option<usize>,
    span: Range<usize>,
    first_child: Option<usize>,
    next_sibling: Option<usize>,
    /// A bit for the relation of each child.
    child_relations: u32,
}

/// Arcs do not cross, so a word and all that hangs from it are one stretch.
pub(crate) struct Tree<'a> {
    /// The words, which both readings share.
    pub units: Arc<[Unit<'a>]>,
    /// The word with no head, or 0 if there are no words.
    pub root: usize,
    nodes: Vec<Node>,
}

impl PartialEq for Tree<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.nodes == other.nodes
    }
}

impl<'a> Tree<'a> {
    /// The heads make no cycle, and the root's is past the end. The arcs are not yet named.
    pub(super) fn new(units: &Arc<[Unit<'a>]>, tags: Vec<Tag>, heads: Vec<usize>) -> Self {
        let node = |at: usize| Node {
            tag: tags[at],
            relation: Relation::Root,
            head: Some(heads[at]).filter(|&head| head < units.len()),
            span: at..at + 1,
            first_child: None,
            next_sibling: None,
            child_relations: 0,
        };
        let mut tree = Self { units: units.clone(), root: 0, nodes: (0..units.len()).map(node).collect() };
        for at in (0..units.len()).rev() {
            match tree.head(at) {
                Some(head) => tree.nodes[at].next_sibling = tree.nodes[head].first_child.replace(at),
                None => tree.root = at,
            }
            let mut above = tree.head(at);
            while let Some(node) = above.map(|above| &mut tree.nodes[above]) {
                (node.span, above) = (node.span.start.min(at)..node.span.end.max(at + 1), node.head);
            }
        }
        tree
    }

    /// Gives a word its relation to its head.
    pub(super) fn name(&mut self, at: usize, relation: Relation) {
        self.nodes[at].relation = relation;
        self.head(at).into_iter().for_each(|head| self.nodes[head].child_relations |= 1 << relation as u32);
    }

    /// A bit for each relation that the children named so far have.
    pub(super) fn child_relations(&self, at: usize) -> u32 {
        self.nodes[at].child_relations
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// In lower case, and empty beyond either end.
    pub fn word(&self, at: usize) -> &'a str {
        self.units.get(at).map_or("", |unit| &unit.word.folded)
    }

    /// The Porter stem, and empty beyond either end.
    pub fn stem(&self, at: usize) -> &'a str {
        self.units.get(at).map_or("", |unit| &unit.word.stem)
    }

    /// [`Tag::Other`] beyond either end.
    pub fn tag(&self, at: usize) -> Tag {
        self.nodes.get(at).map_or(Tag::Other, |node| node.tag)
    }

    /// What a word is to its head.
    pub fn relation(&self, at: usize) -> Relation {
        self.nodes[at].relation
    }

    /// `None` for the root.
    pub fn head(&self, at: usize) -> Option<usize> {
        self.nodes[at].head
    }

    /// A word and all that hangs from it.
    pub fn span(&self, at: usize) -> Range<usize> {
        self.nodes[at].span.clone()
    }

    /// From left to right.
    pub fn children(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        successors(self.nodes[at].first_child, |&child| self.nodes[child].next_sibling)
    }

    /// A word, its head, and so on up to the root.
    pub fn lineage(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        successors(Some(at), |&at| self.head(at))
    }

    /// Whether any child has a relation.
    pub fn has(&self, at: usize, relation: Relation) -> bool {
        self.child_relations(at) >> relation as u32 & 1 == 1
    }

    /// The first child with a relation.
    pub fn child(&self, at: usize, relation: Relation) -> Option<usize> {
        self.has(at, relation).then(|| self.children(at).find(|&child| self.relation(child) == relation))?
    }

    /// The word of that child, or an empty one.
    pub fn child_word(&self, at: usize, relation: Relation) -> &'a str {
        self.child(at, relation).map_or("", |child| self.word(child))
    }

    /// The verb or the auxiliary that gives a clause its tense.
    pub fn tensed(&self, verb: usize) -> Option<usize> {
        let is_auxiliary = |&child: &usize| matches!(self.relation(child), Relation::Auxiliary | Relation::Passive);
        Some(self.children(verb).find(is_auxiliary).unwrap_or(verb)).filter(|&first| self.tag(first).is_finite())
    }

    /// Whether a word is a preposition whose object is a name.
    pub fn names_object(&self, at: usize) -> bool {
        self.child(at, Relation::PhraseObject).is_some_and(|object| self.tag(object) == Tag::Name)
    }

    /// Whether a verb has a subject and a tense, and so could be the root of a sentence.
    pub fn is_clause(&self, verb: usize) -> bool {
        self.has(verb, Relation::Subject) && self.tensed(verb).is_some()
    }

    /// The word itself if it is a main verb, or else the verb whose clause it is in.
    pub fn verb_above(&self, at: usize) -> usize {
        use Relation::*;
        let is_main =
            |&at: &usize| self.tag(at).is_verb() && !matches!(self.relation(at), Auxiliary | Passive | Attribute);
        self.lineage(at).find(is_main).unwrap_or(self.root)
    }

    /// Whether a mark that parts phrases, or the end of the sentence, comes before a word.
    pub fn pauses(&self, at: usize) -> bool {
        self.units.get(at).is_none_or(|unit| unit.before.has(Marks::PAUSE))
    }

    /// Whether a verb has a passive auxiliary, or is a participle with no auxiliary.
    pub fn is_passive(&self, verb: usize) -> bool {
        self.has(verb, Relation::Passive) || self.tag(verb) == Tag::Participle && !self.has(verb, Relation::Auxiliary)
    }
}
