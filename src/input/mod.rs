//! Files and streams to text.

mod clusters;
mod documents;
mod files;
mod json_lines;
mod layout;
mod passages;
mod source;
mod translations;

pub use clusters::{Cluster, ClusterLine, Id};
pub use documents::Document;
pub use files::files;
pub(crate) use json_lines::json_problem;
pub use json_lines::{json_line, json_lines};
pub use layout::Layout;
pub use passages::{Passage, Passages, opening};
pub use source::{Block, MAX_LINE_BYTES, Source, read_parallel};
