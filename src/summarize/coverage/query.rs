//! Turns the worth of terms towards what a reader asks.

use std::ops::Range;

use super::pairs::{Pairs, Piece, distinct};
use super::uses::Uses;
use crate::summarize::story::Story;
use crate::text::{WordCache, WordList};

/// In log odds: what a pair gains if the query has it too, and if its sentences are the query's best answers.
const ASKED_PAIR: f32 = 1.1;
const RELEVANCE: f32 = 1.2;
/// An answer runs on for several sentences, so each has this share of the relevance of those beside it.
const NEIGHBOURS: f32 = 0.45;
/// The general worth underrates an answer far down its report. Relevance grows by this share of the log of its
/// position, as far as the deepest.
const DEPTH: f32 = 0.4;
const DEEPEST: usize = 20;
/// In expected uses: what a term gains from a sentence that has all of a narrow query.
const STEERING: f32 = 0.3;

/// These word a request, and are not what it is about.
const REQUESTS: WordList =
    WordList::new("describe discuss explain identify include including information note provide regarding specify");

pub(super) struct Query<'a> {
    story: &'a Story<'a>,
    pairs: &'a Pairs,
    uses: &'a Uses,
    /// Its content stems and its pairs, as far as the story has them.
    asked_stems: Vec<usize>,
    asked_pairs: Vec<usize>,
    /// For each sentence, how many of the stems it holds.
    matches: Vec<f32>,
    /// The same as a share, in which a stem counts for more the rarer it is.
    shares: Vec<f32>,
}

impl<'a> Query<'a> {
    /// `None` if the story has none of its content.
    pub fn new(text: &str, story: &'a Story, pairs: &'a Pairs, uses: &'a Uses, cache: &mut WordCache) -> Option<Self> {
        let words = cache.words(text);
        let pieces = pairs.find(&words, cache);
        let content = pieces.iter().filter(|piece| pairs.stems[piece.stem].is_content);
        let (requests, subjects): (Vec<&Piece>, Vec<&Piece>) =
            content.partition(|piece| REQUESTS.has(&words[piece.token].folded));
        let asked_stems =
            distinct(if subjects.is_empty() { requests } else { subjects }.iter().map(|piece| piece.stem));
        let asked_pairs =
            distinct(pieces.iter().filter_map(|piece| piece.pair).filter(|&pair| pairs.has_content(pair)));

        let count = story.sentences.len();
        let (mut matches, mut shares, mut whole) = (vec![0.0; count], vec![0.0; count], 0.0);
        for &stem in &asked_stems {
            let holders = distinct(uses.stems.all(stem).iter().map(|&at| uses.spots[at as usize].sentence as usize));
            let idf = (count as f32 / holders.len() as f32).ln_1p();
            whole += idf;
            for sentence in holders {
                matches[sentence] += 1.0;
                shares[sentence] += idf;
            }
        }
        shares.iter_mut().for_each(|share| *share /= whole);
        (whole > 0.0).then_some(Self { story, pairs, uses, asked_stems, asked_pairs, matches, shares })
    }

    /// How many leads hold the query, counted in shares of it.
    fn in_leads(&self) -> f32 {
        self.story.reports.iter().map(|report| self.shares[report.sentences.start]).sum()
    }

    /// For each pair, what to add to the log odds that a summary uses it.
    pub fn log_odds(&self) -> Vec<f32> {
        let density = |(matches, spots): (&f32, &Range<usize>)| matches / (spots.len() as f32 + 5.0).sqrt();
        let densities: Vec<f32> = self.matches.iter().zip(&self.uses.sentences).map(density).collect();
        let highest = densities.iter().fold(0.0, |most, density| density.max(most));
        // What the leads tell of is the story itself, which the general worth already favours.
        let untold = (1.0 - 2.0 * self.in_leads() / self.story.reports.len() as f32).max(0.0).powi(2);
        let relevance = |sentence: usize| {
            let report = &self.story.reports[self.story.sentences[sentence].report].sentences;
            let beside = [sentence.wrapping_sub(1), sentence + 1].into_iter().filter(|other| report.contains(other));
            let beside: f32 = beside.map(|other| densities[other] / highest).sum();
            let depth = 1.0 + DEPTH * (self.story.position(sentence).min(DEEPEST) as f32).ln_1p();
            RELEVANCE * untold * depth * ((densities[sentence] / highest).powi(2) + NEIGHBOURS * beside)
        };
        let relevance: Vec<f32> = (0..densities.len()).map(relevance).collect();
        let mean = |pair: usize| {
            let sentences = self.uses.pairs.all(pair).iter().map(|&at| self.uses.spots[at as usize].sentence as usize);
            sentences.map(|sentence| relevance[sentence]).sum::<f32>() / self.uses.pairs.count(pair)
        };
        let mut log_odds: Vec<f32> = (0..self.pairs.all.len()).map(mean).collect();
        self.asked_pairs.iter().for_each(|&pair| log_odds[pair] += ASKED_PAIR * untold);
        log_odds
    }

    /// For each sentence, what its terms gain outright. Better odds alone cannot lift a detail over the main event.
    pub fn steering(&self) -> impl Iterator<Item = f32> {
        let reports = self.story.reports.len() as f32;
        let holders: f32 = self.asked_stems.iter().map(|&stem| self.uses.stems.reports(stem)).sum();
        let spread = holders / self.asked_stems.len() as f32;
        // A few reports tell little, which the additions allow for.
        let breadth = (4.0 * self.in_leads() / (reports + 2.0)).max(2.5 * (spread - 1.0) / (reports + 5.0));
        self.shares.iter().map(move |share| STEERING * (1.0 - breadth).max(0.0) * share.powi(4))
    }
}
