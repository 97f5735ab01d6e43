//! The input and output of the ROUGE-1.5.5 Perl script, for pipelines that were built around it.

mod config;
mod report;
mod summary;

pub use config::Config;
pub use report::{Counting, Report};
pub use summary::InputFormat;
