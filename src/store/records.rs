//! Arrays of small integers, each field stored in as few whole bytes as its largest value needs.

use std::ops::Range;

use rayon::prelude::*;

use super::search::Keys;
use super::{Array, Memory, Probe, Section, Sections, search_together};
use crate::Result;

/// Every field is read as four bytes and masked, so this many follow the last record.
const PADDING: usize = 4;
/// The records that a thread takes at a time.
const CHUNK: usize = 1 << 14;

#[derive(Clone, Copy)]
struct Shape<const N: usize> {
    stride: u8,
    offsets: [u8; N],
    masks: [u32; N],
}

impl<const N: usize> Shape<N> {
    fn new(widths: [u8; N]) -> Self {
        let mut stride = 0;
        let offsets = widths.map(|width| {
            stride += width;
            stride - width
        });
        Self { stride, offsets, masks: widths.map(|width| ((1u64 << (8 * width)) - 1) as u32) }
    }

    #[inline]
    fn stride(&self) -> usize {
        self.stride.into()
    }
}

/// Records of `N` fields. The section holds their number (4 bytes), the width of each field, and the records.
pub struct Records<const N: usize> {
    section: Section,
    len: usize,
    shape: Shape<N>,
}

impl<const N: usize> Records<N> {
    const HEADER: usize = 4 + N;

    /// The bytes that a record takes if no field is above `largest`.
    pub fn stride(largest: [u32; N]) -> usize {
        Shape::new(largest.map(width)).stride()
    }

    /// For records that are few against the corpus.
    pub fn build(records: &[[u32; N]]) -> Result<Section> {
        Self::build_from(&Memory::unlimited(), records, |&record| record)
    }

    fn build_from<R: Sync>(memory: &Memory, rows: &[R], record: impl Fn(&R) -> [u32; N] + Sync) -> Result<Section> {
        let larger = |a: [u32; N], b: [u32; N]| std::array::from_fn(|field| a[field].max(b[field]));
        let largest = rows.par_iter().with_min_len(CHUNK).map(&record).reduce(|| [0; N], larger);
        Self::build_with(memory, rows.len(), largest, |at| record(&rows[at]))
    }

    pub fn build_with(
        memory: &Memory,
        len: usize,
        largest: [u32; N],
        record: impl Fn(usize) -> [u32; N] + Sync,
    ) -> Result<Section> {
        let mut widths = largest.map(width);
        widths[0] = widths[0].max(1);
        let shape = Shape::new(widths);
        let (stride, offsets) = (shape.stride(), shape.offsets);
        let mut bytes = Array::zeros(memory, Self::HEADER + len * stride + PADDING)?;
        bytes[..4].copy_from_slice(&u32::try_from(len).expect("callers keep to 32-bit ids").to_le_bytes());
        bytes[4..Self::HEADER].copy_from_slice(&widths);
        let chunks = bytes[Self::HEADER..][..len * stride].par_chunks_mut(CHUNK * stride).enumerate();
        chunks.for_each_init(Vec::new, |padded, (chunk, bytes)| {
            padded.resize(bytes.len() + PADDING, 0);
            for at in 0..bytes.len() / stride {
                for (value, offset) in record(chunk * CHUNK + at).into_iter().zip(offsets) {
                    padded[at * stride + usize::from(offset)..][..4].copy_from_slice(&value.to_le_bytes());
                }
            }
            bytes.copy_from_slice(&padded[..bytes.len()]);
        });
        Ok(bytes.into())
    }

    pub fn open(sections: &Sections, name: &str) -> Result<Self> {
        sections.get(name, |section| {
            let (len, widths) = section.read(0..Self::HEADER)?.split_first_chunk()?;
            let widths = <[u8; N]>::try_from(widths).ok().filter(|widths| widths.iter().all(|&width| width <= 4))?;
            let (len, shape) = (u32::from_le_bytes(*len) as usize, Shape::new(widths));
            (shape.stride > 0 && section.size() == Self::HEADER + len * shape.stride() + PADDING).then(|| Self {
                section: section.clone(),
                len,
                shape,
            })
        })
    }

