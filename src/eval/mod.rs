//! Measures of rebuilt sentences and of summaries.

mod bleu;

pub use bleu::{BleuReference, BleuStats};
