//! Articles.

use std::path::PathBuf;

use serde::Deserialize;

use super::{Id, Source, files};
use crate::Result;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Document {
    pub id: Option<Id>,
    pub title: Option<String>,
    /// As ISO 8601 writes it, so that text order is time order.
    pub date: Option<String>,
    /// The ISO 639-1 code of the language.
    pub lang: Option<String>,
    pub text: String,
}

impl Document {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// One document for each of the [`files`] at and under `paths`, with the file's name as its id.
    pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Self>> {
        let read = |path: &PathBuf| {
            let mut source = Source::open(path)?;
            Ok(Self { id: Some(source.name().into()), ..Self::new(source.read_to_string()?) })
        };
        files(paths)?.iter().map(read).collect()
    }
}
