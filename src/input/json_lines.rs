//! JSON Lines: one record a line.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Source;
use crate::{Error, Result};

/// A value that names a record, and so must keep every digit. A whole number past 64 bits becomes a string.
#[derive(Deserialize)]
#[serde(try_from = "Box<RawValue>")]
pub(crate) struct Label(pub Value);

impl TryFrom<Box<RawValue>> for Label {
    type Error = &'static str;

    fn try_from(raw: Box<RawValue>) -> Result<Self, Self::Error> {
        let value: Value = serde_json::from_str(raw.get()).map_err(|_| "the id is too large or too deeply nested")?;
        let is_whole = !raw.get().contains(['.', 'e', 'E']);
        Ok(Self(if value.is_f64() && is_whole { raw.get().into() } else { value }))
    }
}

/// The record on line `number` of `file`, or `None` if the line is blank.
pub fn json_line<T: DeserializeOwned>(file: &str, number: usize, line: &str) -> Result<Option<T>> {
    // Files joined with `cat` keep their byte-order marks.
    let line = line.trim_start_matches('\u{feff}');
    if line.trim().is_empty() {
        return Ok(None);
    }
    serde_json::from_str(line).map(Some).map_err(|error| {
        let is_record = error.is_data() && !line.trim_start().starts_with('[');
        let hint = if is_record { "" } else { "; each line must hold one whole JSON record" };
        Error::line(file, number, format!("{}{hint}", json_problem(&error)))
    })
}

/// Every record of a source, with its line number.
pub fn json_lines<T: DeserializeOwned>(source: &mut Source) -> Result<Vec<(usize, T)>> {
    let file = source.name().to_owned();
    let mut records = Vec::new();
    source.for_each_line(|number, line| {
        records.extend(json_line(&file, number, line)?.map(|record| (number, record)));
        Ok(())
    })?;
    Ok(records)
}

/// The parser's message without its line number, which counts from the start of the text that it was given.
pub(crate) fn json_problem(error: &serde_json::Error) -> String {
    error.to_string().replace(&format!(" at line {} column ", error.line()), " at column ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Record {
        id: u32,
    }

    fn read(text: &'static str) -> Result<Vec<(usize, Record)>> {
        json_lines(&mut Source::new("set.jsonl", text.as_bytes())?)
    }

    #[test]
    fn skips_blank_lines_and_keeps_line_numbers() {
        let records = read("{\"id\": 7}\r\n \r\n\u{feff}{\"id\": 8, \"more\": null}").unwrap();
        assert_eq!(records, [(1, Record { id: 7 }), (3, Record { id: 8 })]);
    }

    #[test]
    fn an_error_names_the_file_and_line() {
        let problem = |text| read(text).unwrap_err().to_string();
        assert_eq!(problem("{\"id\": 7}\n{}"), "set.jsonl, line 2: missing field `id` at column 2");
        assert!(problem("{\n\"id\": 7}").ends_with("each line must hold one whole JSON record"));
    }
}
