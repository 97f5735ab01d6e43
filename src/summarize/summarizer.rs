//! Runs a method and a wording on one cluster after another.

use std::cell::OnceCell;
use std::path::Path;

use super::centroid::{Centroid, CentroidSettings, GlobalIdf, Idf};
use super::content::Content;
use super::coverage::{Coverage, CoverageWeights};
use super::guided::{Guided, Guides};
use super::likeness::Redundancy;
use super::lsa::{Lsa, LsaSettings};
use super::plan::{Mixed, Note, Plan};
use super::select::Selection;
use super::shorten::CutWeights;
use super::story::Story;
use super::summary::Summary;
use super::weights::Weights;
use super::wording::{Anchored, Extract, FromTerms};
use crate::decode::{self, Decoder};
use crate::input::{Document, Layout};
use crate::model::Model;
use crate::text::{Analyzer, Language, WordCaches};
use crate::{Error, Result};

/// How the content is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    /// Cover the most of what a person would say, by learned weights
    Coverage,
    /// Cover the main topics that latent semantic analysis finds
    Lsa,
    /// Take the sentences most like the cluster as a whole
    Centroid,
}

/// How the content is worded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Rewrite {
    /// Sentences from the articles, less what they can spare without changing their claim
    Anchored,
    /// Whole sentences from the articles
    None,
    /// Sentences rebuilt from their salient terms alone: shorter, but often garbled and sometimes false
    Free,
}

/// How a [`Summarizer`] chooses content. The defaults are those of `unstem summarize`.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Decides which of `lsa`, `centroid` and `coverage` below is used.
    pub method: Method,
    /// The most words in a summary.
    pub words: usize,
    /// The percentage of terms that a TSR keeps.
    pub cutoff: f64,
    /// Whether a line of a document is one sentence or part of a paragraph.
    pub layout: Layout,
    /// The language of documents that do not name their own. Without it, each one's is detected.
    pub language: Option<Language>,
    /// The part that translations play, in a cluster that has them.
    pub mixed: Mixed,
    /// When a sentence is too like one already taken, wherever lines are taken one at a time.
    pub redundancy: Redundancy,
    /// For [`Method::Lsa`], and for the TSR lines of [`Method::Coverage`].
    pub lsa: LsaSettings,
    /// For [`Method::Centroid`] only.
    pub centroid: CentroidSettings,
    /// What [`Method::Coverage`] weighs terms by.
    pub coverage: CoverageWeights,
}

impl Settings {
    /// The default `cutoff`, which can be had here without reading the built-in weights.
    pub const CUTOFF: f64 = 10.0;
    /// The default `redundancy`, likewise.
    pub const REDUNDANCY: Redundancy = Redundancy::Threshold(0.08);

    /// Takes the method's weights from a file that `unstem tune --clusters` wrote.
    pub fn with_weights(mut self, path: &Path) -> Result<Self> {
        match self.method {
            Method::Coverage => self.coverage = CoverageWeights::open(path)?,
            _ => self.centroid.weights = Weights::open(path)?,
        }
        Ok(self)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::Coverage,
            words: 100,
            cutoff: Self::CUTOFF,
            layout: Layout::Prose,
            language: None,
            mixed: Mixed::Combined,
            redundancy: Self::REDUNDANCY,
            lsa: LsaSettings::default(),
            centroid: CentroidSettings::default(),
            coverage: CoverageWeights::builtin(),
        }
    }
}

/// What a reader wants of a summary. Only [`Method::Coverage`] can take this into account.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus<'a> {
    /// What the summary should be about.
    pub query: Option<&'a str>,
    /// Earlier articles, whose news is left out.
    pub known: &'a [Document],
}

/// Each thread keeps its own, and reuses it. Its model, analyzer and idf serve only text in their language.
pub struct Summarizer<'a> {
    pub(super) settings: &'a Settings,
    /// That of the settings, except while [`Self::cutoffs`] tries others.
    pub(super) cutoff: f64,
    pub(super) words: WordCaches<'a>,
    idf: Option<&'a dyn GlobalIdf>,
    decoder: Option<Decoder<'a>>,
    cuts: OnceCell<CutWeights>,
}

impl<'a> Summarizer<'a> {
    /// Rewords with `model`, and takes its analyzer and idf from it.
    pub fn new(model: &'a Model, settings: &'a Settings) -> Self {
        let decoder = Some(Decoder::new(model, decode::Settings::default()));
        Self { decoder, ..Self::without_model(model.analyzer(), Some(model), settings) }
    }

    /// For a language that has no model. Summaries are whole sentences, and without `idf` it is each cluster's own.
    pub fn without_model(analyzer: &'a Analyzer, idf: Option<&'a dyn GlobalIdf>, settings: &'a Settings) -> Self {
        Self {
            settings,
            cutoff: settings.cutoff,
            words: WordCaches::new(analyzer),
            idf,
            decoder: None,
            cuts: OnceCell::new(),
        }
    }

