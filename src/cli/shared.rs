//! Flags that several commands take.

use std::path::PathBuf;

use unstem::Result;
use unstem::input::Source;
use unstem::text::Analyzer;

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
