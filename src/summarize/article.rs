//! Tells an article's sentences from its furniture: headline, byline, dateline, notes and sign-offs.

use std::ops::Range;

use crate::input::{Document, Layout};
use crate::text::{WordList, ends_sentence, paragraphs};

/// No one wraps text at more characters than this.
const MAX_WRAP: usize = 160;
/// How many lines may stand above the text, for a headline, a byline and a date.
const HEAD_LINES: usize = 4;
const MAX_DATELINE_BYTES: usize = 90;

/// What only the publisher says, in lower case.
const NOTE_PHRASES: [&str; 8] = [
    "contributed to this report",
    "editor's note",
    "editor’s note",
    "attention editors",
    "all rights reserved",
    "this article",
    "optional trim",
    "click here",
];
/// What marks a note only in the last bytes of an article, since news may say it too.
const CREDIT_PHRASES: [&str; 7] = [
    "contributed to this",
    "contributed reporting",
    "reporting by",
    "editing by",
    "can be reached at",
    "writes for",
    "©",
];
const CREDITS_BYTES: usize = 400;
const MAX_PREFIXES: usize = 5;
const NOTE_LABELS: WordList = WordList::new("caption copyright correction eds editors note photo");
const PLACE_JOINERS: WordList = WordList::new("al and da de del do du el es la of on the upon");

/// The parts of a document that are news.
pub(super) struct Article<'a> {
    pub headline: Option<&'a str>,
    /// The byte ranges of the sentences of each paragraph.
    pub paragraphs: Vec<Vec<Range<usize>>>,
}

impl<'a> Article<'a> {
    pub fn of(document: &'a Document, layout: Layout) -> Self {
        let text = &document.text;
        let mut paragraphs =
            split(text, layout, |block, is_opening| without_sign_off(without_prefixes(block, is_opening)));
        let sentences = || paragraphs.iter().flatten().map(|range| &text[range.clone()]);
        let share = |accept: fn(&str) -> bool| sentences().filter(|text| accept(text)).map(str::len).sum::<usize>();
        // Headings and notices differ from the text, so a text without stops or lower case has none that can be told.
        let has_stops = share(ends_sentence) * 2 > share(|_| true);
        let is_mixed_case = share(is_shouted) * 2 < share(|_| true);
        let is_heading = |text: &str| has_stops && !ends_sentence(text) || is_mixed_case && is_shouted(text);
        let headline = document.title.as_deref().or_else(|| sentences().next().filter(|text| is_heading(text)));
        // One look at the whole text saves many at each sentence. Lines may be wrapped within a phrase.
        let lower_case = text.to_ascii_lowercase();
        let may_occur = |phrase: &&str| phrase.split(' ').all(|word| lower_case.contains(word));
        let notes: Vec<&str> = NOTE_PHRASES.into_iter().filter(may_occur).collect();
        let closing_notes = [&notes[..], &CREDIT_PHRASES].concat();
        for paragraph in &mut paragraphs {
            paragraph.retain(|range| {
                let (sentence, is_closing) =
                    (&text[range.clone()], range.start > text.len().saturating_sub(CREDITS_BYTES).max(text.len() / 2));
                !is_heading(sentence) && !is_note(sentence, if is_closing { &closing_notes } else { &notes })
            });
        }
        Self { headline, paragraphs }
    }

    /// Every sentence of a document, for when nothing else is left.
    pub fn unfiltered(document: &'a Document, layout: Layout) -> Self {
        Self { headline: None, paragraphs: split(&document.text, layout, |block, _| block) }
    }
}

/// The sentences of each block, after `trim` has cut its ends. `trim` is told whether the text has yet to begin.
fn split(text: &str, layout: Layout, trim: fn(&str, bool) -> &str) -> Vec<Vec<Range<usize>>> {
    let mut is_opening = true;
    let sentences_of = |block: Range<usize>| {
        let kept = trim(&text[block.clone()], is_opening);
        is_opening &= !ends_sentence(kept);
        let start = kept.as_ptr() as usize - text.as_ptr() as usize;
        layout.sentences(kept).into_iter().map(|range| start + range.start..start + range.end).collect()
    };
    let blocks = match layout {
        Layout::Lines => layout.sentences(text),
        Layout::Prose => blocks(text),
    };
    blocks.into_iter().map(sentences_of).collect()
}

