use unstem::Result;
use unstem::report::Format;

use super::clusters::ClusterArgs;

/// Write the salient terms of a story, one sentence's a line, for `unstem decode` to rebuild
#[derive(clap::Args)]
pub struct Args {
    /// Write stems, not the words as they were written
    #[arg(long)]
    stemmed: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    input: ClusterArgs,
}

pub fn run(args: Args) -> Result<()> {
    let format = args.format;
    args.input.run(
        format,
        |summarizer, documents| summarizer.tsr(documents),
        |id, summary| format.tsr(id, summary, args.stemmed),
    )
}
