//! JSON and JSON Lines. Records are handed on as the parser meets them, so a long list is never held whole.

use std::collections::BTreeMap;
use std::fmt;
use std::io::BufRead;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::fields::{Fields, names_id, names_text};
use super::stream::{Place, Stream};
use crate::Result;
use crate::input::limits::MAX_FIELDS;
use crate::input::sink::Sink;
use crate::input::{Document, Label, Source, json_problem};

/// How the name of a list of articles ends.
const LISTS: [&str; 10] =
    ["articles", "data", "docs", "documents", "entries", "items", "news", "posts", "results", "stories"];
/// A field with a longer path is not a part of an article.
const LONGEST_PATH: usize = 200;

pub(super) fn opens(start: &str) -> bool {
    let mut marks = start.chars().filter(|c| !c.is_whitespace());
    matches!([marks.next(), marks.next(), marks.next()], [Some('{'), Some('"'), _] | [Some('['), Some('{'), Some('"')])
}

pub(super) fn is_lines(start: &str, is_named_so: bool) -> bool {
    let (first, rest) = start.split_once('\n').unwrap_or((start, ""));
    let is_spread = first.trim_end() == "{" || first.starts_with('[');
    !is_spread && (is_named_so || rest.trim_start_matches('\n').starts_with('{'))
}

pub(super) fn read(source: Source, sink: &mut Sink) -> Result<()> {
    let (place, file) = (Place::default(), sink.file());
    let mut stream = Stream::new(source, &place);
    while let Some(&next) = stream.fill_buf().map_err(|error| place.error(&file, error))?.first() {
        if next.is_ascii_whitespace() {
            stream.consume(1);
            continue;
        }
        let mut walk = Walk::new(sink, &place, None);
        walk.records().deserialize(&mut serde_json::Deserializer::from_reader(&mut stream)).map_err(|error| {
            let problem = json_problem(&error);
            place.error(&file, problem.split(" at column ").next().unwrap_or(&problem))
        })?;
    }
    Ok(())
}

pub(super) fn read_lines(mut source: Source, sink: &mut Sink) -> Result<()> {
    while let Some(block) = source.next_block().transpose() {
        let block = match block {
            Ok(block) => block,
            Err(error) => {
                sink.bad_record(error)?;
                continue;
            }
        };
        for (number, line) in block.lines() {
            let line = line.trim_start_matches('\u{feff}');
            if line.trim().is_empty() {
                continue;
            }
            let (place, mut parser) = (Place::default(), serde_json::Deserializer::from_str(line));
            let parsed = Walk::new(sink, &place, Some(number)).records().deserialize(&mut parser);
            if let Err(error) = parsed.and_then(|()| parser.end()) {
                place.kept()?;
                sink.bad_record(sink.error(number, json_problem(&error)))?;
            }
        }
    }
    Ok(())
}

struct Walk<'a, 'sink> {
    sink: &'a mut Sink<'sink>,
    place: &'a Place,
    /// The line, where the place does not know it.
    line: Option<usize>,
    record: Record,
}

/// The values of an object by their paths, such as `fields.body`. Those of a list are joined as paragraphs.
#[derive(Default)]
struct Record {
    values: BTreeMap<String, String>,
    path: String,
    /// Whether it is in a list of articles, so that its own lists are only its parts.
    is_listed: bool,
    has_text: bool,
    has_articles: bool,
}

/// The next value, which is either records or a field of the open one.
struct Value<'w, 'a, 'sink> {
    walk: &'w mut Walk<'a, 'sink>,
    is_record: bool,
}

impl<'a, 'sink> Walk<'a, 'sink> {
    fn new(sink: &'a mut Sink<'sink>, place: &'a Place, line: Option<usize>) -> Self {
        Self { sink, place, line, record: Record::default() }
    }

