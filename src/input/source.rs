//! Reads a file or standard input as lines of text.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::bytes::{Chunk, Chunks, Encoding, Progress};
use super::limits::{MAX_LINE_BYTES, MAX_PACKING_RATIO};
use crate::{Error, Result};

/// How much of a file its format is told from.
const OPENING_BYTES: usize = 128 << 10;
const OPENING_FLAWS: usize = 100;

/// Plain, gzip, zstd, xz or bzip2 text.
pub struct Source {
    name: String,
    chunks: Chunks,
    /// Chunks that have been looked at, and not yet read.
    ahead: VecDeque<Chunk>,
    /// Whether the user can name the encoding, so that an error may suggest it.
    takes_encoding: bool,
    /// The line that the next chunk starts in.
    line: usize,
    /// What has been read of that line, or `None` if the line is faulty and is being passed over.
    line_start: Option<String>,
}

/// Whole lines, each ending in `\n`.
pub struct Block {
    /// At least one line.
    pub text: String,
    /// Its number in the source, from 1.
    pub first_line: usize,
}

impl Block {
    /// The lines, with their numbers in the source.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.first_line..).zip(self.text.lines())
    }
}

impl Source {
    /// Opens a file, or standard input for `-`, in UTF-8 or as its byte-order mark says.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { takes_encoding: false, ..Self::open_as(path, Encoding::default())? })
    }

    /// Opens a file in the encoding of the `--encoding` flag, unless it has a byte-order mark.
    pub fn open_as(path: &Path, encoding: Encoding) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new_as("standard input", io::stdin(), encoding);
        }
        Self::new_as(&path.display().to_string(), File::open(path).map_err(Error::io(path.display()))?, encoding)
    }

    /// Reads from `reader`, which errors will call `name`.
    pub fn new(name: &str, reader: impl Read + Send + 'static) -> Result<Self> {
        Ok(Self { takes_encoding: false, ..Self::new_as(name, reader, Encoding::default())? })
    }

    fn new_as(name: &str, reader: impl Read + Send + 'static, encoding: Encoding) -> Result<Self> {
        let chunks = Chunks::new(reader, encoding).map_err(Error::io(name))?;
        let line_start = Some(String::new());
        Ok(Self { name: name.into(), chunks, ahead: VecDeque::new(), takes_encoding: true, line: 1, line_start })
    }

    /// What errors call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn progress(&self) -> Progress {
        self.chunks.progress.clone()
    }

    /// The lines that have arrived, waiting only if there is not yet a whole one. After an error, reading goes on
    /// at the next line if it can, and ends if not.
    pub fn next_block(&mut self) -> Result<Option<Block>> {
        loop {
            let mut first_line = self.line;
            let is_same_fault = self.line_start.is_none() && matches!(self.peek(), Some(Chunk::Undecodable(_)));
            let chunk = match self.next_chunk() {
                Ok(Some(chunk)) => chunk,
                Ok(None) if self.line_start.as_ref().is_some_and(|start| !start.is_empty()) => "\n".into(),
                Ok(None) => return Ok(None),
                Err(_) if is_same_fault => continue,
                Err(error) => {
                    self.line_start = None;
                    return Err(error);
                }
            };
            let mut chunk = chunk.as_str();
            if self.line_start.is_none() {
                let Some((_, rest)) = chunk.split_once('\n') else { continue };
                (chunk, first_line) = (rest, first_line + 1);
            }
            let text = self.line_start.get_or_insert_default();
            if let Some(end) = memchr::memrchr(b'\n', chunk.as_bytes()) {
                text.push_str(&chunk[..=end]);
                return Ok(Some(Block { text: std::mem::replace(text, chunk[end + 1..].into()), first_line }));
            }
            text.push_str(chunk);
            if text.len() > MAX_LINE_BYTES {
                self.chunks.end();
                self.line_start = None;
                return Err(self.error(format!("the line is longer than the limit of {} MB", MAX_LINE_BYTES >> 20)));
            }
        }
    }

    /// Calls `visit` with each line and its number.
    pub fn for_each_line(&mut self, mut visit: impl FnMut(usize, &str) -> Result<()>) -> Result<()> {
        while let Some(block) = self.next_block()? {
            block.lines().try_for_each(|(number, line)| visit(number, line))?;
        }
        Ok(())
    }

    /// All the text that is left.
    pub fn read_to_string(&mut self) -> Result<String> {
        let mut text = String::new();
        while let Some(block) = self.next_block()? {
            text += &block.text;
        }
        Ok(text)
    }

    /// The start of the text, which is still there to be read. It does not depend on how the bytes arrive.
    pub(super) fn opening(&mut self) -> String {
        let (mut opening, mut flaws) = (String::new(), 0);
        while opening.len() < OPENING_BYTES
            && flaws < OPENING_FLAWS
            && let Some(chunk) = self.chunks.next()
        {
            match &chunk {
                Chunk::Text(text) => opening += text,
                _ => flaws += 1,
            }
            self.ahead.push_back(chunk);
        }
        let end = (0..=OPENING_BYTES.min(opening.len())).rfind(|&at| opening.is_char_boundary(at));
        opening.truncate(end.unwrap_or(0));
        opening
    }

    /// The text that has arrived, which may be none, or end within a line. Not to be mixed with reading by lines.
    pub(super) fn next_chunk(&mut self) -> Result<Option<String>> {
        let advice = if self.takes_encoding {
            "name its encoding with --encoding, such as windows-1252 or utf-16le"
        } else {
            "save the file as UTF-8"
        };
        match self.ahead.pop_front().or_else(|| self.chunks.next()) {
            None => Ok(None),
            Some(Chunk::Text(text)) => {
                self.line += count_lines(&text);
                Ok(Some(text))
            }
            Some(Chunk::Undecodable(encoding)) => Err(self.error(format!("this is not {encoding} text; {advice}"))),
            Some(Chunk::Binary) => Err(self.error(format!("a zero byte: if this is text at all, {advice}"))),
            Some(Chunk::Endless) => Err(Error::invalid(format!(
                "{}: it unpacks past the limit of {MAX_PACKING_RATIO} times its size; if that is right, unpack it first",
                self.name
            ))),
            Some(Chunk::Failed(error)) => Err(Error::io(&self.name)(error)),
        }
    }

    /// The line that reading has reached.
    pub(super) fn line(&self) -> usize {
        self.line
    }

    fn peek(&mut self) -> Option<&Chunk> {
        if self.ahead.is_empty() {
            self.ahead.extend(self.chunks.next());
        }
        self.ahead.front()
    }

    fn error(&self, problem: String) -> Error {
        Error::line(&self.name, self.line, problem)
    }
}

