//! What a story shows about each pair of stems: how widely, how early and in what sentences it is used.

use std::ops::Range;

use super::pairs::Pairs;
use super::reports::{OF_REPORT, Reports};
use super::uses::{Index, Spot, Uses};
use crate::summarize::centroid::{Centroid, CentroidSettings};
use crate::summarize::content::Content;
use crate::summarize::lsa::{Lsa, LsaSettings};
use crate::summarize::story::Story;
use crate::summarize::terms::TermKind;
use crate::text::{DAYS, Word, WordCache, WordList};

const OF_USE: usize = 15 + OF_REPORT;
const OF_SENTENCE: usize = 12;
const OF_SPOT: usize = 7;
pub(super) const OF_STEM: usize = OF_USE + 12;
/// A pair's own features.
pub(super) const OF_PAIR: usize = OF_USE + OF_SENTENCE + OF_SPOT + 13;
pub(super) const FEATURES: usize = OF_PAIR + 2 * OF_STEM;

const LSA_RANK: usize = 3;
/// Counts are scaled to a story of this many reports, so that weights serve stories of any size.
const USUAL_REPORTS: f32 = 10.0;
const USUAL_WORDS: f32 = 5000.0;
const OPENING_SENTENCES: usize = 3;

const SPEECH: WordList = WordList::new("according added reported said say saying says told");
const NUMBERS: WordList = WordList::new(
    "billion dozen eight eleven five four hundred million nine one seven six ten thousand three twelve two",
);
const TALK: WordList = WordList::new("i my our us we you");
const FORECASTS: WordList = WordList::new("will would");

/// What a stem adds to the sentences that hold it.
#[derive(Clone, Copy)]
struct Stem {
    is_content: bool,
    is_speech: bool,
    is_talk: bool,
    is_forecast: bool,
    /// How widely it is used, from 0 for one report to nearly 1 for all.
    spread: f32,
    /// Its count as a share of the commonest content stem's.
    frequency: f32,
    /// How often it is in leads and headlines.
    prominence: f32,
}

/// Where a sentence stands in its report, and what it is like.
#[derive(Clone, Copy)]
struct Sentence {
    position: usize,
    /// Its centroid score, from the six features of that method.
    centrality: f32,
    /// How widely its pairs are used.
    support: f32,
    /// The share of its content that it is the first to tell, and that other reports then take up.
    news: f32,
    traits: [f32; OF_SENTENCE],
}

pub(super) struct Evidence<'a> {
    pairs: &'a Pairs,
    uses: &'a Uses,
    reports: Reports,
    sentences: Vec<Sentence>,
    /// How often the headlines have each pair.
    headlines: Vec<f32>,
    /// How often each pair's stems stand with one word between, with two or three, and near in the other order.
    near_misses: Vec<[f32; 3]>,
    /// For each spot, the spread of its stem, and that of its pair.
    spreads: Vec<[f32; 2]>,
    /// The log of the story's length, within the range that weights are learned on.
    size: f32,
    pub stem_features: Vec<[f32; OF_STEM]>,
}

impl<'a> Evidence<'a> {
    pub fn new(story: &Story, pairs: &'a Pairs, uses: &'a Uses, cache: &mut WordCache) -> Self {
        let (mut stem_headlines, mut headlines) = (vec![0.0; pairs.stems.len()], vec![0.0; pairs.all.len()]);
        for piece in story.reports.iter().flat_map(|report| pairs.find(&report.headline, cache)) {
            stem_headlines[piece.stem] += 1.0;
            piece.pair.into_iter().for_each(|pair| headlines[pair] += 1.0);
        }
        let settings = CentroidSettings::default();
        let sentence = |(number, centrality): (usize, f64)| Sentence {
            position: story.position(number),
            centrality: centrality as f32,
            support: 0.0,
            news: 0.0,
            traits: [0.0; OF_SENTENCE],
        };
        // Bigrams would cost time, and tell nothing that the pairs do not.
        let centrality =
            Centroid::over(&[TermKind::Unigrams, TermKind::Names], story, &settings, None).scores(&settings.weights);
        let mut evidence = Self {
            pairs,
            uses,
            reports: Reports::new(story, pairs, uses),
            sentences: centrality.into_iter().enumerate().map(sentence).collect(),
            headlines,
            near_misses: near_misses(pairs, uses),
            spreads: Vec::new(),
            size: (uses.spots.len() as f32 / USUAL_WORDS).ln().clamp(-3.0, 1.5),
            stem_features: Vec::new(),
        };
        evidence.describe_stems(story, &stem_headlines);
        evidence.describe_sentences(&evidence.stems(&stem_headlines));
        evidence
    }

