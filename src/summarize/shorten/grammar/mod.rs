//! The stretches of a parsed sentence that its grammar can do without.

mod branches;
mod clauses;
mod doubts;
mod edges;
mod names;
mod needs;

use std::ops::Range;

pub(super) use doubts::{is_doubtful, may_strand};
pub(super) use edges::strands_next;

use super::cut::{Cut, Kind};
use super::words::is_reporting;
use crate::syntax::Relation::*;
use crate::syntax::{Parser, Tree};
use needs::Needs;

/// Whether the tree is that of a statement, with a subject and a verb.
pub(super) fn is_statement(tree: &Tree) -> bool {
    // The speaker in `..., said Voss` may pass for an object.
    let is_inverted = || {
        is_reporting(tree, tree.root)
            && tree.child(tree.root, Clause).is_some_and(|claim| claim < tree.root && tree.is_clause(claim))
    };
    tree.len() > 0 && !tree.has(tree.root, Marker) && (tree.is_clause(tree.root) || is_inverted())
}

/// In the order of their words, each stretch once. Bold cuts go by the surest habits alone.
pub(super) fn cuts(tree: &Tree, is_bold: bool) -> Vec<Cut> {
    let needs = Needs { tree, habits: Parser::builtin().habits(), is_bold };
    let mut cuts = Vec::new();
    for top in 0..tree.len() {
        let mut add = |kind, words: Option<Range<usize>>| cuts.extend(words.map(|words| Cut { words, top, kind }));
        add(Kind::Aside, branches::brackets(tree, top));
        add(Kind::Filler, branches::padding(tree, top));
        add(Kind::Title, names::title(tree, top, is_bold));
        add(Kind::Label, names::label(tree, top));
        if top == tree.root {
            add(Kind::Attribution, clauses::attribution(tree));
            add(Kind::Attribution, clauses::announcement(tree));
            add(Kind::First, clauses::first(tree));
            add(Kind::Rest, clauses::after_semicolon(tree));
        } else if tree.relation(top) == Conjunct && branches::is_afterword(tree, top) {
            add(Kind::Attribution, Some(tree.span(top)));
        } else if tree.relation(top) == Conjunct {
            add(Kind::Rest, clauses::rest(&needs, top));
            add(Kind::Item, clauses::item(tree, top));
        } else if let Some(kind) = branches::kind(&needs, top) {
            add(kind, Some(tree.span(top)));
        }
    }
    cuts.retain(|cut| !cut.words.is_empty() && edges::are_sound(tree, cut));
    cuts.sort_by_key(|cut| (cut.words.start, cut.words.end, cut.kind != Kind::Aside));
    cuts.dedup_by_key(|cut| cut.words.clone());
    cuts
}
