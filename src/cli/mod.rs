//! Flags, progress and exit codes, with one file a command.

mod clusters;
mod completions;
mod compress;
mod corpus;
mod count;
mod decode;
mod digest;
mod eval;
mod examples;
mod input;
mod man;
mod model;
mod output;
mod pairs;
mod progress;
mod shared;
mod stream;
mod summarize;
mod train;
mod training_report;
mod tsr;
mod tune;
mod tune_clusters;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::num::NonZeroUsize;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use unstem::{Error, Result};

use output::note;
// The Python binding reads, writes and reports as the command does.
pub use {decode::request, output::Output, output::check_distinct, progress::describe, shared::choose_analyzer};

/// Writes sentences back from their bare terms, and summarizes news with that.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Threads to use; never changes a result [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
enum Command {
    Summarize(summarize::Args),
    Digest(digest::Args),
    Compress(compress::Args),
    Tsr(tsr::Args),
    Decode(decode::Args),
    Train(train::Args),
    Count(count::Args),
    Tune(tune::Args),
    Pairs(pairs::Args),
    Model(model::Args),
    Eval(eval::Args),
    Completions(completions::Args),
    Man(man::Args),
}

fn definition() -> clap::Command {
    examples::with_examples(Cli::command())
}

/// Runs a command line, whose first word is the program's name, and gives its exit code.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::from_arg_matches(&definition().get_matches_from(words)).unwrap_or_else(|error| error.exit());
    match run(cli) {
        Ok(()) => 0,
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            note(format!("error: {error}"));
            1
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, NonZeroUsize::get));
    pool.use_current_thread().build_global().map_err(Error::invalid)?;
    match cli.command {
        Command::Decode(args) => decode::run(args),
        Command::Train(args) => train::run(args),
        Command::Count(args) => count::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Model(args) => model::run(args),
        Command::Pairs(args) => pairs::run(args),
        Command::Compress(args) => compress::run(args),
        Command::Tsr(args) => tsr::run(args),
        Command::Summarize(args) => summarize::run(args),
        Command::Digest(args) => digest::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Man(args) => man::run(args),
    }
}
