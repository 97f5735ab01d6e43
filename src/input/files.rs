//! Expands folders into the files under them.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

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
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
        {
            let entry = entry.map_err(|error| {
                let file = error.path().unwrap_or(path).display().to_string();
                error
                    .into_io_error()
                    .map_or_else(|| Error::invalid(format!("{file}: the link forms a loop")), Error::io(&file))
            })?;
            if !entry.file_type().is_dir() {
                found.push(entry.into_path());
            }
        }
    }
    Ok(found)
}
