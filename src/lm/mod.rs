//! The n-gram language model: estimating, storing and querying it, and ARPA files.

pub mod arpa;
mod estimate;
mod mix;
mod model;
mod prune;
mod scorer;
mod suffixes;
mod table;
mod text;

pub use estimate::{Estimate, Estimator};
pub use mix::{best_mixture, mix};
pub use model::{LanguageModel, Precision};
pub use scorer::{Scorer, State, Ticket};

pub const MAX_ORDER: usize = 7;
#[cfg(test)]
mod tests;
