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

mod candidates;
mod features;
mod line;
mod nbest;
mod render;
mod search;
mod supply;

pub use features::{Feature, Features};
pub use line::{MAX_TERMS, Reading};

use crate::Result;
use crate::lm::Scorer;
use crate::model::Model;
use candidates::Candidates;
use line::Line;
use search::Search;
use supply::Supplier;

/// Coverage is kept in 64 bits, which must hold a jump and a phrase.
pub const MAX_DISTORTION_LIMIT: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The hypotheses kept for each number of covered terms. A wider beam also tries less likely phrases.
    pub beam: usize,
    /// How far the search may jump between terms, up to [`MAX_DISTORTION_LIMIT`]. Zero keeps their order.
    pub distortion_limit: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { beam: 10, distortion_limit: 0 }
    }
}

impl Settings {
    /// How far below the best, in natural log units, a phrase or a hypothesis is still tried.
    fn margin(&self) -> f32 {
        2.5 + (self.beam as f32).sqrt()
    }
}

/// A rebuilt sentence.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rebuilt {
    pub text: String,
    /// The sum of the weighted features.
    pub score: f32,
    pub features: Features,
    pub terms: usize,
}

/// One thread's decoder, with buffers that it reuses from line to line.
pub struct Decoder<'a> {
    model: &'a Model,
    settings: Settings,
    weights: Features,
    supplier: Supplier<'a>,
    scorer: Scorer<'a>,
    candidates: Candidates,
    search: Search,
}

impl<'a> Decoder<'a> {
    pub fn new(model: &'a Model, settings: Settings) -> Self {
        Self::with_weights(model, settings, model.weights())
    }

    pub fn with_weights(model: &'a Model, settings: Settings, weights: Features) -> Self {
        let distortion_limit = settings.distortion_limit.min(MAX_DISTORTION_LIMIT);
        Self {
            model,
            settings: Settings { beam: settings.beam.max(1), distortion_limit },
            weights,
            supplier: Supplier::new(model),
            scorer: Scorer::new(&model.language_model),
            candidates: Candidates::default(),
            search: Search::default(),
        }
    }

    /// The best sentence for a line of terms. Without a `reading`, the model's vocabulary tells stems from words.
    pub fn decode(&mut self, line: &str, reading: Option<Reading>) -> Result<Rebuilt> {
        Ok(self.nbest(line, reading, 1)?.pop().unwrap_or_default())
    }

    /// Up to `count` different sentences, best first. An empty line has one, which is empty.
    pub fn nbest(&mut self, line: &str, reading: Option<Reading>, count: usize) -> Result<Vec<Rebuilt>> {
        let line = Line::read(self.model, line, reading, self.settings.distortion_limit > 0)?;
        if line.is_empty() {
            return Ok(vec![Rebuilt::default()]);
        }
        self.supplier.supply(&line, &self.weights, &self.settings, &mut self.scorer, &mut self.candidates);
        self.search.run(&self.candidates, &self.weights, &self.settings, &mut self.scorer, count > 1);
        let mut seen = rustc_hash::FxHashSet::default();
        let mut found = Vec::new();
        // With reordering or long phrases, many derivations give one sentence.
        for path in nbest::Paths::new(&self.search).take(count.saturating_mul(20)) {
            let (slots, mut features) = self.search.derivation(&path, &self.candidates);
            let text = render::render(self.model, &line, &slots);
            if count == 1 || seen.insert(text.clone()) {
                features[Feature::Unknown] = line.unknown as f32;
                found.push(Rebuilt { text, score: features.dot(&self.weights), features, terms: line.terms.len() - 1 });
            }
            if found.len() >= count {
                break;
            }
        }
        self.model.sections.check().map(|()| found)
    }
}
