//! What differs between languages: their codes, stemmers, stop lists and the words that change a claim.

mod arabic;
mod code;
mod detect;
mod grammar;
mod porter;
mod profile;

pub use code::Language;
pub(super) use grammar::Grammar;
