use std::fmt::Write;
use std::path::PathBuf;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use unstem::Result;
use unstem::input::{Layout, Passages, files, opening};
use unstem::model::Model;
use unstem::text::{Analyzer, fold, tokens};

use super::output::{Output, check_distinct};
use super::shared::TextArgs;

/// Write the parallel corpus of stemmed and original sentences
#[derive(clap::Args)]
pub struct Args {
    /// Text files or folders: plain, gzip or zstd
    corpus: Vec<PathBuf>,
    /// Where to write each sentence's stems
    #[arg(long, value_name = "FILE")]
    source: PathBuf,
    /// Where to write each sentence's tokens, in lower case
    #[arg(long, value_name = "FILE")]
    target: PathBuf,
    /// Where to write the links between them, as `source-target` positions from 0
    #[arg(long, value_name = "FILE")]
    alignment: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "lines")]
    layout: Layout,
    /// Take the language and the stop list from this model
    #[arg(long, short, conflicts_with_all = ["lang", "stopwords"])]
    model: Option<PathBuf>,
    #[command(flatten)]
    text: TextArgs,
}

pub fn run(args: Args) -> Result<()> {
    let inputs = files(&args.corpus)?;
    let paths = [&args.source, &args.target].into_iter().chain(&args.alignment);
    check_distinct(inputs.iter().chain(&args.text.stopwords).chain(&args.model), paths.clone())?;
    let model = args.model.as_deref().map(Model::open).transpose()?;
    let mut outputs = paths.map(|path| Output::create(path)).collect::<Result<Vec<_>>>()?;
    let mut passages = Passages::new(inputs, Some(args.layout));
    let mut next = passages.next_batch()?;
    let analyzer = match model {
        Some(model) => model.analyzer().clone(),
        None => args.text.analyzer(&opening(next.as_deref().unwrap_or_default()))?,
    };
    while let Some(batch) = next {
        let written: Vec<_> = batch.par_iter().map(|passage| pairs(&analyzer, passage.sentences())).collect();
        for texts in written {
            for (text, output) in texts.iter().zip(&mut outputs) {
                output.write(|writer| writer.write_all(text.as_bytes()))?;
            }
        }
        next = passages.next_batch()?;
    }
    outputs.into_iter().try_for_each(Output::finish)
}

/// The source, target and alignment lines of some sentences.
fn pairs<'a>(analyzer: &Analyzer, sentences: impl Iterator<Item = &'a str>) -> [String; 3] {
    let mut analysed = FxHashMap::default();
    let mut texts = <[String; 3]>::default();
    for sentence in sentences {
        let [source, target, alignment] = &mut texts;
        let mut terms = 0;
        for (position, token) in tokens(sentence).enumerate() {
            let (word, term) = analysed.entry(token.text).or_insert_with(|| {
                let word = fold(token.text);
                let term = analyzer.term(&word);
                (word, term)
            });
            target.extend([word, " "]);
            if let Some(term) = term {
                source.extend([term, " "]);
                let _ = write!(alignment, "{terms}-{position} ");
                terms += 1;
            }
        }
        for text in &mut texts {
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
    }
    texts
}
