//! Summaries, stories and TSRs as text and as JSON Lines.

use serde_json::json;

use super::page::counted;
use crate::Error;
use crate::digest::Story;
use crate::input::Id;
use crate::summarize::Summary;

/// How a result is written as lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Plain text
    Text,
    /// JSON, for programs
    Json,
}

impl Format {
    /// A summary, as whole lines.
    pub fn summary(self, id: &Id, summary: &Summary) -> String {
        match self {
            Self::Text => sentence_lines(summary),
            Self::Json => {
                format!("{}\n", json!({ "id": id, "summary": summary.text(), "sentences": summary.sentences }))
            }
        }
    }

    /// A story of a digest, as whole lines.
    pub fn story(self, story: &Story) -> String {
        match self {
            Self::Text => {
                let size = counted(story.ids().count(), "article");
                format!("{} ({size})\n{}", story.headline, sentence_lines(&story.summary))
            }
            Self::Json => format!("{}\n", json!(story)),
        }
    }

    /// The TSR lines that a summary was rebuilt from, as words or as stems.
    pub fn tsr(self, id: &Id, summary: &Summary, stemmed: bool) -> String {
        let lines = summary.sentences.iter().flat_map(|line| if stemmed { &line.stems } else { &line.terms });
        match self {
            Self::Text => lines.map(|terms| format!("{terms}\n")).collect(),
            Self::Json => lines.map(|terms| format!("{}\n", json!({ "id": id, "terms": terms }))).collect(),
        }
    }

    /// What stands in the output for a cluster that failed.
    pub fn failure(self, id: &Id, error: &Error) -> String {
        match self {
            Self::Text => String::new(),
            Self::Json => format!("{}\n", json!({ "id": id, "error": error.to_string() })),
        }
    }

    /// What stands between two clusters.
    pub fn separator(self) -> &'static str {
        match self {
            Self::Text => "\n",
            Self::Json => "",
        }
    }
}

fn sentence_lines(summary: &Summary) -> String {
    summary.sentences.iter().map(|sentence| format!("{}\n", sentence.text)).collect()
}
