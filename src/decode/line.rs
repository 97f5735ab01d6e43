//! Reads a line of stems or words into terms.

use std::ops::Range;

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

/// What the terms of a line are.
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
        const COMMON_STEM: u32 = 50;
        // Enough for `resigning`, but not for `resignation`.
        const LONGEST_ENDING: usize = 3;
        let analyzer = model.analyzer();
        let mut binds_next = false;
        let mut end = None;
        // Whether all since the last term was typed against it.
        let mut continues_term = false;
        for token in tokens(text) {
            let (word, required) = (fold(token.text), self.pending());
            let is_glued = end.replace(token.end()) == Some(token.start);
            let id = model.vocabulary.id(&word).unwrap_or(UNKNOWN);
            // Reordering must not take a negation or a dash away from its neighbours, and `1 000` is one number.
            let binds = reorders && (word == "-" || matches!(analyzer.meaning(&word), Some(Meaning::Negation)));
            let is_thousands = word.len() == 3
                && word.starts_with('0')
                && self.positions.last().is_some_and(|last| last.stem.starts_with(char::is_numeric));
            continues_term &= std::mem::replace(&mut binds_next, binds) || binds || is_glued || is_thousands;
            let is_stem = || match id {
                UNKNOWN => model.stems.id(&word).is_some_and(|stem| model.stems.count(stem) >= COMMON_STEM),
                // Keywords in any order are given in their plainest form.
                _ => reorders && analyzer.term(&word).as_ref() == Some(&word) && model.stems.id(&word).is_some(),
            };
            let stands_alone = !is_glued
                && !continues_term
                && !binds
                && !text[token.end()..].starts_with(|c: char| !c.is_whitespace());
            if is_guessed && stands_alone && word == token.text && word.ends_with(char::is_alphabetic) && is_stem() {
                let longest_form = if id == UNKNOWN { usize::MAX } else { word.len() + LONGEST_ENDING };
                let neighbour = self.push_position(model, word, None);
                self.push_term(neighbour, required).longest_form = longest_form;
                continue;
            }
            self.typed.push(Typed { text: spelling(token.text).into(), word: id, is_glued });
            let neighbour = analyzer.term(&word).map(|stem| self.push_position(model, stem, Some(required.end)));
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
}

impl Term {
    pub fn is_end(&self) -> bool {
        self.first.stem == END
    }
}

impl Reading {
    /// Tells by how often the line's tokens were seen as stems and as words.
    pub fn of(model: &Model, text: &str) -> Self {
        const CAPITAL_OR_MARK: f32 = 4.0;
        // The most that one token can tell, as any may be a stray.
        const STRAY_TOKEN: f32 = 6.0;
        let mut odds_of_words = -2.0;
        // Words do not end on a mere function word, so there it may as well be a stem: `of` is that of `offing`.
        let is_loose_end = |word: &str| {
            word.chars().all(char::is_lowercase)
                && !model.analyzer().is_content(word)
                && model.analyzer().meaning(word).is_none()
        };
        let mut chunks = text.split_whitespace();
        let last = chunks.next_back().filter(|last| !is_loose_end(last));
        for chunk in chunks.chain(last) {
            let folded = fold(chunk);
            let as_stem = model.stems.id(&folded).map_or(0, |id| model.stems.count(id));
            let as_word = model.vocabulary.id(&folded).map_or(0, |id| model.vocabulary.count(id));
            odds_of_words += ((as_word as f32 + 0.2) / (as_stem as f32 + 0.2)).ln().clamp(-STRAY_TOKEN, STRAY_TOKEN);
            if chunk.contains(char::is_uppercase) || as_stem == 0 && tokens(chunk).nth(1).is_some() {
                odds_of_words += CAPITAL_OR_MARK;
            }
        }
        if odds_of_words > 0.0 { Self::Words } else { Self::Stems }
    }
}
