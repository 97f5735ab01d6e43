//! Trains the network.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::loss::Pass;
use super::network::{Network, Parameters};
use super::optimizer::Optimizer;
use super::sample::{Material, Sample};
use crate::Result;
use crate::store::Sections;

const MOST_SHOWINGS: usize = 1_500_000;
/// The shards of one step. It is fixed, so that the result does not depend on the number of threads.
const SHARDS: usize = 4;

/// How many sentences to show, in all. It grows more slowly than the corpus, so that the time stays bounded.
pub fn showings(sentences: usize, adapts: bool) -> usize {
    let most_passes = if adapts { 3 } else { 8 };
    (most_passes * sentences).min(1000 * (2 * sentences).isqrt()).min(MOST_SHOWINGS)
}

/// Trains a network and stores it. One that is there already is trained on, more gently. `report` is given the share
/// that is done.
pub fn learn(
    sections: &mut Sections,
    material: Material,
    seed: u64,
    report: &mut dyn FnMut(f64) -> Result<()>,
) -> Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let base = Network::open(sections)?;
    let (mut parameters, highest_rate) = match &base {
        Some(base) => (base.parameters(), 0.2),
        None => (Parameters::random(&mut random), 1.0),
    };
    let chosen = material.choose(MOST_SHOWINGS)?;
    let sample = Sample::new(material, &chosen, MOST_SHOWINGS, &parameters.keys);
    parameters.add_cues(sample.keys.clone(), &mut random);
    let mut optimizer = Optimizer::new(&parameters);
    let total = showings(sample.sentences(), base.is_some());
    // The more often each sentence is shown, the more the network must be kept from learning it by heart.
    let doubt = 0.02 + 0.03 * total as f64 / sample.sentences().max(1) as f64;
    let mut passes: [Pass; SHARDS] = Default::default();
    let mut shown = 0;
    while shown < total {
        for shards in sample.shards(total - shown, &mut random).chunks(SHARDS) {
            let seeds: [u64; SHARDS] = std::array::from_fn(|_| random.random());
            let mut jobs: Vec<_> = passes.iter_mut().zip(shards).zip(seeds).collect();
            // Taken in turn from the largest down, they leave the threads about even.
            jobs.sort_by_key(|((_, shard), _)| Reverse(shard.len() * shard[0].length));
            jobs.into_iter().par_bridge().for_each(|((pass, shard), seed)| {
                pass.run(
                    &parameters,
                    &sample.examples(shard, doubt, &mut ChaCha8Rng::seed_from_u64(seed)),
                    shard.len(),
                );
            });
            // The rate rises quickly, and then falls to nothing.
            let done = shown as f32 / total as f32;
            optimizer.step(
                &mut parameters,
                &passes[..shards.len()],
                highest_rate * (0.05 + done * 50.0).min(1.0 - done),
            );
            shown += shards.iter().map(Vec::len).sum::<usize>();
            report(shown as f64 / total as f64)?;
        }
    }
    Network::insert(sections, &parameters);
    Ok(())
}
