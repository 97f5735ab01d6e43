//! What a story shows about each pair of stems: how widely, how early and in what sentences it is used.

use std::sync::Arc;

use super::pairs::Pairs;
use crate::summarize::centroid::{Centroid, CentroidSettings};
use crate::summarize::content::Content;
use crate::summarize::lsa::{Lsa, LsaSettings};
use crate::summarize::story::Story;
use crate::summarize::terms::TermKind;
use crate::text::{Case, Word, WordCache};

const OF_USE: usize = 14;
const OF_STEM: usize = OF_USE + 5;
/// A pair's own features.
pub(super) const OF_PAIR: usize = OF_USE + 17;
pub(super) const FEATURES: usize = OF_PAIR + 2 * OF_STEM;

const LSA_RANK: usize = 3;
/// Counts are scaled to a story of this many reports, so that weights serve stories of any size.
const USUAL_REPORTS: f32 = 10.0;
const OPENING_SENTENCES: usize = 3;

/// Where a sentence stands.
#[derive(Clone, Copy)]
struct Place {
    report: usize,
    position: usize,
    /// Its centroid score, from the six features of that method.
    centrality: f32,
    relevance: f32,
}

/// The uses of a stem or a pair.
#[derive(Clone, Copy, Default)]
struct Uses {
    count: f32,
    reports: f32,
    /// One more than the numbers of the first and last reports that have it.
    first_report: usize,
    last_report: usize,
    leads: f32,
    openings: f32,
    headlines: f32,
    /// The sum over reports, and the highest, of 1/position.
    earliness: f32,
    earliest: f32,
    quoted: f32,
    capitalised: f32,
    after_mark: f32,
    offsets: f32,
    centrality: f32,
    most_central: f32,
    relevance: f32,
    most_relevant: f32,
    is_asked: bool,
}

impl Uses {
    fn add(&mut self, place: Place, offset: f32, is_quoted: bool) {
        if self.last_report != place.report + 1 {
            self.last_report = place.report + 1;
            self.first_report = if self.reports == 0.0 { self.last_report } else { self.first_report };
            self.reports += 1.0;
            self.leads += f32::from(place.position == 0);
            self.openings += f32::from(place.position < OPENING_SENTENCES);
            let earliness = 1.0 / (place.position + 1) as f32;
            (self.earliness, self.earliest) = (self.earliness + earliness, self.earliest.max(earliness));
        }
        self.count += 1.0;
        self.quoted += f32::from(is_quoted);
        self.offsets += offset;
        self.centrality += place.centrality;
        self.most_central = self.most_central.max(place.centrality);
        self.relevance += place.relevance;
        self.most_relevant = self.most_relevant.max(place.relevance);
    }

    fn features(&self, reports: f32) -> [f32; OF_USE] {
        let damped = |count: f32| damped(count, reports);
        [
            damped(self.reports),
            damped(self.count).sqrt(),
            damped(self.leads),
            damped(self.openings),
            damped(self.earliness),
            damped(self.headlines.min(reports)),
            self.earliest,
            1.0 / self.count,
            self.quoted / self.count,
            self.offsets / self.count,
            self.centrality / self.count,
            self.most_central,
            self.relevance / self.count,
            f32::from(self.is_asked),
        ]
    }
}

/// What stands around the uses of a pair.
#[derive(Clone, Copy, Default)]
struct Setting {
    /// A bit for each stem before it, and after it. Articles that copy each other repeat a pair in one setting.
    neighbours: [u32; 2],
    /// The sums of how widely the pair before it is used, and the pair after it.
    beside: [f32; 2],
    /// The sum and the highest of how widely its sentences' pairs are used.
    support: f32,
    most_support: f32,
    reported: f32,
    lengths: f32,
    opens: f32,
}

pub(super) struct Evidence {
    reports: f32,
    stems: Vec<Uses>,
    pairs: Vec<Uses>,
    settings: Vec<Setting>,
    pub stem_features: Vec<[f32; OF_STEM]>,
    /// For each sentence, the share of the query that it holds.
    pub relevance: Vec<f32>,
}

