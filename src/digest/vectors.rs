//! Articles as tf·idf vectors, and groups as their sums. Weights are whole numbers, so no sum depends on its order.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::terms::{Term, Terms, Vocabulary};
use crate::text::Language;

/// The length of a long article's vector.
const UNIT: f64 = 4096.0;
const TERMS_IN_A_VECTOR: usize = 200;
/// A term's frequency in the feed is mixed with that in the model's corpus, which counts as at most this many
/// articles. Otherwise a small feed about one story would discount the very terms of that story.
const MODEL_ARTICLES: f32 = 5000.0;
/// Without a model for the language, the feed is taken to have this many more articles, without the term.
const UNSEEN_ARTICLES: f32 = 50.0;
/// A term whose idf in the feed alone is less than this loses weight, down to a share. An agency's name or jargon is
/// rare to the model, and still tells nothing.
const TELLING_IDF: f32 = 2.5;
const LEAST_TELLING: f32 = 0.4;
/// An article is taken to have this many more terms, which match nothing. Otherwise one word could join two short ones.
const UNSEEN_TERMS: f64 = 12.0;
/// A lead says what happened, and the rest has the background, which related stories share. So a term weighs this much
/// more if it opens the article, and half as much more if it first comes after `LEAD_TERMS` others.
const LEAD_BONUS: f32 = 1.5;
const LEAD_TERMS: f32 = 30.0;
/// Damps the advantage of a very short title.
const TITLE_DAMPING: usize = 4;

/// An article's heaviest terms.
pub(super) type Vector = Vec<(Term, u32)>;

/// The inverse document frequencies.
pub(super) struct Weights<'a> {
    articles_with: FxHashMap<Term, u32>,
    articles_in: FxHashMap<&'a Language, u32>,
    vocabulary: &'a Vocabulary,
}

impl<'a> Weights<'a> {
    pub fn new(articles: impl Iterator<Item = &'a Terms>, vocabulary: &'a Vocabulary) -> Self {
        let mut weights = Self { articles_with: FxHashMap::default(), articles_in: FxHashMap::default(), vocabulary };
        for article in articles {
            *weights.articles_in.entry(&article.language).or_default() += 1;
            uses(&article.all).iter().for_each(|used| *weights.articles_with.entry(used.term).or_default() += 1);
        }
        weights
    }

    /// `article` must be one of those that were counted.
    pub fn vector(&self, article: &Terms) -> Vector {
        let in_feed = self.articles_in[&article.language] as f32;
        let weigh = |Use { term, count, first }| {
            let for_place = 1.0 + LEAD_BONUS * LEAD_TERMS / (LEAD_TERMS + first as f32);
            (term, f64::from((1.0 + (count as f32).ln()) * for_place * self.idf(term, in_feed)))
        };
        let mut weights: Vec<(Term, f64)> = uses(&article.all).into_iter().map(weigh).collect();
        weights.sort_by(|a, b| b.1.total_cmp(&a.1));
        let padding = 1.0 + UNSEEN_TERMS / weights.len() as f64;
        weights.truncate(TERMS_IN_A_VECTOR);
        let length = (weights.iter().map(|(_, weight)| weight * weight).sum::<f64>() * padding).sqrt();
        weights.iter().map(|&(term, weight)| (term, (weight / length * UNIT).round() as u32)).collect()
    }

    /// `in_feed` counts the articles in the term's language.
    fn idf(&self, term: Term, in_feed: f32) -> f32 {
        let (with_term, modelled) = (self.articles_with[&term] as f32, self.vocabulary.documents.min(MODEL_ARTICLES));
        let local = ((in_feed + UNSEEN_ARTICLES) / with_term).ln();
        let Some(share) = self.vocabulary.shares.get(&term).filter(|_| modelled > UNSEEN_ARTICLES) else {
            return local;
        };
        let mixed = ((in_feed + modelled) / (with_term + modelled * share)).ln().max(0.0);
        mixed * (local / TELLING_IDF).clamp(LEAST_TELLING, 1.0)
    }
}

/// How often a text has a term, and where it first does.
struct Use {
    term: Term,
    count: usize,
    first: usize,
}

