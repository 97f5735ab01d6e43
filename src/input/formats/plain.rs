//! Plain text, Leipzig's numbered lines and `.story` files, in pieces that end with a sentence.

use super::Format;
use crate::Result;
use crate::input::sink::{SHARE_BYTES, Sink};
use crate::input::source::count_lines;
use crate::input::{Layout, Source, entities};
use crate::text::sentences;

pub(super) fn is_numbered(opening: &str) -> bool {
    let is_numbered = |line| after_number(line).is_some_and(|sentence| !sentence.contains('\t'));
    opening.lines().filter(|line| !line.trim().is_empty()).take(20).all(is_numbered)
}

fn after_number(line: &str) -> Option<&str> {
    let (number, sentence) = line.split_once('\t')?;
    number.trim_start_matches('\u{feff}').parse::<u64>().is_ok().then_some(sentence)
}

pub(super) fn read(format: Format, mut source: Source, sink: &mut Sink) -> Result<()> {
    let mut layout = match format {
        Format::NumberedLines => Some(Layout::Lines),
        Format::Story => Some(Layout::Prose),
        _ => sink.reader.layout,
    };
    let (mut text, mut line, mut is_first, mut has_ended) = (String::new(), 1, true, false);
    let mut in_highlight = false;
    while !has_ended {
        let full = text.len() + SHARE_BYTES;
        while text.len() < full && !has_ended {
            match source.next_block() {
                Ok(Some(mut block)) => {
                    entities::resolve(&mut block.text);
                    append(&mut text, &block.text, format, &mut in_highlight);
                }
                Ok(None) => has_ended = true,
                // So early, it is the encoding that is wrong, and not one line.
                Err(error) if is_first => return Err(error),
                Err(error) => sink.bad_record(error)?,
            }
        }
        let layout = *layout.get_or_insert_with(|| Layout::of(&text));
        let rest = text.split_off(if has_ended || layout == Layout::Lines { text.len() } else { last_start(&text) });
        let next_line = source.line().saturating_sub(count_lines(&rest));
        sink.text(line, text, layout, is_first)?;
        (text, line, is_first) = (rest, next_line, false);
    }
    Ok(())
}

fn append(text: &mut String, lines: &str, format: Format, in_highlight: &mut bool) {
    match format {
        Format::NumberedLines => lines.lines().for_each(|line| text.extend([after_number(line).unwrap_or(line), "\n"])),
        Format::Story => {
            for line in lines.lines() {
                let is_marker = line.trim() == "@highlight";
                text.extend([if is_marker || *in_highlight { "" } else { line }, "\n"]);
                *in_highlight = is_marker || *in_highlight && line.trim().is_empty();
            }
        }
        _ => text.push_str(lines),
    }
}

/// Where the last paragraph starts or, if that is long, the last sentence. Either may go on in the next piece.
fn last_start(text: &str) -> usize {
    let paragraph = text.rfind("\n\n").filter(|&at| at > text.len() / 2).map(|at| at + 2);
    paragraph.or_else(|| sentences(text).pop().map(|range| range.start).filter(|&at| at > 0)).unwrap_or(text.len())
}
