//! The network's shape, and its stored parameters.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::Result;
use crate::store::{Section, Sections};

/// The length of a cue's vector, and of each head's hidden layer.
pub(super) const WIDTH: usize = 128;
pub(super) const STATE: usize = 128;
pub(super) const LAYERS: usize = 2;
/// The commonest gaps have a class each, and the rest share the last.
pub(super) const CLASSES: usize = 512;

pub(super) type Vector = [f32; WIDTH];

/// Where each matrix lies in the one array of dense parameters.
pub(super) struct Layout;

impl Layout {
    pub const HEADS: Range<usize> = 0..(2 * STATE + 1) * 2 * WIDTH;
    pub const GAPS: Range<usize> = Self::HEADS.end..Self::HEADS.end + (WIDTH + 1) * CLASSES;
    pub const SIZE: usize = Self::lstm(LAYERS - 1, 1).1.end;

    /// The weights for a layer's input, and for its own last state.
    pub const fn lstm(depth: usize, side: usize) -> (Range<usize>, Range<usize>) {
        let start = match (depth, side) {
            (0, 0) => Self::GAPS.end,
            (_, 0) => Self::lstm(depth - 1, 1).1.end,
            _ => Self::lstm(depth, 0).1.end,
        };
        let middle = start + (if depth == 0 { WIDTH } else { 2 * STATE } + 1) * 4 * STATE;
        (start..middle, middle..middle + STATE * 4 * STATE)
    }

    /// Each matrix, its columns, and whether its last row is a bias.
    pub fn matrices() -> Vec<(Range<usize>, usize, bool)> {
        let lstms = (0..2 * LAYERS).map(|at| Self::lstm(at / 2, at % 2));
        let lstms = lstms.flat_map(|(entry, recurrence)| [(entry, 4 * STATE, true), (recurrence, 4 * STATE, false)]);
        [(Self::HEADS, 2 * WIDTH, true), (Self::GAPS, CLASSES, true)].into_iter().chain(lstms).collect()
    }
}

pub(super) fn class_of(gap: usize) -> usize {
    gap.min(CLASSES - 1)
}

/// The parameters at full precision, as they are while the network learns.
pub(super) struct Parameters {
    pub dense: Vec<f32>,
    /// The key of each cue that has a vector. Row 0 is for those that have none, and stays zero.
    pub keys: Vec<u32>,
    pub vectors: Vec<Vector>,
}

/// A vector is stored as its scale, and then one signed byte for each value.
const STORED_VECTOR: usize = 4 + WIDTH;

pub struct Network {
    dense: Section,
    vectors: Section,
    keys: Vec<u32>,
    /// Made on first use, as summarizing often needs no network.
    unpacked: OnceLock<Unpacked>,
}

pub(super) struct Unpacked {
    pub dense: Vec<f32>,
    /// For each class, its column of [`Layout::GAPS`].
    pub classes: Vec<(Vector, f32)>,
    rows: FxHashMap<u32, u32>,
}

impl Network {
    /// How many cues' vectors fit, with the rest of the network, in `bytes`.
    pub fn cues_within(bytes: usize) -> usize {
        bytes.saturating_sub(Layout::SIZE / WIDTH * STORED_VECTOR) / (STORED_VECTOR + 4)
    }

    pub(super) fn insert(sections: &mut Sections, parameters: &Parameters) {
        sections.insert("context.dense", pack(parameters.dense.as_chunks().0));
        sections.insert("context.vectors", pack(&parameters.vectors));
        sections.insert_value("context.keys", &parameters.keys);
    }

    pub fn open(sections: &Sections) -> Result<Option<Self>> {
        if !sections.contains("context.keys") {
            return Ok(None);
        }
        Ok(Some(Self {
            dense: sections.get("context.dense", |section| Some(section.clone()))?,
            vectors: sections.get("context.vectors", |section| Some(section.clone()))?,
            keys: sections.value("context.keys")?,
            unpacked: OnceLock::new(),
        }))
    }

    pub fn parameter_count(&self) -> usize {
        Layout::SIZE + self.keys.len() * WIDTH
    }

    pub(super) fn unpacked(&self) -> &Unpacked {
        self.unpacked.get_or_init(|| {
            let dense = unpack(&self.dense, Layout::SIZE / WIDTH).into_flattened();
            let gaps = &dense[Layout::GAPS];
            let class =
                |class: usize| (std::array::from_fn(|at| gaps[at * CLASSES + class]), gaps[WIDTH * CLASSES + class]);
            Unpacked {
                classes: (0..CLASSES).map(class).collect(),
                rows: self.keys.iter().copied().zip(0..).collect(),
                dense,
            }
        })
    }

    pub(super) fn parameters(&self) -> Parameters {
        Parameters {
            dense: self.unpacked().dense.clone(),
            keys: self.keys.clone(),
            vectors: unpack(&self.vectors, self.keys.len()),
        }
    }

    pub(super) fn row(&self, key: u32) -> u32 {
        self.unpacked().rows.get(&key).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn add_row(&self, row: u32, to: &mut Vector) {
        if row != 0 {
            add_stored(&self.vectors, row as usize, to);
        }
    }
}

fn pack(vectors: &[Vector]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(vectors.len() * STORED_VECTOR);
    for vector in vectors {
        let scale = vector.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs() / 127.0));
        bytes.extend(scale.to_le_bytes());
        bytes.extend(vector.map(|value| (value / scale).round() as i8 as u8));
    }
    bytes
}

fn unpack(section: &Section, count: usize) -> Vec<Vector> {
    let mut vectors = vec![[0.0; WIDTH]; count];
    vectors.iter_mut().enumerate().for_each(|(at, vector)| add_stored(section, at, vector));
    vectors
}

#[inline(always)]
fn add_stored(section: &Section, at: usize, to: &mut Vector) {
    let stored = section.read(at * STORED_VECTOR..(at + 1) * STORED_VECTOR).and_then(<[u8]>::split_first_chunk);
    if let Some((scale, values)) = stored {
        let scale = f32::from_le_bytes(*scale);
        for (to, &value) in to.iter_mut().zip(&values[..WIDTH]) {
            *to += scale * f32::from(value as i8);
        }
    }
}
