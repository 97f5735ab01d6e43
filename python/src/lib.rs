//! The native half of the Python package. `unstem/_native.pyi` has its types, and the modules beside that are its users.

mod compress;
mod decode;
mod digest;
mod errors;
mod eval;
mod job;
mod model;
mod page;
mod summarize;
mod train;
mod workers;

use std::ffi::OsString;

use pyo3::prelude::*;

// As in the command. Python's own objects are not affected.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyfunction]
fn main(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| unstem::cli::main(words))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        compress::compress,
        decode::{decode, read_terms},
        digest::digest,
        eval::{bleu, read_lines, read_topics, rouge},
        main,
        model::Model,
        page::page,
        summarize::summarize,
        train::{count, train, tune},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
