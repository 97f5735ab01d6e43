//! The script's XML configuration, and the plain list of files that `-z` reads.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use clap::ValueEnum;
use roxmltree::Node;

use super::InputFormat;
use crate::eval::Topic;
use crate::eval::rouge::Tokens;
use crate::eval::xml::{Xml, elements};
use crate::input::Source;
use crate::{Error, Result};

/// Which files hold the summaries and references of each evaluation.
pub struct Config {
    file: String,
    evaluations: Vec<Evaluation>,
}

struct Evaluation {
    id: String,
    format: InputFormat,
    /// By system.
    summaries: BTreeMap<String, PathBuf>,
    references: Vec<PathBuf>,
}

impl Config {
    /// Relative paths start from the current folder, as they do for the script.
    pub fn from_xml(source: &mut Source) -> Result<Self> {
        let text = source.read_to_string()?;
        let xml = Xml::parse(source.name(), &text)?;
        let mut ids = BTreeSet::new();
        let evaluations = elements(xml.root(), "EVAL").map(|node| {
            let id = xml.attribute(node, "ID")?;
            if !ids.insert(id) {
                return Err(xml.error(node, format!("there is already an evaluation {id}")));
            }
            Evaluation::from_xml(&xml, node, id)
        });
        Self::new(source.name(), evaluations.collect::<Result<_>>()?)
    }

    /// Each line names a summary by `system`, and then its references.
    pub fn from_list(source: &mut Source, format: InputFormat, system: &str) -> Result<Self> {
        let file = source.name().to_owned();
        let mut evaluations = Vec::new();
        source.for_each_line(|number, line| {
            let mut paths = line.split_whitespace().map(PathBuf::from);
            let Some(summary) = paths.next().filter(|_| !line.starts_with('#')) else { return Ok(()) };
            let references: Vec<_> = paths.collect();
            if references.is_empty() {
                return Err(Error::line(&file, number, format!("summary {} has no references", summary.display())));
            }
            let (id, summaries) = ((evaluations.len() + 1).to_string(), [(system.into(), summary)].into());
            evaluations.push(Evaluation { id, format, summaries, references });
            Ok(())
        })?;
        Self::new(&file, evaluations)
    }

    fn new(file: &str, evaluations: Vec<Evaluation>) -> Result<Self> {
        if evaluations.is_empty() {
            return Err(Error::invalid(format!("{file} lists no evaluations")));
        }
        Ok(Self { file: file.into(), evaluations })
    }

    /// In the order of their ids.
    pub fn systems(&self) -> BTreeSet<&str> {
        self.evaluations.iter().flat_map(|evaluation| evaluation.summaries.keys()).map(String::as_str).collect()
    }

    /// The evaluations in which a system took no part.
    pub fn missed_by(&self, system: &str) -> impl Iterator<Item = &str> {
        let missed = self.evaluations.iter().filter(move |evaluation| !evaluation.summaries.contains_key(system));
        missed.map(|evaluation| evaluation.id.as_str())
    }

    /// Reads a system's summaries and their references.
    pub fn topics(&self, system: &str, tokens: Tokens) -> Result<Vec<Topic>> {
        let mut topics = Vec::new();
        for Evaluation { id, format, summaries, references } in &self.evaluations {
            let Some(summary) = summaries.get(system) else { continue };
            let reference = |path: &PathBuf| match format.read(path, tokens)? {
                text if text.trim().is_empty() => {
                    let format = format!("{format:?}").to_uppercase();
                    Err(Error::invalid(format!(
                        "{}: this reference has no sentences in {format} format",
                        path.display()
                    )))
                }
                text => Ok(text),
            };
            let references = references.iter().map(reference).collect::<Result<_>>()?;
            topics.push(Topic { id: id.clone(), summary: format.read(summary, tokens)?, references });
        }
        if topics.is_empty() {
            let known = Vec::from_iter(self.systems()).join(", ");
            return Err(Error::invalid(format!("{} has no system {system}; it has {known}", self.file)));
        }
        Ok(topics)
    }
}

impl Evaluation {
    fn from_xml<'a>(xml: &Xml<'a>, node: Node<'_, 'a>, id: &str) -> Result<Self> {
        let format_node = xml.element(node, "INPUT-FORMAT")?;
        let format = xml.attribute(format_node, "TYPE")?;
        let format = InputFormat::from_str(format, true)
            .map_err(|_| xml.error(format_node, format!("the input format {format} is not SPL, SEE or ISI")))?;
        let content =
            |node: Node| node.children().filter(Node::is_text).filter_map(|text| text.text()).collect::<String>();
        let (peer_root, model_root) = (xml.element(node, "PEER-ROOT")?, xml.element(node, "MODEL-ROOT")?);
        let path = |root, file| PathBuf::from(format!("{}/{}", content(root).trim(), content(file).trim()));

        let mut summaries = BTreeMap::new();
        for peer in elements(node, "P") {
            let system = xml.attribute(peer, "ID")?;
            if summaries.insert(system.into(), path(peer_root, peer)).is_some() {
                return Err(xml.error(peer, format!("evaluation {id} already has a summary by {system}")));
            }
        }
        let references: Vec<_> = elements(node, "M").map(|model| path(model_root, model)).collect();
        match (summaries.is_empty(), references.is_empty()) {
            (_, true) => Err(xml.error(node, format!("evaluation {id} has no references"))),
            (true, _) => Err(xml.error(node, format!("evaluation {id} has references but no summary"))),
            _ => Ok(Self { id: id.into(), format, summaries, references }),
        }
    }
}
