use std::path::PathBuf;

use unstem::decode::Feature;
use unstem::input::{Layout, read_parallel};
use unstem::model::Model;
use unstem::summarize;
use unstem::train::Event;
use unstem::tune::{self, DevSet, Tuning, tune};
use unstem::{Error, Result};

use super::input::InputArgs;
use super::output::{Output, check_distinct, note};
use super::progress::describe;
use super::shared::{PairArgs, SearchArgs, load_model, read_dev};
use super::training_report::ReportArgs;
use super::tune_clusters;

/// Tune a model's weights for BLEU, or a summarizer's for ROUGE
#[derive(clap::Args)]
#[command(mut_group("tuned", |group| group.conflicts_with_all(["dev", "source"])))]
pub struct Args {
    /// The model to tune, or with --clusters to take idf from
    #[arg(long, short, required_unless_present = "clusters")]
    model: Option<PathBuf>,
    /// Sentences to tune on, which the model was not trained on
    #[arg(long, value_name = "CORPUS", required_unless_present_any = ["source", "clusters"], conflicts_with = "source")]
    dev: Option<PathBuf>,
    #[command(flatten)]
    pairs: PairArgs,
    /// [default: mert, or coverage with --clusters]
    #[arg(long, value_enum)]
    method: Option<Method>,
    /// Where to write the tuned model [default: in place], or the summarizer's weights
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    input: InputArgs,
    /// Set these features' weights to zero and tune the others, to measure what they add
    #[arg(long, value_name = "FEATURE", value_delimiter = ',', requires = "output", value_parser = feature)]
    without: Vec<Feature>,
    #[command(flatten)]
    search: SearchArgs,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    learning: tune_clusters::Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Minimum error rate training of a model, with exact line search
    Mert,
    /// Batch k-best MIRA for a model
    Mira,
    /// The coverage summarizer's term weights, from --clusters
    Coverage,
    /// The centroid summarizer's features, from --clusters
    Centroid,
}

pub fn run(args: Args) -> Result<()> {
    match (args.learning.clusters.is_empty(), args.method, &args.model, &args.output) {
        (true, None | Some(Method::Mert), Some(model), _) => tune_model(&args, model, tune::Method::Mert),
        (true, Some(Method::Mira), Some(model), _) => tune_model(&args, model, tune::Method::Mira),
        (false, None | Some(Method::Coverage | Method::Centroid), model, Some(output)) => {
            let is_centroid = matches!(args.method, Some(Method::Centroid));
            let method = if is_centroid { summarize::Method::Centroid } else { summarize::Method::Coverage };
            tune_clusters::run(&args.learning, method, model.as_ref(), output, &args.input.reader(None), args.seed)
        }
        _ => Err(Error::invalid(
            "--method centroid and coverage go with --clusters, and mert and mira with --dev or --source",
        )),
    }
}

fn feature(name: &str) -> Result<Feature, String> {
    Feature::ALL
        .into_iter()
        .find(|feature| feature.name() == name)
        .ok_or_else(|| format!("the features are {}", Feature::ALL.map(Feature::name).join(", ")))
}

fn tune_model(args: &Args, model: &PathBuf, method: tune::Method) -> Result<()> {
    let path = args.output.as_ref().unwrap_or(model);
    let inputs = [&args.dev, &args.pairs.source, &args.pairs.target].into_iter().flatten();
    check_distinct(inputs.clone(), [path])?;
    let mut report = args.report.open(inputs.chain([model]), path)?;
    // The built-in model cannot be replaced, and so needs an output.
    let model = if args.output.is_some() { load_model(model) } else { Model::open(model) }?;
    let reader = args.input.reader(Some(Layout::Lines));
    let dev = match (&args.dev, args.pairs.paths()) {
        (Some(dev), _) => read_dev(model.analyzer(), dev, &reader)?,
        (_, Some((source, target))) => {
            let (source, target) = read_parallel(reader.open(source)?, reader.open(target)?)?;
            DevSet::from_pairs(source.lines().zip(target.lines()))
        }
        _ => DevSet::default(),
    };
    if dev.skipped > 0 {
        note(format!("skipped {} pairs with an empty side", dev.skipped));
    }
    model.verify()?;
    let mut output = Output::create(path)?;
    let tuning = Tuning { method, seed: args.seed, without: args.without.clone(), decoding: args.search.settings() };
    report.note(&Event::Examples { pairs: dev.pairs(), are_trained_on: false });
    let tuned = tune(&model, &dev, &tuning, &mut |progress| {
        report.note(&Event::Tuning(progress));
        note(describe(progress));
        Ok(())
    })?;
    output.write(|writer| tuned.write(writer))?;
    output.finish()?;
    note(format!("wrote {}", path.display()));
    report.finish(&tuned, path, tuning.decoding)
}
