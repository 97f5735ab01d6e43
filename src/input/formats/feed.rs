//! RSS and Atom.

use quick_xml::events::Event;

use super::html;
use super::stream::{Place, Stream};
use crate::Result;
use crate::input::limits::MAX_NESTING;
use crate::input::sink::Sink;
use crate::input::{Document, Source, entities};

/// The elements of an item that are read. For each part of an article, the best comes first.
const ELEMENTS: [&str; 14] = [
    "content:encoded",
    "content",
    "description",
    "summary",
    "title",
    "dc:title",
    "pubdate",
    "published",
    "dc:date",
    "issued",
    "updated",
    "guid",
    "id",
    "link",
];

#[derive(Default)]
struct Item {
    line: usize,
    depth: usize,
    values: [String; ELEMENTS.len()],
    /// Which of the values is being read.
    open: Option<usize>,
}

impl Item {
    fn push(&mut self, text: &str) {
        if let Some(open) = self.open {
            self.values[open] += text;
        }
    }

    fn document(&self) -> Document {
        let position = |name| ELEMENTS.iter().position(|&known| known == name).unwrap_or(0);
        let best = |first, last| {
            self.values[position(first)..=position(last)]
                .iter()
                .map(|value| value.trim())
                .find(|value| !value.is_empty())
        };
        Document {
            id: best("guid", "link").map(Into::into),
            title: best("title", "dc:title").map(html::text_of),
            date: best("pubdate", "updated").map(Into::into),
            text: best("content:encoded", "summary").map(html::text_of).unwrap_or_default(),
            ..Document::default()
        }
    }
}

pub(super) fn read(source: Source, sink: &mut Sink) -> Result<()> {
    let (place, file) = (Place::default(), sink.file());
    let mut reader = quick_xml::Reader::from_reader(Stream::new(source, &place));
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut depth, mut open) = (Vec::new(), 0, None::<Item>);
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).map_err(|error| place.error(&file, error))?;
        depth += usize::from(matches!(event, Event::Start(_)));
        if depth > MAX_NESTING {
            return Err(place.error(&file, format!("elements are nested past the limit of {MAX_NESTING}")));
        }
        match (&event, &mut open) {
            (Event::Eof, _) if depth > 0 => return Err(place.error(&file, "the feed is cut short")),
            (Event::Eof, _) => return Ok(()),
            (Event::Start(tag), None) if ["item", "entry"].contains(&tag.local_name().as_ref()) => {
                open = Some(Item { line: place.line(), depth, ..Item::default() })
            }
            (Event::Start(tag), Some(item)) if depth == item.depth + 1 => {
                let name = tag.name();
                let name: &str = name.as_ref();
                let known =
                    ELEMENTS.iter().position(|known| name.trim_start_matches("atom:").eq_ignore_ascii_case(known));
                item.open = known.filter(|&at| item.values[at].is_empty());
            }
            (Event::End(_), Some(item)) if depth == item.depth => {
                sink.record(item.line, Ok(item.document()))?;
                place.end_record();
                open = None;
            }
            (Event::End(_), Some(item)) if depth == item.depth + 1 => item.open = None,
            // Atom may hold XHTML, which is written out again for the one reader of HTML.
            (Event::Start(tag), Some(item)) => item.push(&format!("<{}>", tag.local_name().as_ref() as &str)),
            (Event::End(tag), Some(item)) => item.push(&format!("</{}>", tag.local_name().as_ref() as &str)),
            (Event::Text(text), Some(item)) => item.push(text),
            (Event::CData(text), Some(item)) => item.push(text),
            (Event::GeneralRef(name), Some(item)) => {
                let mut entity = format!("&{};", &**name);
                if depth == item.depth + 1 {
                    entities::resolve(&mut entity);
                }
                item.push(&entity);
            }
            _ => {}
        }
        depth = depth.saturating_sub(usize::from(matches!(event, Event::End(_))));
    }
}
