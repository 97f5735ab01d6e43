//! Rebuilds sentences from their terms.
//!
//! ```
//! use unstem::decode::{Decoder, Settings};
//! use unstem::model::Model;
//!
//! let model = Model::builtin()?;
//! let mut decoder = Decoder::new(&model, Settings::default());
//! let sentence = decoder.decode("presid unit state ha resign", None)?.text;
//! assert!(sentence.contains("of the United States"));
//! # Ok::<(), unstem::Error>(())
//! ```

mod anchored;
mod candidates;
mod features;
mod guide;
mod line;
mod nbest;
mod phrase_scores;
mod preview;
mod reading;
mod render;
mod search;
mod supply;
mod unseen;

pub(crate) use anchored::{Anchor, Omission};
pub use features::{Feature, Features, Task};
pub use line::MAX_TERMS;
pub use reading::Reading;
pub use render::{Origin, Word};

use crate::Result;
use crate::context::Predictor;
use crate::lm::Scorer;
use crate::model::Model;
use candidates::Candidates;
use features::System;
use guide::Guide;
use line::Line;
use nbest::Paths;
use search::Search;
use supply::Supplier;
use unseen::Unseen;

/// Coverage is kept in 64 bits, which must hold a jump and a phrase.
pub const MAX_DISTORTION_LIMIT: usize = 32;

/// How widely a [`Decoder`] searches, and what it tells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// The hypotheses kept for each number of covered terms. A wider beam also tries less likely phrases. By default
    /// it suits the model: 8 with the network, 20 without, and 30 to reorder.
    pub beam: Option<usize>,
    /// How far the search may jump between terms, up to [`MAX_DISTORTION_LIMIT`]. Zero keeps their order.
    pub distortion_limit: usize,
    /// Whether to fill in [`Rebuilt::words`].
    pub explains: bool,
}

/// How widely one search looks.
#[derive(Clone, Copy)]
struct Limits {
    beam: usize,
    distortion_limit: usize,
    /// Whether a rough pass comes first, which needs spans of one term and no jumps.
    previews: bool,
}

impl Limits {
    /// How far below the best, in natural log units, a phrase is still tried.
    fn margin(&self) -> f32 {
        let root = (self.beam as f32).sqrt();
        if self.previews { 2.0 + 0.7 * root } else { 1.5 + root }
    }

    /// The same within the search, which a preview lets be stricter.
    fn search_margin(&self) -> f32 {
        self.margin() * if self.previews { 0.84 } else { 1.0 }
    }

    /// The most candidates for one span.
    fn candidates(&self) -> usize {
        self.beam.saturating_mul(4)
    }
}

/// A rebuilt sentence.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rebuilt {
    /// With its capitals and spacing.
    pub text: String,
    /// The sum of the weighted features.
    pub score: f32,
    /// The value of each feature, before weighting.
    pub features: Features,
    /// From 0 to 1: the geometric mean, over the terms, of the probability of the gap and form chosen for each.
    pub confidence: f32,
    /// How many terms the line had.
    pub terms: usize,
    /// Empty unless [`Settings::explains`].
    pub words: Vec<Word>,
}

/// One thread's decoder, with buffers that it reuses from line to line.
pub struct Decoder<'a> {
    model: &'a Model,
    settings: Settings,
    /// For each [`Task`].
    weights: [Features; 3],
    /// The task whose weights are being tuned, which is then the only one.
    tuned: Option<Task>,
    unseen: Unseen<'a>,
    supplier: Supplier<'a>,
    scorer: Scorer<'a>,
    predictor: Option<Predictor<'a>>,
    candidates: Candidates,
    search: Search,
}

impl<'a> Decoder<'a> {
    /// Making one is slow beside decoding a line, so keep it.
    pub fn new(model: &'a Model, settings: Settings) -> Self {
        let distortion_limit = settings.distortion_limit.min(MAX_DISTORTION_LIMIT);
        Self {
            model,
            settings: Settings { distortion_limit, ..settings },
            weights: Task::ALL.map(|task| model.weights(task)),
            tuned: None,
            unseen: Unseen::new(model, true),
            supplier: Supplier::new(model),
            scorer: Scorer::new(&model.language_model),
            predictor: None,
            candidates: Candidates::default(),
            search: Search::default(),
        }
    }

