//! What a number, a superlative or a comparison is measured against.

use super::Guard;
use super::force::Force;
use super::scope::is_apart;
use super::setting::{is_circumstance, is_long_ago, is_recent};
use crate::summarize::shorten::cut::{Cut, Kind};
use crate::summarize::shorten::words::{PERIODS, SPANS, is_date, is_time};
use crate::syntax::Relation::*;
use crate::syntax::{Tag, Tree};
use crate::text::WordList;

/// These make a rate or a share of a number.
const RATES: WordList = WordList::new(
    "adjusted alone annually approximately average each every excluding least less minus most per roughly",
);
/// These count what follows them.
const SHARES: WordList = WordList::new("all half many most number percent rate share");

impl Guard<'_> {
    /// Whether a cut takes what a superlative, a comparison or a word like `all` is measured against.
    pub(super) fn sets_bound(&self, cut: &Cut) -> bool {
        let (tree, words) = (self.tree, &cut.words);
        let Some(head) = tree.head(cut.top) else { return false };
        let is_circumstance = is_circumstance(tree, cut) || cut.kind == Kind::Time && is_recent(tree, cut);
        let is_clause = tree.relation(cut.top) == AdverbClause && !matches!(tree.word(words.start), "to" | "since");
        let is_bounded_by_cut = |at: usize| {
            let noun = if tree.tag(at).is_noun() { at } else { tree.head(at).unwrap_or(at) };
            let is_within = tree.lineage(head).find(|&above| above == noun || is_apart(tree, above)) == Some(noun);
            // `All` and `more` reach no further than their noun, but `the first` and `the worst` do.
            let is_rank =
                self.forces[at] == Force::Rank && !matches!(tree.word(words.start), "about" | "following" | "with");
            let follows = at < words.start && (at + 1..=words.start).all(|next| !tree.pauses(next));
            let is_in_clause = tree.verb_above(head) == tree.verb_above(at)
                && !tree
                    .lineage(at)
                    .take_while(|&above| !tree.span(above).contains(&head))
                    .any(|it| is_apart(tree, it));
            match cut.kind {
                Kind::Modifier => head == noun,
                // `Only found it on Monday` means no sooner, and `was closest on Monday` says when.
                _ if is_clause || is_circumstance => {
                    let is_of_verb = tree.word(at) == "only" || is_rank && tree.relation(at) == Predicate;
                    is_of_verb && is_in_clause && at < words.start
                }
                _ => is_within || is_rank && is_in_clause && (follows || cut.kind != Kind::Description),
            }
        };
        let is_rank = tree.word(cut.top).ends_with("th") || self.forces[cut.top].is_bounded();
        cut.kind == Kind::Modifier && is_rank
            || (0..tree.len()).any(|at| self.forces[at].is_bounded() && !words.contains(&at) && is_bounded_by_cut(at))
    }

    /// Whether a cut takes a number's range, rate, period or bound, and leaves the number.
    pub(super) fn qualifies_number(&self, cut: &Cut) -> bool {
        let (tree, words) = (self.tree, &cut.words);
        let is_counted = |above: usize| tree.has(above, Phrase) && SHARES.has(tree.word(above));
        // Without its share, `with under 20 percent farmland` says the opposite.
        let is_share = || words.clone().any(|at| matches!(tree.word(at), "percent" | "%" | "than"));
        let qualifies = match cut.kind {
            Kind::First | Kind::Rest => return false,
            Kind::Item => (0..words.start).any(|at| tree.tag(at) == Tag::Number || self.forces[at].is_bounded()),
            Kind::Modifier => tree.lineage(cut.top).any(is_counted) || is_share(),
            Kind::Description => tree.lineage(cut.top).any(is_counted) || frames_amount(tree, cut),
            Kind::Adjunct | Kind::Time | Kind::Opening => frames_amount(tree, cut),
            _ => false,
        };
        let is_rate = words.clone().take(4).any(|at| RATES.has(tree.word(at)) && tree.tag(at + 1) != Tag::Number);
        qualifies || is_rate && (0..tree.len()).any(|at| tree.tag(at) == Tag::Number && !words.contains(&at))
    }
}

/// Whether a cut gives the range of the number before it, or the period or the base of a sum or a percentage.
fn frames_amount(tree: &Tree, cut: &Cut) -> bool {
    let (start, opener, first_words) = (cut.words.start, tree.word(cut.words.start), cut.words.clone().take(6));
    let is_long = |at: usize| is_long_ago(tree, at) && !is_time(tree, cut.top) || tree.word(at) == "quarter";
    let is_figure = |at: usize| {
        tree.tag(at) == Tag::Number
            || is_date(tree.word(at))
            || PERIODS.has(tree.stem(at))
            || matches!(tree.stem(at), "dai" | "hour")
            || is_long(at)
    };
    let has_figure = first_words.clone().any(is_figure);
    let is_span = has_figure && (SPANS.has(opener) || matches!(opener, "by" | "for" | "from"));
    let is_period = is_span
        || first_words.clone().any(is_long)
        || is_time(tree, cut.top) && !matches!(opener, "on" | "at") && !tree.word(cut.top).ends_with("day");
    let follows_number = [1, 2].map(|back| tree.tag(start.wrapping_sub(back)) == Tag::Number);
    // `4 percent [of voters]` and `$40 [in 2020]` need theirs, but `$40 [for the work]` does not.
    let is_base = follows_number[1] && !follows_number[0] || follows_number[0] && (has_figure || opener == "of");
    let verb = tree.head(cut.top).map(|head| tree.verb_above(head));
    let is_amount = |at: usize| {
        (matches!(tree.word(at), "percent" | "%") || tree.tag(at) == Tag::Currency && tree.relation(at) != PhraseObject)
            && !cut.words.contains(&at)
            && Some(tree.verb_above(at)) == verb
    };
    follows_number.contains(&true) && is_span || (is_period || is_base) && (0..tree.len()).any(is_amount)
}