    fn report_count(&self) -> f32 {
        self.reports.traits.len() as f32
    }

    fn damped(&self, count: f32) -> f32 {
        (count * (USUAL_REPORTS / self.report_count())).sqrt()
    }

    fn spread(&self, index: &Index, term: usize) -> f32 {
        ((index.reports(term) - 1.0) / self.report_count()).sqrt()
    }

    fn place(&self, at: u32) -> (&Spot, &Sentence) {
        let spot = &self.uses.spots[at as usize];
        (spot, &self.sentences[spot.sentence as usize])
    }

    /// What stems and pairs have alike.
    fn use_features(&self, index: &Index, term: usize, headlines: f32) -> [f32; OF_USE] {
        let (mut by_report, mut traits, mut earliest) = ([0.0; 3], [0.0; OF_REPORT], 0.0_f32);
        for (spot, sentence) in index.openers(term).iter().map(|&at| self.place(at)) {
            let (position, earliness) = (sentence.position, 1.0 / (sentence.position + 1) as f32);
            add(&mut by_report, [f32::from(position == 0), f32::from(position < OPENING_SENTENCES), earliness]);
            add(&mut traits, self.reports.traits[spot.report as usize]);
            earliest = earliest.max(earliness);
        }
        let (all, mut by_use, mut most_central) = (index.all(term), [0.0; 3], 0.0_f32);
        for (spot, sentence) in all.iter().map(|&at| self.place(at)) {
            let offset = spot.offset as f32 / self.uses.sentences[spot.sentence as usize].len() as f32;
            add(&mut by_use, [f32::from(spot.is_quoted), offset, sentence.centrality]);
            most_central = most_central.max(sentence.centrality);
        }
        let (count, reports, [leads, openings, earliness]) = (index.count(term), index.reports(term), by_report);
        let counts = [reports, traits[0], leads, openings, earliness, headlines.min(self.report_count())];
        let time = |at: u32| (self.place(at).0.report + 1) as f32 / self.report_count();
        joined(&[
            &counts.map(|count| self.damped(count)),
            &traits.map(|sum| sum / reports),
            &by_use.map(|sum| sum / count),
            &[self.damped(count).sqrt(), 1.0 / count, earliest, most_central, time(all[0]), time(all[all.len() - 1])],
        ])
    }

    fn describe_stems(&mut self, story: &Story, headlines: &[f32]) {
        let settings = LsaSettings { rank: LSA_RANK, terms: vec![TermKind::Unigrams], ..LsaSettings::default() };
        let lsa = Lsa::new(story, &settings);
        let salience = lsa.salience();
        let most_salient = salience.iter().fold(f64::MIN_POSITIVE, |most, &value| most.max(value));
        let mut followers = vec![0.0; self.pairs.stems.len()];
        self.pairs.all.iter().for_each(|&[first, _]| followers[first] += 1.0);
        let index = &self.uses.stems;
        let features = |stem: usize| {
            let (word, count): (&Word, f32) = (&self.pairs.stems[stem], index.count(stem));
            let spots = index.all(stem).iter().map(|&at| self.place(at).0);
            let capitals = spots.filter(|spot| spot.is_capitalised && spot.offset > 0).count();
            let is_number = word.folded.starts_with(char::is_numeric);
            let is_year = word.folded.len() == 4 && matches!(word.folded.parse(), Ok(1900..2100_u32));
            let [is_day, is_speech, is_spelled] = [DAYS, SPEECH, NUMBERS].map(|list| list.has(&word.folded));
            joined(&[
                // Where a stop word is used says nothing about the story.
                &if word.is_content { self.use_features(index, stem, headlines[stem]) } else { [0.0; OF_USE] },
                &[word.is_content, is_number, is_year, is_day, is_speech, is_spelled].map(f32::from),
                &[
                    lsa.terms().unigram(word).map_or(0.0, |term| (salience[term] / most_salient) as f32),
                    capitals as f32 / count,
                    word.stem.chars().count().min(10) as f32 / 10.0,
                    followers[stem] / count,
                    if word.is_content { (count / index.reports(stem)).ln() } else { 0.0 },
                    if word.is_content { 0.0 } else { self.damped(count).sqrt() },
                ],
            ])
        };
        self.stem_features = (0..self.pairs.stems.len()).map(features).collect();
    }

