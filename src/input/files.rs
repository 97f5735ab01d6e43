//! Expands folders into the files under them.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::{Error, Result};

/// The files at and under `paths`, each folder in name order and without its hidden entries. `-` stands for
/// standard input, as does an empty list.
pub fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    if paths.is_empty() {
        return Ok(vec!["-".into()]);
    }
    let mut found = Vec::new();
    for path in paths {
        if path == Path::new("-") {
            found.push(path.clone());
            continue;
        }
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry) && !is_page_parts(entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => found.push(entry.into_path()),
                // Opening it will fail too, and name it without ending the run.
                Err(error) if error.depth() > 0 => found.extend(error.path().map(Path::to_owned)),
                Err(error) => {
                    let error = error.into_io_error().unwrap_or_else(|| io::Error::other("the link forms a loop"));
                    return Err(Error::io(path.display())(error));
                }
            }
        }
    }
    Ok(found)
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Whether this is the folder in which a browser has saved a page's pictures and scripts.
fn is_page_parts(entry: &DirEntry) -> bool {
    let page = entry.file_name().to_str().and_then(|name| name.strip_suffix("_files"));
    let is_saved =
        |page| ["html", "htm"].iter().any(|end| entry.path().with_file_name(format!("{page}.{end}")).exists());
    entry.file_type().is_dir() && page.is_some_and(is_saved)
}
