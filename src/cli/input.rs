//! The flags that say how to read files.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use unstem::input::{Document, Encoding, Layout, Omissions, Reader};
use unstem::{Error, Result};

use super::output::note;

#[derive(clap::Args)]
pub struct InputArgs {
    /// What a line of plain text is [default: prose for articles, lines for pairs and dev sets, and told for each
    /// file by train]
    #[arg(long, value_enum, help_heading = "Input")]
    pub layout: Option<Layout>,
    #[command(flatten)]
    pub decoding: EncodingArgs,
    /// The JSON field or CSV column that holds the text: a name, a path such as `fields.body`, or a number from 1
    #[arg(long, value_name = "FIELD", help_heading = "Input")]
    text_field: Option<String>,
}

#[derive(clap::Args)]
pub struct EncodingArgs {
    /// The encoding of files without a byte-order mark, such as windows-1252
    #[arg(long, value_name = "NAME", default_value = "utf-8", help_heading = "Input")]
    pub encoding: Encoding,
}

impl InputArgs {
    /// `usual` is the layout without the flag. Without either, each file's is guessed.
    pub fn reader(&self, usual: Option<Layout>) -> Reader {
        Reader { layout: self.layout.or(usual), encoding: self.decoding.encoding, text_field: self.text_field.clone() }
    }
}

pub fn note_fault(fault: &Error) {
    note(format!("error: {fault}"));
}

/// Names what is left out of the cluster at `paths`, and adds to the count of `faults`.
pub fn read_cluster(reader: &Reader, paths: &[PathBuf], faults: &AtomicUsize) -> Result<Vec<Document>> {
    let (documents, omissions) = reader.read_cluster(paths, |fault| note_fault(&fault))?;
    faults.fetch_add(omissions.faults, Ordering::Relaxed);
    let name = paths.first().map_or("-".into(), |path| path.display().to_string());
    if omissions.empty_documents > 0 && !documents.is_empty() {
        note(format!("note: cluster {name}: {}", Omissions { headlines: 0, ..omissions }));
    }
    if omissions.unclear_dates > 0 {
        let advice = "so the documents keep their given order; write dates as 2031-05-24";
        note(format!("note: cluster {name}: {} of its dates are unclear, {advice}", omissions.unclear_dates));
    }
    Ok(documents)
}

/// Says what was left out, if anything was, and fails if any of it could not be read.
pub fn report(omissions: Omissions) -> Result<()> {
    if (Omissions { unclear_dates: 0, ..omissions }) != Omissions::default() {
        note(omissions);
    }
    omissions.check()
}
