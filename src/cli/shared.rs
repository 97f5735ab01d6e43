//! Flags that several commands take.

use std::path::{Path, PathBuf};

use unstem::Result;
use unstem::decode::{MAX_DISTORTION_LIMIT, Settings};
use unstem::input::{Layout, Passage, Passages, Source, files};
use unstem::model::Model;
use unstem::text::Analyzer;
use unstem::tune::DevSet;

#[derive(clap::Args)]
pub struct TextArgs {
    /// Stop list to use instead of the built-in one, one word a line
    #[arg(long, value_name = "FILE")]
    pub stopwords: Option<PathBuf>,
}

impl TextArgs {
    pub fn analyzer(&self) -> Result<Analyzer> {
        Ok(match &self.stopwords {
            Some(path) => Analyzer::english().with_stopwords(&Source::open(path)?.read_to_string()?),
            None => Analyzer::english(),
        })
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
        self.model.as_deref().map_or_else(Model::builtin, Model::open)
    }

    pub fn name(&self) -> String {
        self.model.as_ref().map_or("built-in".into(), |path| path.display().to_string())
    }
}

#[derive(clap::Args)]
pub struct SearchArgs {
    /// Hypotheses to keep at each step; a wider beam also tries less likely words
    #[arg(long, value_name = "N", default_value_t = Settings::default().beam as u32, value_parser = clap::value_parser!(u32).range(1..))]
    beam: u32,
    /// How far the search may jump between terms; 0 keeps their order
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=MAX_DISTORTION_LIMIT as i64))]
    distortion_limit: u8,
}

impl SearchArgs {
    pub fn settings(&self) -> Settings {
        Settings { beam: self.beam as usize, distortion_limit: self.distortion_limit.into() }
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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

pub fn read_dev(analyzer: &Analyzer, path: &Path, layout: Layout) -> Result<DevSet> {
    let passages = Passages::new(files(&[path.into()])?, Some(layout)).collect::<Result<Vec<_>>>()?;
    Ok(DevSet::from_sentences(analyzer, passages.iter().flat_map(Passage::sentences)))
}
