use std::path::PathBuf;

use unstem::Result;
use unstem::input::{Layout, read_parallel};
use unstem::model::Model;
use unstem::tune::{DevSet, Method, Tuning, tune};

use super::output::{Output, check_distinct, note};
use super::progress::describe;
use super::shared::{PairArgs, SearchArgs, read_dev};

/// Tune a model's weights for BLEU
#[derive(clap::Args)]
pub struct Args {
    /// The model to tune
    #[arg(long, short)]
    model: PathBuf,
    /// Sentences to tune on, which the model was not trained on
    #[arg(long, value_name = "CORPUS", required_unless_present = "source", conflicts_with = "source")]
    dev: Option<PathBuf>,
    #[command(flatten)]
    pairs: PairArgs,
    #[arg(long, value_enum, default_value = "mert")]
    method: Method,
    /// Where to write the tuned model [default: in place]
    #[arg(long, short, value_name = "MODEL")]
    output: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "lines")]
    layout: Layout,
    #[command(flatten)]
    search: SearchArgs,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(args: Args) -> Result<()> {
    let path = args.output.as_ref().unwrap_or(&args.model);
    check_distinct([&args.dev, &args.pairs.source, &args.pairs.target].into_iter().flatten(), [path])?;
    let model = Model::open(&args.model)?;
    let dev = match (&args.dev, args.pairs.paths()) {
        (Some(dev), _) => read_dev(model.analyzer(), dev, args.layout)?,
        (_, Some((source, target))) => {
            let (source, target) = read_parallel(source, target)?;
            DevSet::from_pairs(source.lines().zip(target.lines()), None)
        }
        _ => DevSet::default(),
    };
    if dev.skipped > 0 {
        note(format!("skipped {} pairs with an empty side", dev.skipped));
    }
    model.verify()?;
    let mut output = Output::create(path)?;
    let tuning = Tuning { method: args.method, seed: args.seed, decoding: args.search.settings() };
    let best = tune(&model, &dev, &tuning, &mut |round| note(describe(&round)))?;
    let tuned = model.with_weights(&best.weights)?;
    output.write(|writer| tuned.write(writer))?;
    output.finish()?;
    note(format!("wrote {} with the weights of {}", path.display(), describe(&best)));
    Ok(())
}
