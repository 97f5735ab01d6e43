//! HTML's tokens, and the text of a field that holds HTML.

use std::borrow::Cow;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::one_line;
use crate::input::entities;
use crate::text::WordList;

/// Elements that start and end a paragraph.
pub(super) const BLOCKS: WordList = WordList::new(
    "address article aside blockquote body center dd details div dl dt figcaption figure footer form h1 h2 h3 h4 h5 \
     h6 header hr li main menu nav ol p pre section summary table td th title tr ul",
);
/// Elements whose content is never an article's text.
pub(super) const UNREAD: WordList = WordList::new(
    "audio button canvas figcaption iframe noscript object script select style svg template textarea video",
);
/// What shows that a field holds HTML, and not just a `<`.
const SIGNS: WordList = WordList::new("/a /b /div /em /font /i /li /p /span /strong br br/ img p");

/// In a web page, the content of `<script>` and its like is not markup.
pub(super) fn tokens(markup: &str, is_page: bool) -> impl Iterator<Item = Token> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(is_page);
    Tokenizer::new_with_emitter(markup, emitter).flatten()
}

pub(super) fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

pub(super) fn attribute<'a>(tag: &'a StartTag<()>, name: &str) -> Option<Cow<'a, str>> {
    tag.attributes.get(name.as_bytes()).map(|value| utf8(value))
}

pub(super) fn element_names(markup: &str) -> impl Iterator<Item = String> {
    tokens(markup, false).filter_map(|token| match token {
        Token::StartTag(tag) => Some(utf8(&tag.name).into_owned()),
        _ => None,
    })
}

/// Adds a line break to `text`. Returns whether it is the second in a row, which ends a paragraph.
pub(super) fn break_line(text: &mut String) -> bool {
    text.truncate(text.trim_end().len());
    // No text holds this separator, and as a control character it becomes a space.
    let is_second = text.ends_with('\u{1e}');
    text.push('\u{1e}');
    is_second
}

/// The paragraphs of a field that holds HTML. Any other is left as it is.
pub(super) fn text_of(field: &str) -> String {
    let mut field = Cow::from(field);
    if field.contains("&lt;/") && !field.contains('<') {
        entities::resolve(field.to_mut());
    }
    if !field
        .split('<')
        .skip(1)
        .any(|tag| tag.contains('>') && tag.split([' ', '>']).next().is_some_and(|name| SIGNS.has(name)))
    {
        return field.into();
    }
    let (mut paragraphs, mut text, mut unread) = (Vec::new(), String::new(), None);
    for token in tokens(&field, true) {
        let ends_paragraph = match (token, &unread) {
            (Token::EndTag(tag), Some(name)) if tag.name == *name => {
                unread = None;
                false
            }
            (_, Some(_)) => false,
            (Token::StartTag(tag), _) if UNREAD.has(&utf8(&tag.name)) => {
                unread = (!tag.self_closing).then_some(tag.name);
                false
            }
            (Token::StartTag(tag), _) => BLOCKS.has(&utf8(&tag.name)) || **tag.name == *b"br" && break_line(&mut text),
            (Token::EndTag(tag), _) => BLOCKS.has(&utf8(&tag.name)),
            (Token::String(string), _) => {
                text += &utf8(&string);
                false
            }
            _ => false,
        };
        if ends_paragraph {
            paragraphs.extend(Some(one_line(&std::mem::take(&mut text))).filter(|text| !text.is_empty()));
        }
    }
    paragraphs.extend(Some(one_line(&text)).filter(|text| !text.is_empty()));
    paragraphs.join("\n\n")
}
