//! Merges groups of articles, the most similar first, for as long as they look like one story.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::neighbours;
use super::terms::Term;
use super::vectors::{Centroid, Vector};

/// Each round looks for neighbours anew, among the centroids that the last one left.
const ROUNDS: usize = 3;
/// What two large groups need, as a share of what two lone articles do. A mean of many cosines is rarely high by chance.
const SHARE_FOR_LARGE: f64 = 0.4;
/// In a feed of more articles than this, each finds closer matches by chance. So all need more, by this much for each
/// unit of the logarithm of its size.
const CROWD: f64 = 500.0;
const CROWD_SURCHARGE: f64 = 0.02;
/// Two close-knit groups stay apart unless their similarity is this share of their own cohesion.
const SHARE_OF_COHESION: f64 = 0.9;
/// A group's cohesion counts half when it has this many articles besides its first.
const HALF_TRUSTED: f64 = 3.0;
/// Groups this similar are one story however close-knit they are, like the many versions of two agencies' reports.
const SURELY_ONE: f64 = 0.35;
/// A pair keeps its turn while it has this share of the similarity that it was queued with. That bounds how often it
/// is measured.
const NEAR_ENOUGH: f64 = 0.98;

/// The members of each story in rising order, with their centroid. Stories are in the order of their first members.
pub(super) fn group(vectors: &[Vector], for_lone: f64) -> Vec<(Vec<usize>, Centroid)> {
    let mut is_shared: FxHashMap<Term, bool> = FxHashMap::default();
    for &(term, _) in vectors.iter().flatten() {
        is_shared.entry(term).and_modify(|is_shared| *is_shared = true).or_insert(false);
    }
    let centroids = vectors.par_iter().map(Centroid::of).collect();
    let least = for_lone * SHARE_FOR_LARGE + CROWD_SURCHARGE * (vectors.len() as f64 / CROWD).ln().max(0.0);
    let lone_surcharge = for_lone * (1.0 - SHARE_FOR_LARGE);
    let mut groups = Groups { parents: (0..vectors.len()).collect(), centroids, least, lone_surcharge };
    for _ in 0..ROUNDS {
        let roots: Vec<usize> = (0..vectors.len()).filter(|&at| groups.parents[at] == at).collect();
        let centroids: Vec<&Centroid> = roots.iter().map(|&root| &groups.centroids[root]).collect();
        let pairs = neighbours::pairs(&centroids, |term| is_shared[&term]);
        let queue: Vec<Pair> = pairs.par_iter().filter_map(|&(a, b)| groups.measure(roots[a], roots[b])).collect();
        groups.merge_all(queue.into());
    }
    let mut members = vec![Vec::new(); vectors.len()];
    (0..vectors.len()).for_each(|at| members[groups.root(at)].push(at));
    let mut stories: Vec<_> = members.into_iter().zip(groups.centroids).filter(|(all, _)| !all.is_empty()).collect();
    stories.sort_by_key(|(members, _)| members[0]);
    stories
}

/// A forest of articles. A root has the centroid of its tree.
struct Groups {
    parents: Vec<usize>,
    centroids: Vec<Centroid>,
    /// The similarity that any two groups need, and how much more two lone articles do.
    least: f64,
    lone_surcharge: f64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    /// The bits of a positive float, which sort as it does.
    similarity: u64,
    roots: Reverse<(usize, usize)>,
    /// How many articles the two had when they were measured.
    articles: usize,
}

impl Groups {
    fn root(&self, mut at: usize) -> usize {
        while self.parents[at] != at {
            at = self.parents[at];
        }
        at
    }

    fn articles(&self, a: usize, b: usize) -> usize {
        self.centroids[a].articles + self.centroids[b].articles
    }

    fn measure(&self, a: usize, b: usize) -> Option<Pair> {
        let similarity = self.centroids[a].similarity(&self.centroids[b]);
        let pair = Pair { similarity: similarity.to_bits(), roots: Reverse((a, b)), articles: self.articles(a, b) };
        (similarity >= self.least).then_some(pair)
    }

    /// A merged group is no more similar to a third than its closer part was, so a pair that has changed can wait for
    /// its turn before it is measured again.
    fn merge_all(&mut self, mut queue: BinaryHeap<Pair>) {
        let mut last_measured: FxHashMap<(usize, usize), usize> = FxHashMap::default();
        while let Some(queued) = queue.pop() {
            let (a, b) = (self.root(queued.roots.0.0), self.root(queued.roots.0.1));
            let (a, b, articles) = (a.min(b), a.max(b), self.articles(a, b));
            if a == b {
                continue;
            }
            let mut similarity = f64::from_bits(queued.similarity);
            if articles != queued.articles {
                let is_new = last_measured.insert((a, b), articles) != Some(articles);
                let Some(pair) = is_new.then(|| self.measure(a, b)).flatten() else { continue };
                if f64::from_bits(pair.similarity) < NEAR_ENOUGH * similarity {
                    queue.push(pair);
                    continue;
                }
                similarity = f64::from_bits(pair.similarity);
            }
            if similarity >= self.needed(&self.centroids[a], &self.centroids[b]) {
                self.merge(a, b);
            }
        }
    }

    fn needed(&self, a: &Centroid, b: &Centroid) -> f64 {
        let trusted_cohesion = |centroid: &Centroid| {
            let others = (centroid.articles - 1) as f64;
            centroid.cohesion() * others / (others + HALF_TRUSTED)
        };
        let to_beat_chance = self.least + self.lone_surcharge / (a.articles as f64 * b.articles as f64).sqrt();
        let to_match_cohesion = SHARE_OF_COHESION * (trusted_cohesion(a) * trusted_cohesion(b)).sqrt();
        to_beat_chance.max(to_match_cohesion.min(SURELY_ONE))
    }

    /// The smaller joins the larger, which keeps trees shallow and adding cheap.
    fn merge(&mut self, a: usize, b: usize) {
        let (large, small) = if self.centroids[a].articles < self.centroids[b].articles { (b, a) } else { (a, b) };
        let centroid = std::mem::take(&mut self.centroids[small]);
        self.centroids[large].absorb(centroid);
        self.parents[small] = large;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each article has 16 terms of equal weight: `everywhere` that all have, `in_story` that its story has, and its
    /// own. So a cosine is a count of sixteenths.
    fn sizes(stories: &[u64], everywhere: u64, in_story: u64) -> Vec<usize> {
        let articles = stories.iter().zip(1..).flat_map(|(&size, story)| (1..=size).map(move |at| (story, at)));
        let vector = |(story, article): (u64, u64)| {
            let owner = |slot| match slot {
                _ if slot < everywhere => 0,
                _ if slot < everywhere + in_story => story << 32,
                _ => story << 32 | article << 8,
            };
            (0..16).map(|slot| (Term(owner(slot) | slot), 1024)).collect()
        };
        group(&articles.map(vector).collect::<Vec<_>>(), 0.12).iter().map(|(members, _)| members.len()).collect()
    }

    #[test]
    fn close_knit_stories_stay_apart_where_lone_articles_would_join() {
        assert_eq!(sizes(&[10, 8], 2, 6), [10, 8]);
        assert_eq!(sizes(&[1, 1], 2, 6), [2]);
        assert_eq!(sizes(&[1, 1], 1, 6), [1, 1]);
    }

    #[test]
    fn very_similar_groups_join_however_close_knit() {
        assert_eq!(sizes(&[10, 8], 6, 8), [18]);
    }

    #[test]
    fn a_story_may_be_larger_than_the_index_lists() {
        assert_eq!(sizes(&[700, 1, 300], 0, 4), [700, 1, 300]);
    }
}
