use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::json;
use unstem::input::{Layout, Source, json_lines};
use unstem::summarize::{Compressed, Compressor, CutWeights, Length, Shortening};
use unstem::text::Language;
use unstem::{Error, Result};

use super::input::EncodingArgs;
use super::output::{Output, note};
use super::shared::{Format, ModelArgs};
use super::stream::stream;

/// Shorten English sentences without changing what they claim
#[derive(clap::Args)]
pub struct Args {
    /// Sentences, one a line
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The most words in a sentence
    #[arg(long, value_name = "N")]
    words: Option<NonZeroUsize>,
    /// The most of its words that a sentence keeps, from 0 to 1
    #[arg(long, value_name = "R", value_parser = ratio, default_value_t = 0.7, conflicts_with = "words")]
    ratio: f64,
    #[arg(long, value_enum, default_value = "lines")]
    layout: Layout,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    decoding: EncodingArgs,
    /// Read {"sentence", "compressions"} lines instead, and write the content of models/cut-weights.json
    #[arg(long, conflicts_with_all = ["words", "ratio", "layout", "format", "model"])]
    learn: bool,
}

fn ratio(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|ratio| *ratio > 0.0 && *ratio <= 1.0).ok_or("expected a number above 0 and at most 1")
}

/// Writes one line for each sentence, and a note if any stay too long.
pub fn run(args: Args) -> Result<()> {
    if args.learn {
        return learn(&mut Source::open_as(&args.file, args.decoding.encoding)?);
    }
    let (model, weights) = (args.model.load()?, CutWeights::builtin());
    if *model.analyzer().language() != Language::english() {
        return Err(Error::invalid(format!("compress needs an English model, and {} is not one", args.model.name())));
    }
    let length = args.words.map_or(Length::Ratio(args.ratio), |words| Length::Words(words.get()));
    let answer = |sentence: &str, short: Compressed| match args.format {
        Format::Text => (short.text, short.fits),
        Format::Json => (
            json!({ "text": short.text, "source": sentence, "kept": short.kept, "fits": short.fits }).to_string(),
            short.fits,
        ),
    };
    let mut too_long = 0;
    let mut write = |output: &mut Output, (line, fits): (String, bool)| {
        too_long += usize::from(!fits);
        output.line(line)
    };
    let mut source = Source::open_as(&args.file, args.decoding.encoding)?;
    if args.layout == Layout::Lines {
        let answer = |compressor: &mut Compressor, _, line: &str| {
            compressor.compress(line, length).map(|short| answer(line, short))
        };
        stream(&mut source, || Compressor::new(&model, &weights), answer, |output, answer| write(output, answer?))?;
    } else {
        let (text, mut output) = (source.read_to_string()?, Output::stdout());
        for (sentence, short) in Compressor::new(&model, &weights).compress_prose(&text, length) {
            write(&mut output, answer(sentence, short))?;
        }
        output.finish()?;
    }
    if too_long > 0 {
        note(format!("note: sentences left longer than asked, as no safe form is that short: {too_long}"));
    }
    Ok(())
}

fn learn(source: &mut Source) -> Result<()> {
    let examples: Vec<Shortening> = json_lines(source)?.into_iter().map(|(_, example)| example).collect();
    let mut output = Output::stdout();
    output.line(CutWeights::learn(&examples)?.to_json())?;
    output.finish()
}
