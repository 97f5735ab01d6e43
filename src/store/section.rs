//! Bytes that are checked against their checksums when first read.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytes::Bytes;
use memmap2::MmapRaw;

use super::Array;

/// Small enough that decoding one line checks little of a large model.
pub(super) const BLOCK_BYTES: usize = 16 << 10;

/// A file, or an array that has been filled, and the length in use.
pub(super) struct Mapped(pub Arc<MmapRaw>, pub usize);

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        // SAFETY: the mapping has that length, and nothing writes to it. unstem replaces files by renaming.
        unsafe { std::slice::from_raw_parts(self.0.as_ptr(), self.1) }
    }
}

pub(super) struct Storage {
    /// What the checksums cover.
    bytes: Bytes,
    checksums: Vec<u32>,
    sound: Arc<[AtomicBool]>,
    damaged: AtomicBool,
}

impl Storage {
    pub fn new(bytes: Bytes, checksums: Vec<u32>) -> Arc<Self> {
        let sound = (0..=bytes.len() / BLOCK_BYTES).map(|block| AtomicBool::new(block >= checksums.len())).collect();
        Arc::new(Self { bytes, checksums, sound, damaged: AtomicBool::new(false) })
    }

    pub fn section(self: &Arc<Self>, range: Range<usize>) -> Section {
        Section { start: range.start, bytes: self.bytes.slice(range), sound: self.sound.clone(), storage: self.clone() }
    }

    pub fn is_damaged(&self) -> bool {
        self.damaged.load(Relaxed)
    }

    #[cold]
    fn verify(&self, range: Range<usize>) -> bool {
        let verify = |block: usize| {
            let bytes = &self.bytes[block * BLOCK_BYTES..self.bytes.len().min((block + 1) * BLOCK_BYTES)];
            let sound = crc32fast::hash(bytes) == self.checksums[block];
            if sound { &self.sound[block] } else { &self.damaged }.store(true, Relaxed);
            sound
        };
        (range.start / BLOCK_BYTES..range.end.div_ceil(BLOCK_BYTES))
            .all(|block| self.sound[block].load(Relaxed) || verify(block))
    }
}

/// A part of a file, or bytes just built. A damaged block reads as missing, and [`super::Sections::check`] then
/// fails, which keeps error handling out of the search's inner loops.
#[derive(Clone)]
pub struct Section {
    bytes: Bytes,
    /// Where they are in the storage.
    start: usize,
    /// The storage's own, one pointer nearer.
    sound: Arc<[AtomicBool]>,
    storage: Arc<Storage>,
}

impl Section {
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    #[inline(always)]
    pub fn read(&self, range: Range<usize>) -> Option<&[u8]> {
        let (bytes, start) = (self.bytes.get(range.clone())?, self.start + range.start);
        let is_sound = |at: usize| self.sound[at / BLOCK_BYTES].load(Relaxed);
        let is_checked =
            bytes.len() <= BLOCK_BYTES && is_sound(start) && is_sound(start + bytes.len().saturating_sub(1));
        (is_checked || self.storage.verify(start..start + bytes.len())).then_some(bytes)
    }

    #[inline(always)]
    pub(super) fn window<const BYTES: usize>(&self, start: usize) -> Option<&[u8; BYTES]> {
        self.read(start..start + BYTES)?.first_chunk()
    }

    pub fn read_all(&self) -> Option<&[u8]> {
        self.read(0..self.size())
    }

    /// The bytes without their check, for a caller that checks what it uses of them.
    #[inline]
    pub(super) fn unchecked(&self) -> &[u8] {
        &self.bytes
    }

    fn built(bytes: Bytes) -> Self {
        let length = bytes.len();
        Storage::new(bytes, Vec::new()).section(0..length)
    }
}

impl From<Vec<u8>> for Section {
    fn from(bytes: Vec<u8>) -> Self {
        Self::built(bytes.into())
    }
}

impl From<Array<u8>> for Section {
    fn from(bytes: Array<u8>) -> Self {
        Self::built(Bytes::from_owner(Mapped(bytes.map.clone(), bytes.len())))
    }
}
