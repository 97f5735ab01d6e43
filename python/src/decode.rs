//! Rebuilds sentences.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;
use unstem::decode::{Decoder, MAX_DISTORTION_LIMIT, Rebuilt, Settings};
use unstem::input::Source;
use unstem::{Error, Result};

use crate::errors::{choice, exception};
use crate::job::{self, Threads};
use crate::model::{Model, Shared};

self_cell::self_cell!(
    pub struct Worker {
        owner: Shared,
        #[not_covariant]
        dependent: Decoder,
    }
);

/// The beam, and the distortion limit.
#[derive(Clone, Copy, PartialEq, FromPyObject)]
pub struct Search(Option<NonZeroUsize>, usize);

impl Search {
    pub fn settings(self) -> Result<Settings> {
        let Self(beam, distortion_limit) = self;
        if distortion_limit > MAX_DISTORTION_LIMIT {
            return Err(Error::invalid(format!("distortion_limit must be at most {MAX_DISTORTION_LIMIT}")));
        }
        Ok(Settings { beam: beam.map(NonZeroUsize::get), distortion_limit, ..Settings::default() })
    }
}

/// For each line, up to `count` sentences with their confidence and score.
#[pyfunction]
pub fn decode(
    py: Python,
    model: &Model,
    lines: Vec<String>,
    reading: Option<&str>,
    search: Search,
    count: NonZeroUsize,
    threads: Threads,
) -> PyResult<Vec<Vec<(String, f32, f32)>>> {
    let reading = reading.map(|name| choice("input", name)).transpose().map_err(exception)?;
    let shared = model.shared.clone();
    let new_worker =
        move |search: &Search| Worker::try_new(shared.clone(), |model| Ok(Decoder::new(model, search.settings()?)));
    model.decoders.each_line(py, search, lines, threads, new_worker, move |worker, line| {
        let found = worker.with_dependent_mut(|_, decoder| decoder.nbest(line, reading, count.get()))?;
        Ok(found.into_iter().map(|Rebuilt { text, confidence, score, .. }| (text, confidence, score)).collect())
    })
}

/// The terms on each line of a TSR file.
#[pyfunction]
pub fn read_terms(py: Python, path: PathBuf) -> PyResult<Vec<String>> {
    job::run(py, job::ONE_THREAD, move |caller| {
        let (mut source, mut lines) = (Source::open(&path)?, Vec::new());
        let file = source.name().to_owned();
        source.for_each_line(|number, line| {
            lines.push(unstem::cli::request(&file, number, line)?.1);
            caller.check()
        })?;
        Ok(lines)
    })
}
