//! Sentences parsed by others, over our own tokens.

use std::sync::Arc;

use super::labels::{Relation, Tag};
use crate::Result;
use crate::eval::conllu::{self, Row};
use crate::input::Source;
use crate::text::{Analyzer, Word, WordCache, is_punctuation, tokens};

/// All but `words` leave out the marks.
pub(super) struct Example {
    /// By our own tokenizer, with the marks.
    pub words: Vec<Arc<Word>>,
    /// A hyphenated attribute is one adjective.
    pub tags: Vec<Tag>,
    /// The root's is the number of words.
    pub heads: Vec<usize>,
    /// Of each word to its head.
    pub relations: Vec<Relation>,
}

/// A sentence that is not one tree is left out.
pub(super) fn read(source: &mut Source) -> Result<Vec<Example>> {
    let analyzer = Analyzer::english();
    let (mut cache, mut examples) = (WordCache::new(&analyzer), Vec::new());
    conllu::for_each_sentence(source, |_, rows| examples.extend(example(rows, &mut cache)))?;
    Ok(examples)
}

fn example(rows: &[Row], cache: &mut WordCache) -> Option<Example> {
    let lineage = |row: usize| std::iter::successors(Some(row), |&row| rows[row].head).take(rows.len() + 1);
    let depths: Vec<usize> = (0..rows.len()).map(|row| lineage(row).count()).collect();
    let (mut text, mut owners) = (String::new(), Vec::new());
    for (number, row) in rows.iter().enumerate() {
        text.extend([row.form, if row.has_space_after { " " } else { "" }]);
        owners.resize(text.len(), number);
    }
    // Of the rows that one word spans, such as `war`, `-` and `torn`, the highest speaks for it.
    let (mut speakers, mut places) = (Vec::new(), vec![None; rows.len()]);
    for token in tokens(&text).filter(|token| !is_punctuation(token.text)) {
        let spanned = owners[token.start]..=owners[token.end() - 1];
        places[spanned.clone()].fill(Some(speakers.len()));
        speakers.push((spanned.min_by_key(|&row| depths[row])?, token.text.contains('-')));
    }
    let mut example = Example { words: cache.words(&text), tags: Vec::new(), heads: Vec::new(), relations: Vec::new() };
    for (at, &(row, is_compound)) in speakers.iter().enumerate() {
        let head = lineage(row).filter_map(|row| places[row]).find(|&place| place != at);
        let relation = if places[row] == Some(at) { Relation::named(rows[row].relation) } else { Relation::Compound };
        let is_adjective = is_compound && relation == Relation::Attribute;
        example.tags.push(if is_adjective { Tag::Adjective } else { Tag::named(rows[row].tag) });
        example.heads.push(head.unwrap_or(speakers.len()));
        example.relations.push(relation);
    }
    let (heads, length) = (&example.heads, speakers.len());
    let reaches_root =
        |at: usize| std::iter::successors(Some(at), |&at| heads.get(at).copied()).nth(length + 1).is_none();
    (heads.iter().filter(|&&head| head == length).count() == 1 && (0..length).all(reaches_root)).then_some(example)
}
