//! Files and streams to documents. [`Source`] gives a file's text, and [`Reader`] the documents in it.

mod bytes;
mod cluster_files;
mod clusters;
mod dates;
mod documents;
mod entities;
mod files;
mod formats;
mod heading;
mod json_lines;
mod layout;
pub mod limits;
mod reader;
mod sink;
mod source;
mod translations;

pub use bytes::Encoding;
pub use clusters::{Cluster, ClusterLine, Id};
pub use documents::Document;
pub use files::files;
pub use formats::Format;
pub(crate) use json_lines::{Label, json_problem};
pub use json_lines::{json_line, json_lines};
pub use layout::Layout;
pub use reader::{Batch, Omissions, Passage, Reader};
pub use source::{Block, Source, read_parallel};
