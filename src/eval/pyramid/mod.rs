//! Pyramid scores (Nenkova and Passonneau, 2004), as DUCView computes them.

mod ducview;
mod json;

use std::collections::{BTreeMap, BTreeSet};

use super::overlap::ratio;
use crate::input::Source;
use crate::{Error, Result};

/// The content units of a topic's references.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pyramid {
    /// For each unit, the number of references that hold it.
    pub weights: BTreeMap<String, u32>,
    /// The number of references, if the file tells it.
    pub references: Option<u32>,
}

/// The content units that were found in a summary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotation {
    /// The summary's own id, or else the name of its file.
    pub id: String,
    /// A unit that the summary repeats is here again.
    pub units: Vec<String>,
    /// How many more units it has that are not in the pyramid.
    pub unmatched: u32,
    /// The pyramid that came with it.
    pub pyramid: Option<Pyramid>,
}

/// How much of a pyramid's weight one summary holds.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct PyramidScore {
    /// The weight, as a share of the most that the summary's number of units could have.
    pub original: f64,
    /// The weight, as a share of the most that an average reference's number of units could have.
    pub modified: f64,
    /// The total weight of the summary's units, each counted once.
    pub weight: u64,
    /// The summary's units, with the repeated and the unmatched ones.
    pub units: usize,
    /// How many of those only say an earlier one again.
    pub repeated: usize,
    /// How many are not in the pyramid.
    pub unmatched: u32,
    /// How many references the pyramid was taken to have.
    pub references: u32,
    /// The mean number of units in a reference, rounded.
    pub reference_units: usize,
}

impl Pyramid {
    /// Reads a DUCView `.pyr` file, or JSON.
    pub fn read(source: &mut Source) -> Result<Self> {
        read_either(source, ducview::pyramid, json::pyramid)
    }

    /// Without a number of [`references`](Self::references), some unit is taken to be in all of them.
    pub fn score(&self, annotation: &Annotation) -> Result<PyramidScore> {
        let error = |problem| Error::invalid(format!("{}: {problem}", annotation.id));
        let mut heaviest_first: Vec<u32> = self.weights.values().copied().collect();
        heaviest_first.sort_unstable_by(|a, b| b.cmp(a));
        let heaviest = heaviest_first.first().copied().filter(|&weight| weight > 0);
        let heaviest = heaviest.ok_or_else(|| error("the pyramid has no content units".into()))?;
        let references = self.references.unwrap_or(heaviest);
        if references < heaviest {
            return Err(error(format!("a unit has weight {heaviest}, but the pyramid has {references} references")));
        }
        let distinct: BTreeSet<&String> = annotation.units.iter().collect();
        let mut weight = 0;
        for &unit in &distinct {
            weight +=
                u64::from(*self.weights.get(unit).ok_or_else(|| error(format!("unit {unit} is not in the pyramid")))?);
        }
        let most = |units| heaviest_first.iter().take(units).copied().map(f64::from).sum::<f64>();
        let units = annotation.units.len() + annotation.unmatched as usize;
        let reference_units = (most(usize::MAX) / f64::from(references)).round().max(1.0) as usize;
        Ok(PyramidScore {
            original: ratio(weight as f64, most(units)),
            modified: ratio(weight as f64, most(reference_units)),
            weight,
            units,
            repeated: annotation.units.len() - distinct.len(),
            unmatched: annotation.unmatched,
            references,
            reference_units,
        })
    }
}

impl Annotation {
    /// Reads a DUCView `.pan` file, or any number of annotations in JSON.
    pub fn read(source: &mut Source) -> Result<Vec<Self>> {
        read_either(source, |file, text| Ok(vec![ducview::annotation(file, text)?]), json::annotations)
    }
}

fn read_either<T>(
    source: &mut Source,
    xml: fn(&str, &str) -> Result<T>,
    json: fn(&str, &str) -> Result<T>,
) -> Result<T> {
    let text = source.read_to_string()?;
    match text.trim_start().chars().next() {
        Some('<') => xml(source.name(), &text),
        Some('{') => json(source.name(), &text),
        _ => Err(Error::invalid(format!("{} holds neither DUCView's XML nor a JSON object", source.name()))),
    }
}
