//! Dependency parses in CoNLL-U.

use super::topics::{Entry, id_in_name};
use crate::input::Source;
use crate::text::fold;
use crate::{Error, Result};

/// The words of a text's sentences, one sentence after another.
pub type Parse = Vec<Word>;

/// A word of a parse. Its texts are in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// As the sentence spells it.
    pub form: String,
    /// The form, if the parser gave no lemma.
    pub lemma: String,
    /// A position in the [`Parse`]; `None` for a root.
    pub head: Option<usize>,
    /// What it is to its head, such as `nsubj`.
    pub relation: String,
}

/// A word's line, as it is written.
pub(crate) struct Row<'a> {
    line: usize,
    pub form: &'a str,
    lemma: &'a str,
    /// The language's own part of speech.
    pub tag: &'a str,
    /// A position in the sentence; `None` for a root.
    pub head: Option<usize>,
    pub relation: &'a str,
    pub has_space_after: bool,
}

/// Visits the rows before each blank line or comment, which may be none, with that comment and its line number.
pub(crate) fn for_each_sentence(source: &mut Source, mut visit: impl FnMut((&str, usize), &[Row])) -> Result<()> {
    let text = source.read_to_string()?;
    let mut rows: Vec<Row> = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim).chain([""])) {
        let Some(comment) = line.strip_prefix('#').or(line.is_empty().then_some("")) else {
            let row = row(line, number, rows.len() + 1);
            rows.extend(row.map_err(|problem| Error::line(source.name(), number, problem))?);
            continue;
        };
        if let Some(&Row { line, head: Some(head), .. }) = rows.iter().find(|row| row.head >= Some(rows.len())) {
            let problem = format!("the head is word {}, but the sentence has {}", head + 1, rows.len());
            return Err(Error::line(source.name(), line, problem));
        }
        visit((comment, number), &rows);
        rows.clear();
    }
    Ok(())
}

/// The whole file as one text or, if it has `# newdoc id = ` comments, each document.
pub(super) fn read(source: &mut Source) -> Result<Vec<Entry<Parse>>> {
    let mut documents = vec![Entry { label: None, content: Parse::new() }];
    for_each_sentence(source, |(comment, number), rows| {
        let parse = &mut documents.last_mut().expect("there is one from the start").content;
        let start = parse.len();
        parse.extend(rows.iter().map(|row| Word {
            form: fold(row.form),
            lemma: fold(if matches!(row.lemma, "_" | "") { row.form } else { row.lemma }),
            head: row.head.map(|head| start + head),
            relation: row.relation.to_lowercase(),
        }));
        documents.extend(document_id(comment).map(|id| Entry { label: Some((id, number)), content: Parse::new() }));
    })?;
    if documents.len() > 1 && documents[0].content.is_empty() {
        documents.remove(0);
    }
    // Parsers put the name of their input there, or anything, so a lone document goes by the name of its file.
    if let [only] = &mut documents[..] {
        only.label = None;
    }
    Ok(documents)
}

fn document_id(comment: &str) -> Option<String> {
    let (key, id) = comment.split_once('=')?;
    key.split_whitespace().eq(["newdoc", "id"]).then(|| id_in_name(id.trim().rsplit('/').next().unwrap_or(id)))
}

/// Multiword tokens and empty nodes have none.
fn row(line: &str, number: usize, expected_id: usize) -> Result<Option<Row<'_>>, String> {
    let columns: Vec<&str> =
        if line.contains('\t') { line.split('\t').map(str::trim).collect() } else { line.split_whitespace().collect() };
    let [id, form, lemma, _, tag, _, head, relation, _, other] = columns[..] else {
        return Err(format!("CoNLL-U has 10 columns between tabs, but this line has {}", columns.len()));
    };
    if id.split_once(['-', '.']).is_some_and(|(first, _)| first.parse::<usize>().is_ok()) {
        return Ok(None);
    }
    if id.parse() != Ok(expected_id) {
        return Err(format!("expected word {expected_id}, not {id}; a blank line must end each sentence"));
    }
    let head = head.parse::<usize>().ok().filter(|&head| head != expected_id && relation != "_");
    let head = head.ok_or("this word needs a relation, and the number of another word or 0 as its head")?;
    let has_space_after = !other.contains("SpaceAfter=No");
    Ok(Some(Row { line: number, form, lemma, tag, head: head.checked_sub(1), relation, has_space_after }))
}
