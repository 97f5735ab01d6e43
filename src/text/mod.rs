//! Sentences, tokens, stems and stop words, and the way back to written text.

mod analyzer;
mod breaks;
mod case;
mod detokenize;
pub(crate) mod entities;
mod languages;
mod meaning;
mod names;
pub(crate) mod nesting;
mod script;
mod sentences;
mod token_map;
mod tokens;
mod word_list;
mod words;

pub use analyzer::Analyzer;
pub use case::Case;
pub use detokenize::{Piece, detokenize};
pub use languages::Language;
pub use meaning::{Meaning, meaning};
pub use names::{Mention, Names};
pub use script::{is_unspaced, word_count};
pub use sentences::{ends_sentence, paragraphs, sentences};
pub(crate) use token_map::TokenMap;
pub use tokens::{Token, fold, is_punctuation, spelling, tokens};
pub(crate) use word_list::{DAYS, MONTHS, WordList, is_figure};
pub use words::{Word, WordCache, WordCaches};
