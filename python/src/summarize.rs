//! Summaries and TSRs.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::json;
use unstem::input::{Cluster, ClusterLine, Layout, Reader};
use unstem::summarize::{CoverageWeights, Focus, Method, Note, Rewrite, Settings, Summarizer, Summary, Weights};
use unstem::{Error, Result};

use crate::errors::{choice, exception};
use crate::job::{self, Threads};
use crate::model::{Model, Shared};
use crate::page;
use crate::workers::Workers;

self_cell::self_cell!(
    pub struct Worker {
        owner: (Shared, Settings),
        #[not_covariant]
        dependent: Summarizer,
    }
);

#[derive(Clone, PartialEq, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    method: String,
    words: NonZeroUsize,
    cutoff: f64,
    layout: String,
    lang: Option<String>,
    mixed: String,
    weights: Option<PathBuf>,
}

impl Options {
    fn settings(&self) -> Result<Settings> {
        if !(self.cutoff > 0.0 && self.cutoff <= 100.0) {
            return Err(Error::invalid("cutoff must be a percentage above 0 and at most 100"));
        }
        let mut settings = Settings {
            method: choice("method", &self.method)?,
            words: self.words.get(),
            cutoff: self.cutoff,
            layout: choice("layout", &self.layout)?,
            language: self.lang.as_deref().map(str::parse).transpose().map_err(Error::invalid)?,
            mixed: choice("mixed", &self.mixed)?,
            ..Settings::default()
        };
        match (&self.weights, settings.method) {
            (Some(path), Method::Coverage) => settings.coverage = CoverageWeights::open(path)?,
            (Some(path), _) => settings.centroid.weights = Weights::open(path)?,
            (None, _) => {}
        }
        Ok(settings)
    }
}

/// A line of a set of clusters, or files and folders.
#[derive(FromPyObject)]
pub enum Articles {
    Json(String),
    Paths(Vec<PathBuf>),
}

impl Articles {
    pub fn read(&self, layout: Layout) -> Result<Cluster> {
        match self {
            Self::Json(line) => match ClusterLine::parse("", 0, line).map(|line| line.cluster) {
                Some(Err(Error::Line { problem, .. })) => Err(Error::invalid(problem)),
                cluster => cluster.unwrap_or_else(|| Ok(Cluster::default())),
            },
            Self::Paths(paths) => {
                let (reader, mut faults) = (Reader { layout: Some(layout), ..Reader::default() }, Vec::new());
                let (documents, _) = reader.read_cluster(paths, |fault| faults.push(fault))?;
                faults.into_iter().next().map_or(Ok(Cluster { documents, ..Cluster::default() }), Err)
            }
        }
    }
}

/// What is asked of each cluster.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    is_tsr: bool,
    rewrite: Option<String>,
    /// `None` takes a cluster's own, and an empty one is none.
    query: Option<String>,
    known: Option<Articles>,
}

/// The fields of a summary as JSON, and what its page is made from.
pub type Answer = (String, String);

#[pyfunction]
pub fn summarize(
    py: Python,
    model: &Model,
    clusters: Vec<Articles>,
    options: Options,
    request: Request,
    threads: Threads,
) -> PyResult<Vec<Answer>> {
    let rewrite = request.rewrite.as_deref().map(|name| choice("rewrite", name)).transpose().map_err(exception)?;
    let known = match request.known {
        Some(known) => job::run(py, threads, move |_| known.read(Layout::Prose))?.documents,
        None => Vec::new(),
    };
    let shared = model.shared.clone();
    let new_worker = move |options: &Options| {
        Ok(Worker::new((shared.clone(), options.settings()?), |(model, settings)| Summarizer::new(model, settings)))
    };
    let answer = move |worker: &mut Worker, articles: &Articles| {
        worker.with_dependent_mut(|(_, settings), summarizer| {
            let cluster = articles.read(settings.layout)?;
            if request.is_tsr {
                return summarizer.tsr(&cluster.documents).map(|summary| to_json(cluster, summary));
            }
            let query =
                request.query.clone().or_else(|| cluster.query().filter(|_| settings.method == Method::Coverage));
            let focus = Focus { query: query.as_deref().filter(|query| !query.is_empty()), known: &known };
            let mut summary =
                summarizer.summarize_for(focus, &cluster.documents, rewrite.unwrap_or(Rewrite::Anchored))?;
            summary.notes.retain(|note| rewrite.is_some() || !matches!(note, Note::WholeSentences(_)));
            Ok(to_json(cluster, summary))
        })
    };
    // A file of weights may have changed since the last call.
    let fresh = Workers::default();
    let workers = if options.weights.is_some() { &fresh } else { &model.summarizers };
    workers.each(py, options, ("cluster", clusters), threads, new_worker, answer)
}

fn to_json(cluster: Cluster, summary: Summary) -> Answer {
    let notes: Vec<_> = summary.notes.iter().map(Note::to_string).collect();
    let stems: Vec<_> = summary.sentences.iter().map(|sentence| &sentence.stems).collect();
    let fields = json!({"id": cluster.id, "sentences": summary.sentences, "stems": stems, "notes": notes});
    (fields.to_string(), page::pack(&summary, &cluster.documents, cluster.topic.as_deref()))
}
