//! Reads the training text.

use super::{Event, Text};
use crate::counts::Corpus;
use crate::input::{Passages, read_parallel};
use crate::text::Analyzer;
use crate::{Error, Result};

/// Reading's share of the time before tuning.
pub(super) const READING: f64 = 0.15;

pub(super) fn read(text: &Text, analyzer: &Analyzer, report: &mut dyn FnMut(Event)) -> Result<Corpus> {
    let mut corpus = Corpus::default();
    report(Event::Stage { name: "reading", done: None });
    match text {
        Text::Files { files, layout } => {
            let size =
                |path: &std::path::PathBuf| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
            let total: Option<u64> = files.iter().map(size).sum();
            let mut passages = Passages::new(files.clone(), *layout);
            let mut lines = 0;
            while let Some(batch) = passages.next_batch()? {
                corpus.add_passages(&batch)?;
                for passage in batch.iter().filter(|passage| passage.opens_file) {
                    report(Event::Layout { file: &passage.file, layout: passage.layout });
                }
                lines += batch
                    .iter()
                    .map(|passage| memchr::memchr_iter(b'\n', passage.text.as_bytes()).count())
                    .sum::<usize>();
                let done = total.map(|total| READING * batch[batch.len() - 1].bytes_read as f64 / total.max(1) as f64);
                report(Event::Stage { name: &format!("reading, {lines} lines so far"), done });
            }
        }
        Text::Pairs { source: source_path, target: target_path } => {
            let (source, target) = read_parallel(source_path, target_path)?;
            let (linked, unlinked) = corpus.add_pairs(analyzer, &source, &target)?;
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