/// The paragraphs, cut again at each line break that wrapping cannot explain.
fn blocks(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut head_lines = HEAD_LINES;
    for paragraph in paragraphs(text) {
        let lines: Vec<&str> = text[paragraph.clone()].split_inclusive('\n').collect();
        let width = |line: &str| line.trim().chars().count();
        let widest = if lines.len() > 1 { lines.iter().map(|line| width(line)).max().unwrap_or(0) } else { 0 };
        let (mut start, mut end) = (paragraph.start, paragraph.start);
        for (line, next) in lines.iter().zip(&lines[1..]) {
            end += line.len();
            let next_word = next.split_whitespace().next().unwrap_or("");
            let stops_short = head_lines > 0 && (width(line) + width(next_word)) * 10 < widest * 8;
            let goes_on = next_word.starts_with(char::is_lowercase) || line.trim_end().ends_with(',');
            if (widest > MAX_WRAP || stops_short) && !goes_on {
                found.push(start..end);
                start = end;
                head_lines = head_lines.saturating_sub(1);
            } else {
                head_lines = 0;
            }
        }
        found.push(start..paragraph.end);
        head_lines = if ends_sentence(&text[paragraph]) { 0 } else { head_lines.saturating_sub(1) };
    }
    found
}

fn is_shouted(text: &str) -> bool {
    !text.contains(char::is_lowercase) && {
        let capitals = text.chars().filter(|c| c.is_uppercase()).count();
        capitals * 2 > text.chars().filter(|c| c.is_alphabetic()).count()
    }
}

fn is_note(sentence: &str, phrases: &[&str]) -> bool {
    let has_phrase = || {
        let mut lower_case = sentence.to_ascii_lowercase();
        if lower_case.contains('\n') || !lower_case.is_ascii() {
            lower_case = lower_case.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        phrases.iter().any(|phrase| lower_case.contains(phrase))
    };
    let label = sentence.split(|c: char| c.is_whitespace() || c == ':').next().unwrap_or("");
    let after_label = &sentence[label.len()..];
    let is_labelled = after_label.starts_with(':') || after_label.trim_start().starts_with(char::is_numeric);
    let is_byline = label.eq_ignore_ascii_case("by")
        && after_label.starts_with(char::is_whitespace)
        && sentence.split_whitespace().all(|word| word == "and" || word.starts_with(char::is_uppercase))
        && sentence.split_whitespace().count() <= 7;
    is_byline || is_labelled && NOTE_LABELS.has(label) || !phrases.is_empty() && has_phrase()
}

/// A block without the bullets, tags and datelines at its start.
fn without_prefixes<'a>(block: &'a str, is_opening: bool) -> &'a str {
    let cut = |rest: &&'a str| {
        after_bullet(rest).or_else(|| after_tag(rest)).or_else(|| after_dateline(rest, is_opening)).map(str::trim_start)
    };
    std::iter::successors(Some(block.trim_start()), cut).take(1 + MAX_PREFIXES).last().unwrap_or(block)
}

/// A block without the initials of its writers, such as `(iv/kl)`, after its last sentence.
fn without_sign_off(block: &str) -> &str {
    let Some((before, last)) = block.trim_end().rsplit_once(char::is_whitespace) else { return block };
    let are_initials = |part: &str| part.len() <= 3 && part.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_sign_off = last.contains(['(', '/', '-']) && last.split(['(', ')', '/', '-']).all(are_initials);
    if is_sign_off && ends_sentence(before) { before } else { block }
}

fn after_bullet(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(['-', '_', '*', '•', '–', '—', '#', '>']);
    let is_minus = text.len() - rest.len() == 1 && rest.starts_with(char::is_numeric);
    (rest.len() < text.len() && !is_minus).then_some(rest)
}

/// What follows a tag such as `(CNN)` or `(Begin optional trim)`.
fn after_tag(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('(')?;
    let close = inside.bytes().take(30).position(|byte| byte == b')')?;
    let rest = &inside[close + 1..];
    (!rest.trim_start().starts_with(|c: char| c.is_lowercase() || c == ',')).then_some(rest)
}

