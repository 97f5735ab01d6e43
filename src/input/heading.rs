//! The headline and date at the top of an article's text.

use std::ops::Range;

use super::{Document, dates};
use crate::text::ends_sentence;

const LONGEST_HEADLINE: usize = 200;
/// A headline, a byline and a date.
const HEAD_LINES: usize = 3;
/// Enough to see how wide the text is, and whether it has stops.
const SAMPLE_LINES: usize = 40;

/// Moves them to their own fields. Spaces take their place, so that a position in the text is still one in the file.
pub(super) fn lift(document: &mut Document) {
    let text = document.text.as_str();
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES).collect();
    let start = |line: &str| line.as_ptr() as usize - text.as_ptr() as usize;
    let mut lifted: Vec<Range<usize>> = Vec::new();
    for (at, pair) in lines.windows(2).enumerate().take(HEAD_LINES) {
        let (line, range) = (pair[0].trim(), start(pair[0])..start(pair[0]) + pair[0].len());
        let stands_apart = start(pair[1]) > range.end + 1;
        let unlabelled = ["Date:", "Published:", "Published"].iter().find_map(|label| line.strip_prefix(label));
        if let Some(date) = dates::parse(unlabelled.unwrap_or(line)).filter(|_| !goes_on(pair[1])) {
            document.date.get_or_insert(date);
            lifted.push(range);
        } else if document.title.is_none() && is_headline(line, &lines[at + 1..], stands_apart) {
            document.title = Some(line.trim_start_matches(['#', ' ']).into());
            lifted.push(range);
        } else if document.title.as_deref() == Some(line) && !goes_on(pair[1]) && lifted.is_empty() {
            lifted.push(range);
        } else if !line.starts_with("By ") || ends_sentence(line) {
            break;
        }
    }
    for range in lifted.into_iter().rev() {
        let spaces = " ".repeat(document.text[range.clone()].chars().count());
        document.text.replace_range(range, &spaces);
    }
}

fn goes_on(next_line: &str) -> bool {
    next_line.trim_start().starts_with(char::is_lowercase)
}

fn is_headline(line: &str, below: &[&str], stands_apart: bool) -> bool {
    let width = |text: &str| text.trim().chars().count();
    let widest = below.iter().map(|line| width(line)).max().unwrap_or(0);
    // Wrapping would have put the next word on this line.
    let stops_short = (width(line) + below[0].split_whitespace().next().map_or(0, width)) * 10 < widest * 8;
    (stands_apart || stops_short)
        && width(line) <= LONGEST_HEADLINE
        && line.contains(char::is_alphabetic)
        && !ends_sentence(line)
        && !line.ends_with([',', ':', ';', '-', '—'])
        && !line.starts_with("By ")
        && !goes_on(below[0])
        && below.iter().any(|line| ends_sentence(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lifted(text: &str) -> Document {
        let mut document = Document::new(text);
        lift(&mut document);
        assert_eq!(document.text.chars().count(), text.chars().count());
        document
    }

    #[test]
    fn finds_the_headline_and_date() {
        for gap in ["\n", "\n\n"] {
            let document = lifted(&["Café floods", "May 24, 2031", "The river rose over the quay at noon."].join(gap));
            assert_eq!((document.title.unwrap(), document.date.unwrap()), ("Café floods".into(), "2031-05-24".into()));
            assert_eq!(document.text.trim(), "The river rose over the quay at noon.");
        }
    }

    #[test]
    fn leaves_the_start_of_a_sentence() {
        for text in
            ["The river rose over the quay in\nPort Esk at noon on Monday.", "It rose\n\nat noon.", "No\n\nStops"]
        {
            assert_eq!(lifted(text), Document::new(text));
        }
    }
}