fn uses(terms: &[Term]) -> Vec<Use> {
    let mut sorted: Vec<(Term, usize)> = terms.iter().copied().zip(0..).collect();
    sorted.sort_unstable();
    sorted
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| Use { term: same[0].0, count: same.len(), first: same[0].1 })
        .collect()
}

/// The mean of a group's vectors, kept as their sum.
#[derive(Default)]
pub(super) struct Centroid {
    sum: FxHashMap<Term, u32>,
    pub articles: usize,
    /// The sum of the cosines of all pairs of its articles.
    inner_cosines: f64,
}

impl Centroid {
    pub fn of(vector: &Vector) -> Self {
        Self { sum: vector.iter().copied().collect(), articles: 1, inner_cosines: 0.0 }
    }

    /// The dot product of the centroids, which is the mean cosine between an article of each.
    pub fn similarity(&self, other: &Self) -> f64 {
        let (small, large) = if self.sum.len() < other.sum.len() { (self, other) } else { (other, self) };
        let product = large.product(small.sum.iter().map(|(&term, &weight)| (term, weight)));
        product as f64 / (UNIT * UNIT * self.articles as f64 * other.articles as f64)
    }

    /// The mean cosine between two of its own articles.
    pub fn cohesion(&self) -> f64 {
        self.inner_cosines / (self.articles * (self.articles - 1) / 2).max(1) as f64
    }

    pub fn absorb(&mut self, other: Self) {
        self.inner_cosines += other.inner_cosines + self.similarity(&other) * (self.articles * other.articles) as f64;
        self.articles += other.articles;
        for (term, weight) in other.sum {
            let sum = self.sum.entry(term).or_default();
            *sum = sum.saturating_add(weight);
        }
    }

    /// Its heaviest terms among those that are `wanted`, with their mean weights.
    pub fn top_terms(&self, count: usize, wanted: impl Fn(Term) -> bool) -> Vec<(Term, u32)> {
        let terms = self.sum.iter().filter(|(term, _)| wanted(**term));
        let mut terms: Vec<_> = terms.map(|(&term, &sum)| (term, sum / self.articles as u32)).collect();
        terms.sort_unstable_by_key(|&(term, weight)| (Reverse(weight), term));
        terms[..count.min(terms.len())].to_vec()
    }

    /// Grows with how typical of the group an article is.
    pub fn agreement(&self, vector: &Vector) -> u64 {
        self.product(vector.iter().copied())
    }

    /// Grows with how much of the group's weight a title has for its length.
    pub fn fit_of_title(&self, title: &[Term]) -> u64 {
        self.product(uses(title).iter().map(|used| (used.term, 1))) / (title.len() + TITLE_DAMPING) as u64
    }

    fn product(&self, vector: impl Iterator<Item = (Term, u32)>) -> u64 {
        vector.filter_map(|(term, weight)| Some(u64::from(*self.sum.get(&term)?) * u64::from(weight))).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_weighs_more_the_earlier_it_first_comes() {
        let article = Terms { all: (0..31).chain([0]).map(Term).collect(), in_title: 0, language: Language::english() };
        let vocabulary = Vocabulary { shares: FxHashMap::default(), documents: 0.0 };
        let vector: FxHashMap<Term, u32> =
            Weights::new([&article].into_iter(), &vocabulary).vector(&article).into_iter().collect();
        let ratio = f64::from(vector[&Term(0)]) / f64::from(vector[&Term(30)]);
        assert!((ratio - (1.0 + 2f64.ln()) * 2.5 / 1.75).abs() < 0.01, "{ratio}");
    }

    #[test]
    fn similarity_and_cohesion_are_mean_cosines() {
        let of = |weights: &[(u64, u32)]| Centroid::of(&weights.iter().map(|&(term, at)| (Term(term), at)).collect());
        let even = || of(&[(1, 2048), (2, 2048), (3, 2048), (4, 2048)]);
        let mut group = of(&[(1, 4096)]);
        assert_eq!((group.similarity(&even()), group.cohesion()), (0.5, 0.0));
        group.absorb(even());
        assert_eq!((group.similarity(&of(&[(2, 4096)])), group.cohesion()), (0.25, 0.5));
        group.absorb(even());
        assert_eq!(group.cohesion(), (0.5 + 0.5 + 1.0) / 3.0);
    }
}
