//! Reads a line of stems or words into terms.

use std::ops::Range;

use super::Reading;
use super::candidates::Slot;
use super::unseen::Unseen;
use crate::context::TermCues;
use crate::counts::{END, UNKNOWN};
use crate::model::Model;
use crate::phrases::Neighbour;
use crate::text::{Meaning, Token, fold, spelling, tokens};
use crate::{Error, Result};

/// The most tokens that a line may have.
pub const MAX_TERMS: usize = 20_000;

/// A token that must come out as it went in.
pub(super) struct Typed {
    pub text: String,
    pub word: u32,
    /// It was typed with no space before it.
    pub is_glued: bool,
}

/// A content token, or the end of the line, as the network reads it.
#[derive(Clone, Default)]
pub(super) struct Position {
    pub stem: String,
    id: Option<u32>,
    /// Which typed token it is, in a line of words.
    typed: Option<usize>,
}

/// What the search covers in one step. The last term of a line stands for the end of the sentence.
#[derive(Clone)]
pub(super) struct Term {
    /// The place of its first content token among the positions. Tokens typed with no space between are one term.
    pub position: usize,
    /// How it looks to the gap before it, and to the gap after it.
    pub first: Neighbour,
    pub last: Neighbour,
    /// The typed stop words and marks that the gap before it must hold.
    pub required: Range<usize>,
    /// Its own typed tokens, or none if the decoder chooses its form.
    pub own: Range<usize>,
    /// In bytes.
    pub longest_form: usize,
}

#[derive(Default)]
pub(super) struct Line {
    pub terms: Vec<Term>,
    pub typed: Vec<Typed>,
    pub positions: Vec<Position>,
    pub is_words: bool,
    pub unknown: usize,
}

impl Line {
    pub fn read(model: &Model, unseen: &Unseen, text: &str, reading: Option<Reading>, reorders: bool) -> Result<Self> {
        if text.len() > MAX_TERMS && tokens(text).nth(MAX_TERMS).is_some() {
            return Err(Error::invalid(format!("the line is past the limit of {MAX_TERMS} terms")));
        }
        let mut line =
            Self { is_words: reading.unwrap_or_else(|| Reading::of(model, text)) == Reading::Words, ..Self::default() };
        if line.is_words {
            line.read_words(model, text, reorders, reading.is_none());
        } else {
            text.split_whitespace().for_each(|stem| line.read_stem(model, unseen, stem));
        }
        line.positions.push(Position::default());
        line.push_term(Neighbour::EDGE, line.pending());
        Ok(line)
    }

    pub fn is_empty(&self) -> bool {
        self.terms.len() == 1 && self.typed.is_empty()
    }

    pub fn slots(&self, typed: Range<usize>) -> impl Iterator<Item = Slot> {
        typed.map(|at| Slot { word: self.typed[at].word, typed: Some(at as u32) })
    }

    /// The content tokens of some terms.
    pub fn positions_of(&self, terms: Range<usize>) -> &[Position] {
        &self.positions[self.terms[terms.start].position
            ..self.terms.get(terms.end).map_or(self.positions.len(), |next| next.position)]
    }

    pub fn cues(&self, model: &Model) -> impl Iterator<Item = TermCues> {
        let cues = |position: &Position| {
            let typed = position.typed.map(|at| self.typed[at].text.as_str());
            TermCues::new(model.lexicon(), &position.stem, position.id, typed)
        };
        self.positions[..self.positions.len() - 1].iter().map(cues).chain([TermCues::end(self.is_words)])
    }

    /// Puts the terms in another order.
    pub fn reorder(&mut self, order: impl Iterator<Item = usize>) {
        let (mut terms, mut positions) = (Vec::new(), Vec::new());
        for at in order {
            terms.push(Term { position: positions.len(), ..self.terms[at].clone() });
            positions.extend_from_slice(self.positions_of(at..at + 1));
        }
        (self.terms, self.positions) = (terms, positions);
    }

    /// The typed tokens that no term has yet.
    fn pending(&self) -> Range<usize> {
        self.terms.last().map_or(0, |term| term.own.end)..self.typed.len()
    }

    fn push_position(&mut self, model: &Model, stem: String, typed: Option<usize>) -> Neighbour {
        let id = model.stems.id(&stem);
        let neighbour = Neighbour { stem: id.unwrap_or(UNKNOWN), is_number: stem.starts_with(char::is_numeric) };
        self.unknown += usize::from(id.is_none());
        self.positions.push(Position { stem, id, typed });
        neighbour
    }

