//! Estimates a model's tables from a corpus.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::read::READING;
use super::{Event, Training};
use crate::counts::{Corpus, Inventory, count_ngrams};
use crate::lexicon::{Casing, Stems, Vocabulary};
use crate::lm::{Estimator, LanguageModel, Precision};
use crate::model::{CorpusSize, LANGUAGE_MODEL, Model};
use crate::phrases::GapTable;
use crate::store::Sections;
use crate::{Error, Result};

/// Under a size limit, the words and phrases get at most this share, and the n-grams the rest.
const LEXICON_SHARE: f64 = 0.55;
/// Room for the weights, which are added last.
const WEIGHTS_BYTES: usize = 2048;

pub(super) fn build(corpus: Corpus, training: &Training, report: &mut dyn FnMut(Event)) -> Result<Model> {
    let sentences = corpus.sentence_count();
    let size =
        CorpusSize { documents: corpus.documents().len(), sentences, tokens: corpus.tokens().len() - 2 * sentences };
    let too_small = || Error::invalid("the size limit leaves no room for a model of this corpus; raise it");

    report(Event::Stage { name: "learning words and phrases", done: Some(READING) });
    let mut min_count = 1;
    let (mut sections, text, words) = loop {
        let (sections, text, words) = lexicon(&corpus, training, min_count);
        if training.max_size.is_none_or(|limit| sections.file_size() as f64 <= limit as f64 * LEXICON_SHARE) {
            break (sections, text, words);
        } else if words <= crate::counts::FIRST_ID as usize {
            return Err(too_small());
        }
        min_count += min_count.div_ceil(3);
    };
    drop(corpus);
    sections.insert_value("corpus", &size);
    sections.insert_value("weights", &BTreeMap::<String, f32>::new());

    report(Event::Stage { name: "counting n-grams", done: Some(0.45) });
    let counts = count_ngrams(&text, words, training.order);
    drop(text);
    report(Event::Stage { name: "estimating the language model", done: Some(0.65) });
    let estimator = Estimator::new(counts);
    let (estimate, precision) =
        match training.max_size.map(|limit| limit.saturating_sub(sections.file_size() + WEIGHTS_BYTES)) {
            Some(room) => (estimator.estimate_within(room, Precision::Half), Precision::Half),
            None => (estimator.estimate(), Precision::Full),
        };
    if !estimate.fixed_discounts.is_empty() {
        report(Event::FixedDiscounts { orders: &estimate.fixed_discounts });
    }
    LanguageModel::insert(&mut sections, LANGUAGE_MODEL, estimate.grams, precision);
    if training.max_size.is_some_and(|limit| sections.file_size() + WEIGHTS_BYTES > limit) {
        return Err(too_small());
    }
    report(Event::Counted(size));
    Model::from_sections(sections)
}

/// The sections for all but the n-grams, the corpus as word ids, and one more than the highest id.
fn lexicon(corpus: &Corpus, training: &Training, min_count: u32) -> (Sections, Vec<u32>, usize) {
    let inventory = Inventory::new(corpus, &training.analyzer, min_count);
    let text: Vec<u32> = corpus.tokens().par_iter().map(|&id| inventory.types[id as usize].word).collect();
    let mut sections = Sections::default();
    sections.insert_value("text", &training.analyzer);
    Vocabulary::insert(&mut sections, &inventory.words);
    Stems::insert(&mut sections, &inventory);
    Casing::insert(&mut sections, corpus, &inventory, min_count);
    GapTable::insert(&mut sections, corpus, &inventory, &text, min_count);
    (sections, text, inventory.words.len())
}
