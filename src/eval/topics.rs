//! Pairs each summary with its references.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use crate::input::{Block, Id, Source, files, json_line};
use crate::{Error, Result};

/// A summary and the references that it is scored against.
#[derive(Clone, Debug, PartialEq)]
pub struct Topic<T = String> {
    /// What the two sides were paired by: a record's id, a file's name or a line's number.
    pub id: String,
    /// A text, or a [`Parse`](super::Parse) for Basic Elements.
    pub summary: T,
    /// The summaries that people wrote.
    pub references: Vec<T>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Summary,
    Reference,
}

/// A summary or a reference within a file.
pub(super) struct Entry<T> {
    /// Its id and line, unless it is the whole file and goes by the file's name.
    pub label: Option<(String, usize)>,
    pub content: T,
}

struct Named<T> {
    id: String,
    place: String,
    /// Whether it is a whole file that was given by its own path, rather than found in a folder.
    stands_alone: bool,
    is_whole_file: bool,
    content: T,
}

/// Reads summaries and references from JSON Lines, plain files or folders, in the order of the summaries.
///
/// A plain file's id is its name up to the first dot, or that of its subfolder. With `each_line`, every line of a
/// plain file is a text of its own, and its id is the line's number.
pub fn read_text_topics(summaries: &Path, references: &[PathBuf], each_line: bool) -> Result<Vec<Topic>> {
    let mut first_file = None;
    let read = |source: &mut Source, role| {
        let opening = source.next_block()?.unwrap_or(Block { text: String::new(), first_line: 1 });
        if is_json(source.name(), &opening.text) {
            return json_entries(source, opening, role);
        }
        let text = opening.text + &source.read_to_string()?;
        if each_line {
            line_entries(source.name(), &text, &mut first_file)
        } else {
            Ok(vec![Entry { label: None, content: text }])
        }
    };
    read_topics(summaries, references, read, |text| text.trim().is_empty())
}

/// Every file must have as many lines as the first, whose name and number of lines `first_file` keeps.
fn line_entries(file: &str, text: &str, first_file: &mut Option<(String, usize)>) -> Result<Vec<Entry<String>>> {
    let lines = text.trim_end().lines().count();
    // Blank lines at the end are empty summaries only as far as there are references for them.
    let (first, first_lines) = first_file.get_or_insert_with(|| (file.into(), lines)).clone();
    if !(lines..=text.lines().count()).contains(&first_lines) {
        return Err(Error::NotParallel { first, first_lines, second: file.into(), second_lines: lines });
    }
    let entry = |(line, text): (usize, &str)| Entry { label: Some((line.to_string(), line)), content: text.into() };
    Ok((1..=first_lines).zip(text.lines()).map(entry).collect())
}

fn is_json(file: &str, opening: &str) -> bool {
    let opens_record = opening.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    opens_record || [".jsonl", ".ndjson", ".json"].iter().any(|ending| file.ends_with(ending))
}

