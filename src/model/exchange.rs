//! A model's tables in the formats of KenLM and Moses.

use std::io::{self, Write};

use super::{LANGUAGE_MODEL, Model, NamedWeights};
use crate::Result;
use crate::input::Source;
use crate::lexicon::{Vocabulary, VocabularyBuilder};
use crate::lm::{LanguageModel, Precision, arpa};
use crate::phrases::moses;
use crate::store::{Memory, Sections};

impl Model {
    /// Writes the language model as an ARPA file, which KenLM reads.
    pub fn export_arpa(&self, writer: &mut dyn Write) -> io::Result<()> {
        self.verify().map_err(io::Error::other)?;
        arpa::write(&self.language_model, &self.vocabulary, writer)
    }

    /// Writes the phrases in Moses's text format.
    pub fn export_phrase_table(&self, writer: &mut dyn Write) -> io::Result<()> {
        self.verify().map_err(io::Error::other)?;
        match &self.imported_phrases {
            Some(table) => moses::write_imported(table, &self.vocabulary, writer),
            None => moses::write_learned(&self.gaps, &self.stems, &self.vocabulary, writer),
        }
    }

    /// This model, with its language model replaced by an ARPA file.
    pub fn import_arpa(&self, source: &mut Source) -> Result<Self> {
        self.import(|vocabulary, sections| {
            let memory = Memory::unlimited();
            LanguageModel::insert(
                sections,
                LANGUAGE_MODEL,
                &memory,
                arpa::read(source, vocabulary, &memory)?,
                Precision::Full,
            )
        })
    }

    /// This model, with its phrase table replaced by one in Moses's text format. The weights were made for the old
    /// table, and so go back to their defaults.
    pub fn import_phrase_table(&self, source: &mut Source) -> Result<Self> {
        self.import(|vocabulary, sections| {
            sections.insert_value("weights", &NamedWeights::new());
            sections.remove("context.");
            moses::read(source, vocabulary, sections)
        })
    }

    fn import(&self, read: impl FnOnce(&mut VocabularyBuilder, &mut Sections) -> Result<()>) -> Result<Self> {
        self.verify()?;
        let (mut vocabulary, mut sections) = (VocabularyBuilder::new(&self.vocabulary), self.sections.clone());
        read(&mut vocabulary, &mut sections)?;
        Vocabulary::insert(&mut sections, &vocabulary.words)?;
        Self::from_sections(sections)
    }
}
