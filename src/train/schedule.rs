//! Tells what share of training is done, from the usual cost of each step.

use super::{Dev, Event, FeatureSet, Training};
use crate::context::showings;

/// In the order that they run.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Reading,
    Words,
    Network,
    Counting,
    Estimating,
    Tuning,
}

/// Each step's cost, in microseconds on the machine of `docs/benchmarks.md`.
pub(super) struct Schedule([f64; 6]);

impl Schedule {
    pub fn new(sentences: usize, training: &Training) -> Self {
        let is_full = training.base.as_ref().map_or(training.features == FeatureSet::Full, |base| base.is_full());
        let network = if is_full { 450.0 * showings(sentences, training.base.is_some()) as f64 } else { 0.0 };
        let dev = match &training.dev {
            Dev::HoldOut => (sentences / 10).min(2000),
            Dev::Given(dev) => dev.sentences().count(),
            Dev::None => 0,
        };
        let sentences = sentences as f64;
        let tuning = dev as f64 * if is_full { 16_000.0 } else { 4000.0 };
        Self([1.5 * sentences, 4.5 * sentences, network, 2.5 * sentences, 4.0 * sentences, tuning])
    }

    /// The share that is done when `part` of a step is.
    pub fn done(&self, step: Step, part: f64) -> f64 {
        let (behind, ahead) = self.0.split_at(step as usize);
        (behind.iter().sum::<f64>() + part * ahead[0]) / self.0.iter().sum::<f64>()
    }

    pub fn at(&self, step: Step, part: f64) -> Event<'static> {
        let names = [
            "reading",
            "learning words and phrases",
            "training the network",
            "counting n-grams",
            "estimating the language model",
            "tuning",
        ];
        Event::Stage { name: names[step as usize], lines: None, done: Some(self.done(step, part)) }
    }
}
