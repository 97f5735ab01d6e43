//! Counting, training and tuning.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use unstem::cli::{Output, check_distinct, choose_analyzer, describe};
use unstem::input::{Layout, Reader, files};
use unstem::text::Analyzer;
use unstem::train::{Counts, Dev, Event, Memory, Text, Training};
use unstem::tune::{DevSet, Tuning};
use unstem::{Error, Result};

use crate::decode::Search;
use crate::errors::choice;
use crate::job::{self, Caller, Threads};
use crate::model::{Model, to_bytes};

/// As much of the texts as tells their language.
const OPENING_CHARS: usize = 100_000;

/// What is being done, and the share of the work that is behind, if that is known.
type Stage = (String, Option<f64>);

/// The text to learn from, and how to read it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Corpus {
    paths: Vec<PathBuf>,
    texts: Vec<String>,
    counts: Vec<PathBuf>,
    lang: Option<String>,
    stopwords: Option<String>,
    layout: Option<String>,
    memory: Option<usize>,
    temp_dir: Option<PathBuf>,
}

impl Corpus {
    /// The texts, and training's defaults with their language and stop list.
    fn open(self, output: Option<&Path>) -> Result<(Vec<Text>, Training)> {
        let layout = self.layout.map(|name| choice("layout", &name)).transpose()?;
        let reader = Reader { layout, ..Reader::default() };
        let files = if self.paths.is_empty() { Vec::new() } else { files(&self.paths)? };
        let counts = Counts::open_all(&self.counts, output)?;
        let language = self.lang.as_deref().map(str::parse).transpose().map_err(Error::invalid)?;
        let regular: Vec<_> = files.iter().filter(|path| path.is_file()).cloned().collect();
        let texts = self.texts.iter().flat_map(|text| text.chars().chain(['\n'])).take(OPENING_CHARS);
        let opening = reader.opening(&regular) + &texts.collect::<String>();
        let counted = counts.first().map(Counts::analyzer);
        let analyzer = choose_analyzer(language, self.stopwords.as_deref(), counted, &opening);
        let documents = Text::Documents { texts: self.texts, layout: layout.unwrap_or(Layout::Prose) };
        let texts =
            counts.into_iter().map(Text::Counts).chain([Text::Files { files, reader, strict: true }, documents]);
        let memory = Memory::for_output(self.memory, self.temp_dir, output.unwrap_or(Path::new("-")))?;
        Ok((texts.collect(), Training { analyzer, memory, ..Training::default() }))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    dev: Option<Vec<String>>,
    tune: bool,
    order: usize,
    features: String,
    max_size: Option<usize>,
    seed: u64,
}

#[pyfunction]
pub fn count(py: Python, corpus: Corpus, path: PathBuf, threads: Threads, progress: Bound<PyAny>) -> PyResult<()> {
    let work = move |caller: &Caller<Stage>| {
        check_distinct(corpus.paths.iter().chain(&corpus.counts), [&path])?;
        let ((texts, training), mut output) = (corpus.open(Some(&path))?, Output::create(&path)?);
        let counts = unstem::train::count(&texts, &training, &mut |event| tell(caller, event))?;
        output.write(|writer| counts.write(writer))?;
        caller.check().and_then(|()| output.finish())
    };
    job::run_telling(py, threads, work, |stage| progress.call1(stage).map(drop))
}

/// The model, and whether it was left untuned for want of text.
#[pyfunction]
pub fn train(
    py: Python,
    corpus: Corpus,
    base: Option<&Model>,
    options: Options,
    threads: Threads,
    progress: Bound<PyAny>,
) -> PyResult<(Model, bool)> {
    let base = base.map(|base| base.shared.clone());
    let work = move |caller: &Caller<Stage>| {
        let (texts, usual) = corpus.open(None)?;
        let analyzer = base.as_ref().map_or(&usual.analyzer, |base| base.analyzer());
        let training = Training {
            dev: match options.dev {
                _ if !options.tune => Dev::None,
                Some(sentences) => Dev::Given(dev_set(analyzer, &sentences)),
                None => Dev::HoldOut,
            },
            base: base.map(|base| unstem::model::Model::from_bytes(to_bytes(&base)?)).transpose()?,
            order: options.order,
            features: choice("features", &options.features)?,
            max_size: options.max_size,
            tuning: Tuning { seed: options.seed, ..Tuning::default() },
            ..usual
        };
        let mut is_too_small = false;
        let model = unstem::train::train(&texts, training, &mut |event| {
            is_too_small |= matches!(event, Event::TooSmallToTune);
            tell(caller, event)
        })?;
        Ok((model.into(), is_too_small))
    };
    job::run_telling(py, threads, work, |stage| progress.call1(stage).map(drop))
}

#[pyfunction]
pub fn tune(
    py: Python,
    model: &Model,
    dev: Vec<String>,
    tuning: (String, u64, Search),
    threads: Threads,
    progress: Bound<PyAny>,
) -> PyResult<Model> {
    let (model, (method, seed, search)) = (model.shared.clone(), tuning);
    let work = move |caller: &Caller<Stage>| {
        let tuning =
            Tuning { method: choice("method", &method)?, seed, decoding: search.settings()?, ..Tuning::default() };
        let dev = dev_set(model.analyzer(), &dev);
        unstem::tune::tune(&model, &dev, &tuning, &mut |round| tell(caller, Event::Tuning(round)))
    };
    job::run_telling(py, threads, work, |stage| progress.call1(stage).map(drop)).map(Model::from)
}

fn dev_set(analyzer: &Analyzer, sentences: &[String]) -> DevSet {
    DevSet::from_sentences(analyzer, sentences.iter().map(String::as_str))
}

fn tell(caller: &Caller<Stage>, event: Event) -> Result<()> {
    caller.check()?;
    match event {
        Event::Stage { name, done, .. } => caller.tell((name.into(), done)),
        Event::Tuning(round) => caller.tell((describe(round), None)),
        Event::Fault(fault) => Err(Error::invalid(fault)),
        _ => Ok(()),
    }
}
