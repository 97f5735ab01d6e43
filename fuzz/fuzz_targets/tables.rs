//! ARPA files and Moses's phrase tables.
#![no_main]

use unstem::model::Model;
use unstem_fuzz::{TINY_MODEL, exercise, source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for import in [Model::import_arpa, Model::import_phrase_table] {
        if let Ok(model) = source("table", bytes).and_then(|mut source| import(&TINY_MODEL, &mut source)) {
            exercise(&model);
            let _ = model.export_arpa(&mut std::io::sink());
            let _ = model.export_phrase_table(&mut std::io::sink());
        }
    }
});
