use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use unstem::decode::Task;
use unstem::input::Source;
use unstem::model::Model;
use unstem::{Error, Result};

use super::output::{Output, check_distinct};
use super::shared::{Format, ModelArgs};

/// Look into a model, or exchange its tables with KenLM and Moses
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print a model's settings, sizes and weights
    Inspect {
        #[command(flatten)]
        model: Which,
        #[arg(long, value_enum, default_value = "text")]
        format: Format,
    },
    /// Check every byte of a model against its checksums
    Verify {
        #[command(flatten)]
        model: Which,
    },
    /// Write the language model as an ARPA file, or the phrase table as Moses's; a name in .gz packs it
    Export {
        #[command(flatten)]
        model: Which,
        #[command(flatten)]
        tables: Tables,
    },
    /// Copy a model, with its tables replaced by an ARPA file or a Moses phrase table
    Import {
        #[command(flatten)]
        model: Which,
        #[command(flatten)]
        tables: Tables,
        /// Where to write the new model
        #[arg(long, short, value_name = "MODEL")]
        output: PathBuf,
    },
}

#[derive(clap::Args)]
struct Which {
    /// The same as --model
    #[arg(value_name = "MODEL", conflicts_with = "model")]
    path: Option<PathBuf>,
    #[command(flatten)]
    flag: ModelArgs,
}

impl Which {
    fn args(self) -> ModelArgs {
        ModelArgs { model: self.path.or(self.flag.model) }
    }
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct Tables {
    /// An ARPA language model
    #[arg(long, value_name = "FILE")]
    arpa: Option<PathBuf>,
    /// A phrase table in Moses's text format
    #[arg(long, value_name = "FILE")]
    phrase_table: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    match args.action {
        Action::Inspect { model, format } => inspect(&model.args().load()?, format),
        Action::Verify { model } => {
            let model = model.args();
            model.load()?.verify()?;
            let mut output = Output::stdout();
            output.line(format_args!("{}: ok", model.name()))?;
            output.finish()
        }
        Action::Export { model, tables } => {
            let model = model.args();
            check_distinct(&model.model, tables.arpa.iter().chain(&tables.phrase_table))?;
            let model = model.load()?;
            model.verify()?;
            if let Some(path) = &tables.arpa {
                export(path, |writer| model.export_arpa(writer))?;
            }
            tables.phrase_table.map_or(Ok(()), |path| export(&path, |writer| model.export_phrase_table(writer)))
        }
        Action::Import { model, tables, output } => {
            let model = model.args();
            check_distinct([&model.model, &tables.arpa, &tables.phrase_table].into_iter().flatten(), [&output])?;
            let mut model = model.load()?;
            if let Some(path) = &tables.phrase_table {
                model = model.import_phrase_table(&mut Source::open(path)?)?;
            }
            if let Some(path) = &tables.arpa {
                model = model.import_arpa(&mut Source::open(path)?)?;
            }
            let model = model.with_weights(Task::Stems, &model.weights(Task::Stems))?;
            Output::write_file(&output, |writer| model.write(writer))
        }
    }
}

fn export(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if path.extension().is_none_or(|extension| extension != "gz") {
        return Output::write_file(path, write);
    }
    Output::write_file(path, |file| {
        let mut packed = BufWriter::new(GzEncoder::new(file, Compression::fast()));
        write(&mut packed)?;
        packed.into_inner().map_err(io::IntoInnerError::into_error)?.finish().map(drop)
    })
}

fn inspect(model: &Model, format: Format) -> Result<()> {
    let text = serde_json::to_string(&model.describe()?).map_err(Error::invalid)?;
    let mut output = Output::stdout();
    if format == Format::Json {
        output.line(text)?;
    } else if let Ok(Value::Object(fields)) = serde_json::from_str(&text) {
        for (name, value) in fields {
            match value {
                Value::Object(parts) => {
                    output.line(format_args!("{name}:"))?;
                    parts.iter().try_for_each(|(name, value)| output.line(format_args!("  {name}: {value}")))?;
                }
                Value::String(value) => output.line(format_args!("{name}: {value}"))?,
                value => output.line(format_args!("{name}: {value}"))?,
            }
        }
    }
    output.finish()
}
