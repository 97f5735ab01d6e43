//! What a number, a superlative or a comparison is measured against.

use super::Guard;
use super::force::Force;
use crate::summarize::shorten::cut::{Cut, Kind};
use crate::summarize::shorten::words::is_time;
use crate::syntax::Relation::*;
use crate::syntax::Tag;
use crate::text::WordList;

/// These make a rate or a share of a number.
const RATES: WordList = WordList::new(
    "adjusted alone annually approximately average each every excluding least less minus most per roughly",
);

impl Guard<'_> {
    /// Whether a cut takes what a superlative, a comparison or a word like `all` is measured against.
    pub(super) fn sets_bound(&self, cut: &Cut) -> bool {
        let (tree, words) = (self.tree, &cut.words);
        let Some(head) = tree.head(cut.top) else { return false };
        let is_clause = tree.relation(cut.top) == AdverbClause && !matches!(tree.word(words.start), "to" | "since");
        let is_bounded_by_cut = |at: usize| {
            let noun = if tree.tag(at).is_noun() { at } else { tree.head(at).unwrap_or(at) };
            let is_within = tree.span(noun).contains(&cut.top);
            // `All` and `more` reach no further than their noun, but `the first` and `the worst` do.
            let is_rank = self.forces[at] == Force::Rank;
            let follows = at < words.start && (at + 1..=words.start).all(|next| !tree.pauses(next));
            let is_in_clause = tree.verb_above(head) == tree.verb_above(at);
            match cut.kind {
                Kind::Modifier => head == noun,
                _ => !is_clause && (is_within || is_rank && is_in_clause && (follows || cut.kind != Kind::Description)),
            }
        };
        let is_rank = tree.word(cut.top).ends_with("th") || self.forces[cut.top].is_bounded();
        cut.kind == Kind::Modifier && is_rank
            || (0..tree.len()).any(|at| self.forces[at].is_bounded() && !words.contains(&at) && is_bounded_by_cut(at))
    }

    /// Whether a cut takes a number's range, rate, period or bound, and leaves the number.
    pub(super) fn qualifies_number(&self, cut: &Cut) -> bool {
        let (tree, start) = (self.tree, cut.words.start);
        let is_amount = |at: usize| {
            matches!(tree.word(at), "percent" | "%")
                || tree.tag(at) == Tag::Currency && tree.relation(at) != PhraseObject
        };
        let is_span = matches!(tree.word(start), "over" | "for" | "from" | "by" | "through" | "before" | "since");
        let is_near_number = (start.saturating_sub(2)..start).any(|at| tree.tag(at) == Tag::Number);
        let is_period = is_span
            || cut
                .words
                .clone()
                .take(6)
                .any(|at| matches!(tree.word(at), "decade" | "decades" | "months" | "quarter" | "years"))
            || is_time(tree, cut.top)
                && !matches!(tree.word(start), "on" | "at")
                && !tree.word(cut.top).ends_with("day");
        let verb = tree.head(cut.top).map(|head| tree.verb_above(head));
        let has_amount =
            || (0..tree.len()).any(|at| is_amount(at) && !cut.words.contains(&at) && Some(tree.verb_above(at)) == verb);
        let has_rate = || {
            (start..cut.words.end.min(start + 4)).any(|at| RATES.has(tree.word(at)) && tree.tag(at + 1) != Tag::Number)
        };
        let is_counted = |above: usize| {
            tree.has(above, Phrase)
                && matches!(
                    tree.word(above),
                    "all" | "half" | "many" | "most" | "number" | "percent" | "rate" | "share"
                )
        };
        let narrows_count = match cut.kind {
            Kind::Item => (0..start).any(|at| tree.tag(at) == Tag::Number || self.forces[at].is_bounded()),
            Kind::Description | Kind::Modifier => tree.lineage(cut.top).any(is_counted),
            _ => false,
        };
        let is_detail = matches!(cut.kind, Kind::Adjunct | Kind::Description | Kind::Time | Kind::Opening);
        // Without its share, `with under 20 percent farmland` says the opposite.
        let is_share =
            cut.kind == Kind::Modifier && cut.words.clone().any(|at| matches!(tree.word(at), "percent" | "%" | "than"));
        narrows_count
            || is_share
            || is_detail && (is_near_number && is_span || (is_period || is_near_number) && has_amount())
            || !matches!(cut.kind, Kind::Rest | Kind::First)
                && (0..tree.len()).any(|at| tree.tag(at) == Tag::Number && !cut.words.contains(&at))
                && has_rate()
    }
}
