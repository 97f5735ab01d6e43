//! Bytes that are checked against their checksums when first read.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use memmap2::MmapRaw;

use super::Array;

/// Small enough that decoding one line checks little of a large model.
pub(super) const BLOCK_BYTES: usize = 16 << 10;

pub(super) enum Bytes {
    /// A file, or an array that has been filled, and the length in use.
    Mapped(Arc<MmapRaw>, usize),
    Static(&'static [u8]),
    Owned(Vec<u8>),
}

impl Bytes {
    #[inline]
    pub fn as_slice(&self) -> &[u8] {
        match self {
            // SAFETY: the mapping has that length, and nothing writes to it. unstem replaces files by renaming.
            Self::Mapped(map, length) => unsafe { std::slice::from_raw_parts(map.as_ptr(), *length) },
            Self::Static(bytes) => bytes,
            Self::Owned(bytes) => bytes,
        }
    }
}

pub(super) struct Storage {
    pub bytes: Bytes,
    /// The length that the checksums cover.
    length: usize,
    checksums: Vec<u32>,
    sound: Vec<AtomicBool>,
    damaged: AtomicBool,
}

impl Storage {
    pub fn new(bytes: Bytes, length: usize, checksums: Vec<u32>) -> Self {
        let sound = (0..=length / BLOCK_BYTES).map(|block| AtomicBool::new(block >= checksums.len())).collect();
        Self { bytes, length, checksums, sound, damaged: AtomicBool::new(false) }
    }

    pub fn is_damaged(&self) -> bool {
        self.damaged.load(Relaxed)
    }

    #[inline]
    pub fn read(&self, range: Range<usize>) -> Option<&[u8]> {
        let blocks = self.sound.get(range.start / BLOCK_BYTES..range.end.div_ceil(BLOCK_BYTES))?;
        for (sound, block) in blocks.iter().zip(range.start / BLOCK_BYTES..) {
            if !sound.load(Relaxed) && !self.verify(block) {
                return None;
            }
        }
        self.bytes.as_slice().get(range)
    }

    #[cold]
    fn verify(&self, block: usize) -> bool {
        let bytes = &self.bytes.as_slice()[block * BLOCK_BYTES..self.length.min((block + 1) * BLOCK_BYTES)];
        let sound = crc32fast::hash(bytes) == self.checksums[block];
        if sound { &self.sound[block] } else { &self.damaged }.store(true, Relaxed);
        sound
    }
}

/// A part of a file, or bytes just built. A damaged block reads as missing, and [`super::Sections::check`] then
/// fails, which keeps error handling out of the search's inner loops.
#[derive(Clone)]
pub struct Section {
    pub(super) storage: Arc<Storage>,
    pub(super) range: Range<usize>,
}

impl Section {
    pub fn size(&self) -> usize {
        self.range.len()
    }

    #[inline]
    pub fn read(&self, range: Range<usize>) -> Option<&[u8]> {
        if range.end > self.size() {
            return None;
        }
        self.storage.read(self.range.start + range.start..self.range.start + range.end)
    }

    pub fn read_all(&self) -> Option<&[u8]> {
        self.read(0..self.size())
    }

    /// The bytes without their check, for a section that [`Self::read_all`] has passed.
    #[inline]
    pub(super) fn unchecked(&self) -> &[u8] {
        &self.storage.bytes.as_slice()[self.range.clone()]
    }
}

impl Section {
    fn built(bytes: Bytes) -> Self {
        let length = bytes.as_slice().len();
        Self { storage: Arc::new(Storage::new(bytes, length, Vec::new())), range: 0..length }
    }
}

impl From<Vec<u8>> for Section {
    fn from(bytes: Vec<u8>) -> Self {
        Self::built(Bytes::Owned(bytes))
    }
}

impl From<Array<u8>> for Section {
    fn from(bytes: Array<u8>) -> Self {
        Self::built(Bytes::Mapped(bytes.map.clone(), bytes.len()))
    }
}