    fn stems(&self, headlines: &[f32]) -> Vec<Stem> {
        let (index, words) = (&self.uses.stems, &self.pairs.stems);
        let content = (0..words.len()).filter(|&stem| words[stem].is_content);
        let commonest = content.fold(1.0, |most, stem| index.count(stem).max(most));
        let describe = |stem: usize| {
            let (word, weight) = (&words[stem], f32::from(words[stem].is_content));
            let leads = index.openers(stem).iter().filter(|&&at| self.place(at).1.position == 0).count();
            Stem {
                is_content: word.is_content,
                is_speech: SPEECH.has(&word.folded),
                is_talk: TALK.has(&word.folded),
                is_forecast: FORECASTS.has(&word.folded),
                spread: weight * self.spread(index, stem),
                frequency: weight * index.count(stem) / commonest,
                prominence: weight
                    * (self.damped(leads as f32) + self.damped(headlines[stem].min(self.report_count()))),
            }
        };
        (0..words.len()).map(describe).collect()
    }

    fn describe_sentences(&mut self, stems: &[Stem]) {
        let uses = self.uses;
        let of_pair = |pair: usize| f32::from(self.pairs.has_content(pair)) * self.spread(&uses.pairs, pair);
        let of_pairs: Vec<f32> = (0..self.pairs.all.len()).map(of_pair).collect();
        let spreads =
            |spot: &Spot| [stems[spot.stem as usize].spread, spot.pair.map_or(0.0, |pair| of_pairs[pair as usize])];
        self.spreads = uses.spots.iter().map(spreads).collect();

        let mut last_reports = vec![None; stems.len()];
        for (sentence, range) in self.sentences.iter_mut().zip(&uses.sentences) {
            let (mut sums, mut signs, mut frequency) = ([0.0; 7], [false; 4], 0.0_f32);
            for (spot, &[spread, support]) in uses.spots[range.clone()].iter().zip(&self.spreads[range.clone()]) {
                let stem = &stems[spot.stem as usize];
                let last_report = last_reports[spot.stem as usize].replace(spot.report);
                let is_new = stem.is_content && last_report != Some(spot.report);
                let [content, capital, new, news] =
                    [stem.is_content, spot.is_capitalised, is_new, last_report.is_none() && spread > 0.0]
                        .map(f32::from);
                add(&mut sums, [content, capital, new, news, spread, support, stem.prominence]);
                let has = [spot.is_quoted, stem.is_speech, stem.is_talk, stem.is_forecast];
                signs = std::array::from_fn(|at| signs[at] | has[at]);
                frequency = frequency.max(stem.frequency);
            }
            let (length, [content, capitals, new, news, spread, support, prominence]) =
                (range.len().max(1) as f32, sums);
            (sentence.support, sentence.news) = (2.0 * support / (length + 3.0), 2.0 * news / (content + 1.0));
            sentence.traits = joined(&[
                &signs.map(f32::from),
                &[sentence.support, frequency, length.min(60.0) / 30.0, new / (content + 1.0)],
                &[2.0 * content / length, 3.0 * capitals / length],
                &[2.0 * spread / (content + 2.0), prominence / (content + 2.0)],
            ]);
        }
    }

    /// What stands around the use of a pair that ends `at`.
    fn spot_features(&self, at: usize, sentence: &Range<usize>) -> [f32; OF_SPOT] {
        let spot = &self.uses.spots[at];
        let (before, after) = (&self.spreads[sentence.start..at - 1], &self.spreads[at + 1..sentence.end]);
        [
            self.spreads[at - 1][1],
            after.first().map_or(0.0, |spreads| spreads[1]),
            before.iter().rev().take(3).map(|spreads| spreads[0]).sum::<f32>() / 1.5,
            after.iter().take(3).map(|spreads| spreads[0]).sum::<f32>() / 1.5,
            spot.offset.min(30) as f32 / 15.0,
            f32::from(spot.follows_mark),
            f32::from(spot.is_capitalised && self.uses.spots[at - 1].is_capitalised),
        ]
    }