#[derive(Deserialize)]
struct Record {
    id: Id,
    summary: Option<String>,
    #[serde(alias = "reference")]
    references: Option<References>,
    error: Option<Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`references` must be a text or a list of texts")]
enum References {
    One(String),
    Several(Vec<String>),
}

fn json_entries(source: &mut Source, first: Block, role: Role) -> Result<Vec<Entry<String>>> {
    let mut entries = Vec::new();
    let mut next = Some(first);
    while let Some(block) = next {
        for (line, text) in block.lines() {
            let Some(record) = json_line::<Record>(source.name(), line, text)? else { continue };
            let id = record.id.to_string();
            let texts = match (role, record.summary, record.references) {
                (Role::Summary, Some(text), _) | (Role::Reference, _, Some(References::One(text))) => vec![text],
                (Role::Reference, _, Some(References::Several(texts))) => texts,
                (Role::Reference, _, None) => Vec::new(),
                (Role::Summary, None, _) => {
                    let cause = record.error.map(|error| format!(", but the error {error}")).unwrap_or_default();
                    return Err(Error::line(source.name(), line, format!("{id} has no `summary`{cause}")));
                }
            };
            entries.extend(texts.into_iter().map(|content| Entry { label: Some((id.clone(), line)), content }));
        }
        next = source.next_block()?;
    }
    Ok(entries)
}

/// The part of a name that a summary and its references share.
pub(super) fn id_in_name(name: &str) -> String {
    name.split('.').next().unwrap_or(name).into()
}

/// Pairs whatever `read` finds in the files. It is given those of the references first.
pub(super) fn read_topics<T>(
    summaries: &Path,
    references: &[PathBuf],
    mut read: impl FnMut(&mut Source, Role) -> Result<Vec<Entry<T>>>,
    is_empty: impl Fn(&T) -> bool,
) -> Result<Vec<Topic<T>>> {
    let mut all_references = Vec::new();
    for path in references {
        all_references.extend(named(path, |source| read(source, Role::Reference))?);
    }
    let found = named(summaries, |source| read(source, Role::Summary))?;
    if found.is_empty() {
        return Err(Error::invalid(format!("{} holds no summaries", summaries.display())));
    }
    if let Some(empty) = all_references.iter().find(|reference| is_empty(&reference.content)) {
        return Err(Error::invalid(format!("{}: a reference of {} is empty", empty.place, empty.id)));
    }
    if let [only] = &found[..]
        && only.stands_alone
    {
        // One file needs no matching names, unless a folder's names show that it holds other topics too.
        let is_matched = all_references.iter().any(|reference| reference.id == only.id);
        for reference in &mut all_references {
            if reference.stands_alone || reference.is_whole_file && !is_matched {
                reference.id.clone_from(&only.id);
            }
        }
    }
    pair(found, all_references)
}

fn named<T>(root: &Path, mut read: impl FnMut(&mut Source) -> Result<Vec<Entry<T>>>) -> Result<Vec<Named<T>>> {
    let mut found = Vec::new();
    for path in files(&[root.into()])? {
        let mut source = Source::open(&path)?;
        let in_folder = path.strip_prefix(root).ok().and_then(|inner| inner.iter().next());
        let name = in_folder.or(path.file_name()).unwrap_or_default().to_string_lossy();
        for Entry { label, content } in read(&mut source)? {
            let is_whole_file = label.is_none();
            let (id, place) = match label {
                Some((id, line)) => (id, format!("{}, line {line}", source.name())),
                None => (id_in_name(&name), source.name().into()),
            };
            found.push(Named { id, place, stands_alone: is_whole_file && in_folder.is_none(), is_whole_file, content });
        }
    }
    Ok(found)
}

fn pair<T>(summaries: Vec<Named<T>>, references: Vec<Named<T>>) -> Result<Vec<Topic<T>>> {
    let error = |text: &Named<T>, problem: String| {
        let hint = if text.is_whole_file { " (a file's id is its name up to the first dot)" } else { "" };
        Error::invalid(format!("{}: {problem}{hint}", text.place))
    };
    let mut positions = FxHashMap::default();
    for (position, summary) in summaries.iter().enumerate() {
        if let Some(first) = positions.insert(summary.id.as_str(), position) {
            return Err(error(summary, format!("{} already has a summary, in {}", summary.id, summaries[first].place)));
        }
    }
    let mut groups: Vec<Vec<T>> = summaries.iter().map(|_| Vec::new()).collect();
    let mut unclaimed = None;
    for reference in references {
        match positions.get(reference.id.as_str()) {
            Some(&position) => groups[position].push(reference.content),
            None => unclaimed = unclaimed.or(Some(reference)),
        }
    }
    if let Some((summary, _)) = summaries.iter().zip(&groups).find(|(_, group)| group.is_empty()) {
        return Err(error(summary, format!("summary {} has no references", summary.id)));
    }
    if let Some(reference) = unclaimed {
        return Err(error(&reference, format!("{} has references but no summary", reference.id)));
    }
    let topic = |(summary, references): (Named<T>, _)| Topic { id: summary.id, summary: summary.content, references };
    Ok(summaries.into_iter().zip(groups).map(topic).collect())
}
