//! Whether a line of plain text is a sentence or part of a paragraph.

use std::ops::Range;

use crate::text::{ends_sentence, sentences};

/// Whether a line of plain text is a sentence or part of a paragraph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// One sentence a line, with a blank line between documents
    Lines,
    /// Paragraphs, hard-wrapped or not, with one document a file
    Prose,
}

impl Layout {
    /// Guesses the layout from the opening of a text: it is prose if many lines hold several sentences, or break off
    /// in the middle of one, or if every line stands alone as a paragraph.
    pub fn of(text: &str) -> Self {
        let lines: Vec<&str> = text.lines().take(2000).map(str::trim).collect();
        let filled = lines.iter().filter(|line| !line.is_empty()).count();
        let crowded = lines.iter().filter(|line| sentences(line).len() > 1).count();
        let breaks_off =
            |pair: &&[&str]| !pair[0].is_empty() && !ends_sentence(pair[0]) && pair[1].starts_with(char::is_lowercase);
        // Lower-cased or tokenised corpora start every line in lower case, and are not wrapped.
        let is_cased = lines.iter().any(|line| line.starts_with(char::is_uppercase));
        let wrapped = if is_cased { lines.windows(2).filter(breaks_off).count() } else { 0 };
        let is_spaced = filled > 1 && lines.windows(2).all(|pair| pair[0].is_empty() || pair[1].is_empty());
        if (crowded + wrapped) * 8 > filled || is_spaced { Self::Prose } else { Self::Lines }
    }

    /// The byte ranges of the sentences of `text`.
    pub fn sentences(self, text: &str) -> Vec<Range<usize>> {
        match self {
            Self::Prose => sentences(text),
            Self::Lines => {
                let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
                let start = |line: &str| line.as_ptr() as usize - text.as_ptr() as usize;
                lines.map(|line| start(line)..start(line) + line.len()).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_lines_from_prose() {
        assert_eq!(Layout::of("The dam opened.\nMr. Lee spoke.\n\nA headline\nIt rained.\n"), Layout::Lines);
        assert_eq!(Layout::of("the dam opened\nit rained\n"), Layout::Lines);
        assert_eq!(Layout::of("The dam opened. Mr. Lee spoke.\n\nIt rained.\n"), Layout::Prose);
        assert_eq!(Layout::of("The dam opened on\nthe first day of\nspring.\n"), Layout::Prose);
        assert_eq!(Layout::of("Dam opens\n\nThe dam opened.\n\nIt rained.\n"), Layout::Prose);
    }
}