/// The texts of two files whose lines pair up. Blank lines at the very end do not count as a difference.
pub fn read_parallel(mut first: Source, mut second: Source) -> Result<(String, String)> {
    let texts = (first.read_to_string()?, second.read_to_string()?);
    let (first_lines, second_lines) = (texts.0.lines().count(), texts.1.lines().count());
    let mut extra = texts.0.lines().skip(second_lines).chain(texts.1.lines().skip(first_lines));
    if extra.any(|line| !line.trim().is_empty()) {
        return Err(Error::NotParallel { first: first.name, first_lines, second: second.name, second_lines });
    }
    Ok(texts)
}

pub(super) fn count_lines(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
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

    #[test]
    fn reading_goes_on_after_a_bad_line() {
        let mut source = Source::new("news.txt", &b"one\nt\xe9w\xe9o\nthree\n\xff"[..]).unwrap();
        let lines = |block: Block| format!("{:?}", block.lines().collect::<Vec<_>>());
        let found: Vec<_> = std::iter::from_fn(|| source.next_block().transpose())
            .map(|block| block.map_or_else(|error| error.to_string()[..16].to_owned(), lines))
            .collect();
        assert_eq!(found, ["[(1, \"one\")]", "news.txt, line 2", "[(3, \"three\")]", "news.txt, line 4"]);
    }

    #[test]
    fn half_a_utf16_character_is_an_error() {
        assert!(read(b"\xff\xfea\0\n\0\x00\xd8b\0").unwrap_err().to_string().contains("line 2: this is not UTF-16LE"));
    }
}
