//! The files of `unstem eval`, summarizer weights and alignment tables. The first byte chooses the parser.
#![no_main]

use unstem::eval::pyramid::{Annotation, Pyramid};
use unstem::eval::rouge::Tokens;
use unstem::eval::rouge::script::{Config, InputFormat};
use unstem::eval::{BasicElements, read_text_topics};
use unstem::input::Reader;
use unstem::summarize::{CoverageWeights, Weights};
use unstem_fuzz::{file, source};

fn parse(choice: u8, bytes: &[u8]) -> unstem::Result<()> {
    match choice % 8 {
        0 => Pyramid::read(&mut source("a", bytes)?).map(drop),
        1 => Annotation::read(&mut source("a", bytes)?).map(drop),
        // The files that a configuration names are not opened, as they could be anywhere.
        2 => Config::from_xml(&mut source("a", bytes)?)
            .or_else(|_| Config::from_list(&mut source("a", bytes)?, InputFormat::Spl, "1"))
            .map(drop),
        3 => {
            let list = format!("{0} {0}", file("a", bytes).display());
            let format = if choice & 8 == 0 { InputFormat::See } else { InputFormat::Isi };
            Config::from_list(&mut source("list", list.as_bytes())?, format, "1")?.topics("1", Tokens::Ascii).map(drop)
        }
        4 => BasicElements::read_topics(&file("a", bytes), &[file("a", bytes)]).map(drop),
        5 => read_text_topics(&file("a", bytes), &[file("a", bytes)], choice & 8 == 0).map(drop),
        6 if choice & 8 > 0 => CoverageWeights::open(&file("a", bytes)).map(drop),
        6 => Weights::open(&file("a", bytes)).map(drop),
        _ => {
            let files = [file("b", b"Eins.\n"), file("b.translation", b"One.\n"), file("b.alignment", bytes)];
            Reader::default().read_cluster(&files, drop).map(drop)
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Some((&choice, bytes)) = input.split_first() {
        let _ = parse(choice, bytes);
    }
});
