use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::json;
use unstem::eval::{Likelihood, Perplexity};
use unstem::input::{Layout, files};
use unstem::{Error, Result};

use super::report::{Format, print};
use crate::cli::input::InputArgs;
use crate::cli::shared::ModelArgs;

/// Measure how well a model's n-grams predict text
#[derive(clap::Args)]
pub struct Args {
    /// Text files or folders
    corpus: Vec<PathBuf>,
    #[command(flatten)]
    model: ModelArgs,
    /// Take the tokens as they are, between spaces and with their capitals, as KenLM does
    #[arg(long)]
    tokenized: bool,
    #[command(flatten)]
    input: InputArgs,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: Args) -> Result<()> {
    let model = args.model.load()?;
    let mut parts = Vec::new();
    let mut workers: Vec<_> =
        (0..rayon::current_num_threads()).map(|_| Perplexity::new(&model, args.tokenized)).collect();
    args.input.reader(Some(Layout::Lines)).read(&files(&args.corpus)?, |batch| {
        parts.par_extend(
            batch.shares().zip(&mut workers).flat_map_iter(|(passages, worker)| {
                passages.iter().map(|passage| worker.likelihood(passage.sentences()))
            }),
        );
        batch.faults.into_iter().next().map_or(Ok(()), Err)
    })?;
    let total: Likelihood = parts.into_iter().sum::<Result<_>>()?;
    if total.sentences == 0 {
        return Err(Error::invalid("the text is empty: it has no sentences to score"));
    }
    let (all, known) = (total.perplexity(), total.perplexity_without_unknown());
    let Likelihood { sentences, tokens, log10, unknown_tokens, .. } = total;
    let text = format!(
        "perplexity {all:.3} ({known:.3} without unknown words; {sentences} sentences, {tokens} tokens, {unknown_tokens} unknown, log10 probability {log10:.4})"
    );
    let json = json!({
        "perplexity": all, "perplexity_without_unknown": known, "sentences": sentences, "tokens": tokens,
        "unknown": unknown_tokens, "log10_probability": log10,
    });
    print(args.format, &text, json, json!({"model": args.model.name(), "tokenized": args.tokenized}))
}
