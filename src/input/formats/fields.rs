//! Which fields of a JSON record, or columns of a table, hold the parts of an article.

use super::html;
use crate::input::{Document, Id};
use crate::text::WordList;

/// The names of the text, from the surest down, in lower case and without marks.
const TEXT: [WordList; 3] = [
    WordList::new("contentoriginal originalcontent originaltext textoriginal"),
    WordList::new(
        "article articlebody articlecontent articletext body bodytext content contenthtml contents contenttext \
         document fulltext maintext story text",
    ),
    WordList::new("description paragraphs sentence sentences"),
];
const TITLE: &str = "title headline head heading webtitle";
const DATE: &str = "date published publishedat publisheddate datepublished datepublish publishdate pubdate \
                    publicationdate webpublicationdate datetime timestamp createdat";
const ID: &str = "id docid docno articleid guid";
const LANGUAGE: &str = "lang language";
const NAMES_SHOWN: usize = 30;

/// Positions among a record's fields.
#[derive(Clone, Copy, Default)]
pub(super) struct Fields {
    pub text: usize,
    pub title: Option<usize>,
    pub date: Option<usize>,
    pub id: Option<usize>,
    pub language: Option<usize>,
}

impl Fields {
    /// `is_filled` settles between fields that might each be the text. The error lists the names.
    pub fn of(names: &[&str], wanted: Option<&str>, is_filled: impl Fn(usize) -> bool) -> Result<Self, String> {
        let text = match wanted {
            Some(wanted) => {
                let alike = || names.iter().position(|name| plain(name) == plain(wanted));
                names.iter().position(|&name| name == wanted).or_else(alike)
            }
            None => text_field(names, is_filled),
        };
        text.map(|text| Self::around(text, names)).ok_or_else(|| unclear(names, wanted))
    }

    /// The other parts are at the top of the record, or beside the text.
    pub fn around(text: usize, names: &[&str]) -> Self {
        let parent = names[text].rfind('.').map_or("", |at| &names[text][..=at]);
        let names: Vec<String> = names.iter().map(|name| plain(name.strip_prefix(parent).unwrap_or(name))).collect();
        let find = |known: &str| known.split(' ').find_map(|known| names.iter().position(|name| name == known));
        let other = |known| find(known).filter(|&at| at != text);
        Self { text, title: other(TITLE), date: other(DATE), id: other(ID), language: other(LANGUAGE) }
    }

    pub fn document<'a>(&self, value: impl Fn(usize) -> &'a str) -> Document {
        let filled = |at: Option<usize>| at.map(|at| value(at).trim()).filter(|value| !value.is_empty());
        Document {
            id: filled(self.id).map(Id::from),
            title: filled(self.title).map(html::text_of),
            date: filled(self.date).map(Into::into),
            lang: filled(self.language).filter(|code| code.len() == 2).map(str::to_lowercase),
            text: html::text_of(value(self.text)),
            ..Document::default()
        }
    }
}

/// Whether a field of this name holds the text, or might.
pub(super) fn names_text(name: &str, wanted: Option<&str>) -> bool {
    let name = plain(name);
    wanted.map_or_else(|| TEXT.iter().any(|known| known.has(&name)), |wanted| plain(wanted) == name)
}

pub(super) fn unclear(names: &[&str], wanted: Option<&str>) -> String {
    let problem =
        wanted.map_or("it is not clear which field holds the text".into(), |name| format!("no field is named {name}"));
    let shown: Vec<String> = names.iter().take(NAMES_SHOWN).map(|name| name.chars().take(60).collect()).collect();
    let more = if names.len() > NAMES_SHOWN { ", ..." } else { "" };
    format!("{problem}; choose one with --text-field from: {}{more}", shown.join(", "))
}

fn text_field(names: &[&str], is_filled: impl Fn(usize) -> bool) -> Option<usize> {
    let whole: Vec<String> = names.iter().map(|name| plain(name)).collect();
    let inner =
        |name: &&str| if name.contains("[]") { String::new() } else { plain(name.rsplit('.').next().unwrap_or("")) };
    let inner: Vec<String> = names.iter().map(inner).collect();
    let named = |(known, names): (WordList, &Vec<String>)| {
        Some((0..names.len()).filter(|&at| known.has(&names[at])).collect::<Vec<_>>()).filter(|found| !found.is_empty())
    };
    let found =
        [(TEXT[0], &whole), (TEXT[1], &whole), (TEXT[1], &inner), (TEXT[2], &whole)].into_iter().find_map(named)?;
    let mut filled = found.iter().copied().filter(|&at| is_filled(at));
    let first = filled.next().unwrap_or(found[0]);
    filled.next().is_none().then_some(first)
}

fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn names_id(name: &str) -> bool {
    let name = plain(name);
    ID.split(' ').any(|id| id == name)
}
