//! The model file. The input is a list of edits to a tiny model: two bytes of position and one of content each.
#![no_main]

use std::sync::LazyLock;

use unstem::model::Model;
use unstem_fuzz::{TINY_MODEL, exercise, file};

const HEADER_BYTES: usize = 28;
const BLOCK_BYTES: usize = 16 << 10;

static WHOLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut bytes = Vec::new();
    TINY_MODEL.write(&mut bytes).unwrap();
    bytes
});

/// Makes the checksums fit again, so that the edits reach the parsers behind them.
fn reseal(bytes: &mut [u8]) {
    let body = u64::from_le_bytes(WHOLE[12..20].try_into().unwrap()) as usize;
    let seal_at = bytes.len() - 4;
    let checksums: Vec<u8> =
        bytes[..body].chunks(BLOCK_BYTES).flat_map(|block| crc32fast::hash(block).to_le_bytes()).collect();
    bytes[seal_at - checksums.len()..seal_at].copy_from_slice(&checksums);
    let seal = crc32fast::hash(&[&bytes[..HEADER_BYTES], &bytes[body..seal_at]].concat());
    bytes[seal_at..].copy_from_slice(&seal.to_le_bytes());
}

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let mut bytes = WHOLE.clone();
    for edit in edits.chunks_exact(3) {
        bytes[usize::from(u16::from_le_bytes([edit[0], edit[1]])) % WHOLE.len()] = edit[2];
    }
    if let Ok(model) = Model::open(&file("damaged", &bytes)) {
        exercise(&model);
        assert!(model.verify().is_err() || bytes == *WHOLE);
    }
    reseal(&mut bytes);
    // A forged model is opened but not used: the `fst` crate trusts its bytes, and panics on a look-up in bad ones.
    if let Ok(model) = Model::open(&file("resealed", &bytes)) {
        let _ = (model.describe(), model.verify());
    }
});
