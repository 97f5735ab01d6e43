//! Flags that several commands take.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use unstem::Result;
use unstem::decode::{MAX_DISTORTION_LIMIT, Settings};
use unstem::input::{Passage, Reader, Source};
use unstem::model::Model;
pub use unstem::report::Format;
use unstem::text::{Analyzer, Language};
use unstem::tune::DevSet;

use super::output::note;

#[derive(clap::Args)]
pub struct TextArgs {
    /// The language of the text, as an ISO 639 code such as `de` [default: told from the text]
    #[arg(long, value_name = "L")]
    pub lang: Option<Language>,
    /// Stop list to use instead of the language's own, one word a line
    #[arg(long, value_name = "FILE")]
    pub stopwords: Option<PathBuf>,
}

/// The language is the one given, or that of the `counted` text, or that of the `opening` of the text, or English. The
/// stop list is the one given, or that of the `counted` text if the language is too, or the language's own.
pub fn choose_analyzer(
    language: Option<Language>,
    stop_list: Option<&str>,
    counted: Option<&Analyzer>,
    opening: &str,
) -> Analyzer {
    let counted = counted.filter(|counted| language.as_ref().is_none_or(|language| language == counted.language()));
    let language = || language.or_else(|| Language::detect_throughout(opening)).unwrap_or_else(Language::english);
    let analyzer = counted.cloned().unwrap_or_else(|| Analyzer::new(language()));
    stop_list.into_iter().fold(analyzer, Analyzer::with_stopwords)
}

impl TextArgs {
    /// Without `--lang`, it is for the language of the `opening` of the text, or for English if that does not tell.
    pub fn analyzer(&self, opening: &str) -> Result<Analyzer> {
        let analyzer = choose_analyzer(self.lang.clone(), self.stop_list()?.as_deref(), None, opening);
        if self.lang.is_none() && !analyzer.language().is_english() {
            note(format!("the text seems to be {}; --lang overrides this", analyzer.language()));
        }
        if self.stopwords.is_none() && analyzer.stopwords().len() == 0 {
            note(format!("{} has no stop list, so every word is a term; --stopwords gives one", analyzer.language()));
        }
        Ok(analyzer)
    }

    /// `analyzer`, unless the flags ask for another.
    pub fn applied_to(&self, analyzer: &Analyzer) -> Result<Analyzer> {
        Ok(choose_analyzer(self.lang.clone(), self.stop_list()?.as_deref(), Some(analyzer), ""))
    }

    fn stop_list(&self) -> Result<Option<String>> {
        self.stopwords.as_deref().map(|path| Source::open(path)?.read_to_string()).transpose()
    }

    /// The analyzer for a corpus that is read later. A pipe cannot be read twice, so it tells nothing.
    pub fn analyzer_for(&self, corpus: &[PathBuf], reader: &Reader) -> Result<Analyzer> {
        if self.lang.is_some() {
            return self.analyzer("");
        }
        let files: Vec<PathBuf> = corpus.iter().filter(|path| path.is_file()).cloned().collect();
        if files.is_empty() && !corpus.is_empty() {
            note("text from a pipe is taken to be English; --lang names another language");
        }
        self.analyzer(&reader.opening(&files))
    }
}

#[derive(clap::Args)]
pub struct ModelArgs {
    /// A model from `unstem train` [default: built-in, for English]
    #[arg(long, short)]
    pub model: Option<PathBuf>,
}

impl ModelArgs {
    pub fn load(&self) -> Result<Model> {
        self.model.as_deref().map_or_else(Model::builtin, load_model)
    }

    pub fn name(&self) -> String {
        self.model.as_ref().map_or("built-in".into(), |path| path.display().to_string())
    }
}

/// Opens a model's file, or the `built-in` model.
pub fn load_model(path: &Path) -> Result<Model> {
    if path.as_os_str() == "built-in" { Model::builtin() } else { Model::open(path) }
}

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Hypotheses to keep at each step; a wider beam also tries less likely words [default: to suit the model]
    #[arg(long, value_name = "N")]
    beam: Option<NonZeroUsize>,
    /// How far the search may jump between terms; 0 keeps their order
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=MAX_DISTORTION_LIMIT as i64))]
    distortion_limit: u8,
}

impl SearchArgs {
    pub fn settings(&self) -> Settings {
        Settings {
            beam: self.beam.map(NonZeroUsize::get),
            distortion_limit: self.distortion_limit.into(),
            ..Settings::default()
        }
    }
}

#[derive(clap::Args)]
pub struct PairArgs {
    /// Lines of stems, each for the same line of --target
    #[arg(long, value_name = "FILE", requires = "target")]
    pub source: Option<PathBuf>,
    /// Sentences, one a line
    #[arg(long, value_name = "FILE", requires = "source")]
    pub target: Option<PathBuf>,
}

impl PairArgs {
    pub fn paths(&self) -> Option<(&PathBuf, &PathBuf)> {
        self.source.as_ref().zip(self.target.as_ref())
    }
}

pub fn read_dev(analyzer: &Analyzer, path: &Path, reader: &Reader) -> Result<DevSet> {
    let passages = reader.read_all(&[path.into()])?;
    Ok(DevSet::from_sentences(analyzer, passages.iter().flat_map(Passage::sentences)))
}