    /// A general summary of articles about one story. It fails if no sentence fits in the budget.
    pub fn summarize(&mut self, documents: &[Document], rewrite: Rewrite) -> Result<Summary> {
        self.summarize_for(Focus::default(), documents, rewrite)
    }

    /// As [`summarize`](Self::summarize), for a query or for a reader who knows earlier articles.
    pub fn summarize_for(&mut self, focus: Focus, documents: &[Document], rewrite: Rewrite) -> Result<Summary> {
        if self.settings.method != Method::Coverage && (focus.query.is_some() || !focus.known.is_empty()) {
            return Err(Error::invalid("only the coverage method takes a query or known articles"));
        }
        let mut plan = Plan::new(documents, self.settings, self.words.own_language())?;
        let can_rebuild = self.decoder.is_some() && plan.language == *self.words.own_language();
        // The rules for cuts are English.
        let can_rebuild = can_rebuild && (rewrite != Rewrite::Anchored || plan.language.is_english());
        if rewrite != Rewrite::None && !can_rebuild {
            plan.notes.push(Note::WholeSentences(plan.language.clone()));
        }
        self.run(&plan, focus, if can_rebuild { rewrite } else { Rewrite::None })
    }

    /// A summary whose sentences have their [`terms`](super::SummarySentence::terms). The budget holds for the
    /// rebuilt text, or for the terms themselves if there is no model for the language.
    pub fn tsr(&mut self, documents: &[Document]) -> Result<Summary> {
        self.run(&Plan::new(documents, self.settings, self.words.own_language())?, Focus::default(), Rewrite::Free)
    }

    pub(super) fn run(&mut self, plan: &Plan, focus: Focus, rewrite: Rewrite) -> Result<Summary> {
        let (settings, cutoff, mut notes) = (self.settings, self.cutoff, plan.notes.clone());
        self.words.trim();
        let story = plan.story(settings.layout, self.words.of(&plan.language))?;
        let guides = Guides::new(&plan.guides, settings.mixed);
        let guides = guides.read(&story, settings.layout, &mut self.words)?;
        let mut content = if settings.method == Method::Coverage {
            let coverage = Coverage::new(&story, settings, focus, self.words.of(&plan.language));
            notes.extend(focus.query.filter(|_| !coverage.answers_query).map(|_| Note::QueryUnmatched));
            if coverage.is_all_known() {
                notes.push(Note::NothingNew);
                return Ok(Summary { notes, sentences: Vec::new() });
            }
            if guides.is_empty() && rewrite != Rewrite::Free {
                let lines = coverage.select(settings.words, plan.language.is_english(), self.cutter(rewrite))?;
                return Ok(Summary { notes, ..Summary::new(&story, lines) });
            }
            Box::new(coverage)
        } else {
            self.content(&story, &plan.language, focus, &mut notes)
        };
        if !guides.is_empty() {
            let guides =
                guides.iter().map(|guide| (guide, self.content(&guide.story, &guide.language, focus, &mut notes)));
            content = Box::new(Guided { english: content, sentences: story.sentences.len(), guides: guides.collect() });
        }
        let selection =
            Selection { story: &story, words: settings.words, max_likeness: settings.redundancy.threshold(&story) };
        let pool = &mut *content.pool();
        let lines = match self.cutter(rewrite) {
            Some((decoder, cuts)) => selection.fill(pool, &mut Anchored::new(&story, &*content, cutoff, decoder, cuts)),
            None if rewrite != Rewrite::Free => selection.fill(pool, &mut Extract(&story)),
            None => {
                let decoder = self.decoder.as_mut().filter(|_| plan.language == *self.words.own_language());
                selection.fill(pool, &mut FromTerms::new(&story, &*content, cutoff, decoder))
            }
        };
        Ok(Summary { notes, ..Summary::new(&story, lines?) })
    }

    fn cutter(&mut self, rewrite: Rewrite) -> Option<(&mut Decoder<'a>, &CutWeights)> {
        let decoder = self.decoder.as_mut().filter(|_| rewrite == Rewrite::Anchored)?;
        Some((decoder, self.cuts.get_or_init(CutWeights::builtin)))
    }

    pub(super) fn content<'s>(
        &mut self,
        story: &'s Story,
        language: &Language,
        focus: Focus,
        notes: &mut Vec<Note>,
    ) -> Box<dyn Content + 's>
    where
        'a: 's,
    {
        let idf = self.idf.filter(|_| language == self.words.own_language());
        match self.settings.method {
            Method::Coverage => Box::new(Coverage::new(story, self.settings, focus, self.words.of(language))),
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
