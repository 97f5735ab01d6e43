//! Takes what the formats find, cleans and counts it, and hands it on in batches.

use std::fmt::Display;
use std::sync::Arc;

use super::bytes::Progress;
use super::formats::{self, Format};
use super::limits::MAX_SENTENCE_BYTES;
use super::source::count_lines;
use super::{Batch, Document, Id, Layout, Omissions, Passage, Reader, Source, dates, entities, heading};
use crate::{Error, Result};

/// Large enough that most words of a thread's share are repeats.
pub(super) const SHARE_BYTES: usize = 4 << 20;
/// What a passage costs besides its text, so that a batch of tiny ones stays small too.
const PASSAGE_BYTES: usize = 256;
/// A file that starts with this many faults and no document is given up.
const HOPELESS_FAULTS: usize = 10;

pub(super) struct Sink<'a> {
    pub reader: &'a Reader,
    visit: &'a mut dyn FnMut(Batch) -> Result<()>,
    batch: Batch,
    batch_bytes: usize,
    omissions: Omissions,
    /// Whether `visit` has failed, which is not the fault of any file.
    has_stopped: bool,
    file: OpenFile,
    finished_bytes: u64,
}

#[derive(Default)]
struct OpenFile {
    name: Arc<str>,
    format: Format,
    documents: usize,
    passages: usize,
    faults: usize,
    progress: Progress,
}

impl<'a> Sink<'a> {
    pub fn new(reader: &'a Reader, visit: &'a mut dyn FnMut(Batch) -> Result<()>) -> Self {
        let (batch, omissions, file) = Default::default();
        Self { reader, visit, batch, batch_bytes: 0, omissions, has_stopped: false, file, finished_bytes: 0 }
    }

    pub fn read_file(&mut self, mut source: Source) -> Result<()> {
        let opening = source.opening();
        let format = Format::of(source.name(), &opening, self.reader.text_field.as_deref());
        self.finished_bytes = self.bytes_read();
        self.file = OpenFile { name: source.name().into(), format, progress: source.progress(), ..OpenFile::default() };
        formats::read(format, &opening, source, self).map_err(|error| match error {
            Error::Line { file, line, problem } if !self.has_stopped => {
                let part = if self.file.passages > 0 { "the rest of the file" } else { "the file" };
                Error::Line { file, line, problem: format!("{problem} ({part} is left out)") }
            }
            other => other,
        })
    }

    pub fn read_texts(&mut self, texts: &[String]) -> Result<()> {
        self.file.name = "the given texts".into();
        for (mut text, number) in texts.iter().cloned().zip(1..) {
            if self.reader.layout == Some(Layout::Lines) {
                entities::resolve(&mut text);
                self.text(number, text, Layout::Lines, true)?;
            } else {
                self.record(number, Ok(Document::new(text)))?;
            }
        }
        Ok(())
    }

    /// An error at a line of the open file.
    pub fn error(&self, line: usize, problem: impl Display) -> Error {
        Error::line(&self.file.name, line, problem)
    }

    pub fn file(&self) -> Arc<str> {
        self.file.name.clone()
    }

    /// Takes an article from a record that starts at `line`, with its fields as they were written.
    pub fn record(&mut self, line: usize, record: Result<Document>) -> Result<()> {
        let mut document = match record {
            Ok(document) => document,
            Err(error) => return self.bad_record(error),
        };
        for text in document.title.iter_mut().chain([&mut document.text]) {
            if text.contains('\r') {
                *text = text.replace("\r\n", "\n").replace('\r', "\n");
            }
            entities::resolve(text);
        }
        document.title = document.title.map(|title| formats::one_line(&title)).filter(|title| !title.is_empty());
        if let Some(date) = document.date.take().filter(|date| !date.trim().is_empty()) {
            document.date = dates::in_field(&date);
            self.omissions.unclear_dates += usize::from(document.date.is_none());
        }
        match overlong_sentence(&document.text, Layout::Prose) {
            Some(_) => self.bad_record(self.too_long(line)),
            None => self.passage(document, Layout::Prose, true),
        }
    }

    /// Takes plain text that starts at `line`.
    pub fn text(&mut self, line: usize, text: String, layout: Layout, opens_document: bool) -> Result<()> {
        match overlong_sentence(&text, layout) {
            Some(at) => Err(self.too_long(line + count_lines(&text[..at]))),
            None => self.passage(Document::new(text), layout, opens_document),
        }
    }

    /// Notes a record or line that is left out. An error in return ends the file.
    pub fn bad_record(&mut self, error: Error) -> Result<()> {
        self.file.faults += 1;
        if self.file.passages == 0 && self.file.faults >= HOPELESS_FAULTS { Err(error) } else { self.fault(error) }
    }

    /// Notes a fault. An error that is not about one place in one file is returned instead, and ends the run.
    pub fn fault(&mut self, error: Error) -> Result<()> {
        if self.has_stopped || matches!(error, Error::Invalid(_)) {
            return Err(error);
        }
        self.omissions.faults += 1;
        self.batch.faults.push(error);
        self.grow(PASSAGE_BYTES)
    }

    pub fn finish(mut self) -> Result<Omissions> {
        if self.batch_bytes > 0 {
            self.flush()?;
        }
        Ok(self.omissions)
    }

    fn passage(&mut self, mut document: Document, layout: Layout, opens_document: bool) -> Result<()> {
        if opens_document {
            document.id.get_or_insert_with(|| Id::in_file(&self.file.name, self.file.documents));
            self.file.documents += 1;
            if document.text.trim().is_empty() && document.text.len() < SHARE_BYTES / 2 {
                self.omissions.empty_documents += 1;
                return Ok(());
            }
            if layout == Layout::Prose {
                heading::lift(&mut document);
            }
            self.omissions.headlines += usize::from(document.title.is_some());
        }
        let (file, format, opens_file) = (self.file(), self.file.format, self.file.passages == 0);
        let bytes = document.text.len() + document.title.as_ref().map_or(0, String::len) + PASSAGE_BYTES;
        self.file.passages += 1;
        self.batch.passages.push(Passage { document, layout, opens_document, opens_file, file, format });
        self.grow(bytes)
    }

    fn grow(&mut self, bytes: usize) -> Result<()> {
        self.batch_bytes += bytes;
        if self.batch_bytes >= SHARE_BYTES * rayon::current_num_threads() { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        (self.batch.bytes_read, self.batch_bytes) = (self.bytes_read(), 0);
        (self.visit)(std::mem::take(&mut self.batch)).inspect_err(|_| self.has_stopped = true)
    }

    fn bytes_read(&self) -> u64 {
        self.finished_bytes + self.file.progress.bytes()
    }

    fn too_long(&self, line: usize) -> Error {
        self.error(line, format!("a sentence is longer than the limit of {} MB", MAX_SENTENCE_BYTES >> 20))
    }
}

/// Where the first sentence that is past the limit starts. Only a line or paragraph that long is looked into.
fn overlong_sentence(text: &str, layout: Layout) -> Option<usize> {
    let separator: &[u8] = if layout == Layout::Lines { b"\n" } else { b"\n\n" };
    let mut start = 0;
    while let Some(window) = text.as_bytes().get(start..=start + MAX_SENTENCE_BYTES) {
        let Some(at) = memchr::memmem::rfind(window, separator) else {
            let mut sentences = layout.sentences(&text[start..]).into_iter();
            return sentences.find(|range| range.len() > MAX_SENTENCE_BYTES).map(|range| start + range.start);
        };
        start += at + separator.len();
    }
    None
}
