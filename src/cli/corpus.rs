//! The flags for the text that `train` and `count` read.

use std::path::{Path, PathBuf};

use unstem::Result;
use unstem::input::files;
use unstem::text::Analyzer;
use unstem::train::{Counts, Memory, Text};

use super::input::InputArgs;
use super::output::note;
use super::shared::{PairArgs, TextArgs};

#[derive(clap::Args)]
pub struct CorpusArgs {
    /// Files or folders of text, JSON, CSV, SGML, feeds or web pages, packed or not. No token is special, so nothing needs escaping
    #[arg(conflicts_with = "source")]
    corpus: Vec<PathBuf>,
    /// Files that `unstem count` made, or folders of them, to add to any other text; name standard input as `-` then
    #[arg(long, value_name = "FILE", num_args = 1..)]
    counts: Vec<PathBuf>,
    #[command(flatten)]
    pairs: PairArgs,
    /// Keep to this much memory, such as 1G, by using the disk; never changes a result [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = |size: &str| parse_size::parse_size(size))]
    memory: Option<u64>,
    /// Where to put what does not fit in memory [default: beside the output]
    #[arg(long, value_name = "FOLDER")]
    temp_dir: Option<PathBuf>,
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    text: TextArgs,
}

pub struct Corpus {
    pub texts: Vec<Text>,
    /// Every file that is read.
    pub inputs: Vec<PathBuf>,
}

impl CorpusArgs {
    pub fn open(&self, output: &Path) -> Result<Corpus> {
        let reader = self.input.reader(None);
        let counts = Counts::open_all(&self.counts, Some(output))?;
        let mut inputs: Vec<PathBuf> = counts.iter().filter_map(|counts| counts.path.clone()).collect();
        let mut texts: Vec<Text> = counts.into_iter().map(Text::Counts).collect();
        if let Some((source, target)) = self.pairs.paths() {
            inputs.extend([source.clone(), target.clone()]);
            texts.push(Text::Pairs { source: source.clone(), target: target.clone(), encoding: reader.encoding });
        } else if self.counts.is_empty() || !self.corpus.is_empty() {
            let files = files(&self.corpus)?;
            inputs.extend(files.iter().cloned());
            // What is made of part of the text must not replace a good file.
            texts.push(Text::Files { files, reader, strict: output.is_file() });
        } else if is_redirected() {
            note("with --counts, standard input is read only if `-` is given as the text");
        }
        inputs.extend(self.text.stopwords.clone());
        Ok(Corpus { texts, inputs })
    }

    /// Without flags, the text settings are those of the first counts, or suit the text.
    pub fn analyzer(&self, corpus: &Corpus) -> Result<Analyzer> {
        let reader = self.input.reader(None);
        match corpus.texts.first() {
            Some(Text::Counts(counts)) => self.text.applied_to(counts.analyzer()),
            Some(Text::Files { files, .. }) => self.text.analyzer_for(files, &reader),
            _ => self.text.analyzer_for(self.pairs.target.as_slice(), &reader),
        }
    }

    pub fn memory(&self, output: &Path) -> Result<Memory> {
        Memory::for_output(self.memory.map(|bytes| bytes as usize), self.temp_dir.clone(), output)
    }
}

/// Whether standard input is a pipe or a file, where the system has this link to it.
fn is_redirected() -> bool {
    let input = Path::new("/dev/stdin");
    input.is_file()
        || input
            .read_link()
            .and_then(|link| link.read_link())
            .is_ok_and(|end| end.to_string_lossy().starts_with("pipe:"))
}
