//! The centroid method's feature weights, and their file.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::input::Source;
use crate::{Error, Result};

pub(super) const FEATURES: usize = 6;
const NAMES: [&str; FEATURES] = ["centroid", "lead", "position", "headline", "terms", "names"];

/// The weights of: the cosines to the centroid and to the document's lead, 1/position, the cosine to the headline,
/// and the distributions of terms and of names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights(pub [f64; FEATURES]);

/// One section for each method.
#[derive(Deserialize)]
struct File {
    centroid: Map<String, Value>,
}

impl Weights {
    /// The published configuration for generic summaries.
    pub const GENERIC: Self = Self([1.0, 1.0, 1.0, 0.0, 0.0, 0.0]);

    /// Learned from NIST's DUC 2003, TAC 2011 A and DUC 2006 clusters.
    pub fn builtin() -> Self {
        Self::parse(include_str!("../../models/summarizer-weights.json")).expect("a test reads the built-in weights")
    }

    /// Reads a file that `unstem tune --clusters --method centroid` wrote.
    pub fn open(path: &Path) -> Result<Self> {
        read_weights(path, Self::parse)
    }

    /// A feature that the text leaves out has no weight.
    fn parse(text: &str) -> Result<Self, String> {
        let mut weights = [0.0; FEATURES];
        for (name, value) in serde_json::from_str::<File>(text).map_err(|error| error.to_string())?.centroid {
            let unknown = || format!("`{name}` is none of the features {}", NAMES.join(", "));
            let feature = NAMES.iter().position(|&known| known == name).ok_or_else(unknown)?;
            weights[feature] = value.as_f64().ok_or_else(|| format!("the weight of `{name}` is not a number"))?;
        }
        let largest = weights.iter().fold(0.0, |most: f64, weight| most.max(weight.abs()));
        if largest > 1e9 { Err("a weight is over 1e9".into()) } else { Ok(Self(weights)) }
    }

    /// The content of a weights file.
    pub fn to_json(self) -> Value {
        let named: Map<String, Value> =
            NAMES.iter().zip(self.0).map(|(&name, weight)| (name.into(), weight.into())).collect();
        json!({ "centroid": named })
    }

    pub(super) fn score(&self, features: &[f64; FEATURES]) -> f64 {
        self.0.iter().zip(features).map(|(weight, value)| weight * value).sum()
    }
}

pub(super) fn read_weights<T>(path: &Path, parse: fn(&str) -> Result<T, String>) -> Result<T> {
    let problem =
        |problem| Error::invalid(format!("{} is not a file of this method's weights: {problem}", path.display()));
    parse(&Source::open(path)?.read_to_string()?).map_err(problem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_weights_survive_writing_and_reading() {
        assert_eq!(Weights::parse(&Weights::builtin().to_json().to_string()), Ok(Weights::builtin()));
    }
}
