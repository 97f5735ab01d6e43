//! Gives a group of articles its summary and its headline.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Group, Settings};
use crate::input::{Document, Id};
use crate::model::Model;
use crate::summarize::{self, Rewrite, Summarizer, Summary};
use crate::{Error, Result};

/// A summary is made from this many of a story's most typical articles.
const ARTICLES_SUMMARIZED: usize = 50;
/// What a sentence is shortened to, to stand in for a title.
const HEADLINE_WORDS: usize = 16;
/// Where text is cut if there is neither a title nor a summary.
const HEADLINE_CHARS: usize = 80;

/// One story of a feed. It is serialized as a line of `unstem digest --format json`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    /// The title that best fits its articles, or else the start of its summary.
    pub headline: String,
    /// It has no sentences if there is a `problem`.
    pub summary: Summary,
    /// Why there is no summary, such as that no sentence fits in the budget.
    pub problem: Option<String>,
    /// The most typical first, without reprints. One that had no id has its place in the feed, from 0.
    pub articles: Vec<Document>,
    /// For each of `articles`, the ids of its reprints.
    pub reprints: Vec<Vec<Id>>,
}

impl Story {
    /// The id of each article, followed by those of its reprints.
    pub fn ids(&self) -> impl Iterator<Item = &Id> {
        self.articles.iter().zip(&self.reprints).flat_map(|(article, reprints)| article.id.iter().chain(reprints))
    }
}

impl Serialize for Story {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let reprinted = self.articles.iter().zip(&self.reprints).filter(|(_, reprints)| !reprints.is_empty());
        let reprints = reprinted.map(|(article, reprints)| json!({ "of": article.id, "documents": reprints }));
        let mut line = json!({
            "headline": self.headline,
            "summary": self.summary.text(),
            "documents": self.ids().collect::<Vec<_>>(),
            "reprints": reprints.collect::<Vec<_>>(),
            "sentences": self.summary.sentences,
        });
        if let Some(problem) = &self.problem {
            line["problem"] = problem.as_str().into();
        }
        line.serialize(serializer)
    }
}

pub(super) fn for_headlines(settings: &summarize::Settings) -> summarize::Settings {
    summarize::Settings { words: HEADLINE_WORDS, ..settings.clone() }
}

pub(super) fn title(document: &Document) -> Option<&str> {
    document.title.as_deref().filter(|title| title.contains(char::is_alphanumeric))
}

/// Each thread keeps its own.
pub(super) struct Writer<'a> {
    summaries: Summarizer<'a>,
    headlines: Summarizer<'a>,
    rewrite: Rewrite,
}

impl<'a> Writer<'a> {
    pub fn new(model: &'a Model, settings: &'a Settings, for_headlines: &'a summarize::Settings) -> Self {
        let [summaries, headlines] =
            [&settings.summary, for_headlines].map(|settings| Summarizer::new(model, settings));
        Self { summaries, headlines, rewrite: settings.rewrite }
    }

    pub fn story(&mut self, group: &Group, documents: &[Document]) -> Result<Story> {
        let id = |&at: &usize| documents[at].id.clone().unwrap_or(Id::Number(at.into()));
        let article = |at: &usize| Document { id: Some(id(at)), ..documents[*at].clone() };
        let articles: Vec<Document> = group.articles.iter().map(article).collect();
        let typical = &articles[..articles.len().min(ARTICLES_SUMMARIZED)];
        let (summary, problem) = match self.summaries.summarize(typical, self.rewrite) {
            Err(Error::Invalid(problem)) => (Summary::default(), Some(problem)),
            summary => (summary?, None),
        };
        let headline = match (group.titled.and_then(|at| title(&documents[at])), summary.sentences.first()) {
            (Some(title), _) => one_line(title),
            (None, Some(first)) => self.headline(&first.text, &articles[0])?,
            (None, None) => opening(articles[0].translation.as_ref().unwrap_or(&articles[0].text)),
        };
        let reprints = group.reprints.iter().map(|reprints| reprints.iter().map(id).collect()).collect();
        Ok(Story { headline, summary, problem, articles, reprints })
    }

    /// A sentence that cannot be shortened safely stays whole.
    fn headline(&mut self, sentence: &str, article: &Document) -> Result<String> {
        let lang = article.lang.clone().filter(|_| article.translation.is_none());
        let rewrite = if self.rewrite == Rewrite::None { Rewrite::None } else { Rewrite::Anchored };
        match self.headlines.summarize(&[Document { lang, ..Document::new(sentence) }], rewrite) {
            Err(Error::Invalid(_)) => Ok(sentence.into()),
            shortened => Ok(one_line(&shortened?.text())),
        }
    }
}

fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

fn opening(text: &str) -> String {
    let text = one_line(text);
    let Some((end, _)) = text.char_indices().nth(HEADLINE_CHARS) else { return text };
    format!("{}…", &text[..text[..end].rfind(' ').unwrap_or(end)])
}
