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

impl TextArgs {
    /// Without `--lang`, it is for the language of the `opening` of the text, or for English if that does not tell.
    pub fn analyzer(&self, opening: &str) -> Result<Analyzer> {
        let detected = || Language::detect_throughout(opening).filter(|language| !language.is_english());
        let announce = |language: &Language| note(format!("the text seems to be {language}; --lang overrides this"));
        let language = self.lang.clone().or_else(|| detected().inspect(announce));
        let analyzer = Analyzer::new(language.unwrap_or_else(Language::english));
        if let Some(path) = &self.stopwords {
            return Ok(analyzer.with_stopwords(&Source::open(path)?.read_to_string()?));
        }
        if analyzer.stopwords().len() == 0 {
            note(format!("{} has no stop list, so every word is a term; --stopwords gives one", analyzer.language()));
        }
        Ok(analyzer)
    }

    /// `analyzer`, unless the flags ask for another.
    pub fn applied_to(&self, analyzer: &Analyzer) -> Result<Analyzer> {
        if self.stopwords.is_none() && self.lang.as_ref().is_none_or(|language| language == analyzer.language()) {
            return Ok(analyzer.clone());
        }
        let lang = self.lang.clone().or_else(|| Some(analyzer.language().clone()));
        Self { lang, stopwords: self.stopwords.clone() }.analyzer("")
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
    /// [default: the built-in English model]
    #[arg(long, short)]
    pub model: Option<PathBuf>,
}

impl ModelArgs {
    pub fn load(&self) -> Result<Model> {
        self.model.as_deref().filter(|path| path.as_os_str() != "built-in").map_or_else(Model::builtin, Model::open)
    }

    pub fn name(&self) -> String {
        self.model.as_ref().map_or("built-in".into(), |path| path.display().to_string())
    }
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
