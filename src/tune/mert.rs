//! Minimum error rate training. Along a line through the weights, each output's score is a straight line, so a
//! sentence's best output changes only at the corners of their upper envelope, and BLEU is known everywhere.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::pool::{List, Pool};
use crate::decode::{Feature, Features};
use crate::eval::BleuStats;

const MAX_SWEEPS: usize = 6;
/// The pool says little about weights far from those that filled it.
const LONGEST_STEP: f64 = 2.0;

pub(super) fn optimize(pool: &Pool, free: &[Feature], mut weights: Features, random: &mut ChaCha8Rng) -> Features {
    let mut bleu = pool.bleu(&weights);
    for _ in 0..MAX_SWEEPS {
        let before = bleu;
        // Each feature alone, and as many random directions, which get along the ridges that related features make.
        for turn in 0..2 * free.len() {
            let mut direction = Features::default();
            match free.get(turn) {
                Some(&feature) => direction[feature] = 1.0,
                None => free.iter().for_each(|&feature| direction[feature] = random.random_range(-0.5..0.5)),
            }
            let (step, reached) = line_search(pool, &weights, &direction);
            if reached > bleu {
                (weights, bleu) = (weights.plus(step as f32, &direction), reached);
            }
        }
        if bleu < before + 0.02 {
            break;
        }
    }
    weights
}

/// The step along `direction` that gives the highest BLEU, and that BLEU.
fn line_search(pool: &Pool, weights: &Features, direction: &Features) -> (f64, f64) {
    let envelopes: Vec<_> = pool.lists.par_iter().map(|list| envelope(list, weights, direction)).collect();
    let mut stats = BleuStats::default();
    let mut corners = Vec::new();
    for (list, envelope) in pool.lists.iter().zip(&envelopes) {
        stats += list.stats[envelope[0].1];
        corners.extend(envelope.windows(2).map(|pair| (pair[1].0, &list.stats[pair[0].1], &list.stats[pair[1].1])));
    }
    corners.par_sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut best, mut from) = ((0.0, f64::NEG_INFINITY), -LONGEST_STEP);
    let nothing = BleuStats::default();
    for (to, old, new) in corners.into_iter().chain([(LONGEST_STEP, &nothing, &nothing)]) {
        // A narrower interval would be lost when the weights are rounded.
        if to - from > 1e-5 {
            let (step, bleu): (f64, _) = ((from + to) / 2.0, stats.score());
            if bleu > best.1 || bleu == best.1 && step.abs() < f64::abs(best.0) {
                best = (step, bleu);
            }
        }
        stats += *new - *old;
        from = to;
    }
    best
}

/// The outputs that are best somewhere along the line, each with the step from which it is.
fn envelope(list: &List, weights: &Features, direction: &Features) -> Vec<(f64, usize)> {
    let line = |features: &Features| (f64::from(features.dot(weights)), f64::from(features.dot(direction)));
    let lines: Vec<(f64, f64)> = list.features.iter().map(line).collect();
    let mut corners = vec![(-LONGEST_STEP, list.best(|at| lines[at].0 - LONGEST_STEP * lines[at].1))];
    loop {
        let (from, current) = corners[corners.len() - 1];
        let (height, slope) = lines[current];
        let steeper = lines.iter().enumerate().filter(|(_, line)| line.1 > slope);
        let crossings = steeper.map(|(at, line)| ((height - line.0) / (line.1 - slope), at));
        match crossings.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((step, at)) if step < LONGEST_STEP => corners.push((step.max(from), at)),
            _ => return corners,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_search_is_never_beaten_by_a_fine_grid() {
        for seed in 0..20 {
            let pool = Pool::random(seed);
            let (mut weights, mut direction) = (Features::default(), Features::default());
            weights[Feature::LanguageModel] = 1.0;
            (direction[Feature::Words], direction[Feature::Phrase]) = (1.0, seed as f32 / 20.0);
            let (step, bleu) = line_search(&pool, &weights, &direction);
            assert_eq!(pool.bleu(&weights.plus(step as f32, &direction)), bleu);
            for step in -199..200 {
                assert!(pool.bleu(&weights.plus(step as f32 / 100.0, &direction)) <= bleu, "seed {seed}, step {step}");
            }
        }
    }
}