impl Evidence {
    pub fn new(story: &Story, pairs: &Pairs, query: &[Arc<Word>], cache: &mut WordCache) -> Self {
        let mut evidence = Self {
            reports: story.reports.len() as f32,
            stems: vec![Uses::default(); pairs.stems.len()],
            pairs: vec![Uses::default(); pairs.all.len()],
            settings: Vec::new(),
            stem_features: Vec::new(),
            relevance: Vec::new(),
        };
        evidence.mark(pairs, query, cache, |uses| uses.is_asked = true);
        for report in &story.reports {
            evidence.mark(pairs, &report.headline, cache, |uses| uses.headlines += 1.0);
        }
        evidence.relevance = evidence.relevance(pairs);
        evidence.count(story, pairs);
        evidence.settings = evidence.settings(story, pairs);

        let settings = LsaSettings { rank: LSA_RANK, terms: vec![TermKind::Unigrams], ..LsaSettings::default() };
        let lsa = Lsa::new(story, &settings);
        let salience = scaled_to_one(lsa.salience().into_iter().map(|value| value as f32).collect());
        let features = |(word, uses): (&Arc<Word>, &Uses)| {
            let mut features = [0.0; OF_STEM];
            // How often a stop word is used says nothing about the story.
            if word.is_content {
                features[..OF_USE].copy_from_slice(&uses.features(evidence.reports));
            }
            features[OF_USE..].copy_from_slice(&[
                f32::from(word.is_content),
                lsa.terms().unigram(word).map_or(0.0, |term| salience[term]),
                uses.capitalised / uses.count,
                f32::from(word.folded.starts_with(char::is_numeric)),
                word.stem.chars().count().min(10) as f32 / 10.0,
            ]);
            features
        };
        evidence.stem_features = pairs.stems.iter().zip(&evidence.stems).map(features).collect();
        evidence
    }

    fn mark(&mut self, pairs: &Pairs, words: &[Arc<Word>], cache: &mut WordCache, mark: impl Fn(&mut Uses)) {
        for piece in pairs.find(words, cache) {
            mark(&mut self.stems[piece.stem]);
            piece.pair.into_iter().for_each(|pair| mark(&mut self.pairs[pair]));
        }
    }

    /// The rarer a term of the query is in the story, the larger its share.
    fn relevance(&self, pairs: &Pairs) -> Vec<f32> {
        let asked = |sentence: usize| {
            let stems = pairs.pieces[sentence].iter().map(|piece| piece.stem);
            let mut stems: Vec<usize> =
                stems.filter(|&stem| self.stems[stem].is_asked && pairs.stems[stem].is_content).collect();
            stems.sort_unstable();
            stems.dedup();
            stems
        };
        let asked: Vec<Vec<usize>> = (0..pairs.pieces.len()).map(asked).collect();
        let mut holders = vec![0.0_f32; pairs.stems.len()];
        asked.iter().flatten().for_each(|&stem| holders[stem] += 1.0);
        let idf = |stem: usize| (asked.len() as f32 / holders[stem]).ln_1p();
        let whole: f32 = (0..holders.len()).filter(|&stem| holders[stem] > 0.0).map(idf).sum();
        asked.iter().map(|stems| stems.iter().fold(0.0, |share, &stem| share + idf(stem) / whole)).collect()
    }

    fn count(&mut self, story: &Story, pairs: &Pairs) {
        let settings = CentroidSettings::default();
        let centrality = Centroid::new(story, &settings, None).scores(&settings.weights);
        let relevance = scaled_to_one(self.relevance.clone());
        for (number, (sentence, pieces)) in story.sentences.iter().zip(&pairs.pieces).enumerate() {
            let (centrality, relevance) = (centrality[number] as f32, relevance[number]);
            let place = Place { report: sentence.report, position: story.position(number), centrality, relevance };
            let (mut is_quoted, mut next_token) = (false, 0);
            for (at, piece) in pieces.iter().enumerate() {
                let marks = &sentence.words[next_token.min(piece.token)..piece.token];
                is_quoted ^= marks.iter().filter(|mark| &*mark.folded == "\"").count() % 2 == 1;
                next_token = piece.token + 1;
                let offset = at as f32 / pieces.len() as f32;
                let stem = &mut self.stems[piece.stem];
                stem.add(place, offset, is_quoted);
                stem.capitalised += f32::from(at > 0 && sentence.words[piece.token].case != Case::Lower);
                if let Some(pair) = piece.pair {
                    self.pairs[pair].add(place, offset, is_quoted);
                    self.pairs[pair].after_mark += f32::from(!marks.is_empty());
                }
            }
        }
    }

