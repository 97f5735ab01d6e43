use unstem::Result;
use unstem::report::Format;
use unstem::summarize::Rewrite;

use super::clusters::ClusterArgs;

/// Summarize articles about one story
#[derive(clap::Args)]
pub struct Args {
    /// How to word the content
    #[arg(long, value_enum, default_value = "none")]
    rewrite: Rewrite,
    /// [default: text, or json with --clusters]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    input: ClusterArgs,
}

pub fn run(args: Args) -> Result<()> {
    let format = args.format.unwrap_or(if args.input.clusters.is_some() { Format::Json } else { Format::Text });
    args.input.run(
        format,
        |summarizer, documents| summarizer.summarize(documents, args.rewrite),
        |id, summary| format.summary(id, summary),
    )
}
