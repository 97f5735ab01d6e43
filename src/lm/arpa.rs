//! Reads and writes ARPA files.

use std::borrow::Cow;
use std::io::{self, Write};

use rayon::prelude::*;

use super::MAX_ORDER;
use super::model::{BACKOFF, CHILDREN, LanguageModel, PROBABILITY, WORD};
use super::table::{ABSENT, Grams};
use crate::counts::{END, START, UNKNOWN};
use crate::input::Source;
use crate::lexicon::{Vocabulary, VocabularyBuilder};
use crate::store::{Array, Memory};
use crate::text::entities;
use crate::{Error, Result};

/// At the places of their ids.
const MARKERS: [&str; 3] = ["<unk>", "<s>", "</s>"];
/// What ARPA files write for the logarithm of zero.
const IMPOSSIBLE: f32 = -99.0;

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

#[derive(Clone, Copy)]
struct Entry {
    /// Zero past the n-gram's length.
    words: [u32; MAX_ORDER],
    /// `None` for an n-gram that the file left out although a longer one needs it.
    probability: Option<f32>,
    backoff: f32,
}

pub fn read(source: &mut Source, vocabulary: &mut VocabularyBuilder, memory: &Memory) -> Result<Vec<Grams>> {
    let mut levels = parse(source, vocabulary)?;
    // A model without `<unk>` has a closed vocabulary, in which an unknown word is all but impossible.
    for (marker, probability) in [(UNKNOWN, IMPOSSIBLE), (START, 0.0), (END, IMPOSSIBLE)] {
        let words = key(&[marker]);
        match levels[0].iter_mut().find(|entry| entry.words == words) {
            Some(entry) if marker == START => entry.probability = Some(probability),
            Some(_) => {}
            None => levels[0].push(Entry { words, probability: Some(probability), backoff: 0.0 }),
        }
    }
    let order = |entries: &mut Vec<Entry>| {
        entries.par_sort_by_key(|entry| halves(&entry.words));
        entries.dedup_by_key(|entry| entry.words);
    };
    levels[0].extend((0..vocabulary.words.len() as u32).map(|word| Entry {
        words: key(&[word]),
        probability: Some(ABSENT),
        backoff: 0.0,
    }));
    levels.iter_mut().for_each(order);
    for length in (1..levels.len()).rev() {
        let mut suffixes: Vec<_> = levels[length].par_iter().map(|entry| key(&entry.words[1..=length])).collect();
        suffixes.par_sort_unstable_by_key(halves);
        let prefixes = levels[length].iter().map(|entry| key(&entry.words[..length]));
        let missing =
            [absent(prefixes, &levels[length - 1]), absent(suffixes.into_iter(), &levels[length - 1])].concat();
        levels[length - 1].extend(missing);
        order(&mut levels[length - 1]);
    }
    let mut grams: Vec<Grams> = Vec::new();
    for (length, entries) in levels.iter().enumerate() {
        let backed_off = |words: &[u32]| {
            let place = |words| find(&levels[length - 1], &key(words)).expect("added above");
            let shorter = &grams[length - 1];
            shorter.backoffs[place(&words[..length])] + shorter.probabilities[place(&words[1..=length])]
        };
        let probabilities = entries.iter().map(|entry| entry.probability.unwrap_or_else(|| backed_off(&entry.words)));
        let mut level = Grams {
            words: Array::collect(memory, entries.iter().map(|entry| entry.words[length]))?,
            probabilities: Array::collect(memory, probabilities)?,
            backoffs: Array::collect(memory, entries.iter().map(|entry| entry.backoff))?,
            children: Array::with_capacity(memory, entries.len() + 1)?,
        };
        if let Some(longer) = levels.get(length + 1) {
            let mut child = 0;
            for entry in entries {
                level.children.push(child as u32)?;
                child +=
                    longer[child..].iter().take_while(|other| other.words[..=length] == entry.words[..=length]).count();
            }
            level.children.push(child as u32)?;
        }
        grams.push(level);
    }
    Ok(grams)
}

fn key(words: &[u32]) -> [u32; MAX_ORDER] {
    std::array::from_fn(|at| words.get(at).copied().unwrap_or(0))
}

