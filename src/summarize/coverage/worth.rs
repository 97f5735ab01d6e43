//! The worth of a story's terms, given what the reader asks and already knows.

use std::cell::OnceCell;
use std::sync::Arc;

use super::evidence::Evidence;
use super::pairs::{Pairs, Piece, distinct};
use super::query::Query;
use super::uses::Uses;
use super::weights::chance;
use crate::summarize::content::{Content, Pool};
use crate::summarize::lsa::Lsa;
use crate::summarize::standing::Standing;
use crate::summarize::story::{Sentence, Story};
use crate::summarize::summarizer::{Focus, Settings};
use crate::summarize::terms::Terms;
use crate::text::{Meaning, Word, WordCache, is_figure};

/// The worth of a pair that every summary would have.
pub(super) const UNIT: f32 = 10_000.0;
/// The worth of a content stem that every report has, as a share of that.
const STEM_WORTH: f32 = 0.01;
/// A budget raises every chance as the length of the references does in learning, up to this many times 100 words.
const MOST_LENGTHS: f32 = 3.0;
/// Most sentences share the story's commonest pairs, so a pair adds no more than this to a sentence's promise.
const MOST_PROMISE: i32 = UNIT as i32 / 4;
/// The share of its worth that a term keeps once it is known.
const KNOWN_SHARE: f32 = 0.15;
/// A sentence says nothing new if one known sentence has this share of its content, or all together of its pairs.
const MOSTLY_KNOWN: f32 = 0.7;

/// Terms are numbered: first the pairs, and then the stems.
pub(in crate::summarize) struct Coverage<'a> {
    pub(super) story: &'a Story<'a>,
    settings: &'a Settings,
    pairs: Pairs,
    /// Gives the terms of TSR lines.
    lsa: OnceCell<Lsa<'a>>,
    pub(super) worth: Vec<[i32; 2]>,
    /// For each sentence, whether it is known or only a translation.
    pub(super) is_barred: Vec<bool>,
    /// Whether the reader knows the story already.
    pub(super) is_sequel: bool,
    /// Whether some sentence has a term of the query.
    pub answers_query: bool,
}

impl<'a> Coverage<'a> {
    pub fn new(story: &'a Story, settings: &'a Settings, focus: Focus, cache: &mut WordCache) -> Self {
        let pairs = Pairs::new(story, cache);
        let uses = Uses::new(story, &pairs);
        let mut log_odds = settings.coverage.log_odds(&pairs, &Evidence::new(story, &pairs, &uses, cache));
        let query = focus.query.and_then(|text| Query::new(text, story, &pairs, &uses, cache));
        if let Some(query) = &query {
            shift(&mut log_odds, &query.log_odds());
        }
        let length = (settings.words as f32 / 100.0).clamp(1.0, MOST_LENGTHS).ln();
        let of_pair = |[first, second]: [f32; 2]| [first, first.min(second)].map(|odds| chance(odds + length));
        let of_stem = |stem: usize| {
            let spread = uses.stems.reports(stem) / story.reports.len() as f32;
            [f32::from(pairs.stems[stem].is_content) * STEM_WORTH * spread, 0.0]
        };
        let worth: Vec<[f32; 2]> =
            log_odds.into_iter().map(of_pair).chain((0..pairs.stems.len()).map(of_stem)).collect();

        let mut steering = vec![0.0_f32; worth.len()];
        for (pieces, gain) in pairs.pieces.iter().zip(query.iter().flat_map(Query::steering)) {
            terms_of(&pairs, pieces).for_each(|term| steering[term] = steering[term].max(gain));
        }
        let steered =
            |([first, second], gain): ([f32; 2], f32)| [first + gain, second].map(|worth| (worth * UNIT).ceil() as i32);
        let (worth, answers_query) = (worth.into_iter().zip(steering).map(steered).collect(), query.is_some());
        let is_barred = story.sentences.iter().map(|sentence| sentence.standing == Standing::Translated).collect();
        let mut coverage = Self {
            story,
            settings,
            pairs,
            lsa: OnceCell::new(),
            worth,
            is_barred,
            is_sequel: !focus.known.is_empty(),
            answers_query,
        };
        // Known articles without text have told nothing.
        if let Ok(known) = Story::new(focus.known, settings.layout, cache) {
            coverage.discount(&known, cache);
        }
        coverage
    }

