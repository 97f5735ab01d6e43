//! Model and count files. The input is a list of edits to a tiny one: two bytes of position and one of content each.
#![no_main]

use std::sync::LazyLock;

use unstem::model::Model;
use unstem::train::{Counts, Text, Training, count};
use unstem_fuzz::{TINY_MODEL, exercise, file, tiny_text, train_basic};

const HEADER_BYTES: usize = 28;
const BLOCK_BYTES: usize = 16 << 10;

static WHOLE: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let [mut model, mut counts] = [Vec::new(), Vec::new()];
    TINY_MODEL.write(&mut model).unwrap();
    let training = Training { analyzer: TINY_MODEL.analyzer().clone(), ..Training::default() };
    count(&[tiny_text()], &training, &mut |_| Ok(())).unwrap().write(&mut counts).unwrap();
    [model, counts]
});

/// Makes the checksums fit again, so that the edits reach the parsers behind them.
fn reseal(bytes: &mut [u8], whole: &[u8]) {
    let body = u64::from_le_bytes(whole[12..20].try_into().unwrap()) as usize;
    let seal_at = bytes.len() - 4;
    let checksums: Vec<u8> =
        bytes[..body].chunks(BLOCK_BYTES).flat_map(|block| crc32fast::hash(block).to_le_bytes()).collect();
    bytes[seal_at - checksums.len()..seal_at].copy_from_slice(&checksums);
    let seal = crc32fast::hash(&[&bytes[..HEADER_BYTES], &bytes[body..seal_at]].concat());
    bytes[seal_at..].copy_from_slice(&seal.to_le_bytes());
}

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let whole = &WHOLE[usize::from(edits.len() % 3 == 1)];
    let mut bytes = whole.clone();
    for edit in edits.chunks_exact(3) {
        bytes[usize::from(u16::from_le_bytes([edit[0], edit[1]])) % whole.len()] = edit[2];
    }
    if let Ok(model) = Model::open(&file("damaged", &bytes)) {
        assert!(model.verify().is_err() || bytes == *whole);
    }
    reseal(&mut bytes, whole);
    let forged = file("forged", &bytes);
    if let Ok(model) = Model::open(&forged) {
        exercise(&model);
        let _ = (model.export_arpa(&mut std::io::sink()), model.export_phrase_table(&mut std::io::sink()));
    }
    if let Ok(counts) = Counts::open(&forged) {
        let _ = train_basic(counts.analyzer().clone(), Text::Counts(counts));
    }
});
