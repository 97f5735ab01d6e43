//! Moses's escapes for characters that mean something in its files.

use std::borrow::Cow;

/// The ampersand is first, so that it is escaped before the others and restored after them.
const ENTITIES: [(&str, &str); 8] = [
    ("&", "&amp;"),
    ("|", "&#124;"),
    ("<", "&lt;"),
    (">", "&gt;"),
    ("[", "&#91;"),
    ("]", "&#93;"),
    ("'", "&apos;"),
    ("\"", "&quot;"),
];

/// Escapes a token that Moses or KenLM would take for markup. Others are left as they are, so that they match
/// plain text.
pub fn escape(token: &str) -> Cow<'_, str> {
    let is_enclosed = |open, close| token.starts_with(open) && token.ends_with(close);
    if token.contains('|') || is_enclosed('<', '>') || is_enclosed('[', ']') || is_enclosed('&', ';') {
        ENTITIES.iter().fold(token.to_owned(), |token, (plain, entity)| token.replace(plain, entity)).into()
    } else {
        token.into()
    }
}

pub fn unescape(token: &str) -> Cow<'_, str> {
    if token.contains('&') {
        ENTITIES.iter().rev().fold(token.to_owned(), |token, (plain, entity)| token.replace(entity, plain)).into()
    } else {
        token.into()
    }
}
