//! A finished summary, with the source of each sentence.

use serde::{Deserialize, Serialize};

use super::plan::Note;
use super::select::Line;
use super::story::Story;
use crate::input::Id;

/// A summary, and notes on where it was not made quite as asked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// In reading order. There are none if everything was already known.
    pub sentences: Vec<SummarySentence>,
    /// What the user should be told about how it was made.
    pub notes: Vec<Note>,
}

/// A sentence of a summary, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SummarySentence {
    /// As the summary has it, on one line.
    pub text: String,
    /// The sentence that it came from, exactly as its document has it.
    pub source: String,
    /// The id of that document, or else its place in the cluster, from 0.
    pub document: Id,
    /// Where `source` starts in the document's text, in Unicode characters.
    pub start: usize,
    /// Where `source` ends, one past its last character.
    pub end: usize,
    /// Where each stretch of `source` that `text` keeps starts and ends, in the characters of `source`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<[usize; 2]>,
    /// The TSR line that `text` was rebuilt from, if it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<String>,
    /// That line as stems.
    #[serde(skip)]
    pub stems: Option<String>,
}

impl Summary {
    pub(super) fn new(story: &Story, lines: Vec<Line>) -> Self {
        let sentence = |line: Line| {
            let source = &story.sentences[line.sentence];
            let report = &story.reports[source.report];
            let start = report.document.text[..source.start].chars().count();
            SummarySentence {
                text: line.text().into(),
                source: source.text.into(),
                document: report.document.id.clone().unwrap_or(Id::Number(report.number.into())),
                start,
                end: start + source.text.chars().count(),
                kept: line.draft.kept,
                terms: line.draft.stems.is_some().then_some(line.draft.text),
                stems: line.draft.stems,
            }
        };
        Self { sentences: lines.into_iter().map(sentence).collect(), notes: Vec::new() }
    }

    /// One sentence a line.
    pub fn text(&self) -> String {
        self.sentences.iter().map(|sentence| sentence.text.as_str()).collect::<Vec<_>>().join("\n")
    }
}
