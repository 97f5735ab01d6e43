//! The separator and the quotes of a table.

use std::io::Read;

use csv::StringRecord;

const SEPARATORS: [u8; 4] = *b"\t,;|";
const SAMPLE_ROWS: usize = 50;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    separator: u8,
    quote: Option<u8>,
}

impl Dialect {
    /// Each separator, with the quotes that the start of the table has if that is the one.
    pub fn candidates(opening: &str) -> impl Iterator<Item = Self> {
        SEPARATORS.into_iter().map(|separator| {
            let quoted = |quote| quoted_cells(opening.as_bytes(), separator, quote);
            let quote = match (quoted(b'"'), quoted(b'\'')) {
                (None | Some(0), Some(1..)) => Some(b'\''),
                // Many programs write tabs without quoting, and then a cell may open with a quotation.
                (None, _) if separator == b'\t' => None,
                _ => Some(b'"'),
            };
            Self { separator, quote }
        })
    }

    pub fn reader<R: Read>(self, text: R) -> csv::Reader<R> {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.separator);
        builder.quoting(self.quote.is_some()).quote(self.quote.unwrap_or(b'"')).from_reader(text)
    }

    /// The first rows that are not empty.
    pub fn sample(self, opening: &str) -> Vec<StringRecord> {
        let rows = self.reader(opening.as_bytes()).into_records().map_while(Result::ok);
        rows.filter(|row| !is_empty(row)).take(SAMPLE_ROWS).collect()
    }
}

pub(super) fn is_empty(row: &StringRecord) -> bool {
    row.as_slice().trim().is_empty()
}

/// How many cells stand between a pair of `quote`, or `None` if more cells go on after their closing one.
fn quoted_cells(text: &[u8], separator: u8, quote: u8) -> Option<usize> {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == separator || byte == b'\n');
    let (mut whole, mut broken, mut is_open) = (0, 0, false);
    let mut quotes = memchr::memchr_iter(quote, text).peekable();
    while let Some(at) = quotes.next() {
        if !is_open {
            is_open = is_edge(text[..at].last());
        } else if quotes.next_if_eq(&(at + 1)).is_none() {
            *(if is_edge(text.get(at + 1)) { &mut whole } else { &mut broken }) += 1;
            is_open = false;
        }
    }
    (broken * 4 <= whole).then_some(whole)
}