    /// Leaves out the sentences that `known` has told, and lowers the worth of its terms.
    fn discount(&mut self, known: &Story, cache: &mut WordCache) {
        let mut is_told = vec![false; self.worth.len()];
        let mut tellers = vec![Vec::new(); self.pairs.stems.len()];
        for (number, sentence) in known.sentences.iter().enumerate() {
            let pieces = self.pairs.find(&sentence.words, cache);
            terms_of(&self.pairs, &pieces).for_each(|term| is_told[term] = true);
            self.content(pieces.iter()).into_iter().for_each(|stem| tellers[stem as usize].push(number));
        }
        for (worth, _) in self.worth.iter_mut().zip(&is_told).filter(|(_, is_told)| **is_told) {
            *worth = worth.map(|worth| (worth as f32 * KNOWN_SHARE) as i32);
        }
        let is_known = |(pieces, sentence): (&Vec<Piece>, &Sentence)| {
            let content = self.content(pieces.iter());
            let mut sharers: Vec<usize> = content.iter().flat_map(|&stem| &tellers[stem as usize]).copied().collect();
            sharers.sort_unstable();
            let runs = || sharers.chunk_by(|a, b| a == b);
            let most_shared = runs().map(<[usize]>::len).max().unwrap_or(0);
            let told_pairs = pieces.iter().filter(|piece| piece.pair.is_some_and(|pair| is_told[pair])).count();
            let is_most = |part: usize, whole: usize| part > 0 && part as f32 >= MOSTLY_KNOWN * whole as f32;
            let mut closest = runs().filter(|run| run.len() == most_shared).map(|run| &known.sentences[run[0]]);
            (is_most(most_shared, content.len()) || is_most(told_pairs, pieces.len().saturating_sub(1)))
                && closest.any(|old| !revises(&sentence.words, &old.words))
        };
        let sentences = self.pairs.pieces.iter().zip(&self.story.sentences);
        self.is_barred = sentences.zip(&self.is_barred).map(|(sentence, &was)| was || is_known(sentence)).collect();
    }

    pub fn is_all_known(&self) -> bool {
        !self.is_barred.contains(&false)
    }

    fn content<'p>(&self, pieces: impl Iterator<Item = &'p Piece>) -> Vec<u32> {
        distinct(pieces.filter(|piece| self.pairs.stems[piece.stem].is_content).map(|piece| piece.stem as u32))
    }

    /// The terms and the content stems of the tokens `kept` of a sentence. Words that a cut brings together may pair.
    pub(super) fn terms_kept(&self, sentence: usize, kept: &[usize]) -> (Vec<u32>, Vec<u32>) {
        let pieces = self.pairs.pieces[sentence].iter().filter(|piece| kept.binary_search(&piece.token).is_ok());
        let pairs = pieces.clone().zip(pieces.clone().skip(1)).filter_map(|(a, b)| self.pairs.pair(a.stem, b.stem));
        let content = self.content(pieces);
        let stems = content.iter().map(|&stem| self.pairs.all.len() as u32 + stem);
        (distinct(pairs.map(|pair| pair as u32)).into_iter().chain(stems).collect(), content)
    }

    /// How likely some form of a sentence is to be chosen.
    pub(super) fn promise(&self, sentence: usize) -> i64 {
        let pieces = &self.pairs.pieces[sentence];
        let pairs = distinct(pieces.iter().filter_map(|piece| piece.pair));
        let worth: f32 = pairs.into_iter().map(|pair| self.worth[pair][0].min(MOST_PROMISE) as f32).sum();
        (worth / (pieces.len() as f32).powf(0.9)) as i64
    }

    /// For each token, half the worth of the pairs that it is in, with that of its stem.
    pub(super) fn token_worth(&self, sentence: usize) -> Vec<f32> {
        let mut worth = vec![0.0; self.story.sentences[sentence].words.len()];
        let pieces = &self.pairs.pieces[sentence];
        for (at, piece) in pieces.iter().enumerate() {
            let pairs = [piece.pair, pieces.get(at + 1).and_then(|next| next.pair)].into_iter().flatten();
            let own = self.worth[self.pairs.all.len() + piece.stem][0];
            worth[piece.token] += (pairs.map(|pair| self.worth[pair][0] / 2).sum::<i32>() + own) as f32 / UNIT;
        }
        worth
    }

    fn lsa(&self) -> &Lsa<'a> {
        self.lsa.get_or_init(|| Lsa::new(self.story, &self.settings.lsa))
    }
}

