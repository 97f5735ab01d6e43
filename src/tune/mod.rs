//! Tunes the decoder's weights for BLEU on a dev set.

mod dev;
mod mert;
mod mira;
mod pool;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::decode::{Decoder, Feature, Features, Settings, Task};
use crate::eval::BleuStats;
use crate::model::Model;
use crate::{Error, Result};
pub use dev::DevSet;
use dev::Exercise;
use pool::Pool;

const NBEST: usize = 50;
/// Few, so that the threads end together.
const PAIRS_AT_A_TIME: usize = 16;
const MAX_ROUNDS: usize = 10;
/// Tuning stops after this many rounds in a row that gain less than [`SMALLEST_GAIN`] BLEU.
const PATIENCE: usize = 2;
const SMALLEST_GAIN: f64 = 0.02;

/// How weights are chosen from the n-best lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    /// Minimum error rate training, with exact line search (Och, 2003)
    #[default]
    Mert,
    /// Batch k-best MIRA (Cherry and Foster, 2012)
    Mira,
}

/// The settings of [`tune`].
#[derive(Clone, Debug, Default)]
pub struct Tuning {
    /// MERT by default.
    pub method: Method,
    /// For MERT's directions and MIRA's order of sentences.
    pub seed: u64,
    /// Features whose weights are set to zero and kept there, to measure what they add.
    pub without: Vec<Feature>,
    /// The search that the weights are for.
    pub decoding: Settings,
}

/// The BLEU of the dev set, decoded with one round's weights. Round 0 has the weights that the model came with.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// Whose weights these are.
    pub task: Task,
    /// From 0.
    pub number: usize,
    /// From 0 to 100.
    pub bleu: f64,
    /// Those that it was decoded with.
    pub weights: Features,
}

/// What tuning has to tell while it runs.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// A round has been decoded and scored.
    Decoded(Round),
    /// The round that decoded the dev set best, which is round 0 if no other did better.
    Kept(Round),
}

/// The model, with tuned weights for each task that the dev set can serve. An error from `report` stops it.
pub fn tune(
    model: &Model,
    dev: &DevSet,
    tuning: &Tuning,
    report: &mut dyn FnMut(Progress) -> Result<()>,
) -> Result<Model> {
    dev.check()?;
    let mut tuned = model.with_weights(Task::Stems, &model.weights(Task::Stems))?;
    for exercise in dev.exercises(model, tuning) {
        let best = tune_task(&tuned, &exercise, tuning, report)?;
        if best.bleu == 0.0 && dev.is_given {
            return Err(Error::invalid(
                "BLEU is 0 with any weights; check that the lines pair up, and that the terms are the source",
            ));
        }
        report(Progress::Kept(best))?;
        tuned = tuned.with_weights(best.task, &best.weights)?;
    }
    Ok(tuned)
}

fn tune_task(
    model: &Model,
    dev: &Exercise,
    tuning: &Tuning,
    report: &mut dyn FnMut(Progress) -> Result<()>,
) -> Result<Round> {
    let task = dev.task;
    let mut random = ChaCha8Rng::seed_from_u64(tuning.seed);
    let mut pool = Pool::new(dev.pairs.len());
    let mut best = Round { task, number: 0, bleu: f64::NEG_INFINITY, weights: model.weights(task) };
    tuning.without.iter().for_each(|&feature| best.weights[feature] = 0.0);
    let (mut weights, mut last_gain) = (best.weights, 0);
    for number in 0..=MAX_ROUNDS {
        let decoded = dev.pairs.par_iter().zip(&mut pool.lists).with_max_len(PAIRS_AT_A_TIME).map_init(
            || Decoder::for_tuning(model, dev.decoding, task, weights),
            |decoder, ((source, reference), list)| {
                let nbest = decoder.nbest(source, dev.reading, NBEST)?;
                list.add(&nbest, reference);
                Ok(reference.stats(&nbest[0].text))
            },
        );
        let bleu = decoded.collect::<Result<Vec<BleuStats>>>()?.into_iter().sum::<BleuStats>().score();
        let round = Round { task, number, bleu, weights };
        report(Progress::Decoded(round))?;
        last_gain = if bleu >= best.bleu + SMALLEST_GAIN { number } else { last_gain };
        best = if bleu > best.bleu { round } else { best };
        if number == MAX_ROUNDS || number > last_gain + PATIENCE {
            break;
        }
        let (previous, mut free) = (weights, pool.free_features());
        free.retain(|feature| !tuning.without.contains(feature));
        weights = match tuning.method {
            Method::Mert => mert::optimize(&pool, &free, best.weights, &mut random),
            Method::Mira => mira::optimize(&pool, &free, best.weights, &mut random),
        };
        if weights == previous || weights == best.weights {
            break;
        }
    }
    Ok(best)
}
