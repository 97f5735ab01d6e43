//! Scores sentences by their likeness to the cluster's centroid and five other features (Saggion, 2005).

use super::content::{Content, Pool};
use super::story::Story;
use super::terms::{Term, TermKind, Terms};
use super::weights::{FEATURES, Weights};
use crate::model::Model;

const TERMS_EXPONENT: f64 = 0.75;
const NAMES_EXPONENT: f64 = 0.5;

/// Inverse document frequencies from a large corpus.
pub trait GlobalIdf: Sync {
    /// A natural logarithm, which is highest for a stem that the corpus lacks.
    fn idf(&self, stem: &str) -> f32;
}

impl GlobalIdf for Model {
    fn idf(&self, stem: &str) -> f32 {
        Model::idf(self, stem)
    }
}

/// Where inverse document frequencies come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Idf {
    /// From the corpus that the model was trained on
    Global,
    /// From the sentences of the cluster
    Local,
}

/// The settings of the centroid method.
#[derive(Clone, Debug, PartialEq)]
pub struct CentroidSettings {
    /// Where the weights of the vectors' terms come from.
    pub idf: Idf,
    /// The percentage of a document's tokens that are its lead.
    pub lead: f64,
    /// What each feature counts for in a sentence's score.
    pub weights: Weights,
}

impl Default for CentroidSettings {
    fn default() -> Self {
        Self { idf: Idf::Local, lead: 10.0, weights: Weights::builtin() }
    }
}

pub(super) struct Centroid<'a> {
    terms: Terms<'a>,
    /// The sum of the documents' idf vectors, in which a term counts once however often it occurs.
    centroid: Vec<f64>,
    /// Each sentence's features, scaled so that the highest of each in the story is 1.
    features: Vec<[f64; FEATURES]>,
    weights: Weights,
}

impl<'a> Centroid<'a> {
    /// Without `global_idf`, the idf is local. The global idf of a bigram or name is that of its last word.
    pub fn new(story: &'a Story, settings: &CentroidSettings, global_idf: Option<&dyn GlobalIdf>) -> Self {
        Self::over(&[TermKind::Unigrams, TermKind::Bigrams, TermKind::Names], story, settings, global_idf)
    }

    /// With only some kinds of term.
    pub fn over(
        kinds: &[TermKind],
        story: &'a Story,
        settings: &CentroidSettings,
        global_idf: Option<&dyn GlobalIdf>,
    ) -> Self {
        let terms = Terms::new(story, kinds);
        let idf_of = |term: &Term| match global_idf.filter(|_| settings.idf == Idf::Global) {
            Some(corpus) => f64::from(corpus.idf(&term.head.stem)),
            None => (story.sentences.len() as f64 / f64::from(term.sentences)).ln_1p(),
        };
        let idf: Vec<f64> = terms.all.iter().map(idf_of).collect();
        let centroid: Vec<f64> =
            terms.all.iter().zip(&idf).map(|(term, idf)| f64::from(term.spread(story)) * idf).collect();
        let is_name = |term: usize| terms.all[term].kind == TermKind::Names;
        let cells = |sentence, of_names| terms.counts(sentence).filter(move |&(term, _)| is_name(term) == of_names);
        let [mut whole, mut lead, mut headline] = [(); 3].map(|()| Direction::new(idf.len()));
        whole.set(centroid.iter().copied().enumerate().filter(|&(term, _)| !is_name(term)));

        let mut features = Vec::with_capacity(story.sentences.len());
        for report in &story.reports {
            let words = || story.sentences[report.sentences.clone()].iter().flat_map(|sentence| &sentence.words);
            let lead_length = (words().count() as f64 * settings.lead / 100.0).ceil() as usize;
            let weighted = |word: &std::sync::Arc<_>| terms.unigram(word).map(|term| (term, idf[term]));
            lead.set(words().take(lead_length).filter_map(weighted));
            // The first sentence stands in for a missing headline, so that one set of weights serves both cases.
            let opening = &story.sentences[report.sentences.start].words;
            let title = if report.headline.is_empty() { opening } else { &report.headline };
            headline.set(title.iter().filter_map(weighted));
            for sentence in report.sentences.clone() {
                let vector = || cells(sentence, false).map(|(term, count)| (term, count * idf[term]));
                let distribution = |of_names, exponent| {
                    let spreads =
                        cells(sentence, of_names).map(|(term, _)| f64::from(terms.all[term].spread(story)).ln());
                    damped_mean(spreads, exponent)
                };
                features.push([
                    whole.cosine(vector()),
                    lead.cosine(vector()),
                    1.0 / (story.position(sentence) + 1) as f64,
                    headline.cosine(vector()),
                    distribution(false, TERMS_EXPONENT),
                    distribution(true, NAMES_EXPONENT),
                ]);
            }
        }
        for feature in 0..FEATURES {
            let highest = features.iter().fold(f64::MIN_POSITIVE, |most, values| most.max(values[feature]));
            features.iter_mut().for_each(|values| values[feature] /= highest);
        }
        Self { terms, centroid, features, weights: settings.weights }
    }

