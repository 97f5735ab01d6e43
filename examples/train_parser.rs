//! Makes `models/en.parser` from a treebank, and says how well it agrees with another.

use std::path::PathBuf;

use unstem::input::Source;
use unstem::syntax::{Parser, learn};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [training, held_out, output] = &paths[..] else {
        return Err("usage: train_parser TRAINING.conllu HELD-OUT.conllu OUTPUT".into());
    };
    let mut held_out = Source::open(held_out)?;
    let bytes = learn(&mut Source::open(training)?)?;
    std::fs::write(output, &bytes)?;
    let agreement = Parser::new(&bytes).ok_or("the parser is cut short")?.agreement(&mut held_out)?;
    for (reading, counts) in ["forwards", "backwards", "where both agree"].into_iter().zip(agreement) {
        let [tags, heads, both] = [counts.tags, counts.heads, counts.relations].map(|n| n as f64 / counts.words as f64);
        println!("{reading}: {} words, tags {tags:.3}, heads {heads:.3}, heads and relations {both:.3}", counts.words);
    }
    Ok(())
}
