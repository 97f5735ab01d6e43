//! XML files, with errors that name the line.

use std::fmt::Display;

use roxmltree::{Document, Node, ParsingOptions};

use crate::{Error, Result};

pub struct Xml<'a> {
    file: &'a str,
    document: Document<'a>,
    /// Blank lines before the declaration, which XML forbids and editors leave.
    skipped_lines: usize,
}

impl<'a> Xml<'a> {
    pub fn parse(file: &'a str, text: &'a str) -> Result<Self> {
        let body = text.trim_start();
        let skipped_lines = text[..text.len() - body.len()].matches('\n').count();
        let options = ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = Document::parse_with_options(body, options).map_err(|error| {
            let problem = error.to_string().replace(&format!(" at {}", error.pos()), "");
            let line = match error {
                roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => body.lines().count(),
                _ => error.pos().row as usize,
            };
            Error::line(file, skipped_lines + line, format!("this is not well-formed XML: {problem}"))
        })?;
        Ok(Self { file, document, skipped_lines })
    }

    pub fn root(&self) -> Node<'_, 'a> {
        self.document.root()
    }

    pub fn error(&self, node: Node, problem: impl Display) -> Error {
        let line = self.document.text_pos_at(node.range().start).row as usize;
        Error::line(self.file, self.skipped_lines + line, problem)
    }

    pub fn attribute<'node>(&self, node: Node<'node, '_>, name: &str) -> Result<&'node str> {
        let found = node.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name));
        let missing = || self.error(node, format!("<{}> lacks the attribute {name}", node.tag_name().name()));
        found.map(|attribute| attribute.value()).ok_or_else(missing)
    }

    /// The first element of this name within `node`.
    pub fn element<'node>(&self, node: Node<'node, 'a>, name: &'static str) -> Result<Node<'node, 'a>> {
        elements(node, name).next().ok_or_else(|| self.error(node, format!("<{name}> is missing")))
    }
}

/// The elements of this name within `node`, at any depth and in any case.
pub fn elements<'node, 'a>(node: Node<'node, 'a>, name: &'static str) -> impl Iterator<Item = Node<'node, 'a>> {
    node.descendants().filter(move |inner| inner.tag_name().name().eq_ignore_ascii_case(name))
}
