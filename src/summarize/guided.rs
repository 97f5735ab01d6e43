//! Content that is chosen in translations or in their originals, and then found among English sentences.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::content::{Content, Pool, rounded};
use super::plan::{Mixed, Translated};
use super::standing::Standing;
use super::story::{Sentence, Story};
use super::terms::Terms;
use crate::Result;
use crate::input::{Document, Layout};
use crate::text::{Language, WordCaches};

/// The search for the likest sentence takes rare stems first, and no more once this many sentences share one.
const MAX_CANDIDATES: usize = 1000;
/// The score of an English sentence that nothing leads to, which makes it a last resort.
const UNLINKED: f64 = f64::NEG_INFINITY;

/// The documents that guide a summary: the translations for SYS2, and also each language's originals for SYS3.
pub(super) struct Guides<'a> {
    pairs: &'a [Translated],
    translations: Vec<Document>,
    /// With each original's place among the pairs.
    originals: Vec<(&'a Language, Vec<Document>, Vec<usize>)>,
}

/// A story to choose content in, and the English sentences that its own lead to.
pub(super) struct Guide<'a> {
    pub language: Language,
    pub story: Story<'a>,
    /// Pairs of one of its sentences and an English one.
    links: Vec<(usize, usize)>,
}

impl<'a> Guides<'a> {
    pub fn new(pairs: &'a [Translated], mixed: Mixed) -> Self {
        let mut originals: Vec<(&Language, Vec<Document>, Vec<usize>)> = Vec::new();
        for (place, pair) in pairs.iter().enumerate().filter(|_| mixed == Mixed::Sys3) {
            let at = originals.iter().position(|group| *group.0 == pair.language).unwrap_or_else(|| {
                originals.push((&pair.language, Vec::new(), Vec::new()));
                originals.len() - 1
            });
            originals[at].1.push(pair.original.clone());
            originals[at].2.push(place);
        }
        Self { pairs, translations: pairs.iter().map(|pair| pair.translation.clone()).collect(), originals }
    }

    pub fn read(&self, english: &Story, layout: Layout, words: &mut WordCaches) -> Result<Vec<Guide<'_>>> {
        if self.pairs.is_empty() {
            return Ok(Vec::new());
        }
        let translations = Story::new(&self.translations, layout, words.of(&Language::english()))?;
        let likest = likest(&translations, english);
        if self.originals.is_empty() {
            let links = likest.iter().enumerate().filter_map(|(from, to)| Some((from, (*to)?))).collect();
            return Ok(vec![Guide { language: Language::english(), story: translations, links }]);
        }
        let report_of: FxHashMap<usize, usize> =
            translations.reports.iter().map(|report| report.number).zip(0..).collect();
        let mut guides = Vec::new();
        for (language, documents, places) in &self.originals {
            // The originals of some translations may be missing.
            let Ok(story) = Story::new(documents, layout, words.of(language)) else { continue };
            let mut links = Vec::new();
            for (report, place) in story.reports.iter().map(|report| places[report.number]).enumerate() {
                let Some(&translated) = report_of.get(&place) else { continue };
                for (ours, theirs) in self.pairs[place].links(layout).iter() {
                    let targets = || within(&translations, translated, theirs).filter_map(|at| likest[at]);
                    links.extend(within(&story, report, ours).flat_map(|from| targets().map(move |to| (from, to))));
                }
            }
            guides.push(Guide { language: (*language).clone(), story, links });
        }
        Ok(guides)
    }
}

/// The sentences of a report that overlap some bytes of its document.
fn within(story: &Story, report: usize, bytes: &Range<usize>) -> Range<usize> {
    let all = story.reports[report].sentences.clone();
    let sentences = &story.sentences[all.clone()];
    let first = sentences.partition_point(|sentence| sentence.start + sentence.text.len() <= bytes.start);
    all.start + first..all.start + sentences.partition_point(|sentence| sentence.start < bytes.end)
}

