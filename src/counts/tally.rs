//! Counts events by sorting their packed keys.

use rayon::prelude::*;

/// Every word and stem id fits in this many bits, so that two and a small value make one key.
pub const ID_BITS: u32 = 24;
const VALUE_BITS: u32 = 64 - 2 * ID_BITS;

/// The distinct `[id, id, value]` events, in order and with their counts.
pub fn tally(events: impl ParallelIterator<Item = [u32; 3]>) -> Vec<([u32; 3], u32)> {
    let pack = |[a, b, c]: [u32; 3]| (u64::from(a) << ID_BITS | u64::from(b)) << VALUE_BITS | u64::from(c);
    let mut keys: Vec<u64> = events.map(pack).collect();
    keys.par_sort_unstable();
    let field = |key: u64, shift: u32, bits: u32| (key >> shift) as u32 & ((1 << bits) - 1);
    let unpack = |key| [field(key, 64 - ID_BITS, ID_BITS), field(key, VALUE_BITS, ID_BITS), field(key, 0, VALUE_BITS)];
    keys.chunk_by(u64::eq).map(|run| (unpack(run[0]), run.len() as u32)).collect()
}
