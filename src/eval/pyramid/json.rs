//! Pyramids and annotations as plain JSON.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Annotation, Pyramid};
use crate::input::{Id, json_problem};
use crate::{Error, Result};

#[derive(Deserialize)]
struct PyramidRecord {
    weights: BTreeMap<String, u32>,
    references: Option<u32>,
}

#[derive(Deserialize)]
struct AnnotationRecord {
    id: Option<Id>,
    units: Vec<Id>,
    #[serde(default)]
    unmatched: u32,
    pyramid: Option<PyramidRecord>,
}

impl From<PyramidRecord> for Pyramid {
    fn from(PyramidRecord { weights, references }: PyramidRecord) -> Self {
        Self { weights, references }
    }
}

pub fn pyramid(file: &str, text: &str) -> Result<Pyramid> {
    serde_json::from_str::<PyramidRecord>(text).map(Pyramid::from).map_err(|error| located(file, error))
}

/// One object after another, on as many lines as each needs.
pub fn annotations(file: &str, text: &str) -> Result<Vec<Annotation>> {
    let records = serde_json::Deserializer::from_str(text).into_iter();
    let annotations = records.map(|record| {
        let AnnotationRecord { id, units, unmatched, pyramid } = record.map_err(|error| located(file, error))?;
        Ok(Annotation {
            id: id.map_or_else(|| file.into(), |id| id.to_string()),
            units: units.iter().map(Id::to_string).collect(),
            unmatched,
            pyramid: pyramid.map(Pyramid::from),
        })
    });
    annotations.collect()
}

fn located(file: &str, error: serde_json::Error) -> Error {
    Error::line(file, error.line(), json_problem(&error))
}
