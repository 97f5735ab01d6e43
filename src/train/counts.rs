//! Count files: text that has been read once, and adds up with other text.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{Report, Text, Training, read};
use crate::counts::COUNTED_TOKENS;
use crate::input::files;
use crate::store::Sections;
use crate::text::Analyzer;
use crate::{Error, Result};

/// A counted shard of a corpus. Training on shards gives the same model as training on all their text at once.
#[derive(Clone)]
pub struct Counts {
    pub(super) sections: Sections,
    analyzer: Analyzer,
    /// The file that they were opened from.
    pub(crate) path: Option<PathBuf>,
}

/// Reads `texts` with the text settings and memory of `training`. Counts among them are merged.
pub fn count(texts: &[Text], training: &Training, report: Report) -> Result<Counts> {
    let mut corpus = read::read(texts, training, None, report)?;
    let mut sections = Sections::default();
    sections.insert_value("text", &training.analyzer);
    corpus.insert(&mut sections)?;
    read::finish(&mut corpus, report)?;
    Ok(Counts { sections, analyzer: training.analyzer.clone(), path: None })
}

impl Counts {
    /// Maps a count file into memory.
    pub fn open(path: &Path) -> Result<Self> {
        let foreign = || Error::invalid(format!("{} is not a count file; `unstem count` makes one", path.display()));
        match Sections::open(path) {
            Ok(sections) if sections.contains(COUNTED_TOKENS) => {
                Ok(Self { analyzer: sections.value("text")?, sections, path: Some(path.into()) })
            }
            Ok(_) | Err(Error::ForeignModel { .. }) => Err(foreign()),
            Err(error) => Err(error),
        }
    }

    /// The count files at and under `paths`. It refuses what would count a text twice: a file that is named twice,
    /// or an `output` in one of the folders.
    pub fn open_all(paths: &[PathBuf], output: Option<&Path>) -> Result<Vec<Self>> {
        let folder = output.and_then(|output| std::path::absolute(output).ok()?.parent()?.canonicalize().ok());
        let holds_output =
            |path: &&PathBuf| folder.iter().zip(path.canonicalize()).any(|(folder, path)| folder.starts_with(path));
        if let Some(path) = paths.iter().find(holds_output) {
            return Err(Error::invalid(format!(
                "the output would be read with the counts in {}; put it elsewhere",
                path.display()
            )));
        }
        let mut seen = FxHashSet::default();
        let open = |path: &PathBuf| match path.canonicalize().map(|file| seen.insert(file)) {
            Ok(false) => Err(Error::invalid(format!("{} is given twice, and would count double", path.display()))),
            _ => Self::open(path),
        };
        if paths.is_empty() { Ok(Vec::new()) } else { files(paths)?.iter().map(open).collect() }
    }

    /// Writes the count file.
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
