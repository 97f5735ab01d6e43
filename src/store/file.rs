//! The file: a header, the sections, and a directory with the checksums. See `docs/formats.md`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;
use memmap2::MmapRaw;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Memory;
use super::section::{BLOCK_BYTES, Mapped, Section, Storage};
use crate::{Error, Result};

const MAGIC: [u8; 8] = *b"\x89unstem\n";
/// Goes up when a reader of the last version would misread a file. A reader refuses versions above its own.
pub const FORMAT_VERSION: u32 = 1;
const HEADER_BYTES: usize = 28;
/// For larger writes Linux takes large fresh pages, which in a virtual machine can cost ten times the copying.
const WRITE_BYTES: usize = 256 << 10;
const MAX_METADATA_BYTES: usize = 1 << 28;

#[derive(Serialize, Deserialize)]
struct Directory {
    sections: BTreeMap<String, Range<usize>>,
    checksums: Vec<u32>,
}

/// The named sections of a model or count file, whether read from a file or just built.
#[derive(Clone, Default)]
pub struct Sections {
    file: String,
    storage: Option<Arc<Storage>>,
    map: Option<Arc<MmapRaw>>,
    sections: BTreeMap<String, Section>,
}

impl Sections {
    pub fn open(path: &Path) -> Result<Self> {
        let map = |mut file: File| {
            if file.metadata()?.is_file() {
                let map = Arc::new(memmap2::MmapOptions::new().map_raw_read_only(&file)?);
                return Ok((Bytes::from_owner(Mapped(map.clone(), map.len())), Some(map)));
            }
            let mut bytes = Vec::new();
            Read::by_ref(&mut file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
            if bytes == MAGIC {
                file.read_to_end(&mut bytes)?;
            }
            Ok((bytes.into(), None))
        };
        let (bytes, map) = File::open(path).and_then(map).map_err(Error::io(path.display()))?;
        Ok(Self { map, ..Self::parse(path.display().to_string(), bytes)? })
    }

    pub fn from_static(name: &str, bytes: &'static [u8]) -> Result<Self> {
        Self::parse(name.into(), bytes.into())
    }

    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Result<Self> {
        Self::parse(name.into(), bytes.into())
    }

    fn parse(file: String, all: Bytes) -> Result<Self> {
        let found = all.len() as u64;
        if !MAGIC.starts_with(&all[..all.len().min(MAGIC.len())]) {
            return Err(Error::ForeignModel { file });
        }
        let Some(header) = all.first_chunk::<HEADER_BYTES>() else {
            return Err(Error::TruncatedModel { file, found, expected: HEADER_BYTES as u64 });
        };
        let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
        let (version, body, expected) = (number(&header[8..12]) as u32, number(&header[12..20]), number(&header[20..]));
        if version > FORMAT_VERSION {
            return Err(Error::NewerModel { file, found: version, supported: FORMAT_VERSION });
        }
        if found < expected {
            return Err(Error::TruncatedModel { file, found, expected });
        }
        let body = body as usize;
        let directory = all
            .get(body..)
            .and_then(<[u8]>::split_last_chunk::<4>)
            .filter(|&(directory, checksum)| found == expected && seal(header, directory) == *checksum)
            .and_then(|(directory, _)| decode::<Directory>(directory))
            .filter(|directory| directory.checksums.len() == body.div_ceil(BLOCK_BYTES))
            .filter(|directory| directory.sections.values().all(|range| range.start <= range.end && range.end <= body));
        let Some(directory) = directory else {
            return Err(Error::DamagedModel { file, problem: "its directory fails its checksum".into() });
        };
        let storage = Storage::new(all.slice(..body), directory.checksums);
        let sections = directory.sections.into_iter().map(|(name, range)| (name, storage.section(range))).collect();
        Ok(Self { file, storage: Some(storage), map: None, sections })
    }

    pub fn name(&self) -> &str {
        &self.file
    }

    /// Counts the pages of the file that these were opened from against a limit.
    pub fn keep_within(&self, memory: &Memory) {
        if let Some(map) = &self.map {
            memory.watch(map);
        }
    }

    pub fn insert(&mut self, name: &str, section: impl Into<Section>) {
        self.sections.insert(name.into(), section.into());
    }

    pub fn insert_value(&mut self, name: &str, value: &impl Serialize) {
        self.insert(name, encode(value));
    }

    /// Removes the sections whose names start with `prefix`.
    pub fn remove(&mut self, prefix: &str) {
        self.sections.retain(|name, _| !name.starts_with(prefix));
    }

    pub fn contains(&self, name: &str) -> bool {
        self.sections.contains_key(name)
    }

    /// Opens a section with `parse`, and calls the file damaged if that fails.
    pub fn get<T>(&self, name: &str, parse: impl FnOnce(&Section) -> Option<T>) -> Result<T> {
        self.sections.get(name).and_then(parse).ok_or_else(|| self.damage(format!("its section {name} cannot be read")))
    }

    pub fn value<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.get(name, |section| decode(section.read_all()?))
    }

