//! The page on which a summary can be checked against its articles.

use askama::Template;
use rustc_hash::FxHashSet;

use super::article::{Article, Sources};
use super::changes::Changes;
use super::page::{self, counted, direction, grouped};
use crate::digest::Story;
use crate::input::{Document, Id};
use crate::summarize::{AtCutoff, Cutoffs, SalientTerm, Summary, SummarySentence};
use crate::text::{Language, word_count};

const TERMS_SHOWN: usize = 24;
/// How many of the last terms that a cutoff keeps are named.
const LAST_TERMS_SHOWN: usize = 4;

/// A summary as HTML. Choosing a sentence shows it in its article, with the words kept, dropped and inserted.
///
/// ```
/// use unstem::input::Document;
/// use unstem::model::Model;
/// use unstem::report::SummaryPage;
/// use unstem::summarize::{Rewrite, Settings, Summarizer};
///
/// let (model, settings) = (Model::builtin()?, Settings::default());
/// let documents = [Document::new("The dam at Port Esk held through the night, the mayor said on Monday.")];
/// let summary = Summarizer::new(&model, &settings).summarize(&documents, Rewrite::Anchored)?;
/// let page = SummaryPage { headline: Some("Dam holds"), ..SummaryPage::new(&summary, &documents) };
/// assert!(page.html().contains("<title>Dam holds</title>"));
/// # Ok::<(), unstem::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SummaryPage<'a> {
    /// What the page shows.
    pub summary: &'a Summary,
    /// The documents that it was made from. The page holds the whole text of those that it quotes.
    pub documents: &'a [Document],
    /// For each document, the ids of its reprints. It may be shorter than `documents`.
    pub reprints: &'a [Vec<Id>],
    /// The id of the cluster.
    pub name: Option<&'a Id>,
    /// Without one, it is that of the first article quoted.
    pub headline: Option<&'a str>,
    /// What the summary was asked to be about.
    pub query: Option<&'a str>,
    /// Why the summary is empty.
    pub problem: Option<&'a str>,
    /// Adds the salient terms, and the TSR at each cutoff.
    pub cutoffs: Option<&'a Cutoffs>,
}

#[derive(Template)]
#[template(path = "summary.html")]
struct Section<'a> {
    page: SummaryPage<'a>,
    headline: &'a str,
    summary: Lines<'a>,
    terms: Vec<Term<'a>>,
    steps: Vec<Step<'a>>,
    articles: Vec<Article<'a>>,
}

#[derive(Template)]
#[template(path = "lines.html")]
struct Lines<'a> {
    text: String,
    lines: Vec<Line<'a>>,
}

struct Line<'a> {
    sentence: &'a SummarySentence,
    changes: Changes,
    place: Option<usize>,
}

struct Term<'a> {
    text: &'a str,
    /// Its salience, as a percentage of the highest.
    share: f64,
}

struct Step<'a> {
    cutoff: &'a AtCutoff,
    is_chosen: bool,
    all_terms: usize,
    last_terms: &'a [SalientTerm],
    /// Left out where it would only repeat the TSR's sentences, or is the same at every cutoff.
    summary: Option<Lines<'a>>,
    tsr: Lines<'a>,
}

impl<'a> SummaryPage<'a> {
    /// A page with only the summary and its sources.
    pub fn new(summary: &'a Summary, documents: &'a [Document]) -> Self {
        Self {
            summary,
            documents,
            reprints: &[],
            name: None,
            headline: None,
            query: None,
            problem: None,
            cutoffs: None,
        }
    }

    /// A story of a digest.
    pub fn of_story(story: &'a Story) -> Self {
        let page = Self::new(&story.summary, &story.articles);
        Self { headline: Some(&story.headline), reprints: &story.reprints, problem: story.problem.as_deref(), ..page }
    }

    /// A whole page.
    pub fn html(&self) -> String {
        let section = self.laid_out();
        page::whole(section.headline, &page::render(&section))
    }

