use std::path::PathBuf;

use unstem::train::{Event, Training, count};
use unstem::{Error, Result};

use super::corpus::CorpusArgs;
use super::output::{Output, check_distinct};
use super::progress::Progress;

/// Read part of a corpus once, for `train --counts` to add to others
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,
    /// Where to write the counts
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let corpus = args.corpus.open(&args.output)?;
    check_distinct(&corpus.inputs, [&args.output])?;
    let mut output = Output::create(&args.output)?;
    let (analyzer, memory) = (args.corpus.analyzer(&corpus)?, args.corpus.memory(&args.output)?);
    let (training, mut progress) = (Training { analyzer, memory, ..Training::default() }, Progress::new());
    let counts = count(&corpus.texts, &training, &mut |event| match event {
        Event::Read { sentences: 0, .. } => Err(Error::invalid("the corpus is empty: it has no sentences to count")),
        event => progress.report(event),
    })?;
    output.write(|writer| counts.write(writer))?;
    output.finish()?;
    progress.finish(&args.output)
}
