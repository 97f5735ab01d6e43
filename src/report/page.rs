//! What every page shares. A page is an [`opening`], any number of sections, and the [`CLOSING`].
//!
//! It holds its own styles and script, and forbids every request. The templates escape all text.

use std::fmt::Display;

use askama::Template;

use crate::Error;
use crate::input::Id;

/// The end of a page.
pub const CLOSING: &str = "</main>\n</body>\n</html>\n";

/// The start of a page.
pub fn opening(title: &str) -> String {
    #[derive(Template)]
    #[template(path = "opening.html")]
    struct Opening<'a> {
        title: &'a str,
    }
    render(&Opening { title })
}

/// The section that stands for a cluster that failed.
pub fn failure(id: &Id, error: &Error) -> String {
    #[derive(Template)]
    #[template(path = "failure.html")]
    struct Failure<'a> {
        id: &'a Id,
        error: &'a Error,
    }
    render(&Failure { id, error })
}

/// A whole page inside a sandboxed frame, where it can touch nothing of the page around it.
pub(super) fn framed(title: &str, page: &str) -> String {
    #[derive(Template)]
    #[template(path = "frame.html")]
    struct Frame<'a> {
        title: &'a str,
        page: &'a str,
    }
    render(&Frame { title, page })
}

pub(super) fn whole(title: &str, sections: &str) -> String {
    [&opening(title), sections, CLOSING].concat()
}

pub(super) fn render(template: &impl Template) -> String {
    template.render().expect("writing to a string cannot fail") + "\n"
}

/// The direction of most letters. A browser goes by the first, which may be that of a foreign name.
pub(super) fn direction(text: &str) -> &'static str {
    let is_right_to_left = |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    let letters = text.chars().filter(|c| c.is_alphabetic());
    if letters.map(|c| if is_right_to_left(c) { 1 } else { -1 }).sum::<i64>() > 0 { "rtl" } else { "ltr" }
}

/// `1 word`, `4,000 words` or `2 stories`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{} {stem}ies", grouped(count)),
        (_, None) => format!("{} {noun}s", grouped(count)),
    }
}

pub(super) fn grouped(count: impl Display) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_foreign_name_does_not_turn_a_sentence_around() {
        assert_eq!(direction("NASA تطلق صاروخا جديدا"), "rtl");
        assert_eq!(direction("שלום means peace"), "ltr");
    }

    #[test]
    fn counts_have_their_commas_and_plurals() {
        assert_eq!([1, 100, 1_234_567].map(|count| counted(count, "term")), ["1 term", "100 terms", "1,234,567 terms"]);
    }
}
