//! Measures of rebuilt sentences and of summaries.

mod bleu;
mod overlap;
mod perplexity;
pub mod rouge;
mod statistics;
mod topics;
mod xml;

pub use bleu::{BleuReference, BleuStats};
pub use overlap::{Combine, Pooling, Score};
pub use perplexity::Likelihood;
pub use rouge::Rouge;
pub use statistics::{Bootstrap, Estimate, paired_p_values};
pub use topics::{Topic, read_text_topics};
