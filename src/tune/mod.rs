//! Tunes the decoder's weights for BLEU on a dev set.

mod mert;
mod mira;
mod pool;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::decode::{Decoder, Features, Reading, Settings};
use crate::eval::{BleuReference, BleuStats};
use crate::model::Model;
use crate::text::Analyzer;
use crate::{Error, Result};
use pool::Pool;

const NBEST: usize = 50;
const MAX_ROUNDS: usize = 10;
/// Tuning stops after this many rounds in a row that gain less than [`SMALLEST_GAIN`] BLEU.
const PATIENCE: usize = 2;
const SMALLEST_GAIN: f64 = 0.02;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    /// Minimum error rate training, with exact line search (Och, 2003)
    #[default]
    Mert,
    /// Batch k-best MIRA (Cherry and Foster, 2012)
    Mira,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    pub method: Method,
    pub seed: u64,
    pub decoding: Settings,
}

/// Lines of terms, each with the sentence that it should become.
#[derive(Default)]
pub struct DevSet {
    pairs: Vec<(String, BleuReference)>,
    reading: Option<Reading>,
    /// The pairs that were left out because one side was empty.
    pub skipped: usize,
}

impl DevSet {
    /// Pairs of a line and its sentence. Without a `reading`, each line's is guessed.
    pub fn from_pairs(
        pairs: impl IntoIterator<Item = (impl Into<String>, impl AsRef<str>)>,
        reading: Option<Reading>,
    ) -> Self {
        let mut dev = Self { reading, ..Self::default() };
        for (source, target) in pairs {
            let (source, target): (String, _) = (source.into(), target.as_ref());
            match (source.trim().is_empty(), target.trim().is_empty()) {
                (false, false) => dev.pairs.push((source, BleuReference::new(target, false))),
                (true, true) => {}
                _ => dev.skipped += 1,
            }
        }
        dev
    }

    pub fn from_sentences<'a>(analyzer: &Analyzer, sentences: impl IntoIterator<Item = &'a str>) -> Self {
        let pair = |sentence| (analyzer.terms(sentence).collect::<Vec<_>>().join(" "), sentence);
        Self::from_pairs(sentences.into_iter().map(pair), Some(Reading::Stems))
    }

    /// Fails if there is nothing to tune on.
    pub fn check(&self) -> Result<()> {
        if self.pairs.is_empty() {
            Err(Error::invalid("the dev set is empty: it has no sentence with terms"))
        } else {
            Ok(())
        }
    }
}

/// The BLEU of the dev set, decoded with one round's weights. Round 0 has the weights that the model came with.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub number: usize,
    pub bleu: f64,
    pub weights: Features,
}

/// Returns the round that decoded the dev set best, which is round 0 if no other did better.
pub fn tune(model: &Model, dev: &DevSet, tuning: &Tuning, report: &mut dyn FnMut(Round)) -> Result<Round> {
    dev.check()?;
    let mut random = ChaCha8Rng::seed_from_u64(tuning.seed);
    let mut pool = Pool::new(dev.pairs.len());
    let mut best = Round { number: 0, bleu: f64::NEG_INFINITY, weights: model.weights() };
    let (mut weights, mut last_gain) = (best.weights, 0);
    for number in 0..=MAX_ROUNDS {
        let decoded = dev.pairs.par_iter().zip(&mut pool.lists).map_init(
            || Decoder::with_weights(model, tuning.decoding, weights),
            |decoder, ((source, reference), list)| {
                let nbest = decoder.nbest(source, dev.reading, NBEST)?;
                list.add(&nbest, reference);
                Ok(reference.stats(&nbest[0].text))
            },
        );
        let bleu = decoded.collect::<Result<Vec<BleuStats>>>()?.into_iter().sum::<BleuStats>().score();
        let round = Round { number, bleu, weights };
        report(round);
        last_gain = if bleu >= best.bleu + SMALLEST_GAIN { number } else { last_gain };
        best = if bleu > best.bleu { round } else { best };
        if number == MAX_ROUNDS || number > last_gain + PATIENCE {
            break;
        }
        let previous = weights;
        weights = match tuning.method {
            Method::Mert => mert::optimize(&pool, best.weights, &mut random),
            Method::Mira => mira::optimize(&pool, best.weights, &mut random),
        };
        if weights == previous || weights == best.weights {
            break;
        }
    }
    Ok(best)
}
