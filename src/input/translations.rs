//! Files that hold the translation of another, and the table that aligns the two.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{Document, Source};
use crate::{Error, Result};

const TRANSLATION: &str = "translation";
const ALIGNMENT: &str = "alignment";

/// The documents that `read` makes of `files`. The file `NAME.translation` is the translation of `NAME`, or of an
/// original that is missing, and `NAME.alignment` is their table.
pub(super) fn with_translations(
    files: &[PathBuf],
    read: impl Fn(&PathBuf) -> Result<Document>,
) -> Result<Vec<Document>> {
    let listed: FxHashSet<&PathBuf> = files.iter().collect();
    let beside = |path: &Path, extension: &str| {
        let mut name = path.as_os_str().to_owned();
        name.extend([".".as_ref(), std::ffi::OsStr::new(extension)]);
        listed.get(&PathBuf::from(name)).copied()
    };
    let mut documents = Vec::new();
    for path in files {
        let original = path.with_extension("");
        match path.extension().and_then(|extension| extension.to_str()) {
            Some(TRANSLATION) if listed.contains(&original) => {}
            Some(TRANSLATION) => {
                let mut document = read(path)?;
                document.translation = Some(std::mem::take(&mut document.text));
                documents.push(document);
            }
            Some(ALIGNMENT) if listed.contains(&original) && beside(&original, TRANSLATION).is_some() => {}
            Some(ALIGNMENT) => {
                let (path, original) = (path.display(), original.display());
                return Err(Error::invalid(format!("{path} needs both {original} and {original}.{TRANSLATION}")));
            }
            _ => {
                let translation = beside(path, TRANSLATION).map(&read).transpose()?.map(|document| document.text);
                let alignment = beside(path, ALIGNMENT).map(|path| read_table(path)).transpose()?;
                documents.push(Document { translation, alignment, ..read(path)? });
            }
        }
    }
    Ok(documents)
}

/// Links such as `0-0 1-1 1-2`, between spaces, commas or line breaks.
fn read_table(path: &Path) -> Result<Vec<(usize, usize)>> {
    let mut table = Vec::new();
    Source::open(path)?.for_each_line(|number, line| {
        for link in line.split(|c: char| c.is_whitespace() || c == ',').filter(|link| !link.is_empty()) {
            let numbers = link.split_once('-').and_then(|(from, to)| from.parse().ok().zip(to.parse().ok()));
            let problem =
                || format!("`{link}` is not a link such as `2-3`, from a line of the text to one of its translation");
            table.push(numbers.ok_or_else(|| Error::line(path.display(), number, problem()))?);
        }
        Ok(())
    })?;
    Ok(table)
}
