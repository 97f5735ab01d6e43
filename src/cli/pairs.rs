use std::fmt::Write;
use std::path::PathBuf;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use unstem::Result;
use unstem::input::{Layout, Passage, files};
use unstem::text::{Analyzer, fold, tokens};

use super::input::{InputArgs, note_fault, report};
use super::output::{Output, check_distinct};
use super::shared::{TextArgs, load_model};

/// Write the parallel corpus of stemmed and original sentences
#[derive(clap::Args)]
pub struct Args {
    /// Files or folders of text, JSON, CSV, SGML, feeds or web pages, packed or not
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
    /// Take the language and the stop list from this model
    #[arg(long, short, conflicts_with_all = ["lang", "stopwords"])]
    model: Option<PathBuf>,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Result<()> {
    let inputs = files(&args.corpus)?;
    let paths = [&args.source, &args.target].into_iter().chain(&args.alignment);
    check_distinct(inputs.iter().chain(&args.text.stopwords).chain(&args.model), paths.clone())?;
    let model = args.model.as_deref().map(load_model).transpose()?;
    let mut outputs = paths.map(|path| Output::create(path)).collect::<Result<Vec<_>>>()?;
    let mut analyzer = model.map(|model| model.analyzer().clone());
    let mut has_pairs = false;
    let omissions = args.input.reader(Some(Layout::Lines)).read(&inputs, |batch| {
        batch.faults.iter().for_each(note_fault);
        let analyzer = match &mut analyzer {
            Some(analyzer) => analyzer,
            None if batch.passages.is_empty() => return Ok(()),
            None => analyzer.insert(args.text.analyzer(&batch.opening())?),
        };
        let share_pairs = |share: &[Passage]| pairs(analyzer, share.iter().flat_map(Passage::sentences));
        for texts in batch.shares().map(share_pairs).collect::<Vec<_>>() {
            for (text, output) in texts.iter().zip(&mut outputs) {
                output.write(|writer| writer.write_all(text.as_bytes()))?;
                has_pairs = true;
            }
        }
        Ok(())
    })?;
    // If nothing could be read, the old files are better than empty ones.
    if has_pairs || omissions.faults == 0 {
        // All are written before any is replaced, so that a full disk leaves them parallel.
        outputs.iter_mut().try_for_each(Output::flush)?;
        outputs.into_iter().try_for_each(Output::finish)?;
    }
    report(omissions)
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
