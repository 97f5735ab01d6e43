//! Where each stem and each pair is used.

use std::ops::Range;

use super::pairs::Pairs;
use crate::summarize::story::Story;
use crate::text::Case;

/// One use of a stem, and of the pair that it ends.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub stem: u32,
    pub pair: Option<u32>,
    pub sentence: u32,
    pub report: u32,
    /// How many spots of its sentence come before it.
    pub offset: u32,
    pub is_quoted: bool,
    pub is_capitalised: bool,
    pub follows_mark: bool,
}

/// The words of a story in one row, with an index of them by stem and by pair.
pub(super) struct Uses {
    pub spots: Vec<Spot>,
    /// The spots of each sentence.
    pub sentences: Vec<Range<usize>>,
    pub stems: Index,
    pub pairs: Index,
}

impl Uses {
    pub fn new(story: &Story, pairs: &Pairs) -> Self {
        let mut spots = Vec::with_capacity(pairs.pieces.iter().map(Vec::len).sum());
        let mut sentences = Vec::with_capacity(story.sentences.len());
        for (number, (sentence, pieces)) in story.sentences.iter().zip(&pairs.pieces).enumerate() {
            sentences.push(spots.len()..spots.len() + pieces.len());
            let (mut is_quoted, mut next_token) = (false, 0);
            for (offset, piece) in pieces.iter().enumerate() {
                let marks = &sentence.words[next_token.min(piece.token)..piece.token];
                is_quoted ^= marks.iter().filter(|mark| &*mark.folded == "\"").count() % 2 == 1;
                next_token = piece.token + 1;
                spots.push(Spot {
                    stem: piece.stem as u32,
                    pair: piece.pair.map(|pair| pair as u32),
                    sentence: number as u32,
                    report: sentence.report as u32,
                    offset: offset as u32,
                    is_quoted,
                    is_capitalised: sentence.words[piece.token].case != Case::Lower,
                    follows_mark: !marks.is_empty(),
                });
            }
        }
        let stems = Index::new(pairs.stems.len(), &spots, |spot| Some(spot.stem));
        Self { pairs: Index::new(pairs.all.len(), &spots, |spot| spot.pair), stems, sentences, spots }
    }
}

/// The spots of each term.
pub(super) struct Index {
    all: Lists,
    openers: Lists,
}

impl Index {
    fn new(terms: usize, spots: &[Spot], term_of: impl Fn(&Spot) -> Option<u32>) -> Self {
        let uses = spots.iter().zip(0..).filter_map(|(spot, at)| Some((term_of(spot)? as usize, at)));
        let mut starts = vec![0; terms + 1];
        uses.clone().for_each(|(term, _)| starts[term + 1] += 1);
        (0..terms).for_each(|term| starts[term + 1] += starts[term]);
        let (mut next, mut items) = (starts.clone(), vec![0; starts[terms] as usize]);
        for (term, at) in uses {
            items[next[term] as usize] = at;
            next[term] += 1;
        }
        let (all, mut openers) = (Lists { starts, items }, Lists { starts: vec![0], items: Vec::new() });
        for term in 0..terms {
            let by_report = all.get(term).chunk_by(|&a, &b| spots[a as usize].report == spots[b as usize].report);
            openers.items.extend(by_report.map(|same| same[0]));
            openers.starts.push(openers.items.len() as u32);
        }
        Self { all, openers }
    }

    /// In the order of the story. There is at least one.
    pub fn all(&self, term: usize) -> &[u32] {
        self.all.get(term)
    }

    /// The first in each report that has the term.
    pub fn openers(&self, term: usize) -> &[u32] {
        self.openers.get(term)
    }

    pub fn count(&self, term: usize) -> f32 {
        self.all(term).len() as f32
    }

    /// How many reports have the term.
    pub fn reports(&self, term: usize) -> f32 {
        self.openers(term).len() as f32
    }
}

struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    fn get(&self, list: usize) -> &[u32] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
