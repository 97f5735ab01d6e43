//! Prints a score together with the settings that produced it.

use serde_json::Value;
use unstem::Result;

use crate::cli::output::Output;
pub use crate::cli::shared::Format;

/// Prints the lines of `text` or the object `json`, followed by the object `settings`.
pub fn print(format: Format, text: &str, mut json: Value, settings: Value) -> Result<()> {
    let mut output = Output::stdout();
    match format {
        Format::Text => output.line(format_args!("{}\n{}", text.trim_end(), signature(settings)))?,
        Format::Json => {
            json["settings"] = with_version(settings);
            output.line(json)?;
        }
    }
    output.finish()
}

/// The settings as one line of text.
pub fn signature(settings: Value) -> String {
    let settings = with_version(settings);
    let pairs = settings.as_object().into_iter().flatten().map(|(name, value)| match value {
        Value::Null => format!("{name}=none"),
        Value::String(text) => format!("{name}={text}"),
        _ => format!("{name}={value}"),
    });
    format!("settings: {}", pairs.collect::<Vec<_>>().join(" "))
}

fn with_version(mut settings: Value) -> Value {
    settings["version"] = env!("CARGO_PKG_VERSION").into();
    settings
}

/// Rows of cells as lines, with the columns aligned.
pub fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells: String = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  ")).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}
