//! CSV and TSV, with or without a header.

use csv::StringRecord;

use super::dialect::{Dialect, is_empty};
use super::fields::{Fields, names_text, unclear};
use super::stream::{Place, Stream};
use crate::Result;
use crate::input::limits::MAX_FIELDS;
use crate::input::sink::Sink;
use crate::input::{Document, Source, dates};
use crate::text::ends_sentence;

/// How far down a title and notes may push the header.
const HEADER_ROWS: usize = 10;
const LONGEST_NAME: usize = 40;
/// Without a header, the text's column has this many times the words of any other.
const TEXT_LEAD: usize = 2;

/// The start of a table, as one dialect reads it.
struct Sample {
    dialect: Dialect,
    rows: Vec<StringRecord>,
    /// The commonest number of cells.
    width: usize,
    /// The row that names the text's column.
    header: Option<usize>,
}

impl Sample {
    /// In the dialect that finds a header, or else the most rows of one width.
    fn of(opening: &str, wanted: Option<&str>) -> Self {
        let samples = Dialect::candidates(opening).map(|dialect| {
            let rows = dialect.sample(opening);
            let width = rows.iter().map(StringRecord::len).max_by_key(|&width| (with_width(&rows, width), width));
            let is_header = |row: &StringRecord| is_names(row) && row.iter().any(|name| names_text(name, wanted));
            let headers = rows.iter().enumerate().take(HEADER_ROWS).filter(|(_, row)| is_header(row));
            // A title such as "Articles" or "Text" is a row too, but a narrower one.
            let header = headers.min_by_key(|(_, row)| std::cmp::Reverse(filled(row))).map(|(at, _)| at);
            Self { dialect, width: header.map_or(width.unwrap_or(1), |at| rows[at].len()), rows, header }
        });
        let regularity = |sample: &Self| 100 * with_width(&sample.rows, sample.width) / sample.rows.len().max(1);
        let merit =
            |sample: &Self| (sample.header.is_some(), sample.width > 1 && regularity(sample) > 50, regularity(sample));
        samples.min_by_key(|sample| std::cmp::Reverse(merit(sample))).expect("there are separators")
    }

    /// The columns, and how many filled rows come before the first article.
    fn columns(&self, wanted: Option<&str>) -> Result<(Fields, usize), String> {
        let first = self.rows.iter().position(|row| row.len() == self.width && filled(row) > 1).unwrap_or(0);
        let header = self.header.or(self.rows.get(first).filter(|row| is_names(row)).map(|_| first));
        let number = wanted.and_then(|wanted| wanted.parse::<usize>().ok()).filter(|at| (1..=self.width).contains(at));
        if let Some(at) = header {
            let names: Vec<&str> = self.rows[at].iter().collect();
            let is_filled =
                |column| self.rows[at + 1..].iter().any(|row| row.get(column).is_some_and(|cell| !cell.is_empty()));
            let numbered = |problem| {
                number.filter(|&at| at <= names.len()).map(|at| Fields::around(at - 1, &names)).ok_or(problem)
            };
            return Ok((Fields::of(&names, wanted, is_filled).or_else(numbered)?, at + 1));
        }
        let rows = &self.rows[first..];
        let cells = |column| rows.iter().filter_map(move |row| row.get(column));
        let words: Vec<usize> = (0..self.width).map(|at| cells(at).flat_map(str::split_whitespace).count()).collect();
        let wordiest = (0..self.width).max_by_key(|&at| words[at]);
        let leads = |&text: &usize| (0..self.width).all(|at| at == text || words[at] * TEXT_LEAD <= words[text]);
        let Some(text) = number.map(|at| at - 1).or(wordiest.filter(leads).filter(|_| wanted.is_none())) else {
            let numbers: Vec<String> = (1..=self.width).map(|at| at.to_string()).collect();
            return Err(unclear(&numbers.iter().map(String::as_str).collect::<Vec<_>>(), wanted));
        };
        let others = || (0..self.width).filter(move |&at| at != text);
        let date =
            others().find(|&at| cells(at).all(|cell| cell.parse::<u64>().is_err() && dates::parse(cell).is_some()));
        let title = others().find(|&at| Some(at) != date && words[at] >= 3 * rows.len() && words[at] < words[text]);
        Ok((Fields { text, title, date, ..Fields::default() }, first))
    }
}

fn with_width(rows: &[StringRecord], width: usize) -> usize {
    rows.iter().filter(|row| row.len() == width).count()
}

fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

fn is_names(row: &StringRecord) -> bool {
    row.iter().all(|cell| cell.len() <= LONGEST_NAME && !ends_sentence(cell.trim_end_matches("No.")))
}

/// Whether text without a telling file name is a table all the same.
pub(super) fn has_header(opening: &str, wanted: Option<&str>) -> bool {
    let names = |line: &str| line.split([',', ';', '\t', '|']).take(100).any(|name| names_text(name, wanted));
    let is_header = |line: &str| line.contains([',', ';', '\t', '|']) && !ends_sentence(line) && names(line);
    if !opening.lines().filter(|line| !line.is_empty()).take(HEADER_ROWS).any(is_header) {
        return wanted.is_some_and(|wanted| wanted.parse::<usize>().is_ok());
    }
    let Sample { rows, width, header: Some(at), .. } = Sample::of(opening, wanted) else { return false };
    let is_tight = rows[at].iter().all(|name| !name.starts_with(' '));
    width > 1 && is_tight && 2 * with_width(&rows[at + 1..], width) > rows.len() - at - 1
}

pub(super) fn read(opening: &str, source: Source, sink: &mut Sink) -> Result<()> {
    let wanted = sink.reader.text_field.as_deref();
    let sample = Sample::of(opening, wanted);
    if sample.width > MAX_FIELDS {
        return Err(sink.error(1, format!("the table is past the limit of {MAX_FIELDS} columns")));
    }
    let (fields, mut above) = sample.columns(wanted).map_err(|problem| sink.error(1, problem))?;
    let (place, file, is_bare) = (Place::default(), sink.file(), above == 0);
    let mut reader = sample.dialect.reader(Stream::new(source, &place));
    let mut row = StringRecord::new();
    while reader.read_record(&mut row).map_err(|error| place.error(&file, error))? {
        place.end_record();
        // The parser's own start of a row is before any blank lines.
        let breaks = row.as_slice().matches('\n').count() + usize::from(!place.has_ended());
        let line = (reader.position().line() as usize).saturating_sub(breaks);
        if is_empty(&row) {
            continue;
        } else if above > 0 {
            above -= 1;
            continue;
        }
        let document = if place.has_ended() {
            Err("a quote in this row is never closed".into())
        } else if row.len() <= fields.text || row.iter().skip(sample.width).any(|cell| !cell.trim().is_empty()) {
            Err(format!("the row has {} cells, and the table {}; check its quotes", row.len(), sample.width))
        } else {
            Ok(fields.document(|at| row.get(at).unwrap_or("")))
        };
        let document = document.map(|document| if is_bare { mended(document) } else { document });
        sink.record(line, document.map_err(|problem: String| sink.error(line, problem)))?;
    }
    Ok(())
}

/// AG News and its kin, which have no header, lost their ampersands and write a line break as a backslash.
fn mended(mut document: Document) -> Document {
    for text in document.title.iter_mut().chain([&mut document.text]) {
        for name in ["#36;", "#39;", "#145;", "#146;", "#147;", "#148;", "#151;", "amp;", "quot;"] {
            *text = text.replace(&format!(" {name}"), &format!("&{name}"));
        }
        *text = text.replace("\\$", "$").replace('\\', " ");
    }
    document
}