/// What follows a dateline such as `OSLO, May 3 (Reuters) -`.
fn after_dateline(text: &str, is_opening: bool) -> Option<&str> {
    let (at, mark) = text.char_indices().take_while(|&(at, _)| at < MAX_DATELINE_BYTES).find(|&(at, c)| match c {
        '_' | '—' | '–' | ':' => true,
        '-' => text[at..].starts_with("--") || text[..at].ends_with(|c: char| c.is_whitespace() || c == ')'),
        _ => false,
    })?;
    let (place, rest) = (text[..at].trim_end(), text[at..].trim_start_matches(mark));
    let is_place = |word: &str| !word.starts_with(char::is_lowercase) || PLACE_JOINERS.has(word);
    if !place.starts_with(char::is_alphabetic) || !place.split_whitespace().all(is_place) {
        return None;
    }
    let first_word =
        place.split(|c: char| c.is_whitespace() || c == ',' || c == '(').find(|word| word.len() > 2).unwrap_or("");
    let has_agency = place.ends_with(')');
    let stands_out = is_shouted(first_word) && rest.contains(char::is_lowercase);
    // A sentence that opens with a name and an aside has a second dash.
    let is_aside =
        || rest.split(". ").next().is_some_and(|sentence| sentence.contains(&text[at..text.len() - rest.len()]));
    let is_short = place.split_whitespace().count() <= 3 && !place.contains(char::is_numeric);
    let opens_plainly = is_opening && mark != ':' && is_short && place.starts_with(char::is_uppercase) && !is_aside();
    let is_dateline = (has_agency || stands_out && (is_opening || mark != ':') || opens_plainly)
        && (has_agency || !rest.trim_start().starts_with(char::is_lowercase))
        && !(text[..at].ends_with(char::is_numeric) && rest.starts_with(char::is_numeric))
        && !(mark == ':' && NOTE_LABELS.has(first_word))
        && !is_note(place, &NOTE_PHRASES);
    is_dateline.then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn news(text: &str) -> Vec<&str> {
        let document = Document::new(text);
        Article::of(&document, Layout::Prose).paragraphs.into_iter().flatten().map(|range| &text[range]).collect()
    }

    #[test]
    fn datelines_are_cut() {
        for dateline in [
            "PORT ESK, Tarn (AP) _ ",
            "PORT ESK, March 13 (Xinhua)--",
            "Port Esk (Reuters) - ",
            "(CNN) -- ",
            "DAM-FUND _ ESK, N.J. _ ",
            "Port Esk — ",
            "PORT ESK: ",
            "PORT\u{a0}ESK\u{a0}-\u{a0}",
        ] {
            assert_eq!(news(&format!("{dateline}The dam held.")), ["The dam held."], "{dateline}");
        }
        assert_eq!(news("PORT ESK (AP) _ THE DAM HELD."), ["THE DAM HELD."]);
    }

    #[test]
    fn what_only_looks_like_a_dateline_stays() {
        for sentence in [
            "NASA -- the space agency -- had no rocket.",
            "Ida Voss -- Tarn's mayor -- left.",
            "THE DAM -- BUILT IN 1950 -- HELD.",
            "Tarn won 3-1 at 10:30.",
            "Ida Voss, who writes for the Esk Post, was freed.",
            "-3 degrees is cold.",
        ] {
            assert_eq!(news(sentence), [sentence]);
        }
    }

    #[test]
    fn headings_bylines_and_notes_are_left_out() {
        let text = "Dam holds\nBy Ida Voss\nThe dam at Port Esk held through the night, said Mayor\nKarl Lind.\n\n\
                    What comes next\n\n(STORY CAN END HERE.)\n\nRepairs begin in May. (iv/kl)\n\n\
                    EDITOR'S NOTE: Ida Voss covers dams.\n\nOlaf Berg contributed to\nthis report.";
        assert_eq!(
            news(text),
            ["The dam at Port Esk held through the night, said Mayor\nKarl Lind.", "Repairs begin in May."]
        );
        assert_eq!(Article::of(&Document::new(text), Layout::Prose).headline, Some("Dam holds"));
    }
}
