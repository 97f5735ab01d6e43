//! Named sections of bytes in a checked, memory-mapped file, and the compact tables kept in them.

mod array;
mod file;
mod index;
mod memory;
mod records;
mod samples;
mod search;
mod section;

pub use array::{Array, cut};
pub use file::{FORMAT_VERSION, Sections, is_stream};
pub use index::Index;
pub use memory::Memory;
pub use records::{Lists, Records};
pub use samples::Samples;
pub use search::{Probe, search_together};
pub use section::Section;
