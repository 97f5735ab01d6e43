//! A [`Source`] as bytes, for parsers whose records are not lines.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, BufRead, Read};

use crate::Error;
use crate::input::Source;
use crate::input::limits::MAX_LINE_BYTES;

/// How far the parser has come. It is apart from the [`Stream`], which the parser holds.
#[derive(Default)]
pub(super) struct Place {
    lines: Cell<usize>,
    record_bytes: Cell<usize>,
    has_ended: Cell<bool>,
    error: Cell<Option<Error>>,
}

impl Place {
    pub fn line(&self) -> usize {
        self.lines.get() + 1
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended.get()
    }

    /// Starts the count of bytes afresh, as the limit on them is for each record.
    pub fn end_record(&self) {
        self.record_bytes.set(0);
    }

    /// Keeps an error that the parser has no way to carry.
    pub fn keep(&self, error: Error) {
        self.error.set(Some(error));
    }

    /// Fails with the error that was kept, if there is one.
    pub fn kept(&self) -> crate::Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// The error that was kept, or else the parser's own `problem`.
    pub fn error(&self, file: &str, problem: impl Display) -> Error {
        self.kept().err().unwrap_or_else(|| Error::line(file, self.line(), problem))
    }
}

/// Its text always ends with a line break.
pub(super) struct Stream<'a> {
    source: Source,
    place: &'a Place,
    chunk: Vec<u8>,
    at: usize,
}

impl<'a> Stream<'a> {
    pub fn new(source: Source, place: &'a Place) -> Self {
        Self { source, place, chunk: Vec::new(), at: 0 }
    }

    fn refill(&mut self) -> crate::Result<()> {
        if self.place.record_bytes.get() > MAX_LINE_BYTES {
            let problem = format!("a record is larger than the limit of {} MB", MAX_LINE_BYTES >> 20);
            return Err(Error::line(self.source.name(), self.place.line(), problem));
        }
        match self.source.next_chunk()? {
            Some(chunk) if chunk.is_empty() => {}
            Some(chunk) => (self.chunk, self.at) = (chunk.into_bytes(), 0),
            None if self.chunk.ends_with(b"\n") => self.place.has_ended.set(true),
            None => self.chunk.push(b'\n'),
        }
        Ok(())
    }
}

impl BufRead for Stream<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.at == self.chunk.len() && !self.place.has_ended() {
            self.refill().map_err(|error| {
                self.place.keep(error);
                io::Error::from(io::ErrorKind::InvalidData)
            })?;
        }
        Ok(&self.chunk[self.at..])
    }

    fn consume(&mut self, length: usize) {
        let lines = self.chunk[self.at..][..length].iter().filter(|&&byte| byte == b'\n').count();
        self.place.lines.update(|before| before + lines);
        self.place.record_bytes.update(|before| before + length);
        self.at += length;
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
