//! Dependency parses in CoNLL-U.

use super::topics::{Entry, id_in_name};
use crate::input::Source;
use crate::text::fold;
use crate::{Error, Result};

/// The words of a text's sentences, one sentence after another.
pub type Parse = Vec<Word>;

/// Its texts are in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub form: String,
    /// The form, if the parser gave no lemma.
    pub lemma: String,
    /// A position in the [`Parse`]; `None` for a root.
    pub head: Option<usize>,
    pub relation: String,
}

/// The whole file as one text or, if it has `# newdoc id = ` comments, each document.
pub(super) fn read(source: &mut Source) -> Result<Vec<Entry<Parse>>> {
    let text = source.read_to_string()?;
    let mut documents = vec![Entry { label: None, content: Parse::new() }];
    let mut sentence: Vec<(usize, Word)> = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim).chain([""])) {
        if let Some(comment) = line.strip_prefix('#').or(line.is_empty().then_some("")) {
            let last = documents.len() - 1;
            close_sentence(source.name(), &mut sentence, &mut documents[last].content)?;
            if let Some(id) = document_id(comment) {
                documents.push(Entry { label: Some((id, number)), content: Parse::new() });
            }
        } else if let Some(word) =
            word(line, sentence.len() + 1).map_err(|problem| Error::line(source.name(), number, problem))?
        {
            sentence.push((number, word));
        }
    }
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

/// The word on a line, with its head counted within the sentence. Multiword tokens and empty nodes have none.
fn word(line: &str, expected_id: usize) -> Result<Option<Word>, String> {
    let columns: Vec<&str> =
        if line.contains('\t') { line.split('\t').map(str::trim).collect() } else { line.split_whitespace().collect() };
    let [id, form, lemma, _, _, _, head, relation, _, _] = columns[..] else {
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
    let lemma = if matches!(lemma, "_" | "") { form } else { lemma };
    Ok(Some(Word {
        form: fold(form),
        lemma: fold(lemma),
        head: head.checked_sub(1),
        relation: relation.to_lowercase(),
    }))
}

fn close_sentence(file: &str, sentence: &mut Vec<(usize, Word)>, parse: &mut Parse) -> Result<()> {
    let (start, length) = (parse.len(), sentence.len());
    for (line, word) in sentence.drain(..) {
        if let Some(head) = word.head.filter(|&head| head >= length) {
            return Err(Error::line(
                file,
                line,
                format!("the head is word {}, but the sentence has {length}", head + 1),
            ));
        }
        parse.push(Word { head: word.head.map(|head| start + head), ..word });
    }
    Ok(())
}
