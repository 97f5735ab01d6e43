//! DUCView's `.pyr` (a pyramid) and `.pan` (a pyramid and one annotated summary).

use std::collections::BTreeMap;

use regex_lite::Regex;
use roxmltree::Node;

use super::{Annotation, Pyramid};
use crate::eval::xml::{Xml, elements};
use crate::{Error, Result};

/// The id under which annotators gather the units that match nothing.
const UNMATCHED: &str = "0";

/// What opens each reference in DUC's pyramids, some of which do not say so: a name between lines of dashes.
const USUAL_HEADER: &str = r"(?m)^\s*--+\s*\n.+\n\s*--+\s*$";

pub fn pyramid(file: &str, text: &str) -> Result<Pyramid> {
    let xml = Xml::parse(file, text)?;
    pyramid_at(&xml, xml.element(xml.root(), "pyramid")?)
}

pub fn annotation(file: &str, text: &str) -> Result<Annotation> {
    let xml = Xml::parse(file, text)?;
    let unannotated = || Error::invalid(format!("{file} has no <annotation> of a summary, as a .pan file has"));
    let (mut units, mut unmatched) = (Vec::new(), 0);
    for unit in elements(elements(xml.root(), "annotation").next().ok_or_else(unannotated)?, "peerscu") {
        match xml.attribute(unit, "uid")? {
            UNMATCHED => unmatched += contributors(unit),
            id => units.extend((0..contributors(unit)).map(|_| id.into())),
        }
    }
    let pyramid = elements(xml.root(), "pyramid").next().map(|node| pyramid_at(&xml, node)).transpose()?;
    Ok(Annotation { id: file.into(), units, unmatched, pyramid })
}

fn pyramid_at(xml: &Xml, node: Node) -> Result<Pyramid> {
    let mut weights = BTreeMap::new();
    for unit in elements(node, "scu") {
        let id = xml.attribute(unit, "uid")?;
        if weights.insert(id.into(), contributors(unit)).is_some() {
            return Err(xml.error(unit, format!("there is already a unit {id}")));
        }
    }
    let stated = elements(node, "startDocumentRegEx").next();
    let pattern = stated.and_then(|stated| stated.text()).filter(|pattern| !pattern.trim().is_empty());
    let header = Regex::new(pattern.unwrap_or(USUAL_HEADER)).map_err(|error| {
        xml.error(stated.unwrap_or(node), format!("the pattern that opens a reference is bad: {error}"))
    })?;
    let text: String = elements(node, "line").flat_map(|line| [line.text().unwrap_or_default(), "\n"]).collect();
    let references = header.find_iter(&text).count() as u32;
    Ok(Pyramid { weights, references: Some(references).filter(|&count| count > 0) })
}

/// The passages that express a unit. In a pyramid, each comes from another reference.
fn contributors(unit: Node) -> u32 {
    elements(unit, "contributor").count() as u32
}
