//! Shortens sentences.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use unstem::Error;
use unstem::summarize::{Compressed, Compressor, CutWeights, Length};

use crate::errors::exception;
use crate::job::Threads;
use crate::model::{Model, Shared};

self_cell::self_cell!(
    pub struct Worker {
        owner: (Shared, CutWeights),
        #[not_covariant]
        dependent: Compressor,
    }
);

type Spans = Vec<[usize; 2]>;

/// For each sentence, its short form, the stretches that it keeps, and whether it fits.
#[pyfunction]
pub fn compress(
    py: Python,
    model: &Model,
    sentences: Vec<String>,
    words: Option<NonZeroUsize>,
    ratio: f64,
    threads: Threads,
) -> PyResult<Vec<(String, Spans, bool)>> {
    if !(ratio > 0.0 && ratio <= 1.0) {
        return Err(exception(Error::invalid("ratio must be above 0 and at most 1")));
    }
    let (shared, length) =
        (model.shared.clone(), words.map_or(Length::Ratio(ratio), |words| Length::Words(words.get())));
    let new_worker = move |(): &()| {
        if !shared.analyzer().language().is_english() {
            return Err(Error::invalid("compress needs an English model"));
        }
        Ok(Worker::new((shared.clone(), CutWeights::builtin()), |(model, weights)| Compressor::new(model, weights)))
    };
    model.compressors.each_line(py, (), sentences, threads, new_worker, move |worker, sentence| {
        let short = worker.with_dependent_mut(|_, compressor| compressor.compress(sentence, length));
        short.map(|Compressed { text, kept, fits, .. }| (text, kept, fits))
    })
}
