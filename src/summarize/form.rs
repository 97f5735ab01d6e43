//! A sentence, whole or with stretches left out, and how it is written.

use crate::text::{Case, Token, ends_sentence, is_punctuation, spelling, tokens, word_count};

/// It refers to its sentence's tokens, and is written out only if it is chosen.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Form {
    /// The places of the tokens that stay, in order.
    pub kept: Vec<usize>,
    /// The length of its text.
    pub words: usize,
    /// How doubtful its cuts are, as minus a log probability.
    pub risk: f32,
    /// The first token of each name that lost its title, and so no longer says who that is.
    pub untitled: Vec<usize>,
}

/// For each token of a sentence: whether a space comes before it, and whether one does if a cut does.
pub(super) struct Spacing(Vec<[bool; 2]>);

impl Spacing {
    /// Reads the spaces between its tokens.
    pub fn new(sentence: &str) -> Self {
        let mut end = 0;
        let spaces = |token: Token| {
            let is_spaced =
                sentence[std::mem::replace(&mut end, token.end())..token.start].contains(char::is_whitespace);
            [is_spaced, is_spaced || !is_punctuation(token.text)]
        };
        Self(tokens(sentence).map(spaces).collect())
    }

    /// Counts a form's words without writing it, which holds for scripts that have spaces.
    pub fn form(&self, kept: Vec<usize>, risk: f32) -> Form {
        let spaces = kept.windows(2).filter(|pair| self.0[pair[1]][usize::from(pair[0] + 1 < pair[1])]).count();
        Form { kept, words: spaces + 1, risk, untitled: Vec::new() }
    }
}

impl Form {
    /// The worth of its tokens, less the cost of its cuts.
    pub fn score(&self, worth: &[f32], caution: f32) -> f32 {
        self.kept.iter().map(|&at| worth[at]).sum::<f32>() - caution * self.risk
    }

    /// With nothing left out.
    pub fn whole(sentence: &str) -> Self {
        Self {
            kept: (0..tokens(sentence).count()).collect(),
            words: word_count(sentence),
            risk: 0.0,
            untitled: Vec::new(),
        }
    }

    /// One line, with plain quotes and dashes in place of the wire services'.
    pub fn text(&self, sentence: &str) -> String {
        let tokens: Vec<Token> = tokens(sentence).collect();
        let spacing = Spacing::new(sentence);
        let mut text = String::with_capacity(sentence.len());
        let mut kept = self.kept.iter().copied().peekable();
        let mut next = 0;
        while let Some(at) = kept.next() {
            let (token, follows_cut) = (tokens[at], at != std::mem::replace(&mut next, at + 1));
            let is_spaced = spacing.0[at][usize::from(follows_cut)];
            if !text.is_empty() && is_spaced {
                text.push(' ');
            }
            let closes_inner_quote =
                |&after: &usize| token.text == "''" && tokens[after].text == "'" && tokens[after].start == token.end();
            if kept.next_if(closes_inner_quote).is_some() {
                text += "'\"";
                next += 1;
            } else if token.text == "_" && is_spaced && sentence[token.end()..].starts_with(char::is_whitespace) {
                text += "--";
            } else if follows_cut && text.is_empty() && Case::of(token.text) == Case::Lower {
                text += &Case::Title.apply(&spelling(token.text));
            } else if !(follows_cut && token.text == "." && text.ends_with('.')) {
                text += &spelling(token.text);
            }
        }
        // The sentence's own stop may have gone with an abbreviation or a cry.
        if next < tokens.len() && !ends_sentence(&text) && ends_sentence(sentence) {
            text.push('.');
        }
        text
    }

    /// Where each stretch of the sentence that stays starts and ends, in characters.
    pub fn spans(&self, sentence: &str) -> Vec<[usize; 2]> {
        let tokens: Vec<Token> = tokens(sentence).collect();
        let characters = |bytes: usize| sentence[..bytes].chars().count();
        let span = |run: &[usize]| [tokens[run[0]].start, tokens[run[run.len() - 1]].end()].map(characters);
        self.kept.chunk_by(|a, b| a + 1 == *b).map(span).collect()
    }
}
