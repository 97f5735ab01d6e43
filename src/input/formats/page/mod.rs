//! The article in a saved web page, without the menus, adverts and comments around it.

mod outline;

use std::ops::Range;

use self::outline::{Outline, Paragraph};
use crate::Result;
use crate::input::limits::{MAX_NESTING, MAX_PAGE_BYTES};
use crate::input::sink::Sink;
use crate::input::{Document, Source};
use crate::text::{WordList, ends_sentence};

/// What text counts for in each element around it that looks like furniture. Not nothing, as looks deceive.
const DOUBT: f64 = 0.1;
/// The share of a page's running text that makes an element the article, if the page calls it one and if not.
const NAMED_SHARE: f64 = 0.4;
const UNNAMED_SHARE: f64 = 0.9;
/// Text this long is no label, even without a stop.
const RUNNING_BYTES: usize = 120;
const SUBHEADINGS_AND_ITEMS: WordList = WordList::new("h2 h3 h4 li");

pub(super) fn read(mut source: Source, sink: &mut Sink) -> Result<()> {
    let mut page = String::new();
    while let Some(chunk) = source.next_chunk()? {
        page += &chunk;
        if page.len() > MAX_PAGE_BYTES {
            return Err(sink.error(1, format!("the page is larger than the limit of {} MB", MAX_PAGE_BYTES >> 20)));
        }
    }
    let too_deep = || sink.error(1, format!("elements are nested past the limit of {MAX_NESTING}"));
    let outline = Outline::of(&page).ok_or_else(too_deep)?;
    sink.record(1, Ok(article(outline)))
}

fn article(outline: Outline) -> Document {
    let range = article_range(&outline);
    let inside = &outline.paragraphs[range.clone()];
    let mut by_doubts = [0.0; 8];
    inside.iter().for_each(|paragraph| by_doubts[paragraph.doubts.min(7)] += weight(paragraph));
    let usual_doubts = (0..8).rev().max_by(|&a, &b| by_doubts[a].total_cmp(&by_doubts[b])).unwrap_or(0);
    let kept: Vec<&Paragraph> = inside.iter().filter(|paragraph| paragraph.doubts <= usual_doubts).collect();
    // Labels and headings belong to the article only between its sentences.
    let first = kept.iter().position(|paragraph| is_running(paragraph)).unwrap_or(kept.len());
    let last = kept.iter().rposition(|paragraph| is_running(paragraph)).map_or(first, |at| at + 1);
    let is_part = |paragraph: &&&Paragraph| {
        is_running(paragraph)
            || paragraph.link_bytes == 0
                && (SUBHEADINGS_AND_ITEMS.has(&paragraph.element)
                    || paragraph.element == "p" && paragraph.text.contains(' '))
    };
    let text: Vec<&str> = kept[first..last].iter().filter(is_part).map(|paragraph| paragraph.text.as_str()).collect();
    let time = outline.times.iter().find(|(at, _)| range.contains(at)).or(outline.times.first());
    Document {
        title: title(&outline, &range),
        date: outline.stated_date.clone().or(time.map(|(_, time)| time.clone())),
        ..Document::new(text.join("\n\n"))
    }
}

fn is_running(paragraph: &Paragraph) -> bool {
    let Paragraph { text, element, link_bytes, .. } = paragraph;
    let is_sentence = ends_sentence(text) && link_bytes * 10 < text.len() * 8;
    !["h1", "title"].contains(&element.as_str()) && (is_sentence || text.len() >= RUNNING_BYTES + 2 * link_bytes)
}

fn weight(paragraph: &Paragraph) -> f64 {
    let bytes = if is_running(paragraph) { paragraph.text.len().saturating_sub(paragraph.link_bytes) } else { 0 };
    bytes as f64 * DOUBT.powi(paragraph.doubts.min(7) as i32)
}

/// The paragraphs of the innermost element that holds enough of the running text.
fn article_range(outline: &Outline) -> Range<usize> {
    let mut before = vec![0.0];
    for paragraph in &outline.paragraphs {
        before.push(before[before.len() - 1] + weight(paragraph));
    }
    let total = before[before.len() - 1];
    let held = |range: &Range<usize>| before[range.end] - before[range.start];
    let ranges = |named: bool| {
        let containers = outline.containers.iter().filter(move |container| container.is_article || !named);
        containers.map(|container| container.paragraphs.clone())
    };
    let named =
        ranges(true).max_by(|a, b| held(a).total_cmp(&held(b))).filter(|range| held(range) > NAMED_SHARE * total);
    let unnamed = || ranges(false).find(|range| held(range) > UNNAMED_SHARE * total);
    named.or_else(unnamed).unwrap_or(0..outline.paragraphs.len())
}

/// The site's name may be an `<h1>` too, but the headline is the last one before the text.
fn title(outline: &Outline, article: &Range<usize>) -> Option<String> {
    let text_start = article.clone().find(|&at| is_running(&outline.paragraphs[at])).unwrap_or(article.end);
    let last = |name: &str| outline.paragraphs[..text_start].iter().rfind(|paragraph| paragraph.element == name);
    let shared = outline.shared_title.as_deref().filter(|title| !title.trim().is_empty());
    let heading = last("h1").map(|heading| heading.text.as_str());
    let is_headline = |heading: &&str| shared.is_none_or(|shared| shared.starts_with(heading));
    let in_tab = || last("title").and_then(|title| title.text.split(" | ").next());
    heading.filter(is_headline).or(shared).or_else(in_tab).map(Into::into)
}
