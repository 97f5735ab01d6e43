use std::io::{self, Write};

use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use unstem::Result;

use super::output::Output;

/// Write the manual page, which covers every command
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<()> {
    let mut command = super::definition().disable_help_subcommand(true);
    command.build();
    Output::write_file("-".as_ref(), |writer| {
        let page = Man::new(command.clone());
        page.render_title(writer)?;
        page.render_name_section(writer)?;
        page.render_synopsis_section(writer)?;
        page.render_options_section(writer)?;
        examples(&command, ".SH", writer)?;
        command.get_subcommands().try_for_each(|command| section(command, writer))
    })
}

/// What would be a command's own page, one level of headings down.
fn section(command: &clap::Command, writer: &mut dyn Write) -> io::Result<()> {
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|command| section(command, writer));
    }
    let (page, mut body) = (Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut body)?;
    page.render_description_section(&mut body)?;
    page.render_options_section(&mut body)?;
    let name = command.get_bin_name().unwrap_or_default().to_uppercase();
    write!(writer, ".SH \"{name}\"\n{}", String::from_utf8_lossy(&body).replace("\n.SH ", "\n.SS "))?;
    examples(command, ".SS", writer)
}

/// Lines that are neither filled nor hyphenated, so that they can be copied.
fn examples(command: &clap::Command, heading: &str, writer: &mut dyn Write) -> io::Result<()> {
    let Some(help) = command.get_after_help() else { return Ok(()) };
    let mut lines = Roff::new();
    for line in help.to_string().lines().skip(1) {
        lines.text([roman(line.trim())]);
    }
    write!(writer, "{heading} EXAMPLES\n.nf\n{}.fi\n", lines.render())
}
