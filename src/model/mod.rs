//! A trained model: its parts, and the one file that holds them.

mod exchange;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::context::{Lexicon, Network};
use crate::counts::{COUNTED_TOKENS, FIRST_ID};
use crate::lexicon::{Analogy, Casing, Stems, Vocabulary};
use crate::lm::LanguageModel;
use crate::phrases::{GapTable, PhraseTable};
use crate::store::{FORMAT_VERSION, Sections};
use crate::text::Analyzer;
use crate::{Error, Result};

pub(crate) const LANGUAGE_MODEL: &str = "lm";

/// For each task, the weight of each feature.
pub type NamedWeights = BTreeMap<String, BTreeMap<String, f32>>;

/// The size of the text that a model was trained on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CorpusSize {
    /// A very long one counts as several.
    pub documents: usize,
    /// Without those held out for tuning.
    pub sentences: usize,
    /// Words and marks.
    pub tokens: usize,
}

/// Never changes, and can be shared between threads.
pub struct Model {
    pub(crate) sections: Sections,
    analyzer: Analyzer,
    pub(crate) corpus: CorpusSize,
    pub(crate) weights: NamedWeights,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) stems: Stems,
    pub(crate) casing: Casing,
    pub(crate) analogy: Analogy,
    pub(crate) network: Option<Network>,
    pub(crate) language_model: LanguageModel,
    pub(crate) gaps: GapTable,
    /// Takes the place of `gaps`.
    pub(crate) imported_phrases: Option<PhraseTable>,
}

/// What [`Model::describe`] tells.
#[derive(Debug, Serialize)]
pub struct Description {
    /// The version of the file's format.
    pub format: u32,
    /// As an ISO 639-1 code.
    pub language: String,
    /// How many the stop list has.
    pub stopwords: usize,
    /// What it was trained on.
    pub corpus: CorpusSize,
    /// Distinct words, without regard to case.
    pub words: usize,
    /// Distinct stems.
    pub stems: usize,
    /// The longest n-gram.
    pub order: usize,
    /// How many there are of each length.
    pub ngrams: Vec<usize>,
    /// Distinct runs of stop words and marks that it can insert.
    pub gaps: usize,
    /// Entries in the phrase table, learned or imported.
    pub phrase_entries: usize,
    /// Whether the phrase table came from Moses's format.
    pub imported_phrases: bool,
    /// Zero for a basic model.
    pub network_parameters: usize,
    /// Those that it stores.
    pub weights: NamedWeights,
    /// The size of each section of its file.
    pub section_bytes: BTreeMap<String, usize>,
}

impl Model {
    /// The English model that is compiled in.
    pub fn builtin() -> Result<Self> {
        Self::from_sections(Sections::from_static("the built-in model", include_bytes!("../../models/en.model"))?)
    }

    /// Maps a file into memory. Its blocks are checked as they are first read.
    pub fn open(path: &Path) -> Result<Self> {
        let sections = Sections::open(path)?;
        if sections.contains(COUNTED_TOKENS) {
            let problem = "is a count file and not a model; `unstem train --counts` makes a model of it";
            return Err(Error::invalid(format!("{} {problem}", path.display())));
        }
        Self::from_sections(sections)
    }

    /// Takes the bytes that [`write`](Self::write) gave.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::from_sections(Sections::from_bytes("the model", bytes)?)
    }

    pub(crate) fn from_sections(sections: Sections) -> Result<Self> {
        Ok(Self {
            analyzer: sections.value("text")?,
            corpus: sections.value("corpus")?,
            weights: sections.value("weights")?,
            vocabulary: Vocabulary::open(&sections)?,
            stems: Stems::open(&sections)?,
            casing: Casing::open(&sections)?,
            analogy: sections.value("analogy")?,
            network: Network::open(&sections)?,
            language_model: LanguageModel::open(&sections, LANGUAGE_MODEL)?,
            gaps: GapTable::open(&sections)?,
            imported_phrases: PhraseTable::open(&sections)?,
            sections,
        })
    }

    /// Writes the model's file. To replace one that may be in use, write another and rename it.
    pub fn write(&self, writer: &mut dyn Write) -> io::Result<()> {
        self.sections.write(writer)
    }

    /// Checks every byte against its checksum, and that the tables fit each other.
    pub fn verify(&self) -> Result<()> {
        self.sections.verify()?;
        let forms = (0..self.stems.size() as u32).flat_map(|stem| self.stems.forms(stem)).map(|[word, _]| word);
        let gaps = self.gaps.gaps().iter().flat_map(|gap| gap.words.iter().copied());
        let mut words = forms.chain(gaps).chain(self.imported_phrases.iter().flat_map(PhraseTable::words));
        let has_markers = self.vocabulary.size().min(self.stems.size()) >= FIRST_ID as usize;
        if has_markers
            && words.all(|word| (word as usize) < self.vocabulary.size())
            && self.language_model.is_tree(self.vocabulary.size())
        {
            Ok(())
        } else {
            Err(self.sections.damage("its tables do not fit each other".into()))
        }
    }

    /// The stemmer and stop list that the model was trained with.
    pub fn analyzer(&self) -> &Analyzer {
        &self.analyzer
    }

    pub(crate) fn lexicon(&self) -> Lexicon<'_> {
        Lexicon { vocabulary: &self.vocabulary, stems: &self.stems, casing: &self.casing }
    }

    /// How many documents it was trained on.
    pub(crate) fn documents(&self) -> usize {
        self.corpus.documents
    }

    /// The inverse document frequency of a stem in the training text, as a natural logarithm.
    pub fn idf(&self, stem: &str) -> f32 {
        let documents = self.stems.id(stem).map_or(0, |id| self.stems.documents(id));
        ((self.corpus.documents + 1) as f32 / (documents as f32 + 0.5)).ln()
    }

    /// The language, sizes and weights.
    pub fn describe(&self) -> Result<Description> {
        let markers = FIRST_ID as usize;
        let description = Description {
            format: FORMAT_VERSION,
            language: self.analyzer.language().into(),
            stopwords: self.analyzer.stopwords().len(),
            corpus: self.corpus,
            words: self.vocabulary.size().saturating_sub(markers),
            stems: self.stems.size().saturating_sub(markers),
            order: self.language_model.order(),
            ngrams: self.language_model.sizes(),
            gaps: self.gaps.gaps().len(),
            phrase_entries: self.imported_phrases.as_ref().map_or(self.gaps.entries(), PhraseTable::entries),
            imported_phrases: self.imported_phrases.is_some(),
            network_parameters: self.network.as_ref().map_or(0, Network::parameter_count),
            weights: self.weights.clone(),
            section_bytes: self.sections.sizes().map(|(name, size)| (name.into(), size)).collect(),
        };
        self.sections.check().map(|()| description)
    }
}
