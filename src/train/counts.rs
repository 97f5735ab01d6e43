//! Count files: text that has been read once, and adds up with other text.

use std::io::{self, Write};
use std::path::Path;

use super::{Report, Text, Training, read};
use crate::counts::COUNTED_TOKENS;
use crate::store::Sections;
use crate::text::Analyzer;
use crate::{Error, Result};

/// A counted shard of a corpus. Training on shards gives the same model as training on all their text at once.
#[derive(Clone)]
pub struct Counts {
    pub(super) sections: Sections,
    analyzer: Analyzer,
}

/// Reads `texts` with the text settings and memory of `training`. Counts among them are merged.
pub fn count(texts: &[Text], training: &Training, report: Report) -> Result<Counts> {
    let mut corpus = read::read(texts, training, None, report)?;
    let mut sections = Sections::default();
    sections.insert_value("text", &training.analyzer);
    corpus.insert(&mut sections)?;
    read::finish(&mut corpus, report)?;
    Ok(Counts { sections, analyzer: training.analyzer.clone() })
}

impl Counts {
    pub fn open(path: &Path) -> Result<Self> {
        let foreign = || Error::invalid(format!("{} is not a count file; `unstem count` makes one", path.display()));
        match Sections::open(path) {
            Ok(sections) if sections.contains(COUNTED_TOKENS) => {
                Ok(Self { analyzer: sections.value("text")?, sections })
            }
            Ok(_) | Err(Error::ForeignModel { .. }) => Err(foreign()),
            Err(error) => Err(error),
        }
    }

    pub fn write(&self, writer: &mut dyn Write) -> io::Result<()> {
        self.sections.write(writer)
    }

    /// The language and stop list that the text was counted with.
    pub fn analyzer(&self) -> &Analyzer {
        &self.analyzer
    }

    pub(super) fn check_settings(&self, wanted: &Analyzer) -> Result<()> {
        let (language, wanted_language) = (self.analyzer.language(), wanted.language());
        let difference = if language != wanted_language {
            format!("the language {language}, and not {wanted_language}")
        } else if self.analyzer != *wanted {
            "another stop list".into()
        } else {
            return Ok(());
        };
        let file = self.sections.name();
        Err(Error::invalid(format!(
            "{file} was counted with {difference}; all counts need the same --lang and --stopwords"
        )))
    }
}
