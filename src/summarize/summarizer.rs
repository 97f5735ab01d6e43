//! Runs a method and a wording on one cluster after another.

use super::centroid::{Centroid, CentroidSettings, GlobalIdf};
use super::content::Content;
use super::likeness::Redundancy;
use super::lsa::{Lsa, LsaSettings};
use super::select::Selection;
use super::story::Story;
use super::summary::Summary;
use super::wording::{Extract, FromTerms};
use crate::Result;
use crate::decode::{self, Decoder};
use crate::input::{Document, Layout};
use crate::model::Model;
use crate::text::{Analyzer, WordCache};

/// How the content is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    /// Cover the main topics that latent semantic analysis finds
    Lsa,
    /// Take the sentences most like the cluster as a whole
    Centroid,
}

/// How the content is worded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Rewrite {
    /// Whole sentences from the articles
    None,
    /// Sentences rebuilt from their salient terms alone: shorter, but often garbled and sometimes false
    Free,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub method: Method,
    /// The most words in a summary.
    pub words: usize,
    /// The percentage of terms that a TSR keeps.
    pub cutoff: f64,
    pub layout: Layout,
    pub redundancy: Redundancy,
    pub lsa: LsaSettings,
    pub centroid: CentroidSettings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::Lsa,
            words: 100,
            cutoff: 10.0,
            layout: Layout::Prose,
            redundancy: Redundancy::Threshold(0.08),
            lsa: LsaSettings::default(),
            centroid: CentroidSettings::default(),
        }
    }
}

/// Each thread keeps its own, and reuses it.
pub struct Summarizer<'a> {
    settings: &'a Settings,
    words: WordCache<'a>,
    idf: Option<&'a dyn GlobalIdf>,
    decoder: Option<Decoder<'a>>,
}

impl<'a> Summarizer<'a> {
    pub fn new(model: &'a Model, settings: &'a Settings) -> Self {
        let decoder = Some(Decoder::new(model, decode::Settings::default()));
        Self { decoder, ..Self::without_model(model.analyzer(), Some(model), settings) }
    }

    /// For a language that has no model. Summaries are whole sentences, and without `idf` it is each cluster's own.
    pub fn without_model(analyzer: &'a Analyzer, idf: Option<&'a dyn GlobalIdf>, settings: &'a Settings) -> Self {
        Self { settings, words: WordCache::new(analyzer), idf, decoder: None }
    }

    pub fn summarize(&mut self, documents: &[Document], rewrite: Rewrite) -> Result<Summary> {
        self.run(documents, rewrite == Rewrite::Free && self.decoder.is_some())
    }

    /// A summary whose sentences have their [`terms`](super::SummarySentence::terms). The budget holds for the
    /// rebuilt text, or for the terms themselves if there is no model.
    pub fn tsr(&mut self, documents: &[Document]) -> Result<Summary> {
        self.run(documents, true)
    }

    fn run(&mut self, documents: &[Document], from_terms: bool) -> Result<Summary> {
        let settings = self.settings;
        let story = Story::new(documents, settings.layout, &mut self.words)?;
        let content: &dyn Content = match settings.method {
            Method::Lsa => &Lsa::new(&story, &settings.lsa),
            Method::Centroid => &Centroid::new(&story, &settings.centroid, self.idf),
        };
        let selection =
            Selection { story: &story, words: settings.words, max_likeness: settings.redundancy.threshold(&story) };
        let lines = if from_terms {
            selection.fill(
                &mut *content.pool(),
                &mut FromTerms::new(&story, content, settings.cutoff, self.decoder.as_mut()),
            )
        } else {
            selection.fill(&mut *content.pool(), &mut Extract(&story))
        };
        Ok(Summary::new(&story, lines?))
    }
}
