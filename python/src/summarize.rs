//! Summaries and TSRs.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::json;
use unstem::input::{Cluster, ClusterLine, Document, Layout, Omissions, Reader};
use unstem::report::SummaryPage;
use unstem::summarize::{Focus, Method, Note, Rewrite, Settings, Summarizer, Summary};
use unstem::{Error, Result};

use crate::errors::{choice, exception};
use crate::eval::read_lines;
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
    pub fn settings(&self) -> Result<Settings> {
        if !(self.cutoff > 0.0 && self.cutoff <= 100.0) {
            return Err(Error::invalid("cutoff must be a percentage above 0 and at most 100"));
        }
        let settings = Settings {
            method: choice("method", &self.method)?,
            words: self.words.get(),
            cutoff: self.cutoff,
            layout: choice("layout", &self.layout)?,
            language: self.lang.as_deref().map(str::parse).transpose().map_err(Error::invalid)?,
            mixed: choice("mixed", &self.mixed)?,
            ..Settings::default()
        };
        self.weights.iter().try_fold(settings, |settings, path| settings.with_weights(path))
    }
}

/// A line of a set of clusters, or files and folders.
#[derive(FromPyObject)]
pub enum Articles {
    Json(String),
    Paths(Vec<PathBuf>),
}

/// Reads files within the limits of a cluster, or of a feed.
type ReadFiles = fn(&Reader, &[PathBuf], &mut dyn FnMut(Error)) -> Result<(Vec<Document>, Omissions)>;
const AS_CLUSTER: ReadFiles = |reader, paths, fault| reader.read_cluster(paths, fault);
pub const AS_FEED: ReadFiles = |reader, paths, fault| reader.read_feed(paths, fault);

impl Articles {
    pub fn read(&self, layout: Layout, read_files: ReadFiles) -> Result<Cluster> {
        match self {
            Self::Json(line) => match ClusterLine::parse("", 0, line).map(|line| line.cluster) {
                Some(Err(Error::Line { problem, .. })) => Err(Error::invalid(problem)),
                cluster => cluster.unwrap_or_else(|| Ok(Cluster::default())),
            },
            Self::Paths(paths) => {
                let (reader, mut faults) = (Reader { layout: Some(layout), ..Reader::default() }, Vec::new());
                let (documents, _) = read_files(&reader, paths, &mut |fault| faults.push(fault))?;
                faults.into_iter().next().map_or(Ok(Cluster { documents, ..Cluster::default() }), Err)
            }
        }
    }
}

/// The file of a set stays on this side, which saves copying its text to Python and back.
#[derive(FromPyObject)]
pub enum Batch {
    Listed(Vec<Articles>),
    Set(PathBuf),
}

impl Batch {
    fn clusters(self, py: Python) -> PyResult<Vec<Articles>> {
        match self {
            Self::Listed(clusters) => Ok(clusters),
            Self::Set(path) => {
                let mut lines = read_lines(py, path.clone())?;
                lines.retain(|line| !line.trim().is_empty());
                if lines.is_empty() {
                    return Err(exception(Error::invalid(format!("{} holds no clusters", path.display()))));
                }
                Ok(lines.into_iter().map(Articles::Json).collect())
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
pub type Answer = (String, Vec<u8>);

#[pyfunction]
pub fn summarize(
    py: Python,
    model: &Model,
    clusters: Batch,
    options: Options,
    request: Request,
    threads: Threads,
) -> PyResult<Vec<Answer>> {
    let rewrite = request.rewrite.as_deref().map(|name| choice("rewrite", name)).transpose().map_err(exception)?;
    let known = match request.known {
        Some(known) => job::run(py, threads, move |_| known.read(Layout::Prose, AS_CLUSTER))?.documents,
        None => Vec::new(),
    };
    let shared = model.shared.clone();
    let new_worker = move |options: &Options| {
        Ok(Worker::new((shared.clone(), options.settings()?), |(model, settings)| Summarizer::new(model, settings)))
    };
    let answer = move |worker: &mut Worker, articles: &Articles| {
        worker.with_dependent_mut(|(_, settings), summarizer| {
            let cluster = articles.read(settings.layout, AS_CLUSTER)?;
            if request.is_tsr {
                return summarizer.tsr(&cluster.documents).map(|summary| of_cluster(&cluster, &summary));
            }
            let query =
                request.query.clone().or_else(|| cluster.query().filter(|_| settings.method == Method::Coverage));
            let focus = Focus { query: query.as_deref().filter(|query| !query.is_empty()), known: &known };
            let mut summary =
                summarizer.summarize_for(focus, &cluster.documents, rewrite.unwrap_or(Rewrite::Anchored))?;
            summary.notes.retain(|note| rewrite.is_some() || !matches!(note, Note::WholeSentences(_)));
            Ok(of_cluster(&cluster, &summary))
        })
    };
    // A file of weights may have changed since the last call.
    let fresh = Workers::default();
    let workers = if options.weights.is_some() { &fresh } else { &model.summarizers };
    workers.each(py, options, ("cluster", clusters.clusters(py)?), threads, new_worker, answer)
}

fn of_cluster(cluster: &Cluster, summary: &Summary) -> Answer {
    let page = SummaryPage::new(summary, &cluster.documents);
    to_answer(SummaryPage { name: cluster.id.as_ref(), headline: cluster.topic.as_deref(), ..page })
}

pub fn to_answer(shown: SummaryPage) -> Answer {
    let Summary { sentences, notes } = shown.summary;
    let notes: Vec<_> = notes.iter().map(Note::to_string).collect();
    let stems: Vec<_> = sentences.iter().map(|sentence| &sentence.stems).collect();
    let fields = json!({"id": shown.name, "sentences": sentences, "stems": stems, "notes": notes});
    (fields.to_string(), page::pack(shown))
}
