//! Names the arcs of a finished tree.

use super::classifier::cues;
use super::labels::Relation;
use super::tree::Tree;

/// How many rows of weights the cues are hashed to.
pub(super) const ROWS: usize = 14_000;

/// Goes from left to right, so a word's earlier children and siblings have their names. `choose` is given the place
/// and the cues of each word but the root.
pub(super) fn label(tree: &mut Tree, mut choose: impl FnMut(usize, &[u32]) -> usize) {
    let mut last_children = vec![Relation::Root; tree.len()];
    for at in 0..tree.len() {
        let Some(head) = tree.head(at) else { continue };
        let (span, is_after) = (tree.span(at), at > head);
        let (word, tag) = (|at: usize| tree.units[at].clue.word, |at: usize| tree.tag(at));
        let next = tree.children(at).find(|&child| child > at).unwrap_or(at);
        let sibling = tree.children(head).find(|&child| child > at).filter(|&child| (child > head) == is_after);
        let (before, after) = (tree.units[span.start].before.0, tree.units[span.end - 1].after.0);
        let cues = cues![
            [word(at), is_after],
            [tag(at), tag(head), is_after],
            [if is_after { word(head) } else { 0 }, tag(head).is_verb(), tag(at).is_verb()],
            [tag(at), before, after, is_after],
            [tag(at), last_children[head], is_after],
            [tag(at), tree.child_relations(at), is_after],
            [if span.start < at && tag(at).is_verb() { word(span.start) } else { 0 }, tag(span.start)],
            [tag(at), tag(next), next > at],
            [tag(head), tree.child_relations(head), is_after],
            [tag(at), sibling.map_or(99, |sibling| tag(sibling) as u32), is_after],
            [tag(at), is_after, at.abs_diff(head).min(4), tag(head).is_verb()],
            [if tree.units[at].word.is_content { 0 } else { word(at) }, tag(head)],
            [tag(at), if is_after { tree.relation(head) } else { Relation::Other }, tag(head).is_verb()],
        ];
        last_children[head] = Relation::ALL[choose(at, &cues)];
        tree.name(at, last_children[head]);
    }
}
