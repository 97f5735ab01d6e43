//! The pipeline from text to a tuned model.

mod adapt;
mod counts;
mod read;
mod schedule;
mod tables;

use std::path::PathBuf;

use crate::decode::Task;
use crate::input::{Encoding, Format, Layout, Omissions, Reader};
use crate::lm::MAX_ORDER;
use crate::model::{CorpusSize, Model};
use crate::text::Analyzer;
use crate::tune::{DevSet, Progress, Tuning, tune};
use crate::{Error, Result};
pub use counts::{Counts, count};
use schedule::{Schedule, Step};

pub use crate::store::Memory;

/// The text to learn from.
pub enum Text {
    /// A file or document that cannot be read is reported. It is then left out, unless training is to be `strict`.
    Files {
        /// Not folders; [`files`](crate::input::files) lists those.
        files: Vec<PathBuf>,
        /// How to read them.
        reader: Reader,
        /// Whether a fault stops training.
        strict: bool,
    },
    /// Lines of terms, and their sentences.
    Pairs {
        /// The terms.
        source: PathBuf,
        /// The sentences.
        target: PathBuf,
        /// Of both.
        encoding: Encoding,
    },
    /// Plain text, with a string for each document.
    Documents {
        /// One for each document.
        texts: Vec<String>,
        /// Of all.
        layout: Layout,
    },
    /// What [`count`] made of other text, with the same text settings.
    Counts(Counts),
}

/// What a new model is tuned on.
pub enum Dev {
    /// Tune on documents taken out of the text.
    HoldOut,
    /// Tune on these, and train on all the text.
    Given(DevSet),
    /// Keep the default weights.
    None,
}

/// Which features a model gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum FeatureSet {
    /// Those of a standard Moses system
    Basic,
    /// Those, and a network that reads the whole line; much better, and slower to train
    Full,
}

/// The settings of [`train`] and [`count`]. The defaults are those of `unstem train`, for English.
pub struct Training {
    /// A general model to adapt. Its text settings, order and features are kept, whatever those below say.
    pub base: Option<Model>,
    /// The stemmer and stop list.
    pub analyzer: Analyzer,
    /// The longest n-gram, from 2 to 7.
    pub order: usize,
    /// Whether to learn a network.
    pub features: FeatureSet,
    /// What to tune on.
    pub dev: Dev,
    /// Its seed serves the network too.
    pub tuning: Tuning,
    /// The most bytes that the model's file may take. Rare words, phrases and n-grams are dropped to fit.
    pub max_size: Option<usize>,
    /// Never changes the model. Keep a clone while the model is written, for that to stay within the limit too.
    pub memory: Memory,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            base: None,
            analyzer: Analyzer::english(),
            order: 5,
            features: FeatureSet::Full,
            dev: Dev::HoldOut,
            tuning: Tuning::default(),
            max_size: None,
            memory: Memory::default(),
        }
    }
}

/// What training has to tell while it runs.
#[derive(Debug)]
pub enum Event<'a> {
    /// `lines` have been read so far, and the share `done` of all the work is behind it, where those are known.
    Stage {
        /// What is being done, for a progress bar.
        name: &'static str,
        /// Read so far.
        lines: Option<usize>,
        /// From 0 to 1.
        done: Option<f64>,
    },
    /// A file has been opened.
    Layout {
        /// Its name.
        file: &'a str,
        /// What it was taken to be.
        format: Format,
        /// As given, or as guessed.
        layout: Layout,
    },
    /// A file or document cannot be read.
    Fault(&'a Error),
    /// A text has been read, but for these.
    LeftOut(Omissions),
    /// Given pairs have been read.
    Aligned {
        /// Terms that match a word of their sentence.
        linked: usize,
        /// Terms that match none.
        unlinked: usize,
    },
    /// All the text has been read.
    Read {
        /// A very long one counts as several.
        documents: usize,
        /// Before any are held out.
        sentences: usize,
        /// Sentences that are the same as an earlier one.
        repeated: usize,
    },
    /// Text has been taken out to tune on.
    HeldOut {
        /// They are taken whole.
        documents: usize,
        /// Those of the documents.
        sentences: usize,
        /// Other sentences that were dropped because they repeat these.
        reprints: usize,
    },
    /// The text cannot spare a dev set, so the weights stay at their defaults.
    TooSmallToTune,
    /// The text is too small or repetitive for Kneser-Ney's formula for discounts.
    FixedDiscounts {
        /// The lengths of n-gram that took fixed ones.
        orders: &'a [usize],
    },
    /// The language model has been mixed with the base model's.
    Mixed {
        /// The corpus's share of it.
        share: f32,
    },
    /// Lines of terms with their sentences, to try the model on: the dev set, or without one some training text.
    Examples {
        /// Terms, and then the sentence.
        pairs: &'a [(String, String)],
        /// True where there is no dev set.
        are_trained_on: bool,
    },
    /// The tables have been made, from this much text.
    Counted(CorpusSize),
    /// Tuning has moved on.
    Tuning(Progress),
}

/// Is told each [`Event`]. An error from it stops the work.
pub type Report<'a> = &'a mut dyn FnMut(Event) -> Result<()>;

/// Learns a model from all of `texts`, whose order does not matter.
pub fn train(texts: &[Text], mut training: Training, report: Report) -> Result<Model> {
    if let Some(base) = &training.base {
        if training.max_size.is_some() {
            return Err(Error::invalid("an adapted model cannot be given a size limit"));
        }
        if base.imported_phrases.is_some() {
            return Err(Error::invalid("a model with an imported phrase table cannot be adapted"));
        }
        training.analyzer = base.analyzer().clone();
        base.sections.keep_within(&training.memory);
    }
    if !(2..=MAX_ORDER).contains(&training.order) {
        return Err(Error::invalid(format!("the order is {}; it must be from 2 to {MAX_ORDER}", training.order)));
    }
    if let Dev::Given(dev) = &training.dev {
        dev.check()?;
    }
    let expected = |sentences, part| Schedule::new(sentences, &training).done(Step::Reading, part);
    let mut corpus = read::read(texts, &training, Some(&expected), report)?;
    read::finish(&mut corpus, report)?;
    if corpus.sentence_count() == 0 {
        return Err(Error::invalid("the corpus is empty: it has no sentences to train on"));
    }
    let schedule = Schedule::new(corpus.sentence_count(), &training);
    let mut held_out = None;
    if let Dev::HoldOut = training.dev {
        let held = corpus.hold_out(&training.analyzer);
        let (documents, sentences, reprints) = (held.documents, held.pairs.len(), held.reprints);
        held_out = Some(DevSet::from_stems(held.pairs)).filter(|dev| dev.check().is_ok());
        report(if held_out.is_some() {
            Event::HeldOut { documents, sentences, reprints }
        } else {
            Event::TooSmallToTune
        })?;
    }
    let dev = if let Dev::Given(dev) = &training.dev { Some(dev) } else { held_out.as_ref() };
    let opening = corpus.opening_pairs(&training.analyzer);
    report(Event::Examples { pairs: dev.map_or(&opening, DevSet::pairs), are_trained_on: dev.is_none() })?;
    let model = match &training.base {
        Some(base) => adapt::adapt(base, &corpus, &training, dev, &schedule, report)?,
        None => tables::build(corpus, &training, &schedule, report)?,
    };
    match dev {
        Some(dev) => {
            report(schedule.at(Step::Tuning, 0.0))?;
            tune(&model, dev, &training.tuning, &mut |progress| report(Event::Tuning(progress)))
        }
        None => model.with_weights(Task::Stems, &model.weights(Task::Stems)),
    }
}
