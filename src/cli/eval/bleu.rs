use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::json;
use unstem::eval::{BleuReference, BleuStats};
use unstem::input::{Source, read_parallel};
use unstem::{Error, Result};

use super::report::{Format, print};

/// Score sentences against their originals with BLEU, however they are tokenised
#[derive(clap::Args)]
pub struct Args {
    /// The sentences to score, one a line; `-` for standard input
    output: PathBuf,
    /// The originals, line for line
    reference: PathBuf,
    /// Count a difference in capitals as an error
    #[arg(long)]
    cased: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: Args) -> Result<()> {
    let (outputs, references) = read_parallel(Source::open(&args.output)?, Source::open(&args.reference)?)?;
    let pairs: Vec<_> = outputs.lines().zip(references.lines()).collect();
    // The counts are whole numbers, so their sum is exact in any order.
    let stats: BleuStats =
        pairs.par_iter().map(|(output, reference)| BleuReference::new(reference, args.cased).stats(output)).sum();
    if stats.reference_length == 0.0 {
        return Err(Error::invalid(format!("{} has no sentences to score against", args.reference.display())));
    }
    let (bleu, penalty, length_ratio) = (stats.score(), stats.brevity_penalty(), stats.length_ratio());
    let precisions = stats.precisions().map(|precision| 100.0 * precision);
    let text = format!(
        "BLEU {bleu:.2} (precisions {}, brevity penalty {penalty:.3}, length ratio {length_ratio:.3})",
        precisions.map(|precision| format!("{precision:.1}")).join("/"),
    );
    let json =
        json!({"bleu": bleu, "precisions": precisions, "brevity_penalty": penalty, "length_ratio": length_ratio});
    let settings = json!({"cased": args.cased, "order": 4, "tokens": "split-at-punctuation", "smoothing": null});
    print(args.format, &text, json, settings)
}
