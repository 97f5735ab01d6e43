//! Which cuts leave a sentence's claim as it was.
//!
//! A cut makes a statement wider. That is sound for an event that took place, which is still true with fewer details.
//! It is not under a negation, a condition or a ban, in a general rule, or where a number or a rank is measured.

mod amounts;
mod force;
mod impression;
mod scope;
mod speakers;

use super::cut::{Cut, Kind};
use super::words::is_reporting;
use crate::syntax::Relation::*;
use crate::syntax::{Tag, Tree};
use force::{Force, force};

/// What must stay of one sentence.
pub(super) struct Guard<'a> {
    tree: &'a Tree<'a>,
    forces: Vec<Force>,
    /// The heads of what is negated, conditional or forbidden.
    narrowed: Vec<usize>,
}

impl<'a> Guard<'a> {
    pub fn new(tree: &'a Tree<'a>) -> Self {
        let forces: Vec<Force> = (0..tree.len()).map(|at| force(tree, at)).collect();
        let narrowed = (0..tree.len()).filter_map(|at| scope::narrowed_by(tree, at, forces[at])).collect();
        Self { tree, forces, narrowed }
    }

    /// Whether what is left follows from the sentence.
    pub fn allows(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        if self.loses_force(cut) || self.follows_force(cut) || self.qualifies_number(cut) {
            return false;
        }
        match cut.kind {
            Kind::Attribution => self.is_uncontested(cut),
            _ if self.loses_speaker(cut) => false,
            Kind::Filler | Kind::Aside | Kind::Title | Kind::Label => true,
            // `To its critics, the plan is a waste` gives a point of view.
            Kind::Opening if tree.relation(cut.top) == Phrase && matches!(tree.word(cut.top), "for" | "to") => false,
            Kind::Time if tree.head(cut.top).is_some_and(|verb| is_reporting(tree, verb)) => !self.is_narrowed(cut),
            Kind::First | Kind::Rest => {
                !self.is_narrowed(cut) || tree.tensed(cut.top).is_some() && tree.head(cut.top) == Some(tree.root)
            }
            _ => !self.is_narrowed(cut) && !self.sets_bound(cut) && !self.limits_rule(cut),
        }
    }

    /// Whether a cut takes a negation, a condition or a hedge that bears on what is left, or is the point of the cut.
    fn loses_force(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        // As in `for not paying` or `after a fire that may have been set`, but not `saying that there was no fire`.
        let is_remote = |at: usize| {
            let verb = tree.verb_above(at);
            let is_main = |verb: usize| matches!(tree.relation(verb), Clause | OpenClause | Conjunct);
            let mut between = tree.lineage(verb).take_while(|&above| above != cut.top);
            cut.words.contains(&verb) && cut.kind != Kind::Attribution && between.any(|above| !is_main(above))
        };
        cut.words.clone().any(|at| match self.forces[at] {
            Force::Denial => true,
            Force::Negation | Force::Hedge => cut.kind == Kind::First || !is_remote(at),
            Force::Condition => {
                !is_remote(at)
                    || !tree.lineage(at).take_while(|it| cut.words.contains(it)).any(|it| tree.relation(it) == Relative)
            }
            Force::LocalHedge => {
                let is_verb = tree.tag(at).is_verb() && tree.tag(at) != Tag::Modal;
                let bearer = if is_verb { Some(at) } else { tree.head(at) };
                matches!(cut.kind, Kind::First | Kind::Modifier) || bearer.is_none_or(|it| !cut.words.contains(&it))
            }
            _ => false,
        })
    }

    /// Whether a cut follows a negation or a condition with no pause, whatever the tree says, or follows a hedge that is
    /// about it, as in `possibly on Monday`.
    fn follows_force(&self, cut: &Cut) -> bool {
        let (tree, start) = (self.tree, cut.words.start);
        let mut run = (0..start).rev().take_while(|&at| !tree.pauses(at + 1));
        let narrows = |at: usize| self.forces[at].narrows() && !self.dates_deed(cut, at);
        start > 0 && self.forces[start - 1].hedges() && tree.tag(start - 1) == Tag::Adverb || run.any(narrows)
    }
}
