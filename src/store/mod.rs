//! Named sections of bytes in a checked, memory-mapped file, and the compact tables kept in them.

mod file;
mod index;
mod records;
mod section;

pub use file::{FORMAT_VERSION, Sections};
pub use index::Index;
pub use records::{Lists, Records};
pub use section::Section;
