//! Writes sentences back from their bare terms, and summarizes news with that.

// The command line uses the library as any other program would.
extern crate self as unstem;

/// The `unstem` command. It is in the library so that the Python package can ship it.
#[doc(hidden)]
pub mod cli;
mod context;
mod counts;
pub mod decode;
pub mod digest;
mod error;
pub mod eval;
pub mod input;
mod lexicon;
mod lm;
pub mod model;
mod phrases;
pub mod report;
mod store;
pub mod summarize;
pub mod text;
pub mod train;
pub mod tune;

pub use error::{Error, Result};