    fn records(&mut self) -> Value<'_, 'a, 'sink> {
        Value { walk: self, is_record: true }
    }

    fn line(&self) -> usize {
        self.line.unwrap_or_else(|| self.place.line())
    }

    fn members<'de, A: MapAccess<'de>>(&mut self, mut map: A) -> Result<(), A::Error> {
        let parent = self.record.path.len();
        while let Some(key) = map.next_key::<String>()? {
            if parent + key.len() > LONGEST_PATH {
                map.next_value::<IgnoredAny>()?;
                continue;
            }
            self.record.path.extend([if parent > 0 { "." } else { "" }, &key]);
            let field = Value { walk: self, is_record: false };
            if names_id(&key) {
                field.deserialize(map.next_value::<Label>()?.0).map_err(de::Error::custom)?;
            } else {
                map.next_value_seed(field)?;
            }
            self.record.path.truncate(parent);
        }
        Ok(())
    }

    fn field<E: de::Error>(&mut self, value: &str) -> Result<(), E> {
        let Record { values, path, has_text, .. } = &mut self.record;
        let path = path.trim_end_matches("[]");
        match values.get_mut(path) {
            Some(earlier) => earlier.extend(["\n\n", value]),
            None => {
                *has_text |= path != "description" && names_text(path, self.sink.reader.text_field.as_deref());
                values.insert(path.into(), value.into());
            }
        }
        if values.len() > MAX_FIELDS {
            return Err(E::custom(format!("a record is past the limit of {MAX_FIELDS} fields")));
        }
        Ok(())
    }

    fn hand_on<E: de::Error>(&mut self, line: usize, document: Result<Document>) -> Result<(), E> {
        self.record.has_articles = true;
        self.place.end_record();
        self.sink.record(line, document).map_err(|error| {
            self.place.keep(error);
            E::custom("stopped")
        })
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl Value<'_, '_, '_> {
    fn scalar<E: de::Error>(self, value: impl ToString) -> Result<(), E> {
        if self.is_record && self.walk.record.path.is_empty() {
            let line = self.walk.line();
            return self.walk.hand_on(line, Err(self.walk.sink.error(line, "a record must be an object or a string")));
        }
        self.walk.field(&value.to_string())
    }
}

impl<'de> Visitor<'de> for Value<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<(), A::Error> {
        let walk = self.walk;
        if !self.is_record {
            return walk.members(map);
        }
        let (line, is_listed) = (walk.line(), !walk.record.path.is_empty());
        let outer = std::mem::replace(&mut walk.record, Record { is_listed, ..Record::default() });
        walk.members(map)?;
        let record = std::mem::replace(&mut walk.record, outer);
        if record.has_articles && !record.has_text {
            return Ok(());
        }
        let (names, values): (Vec<&str>, Vec<&str>) =
            record.values.iter().map(|(name, value)| (name.as_str(), value.as_str())).unzip();
        let fields = Fields::of(&names, walk.sink.reader.text_field.as_deref(), |at| !values[at].is_empty());
        let document = fields.map(|fields| fields.document(|at| values[at]));
        walk.hand_on(line, document.map_err(|problem| walk.sink.error(line, problem)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Record { path, is_listed, has_text, .. } = &mut self.walk.record;
        let (name, length) = (path.to_lowercase(), path.len());
        let is_record = self.is_record || !*is_listed && !*has_text && LISTS.iter().any(|end| name.ends_with(end));
        path.push_str(if is_record { "" } else { "[]" });
        while list.next_element_seed(Value { walk: self.walk, is_record })?.is_some() {}
        self.walk.record.path.truncate(length);
        Ok(())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        let path = &self.walk.record.path;
        // Other lists of strings, such as a record's `items`, are more often labels than articles.
        if self.is_record && ["", "articles", "documents"].contains(&path.as_str()) {
            return self.walk.hand_on(self.walk.line(), Ok(Document::new(text)));
        }
        self.walk.field(text)
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.scalar("")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.scalar(value)
    }
}
