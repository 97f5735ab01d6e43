//! Writes sentences back from their bare terms, and summarizes news with that.

mod error;
pub mod eval;
pub mod input;
pub mod text;

pub use error::{Error, Result};
