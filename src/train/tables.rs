//! Estimates a model's tables from a corpus.

use rayon::prelude::*;

use super::schedule::{Schedule, Step};
use super::{Event, FeatureSet, Report, Training};
use crate::context::{self, Lexicon, Material, Network};
use crate::counts::{Corpus, FIRST_ID, Inventory, Units, count_ngrams};
use crate::lexicon::{Analogy, Casing, Stems, Vocabulary};
use crate::lm::{Estimator, LanguageModel, Precision};
use crate::model::{CorpusSize, LANGUAGE_MODEL, Model, NamedWeights};
use crate::phrases::GapTable;
use crate::store::{Array, Sections};
use crate::{Error, Result};

/// Under a size limit, the network gets at most this share. Of the rest, the words and phrases get at most
/// [`LEXICON_SHARE`], and the n-grams what is left.
const NETWORK_SHARE: f64 = 0.4;
const LEXICON_SHARE: f64 = 0.6;
/// Room for the weights, which are added last.
const WEIGHTS_BYTES: usize = 2048;
pub(super) const MOST_CUES: usize = 60_000;
/// Fewer would not hold the cues for the gaps.
const FEWEST_CUES: usize = 2500;

fn too_small() -> Error {
    Error::invalid("the size limit leaves no room for a model with these features; raise it")
}

pub(super) fn build(corpus: Corpus, training: &Training, schedule: &Schedule, report: Report) -> Result<Model> {
    let (size, memory) = (corpus_size(&corpus), &training.memory);
    let is_full = training.features == FeatureSet::Full;
    let limit = training.max_size.map_or(f64::INFINITY, |limit| limit as f64);
    let network_room = if is_full { NETWORK_SHARE } else { 0.0 };
    let cues = Network::cues_within((limit * NETWORK_SHARE) as usize).min(MOST_CUES);
    if is_full && cues < FEWEST_CUES {
        return Err(too_small());
    }

    report(schedule.at(Step::Words, 0.0))?;
    let Words { mut sections, inventory, units } =
        Words::within(&corpus, training, limit * (1.0 - network_room) * LEXICON_SHARE)?;
    sections.insert_value("corpus", &size);
    sections.insert_value("weights", &NamedWeights::new());
    if is_full {
        learn_network(&mut sections, &corpus, &inventory, &units, training, cues, &mut |part| {
            report(schedule.at(Step::Network, part))
        })?;
    }
    let text = word_ids(&corpus, &inventory)?;
    let words = inventory.words.len();
    drop((corpus, inventory, units));

    report(schedule.at(Step::Counting, 0.0))?;
    let counts = count_ngrams(memory, &text, words, training.order)?;
    drop(text);
    report(schedule.at(Step::Estimating, 0.0))?;
    let estimator = Estimator::new(memory, counts)?;
    let (estimate, precision) =
        match training.max_size.map(|limit| limit.saturating_sub(sections.file_size() + WEIGHTS_BYTES)) {
            Some(room) => (estimator.estimate_within(room)?, Precision::Half),
            None => (estimator.estimate()?, Precision::Full),
        };
    if !estimate.fixed_discounts.is_empty() {
        report(Event::FixedDiscounts { orders: &estimate.fixed_discounts })?;
    }
    LanguageModel::insert(&mut sections, LANGUAGE_MODEL, memory, estimate.grams, precision)?;
    if (sections.file_size() + WEIGHTS_BYTES) as f64 > limit {
        return Err(too_small());
    }
    report(Event::Counted(size))?;
    Model::from_sections(sections)
}

pub(super) fn corpus_size(corpus: &Corpus) -> CorpusSize {
    let sentences = corpus.sentence_count();
    CorpusSize { documents: corpus.documents().len(), sentences, tokens: corpus.tokens().len() - 2 * sentences }
}

pub(super) fn word_ids(corpus: &Corpus, inventory: &Inventory) -> Result<Array<u32>> {
    let mut words = Array::zeros(corpus.memory(), corpus.tokens().len())?;
    words.par_iter_mut().zip(corpus.tokens()).for_each(|(word, &id)| *word = inventory.types[id as usize].word);
    Ok(words)
}

/// Adds a network to sections that have their words, or trains on the one that they have.
pub(super) fn learn_network(
    sections: &mut Sections,
    corpus: &Corpus,
    inventory: &Inventory,
    units: &Units,
    training: &Training,
    most_cues: usize,
    report: &mut dyn FnMut(f64) -> Result<()>,
) -> Result<()> {
    let (vocabulary, stems, casing) = (Vocabulary::open(sections)?, Stems::open(sections)?, Casing::open(sections)?);
    let lexicon = Lexicon { vocabulary: &vocabulary, stems: &stems, casing: &casing };
    let material = Material { corpus, inventory, units, lexicon, analyzer: &training.analyzer, most_cues };
    context::learn(sections, material, training.tuning.seed, report)
}

/// The sections for words and phrases, and what they were made from.
struct Words {
    sections: Sections,
    inventory: Inventory,
    units: Units,
}

impl Words {
    /// Drops more and more of what is rare, until the rest fits in `room` bytes.
    fn within(corpus: &Corpus, training: &Training, room: f64) -> Result<Self> {
        let (mut min_count, mut analogy) = (1, Analogy::default());
        loop {
            let mut words = Self::new(corpus, training, min_count)?;
            // Analogy is with rare words, and so is learned before any are dropped.
            if min_count == 1 && training.features == FeatureSet::Full {
                analogy = Analogy::learn(&words.inventory);
            }
            words.sections.insert_value("analogy", &analogy);
            let excess = words.sections.file_size() as f64 / room;
            if excess <= 1.0 {
                return Ok(words);
            } else if words.inventory.words.len() <= FIRST_ID as usize {
                return Err(too_small());
            }
            // The size falls more slowly than the count rises, except at first, when the singletons go.
            min_count = (f64::from(min_count) * if min_count == 1 { excess.sqrt() } else { excess }).ceil() as u32;
        }
    }

    fn new(corpus: &Corpus, training: &Training, min_count: u32) -> Result<Self> {
        let inventory = Inventory::new(corpus, &training.analyzer, min_count);
        let mut sections = Sections::default();
        sections.insert_value("text", &training.analyzer);
        let lexicon = || {
            Vocabulary::insert(&mut sections, &inventory.words)?;
            Stems::insert(&mut sections, &inventory)
        };
        let (lexicon, units) = rayon::join(lexicon, || Units::new(corpus, &inventory, &[]));
        let units = lexicon.and(units)?;
        Casing::insert(&mut sections, corpus, &inventory, min_count, None)?;
        let stems = Stems::open(&sections)?;
        GapTable::insert(&mut sections, &training.memory, &units, &inventory, &stems, min_count, None)?;
        Ok(Self { sections, inventory, units })
    }
}
