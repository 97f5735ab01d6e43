//! Tells a file's format, with one module to read each.

mod dialect;
mod feed;
mod fields;
mod html;
mod json;
mod page;
mod plain;
mod sgml;
mod stream;
mod table;

use super::Source;
use super::sink::Sink;
use crate::Result;
use crate::text::WordList;

const PACKED: WordList = WordList::new("bz2 gz xz zst zstd");
/// Elements that a saved page, or a piece of one, may start with.
const PAGE_OPENERS: WordList = WordList::new("article body div h1 head html main meta title");

/// The kinds of file that a [`Reader`](crate::input::Reader) tells apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Prose, or one sentence a line.
    #[default]
    Plain,
    /// The Leipzig corpora's number, tab and sentence.
    NumberedLines,
    /// CNN and Daily Mail stories, which end in highlights.
    Story,
    /// One value, which holds the records.
    Json,
    /// One record a line.
    JsonLines,
    /// CSV or TSV, with a header.
    Table,
    /// Newswire in `<DOC>` or `<REUTERS>` elements.
    Sgml,
    /// RSS or Atom.
    Feed,
    /// A saved web page.
    Page,
    /// XML of any other kind, which is refused.
    Xml,
}

impl Format {
    /// For messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain text",
            Self::NumberedLines => "numbered lines",
            Self::Story => "a story with highlights",
            Self::Json => "JSON",
            Self::JsonLines => "JSON Lines",
            Self::Table => "a table",
            Self::Sgml => "newswire SGML",
            Self::Feed => "a feed",
            Self::Page => "a web page",
            Self::Xml => "XML",
        }
    }

    /// Content decides where it is unmistakable, since wire stories and pipes have no telling name.
    pub(super) fn of(name: &str, opening: &str, text_field: Option<&str>) -> Self {
        let ending = name.rsplit('.').find(|part| !PACKED.has(part)).filter(|_| name.contains('.')).unwrap_or("");
        let is_named = |endings| WordList::new(endings).has(ending);
        let start = opening.trim_start();
        if start.is_empty() {
            Self::Plain
        } else if let Some(format) = Self::of_markup(start, is_named("htm html xhtml")) {
            format
        } else if json::opens(start) || is_named("json jsonl ndjson") {
            if json::is_lines(start, is_named("jsonl ndjson")) { Self::JsonLines } else { Self::Json }
        } else if is_named("csv tab tsv") {
            Self::Table
        } else if plain::is_numbered(start) {
            Self::NumberedLines
        } else if is_named("story") || opening.contains("\n\n@highlight\n") {
            Self::Story
        } else if table::has_header(opening, text_field) {
            Self::Table
        } else {
            Self::Plain
        }
    }

    fn of_markup(start: &str, is_named_page: bool) -> Option<Self> {
        if !start.starts_with('<') {
            return is_named_page.then_some(Self::Page);
        }
        let names: Vec<String> = html::element_names(start).take(4).collect();
        let root = names.first().map_or("", String::as_str);
        let starts_with =
            |prefix: &str| start.get(..prefix.len()).is_some_and(|text| text.eq_ignore_ascii_case(prefix));
        if WordList::new("atom:feed feed rdf:rdf rss").has(root) {
            Some(Self::Feed)
        } else if names.iter().any(|name| sgml::DOCUMENTS.has(name)) {
            Some(Self::Sgml)
        } else if is_named_page || starts_with("<!doctype html") || PAGE_OPENERS.has(root) {
            Some(Self::Page)
        } else {
            starts_with("<?xml").then_some(Self::Xml)
        }
    }
}

/// An error ends the file, and leaves what the sink already has.
pub(super) fn read(format: Format, opening: &str, source: Source, sink: &mut Sink) -> Result<()> {
    match format {
        Format::Plain | Format::NumberedLines | Format::Story => plain::read(format, source, sink),
        Format::Json => json::read(source, sink),
        Format::JsonLines => json::read_lines(source, sink),
        Format::Table => table::read(opening, source, sink),
        Format::Sgml => sgml::read(source, sink),
        Format::Feed => feed::read(source, sink),
        Format::Page => page::read(source, sink),
        Format::Xml => Err(sink.error(1, "this XML is not RSS or Atom, and has no <DOC> or <REUTERS> elements")),
    }
}

/// The words of `text`, with one space between them.
pub(super) fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_only_starts_like_another_format_is_plain() {
        for text in [
            "<s> the dam held </s>\n",
            "[URGENT] DAM HOLDS\n",
            "[1] The dam held.\n",
            "{sic} The dam held.\n",
            "Video, text, and sound\nall, he said, were lost.\n",
            "2031\twas a wet year.\nThe dam held.\n",
            "text\nmore text\n",
        ] {
            assert_eq!(Format::of("news.txt", text, None), Format::Plain, "{text}");
        }
    }
}
