//! Turns a summary and its references into word ids.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::stem::Stemmer;
use super::words::{comparable, cut_at_first_long_sentence};
use super::{Limit, Rouge};
use crate::input::Layout;

/// The id of every reference word that the summary lacks. The summary's own words count up from 1.
pub const ABSENT: u32 = 0;

pub struct Text {
    /// The words within the limit come first.
    ids: Vec<u32>,
    within_limit: usize,
    sentences: Vec<Range<usize>>,
}

impl Text {
    pub fn words(&self) -> &[u32] {
        &self.ids[..self.within_limit]
    }

    pub fn sentences(&self) -> impl Iterator<Item = &[u32]> {
        self.sentences.iter().map(|range| &self.ids[range.clone()])
    }
}

pub struct Texts {
    pub summary: Text,
    pub references: Vec<Text>,
    /// One more than the highest id.
    pub id_count: usize,
}

/// Remembers each spelling, so that it is folded and stemmed once.
pub struct Reader<'a> {
    rouge: &'a Rouge,
    stemmer: Option<Stemmer>,
    stopwords: FxHashSet<String>,
    /// `None` for a stop word.
    spellings: FxHashMap<&'a str, Option<u32>>,
    terms: FxHashMap<String, u32>,
    /// Each term's id in the current summary; `ABSENT` between summaries.
    ids: Vec<u32>,
}

impl<'a> Reader<'a> {
    pub fn new(rouge: &'a Rouge) -> Self {
        Self {
            rouge,
            stemmer: rouge.stem.then(Stemmer::new),
            stopwords: rouge.stopwords.iter().map(|word| comparable(word)).collect(),
            spellings: FxHashMap::default(),
            terms: FxHashMap::default(),
            ids: Vec::new(),
        }
    }

    pub fn read(&mut self, summary: &'a str, references: &'a [impl AsRef<str>]) -> Texts {
        let mut summary = self.terms_of(summary);
        let mut references: Vec<Text> = references.iter().map(|text| self.terms_of(text.as_ref())).collect();
        self.ids.resize(self.terms.len(), ABSENT);
        let mut numbered = Vec::new();
        for &term in &summary.ids {
            if self.ids[term as usize] == ABSENT {
                numbered.push(term);
                self.ids[term as usize] = numbered.len() as u32;
            }
        }
        for text in references.iter_mut().chain([&mut summary]) {
            text.ids.iter_mut().for_each(|term| *term = self.ids[*term as usize]);
        }
        numbered.iter().for_each(|&term| self.ids[term as usize] = ABSENT);
        Texts { summary, references, id_count: numbered.len() + 1 }
    }

    fn terms_of(&mut self, text: &'a str) -> Text {
        let all: Vec<&str> = match self.rouge.layout {
            Layout::Lines => text.lines().collect(),
            Layout::Prose => Layout::Prose.sentences(text).into_iter().map(|range| &text[range]).collect(),
        };
        let kept = self.rouge.limit.map(|limit| limit.cut(&all, self.rouge.tokens));
        let mut ids = Vec::with_capacity(128);
        let mut sentences = self.append(kept.as_ref().unwrap_or(&all), &mut ids);
        let within_limit = ids.len();
        if let Some(Limit::Bytes(bytes)) = self.rouge.limit {
            sentences = self.append(&cut_at_first_long_sentence(&all, bytes), &mut ids);
        }
        Text { ids, within_limit, sentences }
    }

    fn append(&mut self, sentences: &[&'a str], terms: &mut Vec<u32>) -> Vec<Range<usize>> {
        let ranges = sentences.iter().map(|sentence| {
            let start = terms.len();
            terms.extend(self.rouge.tokens.words(sentence).filter_map(|spelling| self.term(spelling)));
            start..terms.len()
        });
        ranges.filter(|range| !range.is_empty()).collect()
    }

    fn term(&mut self, spelling: &'a str) -> Option<u32> {
        *self.spellings.entry(spelling).or_insert_with(|| {
            let mut word = comparable(spelling);
            if word.is_empty() || self.stopwords.contains(&word) {
                return None;
            }
            if let Some(stemmer) = &self.stemmer {
                word = stemmer.stem(word);
            }
            let next = self.terms.len() as u32;
            Some(*self.terms.entry(word).or_insert(next))
        })
    }
}
