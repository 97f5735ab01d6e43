//! Summaries of clusters of articles.
//!
//! A `Plan` sorts the articles by language.
//!
//! The articles are analysed once, as a `Story`. A method then chooses `Content`: the salience of each term, and a
//! pool of sentences. Apart from that, a `Wording` turns a sentence into a line, and a `Selection` takes lines from
//! the pool until the budget is full. The `coverage` method instead chooses sentences and their wording together.

mod alignment;
mod article;
mod centroid;
mod compressor;
mod content;
mod coverage;
mod cutoffs;
mod form;
mod guided;
mod learning;
mod likeness;
mod lsa;
mod plan;
mod quotations;
mod select;
mod shorten;
mod standing;
mod story;
mod summarizer;
mod summary;
mod svd;
mod terms;
mod tsr;
mod weights;
mod wording;

pub use centroid::{CentroidSettings, GlobalIdf, Idf};
pub use compressor::{Compressed, Compressor, Length};
pub use coverage::CoverageWeights;
pub use cutoffs::{AtCutoff, Cutoffs, SalientTerm};
pub use learning::{Example, Learner, Scored};
pub use likeness::Redundancy;
pub use lsa::{LsaSettings, SentenceWeighting, Weighting};
pub use plan::{Mixed, Note};
pub use shorten::{CutWeights, Shortening};
pub use summarizer::{Focus, Method, Rewrite, Settings, Summarizer};
pub use summary::{Summary, SummarySentence};
pub use terms::TermKind;
pub use weights::Weights;
