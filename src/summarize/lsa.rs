//! Latent semantic analysis of the term-by-sentence matrix A ≈ UΣVᵀ (Steinberger and others, 2007 to 2010).

use super::content::{Content, Pool};
use super::story::Story;
use super::svd::{SingularPair, SparseMatrix, add_scaled, dot};
use super::terms::{TermKind, Terms};

/// A column with less than this share of its squared length left lies within those already taken.
const EXHAUSTED: f64 = 1e-9;
const LEAD_BONUS: f64 = 0.3;
const LENGTH_EXPONENT: f64 = 0.4;
/// A sentence gains nothing from having fewer tokens than this.
const SHORT_SENTENCE: usize = 15;

/// The weight of a term in each sentence that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Weighting {
    /// The log of the number of documents that hold the term; as `sentences` for fewer than three documents
    Documents,
    /// The log of the number of sentences that hold the term
    Sentences,
    /// The published weight: one plus the term's entropy over the sentences, as a share of the most possible
    Entropy,
    /// One for every term
    Binary,
}

/// The weight of a sentence, by which its whole column is multiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum SentenceWeighting {
    /// More for a short sentence, and for one near the top of its article
    News,
    /// The same for all, as published
    Equal,
}

impl SentenceWeighting {
    fn weight(self, story: &Story, sentence: usize) -> f64 {
        if self == Self::Equal {
            return 1.0;
        }
        let length = story.sentences[sentence].words.len().max(SHORT_SENTENCE) as f64;
        (1.0 + LEAD_BONUS / (story.position(sentence) + 1) as f64) / length.powf(LENGTH_EXPONENT)
    }
}

/// The settings of latent semantic analysis.
#[derive(Clone, Debug, PartialEq)]
pub struct LsaSettings {
    /// How many singular values to keep.
    pub rank: usize,
    /// How much a term counts.
    pub weighting: Weighting,
    /// How much a sentence counts.
    pub sentence_weighting: SentenceWeighting,
    /// The kinds of term that get rows.
    pub terms: Vec<TermKind>,
}

impl Default for LsaSettings {
    fn default() -> Self {
        Self {
            rank: 20,
            weighting: Weighting::Documents,
            sentence_weighting: SentenceWeighting::News,
            terms: vec![TermKind::Unigrams, TermKind::Bigrams, TermKind::Names],
        }
    }
}

pub(super) struct Lsa<'a> {
    terms: Terms<'a>,
    row_of: Vec<Option<usize>>,
    matrix: SparseMatrix,
    pairs: Vec<SingularPair>,
}

impl<'a> Lsa<'a> {
    pub fn new(story: &'a Story, settings: &LsaSettings) -> Self {
        let terms = Terms::new(story, &settings.terms);
        let weights = weights(story, &terms, settings.weighting);
        // Most terms occur once and have no weight, and the iteration is faster without their rows.
        let mut rows = 0..;
        let row_of: Vec<Option<usize>> =
            weights.iter().map(|&weight| if weight > 0.0 { rows.next() } else { None }).collect();
        let mut cells = Vec::with_capacity(terms.all.len());
        for sentence in 0..story.sentences.len() {
            let scale = settings.sentence_weighting.weight(story, sentence);
            let cell = |(term, _): (usize, f64)| Some((row_of[term]? as u32, sentence as u32, scale * weights[term]));
            cells.extend(terms.counts(sentence).filter_map(cell));
        }
        let matrix = SparseMatrix::new(rows.start, story.sentences.len(), &cells);
        Self { pairs: matrix.singular_pairs(settings.rank), matrix, row_of, terms }
    }
}

fn weights(story: &Story, terms: &Terms, weighting: Weighting) -> Vec<f64> {
    // Most terms occur once.
    let (all, log) = (terms.all.iter(), |count: u32| if count == 1 { 0.0 } else { f64::from(count).ln() });
    match weighting {
        Weighting::Documents => all.map(|term| log(term.spread(story))).collect(),
        Weighting::Sentences => all.map(|term| log(term.sentences)).collect(),
        Weighting::Entropy => entropy_weights(terms, story.sentences.len()),
        Weighting::Binary => all.map(|_| 1.0).collect(),
    }
}

/// 1 − Σⱼ pᵢⱼ·log pᵢⱼ / log N, where pᵢⱼ is the share of term i's occurrences that fall in sentence j of N.
fn entropy_weights(terms: &Terms, sentences: usize) -> Vec<f64> {
    let cells = || (0..sentences).flat_map(|sentence| terms.counts(sentence));
    let mut totals = vec![0.0; terms.all.len()];
    cells().for_each(|(term, count)| totals[term] += count);
    let mut weights = vec![1.0; totals.len()];
    for (term, count) in cells() {
        let share = count / totals[term];
        weights[term] -= share * share.ln() / (sentences.max(2) as f64).ln();
    }
    weights
}

