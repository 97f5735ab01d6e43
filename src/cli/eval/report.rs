//! Prints a score together with the settings that produced it.

use serde_json::Value;
use unstem::Result;

use crate::cli::output::Output;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// Prints the lines of `text` or the object `json`, followed by the object `settings`.
pub fn print(format: Format, text: &str, mut json: Value, mut settings: Value) -> Result<()> {
    settings["version"] = env!("CARGO_PKG_VERSION").into();
    let mut output = Output::stdout();
    match format {
        Format::Text => output.line(format_args!("{}\nsettings: {}", text.trim_end(), signature(&settings)))?,
        Format::Json => {
            json["settings"] = settings;
            output.line(json)?;
        }
    }
    output.finish()
}

fn signature(settings: &Value) -> String {
    let pairs = settings.as_object().into_iter().flatten().map(|(name, value)| match value {
        Value::Null => format!("{name}=none"),
        Value::String(text) => format!("{name}={text}"),
        _ => format!("{name}={value}"),
    });
    pairs.collect::<Vec<_>>().join(" ")
}