    /// The page in a frame of its own, so that any number of them can stand in a notebook or another page.
    pub fn framed(&self) -> String {
        page::framed("Summary", &self.html())
    }

    /// One of the sections that go between [`page::opening`] and [`page::CLOSING`].
    pub fn section(&self) -> String {
        page::render(&self.laid_out())
    }

    fn laid_out(&self) -> Section<'a> {
        let mut sources = Sources::new(self.documents);
        let summary = Lines::new(self.summary, &mut sources);
        let title = sources.articles.iter().find_map(|article| article.document.title.as_deref());
        let headline = self.headline.or(title).unwrap_or("Summary");
        let terms = self.cutoffs.map(|cutoffs| leading_terms(&cutoffs.terms)).unwrap_or_default();
        let steps = self.cutoffs.map(|cutoffs| steps(cutoffs, &mut sources)).unwrap_or_default();
        Section { page: *self, headline, summary, terms, steps, articles: sources.articles }
    }

    fn reprints_of(&self, document: usize) -> &[Id] {
        self.reprints.get(document).map_or(&[], Vec::as_slice)
    }

    fn count_articles(&self) -> String {
        let articles = counted(self.documents.len(), "article");
        match self.reprints.iter().map(Vec::len).sum() {
            0 => articles,
            reprints => format!("{articles} and {}", counted(reprints, "reprint")),
        }
    }
}

impl Section<'_> {
    fn ignores_cutoff(&self) -> bool {
        self.steps.iter().all(|step| step.cutoff.summary.sentences == self.page.summary.sentences)
    }
}

impl<'a> Lines<'a> {
    fn new(summary: &'a Summary, sources: &mut Sources) -> Self {
        let line = |sentence: &'a SummarySentence| Line {
            sentence,
            changes: Changes::new(&sentence.source, &sentence.text, &sentence.kept),
            place: sources.place(sentence),
        };
        Self { text: summary.text(), lines: summary.sentences.iter().map(line).collect() }
    }

    fn size(&self) -> String {
        format!("{}, {}", counted(self.lines.len(), "sentence"), counted(word_count(&self.text), "word"))
    }

    fn is_rebuilt(&self) -> bool {
        self.lines.iter().any(|line| line.terms().is_some())
    }
}

impl Line<'_> {
    /// Without a model for the language, the terms are the text, and need not be shown twice.
    fn terms(&self) -> Option<&str> {
        self.sentence.terms.as_deref().filter(|&terms| terms != self.sentence.text)
    }
}

/// A name is also a word or a pair of words, and is shown once.
fn leading_terms(terms: &[SalientTerm]) -> Vec<Term<'_>> {
    let mut seen = FxHashSet::default();
    let distinct = terms.iter().filter(|term| term.salience > 0.0 && seen.insert(term.text.to_lowercase()));
    let shown = distinct.take(TERMS_SHOWN);
    shown.map(|term| Term { text: &term.text, share: (100.0 * term.salience / terms[0].salience).round() }).collect()
}

fn steps<'a>(cutoffs: &'a Cutoffs, sources: &mut Sources) -> Vec<Step<'a>> {
    let varies = cutoffs.steps.windows(2).any(|pair| pair[0].summary.sentences != pair[1].summary.sentences);
    let step = |(at, cutoff): (usize, &'a AtCutoff)| Step {
        cutoff,
        is_chosen: at == cutoffs.chosen,
        all_terms: cutoffs.terms.len(),
        last_terms: &cutoffs.terms[cutoff.terms.saturating_sub(LAST_TERMS_SHOWN)..cutoff.terms],
        summary: (varies && cutoff.summary.sentences != cutoff.tsr.sentences)
            .then(|| Lines::new(&cutoff.summary, sources)),
        tsr: Lines::new(&cutoff.tsr, sources),
    };
    cutoffs.steps.iter().enumerate().map(step).collect()
}

/// The code that tells a screen reader how to pronounce a text. An empty one says that it is unknown.
fn language(text: &str) -> String {
    Language::detect(text).as_ref().map(String::from).unwrap_or_default()
}