/// They sort as the words do, and faster.
fn halves(words: &[u32; MAX_ORDER]) -> (u128, u128) {
    let pack = |words: &[u32]| words.iter().fold(0, |packed, &word| packed << 32 | u128::from(word));
    (pack(&words[..4]), pack(&words[4..]))
}

/// Entries for those of the `wanted` n-grams that are not among `entries`. Both are sorted.
fn absent(wanted: impl Iterator<Item = [u32; MAX_ORDER]>, entries: &[Entry]) -> Vec<Entry> {
    let mut present = entries.iter().map(|entry| halves(&entry.words)).peekable();
    let is_absent = |words: &[u32; MAX_ORDER]| {
        while present.next_if(|&other| other < halves(words)).is_some() {}
        present.peek() != Some(&halves(words))
    };
    wanted.filter(is_absent).map(|words| Entry { words, probability: None, backoff: 0.0 }).collect()
}

fn find(entries: &[Entry], words: &[u32; MAX_ORDER]) -> Option<usize> {
    entries.binary_search_by_key(&words, |entry| &entry.words).ok()
}

fn parse(source: &mut Source, vocabulary: &mut VocabularyBuilder) -> Result<Vec<Vec<Entry>>> {
    let file = source.name().to_owned();
    let (mut declared, mut levels) = (Vec::<usize>::new(), Vec::<Vec<Entry>>::new());
    let (mut started, mut ended, mut last_line) = (false, false, 0);
    let mut is_unigram = Vec::new();
    source.for_each_line(|number, line| {
        let bad = |problem: String| Error::line(&file, number, problem);
        let line = line.trim_ascii();
        last_line = number;
        if !started || ended || line.is_empty() {
            started |= line == "\\data\\";
        } else if line.starts_with('\\') {
            if let Some((found, &expected)) =
                levels.last().map(Vec::len).zip(declared.get(levels.len().wrapping_sub(1)))
                && found != expected
            {
                return Err(bad(format!("found {found} {}-grams, but the header says {expected}", levels.len())));
            }
            ended = levels.len() == declared.len();
            let expected = if ended { "\\end\\".into() } else { format!("\\{}-grams:", levels.len() + 1) };
            if line != expected || declared.is_empty() {
                return Err(bad(format!("expected {}", if declared.is_empty() { "ngram 1=COUNT" } else { &expected })));
            }
            levels.extend((!ended).then(Vec::new));
        } else if levels.is_empty() {
            let start = format!("ngram{}=", declared.len() + 1);
            let count = line.replace([' ', '\t'], "").strip_prefix(&start).and_then(|count| count.parse().ok());
            declared.push(count.ok_or_else(|| bad(format!("expected ngram {}=COUNT", declared.len() + 1)))?);
            if declared.len() > MAX_ORDER {
                return Err(bad(format!("the order is above the limit of {MAX_ORDER}")));
            }
        } else {
            let length = levels.len();
            let entry = parse_entry(line, length, vocabulary).map_err(bad)?;
            is_unigram.resize(vocabulary.words.len(), false);
            is_unigram[entry.words[0] as usize] |= length == 1;
            if let Some(&word) = entry.words[..length].iter().find(|&&word| word > END && !is_unigram[word as usize]) {
                return Err(bad(format!("{:?} is not among the 1-grams", vocabulary.words[word as usize].text)));
            }
            levels[length - 1].push(entry);
        }
        Ok(())
    })?;
    match (started, ended) {
        (false, _) => Err(Error::invalid(format!("{file} is not an ARPA file: it has no \\data\\ line"))),
        (_, false) => Err(Error::line(file, last_line, "the file is cut short: it has no \\end\\ line")),
        _ => Ok(levels),
    }
}

fn parse_entry(line: &str, length: usize, vocabulary: &mut VocabularyBuilder) -> Result<Entry, String> {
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
    let mut words = [0; MAX_ORDER];
    for word in &mut words[..length] {
        let text = fields.next().ok_or_else(shape)?;
        let marker = MARKERS.iter().position(|marker| marker.eq_ignore_ascii_case(text));
        *word = marker.map_or_else(|| vocabulary.id(&entities::unescape(text)), |id| id as u32);
    }
    let backoff = fields.next().map_or(Ok(0.0), logarithm)?;
    fields.next().map_or(Ok(Entry { words, probability: Some(probability), backoff }), |_| Err(shape()))
}
