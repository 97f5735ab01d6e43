//! The SGML of Reuters-21578, TREC, DUC, TAC and Gigaword.

use html5gum::Token;

use super::html::{attribute, tokens, utf8};
use super::one_line;
use crate::Result;
use crate::input::limits::MAX_LINE_BYTES;
use crate::input::sink::Sink;
use crate::input::{Document, Source, dates};
use crate::text::WordList;

pub(super) const DOCUMENTS: WordList = WordList::new("doc reuters");
const TEXTS: WordList = WordList::new("leadpara lp text");
const TITLES: WordList = WordList::new("head headline hl title");
const DATES: WordList = WordList::new("date date_time datetime");
/// What the text's element may hold that is not the story.
const ASIDES: WordList = WordList::new("annotation author byline dateline graphic slug trailer");
/// The wire's typesetting codes.
const CODES: [(&str, &str); 7] =
    [("&MD;", "--"), ("&HT;", " "), ("&LR;", " "), ("&UR;", " "), ("&QC;", " "), ("&QL;", " "), ("&QR;", " ")];

/// A document whose end has not come yet. It has no markup if a line of it could not be read.
struct Open {
    line: usize,
    markup: Option<String>,
}

pub(super) fn read(mut source: Source, sink: &mut Sink) -> Result<()> {
    const UNCLOSED: &str = "the document that starts here has no end tag";
    let mut open: Option<Open> = None;
    while let Some(block) = source.next_block().transpose() {
        let Ok(block) = block else {
            open = Some(Open { line: source.line(), markup: None });
            block.map(drop).or_else(|error| sink.bad_record(error))?;
            continue;
        };
        for (number, line) in block.lines() {
            for piece in pieces(line) {
                let tag = document_tag(piece);
                if tag == Some(Tag::Start)
                    && let Some(Open { line, markup: Some(_) }) =
                        open.replace(Open { line: number, markup: Some(String::new()) })
                {
                    sink.bad_record(sink.error(line, UNCLOSED))?;
                }
                if let Some(Open { line, markup: Some(markup) }) = &mut open {
                    append(markup, piece);
                    if markup.len() > MAX_LINE_BYTES {
                        let problem = format!("the document is larger than the limit of {} MB", MAX_LINE_BYTES >> 20);
                        return Err(sink.error(*line, problem));
                    }
                }
                match (tag == Some(Tag::End)).then(|| open.take()) {
                    Some(Some(Open { line, markup: Some(markup) })) => sink.record(line, Ok(document(&markup)))?,
                    Some(None) => {
                        sink.bad_record(sink.error(number, "the document that ends here has no start tag"))?
                    }
                    _ => {}
                }
            }
        }
    }
    match open {
        Some(Open { line, markup: Some(_) }) => sink.bad_record(sink.error(line, UNCLOSED)),
        _ => Ok(()),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tag {
    Start,
    End,
}

/// A line cut before each `<`, and then its line break.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'<', line.as_bytes()).chain([line.len()]);
    ends.map(move |end| &line[std::mem::replace(&mut start, end)..end]).chain(["\n"])
}

fn document_tag(piece: &str) -> Option<Tag> {
    let inside = piece.strip_prefix('<')?;
    let (tag, inside) = inside.strip_prefix('/').map_or((Tag::Start, inside), |inside| (Tag::End, inside));
    DOCUMENTS.has(inside.split([' ', '\t', '>']).next()?).then_some(tag)
}

/// Wire copy leaves `<` bare, as in `x<y` and the share code `<ACME.N>`, where a parser would see a tag.
fn append(markup: &mut String, piece: &str) {
    let is_tag = |inside: &str| {
        let name = inside.split([' ', '\t', '>']).next().unwrap_or("");
        inside.starts_with('!') || inside.contains(['>', '=']) && !name.contains('.')
    };
    match piece.strip_prefix('<') {
        Some(inside) if !is_tag(inside) && document_tag(piece).is_none() => markup.extend(["&lt;", inside]),
        _ => markup.push_str(piece),
    }
}

#[derive(Default)]
struct Parts {
    id: String,
    title: String,
    date: String,
    text: String,
    /// What is in `<BODY>` and outside any `<TEXT>`, for a document without one.
    body: String,
}

fn document(markup: &str) -> Document {
    let mut parts = Parts::default();
    // The element whose content is being kept apart from the text, and whether it is the first of its kind.
    let mut apart: Option<(String, bool)> = None;
    let (mut in_text, mut in_body, mut is_brief) = (false, false, false);
    for token in tokens(markup, false) {
        let mut content = "".into();
        match &token {
            Token::StartTag(tag) => match &*utf8(&tag.name) {
                name if DOCUMENTS.has(name) => {
                    parts.id = attribute(tag, "id").or_else(|| attribute(tag, "newid")).unwrap_or_default().into()
                }
                name if TEXTS.has(name) => {
                    (in_text, apart, content) = (true, None, "\n\n".into());
                    // Its text is a stand-in, and only the headline was sent.
                    is_brief = attribute(tag, "type").is_some_and(|kind| kind == "BRIEF");
                }
                "body" => (in_body, apart) = (true, None),
                "p" => content = "\n\n".into(),
                name if TITLES.has(name) => apart = Some((name.into(), parts.title.is_empty())),
                name if DATES.has(name) => apart = Some((name.into(), parts.date.is_empty())),
                "docno" => (apart, parts.id) = (Some(("docno".into(), true)), String::new()),
                name if ASIDES.has(name) && !tag.self_closing => apart = Some((name.into(), false)),
                _ => {}
            },
            Token::EndTag(tag) => match &*utf8(&tag.name) {
                name if apart.as_ref().is_some_and(|(open, _)| open == name) => apart = None,
                name if TEXTS.has(name) => in_text = false,
                "body" => in_body = false,
                "p" => content = "\n\n".into(),
                _ => {}
            },
            Token::String(text) => content = utf8(text),
            _ => {}
        }
        match &apart {
            Some((name, true)) if TITLES.has(name) => parts.title += &content,
            Some((name, true)) if DATES.has(name) => parts.date += &content,
            Some((_, true)) => parts.id += &content,
            None if in_text => parts.text += &content,
            None if in_body => parts.body += &content,
            _ => {}
        }
    }
    let (id, date) = (one_line(&parts.id), one_line(&parts.date));
    let text = if parts.text.is_empty() { &parts.body } else { &parts.text };
    let found_date = dates::parse(&date).or_else(|| dates::in_id(&id)).or_else(|| dates::in_id(&date));
    Document {
        id: (!id.is_empty()).then(|| id.as_str().into()),
        title: Some(parts.title),
        date: Some(found_date.unwrap_or(date)),
        text: if is_brief { String::new() } else { unwrapped(text) },
        ..Document::default()
    }
}

/// One paragraph a line. On the wire, each starts after a blank line or with an indent.
fn unwrapped(text: &str) -> String {
    let text = CODES.iter().fold(text.to_owned(), |text, (code, meaning)| text.replace(code, meaning));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() || c.is_control());
    let margin = text.lines().filter(|line| !is_blank(line)).map(indent).min().unwrap_or(0);
    let mut paragraphs: Vec<String> = vec![String::new()];
    let mut lines: Vec<&str> = text.trim_end_matches(|c: char| c.is_whitespace() || c.is_control()).lines().collect();
    lines.pop_if(|sign_off| WordList::new("reuter reuters").has(sign_off.trim()));
    for line in lines {
        let is_indented = indent(line) > margin && !line.trim_start().starts_with(char::is_lowercase);
        match paragraphs.last_mut() {
            Some(last) if !is_blank(line) && !is_indented => last.extend([" ", line]),
            _ => paragraphs.push(line.into()),
        }
    }
    let paragraphs: Vec<String> =
        paragraphs.iter().map(|text| one_line(text)).filter(|text| !text.is_empty()).collect();
    paragraphs.join("\n\n")
}
