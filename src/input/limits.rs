//! The sizes past which an input is refused. `docs/inputs.md` lists them.

/// The longest line, and the largest record.
pub const MAX_LINE_BYTES: usize = 64 << 20;
/// The longest sentence.
pub const MAX_SENTENCE_BYTES: usize = 1 << 20;
/// The largest web page.
pub const MAX_PAGE_BYTES: usize = 32 << 20;
/// The most articles in one summary.
pub const MAX_CLUSTER_DOCUMENTS: usize = 20_000;
/// The most text in one summary.
pub const MAX_CLUSTER_BYTES: usize = 40 << 20;
/// The most articles in one digest.
pub const MAX_FEED_DOCUMENTS: usize = 500_000;
/// The most text in one digest.
pub const MAX_FEED_BYTES: usize = 2000 << 20;
/// How deep the elements of a web page or feed may lie.
pub const MAX_NESTING: usize = 1000;
/// The distinct fields of a JSON record, and the columns of a table.
pub const MAX_FIELDS: usize = 20_000;
/// An archive may unpack to [`FREE_UNPACKED_BYTES`] and this many times its size. News packs about four to one.
pub const MAX_PACKING_RATIO: u64 = 100;
/// What any archive may unpack to.
pub const FREE_UNPACKED_BYTES: u64 = 64 << 20;
