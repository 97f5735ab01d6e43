//! Reads a file or standard input as lines of text.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Error, Result};

pub const MAX_LINE_BYTES: usize = 64 << 20;
const READ_BYTES: usize = 256 << 10;

/// Plain, gzip or zstd text, in UTF-8 or as its byte-order mark says.
pub struct Source {
    name: String,
    reader: Box<dyn BufRead + Send>,
    bytes_read: Arc<AtomicU64>,
    next_line: usize,
    after_carriage_return: bool,
}

/// Whole lines, each ending in `\n`.
pub struct Block {
    pub text: String,
    pub first_line: usize,
}

impl Block {
    /// The lines, with their numbers in the source.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.first_line..).zip(self.text.lines())
    }
}

impl Source {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin());
        }
        Self::new(&path.display().to_string(), File::open(path).map_err(Error::io(path.display()))?)
    }

    /// Reads from `reader`, which errors will call `name`.
    pub fn new(name: &str, reader: impl Read + Send + 'static) -> Result<Self> {
        let bytes_read = Arc::new(AtomicU64::new(0));
        let reader = unpack(buffered(Counted { reader, bytes_read: bytes_read.clone() })).map_err(Error::io(name))?;
        Ok(Self { name: name.into(), reader, bytes_read, next_line: 1, after_carriage_return: false })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// How far the file has been read, in its stored bytes.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }

    /// The lines that have arrived, waiting only if there is not yet a whole one.
    pub fn next_block(&mut self) -> Result<Option<Block>> {
        let mut bytes = Vec::new();
        loop {
            let available = self.reader.fill_buf().map_err(Error::io(&self.name))?;
            if available.is_empty() {
                break;
            }
            if std::mem::take(&mut self.after_carriage_return) && available[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memrchr2(b'\n', b'\r', available).map(|at| at + 1);
            let taken = &available[..end.unwrap_or(available.len())];
            bytes.extend_from_slice(taken);
            let taken = taken.len();
            self.reader.consume(taken);
            if end.is_some() {
                break;
            }
            if bytes.len() > MAX_LINE_BYTES {
                let problem = format!("the line is longer than the limit of {} MB", MAX_LINE_BYTES >> 20);
                return Err(Error::line(&self.name, self.next_line, problem));
            }
        }
        if bytes.is_empty() {
            return Ok(None);
        }
        self.after_carriage_return = bytes.ends_with(b"\r");
        let block = Block { text: self.text_of(bytes)?, first_line: self.next_line };
        self.next_line += count_lines(block.text.as_bytes());
        Ok(Some(block))
    }

    /// Calls `visit` with each line and its number.
    pub fn for_each_line(&mut self, mut visit: impl FnMut(usize, &str) -> Result<()>) -> Result<()> {
        while let Some(block) = self.next_block()? {
            block.lines().try_for_each(|(number, line)| visit(number, line))?;
        }
        Ok(())
    }

    pub fn read_to_string(&mut self) -> Result<String> {
        let mut text = String::new();
        while let Some(block) = self.next_block()? {
            text += &block.text;
        }
        Ok(text)
    }

    fn text_of(&self, bytes: Vec<u8>) -> Result<String> {
        let mut text = String::from_utf8(bytes).map_err(|error| {
            let line = self.next_line + count_lines(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            Error::line(&self.name, line, "this is not UTF-8 text; save the file as UTF-8")
        })?;
        if let Some(at) = text.find('\0') {
            let line = self.next_line + count_lines(&text.as_bytes()[..at]);
            return Err(Error::line(&self.name, line, "a zero byte: this is not UTF-8 text; save the file as UTF-8"));
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(text)
    }
}

/// The texts of two files whose lines pair up. Blank lines at the very end do not count as a difference.
pub fn read_parallel(first: &Path, second: &Path) -> Result<(String, String)> {
    let (mut first, mut second) = (Source::open(first)?, Source::open(second)?);
    let texts = (first.read_to_string()?, second.read_to_string()?);
    let (first_lines, second_lines) = (texts.0.lines().count(), texts.1.lines().count());
    let mut extra = texts.0.lines().skip(second_lines).chain(texts.1.lines().skip(first_lines));
    if extra.any(|line| !line.trim().is_empty()) {
        return Err(Error::NotParallel { first: first.name, first_lines, second: second.name, second_lines });
    }
    Ok(texts)
}

fn count_lines(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

fn buffered(reader: impl Read + Send + 'static) -> Box<dyn BufRead + Send> {
    Box::new(BufReader::with_capacity(READ_BYTES, reader))
}

fn unpack(mut stored: Box<dyn BufRead + Send>) -> io::Result<Box<dyn BufRead + Send>> {
    let mut text = match stored.fill_buf()? {
        [0x1f, 0x8b, ..] => buffered(flate2::bufread::MultiGzDecoder::new(stored)),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => buffered(zstd::Decoder::with_buffer(stored)?),
        _ => stored,
    };
    // The decoder waits for three bytes, which would stall a pipe whose first line is shorter.
    if encoding_rs::Encoding::for_bom(text.fill_buf()?).is_some() {
        text =
            buffered(encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(text));
    }
    Ok(text)
}

struct Counted<R> {
    reader: R,
    bytes_read: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.bytes_read.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use super::*;

    fn read(bytes: &[u8]) -> Result<String> {
        Source::new("news.txt", Cursor::new(bytes.to_vec()))?.read_to_string()
    }

    #[test]
    fn every_stored_form_gives_the_same_text() {
        let text = "Café\n\ntwo\n";
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        gzip.write_all(text.as_bytes()).unwrap();
        let utf16 = "\u{feff}Café\r\n\r\ntwo".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let zstd = zstd::encode_all(text.as_bytes(), 0).unwrap();
        for stored in [gzip.finish().unwrap(), zstd, utf16, "\u{feff}Café\r\rtwo\r".into()] {
            assert_eq!(read(&stored).unwrap(), text);
        }
    }

    #[test]
    fn a_line_ending_split_between_reads_is_one_ending() {
        let halves = Cursor::new("one\r").chain(Cursor::new("\ntwo\r\n"));
        assert_eq!(Source::new("pipe", halves).unwrap().read_to_string().unwrap(), "one\ntwo\n");
    }

    #[test]
    fn bad_bytes_are_an_error_with_the_line() {
        assert!(read(b"fine\nCaf\xe9\n").unwrap_err().to_string().starts_with("news.txt, line 2: "));
    }
}
