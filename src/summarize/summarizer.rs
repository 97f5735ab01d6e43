//! Runs a method and a wording on one cluster after another.

use super::centroid::{Centroid, CentroidSettings, GlobalIdf, Idf};
use super::content::Content;
use super::guided::{Guided, Guides};
use super::likeness::Redundancy;
use super::lsa::{Lsa, LsaSettings};
use super::plan::{Mixed, Note, Plan};
use super::select::Selection;
use super::story::Story;
use super::summary::Summary;
use super::wording::{Extract, FromTerms};
use crate::Result;
use crate::decode::{self, Decoder};
use crate::input::{Document, Layout};
use crate::model::Model;
use crate::text::{Analyzer, Language, WordCaches};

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
    /// The language of documents that do not name their own. Without it, each one's is detected.
    pub language: Option<Language>,
    pub mixed: Mixed,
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
            language: None,
            mixed: Mixed::Combined,
            redundancy: Redundancy::Threshold(0.08),
            lsa: LsaSettings::default(),
            centroid: CentroidSettings::default(),
        }
    }
}

/// Each thread keeps its own, and reuses it. Its model, analyzer and idf serve only text in their language.
pub struct Summarizer<'a> {
    settings: &'a Settings,
    words: WordCaches<'a>,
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
        Self { settings, words: WordCaches::new(analyzer), idf, decoder: None }
    }

    pub fn summarize(&mut self, documents: &[Document], rewrite: Rewrite) -> Result<Summary> {
        let mut plan = Plan::new(documents, self.settings, self.words.own_language())?;
        let can_rebuild = self.decoder.is_some() && plan.language == *self.words.own_language();
        if rewrite != Rewrite::None && !can_rebuild {
            plan.notes.push(Note::WholeSentences(plan.language.clone()));
        }
        self.run(&plan, rewrite == Rewrite::Free && can_rebuild)
    }

    /// A summary whose sentences have their [`terms`](super::SummarySentence::terms). The budget holds for the
    /// rebuilt text, or for the terms themselves if there is no model for the language.
    pub fn tsr(&mut self, documents: &[Document]) -> Result<Summary> {
        self.run(&Plan::new(documents, self.settings, self.words.own_language())?, true)
    }

    fn run(&mut self, plan: &Plan, from_terms: bool) -> Result<Summary> {
        let (settings, mut notes) = (self.settings, plan.notes.clone());
        let story = plan.story(settings.layout, self.words.of(&plan.language))?;
        let guides = Guides::new(&plan.guides, settings.mixed);
        let guides = guides.read(&story, settings.layout, &mut self.words)?;
        let mut content = self.content(&story, &plan.language, &mut notes);
        if !guides.is_empty() {
            let guides = guides.iter().map(|guide| (guide, self.content(&guide.story, &guide.language, &mut notes)));
            content = Box::new(Guided { english: content, sentences: story.sentences.len(), guides: guides.collect() });
        }
        let selection =
            Selection { story: &story, words: settings.words, max_likeness: settings.redundancy.threshold(&story) };
        let lines = if from_terms {
            let decoder = self.decoder.as_mut().filter(|_| plan.language == *self.words.own_language());
            selection.fill(&mut *content.pool(), &mut FromTerms::new(&story, &*content, settings.cutoff, decoder))
        } else {
            selection.fill(&mut *content.pool(), &mut Extract(&story))
        };
        Ok(Summary { notes, ..Summary::new(&story, lines?) })
    }

    fn content<'s>(&self, story: &'s Story, language: &Language, notes: &mut Vec<Note>) -> Box<dyn Content + 's> {
        let idf = self.idf.filter(|_| language == self.words.own_language());
        match self.settings.method {
            Method::Lsa => Box::new(Lsa::new(story, &self.settings.lsa)),
            Method::Centroid => {
                if idf.is_none() && self.settings.centroid.idf == Idf::Global {
                    notes.push(Note::LocalIdf(language.clone()));
                }
                Box::new(Centroid::new(story, &self.settings.centroid, idf))
            }
        }
    }
}
