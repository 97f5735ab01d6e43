//! `unstem tune --clusters`: learns the summarizer's weights.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Deserialize;
use unstem::Result;
use unstem::input::{Document, Layout, Reader, Source, json_lines};
use unstem::model::Model;
use unstem::summarize::{Example, Learner, Method, Settings, Weights};

use super::clusters::TunedArgs;
use super::output::{Output, check_distinct, note};
use super::shared::load_model;

#[derive(clap::Args)]
#[group(id = "learning")]
#[command(next_help_heading = "Summarizer weights")]
pub struct Args {
    /// Learn a summarizer's weights, from clusters with `references`
    #[arg(long, value_name = "SET.jsonl", num_args = 1.., requires = "output")]
    #[arg(conflicts_with_all = ["dev", "source", "target", "beam", "distortion_limit", "report"])]
    pub clusters: Vec<PathBuf>,
    /// For centroid, the length of the summaries [default: that of each cluster's longest reference]
    #[arg(long, value_name = "N", conflicts_with_all = ["dev", "source"])]
    words: Option<NonZeroUsize>,
    #[command(flatten)]
    tuned: TunedArgs,
}

#[derive(Deserialize)]
struct ReferencedCluster {
    documents: Vec<Document>,
    references: Option<Vec<String>>,
}

pub fn run(
    args: &Args,
    method: Method,
    model: Option<&PathBuf>,
    output: &PathBuf,
    reader: &Reader,
    seed: u64,
) -> Result<()> {
    check_distinct(args.clusters.iter().chain(model).chain(&args.tuned.weights), [output])?;
    let layout = reader.layout.unwrap_or(Layout::Prose);
    let settings = Settings { layout, ..args.tuned.settings(method, Weights::GENERIC)? };
    let model = model.map_or_else(Model::builtin, |path| load_model(path))?;
    let examples = args.clusters.iter().map(|set| read_examples(reader.open(set)?)).collect::<Result<Vec<_>>>()?;
    let examples: Vec<Example> = examples.into_iter().flatten().collect();
    let mut file = Output::create(output)?;
    let words = args.words.map(NonZeroUsize::get);
    let learner = Learner { analyzer: model.analyzer(), idf: Some(&model), settings: &settings, words, seed };
    if method == Method::Coverage {
        let weights =
            learner.learn_coverage(&examples, |round, loss| note(format!("round {round}: loss {loss:.4}")))?;
        file.line(weights.to_json())?;
        file.finish()?;
        note(format!("wrote {}: learned from {} clusters", output.display(), examples.len()));
        return Ok(());
    }
    let best =
        learner.learn(&examples, |round, scored| note(format!("round {round}: ROUGE-2 {:.4}", scored.rouge_2)))?;
    file.line(format!("{:#}", best.weights.to_json()))?;
    file.finish()?;
    note(format!(
        "wrote {}: ROUGE-2 {:.4} on its {} training clusters",
        output.display(),
        best.rouge_2,
        examples.len()
    ));
    Ok(())
}

fn read_examples(mut source: Source) -> Result<Vec<Example>> {
    let clusters = json_lines::<ReferencedCluster>(&mut source)?;
    let example = |(line, ReferencedCluster { documents, references })| Example {
        name: format!("{}, line {line}", source.name()),
        documents,
        references: references.unwrap_or_default(),
    };
    Ok(clusters.into_iter().map(example).collect())
}
