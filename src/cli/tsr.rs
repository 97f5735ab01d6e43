use unstem::Result;
use unstem::report::Format;
use unstem::summarize::Method;

use super::clusters::ClusterArgs;

/// Write the salient terms of a story, one sentence's a line, for `unstem decode` to rebuild
#[derive(clap::Args)]
pub struct Args {
    /// How to choose the content
    #[arg(long, value_enum, default_value = "lsa")]
    method: Method,
    /// Write stems, not the words as they were written
    #[arg(long)]
    stemmed: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    input: ClusterArgs,
}

pub fn run(args: Args) -> Result<()> {
    args.input.run(args.method, args.format.into(), |summarizer, id, cluster| {
        let tsr = summarizer.tsr(&cluster.documents)?;
        Ok((args.format.tsr(id, &tsr, args.stemmed), tsr.notes))
    })
}
