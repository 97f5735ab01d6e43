//! Measures of rebuilt sentences and of summaries.

mod bleu;
mod perplexity;

pub use bleu::{BleuReference, BleuStats};
pub use perplexity::Likelihood;
