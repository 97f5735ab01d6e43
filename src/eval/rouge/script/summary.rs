//! The script's three formats of summary file.

use std::path::Path;

use crate::eval::rouge::Tokens;
use crate::input::Source;
use crate::{Error, Result};

/// How ROUGE-1.5.5's files hold a summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "UPPER")]
pub enum InputFormat {
    /// One sentence a line
    Spl,
    /// HTML of the Summary Evaluation Environment, as pyrouge writes it
    See,
    /// `<S SNTNO="1">` elements
    Isi,
}

impl InputFormat {
    /// A file's sentences, one a line.
    pub(super) fn read(self, path: &Path, tokens: Tokens) -> Result<String> {
        let text = match Source::open(path)?.read_to_string() {
            // The archives of DUC and TAC hold stray Latin-1 bytes, which to ASCII tokens are all alike.
            Err(error @ Error::Line { .. }) if tokens == Tokens::Ascii => as_ascii(path).ok_or(error)?,
            text => text?,
        };
        let sentence = match self {
            Self::Spl => return Ok(text),
            Self::See => see_sentence,
            Self::Isi => isi_sentence,
        };
        Ok(text.lines().filter_map(sentence).collect::<Vec<_>>().join("\n"))
    }
}

fn as_ascii(path: &Path) -> Option<String> {
    let bytes = std::fs::read(path).ok().filter(|bytes| !bytes.contains(&0))?;
    Some(bytes.into_iter().map(|byte| if byte.is_ascii() { byte as char } else { '?' }).collect())
}

/// The text in `<a name="1">[1]</a> <a href="#1" id=1>text</a>`.
fn see_sentence(line: &str) -> Option<&str> {
    let (_, link) = line.strip_prefix("<a ")?.split_once("]</a>")?;
    text_of_element(link.trim_start().strip_prefix("<a href=\"#")?)
}

/// The text in `<S SNTNO="1">text</S>`.
fn isi_sentence(line: &str) -> Option<&str> {
    text_of_element(line.strip_prefix("<S SNTNO=\"")?)
}

fn text_of_element(rest_of_tag: &str) -> Option<&str> {
    rest_of_tag.split_once('>')?.1.split('<').next()
}
