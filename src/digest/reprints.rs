//! Finds the articles that repeat another, perhaps trimmed or lightly edited.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::terms::{Term, Terms};

/// Texts are compared by their runs of this many terms.
const RUN: usize = 3;
/// The share of a reprint's runs that its original may lack, not counting the first few. Two short notices in the same
/// form may differ in only a name.
const EDITED: f64 = 0.2;
const UNCOUNTED_RUNS: usize = 20;
/// The share of an original's runs that a trimmed reprint still has.
const LEFT_AFTER_TRIMMING: f64 = 0.4;
/// Originals are filed under this many of their runs, those with the least hashes.
const KEYS: usize = 12;
/// A run that is the key of more originals than this is boilerplate.
const MOST_UNDER_A_KEY: usize = 16;
/// Half of this many runs at a reprint's start must be shared, so that a long footer cannot make it one.
const OPENING: usize = 30;

/// The places of each original and then its reprints. `order` has the fullest articles first.
pub(super) fn fold(articles: &[Terms], order: &[usize]) -> Vec<Vec<usize>> {
    let keys: Vec<Vec<u64>> = articles.par_iter().map(|article| keys(article.body())).collect();
    let mut families: Vec<Vec<usize>> = Vec::new();
    let mut filed: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for &at in order {
        let mut candidates: Vec<usize> = keys[at].iter().filter_map(|key| filed.get(key)).flatten().copied().collect();
        candidates.sort_unstable();
        // One key in common is mostly chance.
        let likely = candidates.chunk_by(|a, b| a == b).filter(|same| same.len() >= keys[at].len().min(2));
        let is_original = |&family: &usize| repeats(articles[at].body(), articles[families[family][0]].body());
        if let Some(family) = likely.map(|same| same[0]).find(is_original) {
            families[family].push(at);
            continue;
        }
        for &key in &keys[at] {
            let under = filed.entry(key).or_default();
            under.extend((under.len() < MOST_UNDER_A_KEY).then_some(families.len()));
        }
        families.push(vec![at]);
    }
    families
}

fn runs(terms: &[Term]) -> impl Iterator<Item = u64> {
    terms.windows(terms.len().clamp(1, RUN)).map(|run| FxBuildHasher.hash_one(run))
}

fn keys(terms: &[Term]) -> Vec<u64> {
    let mut runs: Vec<u64> = runs(terms).collect();
    runs.sort_unstable();
    runs.dedup();
    runs[..runs.len().min(KEYS)].to_vec()
}

fn repeats(copy: &[Term], original: &[Term]) -> bool {
    let known: FxHashSet<u64> = runs(original).collect();
    let is_shared: Vec<bool> = runs(copy).map(|run| known.contains(&run)).collect();
    let count = |runs: &[bool]| runs.iter().filter(|&&is_shared| is_shared).count() as f64;
    let (shared, opening) = (count(&is_shared), &is_shared[..is_shared.len().min(OPENING)]);
    // A new figure is news, unless it stands in a dateline or a footer around the shared text.
    let has_new_figure = || {
        let first = is_shared.iter().position(|&is_shared| is_shared).unwrap_or(0);
        let last = is_shared.iter().rposition(|&is_shared| is_shared).unwrap_or(0);
        // With the term after it, as the same number may count something else.
        let figures: FxHashSet<&[Term]> = original.windows(2).filter(|pair| pair[0].is_figure()).collect();
        copy[first..=last].windows(2).any(|pair| pair[0].is_figure() && !figures.contains(pair))
    };
    is_shared.len() as f64 - shared <= EDITED * is_shared.len().saturating_sub(UNCOUNTED_RUNS) as f64
        && shared >= LEFT_AFTER_TRIMMING * known.len() as f64
        && count(opening) * 2.0 >= opening.len() as f64
        && !has_new_figure()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Words with these numbers.
    fn text(words: impl IntoIterator<Item = u64>) -> Vec<Term> {
        words.into_iter().map(|word| Term(word * 2)).collect()
    }

    #[test]
    fn a_reprint_may_be_trimmed_or_edited_but_not_much() {
        let original = text(0..100);
        assert!(repeats(&text(0..50), &original));
        assert!(!repeats(&text(0..30), &original));
        // Each changed word spoils three of the 98 runs.
        let edited = |every: u64| text((0..100).map(|word| if word % every == 5 { word + 500 } else { word }));
        assert!(repeats(&edited(20), &original));
        assert!(!repeats(&edited(10), &original));
        assert!(repeats(&text(0..20), &text(0..20)) && !repeats(&text([500].into_iter().chain(1..20)), &text(0..20)));
    }

    #[test]
    fn a_new_figure_is_news_except_at_the_edges() {
        let with_figure = |at: usize| {
            let mut copy = text(0..100);
            copy[at] = Term(1001);
            repeats(&copy, &text(0..100))
        };
        assert_eq!([1, 50, 99].map(with_figure), [true, false, true]);
    }

    #[test]
    fn a_long_footer_makes_no_reprint() {
        assert!(!repeats(&text((0..20).chain(100..300)), &text((50..70).chain(100..300))));
    }
}