    pub fn count(&self) -> usize {
        self.len
    }

    /// Where a record is in the section.
    #[inline(always)]
    fn start(&self, at: usize) -> usize {
        Self::HEADER + at * self.shape.stride()
    }

    /// No rows if the range is out of bounds or damaged.
    #[inline]
    pub fn rows(&self, range: Range<usize>) -> Rows<'_, N> {
        let bytes =
            (!range.is_empty()).then(|| self.section.read(self.start(range.start)..self.start(range.end) + PADDING));
        let (bytes, len) = bytes.flatten().map_or((&[][..], 0), |bytes| (bytes, range.len()));
        Rows { bytes, len, shape: &self.shape }
    }

    /// Whether a probe has found its key, the record where it ended, and the next, which there must be. Searching does not
    /// check the bytes. These records prove its answer, or else it was misled by damage, which reading all its rows
    /// brings to light.
    #[inline(always)]
    pub fn found(&self, probe: &Probe) -> (bool, [[u32; N]; 2]) {
        let at = probe.place();
        let Some([here, next]) = self.pair(at as usize) else { return (false, [[0; N]; 2]) };
        if (here[0] > probe.key) & (at > probe.first) | (next[0] <= probe.key) & (at + 1 < probe.end) {
            self.rows(probe.first as usize..probe.end as usize);
        }
        ((here[0] == probe.key) & (at < probe.end), [here, next])
    }

    /// A record and the next. They are read from a window of fixed size, which needs one check of its bounds.
    #[inline(always)]
    fn pair(&self, at: usize) -> Option<[[u32; N]; 2]> {
        const LARGEST: usize = 32;
        const { assert!(2 * 4 * N <= LARGEST) };
        let (Shape { offsets, masks, .. }, stride) = (self.shape, self.shape.stride());
        let Some(window) = self.section.window::<{ LARGEST + PADDING }>(self.start(at)) else {
            return self.last_pair(at);
        };
        let field = |start: usize, field: usize| {
            let bytes = window[(start + usize::from(offsets[field])) % LARGEST..].first_chunk().expect("four bytes");
            u32::from_le_bytes(*bytes) & masks[field]
        };
        Some([std::array::from_fn(|at| field(0, at)), std::array::from_fn(|at| field(stride, at))])
    }

    #[cold]
    fn last_pair(&self, at: usize) -> Option<[[u32; N]; 2]> {
        Some([self.get(at)?, self.get(at + 1)?])
    }

    #[inline]
    pub fn get(&self, at: usize) -> Option<[u32; N]> {
        self.rows(at..at + 1).iter().next()
    }
}

/// The first field of each record.
impl<const N: usize> Keys for Records<N> {
    #[inline]
    fn key(&self, at: u32) -> u32 {
        let start = self.start(at as usize);
        let field = self.section.unchecked().get(start..start + 4).and_then(<[u8]>::first_chunk);
        field.map_or(0, |&field| u32::from_le_bytes(field) & self.shape.masks[0])
    }

    #[inline]
    fn prefetch(&self, at: u32) {
        prefetch_index::prefetch_index(self.section.unchecked(), self.start(at as usize));
    }
}

fn width(largest: u32) -> u8 {
    (32 - largest.leading_zeros()).div_ceil(8) as u8
}

/// A run of records whose bytes have been checked.
#[derive(Clone, Copy)]
pub struct Rows<'a, const N: usize> {
    bytes: &'a [u8],
    len: usize,
    shape: &'a Shape<N>,
}

impl<'a, const N: usize> Rows<'a, N> {
    #[inline]
    pub fn count(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn field(&self, at: usize, field: usize) -> u32 {
        let start = at * self.shape.stride() + usize::from(self.shape.offsets[field]);
        u32::from_le_bytes(self.bytes[start..start + 4].try_into().expect("four bytes")) & self.shape.masks[field]
    }

    #[inline]
    pub fn get(&self, at: usize) -> [u32; N] {
        std::array::from_fn(|field| self.field(at, field))
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = [u32; N]> + 'a {
        (0..self.len).map(move |at| self.get(at))
    }

    /// The rows whose first field is `key`, in rows sorted by that field.
    pub fn with_key(self, key: u32) -> impl Iterator<Item = [u32; N]> + 'a {
        let (mut first, mut size) = (0, self.len);
        while size > 1 {
            let half = size / 2;
            first = std::hint::select_unpredictable(self.field(first + half - 1, 0) < key, first + half, first);
            size -= half;
        }
        (first..self.len).map(move |at| self.get(at)).take_while(move |row| row[0] == key)
    }

