//! The pipeline from text to a tuned model.

mod read;
mod tables;

use std::path::PathBuf;

use crate::decode::Reading;
use crate::input::Layout;
use crate::lm::MAX_ORDER;
use crate::model::{CorpusSize, Model};
use crate::text::Analyzer;
use crate::tune::{DevSet, Round, Tuning, tune};
use crate::{Error, Result};

/// The text to learn from.
pub enum Text {
    /// Without a `layout`, each file's is guessed.
    Files { files: Vec<PathBuf>, layout: Option<Layout> },
    /// Lines of terms, and their sentences.
    Pairs { source: PathBuf, target: PathBuf },
}

pub enum Dev {
    /// Tune on documents taken out of the text.
    HoldOut,
    Given(DevSet),
    /// Keep the default weights.
    None,
}

pub struct Training {
    pub analyzer: Analyzer,
    /// The longest n-gram, from 2 to 7.
    pub order: usize,
    pub dev: Dev,
    pub tuning: Tuning,
    /// The most bytes that the model's file may take. Rare words, phrases and n-grams are dropped to fit.
    pub max_size: Option<usize>,
}

impl Default for Training {
    fn default() -> Self {
        Self { analyzer: Analyzer::english(), order: 5, dev: Dev::HoldOut, tuning: Tuning::default(), max_size: None }
    }
}

/// What training has to tell while it runs.
#[derive(Debug)]
pub enum Event<'a> {
    /// `done` is the share of the work before tuning that is behind it, where that is known.
    Stage {
        name: &'a str,
        done: Option<f64>,
    },
    Layout {
        file: &'a str,
        layout: Layout,
    },
    Aligned {
        linked: usize,
        unlinked: usize,
    },
    Read {
        documents: usize,
        sentences: usize,
        repeated: usize,
    },
    HeldOut {
        documents: usize,
        sentences: usize,
        reprints: usize,
    },
    TooSmallToTune,
    FixedDiscounts {
        orders: &'a [usize],
    },
    Counted(CorpusSize),
    Round(Round),
    Tuned(Round),
}

pub fn train(text: &Text, training: Training, report: &mut dyn FnMut(Event)) -> Result<Model> {
    if !(2..=MAX_ORDER).contains(&training.order) {
        return Err(Error::invalid(format!("the order is {}; it must be from 2 to {MAX_ORDER}", training.order)));
    }
    if let Dev::Given(dev) = &training.dev {
        dev.check()?;
    }
    let mut corpus = read::read(text, &training.analyzer, report)?;
    let mut held_out = None;
    if let Dev::HoldOut = training.dev {
        let held = corpus.hold_out(&training.analyzer);
        let (documents, sentences, reprints) = (held.documents, held.pairs.len(), held.reprints);
        held_out = Some(DevSet::from_pairs(held.pairs, Some(Reading::Stems))).filter(|dev| dev.check().is_ok());
        report(if held_out.is_some() {
            Event::HeldOut { documents, sentences, reprints }
        } else {
            Event::TooSmallToTune
        });
    }
    let model = tables::build(corpus, &training, report)?;
    let dev = if let Dev::Given(dev) = &training.dev { Some(dev) } else { held_out.as_ref() };
    let Some(dev) = dev else { return model.with_weights(&model.weights()) };
    let best = tune(&model, dev, &training.tuning, &mut |round| report(Event::Round(round)))?;
    report(Event::Tuned(best));
    model.with_weights(&best.weights)
}