    /// Makes a term of the last position.
    fn push_term(&mut self, first: Neighbour, required: Range<usize>) -> &mut Term {
        let own = required.end..self.typed.len();
        self.terms.push_mut(Term {
            position: self.positions.len() - 1,
            first,
            last: first,
            required,
            own,
            longest_form: usize::MAX,
        })
    }

    fn read_stem(&mut self, model: &Model, unseen: &Unseen, typed: &str) {
        let (stem, required) = (fold(typed), self.pending());
        if stem.is_empty() {
            return;
        }
        let bare = typed.trim_end_matches([',', '.', ';', ':']);
        if model.stems.id(&stem).is_none()
            && bare != typed
            && model.imported_phrases.is_none()
            && model.stems.id(bare).is_some()
        {
            self.read_stem(model, unseen, bare);
            let mark = |mark: Token| Typed {
                text: mark.text.into(),
                word: model.vocabulary.id(mark.text).unwrap_or(UNKNOWN),
                is_glued: true,
            };
            return self.typed.extend(tokens(&typed[bare.len()..]).map(mark));
        }
        let may_inflect = stem == typed;
        let neighbour = self.push_position(model, stem, None);
        if neighbour.stem == UNKNOWN {
            let text = may_inflect.then(|| unseen.inflect(typed)).flatten().unwrap_or_else(|| typed.into());
            self.typed.push(Typed {
                word: model.vocabulary.id(&fold(&text)).unwrap_or(UNKNOWN),
                text,
                is_glued: false,
            });
        }
        self.push_term(neighbour, required);
    }

    /// If the reading `is_guessed`, the line may have stems among its words.
    fn read_words(&mut self, model: &Model, text: &str, reorders: bool, is_guessed: bool) {
        let (mut binds_next, mut end) = (false, None);
        // Whether all since the last term was typed against it.
        let mut continues_term = false;
        for token in tokens(text) {
            let (word, is_glued) = (fold(token.text), end.replace(token.end()) == Some(token.start));
            // Reordering must not take a negation or a dash away from its neighbours.
            let binds = reorders && (word == "-" || matches!(model.analyzer().meaning(&word), Some(Meaning::Negation)));
            continues_term &=
                std::mem::replace(&mut binds_next, binds) || binds || is_glued || self.are_thousands(&word);
            let is_spaced = !is_glued && !text[token.end()..].starts_with(|c: char| !c.is_whitespace());
            let may_be_stem = is_guessed && is_spaced && !continues_term && !binds && word == token.text;
            if let Some(longest_form) = may_be_stem.then(|| longest_form_as_stem(model, &word, reorders)).flatten() {
                let neighbour = self.push_position(model, word, None);
                self.push_term(neighbour, self.pending()).longest_form = longest_form;
                continue;
            }
            let (required, id) = (self.pending(), model.vocabulary.id(&word).unwrap_or(UNKNOWN));
            self.typed.push(Typed { text: spelling(token.text).into(), word: id, is_glued });
            let neighbour =
                model.analyzer().term(&word).map(|stem| self.push_position(model, stem, Some(required.end)));
            match (self.terms.last_mut().filter(|_| continues_term), neighbour) {
                (Some(term), Some(neighbour)) => (term.last, term.own.end) = (neighbour, self.typed.len()),
                // A gap moves with the term after it, which would take `'s` away from its owner.
                (Some(term), None) if reorders => term.own.end = self.typed.len(),
                (None, Some(neighbour)) => {
                    self.push_term(neighbour, required);
                    continues_term = true;
                }
                _ => {}
            }
        }
    }

    /// Whether a word goes on with the number before it, as in `1 000`.
    fn are_thousands(&self, word: &str) -> bool {
        word.len() == 3
            && word.starts_with('0')
            && self.positions.last().is_some_and(|last| last.stem.starts_with(char::is_numeric))
    }
}

/// If a token among words is better read as a stem, the most bytes that its form may have.
fn longest_form_as_stem(model: &Model, word: &str, reorders: bool) -> Option<usize> {
    const COMMON_STEM: u32 = 50;
    // Enough for `resigning`, but not for `resignation`.
    const LONGEST_ENDING: usize = 3;
    let stem = model.stems.id(word).filter(|_| word.ends_with(char::is_alphabetic))?;
    match model.vocabulary.id(word) {
        None => (model.stems.count(stem) >= COMMON_STEM).then_some(usize::MAX),
        // Keywords in any order are given in their plainest form.
        Some(_) => {
            (reorders && model.analyzer().term(word).as_deref() == Some(word)).then_some(word.len() + LONGEST_ENDING)
        }
    }
}

impl Term {
    pub fn is_end(&self) -> bool {
        self.first.stem == END
    }
}
