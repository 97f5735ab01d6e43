//! The n-gram language model: estimating, storing and querying it, and ARPA files.

pub mod arpa;
mod estimate;
mod model;
mod prune;
mod scorer;
mod table;

pub use estimate::{Estimate, Estimator};
pub use model::{LanguageModel, Precision};
pub use scorer::{Scorer, State};

pub const MAX_ORDER: usize = 7;
