//! Phrase tables: the one learned from a corpus, and Moses's.

mod gaps;
mod learn;
pub mod moses;
mod table;
mod units;

pub use gaps::{GapTable, Neighbour};
pub use table::PhraseTable;
pub use units::Units;
