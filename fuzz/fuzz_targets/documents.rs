//! Every format of the reader, and lines of clusters. The first byte chooses the file's name and the flags.
#![no_main]

use unstem::input::{ClusterLine, Layout, Passage, Reader};
use unstem_fuzz::source;

const NAMES: [&str; 8] = ["a", "a.csv", "a.tsv", "a.json", "a.jsonl", "a.html", "a.story", "a.txt"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let choice = usize::from(choice);
    let reader = Reader {
        layout: [None, Some(Layout::Lines), Some(Layout::Prose), None][choice >> 3 & 3],
        text_field: [None, None, Some("2"), Some("a.b")][choice >> 6].map(String::from),
        ..Reader::default()
    };
    let _ = reader.read_sources([source(NAMES[choice & 7], bytes)], |batch| {
        assert!(batch.passages.iter().flat_map(Passage::sentences).all(|sentence| !sentence.trim().is_empty()));
        Ok(())
    });
    ClusterLine::parse("a", 1, &String::from_utf8_lossy(bytes));
});