    pub fn sizes(&self) -> impl Iterator<Item = (&str, usize)> {
        self.sections.iter().map(|(name, section)| (name.as_str(), section.size()))
    }

    /// An upper bound on the size of the file that [`Self::write`] makes.
    pub fn file_size(&self) -> usize {
        let body = HEADER_BYTES + self.sizes().map(|(name, size)| size + name.len() + 24).sum::<usize>();
        body + 4 * body.div_ceil(BLOCK_BYTES) + 32
    }

    /// Fails if any read so far has met a damaged block. Call it before handing out what was computed from them.
    pub fn check(&self) -> Result<()> {
        match &self.storage {
            Some(storage) if storage.is_damaged() => Err(self.damage("a block fails its checksum".into())),
            _ => Ok(()),
        }
    }

    /// Checks every byte.
    pub fn verify(&self) -> Result<()> {
        self.sections.keys().try_for_each(|name| self.get(name, |section| section.read_all().map(drop)))
    }

    /// Writes the file. Damage is never copied under a fresh checksum.
    pub fn write(&self, writer: &mut dyn Write) -> io::Result<()> {
        self.verify().map_err(io::Error::other)?;
        let mut directory = Directory { sections: BTreeMap::new(), checksums: Vec::new() };
        let mut body = HEADER_BYTES;
        for (name, size) in self.sizes() {
            directory.sections.insert(name.into(), body..body + size);
            body += size;
        }
        directory.checksums.resize(body.div_ceil(BLOCK_BYTES), 0);
        let length = body + encode(&directory).len() + 4;
        let lengths = [body, length].map(|length| (length as u64).to_le_bytes());
        let header = [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), lengths.as_flattened()].concat();
        let parts = [&header[..]].into_iter().chain(self.sections.values().map(Section::unchecked));
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| directory.checksums = block_checksums(parts.clone()));
            parts.clone().flat_map(|part| part.chunks(WRITE_BYTES)).try_for_each(|piece| writer.write_all(piece))
        })?;
        let directory = encode(&directory);
        writer.write_all(&directory)?;
        writer.write_all(&seal(&header, &directory))
    }

    pub fn damage(&self, problem: String) -> Error {
        Error::DamagedModel { file: self.file.clone(), problem }
    }
}

/// Whether an output is standard output, a device or a named pipe, which must be written to and not replaced.
pub fn is_stream(output: &Path) -> bool {
    output == Path::new("-") || output.metadata().is_ok_and(|metadata| !metadata.is_file())
}

fn block_checksums<'a>(parts: impl Iterator<Item = &'a [u8]>) -> Vec<u32> {
    let (mut checksums, mut hasher, mut filled) = (Vec::new(), crc32fast::Hasher::new(), 0);
    for mut part in parts {
        while !part.is_empty() {
            let (taken, rest) = part.split_at(part.len().min(BLOCK_BYTES - filled));
            hasher.update(taken);
            (part, filled) = (rest, (filled + taken.len()) % BLOCK_BYTES);
            if filled == 0 {
                checksums.push(std::mem::take(&mut hasher).finalize());
            }
        }
    }
    checksums.extend((filled > 0).then(|| hasher.finalize()));
    checksums
}

fn seal(header: &[u8], directory: &[u8]) -> [u8; 4] {
    crc32fast::hash(&[header, directory].concat()).to_le_bytes()
}

fn config() -> impl bincode::config::Config {
    bincode::config::standard().with_fixed_int_encoding().with_limit::<MAX_METADATA_BYTES>()
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, config()).expect("plain data always encodes")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bincode::serde::decode_from_slice(bytes, config()).ok().map(|(value, _)| value)
}
