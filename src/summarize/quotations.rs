//! Which words are quoted, where a quotation may run over several sentences.

use std::ops::Range;
use std::sync::Arc;

use crate::text::{Token, Word, tokens};

/// Follows the sentences of one paragraph in turn.
#[derive(Default)]
pub(super) struct Quotations {
    /// Whether the one that is open has single marks.
    open: Option<bool>,
}

/// What the quotation marks of one sentence enclose.
#[derive(Default)]
pub(super) struct Quoted {
    /// Places of tokens, with the marks.
    pub spans: Vec<Range<usize>>,
    /// Whether one of them starts before the sentence, or ends after it.
    pub runs_over: bool,
}

struct Mark {
    at: usize,
    is_single: bool,
    /// Whether it opens, if the spaces beside it tell.
    opens: Option<bool>,
}

impl Quotations {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn next(&mut self, text: &str, words: &[Arc<Word>]) -> Quoted {
        let (marks, was_open) = (marks(text, words), self.is_open());
        let (mut quoted, mut start) = (Quoted { runs_over: was_open, ..Quoted::default() }, 0);
        for (number, &Mark { at, is_single, opens }) in marks.iter().enumerate() {
            let (before, after) = (words.get(at.wrapping_sub(1)), words.get(at + 1));
            let may_be_plural = is_single && opens != Some(true) && before.is_some_and(|it| it.folded.ends_with('s'));
            let next_single = marks[number + 1..].iter().find(|mark| mark.is_single);
            let closes_later = next_single.map_or(was_open && start == 0, |mark| mark.opens == Some(false));
            match (self.open, opens) {
                (Some(single), _) if single != is_single || opens == Some(true) || may_be_plural && closes_later => {}
                (Some(_), _) => {
                    quoted.spans.push(start..at + 1);
                    self.open = None;
                }
                // The apostrophes of `the workers' hall`, `the '90s` and `goin'`.
                (None, _) if may_be_plural => {}
                (None, Some(true)) if is_single && after.is_some_and(|it| it.folded.starts_with(char::is_numeric)) => {}
                (None, Some(false)) if is_single && before.is_some_and(|it| !it.is_punctuation) => {}
                (None, Some(false)) => {
                    quoted = Quoted { spans: std::iter::once(0..at + 1).collect(), runs_over: true };
                }
                (None, _) => (self.open, start) = (Some(is_single), at),
            }
        }
        quoted.spans.extend(self.open.map(|_| start..words.len()));
        Quoted { runs_over: quoted.runs_over || self.is_open(), ..quoted }
    }
}

fn marks(text: &str, words: &[Arc<Word>]) -> Vec<Mark> {
    let is_mark = |word: &Word| word.is_punctuation && matches!(&*word.folded, "\"" | "'" | "«" | "»" | "「" | "」");
    if !words.iter().any(|word| is_mark(word)) {
        return Vec::new();
    }
    let mark = |(at, token): (usize, Token)| {
        let is_clear_before = !text[..token.start].ends_with(|c: char| !c.is_whitespace() && !"([-—–:".contains(c));
        let is_clear_after = !text[token.end()..].starts_with(|c: char| !c.is_whitespace() && !")],.;".contains(c));
        let opens = (is_clear_before != is_clear_after).then_some(is_clear_before);
        Mark { at, is_single: &*words[at].folded == "'", opens }
    };
    tokens(text).enumerate().filter(|&(at, _)| is_mark(&words[at])).map(mark).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Analyzer, WordCache};

    /// The words of each sentence of a paragraph that are not quoted.
    fn narrated(sentences: &[&str]) -> Vec<String> {
        let analyzer = Analyzer::english();
        let (mut cache, mut quotations) = (WordCache::new(&analyzer), Quotations::default());
        let narrate = |text: &&str| {
            let words = cache.words(text);
            let spans = quotations.next(text, &words).spans;
            let is_narrated = |at: &usize| !words[*at].is_punctuation && !spans.iter().any(|span| span.contains(at));
            (0..words.len()).filter(is_narrated).map(|at| &*words[at].folded).collect::<Vec<_>>().join(" ")
        };
        sentences.iter().map(narrate).collect()
    }

    #[test]
    fn a_quotation_in_any_marks_runs_over_sentences() {
        for (open, close) in [("\"", "\""), ("'", "'"), ("‘", "’"), ("«", "»"), ("« ", " »"), ("»", "«"), ("``", "''")]
        {
            let (first, last) = (format!("{open}It fell."), format!("We ran,{close} she said."));
            let sentences = [&first, "The workers' hall shook.", &last, "It rained."];
            assert_eq!(narrated(&sentences), ["", "", "she said", "it rained"], "{open}");
        }
    }

    #[test]
    fn an_apostrophe_quotes_nothing_and_a_lone_closing_mark_all_before_it() {
        let sentences = ["The workers' union saw 'a crack in the workers' hall' in the '90s.", "We ran,\" she said."];
        assert_eq!(narrated(&sentences), ["the workers union saw in the 90s", "she said"]);
    }
}