    pub fn scores(&self, weights: &Weights) -> Vec<f64> {
        self.features.iter().map(|features| weights.score(features)).collect()
    }
}

impl Content for Centroid<'_> {
    fn terms(&self) -> &Terms<'_> {
        &self.terms
    }

    fn salience(&self) -> Vec<f64> {
        self.centroid.clone()
    }

    fn pool(&self) -> Box<dyn Pool + '_> {
        Box::new(self.scores(&self.weights))
    }
}

/// Between the sum, at an exponent of 0, and the mean, at 1. A plain mean favours sentences that say one thing.
fn damped_mean(values: impl Iterator<Item = f64>, exponent: f64) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0_f64), |(sum, count), value| (sum + value, count + 1.0));
    sum / count.max(1.0).powf(exponent)
}

/// A vector to take cosines with, which can be set again at the cost of its own terms only.
struct Direction {
    values: Vec<f64>,
    terms: Vec<usize>,
    length: f64,
}

impl Direction {
    fn new(size: usize) -> Self {
        Self { values: vec![0.0; size], terms: Vec::new(), length: 0.0 }
    }

    /// Becomes the sum of `cells`.
    fn set(&mut self, cells: impl Iterator<Item = (usize, f64)>) {
        self.terms.drain(..).for_each(|term| self.values[term] = 0.0);
        for (term, value) in cells {
            if self.values[term] == 0.0 && value != 0.0 {
                self.terms.push(term);
            }
            self.values[term] += value;
        }
        self.length = self.terms.iter().map(|&term| self.values[term].powi(2)).sum::<f64>().sqrt();
    }

    fn cosine(&self, cells: impl Iterator<Item = (usize, f64)>) -> f64 {
        let (product, square) =
            cells.fold((0.0, 0.0), |sums, (term, value)| (sums.0 + value * self.values[term], sums.1 + value * value));
        if product == 0.0 { 0.0 } else { product / (self.length * f64::sqrt(square)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Document, Layout};
    use crate::text::{Analyzer, WordCache};

    struct Flat;

    impl GlobalIdf for Flat {
        fn idf(&self, _: &str) -> f32 {
            1.0
        }
    }

    #[test]
    fn features_match_values_worked_out_on_paper() {
        // Commas keep out bigrams. The centroid is dam 2, rain 1, Esk 2, goat 1.
        let text = "dams, rain.\ndams, Esk.\ngoats, Esk.";
        let documents = [Document { title: Some("goats".into()), ..Document::new(text) }];
        let story = Story::new(&documents, Layout::Lines, &mut WordCache::new(&Analyzer::english())).unwrap();
        let settings = CentroidSettings { idf: Idf::Global, lead: 25.0, weights: Weights::GENERIC };
        let expected =
            [[0.75, 1.0, 1.0, 0.0, 0.5, 0.0], [1.0, 0.5, 0.5, 0.0, 1.0, 1.0], [0.75, 0.0, 1.0 / 3.0, 1.0, 0.5, 1.0]];
        let found = Centroid::new(&story, &settings, Some(&Flat)).features;
        let are_close = |(a, b): (&f64, &f64)| (a - b).abs() < 1e-12;
        assert!(
            found.len() == 3 && found.as_flattened().iter().zip(expected.as_flattened()).all(are_close),
            "{found:?}"
        );
    }
}
