//! Files that hold the translation of another, and the table that aligns the two.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{Document, Id, Reader, Source, entities};
use crate::{Error, Result};

const TRANSLATION: &str = "translation";
const ALIGNMENT: &str = "alignment";

/// Whether a file is a translation, an alignment table, or an original that has a translation among the `listed`.
pub(super) fn is_part(path: &Path, listed: &FxHashSet<&PathBuf>) -> bool {
    path.extension().is_some_and(|extension| extension == TRANSLATION || extension == ALIGNMENT)
        || beside(path, TRANSLATION, listed).is_some()
}

/// The document of such a file, unless the file is a part of another's. `NAME.translation` is the translation of
/// `NAME`, or of an original that is missing, and `NAME.alignment` is their table. Both texts are plain and keep all
/// their lines, since the table counts them.
pub(super) fn translated(path: &Path, listed: &FxHashSet<&PathBuf>, reader: &Reader) -> Result<Option<Document>> {
    let read = |path: &Path| {
        let mut text = reader.open(path)?.read_to_string()?;
        entities::resolve(&mut text);
        Ok(text)
    };
    let (original, id) = (path.with_extension(""), Some(Id::Text(path.display().to_string())));
    match path.extension().and_then(|extension| extension.to_str()) {
        Some(TRANSLATION) if listed.contains(&original) => Ok(None),
        Some(TRANSLATION) => Ok(Some(Document { id, translation: Some(read(path)?), ..Document::default() })),
        Some(ALIGNMENT) if listed.contains(&original) && beside(&original, TRANSLATION, listed).is_some() => Ok(None),
        Some(ALIGNMENT) => {
            let (path, original) = (path.display(), original.display());
            Err(Error::invalid(format!("{path} needs both {original} and {original}.{TRANSLATION}")))
        }
        _ => {
            let translation = beside(path, TRANSLATION, listed).map(read).transpose()?;
            let alignment = beside(path, ALIGNMENT, listed).map(read_table).transpose()?;
            Ok(Some(Document { id, translation, alignment, ..Document::new(read(path)?) }))
        }
    }
}

fn beside<'a>(path: &Path, extension: &str, listed: &FxHashSet<&'a PathBuf>) -> Option<&'a Path> {
    listed.get(&path.with_added_extension(extension)).map(|path| path.as_path())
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
