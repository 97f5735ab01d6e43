//! The page that shows how training or tuning went.

use std::borrow::Cow;
use std::cmp::Reverse;

use askama::Template;

use super::changes::Changes;
use super::curve::Curve;
use super::page::{self, counted, direction, grouped};
use crate::Result;
use crate::decode::{self, Decoder, Feature, Features, Task};
use crate::model::{Description, Model};
use crate::text::{Piece, detokenize, spelling, tokens};
use crate::train::Event;
use crate::tune::{Progress, Round};

const SAMPLES: usize = 20;
/// Longer lines are rarely sentences.
const LONGEST_SAMPLE_BYTES: usize = 1000;

/// The parts of a model's file, by the starts of their sections' names.
const PARTS: [(&str, &[&str]); 4] = [
    ("Language model", &["lm"]),
    ("Phrases", &["gaps", "phrases"]),
    ("Network", &["context"]),
    ("Words, stems and capitals", &["words", "stems", "casing", "analogy"]),
];

/// Notes what training or tuning tells, and then gives a page with the tuning curve, the weights, the sizes and
/// sample reconstructions.
///
/// ```
/// use unstem::input::Layout;
/// use unstem::report::TrainingPage;
/// use unstem::train::{FeatureSet, Text, Training, train};
///
/// let text = Text::Documents { texts: vec!["The dam held. The river fell.".into()], layout: Layout::Prose };
/// let mut page = TrainingPage::default();
/// let model = train(&[text], Training { features: FeatureSet::Basic, ..Training::default() }, &mut |event| {
///     page.note(&event);
///     Ok(())
/// })?;
/// assert!(page.html("Dams", &model, Default::default())?.contains("dam held"));
/// # Ok::<(), unstem::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TrainingPage {
    rounds: Vec<Round>,
    kept: Vec<Round>,
    /// Lines of terms, with their sentences.
    examples: Vec<(String, String)>,
    are_trained_on: bool,
}

#[derive(Template)]
#[template(path = "training.html")]
struct Sections<'a> {
    curves: Vec<Curve<'a>>,
    tasks: Vec<Task>,
    weights: Vec<(Feature, Vec<Weight>)>,
    model: Description,
    bytes: usize,
    parts: Vec<(&'static str, usize)>,
    samples: Vec<Sample<'a>>,
    are_trained_on: bool,
}

struct Weight {
    value: f32,
    /// Its value before tuning, if that differs in two decimals.
    before: Option<f32>,
    /// Its size, as a percentage of the largest.
    share: f32,
}

struct Sample<'a> {
    terms: &'a str,
    original: Changes,
    rebuilt: Changes,
}

impl TrainingPage {
    /// Takes each event of training. The progress of tuning alone goes in as [`Event::Tuning`], and its dev set as
    /// [`Event::Examples`].
    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::Tuning(Progress::Decoded(round)) => self.rounds.push(round),
            Event::Tuning(Progress::Kept(round)) => self.kept.push(round),
            Event::Examples { pairs, are_trained_on } => {
                let is_short = |pair: &&(String, String)| pair.0.len().max(pair.1.len()) <= LONGEST_SAMPLE_BYTES;
                let pairs: Vec<_> = pairs.iter().filter(is_short).collect();
                let count = pairs.len().min(SAMPLES);
                self.examples = (0..count).map(|at| pairs[at * pairs.len() / count].clone()).collect();
                self.are_trained_on = are_trained_on;
            }
            _ => {}
        }
    }

    /// The whole page for the finished `model`, which rebuilds the samples with `decoding`.
    pub fn html(&self, title: &str, model: &Model, decoding: decode::Settings) -> Result<String> {
        let (mut decoder, mut samples) = (Decoder::new(model, decoding), Vec::new());
        for (terms, sentence) in &self.examples {
            let [original, rebuilt] = Changes::apart(&as_written(sentence), &decoder.decode(terms, None)?.text);
            samples.push(Sample { terms, original, rebuilt });
        }
        let description = model.describe()?;
        let tasks: Vec<Task> = Task::ALL.into_iter().filter(|task| model.weights.contains_key(task.name())).collect();
        let sections = Sections {
            curves: self.kept.iter().map(|kept| Curve::new(&self.rounds, kept)).collect(),
            weights: self.weights(model, &tasks),
            tasks,
            bytes: model.sections.file_size(),
            parts: parts(&description, model.sections.file_size()),
            model: description,
            samples,
            are_trained_on: self.are_trained_on,
        };
        Ok(page::whole(title, &page::render(&sections)))
    }

    fn weights(&self, model: &Model, tasks: &[Task]) -> Vec<(Feature, Vec<Weight>)> {
        let after: Vec<Features> = tasks.iter().map(|&task| model.weights(task)).collect();
        let largest = after.iter().flat_map(|all| all.0).fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs()));
        let row = |feature: Feature| {
            let weight = |(task, after): (&Task, &Features)| {
                let (value, first) = (after[feature], self.rounds.iter().find(|round| round.task == *task));
                let before = first.map(|round| round.weights[feature]).filter(|before| (before - value).abs() >= 0.005);
                Weight { value, before, share: 100.0 * value.abs() / largest }
            };
            (feature, tasks.iter().zip(&after).map(weight).collect())
        };
        model.features().map(row).collect()
    }
}

/// Sentences from a corpus or from `unstem pairs` have a space between all their tokens.
fn as_written(sentence: &str) -> Cow<'_, str> {
    if !tokens(sentence).map(|token| token.text).eq(sentence.split(' ')) {
        return sentence.into();
    }
    detokenize(&sentence.split(' ').map(|text| Piece { text: spelling(text), spaced: None }).collect::<Vec<_>>()).into()
}

fn parts(model: &Description, bytes: usize) -> Vec<(&'static str, usize)> {
    let size = |starts: &[&str]| {
        let sections =
            model.section_bytes.iter().filter(|(name, _)| starts.iter().any(|start| name.starts_with(start)));
        sections.map(|(_, bytes)| bytes).sum()
    };
    let mut parts: Vec<(&str, usize)> = PARTS.iter().map(|&(name, starts)| (name, size(starts))).collect();
    parts.retain(|&(_, bytes)| bytes > 0);
    parts.sort_by_key(|&(_, bytes)| Reverse(bytes));
    parts.push(("Settings and checksums", bytes - parts.iter().map(|(_, bytes)| bytes).sum::<usize>()));
    parts
}

fn size(bytes: &usize) -> String {
    match *bytes as f64 {
        bytes @ ..1e6 => format!("{:.1} kB", bytes / 1e3),
        bytes => format!("{:.1} MB", bytes / 1e6),
    }
}

pub(super) fn purpose(task: &Task) -> &'static str {
    match task {
        Task::Stems => "From stems",
        Task::Words => "From words",
        Task::Order => "Out of order",
    }
}
