//! Adapts a general model to a small corpus from another domain.

use rustc_hash::FxHashMap;

use super::schedule::{Schedule, Step};
use super::tables::{MOST_CUES, corpus_size, learn_network, word_ids};
use super::{Event, Report, Training};
use crate::Result;
use crate::counts::{Corpus, END, FIRST_ID, Inventory, Role, Stem, Type, UNKNOWN, Units, count_ngrams};
use crate::lexicon::{Casing, Stems, Vocabulary, VocabularyBuilder};
use crate::lm::{Estimator, LanguageModel, Precision, best_mixture, mix};
use crate::model::{CorpusSize, LANGUAGE_MODEL, Model};
use crate::phrases::GapTable;
use crate::store::Sections;
use crate::text::{Case, fold, tokens};
use crate::tune::DevSet;

/// The corpus's share of the language model, where no dev set can tell.
const UNTUNED_SHARE: f32 = 0.3;

/// The base model with the corpus's words added, its phrases and n-grams mixed with the corpus's, and its network trained on.
pub(super) fn adapt(
    base: &Model,
    corpus: &Corpus,
    training: &Training,
    dev: Option<&DevSet>,
    schedule: &Schedule,
    report: Report,
) -> Result<Model> {
    base.verify()?;
    let memory = &training.memory;
    report(schedule.at(Step::Words, 0.0))?;
    let inventory = joined(base, Inventory::new(corpus, base.analyzer(), 1));
    let mut sections = base.sections.clone();
    Vocabulary::insert(&mut sections, &inventory.words)?;
    Stems::insert(&mut sections, &inventory)?;
    Casing::insert(&mut sections, corpus, &inventory, 1, Some(&base.casing))?;
    let (own, old) = (corpus_size(corpus), base.corpus);
    let both = CorpusSize {
        documents: old.documents + own.documents,
        sentences: old.sentences + own.sentences,
        tokens: old.tokens + own.tokens,
    };
    sections.insert_value("corpus", &both);
    let (units, stems) = (Units::new(corpus, &inventory, base.gaps.gaps())?, Stems::open(&sections)?);
    GapTable::insert(&mut sections, &training.memory, &units, &inventory, &stems, 1, Some(&base.gaps))?;
    if base.network.is_some() {
        learn_network(&mut sections, corpus, &inventory, &units, training, MOST_CUES, &mut |part| {
            report(schedule.at(Step::Network, part))
        })?;
    }

    report(schedule.at(Step::Estimating, 0.0))?;
    let counts = count_ngrams(
        memory,
        &word_ids(corpus, &inventory)?,
        inventory.words.len(),
        base.language_model.order().max(2),
    )?;
    let mut scratch = Sections::default();
    LanguageModel::insert(
        &mut scratch,
        LANGUAGE_MODEL,
        memory,
        Estimator::new(memory, counts)?.estimate()?.grams,
        Precision::Full,
    )?;
    let (domain, vocabulary) = (LanguageModel::open(&scratch, LANGUAGE_MODEL)?, Vocabulary::open(&sections)?);
    let models = [&base.language_model, &domain];
    let ids = |sentence| {
        tokens(sentence).map(|token| vocabulary.id(&fold(token.text)).unwrap_or(UNKNOWN)).chain([END]).collect()
    };
    let share = dev.map_or(UNTUNED_SHARE, |dev| best_mixture(models, dev.sentences().map(ids)));
    report(Event::Mixed { share })?;
    LanguageModel::insert(&mut sections, LANGUAGE_MODEL, memory, mix(memory, models, share)?, Precision::Full)?;
    report(Event::Counted(own))?;
    Model::from_sections(sections)
}

/// Renumbers an inventory so that the base model's words and stems keep their ids, and adds their counts to it.
fn joined(base: &Model, own: Inventory) -> Inventory {
    let mut vocabulary = VocabularyBuilder::new(&base.vocabulary);
    let mut word_ids: Vec<u32> = (0..FIRST_ID).collect();
    for word in own.words.into_iter().skip(FIRST_ID as usize) {
        let id = vocabulary.id(&word.text);
        let joined = &mut vocabulary.words[id as usize];
        joined.count = joined.count.saturating_add(word.count);
        joined.capitalised = word.capitalised.or(joined.capitalised.take());
        word_ids.push(id);
    }

    let stem = |(text, id)| Stem { text, count: base.stems.count(id), documents: base.stems.documents(id) };
    let mut stems: Vec<Stem> = base.stems.stems().into_iter().zip(0..).map(stem).collect();
    let known: FxHashMap<String, u32> = stems.iter().map(|stem| stem.text.clone()).zip(0..).collect();
    let mut stem_ids: Vec<u32> = (0..FIRST_ID).collect();
    for stem in own.stems.into_iter().skip(FIRST_ID as usize) {
        let id = known.get(&stem.text).copied().unwrap_or(stems.len() as u32);
        match stems.get_mut(id as usize) {
            Some(old) => {
                (old.count, old.documents) = (old.count.saturating_add(stem.count), old.documents + stem.documents)
            }
            None => stems.push(stem),
        }
        stem_ids.push(id);
    }

    let mut types = own.types;
    for kind in &mut types {
        kind.word = word_ids[kind.word as usize];
        if let Role::Term(stem) = &mut kind.role {
            *stem = stem_ids[*stem as usize];
        }
    }
    // The base model's forms join as types that the corpus never uses.
    for stem in FIRST_ID..base.stems.size() as u32 {
        let unused = Type { role: Role::Term(stem), case: Case::Lower, ..types[END as usize] };
        types.extend(base.stems.forms(stem).map(|[word, count]| Type { word, count, ..unused }));
    }
    Inventory { types, words: vocabulary.words, stems }
}
