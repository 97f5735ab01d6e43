//! Reads the training text.

use super::schedule::{Schedule, Step};
use super::{Event, Text, Training};
use crate::counts::Corpus;
use crate::input::{Source, read_parallel};
use crate::{Error, Result};

pub(super) fn read(text: &Text, training: &Training, report: &mut dyn FnMut(Event)) -> Result<Corpus> {
    let mut corpus = Corpus::default();
    report(Event::Stage { name: "opening the corpus", lines: None, done: None });
    match text {
        Text::Files { files, reader, strict } => {
            let size =
                |path: &std::path::PathBuf| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
            let total: Option<u64> = files.iter().map(size).sum();
            let mut lines = 0;
            let omissions = reader.read(files, |batch| {
                corpus.add_batch(&batch)?;
                batch.faults.iter().for_each(|fault| report(Event::Fault(fault)));
                for passage in &batch.passages {
                    if passage.opens_file {
                        report(Event::Layout { file: &passage.file, format: passage.format, layout: passage.layout });
                    }
                    lines += memchr::memchr_iter(b'\n', passage.document.text.trim_end().as_bytes()).count() + 1;
                }
                let part = total.map(|total| (batch.bytes_read + 1) as f64 / (total + 1) as f64);
                let done = part
                    .map(|part| Schedule::new((lines as f64 / part) as usize + 1, training).done(Step::Reading, part));
                report(Event::Stage { name: "reading", lines: Some(lines), done });
                Ok(())
            })?;
            if let (true, Err(faults)) = (strict, omissions.check()) {
                return Err(Error::invalid(format!(
                    "{faults}, so the old model stays; mend them, or train on the rest under a new name"
                )));
            }
            report(Event::LeftOut(omissions));
        }
        Text::Pairs { source: source_path, target: target_path, encoding } => {
            let (source, target) =
                read_parallel(Source::open_as(source_path, *encoding)?, Source::open_as(target_path, *encoding)?)?;
            let (linked, unlinked) = corpus.add_pairs(&training.analyzer, &source, &target)?;
            if unlinked > linked {
                return Err(Error::invalid(format!(
                    "only {linked} of the {} terms of {} match a word on the same line of {}; check that the lines pair up, and that the stems are the source",
                    linked + unlinked,
                    source_path.display(),
                    target_path.display()
                )));
            }
            report(Event::Aligned { linked, unlinked });
        }
    }
    corpus.finish();
    let sentences = corpus.sentence_count();
    if sentences == 0 {
        return Err(Error::invalid("the corpus is empty: it has no sentences to train on"));
    }
    report(Event::Read { documents: corpus.documents().len(), sentences, repeated: corpus.repeated_sentences() });
    Ok(corpus)
}
