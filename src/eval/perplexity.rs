//! How well a model's n-grams predict text.

use std::iter::Sum;

use crate::Result;
use crate::counts::{END, START, UNKNOWN};
use crate::model::Model;
use crate::text::{TokenMap, fold, tokens};

/// About how many words are scored at a time. What they read stays in the cache until it is used.
const BATCH_WORDS: usize = 1024;

/// Sums over sentences. Each sentence's end counts as a token, as it does for KenLM.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Likelihood {
    /// How many were scored.
    pub sentences: usize,
    /// Their words, marks and ends.
    pub tokens: usize,
    /// The log probability of all those tokens.
    pub log10: f64,
    /// How many of the tokens the n-gram model lacks.
    pub unknown_tokens: usize,
    /// Their part of `log10`.
    pub unknown_log10: f64,
}

impl Likelihood {
    fn add(&mut self, (word, log10): (u32, f32)) {
        self.tokens += 1;
        self.log10 += f64::from(log10);
        if word == UNKNOWN {
            self.unknown_tokens += 1;
            self.unknown_log10 += f64::from(log10);
        }
    }

    /// Over all tokens, with the unknown ones.
    pub fn perplexity(&self) -> f64 {
        10f64.powf(-self.log10 / self.tokens as f64)
    }

    /// Over the tokens that the model knows.
    pub fn perplexity_without_unknown(&self) -> f64 {
        10f64.powf((self.unknown_log10 - self.log10) / (self.tokens - self.unknown_tokens) as f64)
    }
}

/// One thread's way to measure text, which remembers the ids of tokens.
pub struct Perplexity<'a> {
    model: &'a Model,
    tokenized: bool,
    ids: TokenMap<u32>,
}

impl<'a> Perplexity<'a> {
    /// If sentences are `tokenized`, their tokens are taken as they are, between spaces.
    pub fn new(model: &'a Model, tokenized: bool) -> Self {
        Self { model, tokenized, ids: TokenMap::default() }
    }

    /// Scores each sentence by itself. It fails only if the model is damaged.
    pub fn likelihood<'s>(&mut self, sentences: impl Iterator<Item = &'s str>) -> Result<Likelihood> {
        let (mut total, mut words, mut sentences) = (Likelihood::default(), Vec::new(), sentences.peekable());
        while let Some(sentence) = sentences.next() {
            words.push(START);
            if self.tokenized {
                words.extend(sentence.split_ascii_whitespace().map(|token| self.id(token)));
            } else {
                words.extend(tokens(sentence).map(|token| self.id(token.text)));
            }
            words.push(END);
            total.sentences += 1;
            if words.len() >= BATCH_WORDS || sentences.peek().is_none() {
                let scores = self.model.language_model.score_text(&words);
                words.drain(..).zip(scores).filter(|&(word, _)| word != START).for_each(|scored| total.add(scored));
            }
        }
        self.model.sections.check().map(|()| total)
    }

    #[inline]
    fn id(&mut self, token: &str) -> u32 {
        self.ids.get_or_insert_with(token, || {
            let Model { vocabulary, language_model, .. } = self.model;
            let id = if self.tokenized { vocabulary.id(token) } else { vocabulary.id(&fold(token)) };
            id.filter(|&id| language_model.knows(id)).unwrap_or(UNKNOWN)
        })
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
