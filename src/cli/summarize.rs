use std::path::PathBuf;

use unstem::report::SummaryPage;
use unstem::summarize::{Focus, Method, Note, Rewrite};
use unstem::{Error, Result};

use super::clusters::ClusterArgs;
use super::output::Presentation;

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
    format: Option<Presentation>,
    #[command(flatten)]
    input: ClusterArgs,
}

pub fn run(args: Args) -> Result<()> {
    let covers = args.method == Method::Coverage;
    if !covers && (args.query.is_some() || !args.known.is_empty()) {
        return Err(Error::invalid("--query and --known need --method coverage"));
    }
    let usual = if args.input.clusters.is_some() { Presentation::Json } else { Presentation::Text };
    let (format, rewrite) = (args.format.unwrap_or(usual), args.rewrite.unwrap_or(Rewrite::Anchored));
    let known = if args.known.is_empty() { Vec::new() } else { args.input.read_whole(&args.known)? };
    args.input.run(args.method, format, |summarizer, id, cluster| {
        let query = args.query.clone().or_else(|| cluster.query().filter(|_| covers && !args.no_query));
        let focus = Focus { query: query.as_deref(), known: &known };
        let mut summary = summarizer.summarize_for(focus, &cluster.documents, rewrite)?;
        summary.notes.retain(|note| args.rewrite.is_some() || !matches!(note, Note::WholeSentences(_)));
        let text = match format.lines() {
            Some(lines) => lines.summary(id, &summary),
            None => SummaryPage {
                name: Some(id).filter(|&id| *id != "-".into()),
                headline: cluster.topic.as_deref(),
                query: focus.query,
                cutoffs: Some(&summarizer.cutoffs(focus, &cluster.documents, rewrite)?),
                ..SummaryPage::new(&summary, &cluster.documents)
            }
            .section(),
        };
        Ok((text, summary.notes))
    })
}