    fn settings(&self, story: &Story, pairs: &Pairs) -> Vec<Setting> {
        let spread = |(uses, stems): (&Uses, &[usize; 2])| {
            let is_content = stems.iter().any(|&stem| pairs.stems[stem].is_content);
            f32::from(is_content) * ((uses.reports - 1.0) / self.reports).sqrt()
        };
        let spreads: Vec<f32> = self.pairs.iter().zip(&pairs.all).map(spread).collect();
        let mut settings = vec![Setting::default(); pairs.all.len()];
        for (sentence, pieces) in story.sentences.iter().zip(&pairs.pieces) {
            let spread = |at: usize| pieces.get(at).and_then(|piece| piece.pair).map_or(0.0, |pair| spreads[pair]);
            let bit = |at: usize| pieces.get(at).map_or(1, |piece| 1 << (piece.stem % 32));
            let support = 2.0 * (0..pieces.len()).map(spread).sum::<f32>() / (pieces.len() + 3) as f32;
            let is_reported = sentence.words.iter().any(|word| matches!(&*word.folded, "said" | "says" | "told"));
            for (at, pair) in pieces.iter().enumerate().filter_map(|(at, piece)| Some((at, piece.pair?))) {
                let setting = &mut settings[pair];
                setting.neighbours =
                    [setting.neighbours[0] | bit(at.wrapping_sub(2)), setting.neighbours[1] | bit(at + 1)];
                setting.beside = [setting.beside[0] + spread(at - 1), setting.beside[1] + spread(at + 1)];
                (setting.support, setting.most_support) =
                    (setting.support + support, setting.most_support.max(support));
                setting.reported += f32::from(is_reported);
                setting.lengths += pieces.len().min(60) as f32 / 30.0;
                setting.opens += f32::from(at == 1);
            }
        }
        settings
    }

    /// The share of the reports that have a stem.
    pub fn spread(&self, stem: usize) -> f32 {
        self.stems[stem].reports / self.reports
    }

    /// From 1 down to 0, which is for a query that the leads tell of, or whose terms most reports have.
    pub fn narrowness(&self, story: &Story, pairs: &Pairs) -> f32 {
        let in_leads: f32 = story.reports.iter().map(|report| self.relevance[report.sentences.start]).sum();
        let asked = (0..self.stems.len()).filter(|&stem| self.stems[stem].is_asked && pairs.stems[stem].is_content);
        let spread = asked.clone().map(|stem| self.stems[stem].reports).sum::<f32>() / asked.count().max(1) as f32;
        // A few reports tell little, which the additions allow for.
        (1.0 - (4.0 * in_leads / (self.reports + 2.0)).max(2.5 * (spread - 1.0) / (self.reports + 5.0))).max(0.0)
    }

    pub fn is_used_once(&self, pair: usize) -> bool {
        self.pairs[pair].count == 1.0
    }

    pub fn pair_features(&self, pairs: &Pairs, pair: usize) -> [f32; OF_PAIR] {
        let (uses, [first, second]) = (&self.pairs[pair], pairs.all[pair].map(|stem| &self.stems[stem]));
        let (setting, mut features) = (&self.settings[pair], [0.0; OF_PAIR]);
        features[..OF_USE].copy_from_slice(&uses.features(self.reports));
        features[OF_USE..].copy_from_slice(&[
            uses.count / first.count,
            uses.count / second.count,
            uses.after_mark / uses.count,
            uses.first_report as f32 / self.reports,
            uses.last_report as f32 / self.reports,
            uses.most_relevant,
            first.reports.min(second.reports) / self.reports,
            1.0 / self.reports,
            damped(setting.neighbours[0].count_ones() as f32, self.reports),
            damped(setting.neighbours[1].count_ones() as f32, self.reports),
            setting.beside[0] / uses.count,
            setting.beside[1] / uses.count,
            setting.support / uses.count,
            setting.most_support,
            setting.reported / uses.count,
            setting.lengths / uses.count,
            setting.opens / uses.count,
        ]);
        features
    }

    /// Its own features, and then those of its two stems.
    pub fn features(&self, pairs: &Pairs, pair: usize) -> [f32; FEATURES] {
        let [first, second] = pairs.all[pair].map(|stem| self.stem_features[stem]);
        let mut all = self.pair_features(pairs, pair).into_iter().chain(first).chain(second);
        std::array::from_fn(|_| all.next().unwrap_or(0.0))
    }
}

fn damped(count: f32, reports: f32) -> f32 {
    (count * USUAL_REPORTS / reports).sqrt() / 2.0
}

fn scaled_to_one(mut values: Vec<f32>) -> Vec<f32> {
    let highest = values.iter().fold(f32::MIN_POSITIVE, |most, &value| most.max(value));
    values.iter_mut().for_each(|value| *value /= highest);
    values
}
