//! Which cuts leave a sentence's claim as it was.
//!
//! A cut makes a statement wider. That is sound for an event that took place, which is still true with fewer details.
//! It is not under a negation, a condition or a ban, in a general rule, or where a number or a rank is measured.

mod amounts;
mod force;
mod impression;
mod scope;
mod setting;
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
    /// For one reading of it.
    pub fn new(tree: &'a Tree<'a>) -> Self {
        let forces: Vec<Force> = (0..tree.len()).map(|at| force(tree, at)).collect();
        let narrowed = (0..tree.len()).filter_map(|at| scope::narrowed_by(tree, at, forces[at])).collect();
        Self { tree, forces, narrowed }
    }

    /// Whether what is left follows from the sentence. An attribution also needs the [charged](Self::charged) words gone.
    pub fn allows(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        if self.loses_force(cut) || self.follows_force(cut) || self.qualifies_number(cut) {
            return false;
        }
        match cut.kind {
            Kind::Attribution => self.is_trusted(cut),
            _ if self.loses_speaker(cut) => false,
            Kind::Filler | Kind::Aside | Kind::Title | Kind::Label => true,
            // `To its critics, the plan is a waste` gives a point of view.
            Kind::Opening if tree.relation(cut.top) == Phrase && matches!(tree.word(cut.top), "for" | "to") => false,
            Kind::Time
                if tree.head(cut.top).is_some_and(|verb| is_reporting(tree, verb) && !tree.has(verb, Object)) =>
            {
                !self.is_narrowed(cut)
            }
            Kind::First | Kind::Rest => {
                !self.is_narrowed(cut) || tree.tensed(cut.top).is_some() && tree.head(cut.top) == Some(tree.root)
            }
            _ => !self.is_narrowed(cut) && !self.sets_bound(cut) && !self.limits_rule(cut),
        }
    }

    /// Whether a cut takes a negation, a condition or a hedge that bears on what is left, or answers it.
    fn loses_force(&self, cut: &Cut) -> bool {
        let tree = self.tree;
        // It is about another event in `for not paying` or `after talks failed`, but not in `saying that no one paid`.
        let is_remote = |at: usize| {
            let mut clauses = tree.lineage(tree.verb_above(at)).take_while(|above| cut.words.contains(above));
            let is_other_event = |verb: usize| match tree.relation(verb) {
                Clause | OpenClause | Conjunct => false,
                _ if verb != cut.top => true,
                AdverbClause if tree.tensed(verb).is_none() => self.forces[at].hedges() && !is_reporting(tree, verb),
                AdverbClause => matches!(tree.word(cut.words.start), "after" | "as" | "because" | "when"),
                _ => cut.kind == Kind::Description && self.forces[at].hedges(),
            };
            !matches!(cut.kind, Kind::Attribution | Kind::First) && clauses.any(is_other_event)
        };
        cut.words.clone().any(|at| match self.forces[at] {
            // An accusation may stay, and then so does its denial.
            Force::Denial if matches!(tree.stem(at), "deni" | "reject") => true,
            Force::Denial | Force::Negation | Force::Hedge => !is_remote(at),
            Force::Condition => {
                let mut above = tree.lineage(at).take_while(|above| cut.words.contains(above));
                !is_remote(at) || !above.any(|above| matches!(tree.relation(above), Relative | Clause))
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
