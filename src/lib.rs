//! Writes sentences back from their bare terms, and summarizes news with that.
//!
//! | to | start at |
//! |---|---|
//! | summarize articles about one story | [`summarize::Summarizer`] |
//! | shorten one sentence | [`summarize::Compressor`] |
//! | sort a feed into stories | [`digest::digest`] |
//! | rebuild a sentence from its terms | [`decode::Decoder`] |
//! | learn from your own text | [`train::train`], [`tune::tune`] |
//! | score the results | [`eval::Rouge`], [`eval::BleuReference`] |
//! | read articles from files | [`input::Reader`] |
//! | show a summary as a page | [`report::SummaryPage`] |
//!
//! A [`model::Model`] never changes and is shared between threads. Each thread keeps its own `Summarizer`, `Compressor`
//! or `Decoder`, and reuses it. Parallel work runs on the current rayon pool, whose size never changes a result. Nothing
//! prints or exits, and whatever can fail gives an [`Error`].
//!
//! # Summarizing
//!
//! ```
//! use unstem::input::Document;
//! use unstem::model::Model;
//! use unstem::summarize::{Rewrite, Settings, Summarizer};
//!
//! let articles = [
//!     "The dam at Port Esk held through the night. Schools will stay shut until Friday.",
//!     "Engineers said on Monday that the dam at Port Esk had held. The river is now falling.",
//! ];
//! let (model, settings) = (Model::builtin()?, Settings { words: 15, ..Settings::default() });
//! let summary = Summarizer::new(&model, &settings).summarize(&articles.map(Document::new), Rewrite::Anchored)?;
//!
//! assert!(summary.text().contains("Port Esk"));
//! for sentence in &summary.sentences {
//!     assert!(articles.iter().any(|article| article.contains(&sentence.source)));
//! }
//! # Ok::<(), unstem::Error>(())
//! ```
//!
//! # Training, decoding and scoring
//!
//! ```
//! use unstem::decode::{Decoder, Settings};
//! use unstem::eval::BleuReference;
//! use unstem::input::Layout;
//! use unstem::train::{FeatureSet, Text, Training, train};
//!
//! let texts = vec!["The bank has raised its rates. The port has raised its fees.".into()];
//! let training = Training { features: FeatureSet::Basic, ..Training::default() };
//! // The closure hears of progress, and stops the work if it returns an error.
//! let model = train(&[Text::Documents { texts, layout: Layout::Prose }], training, &mut |_| Ok(()))?;
//!
//! let original = "The bank has raised its fees.";
//! let terms: Vec<String> = model.analyzer().terms(original).collect();
//! assert_eq!(terms, ["bank", "ha", "rais", "fee"]);
//! let rebuilt = Decoder::new(&model, Settings::default()).decode(&terms.join(" "), None)?;
//! assert_eq!(BleuReference::new(original, false).stats(&rebuilt.text).score(), 100.0);
//! # Ok::<(), unstem::Error>(())
//! ```

#![warn(missing_docs)]

// The command line uses the library as any other program would.
extern crate self as unstem;

/// The `unstem` command. It is in the library so that the Python package can ship it.
mod branchless;
#[doc(hidden)]
pub mod cli;
mod context;
mod counts;
pub mod decode;
pub mod digest;
mod error;
pub mod eval;
pub mod input;
mod lexicon;
mod lm;
pub mod model;
mod phrases;
pub mod report;
mod store;
pub mod summarize;
pub mod syntax;
pub mod text;
pub mod train;
pub mod tune;

pub use error::{Error, Result};
