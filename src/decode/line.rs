//! Reads a line of stems or words into terms.

use std::ops::Range;

use crate::counts::{END, UNKNOWN};
use crate::model::Model;
use crate::phrases::Neighbour;
use crate::text::{fold, spelling, tokens};
use crate::{Error, Result};

/// The most tokens that a line may have.
pub const MAX_TERMS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Reading {
    /// Stems between spaces, for the decoder to inflect
    Stems,
    /// Words, which are all kept as they are typed
    Words,
}

/// A token that must come out as it went in.
pub(super) struct Typed {
    pub text: String,
    pub word: u32,
    /// It was typed with no space before it.
    pub is_glued: bool,
}

/// What the search covers in one step. The last term of a line stands for the end of the sentence.
pub(super) struct Term {
    /// Its stems, joined by spaces.
    pub source: String,
    /// How it looks to the gap before it, and to the gap after it.
    pub first: Neighbour,
    pub last: Neighbour,
    /// The typed stop words and marks that the gap before it must hold.
    pub required: Range<usize>,
    /// Its own typed tokens, or none if the decoder chooses its form.
    pub own: Range<usize>,
}

#[derive(Default)]
pub(super) struct Line {
    pub terms: Vec<Term>,
    pub typed: Vec<Typed>,
    pub is_words: bool,
    pub unknown: usize,
}

impl Line {
    pub fn read(model: &Model, text: &str, reading: Option<Reading>, reorders: bool) -> Result<Self> {
        if text.len() > MAX_TERMS && tokens(text).nth(MAX_TERMS).is_some() {
            return Err(Error::invalid(format!("the line is past the limit of {MAX_TERMS} terms")));
        }
        let mut line =
            Self { is_words: reading.unwrap_or_else(|| guess(model, text)) == Reading::Words, ..Self::default() };
        if line.is_words {
            line.read_words(model, text, reorders);
        } else {
            text.split_whitespace().for_each(|stem| line.read_stem(model, stem));
        }
        let (required, own) = (line.pending(), line.typed.len()..line.typed.len());
        line.terms.push(Term { source: String::new(), first: Neighbour::EDGE, last: Neighbour::EDGE, required, own });
        Ok(line)
    }

    pub fn is_empty(&self) -> bool {
        self.terms.len() == 1 && self.typed.is_empty()
    }

    /// The typed tokens that no term has yet.
    fn pending(&self) -> Range<usize> {
        self.terms.last().map_or(0, |term| term.own.end)..self.typed.len()
    }

    fn neighbour(&mut self, model: &Model, stem: &str) -> Neighbour {
        let id = model.stems.id(stem);
        self.unknown += usize::from(id.is_none());
        Neighbour { stem: id.unwrap_or(UNKNOWN), is_number: stem.starts_with(char::is_numeric) }
    }

    fn read_stem(&mut self, model: &Model, typed: &str) {
        let (source, required) = (fold(typed), self.pending());
        if source.is_empty() {
            return;
        }
        let first = self.neighbour(model, &source);
        if first.stem == UNKNOWN {
            let text = inflect_compound(model, &source).filter(|_| source == typed).unwrap_or_else(|| typed.into());
            self.typed.push(Typed {
                word: model.vocabulary.id(&fold(&text)).unwrap_or(UNKNOWN),
                text,
                is_glued: false,
            });
        }
        self.terms.push(Term { source, first, last: first, own: required.end..self.typed.len(), required });
    }

    fn read_words(&mut self, model: &Model, text: &str, reorders: bool) {
        let mut end = None;
        // Whether all since the last term was typed against it.
        let mut continues_term = false;
        for token in tokens(text) {
            let (word, required) = (fold(token.text), self.pending());
            let is_glued = end.replace(token.end()) == Some(token.start);
            let id = model.vocabulary.id(&word).unwrap_or(UNKNOWN);
            self.typed.push(Typed { text: spelling(token.text).into(), word: id, is_glued });
            continues_term &= is_glued;
            let stem = model.analyzer().term(&word);
            let neighbour = stem.as_ref().map(|stem| self.neighbour(model, stem));
            match (self.terms.last_mut().filter(|_| continues_term), stem.zip(neighbour)) {
                (Some(term), Some((stem, neighbour))) => {
                    term.source.extend([" ", &stem]);
                    (term.last, term.own.end) = (neighbour, self.typed.len());
                }
                // A gap moves with the term after it, which would take `'s` away from its owner.
                (Some(term), None) if reorders => term.own.end = self.typed.len(),
                (None, Some((source, first))) => {
                    self.terms.push(Term { source, first, last: first, own: required.end..self.typed.len(), required });
                    continues_term = true;
                }
                _ => {}
            }
        }
    }
}

impl Term {
    pub fn is_end(&self) -> bool {
        self.first.stem == END
    }
}

/// Compares how often the line's tokens are seen as stems and as words.
fn guess(model: &Model, text: &str) -> Reading {
    const CAPITAL_OR_MARK: f32 = 4.0;
    let mut odds_of_words = -2.0;
    for chunk in text.split_whitespace() {
        let folded = fold(chunk);
        let as_stem = model.stems.id(&folded).map_or(0, |id| model.stems.count(id));
        let as_word = model.vocabulary.id(&folded).map_or(0, |id| model.vocabulary.count(id));
        odds_of_words += ((as_word as f32 + 0.2) / (as_stem as f32 + 0.2)).ln();
        if chunk.contains(char::is_uppercase) || as_stem == 0 && tokens(chunk).nth(1).is_some() {
            odds_of_words += CAPITAL_OR_MARK;
        }
    }
    if odds_of_words > 0.0 { Reading::Words } else { Reading::Stems }
}

/// An unseen compound such as `oslo-bas`, with the commonest form of its last part that gives the same stem.
fn inflect_compound(model: &Model, stem: &str) -> Option<String> {
    let (head, tail) = stem.rsplit_once('-')?;
    let mut forms = Vec::new();
    model.stems.likely_forms(model.stems.id(tail)?, &mut forms);
    let mut words = forms.into_iter().map(|(word, _)| format!("{head}-{}", model.vocabulary.word(word)));
    words.find(|word| model.analyzer().stem(word) == stem)
}
