use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use unstem::eval::pyramid::{Annotation, Pyramid, PyramidScore};
use unstem::input::{Source, files};
use unstem::{Error, Result};

use super::report::{Format, print, table};
use crate::cli::output::note;

/// Give annotated summaries their original and modified pyramid scores
#[derive(clap::Args)]
pub struct Args {
    /// DUCView .pan files, JSON of `{"id", "units", "unmatched"}`, or folders of .pan, .json and .jsonl files
    annotations: Vec<PathBuf>,
    /// For annotations without a pyramid of their own: a .pyr file, or JSON of `{"references", "weights"}`
    #[arg(long, value_name = "FILE")]
    pyramid: Option<PathBuf>,
    /// The number of references behind the pyramid [default: as the pyramid says]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    reference_count: Option<u32>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: Args) -> Result<()> {
    let given = args.pyramid.as_deref().map(|path| Pyramid::read(&mut Source::open(path)?)).transpose()?;
    let mut scores = Vec::new();
    let mut has_guessed = false;
    for path in files(&args.annotations)?.iter().filter(|path| args.is_annotation(path)) {
        for annotation in Annotation::read(&mut Source::open(path)?)? {
            let mut pyramid = pyramid_of(&annotation, given.as_ref())?.clone();
            pyramid.references = args.reference_count.or(pyramid.references);
            has_guessed |= pyramid.references.is_none();
            let score = pyramid.score(&annotation)?;
            scores.push((annotation.id, score));
        }
    }
    if scores.is_empty() {
        return Err(Error::invalid("found no .pan, .json or .jsonl file to score"));
    }
    if has_guessed {
        note("warning: took a pyramid's heaviest weight for its number of references; --reference-count sets it");
    }
    report(&scores, args.format)
}

impl Args {
    /// Folders hold pyramids and notes too. A file that is named is always read.
    fn is_annotation(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_pyramid =
            || self.pyramid.as_ref().is_some_and(|pyramid| pyramid.canonicalize().ok() == path.canonicalize().ok());
        self.annotations.is_empty()
            || self.annotations.iter().any(|named| named == path)
            || ["pan", "json", "jsonl"].iter().any(|&known| extension == known) && !is_pyramid()
    }
}

fn pyramid_of<'a>(annotation: &'a Annotation, given: Option<&'a Pyramid>) -> Result<&'a Pyramid> {
    let problem = match (&annotation.pyramid, given) {
        (Some(own), Some(given)) if own.weights != given.weights => {
            "was annotated against another pyramid than --pyramid"
        }
        (Some(pyramid), None) | (_, Some(pyramid)) => return Ok(pyramid),
        (None, None) => "has no pyramid; give one with --pyramid",
    };
    Err(Error::invalid(format!("{} {problem}", annotation.id)))
}

fn report(scores: &[(String, PyramidScore)], format: Format) -> Result<()> {
    let mean = |value: fn(&PyramidScore) -> f64| {
        scores.iter().map(|(_, score)| value(score)).sum::<f64>() / scores.len() as f64
    };
    let means = json!({"original": mean(|score| score.original), "modified": mean(|score| score.modified)});
    let each: Vec<Value> = scores.iter().map(|(id, score)| with_id(id, json!(score))).collect();

    let cell = |value: &Value| match value {
        Value::String(text) => text.clone(),
        _ if value.is_f64() => format!("{:.4}", value.as_f64().unwrap_or_default()),
        _ => value.to_string(),
    };
    let last = with_id("mean", means.clone());
    let records = each.iter().chain([&last]).filter_map(Value::as_object);
    let mut rows: Vec<Vec<String>> = records.clone().take(1).map(|record| record.keys().cloned().collect()).collect();
    rows.extend(records.map(|record| record.values().map(cell).collect()));

    let mut json = means;
    json["each"] = each.into();
    let settings =
        json!({"repeats": "add-units-not-weight", "reference_units": "rounded-mean", "summaries": scores.len()});
    print(format, &table(&rows), json, settings)
}

fn with_id(id: &str, mut record: Value) -> Value {
    if let Some(fields) = record.as_object_mut() {
        fields.shift_insert(0, "id".into(), id.into());
    }
    record
}
