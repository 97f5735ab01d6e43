//! Proposes the pairs of groups that are worth comparing, at a bounded cost for each group.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::terms::Term;
use super::vectors::Centroid;

const TOP_TERMS: usize = 40;
/// A term lists only the groups in which it is heaviest.
const GROUPS_UNDER_A_TERM: usize = 100;
const NEIGHBOURS: usize = 12;

/// Each group with those that share the most of its top terms, as sorted pairs of places. Only terms that
/// `are_shared` between articles can find any.
pub(super) fn pairs(centroids: &[&Centroid], are_shared: impl Fn(Term) -> bool + Sync) -> Vec<(usize, usize)> {
    let tops: Vec<_> = centroids.par_iter().map(|centroid| centroid.top_terms(TOP_TERMS, &are_shared)).collect();
    let mut index: FxHashMap<Term, Vec<(Reverse<u32>, u32)>> = FxHashMap::default();
    for (group, terms) in tops.iter().enumerate() {
        terms.iter().for_each(|&(term, weight)| index.entry(term).or_default().push((Reverse(weight), group as u32)));
    }
    index.values_mut().for_each(|groups| keep_least(groups, GROUPS_UNDER_A_TERM));

    let neighbours = |scores: &mut FxHashMap<u32, u64>, (group, terms): (usize, &Vec<(Term, u32)>)| {
        for (term, weight) in terms {
            for &(Reverse(other_weight), other) in index[term].iter().filter(|(_, other)| *other as usize != group) {
                *scores.entry(other).or_default() += u64::from(weight * other_weight);
            }
        }
        let mut found: Vec<_> = scores.drain().map(|(other, score)| (Reverse(score), other as usize)).collect();
        keep_least(&mut found, NEIGHBOURS);
        found.iter().map(|&(_, other)| (group.min(other), group.max(other))).collect::<Vec<_>>()
    };
    let found = tops.par_iter().enumerate().map_init(FxHashMap::default, neighbours);
    let mut pairs: Vec<(usize, usize)> = found.flatten_iter().collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

fn keep_least<T: Ord>(items: &mut Vec<T>, count: usize) {
    if items.len() > count {
        items.select_nth_unstable(count);
        items.truncate(count);
    }
}
