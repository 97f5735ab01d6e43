use std::path::PathBuf;

use unstem::Result;
use unstem::input::{Layout, Reader};
use unstem::train::{Dev, FeatureSet, Training, train};
use unstem::tune::Tuning;

use super::corpus::CorpusArgs;
use super::output::{Output, check_distinct};
use super::progress::Progress;
use super::shared::{ModelArgs, read_dev};
use super::training_report::ReportArgs;

/// Learn a model from news text
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,
    /// Where to write the model
    #[arg(long, short, value_name = "MODEL")]
    output: PathBuf,
    #[command(flatten)]
    report: ReportArgs,
    /// Sentences to tune on, one a line [default: about 2,000, held out of the corpus]
    #[arg(long, value_name = "CORPUS")]
    dev: Option<PathBuf>,
    /// Adapt this model, or `built-in`, to the corpus; a few thousand sentences are enough
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["order", "features", "max_size", "TextArgs"])]
    base: Option<PathBuf>,
    /// Keep the default weights, even with --dev, and hold nothing out
    #[arg(long)]
    no_tune: bool,
    /// The longest n-gram of the language model
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(2..=7))]
    order: u8,
    #[arg(long, value_enum, default_value = "full")]
    features: FeatureSet,
    /// Drop rare words, phrases and n-grams until the model fits, such as 8M
    #[arg(long, value_name = "SIZE", value_parser = |size: &str| parse_size::parse_size(size))]
    max_size: Option<u64>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(args: Args) -> Result<()> {
    let (reader, memory) = (args.corpus.input.reader(None), args.corpus.memory(&args.output)?);
    let corpus = args.corpus.open(&args.output)?;
    let inputs = corpus.inputs.iter().chain(&args.dev).chain(&args.base);
    check_distinct(inputs.clone(), [&args.output])?;
    let mut report = args.report.open(inputs, &args.output)?;
    let mut output = Output::create(&args.output)?;
    let base = args.base.clone().map(|path| ModelArgs { model: Some(path) }.load()).transpose()?;
    let analyzer = base.as_ref().map_or_else(|| args.corpus.analyzer(&corpus), |base| Ok(base.analyzer().clone()))?;
    let dev = match &args.dev {
        _ if args.no_tune => Dev::None,
        Some(path) => Dev::Given(read_dev(&analyzer, path, &Reader { layout: Some(Layout::Lines), ..reader })?),
        None => Dev::HoldOut,
    };
    let tuning = Tuning { seed: args.seed, ..Tuning::default() };
    let training = Training {
        base,
        analyzer,
        order: args.order.into(),
        features: args.features,
        dev,
        tuning,
        memory: memory.clone(),
        max_size: args.max_size.map(|size| size as usize),
    };
    let mut progress = Progress::new();
    let model = train(&corpus.texts, training, &mut |event| {
        report.note(&event);
        progress.report(event)
    })?;
    output.write(|writer| model.write(writer))?;
    // Freeing a large model takes about as long as the disk does.
    let is_wanted = report.is_wanted();
    let (written, model) = rayon::join(|| output.finish(), || is_wanted.then_some(model));
    written?;
    let finished = progress.finish(&args.output);
    model.map_or(Ok(()), |model| report.finish(&model, &args.output, Default::default())).and(finished)
}
