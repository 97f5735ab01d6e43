use clap_complete::Shell;
use unstem::Result;

use super::output::Output;

/// Write a script that makes a shell complete the commands and flags
#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args) -> Result<()> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::definition(), "unstem", &mut script);
    Output::write_file("-".as_ref(), |writer| writer.write_all(&script))
}
