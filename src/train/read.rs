//! Reads the training text.

use std::path::{Path, PathBuf};

use super::{Counts, Event, Report, Text, Training};
use crate::counts::Corpus;
use crate::input::{Encoding, Reader, Source, read_parallel};
use crate::text::Analyzer;
use crate::{Error, Result};

/// The share of all the work that is done, from the number of sentences to expect and the part of them that is read.
type Done<'a> = Option<&'a dyn Fn(usize, f64) -> f64>;

pub(super) fn read(texts: &[Text], training: &Training, done: Done, report: Report) -> Result<Corpus> {
    for text in texts {
        if let Text::Counts(counts) = text {
            counts.check_settings(&training.analyzer)?;
        }
    }
    let mut corpus = Corpus::new(&training.memory)?;
    report(Event::Stage { name: "opening the corpus", lines: None, done: None })?;
    for text in texts {
        match text {
            Text::Files { files, reader, strict } => read_files(&mut corpus, files, reader, *strict, done, report)?,
            Text::Pairs { source, target, encoding } => {
                read_pairs(&mut corpus, source, target, *encoding, &training.analyzer, report)?
            }
            Text::Documents { texts, layout } => {
                let omissions = Reader { layout: Some(*layout), ..Reader::default() }.read_texts(texts, |batch| {
                    corpus.add_batch(&batch)?;
                    batch.faults.into_iter().next().map_or(Ok(()), Err)?;
                    report(Event::Stage { name: "reading", lines: Some(corpus.sentence_count()), done: None })
                })?;
                report(Event::LeftOut(omissions))?;
            }
            Text::Counts(counts) => {
                counts.sections.keep_within(&training.memory);
                corpus.add_stored(&counts.sections)?;
                report(Event::Stage { name: "adding counts", lines: Some(corpus.sentence_count()), done: None })?;
            }
        }
    }
    Ok(corpus)
}

pub(super) fn finish(corpus: &mut Corpus, report: Report) -> Result<()> {
    corpus.finish();
    let (documents, sentences) = (corpus.documents().len(), corpus.sentence_count());
    report(Event::Read { documents, sentences, repeated: corpus.repeated_sentences() })
}

fn read_files(
    corpus: &mut Corpus,
    files: &[PathBuf],
    reader: &Reader,
    strict: bool,
    done: Done,
    report: Report,
) -> Result<()> {
    if let Some(path) = files.iter().find(|path| path.is_file() && Counts::open(path).is_ok()) {
        return Err(Error::invalid(format!("{} is a count file and not text; give it with --counts", path.display())));
    }
    let size = |path: &PathBuf| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let total: Option<u64> = files.iter().map(size).sum();
    let (mut lines, earlier) = (0, corpus.sentence_count());
    let omissions = reader.read(files, |batch| {
        corpus.add_batch(&batch)?;
        batch.faults.iter().try_for_each(|fault| report(Event::Fault(fault)))?;
        for passage in &batch.passages {
            if passage.opens_file {
                report(Event::Layout { file: &passage.file, format: passage.format, layout: passage.layout })?;
            }
            lines += memchr::memchr_iter(b'\n', passage.document.text.trim_end().as_bytes()).count() + 1;
        }
        let part = total.map(|total| (batch.bytes_read + 1) as f64 / (total + 1) as f64);
        let done = part.map(|part| done.map_or(part, |done| done(earlier + (lines as f64 / part) as usize + 1, part)));
        report(Event::Stage { name: "reading", lines: Some(lines), done })
    })?;
    if let (true, Err(faults)) = (strict, omissions.check()) {
        return Err(Error::invalid(format!(
            "{faults}, so the old file stays; mend them, or use the rest under a new name"
        )));
    }
    report(Event::LeftOut(omissions))
}

fn read_pairs(
    corpus: &mut Corpus,
    source: &Path,
    target: &Path,
    encoding: Encoding,
    analyzer: &Analyzer,
    report: Report,
) -> Result<()> {
    let texts = read_parallel(Source::open_as(source, encoding)?, Source::open_as(target, encoding)?)?;
    let (linked, unlinked) = corpus.add_pairs(analyzer, &texts.0, &texts.1)?;
    if unlinked > linked {
        return Err(Error::invalid(format!(
            "only {linked} of the {} terms of {} match a word on the same line of {}; check that the lines pair up, and that the stems are the source",
            linked + unlinked,
            source.display(),
            target.display()
        )));
    }
    report(Event::Aligned { linked, unlinked })
}
