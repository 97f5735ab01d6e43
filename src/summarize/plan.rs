//! Sorts a cluster's documents by language: which may be quoted, and which only choose the content.

use std::borrow::Cow;
use std::fmt::{self, Display};

use super::alignment::{Link, align, from_table};
use super::standing::Standing;
use super::story::Story;
use super::summarizer::Settings;
use crate::input::{Document, Id, Layout};
use crate::text::{Language, WordCache};
use crate::{Error, Result};

/// What chooses the content of a cluster that has translations (Saggion, 2005). The wording is always English.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Mixed {
    /// The English documents and the translations at once
    Combined,
    /// The English documents alone
    Sys1,
    /// The translations; each chosen sentence gives way to the likest English one
    Sys2,
    /// The foreign documents; each chosen sentence leads to its translation, and that to the likest English one
    Sys3,
}

/// Where a summary was not made quite as asked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Note {
    /// The model cannot reword this language, so sentences are quoted whole.
    WholeSentences(Language),
    /// Global idf was asked for, but the model has none for this language.
    LocalIdf(Language),
    /// Documents in another language had no translation, and were not used.
    LeftOut {
        /// That of the documents left out.
        language: Language,
        /// That of the summary.
        summary: Language,
    },
    /// [`Mixed::Sys2`] or [`Mixed::Sys3`] was asked for on a cluster without translations.
    NoTranslations,
    /// Every document is foreign, so the summary quotes their translations.
    NoEnglish,
    /// No content word of the query is in the articles, so the summary is the general one.
    QueryUnmatched,
    /// The known articles told everything, so the summary is empty.
    NothingNew,
}

impl Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WholeSentences(language) => {
                write!(formatter, "the model is not for {language} text, so the summary has whole sentences")
            }
            Self::LocalIdf(language) => {
                write!(formatter, "the model is not for {language} text, so its idf comes from the cluster")
            }
            Self::LeftOut { language, summary } => {
                write!(formatter, "{language} documents without a translation are left out of the {summary} summary")
            }
            Self::NoTranslations => formatter.write_str("no document has a translation, so --mixed has none to use"),
            Self::QueryUnmatched => formatter
                .write_str("the query matches nothing in the articles' sentences, so this is the general summary"),
            Self::NothingNew => {
                formatter.write_str("the articles say nothing that is not known, so the summary is empty")
            }
            Self::NoEnglish => formatter.write_str("no document is in English, so the summary quotes the translations"),
        }
    }
}

/// A foreign document and its translation.
pub(super) struct Translated {
    pub language: Language,
    pub original: Document,
    pub translation: Document,
    table: Option<Vec<Link>>,
}

impl Translated {
    /// `document` has an id.
    fn new(mut document: Document, language: Language) -> Result<Self> {
        let text = document.translation.take().unwrap_or_default();
        let table = document
            .alignment
            .take()
            .filter(|table| !table.is_empty())
            .map(|table| from_table(&document.text, &text, &table));
        let blame =
            |problem| Error::invalid(format!("document {}: {problem}", document.id.clone().unwrap_or("".into())));
        let table = table.transpose().map_err(blame)?;
        let translation = Document { id: document.id.clone(), date: document.date.clone(), ..Document::new(text) };
        Ok(Self { language, original: document, translation, table })
    }

    pub fn links(&self, layout: Layout) -> Cow<'_, [Link]> {
        self.table.as_ref().map_or_else(|| align(&self.original.text, &self.translation.text, layout).into(), Cow::from)
    }
}

pub(super) struct Plan<'a> {
    /// The language of the summary.
    pub language: Language,
    /// The documents of the summary's story. Those past the first `quotable` are translations.
    documents: Cow<'a, [Document]>,
    quotable: usize,
    /// For SYS2 and SYS3, the documents that choose the content in that story's place.
    pub guides: Vec<Translated>,
    pub notes: Vec<Note>,
}

