use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::json;
use unstem::Result;
use unstem::eval::{BasicElements, Spelling};

use super::report::Format;
use super::scores::{ScoreArgs, Scored};

/// Score parsed summaries against parsed references with Basic Elements
#[derive(clap::Args)]
pub struct Args {
    /// A CoNLL-U file, or a folder of them
    #[arg(long, value_name = "PATH")]
    summaries: PathBuf,
    /// CoNLL-U files or folders; an id is a file's name, or a `# newdoc id`, up to the first dot
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    references: Vec<PathBuf>,
    /// Which spelling of a word is compared, always in lower case
    #[arg(long, value_enum, default_value = "lemma")]
    spelling: Spelling,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    scores: ScoreArgs,
}

pub fn run(args: Args) -> Result<()> {
    let measure = BasicElements { spelling: args.spelling, pooling: args.scores.pooling() };
    let read = |path: &Path| {
        let topics = BasicElements::read_topics(path, &args.references)?;
        let scores = topics.par_iter().map(|topic| measure.score(&topic.summary, &topic.references).into()).collect();
        Ok(Scored::new(topics, scores))
    };
    let (names, settings) = (BasicElements::MEASURES.map(String::from), json!({"spelling": args.spelling}));
    args.scores.report(&names, &read(&args.summaries)?, args.scores.rival(read)?, args.format, settings)
}
