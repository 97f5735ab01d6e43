//! Measures of rebuilt sentences and of summaries.

mod basic_elements;
mod bleu;
pub(crate) mod conllu;
mod overlap;
mod perplexity;
pub mod pyramid;
pub mod rouge;
mod statistics;
mod topics;
mod xml;

pub use basic_elements::{BasicElements, Spelling};
pub use bleu::{BleuReference, BleuStats};
pub use conllu::{Parse, Word};
pub use overlap::{Combine, Pooling, Score};
pub use perplexity::{Likelihood, Perplexity};
pub use rouge::Rouge;
pub use statistics::{Bootstrap, Estimate, paired_p_values};
pub use topics::{Topic, read_text_topics};