    /// Decodes every line with `weights`, and with the model alone, so that what is tuned depends on nothing else.
    pub(crate) fn for_tuning(model: &'a Model, settings: Settings, task: Task, weights: Features) -> Self {
        Self {
            weights: [weights; 3],
            tuned: Some(task),
            unseen: Unseen::new(model, false),
            ..Self::new(model, settings)
        }
    }

    /// The best sentence for a line of terms. Without a `reading`, the model's vocabulary tells stems from words.
    pub fn decode(&mut self, line: &str, reading: Option<Reading>) -> Result<Rebuilt> {
        Ok(self.nbest(line, reading, 1)?.pop().unwrap_or_default())
    }

    /// Up to `count` different sentences, best first. An empty line has one, which is empty.
    pub fn nbest(&mut self, line: &str, reading: Option<Reading>, count: usize) -> Result<Vec<Rebuilt>> {
        let reorders = self.settings.distortion_limit > 0;
        let mut line = Line::read(self.model, &self.unseen, line, reading, reorders)?;
        if line.is_empty() {
            return Ok(vec![Rebuilt::default()]);
        }
        let in_order = if line.is_words { Task::Words } else { Task::Stems };
        let mut task = self.tuned.unwrap_or(if reorders { Task::Order } else { in_order });
        let mut distortion = 0.0;
        if task == Task::Order && self.tuned.is_none() && self.model.is_full() {
            self.run(&line, task, false);
            let path = Paths::new(&self.search).next().unwrap_or_default();
            distortion = self.search.derivation(&path, &self.candidates).1[Feature::Distortion];
            line.reorder(self.search.order(&path));
            task = in_order;
        }
        self.run(&line, task, count > 1);

        let mut seen = rustc_hash::FxHashSet::default();
        let mut found = Vec::new();
        // With reordering or long phrases, many derivations give one sentence.
        for path in Paths::new(&self.search).take(count.saturating_mul(20)) {
            let (slots, mut features) = self.search.derivation(&path, &self.candidates);
            let (text, words) = render::render(self.model, &line, &slots, self.settings.explains);
            if count == 1 || seen.insert(text.clone()) {
                features[Feature::Unknown] = line.unknown as f32;
                features[Feature::Distortion] += distortion;
                let log_probability = match self.model.system(task) {
                    System::Full => features[Feature::ContextGap] + features[Feature::ContextForm],
                    _ => features[Feature::Phrase],
                };
                let confidence = (log_probability / line.terms.len() as f32).exp().min(1.0);
                let score = features.dot(&self.weights[task as usize]);
                found.push(Rebuilt { text, score, features, confidence, terms: line.positions.len() - 1, words });
            }
            if found.len() >= count {
                break;
            }
        }
        self.model.sections.check().map(|()| found)
    }

    fn run(&mut self, line: &Line, task: Task, keeps_alternatives: bool) {
        let weights = &self.weights[task as usize];
        let distortion_limit = if task == Task::Order { self.settings.distortion_limit } else { 0 };
        let usual = match self.model.system(task) {
            System::Full => 8,
            _ if distortion_limit > 0 => 30,
            System::Basic | System::Imported => 20,
        };
        let previews = distortion_limit == 0 && self.model.imported_phrases.is_none();
        let limits = Limits { beam: self.settings.beam.unwrap_or(usual).max(1), distortion_limit, previews };
        let network = self.model.network.as_ref().filter(|_| self.model.system(task) == System::Full);
        let mut predictor = network.map(|network| self.predictor.get_or_insert_with(|| Predictor::new(network)));
        if let Some(predictor) = &mut predictor {
            predictor.read(line.cues(self.model));
        }
        match &self.model.imported_phrases {
            Some(table) => self.supplier.imported(
                table,
                line,
                weights,
                limits.candidates(),
                &mut self.scorer,
                &mut self.candidates,
            ),
            None => self.supplier.learned(line, weights, &limits, predictor.as_deref_mut(), &mut self.candidates),
        }
        let guide = predictor.map(|predictor| Guide::new(predictor, line));
        self.search.run(&mut self.candidates, weights, &limits, &mut self.scorer, guide, keeps_alternatives);
    }
}
