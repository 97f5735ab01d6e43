//! Stored bytes to text: unpacks, decodes, and makes every line ending `\n`.

use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::DecoderResult;

use super::limits::{FREE_UNPACKED_BYTES, MAX_PACKING_RATIO};

const READ_BYTES: usize = 256 << 10;
const STEP_AFTER_FLAW: usize = 64;
/// Four times what `xz -9` needs.
const XZ_MEMORY: u64 = 260 << 20;

/// The encoding of a file that has no byte-order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let named = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let encoding = named(label).or_else(|| named(&label.replace(['-', '_'], "")));
        encoding.map(Self).ok_or("expected a name such as utf-8, windows-1252, latin1, utf-16le or shift_jis")
    }
}

pub(super) enum Chunk {
    Text(String),
    /// Bytes that are not in the encoding of this name. The text goes on after them.
    Undecodable(&'static str),
    /// A zero byte, which no text has. As with the rest below, nothing follows it.
    Binary,
    Endless,
    Failed(io::Error),
}

/// How far a file has been read, in its stored bytes.
#[derive(Clone, Default)]
pub(super) struct Progress(Arc<AtomicU64>);

impl Progress {
    pub fn bytes(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// The text of a stream, as it arrives.
pub(super) struct Chunks {
    reader: Box<dyn BufRead + Send>,
    decoder: encoding_rs::Decoder,
    pub progress: Progress,
    unpacked_bytes: u64,
    /// How many bytes to decode at once. Few after a flaw, so that a file full of them takes linear time.
    step: usize,
    after_carriage_return: bool,
    /// What ended the last text.
    flaw: Option<Chunk>,
    has_ended: bool,
}

impl Chunks {
    pub fn new(reader: impl Read + Send + 'static, encoding: Encoding) -> io::Result<Self> {
        let progress = Progress::default();
        Ok(Self {
            reader: unpack(buffered(Counted { reader, progress: progress.clone() }))?,
            decoder: encoding.0.new_decoder(),
            progress,
            unpacked_bytes: 0,
            step: READ_BYTES,
            after_carriage_return: false,
            flaw: None,
            has_ended: false,
        })
    }

    pub fn end(&mut self) {
        (self.has_ended, self.flaw) = (true, None);
    }

    fn decode(&mut self) -> io::Result<String> {
        let bytes = self.reader.fill_buf()?;
        let bytes = &bytes[..bytes.len().min(self.step)];
        self.has_ended = bytes.is_empty();
        // The decoder stops when the text is full, and the rest is then read again.
        let mut text = String::with_capacity(bytes.len() + 16);
        let (result, read) = self.decoder.decode_to_string_without_replacement(bytes, &mut text, self.has_ended);
        self.step = (2 * self.step).min(READ_BYTES);
        if let DecoderResult::Malformed(..) = result {
            self.flaw = Some(Chunk::Undecodable(self.decoder.encoding().name()));
            self.step = STEP_AFTER_FLAW;
        }
        self.reader.consume(read);
        self.unpacked_bytes += read as u64;
        Ok(text)
    }

    fn with_plain_endings(&mut self, mut text: String) -> String {
        if text.is_empty() {
            return text;
        }
        if std::mem::replace(&mut self.after_carriage_return, text.ends_with('\r')) && text.starts_with('\n') {
            text.remove(0);
        }
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        text
    }
}

impl Iterator for Chunks {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        if self.flaw.is_some() || self.has_ended {
            self.after_carriage_return = false;
            return self.flaw.take();
        }
        let mut text = self.decode().unwrap_or_else(|error| {
            (self.has_ended, self.flaw) = (true, Some(Chunk::Failed(error)));
            String::new()
        });
        if let Some(at) = memchr::memchr(0, text.as_bytes()) {
            text.truncate(at);
            (self.has_ended, self.flaw) = (true, Some(Chunk::Binary));
        } else if self.unpacked_bytes > FREE_UNPACKED_BYTES + MAX_PACKING_RATIO * self.progress.bytes() {
            (self.has_ended, self.flaw) = (true, Some(Chunk::Endless));
        }
        Some(Chunk::Text(self.with_plain_endings(text)))
    }
}

fn buffered(reader: impl Read + Send + 'static) -> Box<dyn BufRead + Send> {
    Box::new(BufReader::with_capacity(READ_BYTES, reader))
}

fn unpack(mut stored: Box<dyn BufRead + Send>) -> io::Result<Box<dyn BufRead + Send>> {
    use liblzma::stream::{CONCATENATED, Stream};
    Ok(match stored.fill_buf()? {
        [0x1f, 0x8b, ..] => buffered(flate2::bufread::MultiGzDecoder::new(stored)),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            buffered(zstd::Decoder::with_buffer(stored)?)
        }
        [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            let stream = Stream::new_stream_decoder(XZ_MEMORY, CONCATENATED)?;
            buffered(liblzma::bufread::XzDecoder::new_stream(stored, stream))
        }
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => buffered(bzip2::bufread::MultiBzDecoder::new(stored)),
        _ => stored,
    })
}

struct Counted<R> {
    reader: R,
    progress: Progress,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.progress.0.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}
