//! The lines of an ARPA file.

use rayon::prelude::*;

use super::{Entries, IMPOSSIBLE, MARKERS, Values};
use crate::input::Source;
use crate::lexicon::VocabularyBuilder;
use crate::lm::MAX_ORDER;
use crate::text::{TokenMap, entities};
use crate::{Error, Result};

/// The lines that a thread takes at a time.
const CHUNK_LINES: usize = 512;

/// A line and its number.
type Line<'a> = (usize, &'a str);

struct Parser<'a> {
    file: String,
    vocabulary: &'a mut VocabularyBuilder,
    /// Those of the 1-grams, as the file spells them.
    ids: TokenMap<u32>,
    has_started: bool,
    has_ended: bool,
    /// How many n-grams of each length the header promises.
    declared: Vec<usize>,
    levels: Vec<Entries>,
}

pub(super) fn parse(source: &mut Source, vocabulary: &mut VocabularyBuilder) -> Result<Vec<Entries>> {
    let (ids, has_started, has_ended, declared, levels) = Default::default();
    let mut parser = Parser { file: source.name().into(), vocabulary, ids, has_started, has_ended, declared, levels };
    let mut last_line = 0;
    while let Some(block) = source.next_block()? {
        let lines = block.lines().map(|(number, line)| (number, line.trim_ascii()));
        let lines: Vec<Line> = lines.inspect(|line| last_line = line.0).filter(|line| !line.1.is_empty()).collect();
        for run in lines.chunk_by(|a, b| !a.1.starts_with('\\') && !b.1.starts_with('\\')) {
            parser.take(run)?;
        }
    }
    match (parser.has_started, parser.has_ended) {
        (false, _) => Err(Error::invalid(format!("{} is not an ARPA file: it has no \\data\\ line", parser.file))),
        (_, false) => Err(Error::line(parser.file, last_line, "the file is cut short: it has no \\end\\ line")),
        _ => Ok(parser.levels),
    }
}

impl Parser<'_> {
    /// Takes a heading, or lines that lie between two.
    fn take(&mut self, lines: &[Line]) -> Result<()> {
        let (number, first) = lines[0];
        if !self.has_started || self.has_ended {
            self.has_started |= first == "\\data\\";
            Ok(())
        } else if first.starts_with('\\') {
            self.heading(first).map_err(|problem| Error::line(&self.file, number, problem))
        } else if self.levels.is_empty() {
            lines.iter().try_for_each(|&(number, line)| {
                self.count(line).map_err(|problem| Error::line(&self.file, number, problem))
            })
        } else {
            if self.levels.len() == 1 {
                for word in lines.iter().filter_map(|(_, line)| line.split_ascii_whitespace().nth(1)) {
                    let id = marker(word).unwrap_or_else(|| self.vocabulary.id(&entities::unescape(word)));
                    self.ids.insert(word, id);
                }
            }
            let chunks: Vec<_> = lines.par_chunks(CHUNK_LINES).map(|lines| self.entries(lines)).collect();
            let level = self.levels.last_mut().expect("a heading came first");
            for chunk in chunks {
                let Entries { words, values } = chunk?;
                level.words.extend(words);
                level.values.extend(values);
            }
            Ok(())
        }
    }

    fn count(&mut self, line: &str) -> Result<(), String> {
        let length = self.declared.len() + 1;
        let count = line.replace([' ', '\t'], "").strip_prefix(&format!("ngram{length}=")).map(str::parse::<u32>);
        let count = count.and_then(Result::ok).ok_or_else(|| format!("expected ngram {length}=COUNT"))?;
        self.declared.push(count as usize);
        if length > MAX_ORDER { Err(format!("the order is above the limit of {MAX_ORDER}")) } else { Ok(()) }
    }

    fn heading(&mut self, line: &str) -> Result<(), String> {
        let length = self.levels.len();
        if self.declared.is_empty() {
            return Err("expected ngram 1=COUNT".into());
        }
        if let Some((level, &expected)) = self.levels.iter().zip(&self.declared).next_back()
            && level.values.len() != expected
        {
            return Err(format!("found {} {length}-grams, but the header says {expected}", level.values.len()));
        }
        self.has_ended = length == self.declared.len();
        self.levels.extend((!self.has_ended).then(Entries::default));
        let expected = if self.has_ended { "\\end\\".into() } else { format!("\\{}-grams:", length + 1) };
        if line == expected { Ok(()) } else { Err(format!("expected {expected}")) }
    }

    fn entries(&self, lines: &[Line]) -> Result<Entries> {
        let length = self.levels.len();
        let (mut texts, mut values) = (Vec::with_capacity(lines.len() * length), Vec::with_capacity(lines.len()));
        for &(number, line) in lines {
            values.push(entry(line, length, &mut texts).map_err(|problem| Error::line(&self.file, number, problem))?);
        }
        // In a loop of their own, the lookups wait for memory together.
        let mut words = Vec::with_capacity(texts.len());
        for text in texts {
            words.push(self.ids.get(text).copied().or_else(|| marker(text)).ok_or_else(|| {
                Error::line(&self.file, lines[words.len() / length].0, format!("{text:?} is not among the 1-grams"))
            })?);
        }
        Ok(Entries { words, values })
    }
}

fn marker(text: &str) -> Option<u32> {
    MARKERS.iter().position(|marker| marker.eq_ignore_ascii_case(text)).map(|id| id as u32)
}

/// Adds the `length` words of a line to `texts`.
fn entry<'a>(line: &'a str, length: usize, texts: &mut Vec<&'a str>) -> Result<Values, String> {
    let logarithm = |field: &str| match field.parse::<f32>() {
        Ok(value) if value < -IMPOSSIBLE => Ok(value.max(IMPOSSIBLE)),
        _ => Err(format!("expected a base-10 logarithm, found {field:?}")),
    };
    let shape = || format!("expected a log probability, {length} words and perhaps a back-off weight");
    let mut fields = line.split_ascii_whitespace();
    let probability = logarithm(fields.next().ok_or_else(shape)?)?;
    if probability > 0.0 {
        return Err(format!("the log probability {probability} is above zero"));
    }
    for _ in 0..length {
        texts.push(fields.next().ok_or_else(shape)?);
    }
    let backoff = fields.next().map_or(Ok(0.0), logarithm)?;
    fields.next().map_or(Ok(Values { probability, backoff }), |_| Err(shape()))
}
