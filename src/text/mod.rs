//! Sentences, tokens, stems and stop words, and the way back to written text.

mod analyzer;
mod case;
mod detokenize;
pub(crate) mod entities;
mod meaning;
mod sentences;
mod tokens;

pub use analyzer::Analyzer;
pub use case::Case;
pub use detokenize::{Piece, detokenize};
pub use meaning::{Meaning, meaning};
pub use sentences::{ends_sentence, paragraphs, sentences};
pub use tokens::{Token, fold, is_punctuation, spelling, tokens};
