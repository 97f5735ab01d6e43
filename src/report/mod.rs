//! Results as text, as JSON Lines and as web pages.

mod article;
mod changes;
mod curve;
mod lines;
pub mod page;
mod summary;
mod training;

pub use lines::Format;
pub(crate) use page::counted;
pub use summary::SummaryPage;
pub use training::TrainingPage;
