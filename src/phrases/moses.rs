//! Reads and writes Moses's text phrase tables.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::table::{MAX_SOURCE_TERMS, Phrase};
use super::{GapTable, Neighbour, PhraseTable, Units};
use crate::counts::{END, FIRST_ID};
use crate::input::Source;
use crate::lexicon::{Stems, Vocabulary, VocabularyBuilder};
use crate::store::Sections;
use crate::text::entities::{escape, unescape};
use crate::text::fold;
use crate::{Error, Result};

/// A unit that is less likely is not written.
const SMALLEST_EXPORTED: f32 = 1e-3;
/// About one term in sixteen ends its sentence.
const END_SHARE: f32 = 0.0625;

/// Reads a table into `sections`, in place of any that was imported before.
pub fn read(source: &mut Source, vocabulary: &mut VocabularyBuilder, sections: &mut Sections) -> Result<()> {
    let file = source.name().to_owned();
    let mut table = FxHashMap::<String, Vec<Phrase>>::default();
    source.for_each_line(|number, line| {
        if !line.trim().is_empty() {
            let (terms, phrase) = parse(line, vocabulary).map_err(|problem| Error::line(&file, number, problem))?;
            table.entry(terms).or_default().push(phrase);
        }
        Ok(())
    })?;
    if table.is_empty() {
        return Err(Error::invalid(format!("{file} is empty: it has no phrases")));
    }
    let mut table: Vec<_> = table.into_iter().collect();
    table.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    table.iter_mut().for_each(|(_, phrases)| phrases.sort_by(|a, b| b.scores[2].total_cmp(&a.scores[2])));
    PhraseTable::insert(sections, &table)
}

fn parse(line: &str, vocabulary: &mut VocabularyBuilder) -> Result<(String, Phrase), String> {
    let mut fields = line.split("|||").map(str::split_ascii_whitespace);
    let (Some(source), Some(target), Some(scores)) = (fields.next(), fields.next(), fields.next()) else {
        return Err("expected `source ||| target ||| scores`".into());
    };
    let terms: Vec<String> = source.map(|term| fold(&unescape(term))).collect();
    if !(1..=MAX_SOURCE_TERMS).contains(&terms.len()) {
        return Err(format!("the source has {} terms; it must have from 1 to {MAX_SOURCE_TERMS}", terms.len()));
    }
    let probability = |score: &str| {
        let value = score.parse().ok().filter(|value| (0.0..=f32::MAX).contains(value));
        value.ok_or_else(|| format!("expected a probability, found {score:?}"))
    };
    let scores = match scores.map(probability).collect::<Result<Vec<f32>, _>>()?[..] {
        // Old tables have a constant phrase penalty as their fifth score.
        [a, b, c, d] | [a, b, c, d, _] => [a, b, c, d],
        ref other => return Err(format!("expected 4 scores, found {}", other.len())),
    };
    Ok((terms.join(" "), Phrase { words: target.map(|word| vocabulary.id(&unescape(word))).collect(), scores }))
}

pub fn write_imported(table: &PhraseTable, vocabulary: &Vocabulary, writer: &mut dyn Write) -> io::Result<()> {
    let words = vocabulary.words();
    for source in table.sources() {
        table.phrases(&source).try_for_each(|phrase| write_phrase(&source, &phrase, &words, writer))?;
    }
    Ok(())
}

/// Writes each stem's likely units, and each of its forms with the likely ends of a sentence. Moses's format has no
/// place for the stem on the left, so the units are those for an unknown one.
pub fn write_learned(
    table: &GapTable,
    stems: &Stems,
    vocabulary: &Vocabulary,
    writer: &mut dyn Write,
) -> io::Result<()> {
    let words = vocabulary.words();
    let mut units = Units::new(table);
    let mut forms = Vec::new();
    for (text, stem) in stems.stems().iter().zip(0..).skip(FIRST_ID as usize) {
        let term = Neighbour { stem, is_number: text.starts_with(char::is_numeric) };
        units.gather(term, Neighbour::EDGE, &[(END, 1.0)], [].into_iter());
        let ends = units.gaps().iter().zip(units.probabilities(0));
        let end = ends.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(&gap, _)| gap.into());
        stems.likely_forms(stem, &mut forms);
        units.gather(Neighbour::EDGE, term, &forms, [].into_iter());
        for (row, form) in (0..units.gaps().len()).flat_map(|row| (0..forms.len()).map(move |form| (row, form))) {
            let (unit, (word, form_prior)) = (units.unit(row, form), forms[form]);
            let probability = form_prior * unit.given_right;
            let ends = [(0, 1.0), (end, END_SHARE)];
            for &(end, share) in &ends[..1 + usize::from(end != 0)] {
                if probability * share >= SMALLEST_EXPORTED {
                    let target = [table.words(unit.gap), &[word], table.words(end)].concat();
                    let scores = [1.0, 1.0, probability * share, form_prior * unit.gap_prior * share];
                    write_phrase(text, &Phrase { words: target, scores }, &words, writer)?;
                }
            }
        }
    }
    Ok(())
}

fn write_phrase(source: &str, phrase: &Phrase, words: &[String], writer: &mut dyn Write) -> io::Result<()> {
    source.split(' ').try_for_each(|term| write!(writer, "{} ", escape(term)))?;
    write!(writer, "|||")?;
    phrase.words.iter().try_for_each(|&word| write!(writer, " {}", escape(&words[word as usize])))?;
    let [a, b, c, d] = phrase.scores;
    writeln!(writer, " ||| {a} {b} {c} {d}")
}
