//! What a model knows of single words: their ids, their stems and their capitals.

mod analogy;
mod casing;
mod stems;
mod vocabulary;

pub use analogy::Analogy;
pub use casing::Casing;
pub use stems::{MAX_FORMS, Stems};
pub use vocabulary::{Vocabulary, VocabularyBuilder};
