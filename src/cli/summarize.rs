use std::path::PathBuf;

use unstem::input::Cluster;
use unstem::report::Format;
use unstem::summarize::{Focus, Method, Note, Rewrite, Summarizer};
use unstem::{Error, Result};

use super::clusters::ClusterArgs;

/// Summarize articles about one story
#[derive(clap::Args)]
pub struct Args {
    /// How to choose the content
    #[arg(long, value_enum, default_value = "coverage")]
    method: Method,
    /// How to word the content [default: anchored, or none for a language other than English]
    #[arg(long, value_enum)]
    rewrite: Option<Rewrite>,
    /// What the summary should be about [default: with --clusters, each cluster's topic and narrative]
    #[arg(long, value_name = "TEXT")]
    query: Option<String>,
    /// Ignore the topics and narratives of --clusters
    #[arg(long, conflicts_with = "query")]
    no_query: bool,
    /// Earlier articles, whose news is left out
    #[arg(long, value_name = "PATH", num_args = 1..)]
    known: Vec<PathBuf>,
    /// [default: text, or json with --clusters]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    input: ClusterArgs,
}

pub fn run(args: Args) -> Result<()> {
    let covers = args.method == Method::Coverage;
    if !covers && (args.query.is_some() || !args.known.is_empty()) {
        return Err(Error::invalid("--query and --known need --method coverage"));
    }
    let format = args.format.unwrap_or(if args.input.clusters.is_some() { Format::Json } else { Format::Text });
    let known = if args.known.is_empty() { Vec::new() } else { args.input.read_whole(&args.known)? };
    let summarize = |summarizer: &mut Summarizer, cluster: &Cluster| {
        let query = args.query.clone().or_else(|| cluster.query().filter(|_| covers && !args.no_query));
        let focus = Focus { query: query.as_deref(), known: &known };
        let mut summary =
            summarizer.summarize_for(focus, &cluster.documents, args.rewrite.unwrap_or(Rewrite::Anchored))?;
        summary.notes.retain(|note| args.rewrite.is_some() || !matches!(note, Note::WholeSentences(_)));
        Ok(summary)
    };
    args.input.run(args.method, format, summarize, |id, summary| format.summary(id, summary))
}
