//! Reading the files that people have, and never harming them.

#[path = "../common/mod.rs"]
mod common;
mod faults;
mod formats;
mod safety;
