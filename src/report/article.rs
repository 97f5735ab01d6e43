//! The articles that a page quotes, and the places of the quotations in them.

use std::ops::Range;

use crate::input::{Document, Id};
use crate::summarize::SummarySentence;
use crate::text::{ends_sentence, paragraphs};

/// A story's documents, and those of their texts that have been quoted so far.
pub(super) struct Sources<'a> {
    documents: &'a [Document],
    pub articles: Vec<Article<'a>>,
    places_found: usize,
}

pub(super) struct Article<'a> {
    pub document: &'a Document,
    /// The document's text or its translation.
    pub text: &'a str,
    /// The number and the byte range of each quoted sentence.
    places: Vec<(usize, Range<usize>)>,
}

/// A stretch of a paragraph, which has a number if it is quoted.
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub place: Option<usize>,
}

pub(super) struct Paragraph<'a> {
    pub text: &'a str,
    pub pieces: Vec<Piece<'a>>,
}

impl<'a> Sources<'a> {
    pub fn new(documents: &'a [Document]) -> Self {
        Self { documents, articles: Vec::new(), places_found: 0 }
    }

    /// The number of a sentence's place, unless no document has it. Ids may repeat, so the text must agree too.
    pub fn place(&mut self, sentence: &SummarySentence) -> Option<usize> {
        let is_named = |(number, document): &(usize, &Document)| {
            *document.id.as_ref().unwrap_or(&Id::Number((*number).into())) == sentence.document
        };
        let named = self.documents.iter().enumerate().filter(is_named).map(|(_, document)| document);
        let mut texts = named.flat_map(|document| {
            [&document.text].into_iter().chain(&document.translation).map(move |text| (document, text.as_str()))
        });
        let (document, text, start) = texts.find_map(|(document, text)| {
            let (start, _) = text.char_indices().nth(sentence.start)?;
            text[start..].starts_with(&sentence.source).then_some((document, text, start))
        })?;
        let known = self.articles.iter().position(|article| std::ptr::eq(article.text, text));
        let article = known.unwrap_or_else(|| {
            self.articles.push(Article { document, text, places: Vec::new() });
            self.articles.len() - 1
        });
        let places = &mut self.articles[article].places;
        let at = places.partition_point(|(_, range)| range.start < start);
        if places.get(at).is_none_or(|(_, range)| range.start != start) {
            places.insert(at, (self.places_found, start..start + sentence.source.len()));
            self.places_found += 1;
        }
        Some(places[at].0)
    }
}

impl<'a> Article<'a> {
    pub fn is_translation(&self) -> bool {
        !std::ptr::eq(self.text, self.document.text.as_str())
    }

    pub fn paragraphs(&self) -> Vec<Paragraph<'a>> {
        let mut places = self.places.iter().peekable();
        let (mut found, mut at) = (Vec::new(), 0);
        for end in self.paragraph_ends() {
            let (start, mut pieces) = (at, Vec::new());
            while let Some((number, range)) = places.next_if(|(_, range)| range.start < end.max(at)) {
                let (from, to) = (range.start.max(at), range.end.max(at));
                pieces.push(Piece { text: &self.text[at..from], place: None });
                pieces.push(Piece { text: &self.text[from..to], place: Some(*number) });
                at = to;
            }
            pieces.push(Piece { text: &self.text[at..end.max(at)], place: None });
            at = end.max(at);
            found.push(Paragraph { text: &self.text[start..at], pieces });
        }
        found.retain(|paragraph| !paragraph.text.trim().is_empty());
        found
    }

    /// Where a text has no blank lines, each line that ends a sentence ends a paragraph.
    fn paragraph_ends(&self) -> Vec<usize> {
        let mut ends: Vec<usize> = paragraphs(self.text).iter().map(|range| range.end).collect();
        if ends.len() == 1 {
            let line_ends = self.text.match_indices('\n').map(|(at, _)| at);
            ends = line_ends.filter(|&at| ends_sentence(&self.text[..at])).collect();
        }
        ends.push(self.text.len());
        ends
    }
}