impl<'a> Plan<'a> {
    /// Text that shows no language is taken to be in the `usual` one.
    pub fn new(documents: &'a [Document], settings: &Settings, usual: &Language) -> Result<Self> {
        let has_translations = documents.iter().any(is_translated);
        let languages: Vec<_> = documents
            .iter()
            .map(|document| language_of(document, settings.language.as_ref(), has_translations))
            .collect();
        let wants_english = settings.mixed != Mixed::Combined && languages.iter().flatten().any(Language::is_english);
        let language = if has_translations || wants_english {
            Language::english()
        } else {
            main_language(documents, &languages).unwrap_or_else(|| usual.clone())
        };
        let mut notes = Vec::new();
        if !has_translations && matches!(settings.mixed, Mixed::Sys2 | Mixed::Sys3) {
            notes.push(Note::NoTranslations);
        }
        if !has_translations && languages.iter().flatten().all(|found| *found == language) {
            return Ok(Self {
                language,
                documents: documents.into(),
                quotable: documents.len(),
                guides: Vec::new(),
                notes,
            });
        }
        let (mut own, mut translated) = (Vec::new(), Vec::new());
        for (number, (document, found)) in documents.iter().zip(languages).enumerate() {
            let named = || Document { id: document.id.clone().or(Some(Id::Number(number.into()))), ..document.clone() };
            match found {
                _ if is_translated(document) => {
                    translated.push(Translated::new(named(), found.unwrap_or_else(Language::undetermined))?)
                }
                _ if is_blank(&document.text) => {}
                Some(found) if found != language => {
                    notes.push(Note::LeftOut { language: found, summary: language.clone() })
                }
                _ => own.push(named()),
            }
        }
        Self { language, quotable: own.len(), documents: own.into(), guides: Vec::new(), notes }
            .with(translated, settings.mixed)
    }

    fn with(mut self, translated: Vec<Translated>, mixed: Mixed) -> Result<Self> {
        if translated.is_empty() {
            return Ok(self);
        }
        if mixed == Mixed::Combined || self.quotable == 0 {
            self.documents.to_mut().extend(translated.iter().map(|pair| pair.translation.clone()));
        }
        if self.quotable == 0 {
            self.quotable = self.documents.len();
            self.notes.push(Note::NoEnglish);
            if mixed == Mixed::Sys1 {
                return Err(Error::invalid("--mixed sys1 needs a document in English, and there is none"));
            }
        }
        if mixed == Mixed::Sys3 && translated.iter().all(|pair| is_blank(&pair.original.text)) {
            return Err(Error::invalid("--mixed sys3 needs the originals of the translations, and there are none"));
        }
        if matches!(mixed, Mixed::Sys2 | Mixed::Sys3) {
            self.guides = translated;
        }
        Ok(self)
    }

    /// The story that the summary is taken from. Its translated sentences weigh in, but cannot be taken.
    pub fn story(&self, layout: Layout, words: &mut WordCache) -> Result<Story<'_>> {
        let mut story = Story::new(&self.documents, layout, words)?;
        if story.reports.iter().all(|report| report.number >= self.quotable) {
            return Story::new(&self.documents[..self.quotable], layout, words);
        }
        for report in story.reports.iter().filter(|report| report.number >= self.quotable) {
            story.sentences[report.sentences.clone()]
                .iter_mut()
                .for_each(|sentence| sentence.standing = Standing::Translated);
        }
        Ok(story)
    }
}

fn is_blank(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

fn is_translated(document: &Document) -> bool {
    document.translation.as_ref().is_some_and(|text| !is_blank(text))
        && (is_blank(&document.text) || !document.language().is_some_and(|language| language.is_english()))
}

/// In a cluster with translations, the `given` language is that of their originals.
fn language_of(document: &Document, given: Option<&Language>, has_translations: bool) -> Option<Language> {
    let applies = |given: &&Language| !has_translations || is_translated(document) != given.is_english();
    let found =
        || document.language().or_else(|| given.filter(applies).cloned()).or_else(|| Language::detect(&document.text));
    if is_blank(&document.text) { None } else { found() }
}

/// The language of most documents, with each English one counted twice. Short ones may only tell together.
fn main_language(documents: &[Document], languages: &[Option<Language>]) -> Option<Language> {
    let known = || languages.iter().flatten().cloned();
    let together = || documents.iter().take(100).map(|document| &*document.text).collect::<Vec<_>>().join(" ");
    Language::commonest(known().chain(known().filter(Language::is_english))).or_else(|| Language::detect(&together()))
}