/// For summaries that are made one line at a time.
impl Content for Coverage<'_> {
    fn terms(&self) -> &Terms<'_> {
        self.lsa().terms()
    }

    fn salience(&self) -> Vec<f64> {
        self.lsa().salience()
    }

    fn pool(&self) -> Box<dyn Pool + '_> {
        let mut pool = Uncovered { coverage: self, is_covered: vec![false; self.worth.len()], scores: Vec::new() };
        pool.score();
        Box::new(pool)
    }
}

/// The sentences by what each would add to those taken.
struct Uncovered<'a, 's> {
    coverage: &'a Coverage<'s>,
    is_covered: Vec<bool>,
    scores: Vec<f64>,
}

impl Uncovered<'_, '_> {
    fn score(&mut self) {
        let Coverage { pairs, worth, is_barred, .. } = self.coverage;
        let score = |(pieces, &is_barred): (&Vec<Piece>, &bool)| {
            let new = terms_of(pairs, pieces).filter(|&term| !self.is_covered[term]);
            let gain = new.map(|term| f64::from(worth[term][0])).sum::<f64>() / (pieces.len().max(1) as f64).sqrt();
            if is_barred { f64::NEG_INFINITY } else { gain }
        };
        self.scores = pairs.pieces.iter().zip(is_barred).map(score).collect();
    }
}

impl Pool for Uncovered<'_, '_> {
    fn scores(&self) -> &[f64] {
        &self.scores
    }

    fn take(&mut self, sentence: usize) {
        let pairs = &self.coverage.pairs;
        terms_of(pairs, &pairs.pieces[sentence]).for_each(|term| self.is_covered[term] = true);
        self.score();
    }
}

/// Whether a sentence that is mostly an old one has a new figure, or says yes where that said no.
fn revises(new: &[Arc<Word>], old: &[Arc<Word>]) -> bool {
    let is_no =
        |word: &&Arc<Word>| matches!(word.meaning, Some(Meaning::Negation | Meaning::ClauseNegation | Meaning::Denial));
    let is_new_figure = |word: &Arc<Word>| is_figure(&word.folded) && old.iter().all(|old| old.folded != word.folded);
    new.iter().any(is_new_figure) || new.iter().filter(is_no).count() != old.iter().filter(is_no).count()
}

/// Adds `changes` less their mean, as a query moves worth between pairs and makes a summary no longer.
fn shift(log_odds: &mut [[f32; 2]], changes: &[f32]) {
    let chances = log_odds.iter().map(|odds| chance(odds[0])).zip(changes);
    let (sum, whole) =
        chances.fold((0.0, f32::MIN_POSITIVE), |sums, (chance, change)| (sums.0 + chance * change, sums.1 + chance));
    log_odds.iter_mut().zip(changes).for_each(|(odds, change)| *odds = odds.map(|odds| odds + change - sum / whole));
}

fn terms_of(pairs: &Pairs, pieces: &[Piece]) -> impl Iterator<Item = usize> {
    pieces.iter().flat_map(|piece| piece.pair.into_iter().chain([pairs.all.len() + piece.stem]))
}
