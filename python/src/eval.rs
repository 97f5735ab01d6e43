//! BLEU and ROUGE.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;
use rayon::prelude::*;
use unstem::eval::rouge::{Limit, Metric};
use unstem::eval::{BleuReference, BleuStats, Pooling, Rouge, Score, Topic, read_text_topics};
use unstem::input::Source;
use unstem::{Error, Result};

use crate::errors::choice;
use crate::job::{self, Threads};

/// Small jobs get one thread, since starting more would take longer than the work.
fn threads_for(items: usize) -> Threads {
    job::ONE_THREAD.filter(|_| items < 100)
}

/// The score, the precisions, the brevity penalty and the length ratio.
#[pyfunction]
pub fn bleu(py: Python, pairs: Vec<(String, String)>, cased: bool) -> PyResult<(f64, [f64; 4], f64, f64)> {
    job::run(py, threads_for(pairs.len()), move |caller| {
        let stats = |(output, reference): &(String, String)| {
            caller.check().map(|()| BleuReference::new(reference, cased).stats(output))
        };
        let stats = pairs.par_iter().map(stats).sum::<Result<BleuStats>>()?;
        if stats.reference_length == 0.0 {
            return Err(Error::invalid("there are no sentences to score against"));
        }
        let precisions = stats.precisions().map(|precision| 100.0 * precision);
        Ok((stats.score(), precisions, stats.brevity_penalty(), stats.length_ratio()))
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct RougeOptions {
    metrics: Option<Vec<String>>,
    words: Option<NonZeroUsize>,
    stem: bool,
    stopwords: Vec<String>,
    combine: String,
    jackknife: bool,
}

/// A summary and its references.
type Texts = (String, Vec<String>);
/// A metric's name, and each summary's recall, precision and F.
type Scores = (String, Vec<[f64; 3]>);

#[pyfunction]
pub fn rouge(py: Python, topics: Vec<Texts>, options: RougeOptions) -> PyResult<Vec<Scores>> {
    job::run(py, threads_for(topics.len()), move |_| {
        let named = |names: Vec<String>| names.iter().map(|name| name.parse()).collect::<Result<_>>();
        let combine = choice("combine", &options.combine)?;
        let rouge = Rouge {
            metrics: options.metrics.map_or(Ok(Metric::ALL.into()), named)?,
            limit: options.words.map(|words| Limit::Words(words.get())),
            stem: options.stem,
            stopwords: options.stopwords,
            pooling: Pooling { combine, jackknife: options.jackknife, ..Pooling::default() },
            ..Rouge::default()
        };
        let topic = |(at, (summary, references)): (usize, Texts)| Topic { id: at.to_string(), summary, references };
        let scores = rouge.score_all(&topics.into_iter().enumerate().map(topic).collect::<Vec<_>>())?;
        let column = |at: usize| scores.iter().map(|row| Score::values(row[at])).collect();
        Ok(rouge.metrics.iter().enumerate().map(|(at, metric)| (metric.to_string(), column(at))).collect())
    })
}

#[pyfunction]
pub fn read_topics(py: Python, summaries: PathBuf, references: Vec<PathBuf>) -> PyResult<Vec<Texts>> {
    let topics = job::run(py, job::ONE_THREAD, move |_| read_text_topics(&summaries, &references, false))?;
    Ok(topics.into_iter().map(|topic| (topic.summary, topic.references)).collect())
}

#[pyfunction]
pub fn read_lines(py: Python, path: PathBuf) -> PyResult<Vec<String>> {
    job::run(py, job::ONE_THREAD, move |caller| {
        let mut lines = Vec::new();
        Source::open(&path)?.for_each_line(|_, line| {
            lines.push(line.into());
            caller.check()
        })?;
        Ok(lines)
    })
}
