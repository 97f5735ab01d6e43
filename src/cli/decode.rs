use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::{Map, Value, json};
use unstem::Result;
use unstem::decode::{Decoder, Feature, Reading, Rebuilt, Settings};
use unstem::input::{Label, Source, json_line};
use unstem::model::Model;

use super::input::EncodingArgs;
use super::output::note;
use super::shared::{Format, ModelArgs, SearchArgs};
use super::stream::stream;

/// Rebuild a sentence from each line of terms
#[derive(clap::Args)]
pub struct Args {
    /// One sentence's terms a line, or JSON Lines of {"id", "terms"}
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    model: ModelArgs,
    /// How to read the terms [default: told line by line, from the model's vocabulary]
    #[arg(long, value_enum)]
    input: Option<Reading>,
    /// List up to N sentences for each line, with their feature values
    #[arg(long, value_name = "N")]
    nbest: Option<NonZeroUsize>,
    #[command(flatten)]
    search: SearchArgs,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    decoding: EncodingArgs,
}

#[derive(serde::Deserialize)]
struct Request {
    id: Option<Label>,
    terms: Terms,
}

#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "\"terms\" must be a string or a list of strings")]
enum Terms {
    Line(String),
    List(Vec<String>),
}

pub fn run(args: Args) -> Result<()> {
    let model = args.model.load()?;
    let mut source = Source::open_as(&args.file, args.decoding.encoding)?;
    let file = source.name().to_owned();
    let (mut terms, mut unknown) = (0, 0);
    let answer = |decoder: &mut Decoder, number: usize, line: &str| {
        let (id, line) = request(&file, number, line)?;
        let found = decoder
            .nbest(&line, args.input, args.nbest.map_or(1, NonZeroUsize::get))
            .map_err(|error| error.at_line(&file, number))?;
        let text = match (args.format, args.nbest) {
            (Format::Text, None) => found[0].text.clone(),
            (Format::Text, Some(_)) => moses_nbest(&model, id.unwrap_or((number - 1).into()), &found),
            (Format::Json, nbest) => as_json(&model, id, &found, nbest.is_some()).to_string(),
        };
        Ok((text, found[0].terms, found[0].features[Feature::Unknown] as usize))
    };
    stream(
        &mut source,
        || Decoder::new(&model, Settings { explains: args.format == Format::Json, ..args.search.settings() }),
        answer,
        |output, answer: Result<_>| {
            let (text, line_terms, line_unknown) = answer?;
            (terms, unknown) = (terms + line_terms, unknown + line_unknown);
            output.line(text)
        },
    )?;
    if unknown > 0 {
        note(format!(
            "{unknown} of {terms} terms ({:.1}%) are unknown to the model",
            100.0 * unknown as f64 / terms as f64
        ));
    }
    Ok(())
}

/// A line's id, if it is JSON and has one, and its terms.
pub fn request(file: &str, number: usize, line: &str) -> Result<(Option<Value>, String)> {
    let is_json = line.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    Ok(match if is_json { json_line(file, number, line)? } else { None } {
        Some(Request { id, terms: Terms::Line(line) }) => (id.map(|id| id.0), line),
        Some(Request { id, terms: Terms::List(terms) }) => (id.map(|id| id.0), terms.join(" ")),
        None => (None, line.into()),
    })
}

fn moses_nbest(model: &Model, id: Value, found: &[Rebuilt]) -> String {
    let id = id.as_str().map_or_else(|| id.to_string(), |id| id.replace(['\n', '\r'], " "));
    let line = |rebuilt: &Rebuilt| {
        let values: Vec<_> =
            model.features().map(|feature| format!("{}= {}", feature.name(), rebuilt.features[feature])).collect();
        let [id, text] = [&id, &rebuilt.text].map(|field| field.replace("|||", "&#124;&#124;&#124;"));
        format!("{id} ||| {text} ||| {} ||| {}", values.join(" "), rebuilt.score)
    };
    found.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn as_json(model: &Model, id: Option<Value>, found: &[Rebuilt], lists: bool) -> Value {
    let entry = |rebuilt: &Rebuilt| {
        let features: Map<_, _> =
            model.features().map(|feature| (feature.name().into(), short(rebuilt.features[feature]))).collect();
        json!({"text": rebuilt.text, "confidence": short(rebuilt.confidence), "words": rebuilt.words, "score": short(rebuilt.score), "features": features})
    };
    let mut answer: Map<_, _> = id.map(|id| ("id".into(), id)).into_iter().collect();
    answer.extend(entry(&found[0]).as_object().cloned().unwrap_or_default());
    if lists {
        answer.insert("nbest".into(), found.iter().map(entry).collect());
    }
    answer.into()
}

/// Without the digits that widening to 64 bits would add.
fn short(value: f32) -> Value {
    ((f64::from(value) * 1e5).round() / 1e5).into()
}
