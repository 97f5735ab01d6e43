//! What a model knows of single words: their ids, their stems and their capitals.

mod casing;
mod stems;
mod vocabulary;

pub use casing::Casing;
pub use stems::Stems;
pub use vocabulary::{Vocabulary, VocabularyBuilder};
