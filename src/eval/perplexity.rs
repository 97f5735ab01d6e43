//! How well a model's n-grams predict text.

use std::iter::Sum;

use crate::Result;
use crate::counts::{END, UNKNOWN};
use crate::lm::{Scorer, Ticket};
use crate::model::Model;
use crate::text::{TokenMap, fold, tokens};

/// How many sentences are scored at a time.
const TOGETHER: usize = 128;

/// Sums over sentences. Each sentence's end counts as a token, as it does for KenLM.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Likelihood {
    pub sentences: usize,
    pub tokens: usize,
    pub log10: f64,
    pub unknown_tokens: usize,
    pub unknown_log10: f64,
}

impl Likelihood {
    pub fn perplexity(&self) -> f64 {
        10f64.powf(-self.log10 / self.tokens as f64)
    }

    pub fn perplexity_without_unknown(&self) -> f64 {
        10f64.powf((self.unknown_log10 - self.log10) / (self.tokens - self.unknown_tokens) as f64)
    }

    /// The likelihood of some sentences. If they are `tokenized`, their tokens are taken as they are, between spaces.
    pub fn of<'a>(model: &Model, sentences: impl Iterator<Item = &'a str>, tokenized: bool) -> Result<Self> {
        let mut scorer = Scorer::new(&model.language_model);
        let mut ids = TokenMap::default();
        let mut id = |token: &'a str| {
            ids.get_or_insert_with(token, || {
                let id = if tokenized { model.vocabulary.id(token) } else { model.vocabulary.id(&fold(token)) };
                id.filter(|&id| model.language_model.knows(id)).unwrap_or(UNKNOWN)
            })
        };
        let (mut total, mut words, mut sentences) = (Self::default(), Vec::new(), sentences.peekable());
        while sentences.peek().is_some() {
            // Each sentence's next word, and its state. Sentences advance together, and so wait for memory together.
            let (mut open, start) = (Vec::new(), scorer.begin());
            words.clear();
            for sentence in sentences.by_ref().take(TOGETHER) {
                open.push((words.len(), start, Ticket::default()));
                if tokenized {
                    words.extend(sentence.split_ascii_whitespace().map(&mut id));
                } else {
                    words.extend(tokens(sentence).map(|token| id(token.text)));
                }
                words.push(END);
            }
            (total.sentences, total.tokens) = (total.sentences + open.len(), total.tokens + words.len());
            while !open.is_empty() {
                open.iter_mut().for_each(|(at, state, ticket)| *ticket = scorer.ask(*state, words[*at]));
                scorer.look_up();
                open.retain_mut(|(at, state, ticket)| {
                    let (word, (log10, next)) = (words[*at], scorer.answer(*ticket));
                    (*at, *state) = (*at + 1, next);
                    total.log10 += f64::from(log10);
                    if word == UNKNOWN {
                        total.unknown_tokens += 1;
                        total.unknown_log10 += f64::from(log10);
                    }
                    word != END
                });
            }
        }
        model.sections.check().map(|()| total)
    }
}

impl Sum for Likelihood {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |a, b| Self {
            sentences: a.sentences + b.sentences,
            tokens: a.tokens + b.tokens,
            log10: a.log10 + b.log10,
            unknown_tokens: a.unknown_tokens + b.unknown_tokens,
            unknown_log10: a.unknown_log10 + b.unknown_log10,
        })
    }
}
