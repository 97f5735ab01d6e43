//! A corpus as integers, and its raw counts.

mod align;
mod corpus;
mod file;
mod holdout;
mod inventory;
mod ngrams;
mod tally;
mod units;

pub use corpus::Corpus;
pub use file::TOKENS as COUNTED_TOKENS;
pub use inventory::{Inventory, Role, Stem, Type, Word};
pub use ngrams::{Level, count_ngrams};
pub use tally::{Counted, Events, ID_BITS, shares, tally};
pub use units::{Gap, OTHER_GAP, Unit, Units};

/// Ids that no text can produce. Words and stems are numbered from [`FIRST_ID`], commonest first.
pub const UNKNOWN: u32 = 0;
pub const START: u32 = 1;
pub const END: u32 = 2;
pub const FIRST_ID: u32 = 3;