/// For each translated sentence, the English one with the highest cosine over stems weighted by idf, if any shares a
/// stem. Only sentences that can be read alone are considered, where there are such.
fn likest(translations: &Story, english: &Story) -> Vec<Option<usize>> {
    fn stems<'s>(sentence: &'s Sentence) -> Vec<&'s str> {
        let mut stems: Vec<&str> =
            sentence.words.iter().filter(|word| word.is_content).map(|word| &*word.stem).collect();
        stems.sort_unstable();
        stems.dedup();
        stems
    }
    let stands_alone = |sentence: &Sentence| sentence.standing == Standing::Alone;
    let has_choice = english.sentences.iter().any(stands_alone);
    let mut holders: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (at, sentence) in english.sentences.iter().enumerate() {
        stems(sentence).into_iter().for_each(|stem| holders.entry(stem).or_default().push(at));
    }
    let squared_idf = |holders: &Vec<usize>| (english.sentences.len() as f64 / holders.len() as f64).ln_1p().powi(2);
    let length = |sentence| stems(sentence).iter().map(|stem| squared_idf(&holders[stem])).sum::<f64>().sqrt();
    let lengths: Vec<f64> = english.sentences.iter().map(length).collect();

    let (mut products, mut touched) = (vec![0.0; lengths.len()], Vec::new());
    let find = |sentence| {
        let mut shared: Vec<&Vec<usize>> = stems(sentence).iter().filter_map(|stem| holders.get(stem)).collect();
        shared.sort_by_key(|holders| holders.len());
        for holders in shared {
            if touched.len() > MAX_CANDIDATES {
                break;
            }
            let weight = squared_idf(holders);
            for &at in holders {
                touched.extend((products[at] == 0.0).then_some(at));
                products[at] += weight;
            }
        }
        let cosines = touched.drain(..).map(|at| (at, rounded(std::mem::take(&mut products[at]) / lengths[at])));
        let open = cosines.filter(|&(at, _)| !has_choice || stands_alone(&english.sentences[at]));
        open.max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0))).map(|(at, _)| at)
    };
    translations.sentences.iter().map(find).collect()
}

/// The English story's terms, with its sentences ranked by the guides.
pub(super) struct Guided<'a> {
    pub english: Box<dyn Content + 'a>,
    pub sentences: usize,
    pub guides: Vec<(&'a Guide<'a>, Box<dyn Content + 'a>)>,
}

impl Content for Guided<'_> {
    fn terms(&self) -> &Terms<'_> {
        self.english.terms()
    }

    fn salience(&self) -> Vec<f64> {
        self.english.salience()
    }

    fn pool(&self) -> Box<dyn Pool + '_> {
        let sources = self.guides.iter().map(|(guide, content)| {
            let pool = content.pool();
            // Scores of different stories do not compare, so each language's best is worth its number of documents.
            let best = pool.scores().iter().fold(1e-9, |best: f64, score| best.max(score.abs()));
            Source { scale: guide.story.reports.len() as f64 / best, links: &guide.links, pool }
        });
        let mut pool =
            Linked { sources: sources.collect(), promised: vec![UNLINKED; self.sentences], scores: Vec::new() };
        pool.refresh();
        Box::new(pool)
    }
}

struct Source<'a> {
    pool: Box<dyn Pool + 'a>,
    scale: f64,
    links: &'a [(usize, usize)],
}

impl Source<'_> {
    fn worth(&self, sentence: usize) -> f64 {
        self.scale * self.pool.scores()[sentence]
    }
}

/// An English sentence is worth as much as the best that leads to it.
struct Linked<'a> {
    sources: Vec<Source<'a>>,
    /// A sentence that was translated as several keeps its worth for the rest once one is taken.
    promised: Vec<f64>,
    scores: Vec<f64>,
}

impl Linked<'_> {
    fn refresh(&mut self) {
        self.scores.clone_from(&self.promised);
        for source in &self.sources {
            source.links.iter().for_each(|&(from, to)| self.scores[to] = self.scores[to].max(source.worth(from)));
        }
    }
}

impl Pool for Linked<'_> {
    fn scores(&self) -> &[f64] {
        &self.scores
    }

    fn take(&mut self, sentence: usize) {
        let worth = self.scores[sentence];
        for source in &mut self.sources {
            let best = source.links.iter().find(|&&(from, to)| to == sentence && source.worth(from) == worth);
            if let Some(&(best, _)) = best {
                source.links.iter().filter(|link| link.0 == best).for_each(|&(_, to)| self.promised[to] = worth);
                source.pool.take(best);
            }
        }
        self.refresh();
    }
}
