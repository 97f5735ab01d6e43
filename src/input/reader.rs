//! The one way from files to documents, for every command and format.

use std::fmt::{self, Display};
use std::ops::AddAssign;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::sink::Sink;
use super::{Document, Encoding, Format, Layout, Source, files};
use crate::{Error, Result};

/// How to read files. Each one's format is told from its content and its name.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    /// The layout of plain text. Without one, each file's is guessed.
    pub layout: Option<Layout>,
    /// Of files without a byte-order mark.
    pub encoding: Encoding,
    /// The JSON field or the column that holds the text.
    pub text_field: Option<String>,
}

/// A document, or whole sentences from a long file of plain text. As [`Layout::Lines`], it may hold many documents.
pub struct Passage {
    /// The text, with what the file said about it.
    pub document: Document,
    /// As given, or as guessed.
    pub layout: Layout,
    /// False where it goes on from the passage before.
    pub opens_document: bool,
    /// Whether it is the first of its file.
    pub opens_file: bool,
    /// The name that errors give its file.
    pub file: Arc<str>,
    /// That of its file.
    pub format: Format,
}

impl Passage {
    /// As its layout divides them.
    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        let text = &self.document.text;
        self.layout.sentences(text).into_iter().map(|range| &text[range])
    }
}

/// Enough passages to keep every thread busy.
#[derive(Default)]
pub struct Batch {
    /// In the order of the files.
    pub passages: Vec<Passage>,
    /// Why each file or document since the last batch could not be read.
    pub faults: Vec<Error>,
    /// The stored bytes of all files that have been read so far.
    pub bytes_read: u64,
}

impl Batch {
    /// The start of the text. In a corpus's first batch, it does not depend on the number of threads.
    pub fn opening(&self) -> String {
        const OPENING_CHARS: usize = 100_000;
        const OPENING_PASSAGES: usize = 1000;
        let passages = self.passages.iter().take(OPENING_PASSAGES);
        passages.flat_map(|passage| passage.document.text.chars().chain(['\n'])).take(OPENING_CHARS).collect()
    }

    /// A run of passages for each thread, in order.
    pub fn shares(&self) -> impl IndexedParallelIterator<Item = &[Passage]> {
        self.passages.par_chunks(self.passages.len().div_ceil(rayon::current_num_threads()).max(1))
    }
}

/// A count of everything that reading did not pass on as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Omissions {
    /// Files and documents that could not be read.
    pub faults: usize,
    /// Documents with nothing but spaces.
    pub empty_documents: usize,
    /// They are kept as titles, and so are not among the sentences.
    pub headlines: usize,
    /// Their documents are kept, without a date.
    pub unclear_dates: usize,
}

impl Omissions {
    /// Fails if anything could not be read. Call it once the work on the rest is done.
    pub fn check(&self) -> Result<()> {
        match self.faults {
            0 => Ok(()),
            faults => Err(Error::invalid(format!("{faults} of the files or documents could not be read"))),
        }
    }
}

impl AddAssign for Omissions {
    fn add_assign(&mut self, other: Self) {
        self.faults += other.faults;
        self.empty_documents += other.empty_documents;
        self.headlines += other.headlines;
        self.unclear_dates += other.unclear_dates;
    }
}

/// What is missing from the sentences of a corpus.
impl Display for Omissions {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let reasons = [
            (self.faults, "unreadable file or document", "unreadable files or documents"),
            (self.empty_documents, "document without text", "documents without text"),
            (self.headlines, "headline", "headlines"),
        ];
        let told = |(count, one, many)| (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }));
        let reasons: Vec<String> = reasons.into_iter().filter_map(told).collect();
        write!(formatter, "left out {}", if reasons.is_empty() { "nothing".into() } else { reasons.join(", ") })
    }
}

impl Reader {
    /// Opens a file, or standard input for `-`, in this reader's encoding.
    pub fn open(&self, path: &Path) -> Result<Source> {
        Source::open_as(path, self.encoding)
    }

    /// Hands the passages of `files` to `visit`, in order. A bad file or document is a fault, and reading goes on.
    pub fn read(&self, files: &[PathBuf], visit: impl FnMut(Batch) -> Result<()>) -> Result<Omissions> {
        self.read_sources(files.iter().map(|path| self.open(path)), visit)
    }

    /// As [`Self::read`], for sources that are already open.
    pub fn read_sources(
        &self,
        sources: impl IntoIterator<Item = Result<Source>>,
        mut visit: impl FnMut(Batch) -> Result<()>,
    ) -> Result<Omissions> {
        let mut sink = Sink::new(self, &mut visit);
        for source in sources {
            source.and_then(|source| sink.read_file(source)).or_else(|error| sink.fault(error))?;
        }
        sink.finish()
    }

    /// As [`Self::read`], for documents that are strings. They are prose unless the layout says lines.
    pub fn read_texts(&self, texts: &[String], mut visit: impl FnMut(Batch) -> Result<()>) -> Result<Omissions> {
        let mut sink = Sink::new(self, &mut visit);
        sink.read_texts(texts)?;
        sink.finish()
    }

    /// The start of the text of `files`. Their faults are left for the reading proper to tell.
    pub fn opening(&self, files: &[PathBuf]) -> String {
        let mut opening = String::new();
        let _ = self.read(files, |batch| {
            opening = batch.opening();
            if opening.is_empty() { Ok(()) } else { Err(Error::invalid("that is enough")) }
        });
        opening
    }

    /// All the passages at and under `paths`, for a job that no fault may change.
    pub fn read_all(&self, paths: &[PathBuf]) -> Result<Vec<Passage>> {
        let mut passages = Vec::new();
        self.read(&files(paths)?, |batch| {
            passages.extend(batch.passages);
            batch.faults.into_iter().next().map_or(Ok(()), Err)
        })?;
        Ok(passages)
    }
}