impl Content for Lsa<'_> {
    fn terms(&self) -> &Terms<'_> {
        &self.terms
    }

    /// The lengths of the rows of UΣ, which is AV.
    fn salience(&self) -> Vec<f64> {
        let mut squares = vec![0.0; self.matrix.rows];
        for pair in &self.pairs {
            squares.iter_mut().zip(self.matrix.times(&pair.vector)).for_each(|(sum, value)| *sum += value * value);
        }
        self.row_of.iter().map(|row| row.map_or(0.0, |row| f64::sqrt(squares[row]))).collect()
    }

    fn pool(&self) -> Box<dyn Pool + '_> {
        let column = |sentence: usize| self.pairs.iter().map(|pair| pair.value * pair.vector[sentence]).collect();
        Box::new(Projections::new((0..self.matrix.columns).map(column).collect()))
    }
}

/// The columns of ΣVᵀ, less their projections on those taken. A sentence's worth is the squared length left.
struct Projections {
    columns: Vec<Vec<f64>>,
    /// An orthonormal basis of the columns taken.
    taken: Vec<Vec<f64>>,
    left: Vec<f64>,
}

impl Projections {
    fn new(columns: Vec<Vec<f64>>) -> Self {
        Self { left: columns.iter().map(|column| dot(column, column)).collect(), columns, taken: Vec::new() }
    }
}

impl Pool for Projections {
    fn scores(&self) -> &[f64] {
        &self.left
    }

    fn take(&mut self, sentence: usize) {
        let mut direction = self.columns[sentence].clone();
        let whole = dot(&direction, &direction);
        for earlier in &self.taken {
            let overlap = dot(&direction, earlier);
            add_scaled(&mut direction, -overlap, earlier);
        }
        let left = dot(&direction, &direction);
        if left <= EXHAUSTED * whole {
            return;
        }
        direction.iter_mut().for_each(|value| *value /= left.sqrt());
        for (column, left) in self.columns.iter().zip(&mut self.left) {
            *left -= dot(column, &direction).powi(2);
        }
        self.taken.push(direction);
        // As many sentences as the rank leave nothing of any column, so a longer summary starts a new round.
        if self.taken.len() == self.columns[sentence].len() {
            *self = Self::new(std::mem::take(&mut self.columns));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Document, Layout};
    use crate::text::{Analyzer, WordCache};

    /// The salience of the unigrams of a text.
    fn salience(text: &str, rank: usize, weighting: Weighting) -> Vec<f64> {
        let documents = [Document::new(text)];
        let story = Story::new(&documents, Layout::Prose, &mut WordCache::new(&Analyzer::english())).unwrap();
        let (sentence_weighting, terms) = (SentenceWeighting::Equal, vec![TermKind::Unigrams]);
        let salience = Lsa::new(&story, &LsaSettings { rank, weighting, sentence_weighting, terms }).salience();
        salience.iter().map(|value| (value * 1000.0).round() / 1000.0).collect()
    }

    #[test]
    fn truncation_keeps_the_terms_of_the_main_topic() {
        // The first two sentences have AᵀA = [[2, 1], [1, 2]], whose first eigenvector is (1, 1)/√2.
        let text = "Dams burst. Dams leak. Cats purr.";
        assert_eq!(salience(text, 1, Weighting::Binary), [1.414, 0.707, 0.707, 0.0, 0.0]);
        // At full rank, salience is the length of a row of A.
        assert_eq!(salience(text, 3, Weighting::Binary), [1.414, 1.0, 1.0, 1.0, 1.0]);
    }

    #[test]
    fn the_entropy_weight_grows_with_a_terms_spread() {
        // In two sentences of four, the weight is 1 + log 2 / log 4, and the row's length is √2 times that.
        assert_eq!(salience("Dams burst. Dams. Cats. Dogs.", 4, Weighting::Entropy), [2.121, 1.0, 1.0, 1.0]);
    }

    #[test]
    fn the_pool_loses_what_a_taken_sentence_covers_until_all_is_covered() {
        let mut pool = Projections::new(vec![vec![3.0, 0.0], vec![2.0, 1.0], vec![0.0, 2.0]]);
        pool.take(0);
        assert_eq!(pool.scores(), [0.0, 1.0, 4.0]);
        pool.take(2);
        assert_eq!(pool.scores(), [9.0, 5.0, 4.0]);
    }
}
