//! Writes a model as an ARPA file.

use std::borrow::Cow;
use std::io::{self, Write};

use super::MARKERS;
use crate::lexicon::Vocabulary;
use crate::lm::model::{BACKOFF, CHILDREN, LanguageModel, PROBABILITY, WORD};
use crate::text::entities;

pub fn write(model: &LanguageModel, vocabulary: &Vocabulary, writer: &mut dyn Write) -> io::Result<()> {
    let words = vocabulary.words();
    let mut words: Vec<Cow<str>> = words
        .iter()
        .map(|word| if MARKERS.contains(&word.as_str()) { entities::escape(word) } else { word.into() })
        .collect();
    words.splice(..MARKERS.len(), MARKERS.map(Cow::from));
    writeln!(writer, "\\data\\")?;
    for (length, size) in (1..).zip(model.sizes()) {
        writeln!(writer, "ngram {length}={size}")?;
    }
    let levels: Vec<_> = model.levels.iter().map(|level| level.rows(0..level.count())).collect();
    for (length, level) in levels.iter().enumerate() {
        writeln!(writer, "\n\\{}-grams:", length + 1)?;
        let mut path = vec![0; length + 1];
        for at in (0..level.count().saturating_sub(1)).filter(|&at| level.field(at, PROBABILITY) > 0) {
            path[length] = at;
            for parent in (0..length).rev() {
                while levels[parent].field(path[parent] + 1, CHILDREN) as usize <= path[parent + 1] {
                    path[parent] += 1;
                }
            }
            write!(writer, "{}", model.scale.decode(level.field(at, PROBABILITY)))?;
            for (depth, &place) in path.iter().enumerate() {
                writer.write_all(if depth == 0 { b"\t" } else { b" " })?;
                writer.write_all(words[levels[depth].field(place, WORD) as usize].as_bytes())?;
            }
            if length + 1 < levels.len() {
                write!(writer, "\t{}", model.scale.decode(level.field(at, BACKOFF)))?;
            }
            writeln!(writer)?;
        }
    }
    writeln!(writer, "\n\\end\\")
}
