//! Batch k-best MIRA: for each sentence in turn, the weights move so that a good, high-scoring output (the hope)
//! beats a bad, high-scoring one (the fear) by as much as its BLEU is better.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::pool::Pool;
use crate::decode::{Feature, Features};
use crate::eval::BleuStats;

const EPOCHS: usize = 15;
const LARGEST_STEP: f32 = 0.005;

pub(super) fn optimize(pool: &Pool, free: &[Feature], mut weights: Features, random: &mut ChaCha8Rng) -> Features {
    // An output's gain is what it does to the BLEU of the whole set, in units of reference words.
    let chosen: Vec<BleuStats> =
        pool.lists.iter().map(|list| list.stats[list.best(|at| list.features[at].dot(&weights).into())]).collect();
    let whole: BleuStats = chosen.iter().copied().sum();
    let gain = |stats: BleuStats| stats.score() / 100.0 * whole.reference_length;
    let lists = pool.lists.iter().zip(chosen);
    let gains: Vec<Vec<f64>> =
        lists.map(|(list, chosen)| list.stats.iter().map(|&stats| gain(whole - chosen + stats)).collect()).collect();

    let mut best = (pool.bleu(&weights), weights);
    let (mut average, mut steps) = (weights, 0.0);
    let mut order: Vec<usize> = (0..pool.lists.len()).collect();
    for _ in 0..EPOCHS {
        order.shuffle(random);
        for &sentence in &order {
            let (list, gains) = (&pool.lists[sentence], &gains[sentence]);
            let score = |at: usize| f64::from(list.features[at].dot(&weights));
            let (hope, fear) = (list.best(|at| score(at) + gains[at]), list.best(|at| score(at) - gains[at]));
            let loss = (gains[hope] - gains[fear] - (score(hope) - score(fear))) as f32;
            let mut difference = Features::default();
            free.iter()
                .for_each(|&feature| difference[feature] = list.features[hope][feature] - list.features[fear][feature]);
            let size = difference.dot(&difference);
            if loss > 0.0 && size > 0.0 {
                weights = weights.plus(LARGEST_STEP.min(loss / size), &difference);
            }
            steps += 1.0;
            average = average.plus(1.0 / steps, &weights.plus(-1.0, &average));
        }
        let bleu = pool.bleu(&average);
        best = if bleu > best.0 { (bleu, average) } else { best };
    }
    best.1
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn finds_the_telling_feature_and_leaves_constant_ones_alone() {
        let (pool, mut start) = (Pool::random(1), Features::default());
        (start[Feature::LanguageModel], start[Feature::Distortion]) = (1.0, 3.0);
        let tuned = optimize(&pool, &pool.free_features(), start, &mut ChaCha8Rng::seed_from_u64(0));
        assert!(tuned[Feature::Words] > 0.1 && pool.bleu(&tuned) > pool.bleu(&start));
        assert_eq!((tuned[Feature::LanguageModel], tuned[Feature::Distortion]), (1.0, 3.0));
    }
}
