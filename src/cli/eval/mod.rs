//! The measures, with one file a subcommand.

mod be;
mod bleu;
mod perplexity;
mod pyramid;
mod report;
mod rouge;
mod rouge_script;
mod scores;

use unstem::Result;

/// Score sentences, summaries or a model
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    measure: Measure,
}

#[derive(clap::Subcommand)]
enum Measure {
    Bleu(bleu::Args),
    Perplexity(perplexity::Args),
    Rouge(Box<rouge::Args>),
    Be(be::Args),
    Pyramid(pyramid::Args),
}

pub fn run(args: Args) -> Result<()> {
    match args.measure {
        Measure::Bleu(args) => bleu::run(args),
        Measure::Perplexity(args) => perplexity::run(args),
        Measure::Rouge(args) => rouge::run(*args),
        Measure::Be(args) => be::run(args),
        Measure::Pyramid(args) => pyramid::run(args),
    }
}