    pub fn pair_features(&self, pair: usize) -> [f32; OF_PAIR] {
        let Uses { spots, stems, pairs: index, .. } = self.uses;
        let (mut of_sentences, mut of_spots) = ([0.0; OF_SENTENCE], [0.0; OF_SPOT]);
        // A bit for each stem before it, and after it. Articles that copy each other repeat a pair in one setting.
        let (mut before, mut after, mut support, mut news) = (0_u32, 0_u32, 0.0_f32, 0.0_f32);
        for &at in index.all(pair) {
            let (spot, sentence) = self.place(at);
            let (at, range) = (at as usize, &self.uses.sentences[spot.sentence as usize]);
            add(&mut of_sentences, sentence.traits);
            add(&mut of_spots, self.spot_features(at, range));
            let bit = |at: usize| if range.contains(&at) { 1 << (spots[at].stem % 32) } else { 1 };
            (before, after) = (before | bit(at.wrapping_sub(2)), after | bit(at + 1));
            (support, news) = (support.max(sentence.support), news.max(sentence.news));
        }
        let (count, [first, second]) = (index.count(pair), self.pairs.all[pair]);
        joined(&[
            &self.use_features(index, pair, self.headlines[pair]),
            &of_sentences.map(|sum| sum / count),
            &of_spots.map(|sum| sum / count),
            &self.near_misses[pair].map(|count| self.damped(count).sqrt()),
            &[before, after].map(|bits| self.damped(bits.count_ones() as f32)),
            &[support, news, count / stems.count(first), count / stems.count(second)],
            &[stems.reports(first).min(stems.reports(second)) / self.report_count()],
            &[1.0 / self.report_count(), self.size / 2.0, 4.0 * self.reports.coherence.min(0.6)],
        ])
    }

    /// Its own features, and then those of its two stems.
    pub fn features(&self, pair: usize) -> [f32; FEATURES] {
        let [first, second] = self.pairs.all[pair];
        joined(&[&self.pair_features(pair), &self.stem_features[first], &self.stem_features[second]])
    }
}

/// A summary may put side by side what the articles mostly keep a little apart.
fn near_misses(pairs: &Pairs, uses: &Uses) -> Vec<[f32; 3]> {
    let mut counts = vec![[0.0; 3]; pairs.all.len()];
    // While a stem has its turn, each that follows it somewhere holds it and their pair, which saves looking pairs up.
    let mut partners = vec![(usize::MAX, 0); pairs.stems.len()];
    for stem in 0..pairs.stems.len() {
        let spots = uses.stems.all(stem).iter().map(|&at| at as usize);
        for at in spots.clone() {
            let next = uses.spots.get(at + 1).and_then(|next| Some((next.stem, next.pair?)));
            next.into_iter().for_each(|(next, pair)| partners[next as usize] = (stem, pair as usize));
        }
        for at in spots {
            let sentence = &uses.sentences[uses.spots[at].sentence as usize];
            let mut count = |near: Range<usize>, kind: usize| {
                for other in &uses.spots[near.start.min(sentence.end)..near.end.min(sentence.end)] {
                    let (partner, pair) = partners[other.stem as usize];
                    if partner == stem {
                        counts[pair][kind] += 1.0;
                    }
                }
            };
            count(at + 2..at + 3, 0);
            count(at + 3..at + 5, 1);
            count(at.saturating_sub(3).max(sentence.start)..at, 2);
        }
    }
    counts
}

fn add<const N: usize>(sums: &mut [f32; N], values: [f32; N]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}

#[inline(always)]
fn joined<const N: usize>(parts: &[&[f32]]) -> [f32; N] {
    let (mut all, mut end) = ([0.0; N], 0);
    for part in parts {
        all[end..][..part.len()].copy_from_slice(part);
        end += part.len();
    }
    assert_eq!(end, N);
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Document, Layout};
    use crate::text::Analyzer;

    #[test]
    fn near_misses_are_counted_within_sentences() {
        let text = "dams burst\ndams soon burst\ndams may very well burst\nburst old dams\ndams\nrain burst";
        let (documents, analyzer) = ([Document::new(text)], Analyzer::english());
        let cache = &mut WordCache::new(&analyzer);
        let story = Story::new(&documents, Layout::Lines, cache).unwrap();
        let pairs = Pairs::new(&story, cache);
        assert_eq!(near_misses(&pairs, &Uses::new(&story, &pairs))[0], [1.0, 1.0, 1.0]);
    }
}
