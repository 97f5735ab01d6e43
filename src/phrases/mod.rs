//! Phrase tables: the one learned from a corpus, and Moses's.

mod gaps;
mod learn;
pub mod moses;
mod table;

pub use gaps::{GapTable, Neighbour, Unit, UnitScorer};
pub use table::PhraseTable;