    /// The stored bytes, which are text if each record is one byte of it.
    pub fn bytes(&self) -> &'a [u8] {
        &self.bytes[..self.len * self.shape.stride()]
    }
}

/// A list of records for each id.
pub struct Lists<const N: usize> {
    starts: Records<1>,
    items: Records<N>,
}

impl<const N: usize> Lists<N> {
    /// Stores items, which come in the order of their lists' ids.
    pub fn insert(
        sections: &mut Sections,
        name: &str,
        entries: impl IntoIterator<Item = (u32, [u32; N])>,
    ) -> Result<()> {
        Self::insert_from(sections, name, &Memory::unlimited(), &entries.into_iter().collect::<Vec<_>>(), |&entry| {
            entry
        })
    }

    pub fn insert_from<R: Sync>(
        sections: &mut Sections,
        name: &str,
        memory: &Memory,
        rows: &[R],
        entry: impl Fn(&R) -> (u32, [u32; N]) + Sync,
    ) -> Result<()> {
        let starts = || {
            let mut starts = Vec::new();
            for (row, at) in rows.iter().zip(0..) {
                starts.resize(entry(row).0 as usize + 1, [at]);
            }
            starts.push([rows.len() as u32]);
            Records::build(&starts)
        };
        let (starts, items) = rayon::join(starts, || Records::build_from(memory, rows, |row| entry(row).1));
        sections.insert(&format!("{name}.starts"), starts?);
        sections.insert(name, items?);
        Ok(())
    }

    pub fn open(sections: &Sections, name: &str) -> Result<Self> {
        Ok(Self { starts: Records::open(sections, &format!("{name}.starts"))?, items: Records::open(sections, name)? })
    }

    /// Every item, with the id of its list.
    pub fn entries(&self) -> impl Iterator<Item = (u32, [u32; N])> {
        (0..self.starts.count() as u32).flat_map(|id| self.list(id).iter().map(move |item| (id, item)))
    }

    /// One more than the last id that has a list.
    pub fn count(&self) -> usize {
        self.starts.count().saturating_sub(1)
    }

    pub fn items(&self) -> usize {
        self.items.count()
    }

    #[inline]
    pub fn list(&self, id: u32) -> Rows<'_, N> {
        let range = self.range(id);
        self.items.rows(range.start as usize..range.end as usize)
    }

    #[inline]
    fn range(&self, id: u32) -> Range<u32> {
        let bounds = self.starts.rows(id as usize..id as usize + 2);
        if bounds.count() == 2 { bounds.field(0, 0)..bounds.field(1, 0) } else { 0..0 }
    }

    /// Brings into the cache what a search of each id's list for its key will read.
    pub fn fetch(&self, searches: impl Iterator<Item = (u32, u32)>) {
        let mut probes: Vec<Probe> = searches.map(|(id, key)| Probe::new(key, self.range(id))).collect();
        search_together(std::slice::from_ref(&self.items), &mut probes);
        std::hint::black_box(probes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_of_every_width_come_back() {
        let records: Vec<_> = (0..40_000u32).map(|at| [at / 200, 0, at, at * 400, u32::MAX - at]).collect();
        let mut sections = Sections::default();
        sections.insert("table", Records::build(&records).unwrap());
        let stored = Records::<5>::open(&sections, "table").unwrap();
        assert!(stored.rows(0..records.len()).iter().eq(records.iter().copied()));
        assert_eq!(stored.get(records.len()), None);
        for key in 0..=200 {
            let expected = records.iter().copied().filter(|record| record[0] == key);
            assert!(stored.rows(0..records.len()).with_key(key).eq(expected));
        }
    }
}
