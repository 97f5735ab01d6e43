//! Results as text, as JSON Lines and as web pages.

mod article;
mod changes;
mod lines;
pub mod page;
mod summary;

pub use lines::Format;
pub(crate) use page::counted;
pub use summary::SummaryPage;
