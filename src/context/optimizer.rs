//! Moves the parameters against their gradients. The inner matrices take orthogonalised steps (Muon; Jordan and
//! others, 2024), which reach a given loss in far fewer steps than Adam's. The biases and the output layer take Adam's.

use std::ops::Range;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::loss::Pass;
use super::math::{add, dot, matrix, multiply, multiply_add};
use super::network::{Layout, Parameters, Vector, WIDTH};

const ORTHOGONAL_RATE: f32 = 0.07;
const ADAM_RATE: f32 = 0.004;
const VECTOR_RATE: f32 = 0.018;
const WEIGHT_DECAY: f32 = 0.002;

impl Parameters {
    /// A new network, with no cues yet.
    pub fn random(random: &mut ChaCha8Rng) -> Self {
        let mut dense = vec![0.0; Layout::SIZE];
        for (range, columns, has_bias) in Layout::matrices() {
            let rows = range.len() / columns - usize::from(has_bias);
            let bound = (3.0 / rows as f32).sqrt();
            dense[range][..rows * columns].fill_with(|| random.random_range(-bound..bound));
        }
        Self { dense, keys: vec![0], vectors: vec![[0.0; WIDTH]] }
    }

    /// Takes `keys`, which open with its own, and gives the new ones vectors.
    pub fn add_cues(&mut self, keys: Vec<u32>, random: &mut ChaCha8Rng) {
        self.vectors.resize_with(keys.len(), || std::array::from_fn(|_| random.random_range(-0.05..0.05)));
        self.keys = keys;
    }
}

pub(super) struct Optimizer {
    matrices: Vec<Moments>,
    /// For each cue, the running mean square of its gradient, and how often it was updated.
    squares: Vec<(f32, f32)>,
    gradients: Vec<Vector>,
    steps: i32,
}

struct Moments {
    range: Range<usize>,
    columns: usize,
    has_bias: bool,
    mean: Vec<f32>,
    square: Vec<f32>,
    gradient: Vec<f32>,
}

impl Optimizer {
    pub fn new(parameters: &Parameters) -> Self {
        let moments = |(range, columns, has_bias): (Range<usize>, usize, bool)| {
            let zeros = vec![0.0; range.len()];
            Moments { range, columns, has_bias, mean: zeros.clone(), square: zeros.clone(), gradient: zeros }
        };
        let cues = parameters.keys.len();
        Self {
            matrices: Layout::matrices().into_iter().map(moments).collect(),
            squares: vec![(0.0, 0.0); cues],
            gradients: vec![[0.0; WIDTH]; cues],
            steps: 0,
        }
    }

    /// The passes are added in order, so the result does not depend on which thread ran each.
    pub fn step(&mut self, parameters: &mut Parameters, passes: &[Pass], rate: f32) {
        self.steps += 1;
        let mut rest = &mut parameters.dense[..];
        let mut matrices: Vec<_> = self
            .matrices
            .iter_mut()
            .filter_map(|moments| Some((rest.split_off_mut(..moments.range.len())?, moments)))
            .collect();
        matrices.sort_by_key(|(values, _)| std::cmp::Reverse(values.len()));
        let steps = self.steps;
        let (vectors, matrices) = (&mut parameters.vectors, matrices.into_iter().par_bridge());
        rayon::join(
            || step_vectors(vectors, &mut self.gradients, &mut self.squares, passes, rate * VECTOR_RATE),
            || matrices.for_each(|(values, moments)| step_matrix(values, moments, passes, rate, steps)),
        );
    }
}

#[multiversion::multiversion(targets = "simd")]
fn step_matrix(values: &mut [f32], moments: &mut Moments, passes: &[Pass], rate: f32, steps: i32) {
    let Moments { range, columns, has_bias, mean, square, gradient } = moments;
    gradient.fill(0.0);
    for pass in passes {
        add(gradient, 1.0, &pass.dense[range.clone()]);
    }
    let weights = if *range != Layout::GAPS { values.len() - usize::from(*has_bias) * *columns } else { 0 };
    let adam = rate * ADAM_RATE * (1.0 - 0.99f32.powi(steps)).sqrt() / (1.0 - 0.9f32.powi(steps));
    for (((value, mean), square), &gradient) in
        values[weights..].iter_mut().zip(&mut mean[weights..]).zip(&mut square[weights..]).zip(&gradient[weights..])
    {
        *mean = 0.9 * *mean + 0.1 * gradient;
        *square = 0.99 * *square + 0.01 * gradient * gradient;
        *value -= adam * *mean / (square.sqrt() + 1e-6);
    }
    if weights > 0 {
        let direction = &mut gradient[..weights];
        for (mean, direction) in mean.iter_mut().zip(direction.iter_mut()) {
            *mean = 0.9 * *mean + *direction;
            *direction += 0.9 * *mean;
        }
        orthogonalise(direction, *columns);
        let decay = 1.0 - rate * WEIGHT_DECAY;
        for (value, direction) in values.iter_mut().zip(direction) {
            *value = decay * *value - rate * ORTHOGONAL_RATE * *direction;
        }
    }
}

/// Brings all the singular values of a wide matrix near 1, by Newton-Schulz iteration.
#[inline(always)]
fn orthogonalise(values: &mut [f32], columns: usize) {
    let rows = values.len() / columns;
    let scale = 1.0 / (dot(values, values).sqrt() + 1e-12);
    values.iter_mut().for_each(|value| *value *= scale);
    let (mut gram, mut factor, mut old) = (vec![0.0; rows * rows], vec![0.0; rows * rows], values.to_vec());
    for _ in 0..4 {
        old.copy_from_slice(values);
        multiply(&mut gram, matrix(&old, columns), matrix(&old, columns).transpose());
        multiply(&mut factor, matrix(&gram, rows), matrix(&gram, rows));
        factor.iter_mut().zip(&gram).for_each(|(factor, gram)| *factor = 2.0315 * *factor - 4.775 * gram);
        values.iter_mut().for_each(|value| *value *= 3.4445);
        multiply_add(values, matrix(&factor, rows), matrix(&old, columns));
    }
}

/// RMSProp with one scale for each vector, and only for the vectors that were used.
#[multiversion::multiversion(targets = "simd")]
fn step_vectors(
    vectors: &mut [Vector],
    gradients: &mut [Vector],
    squares: &mut [(f32, f32)],
    passes: &[Pass],
    rate: f32,
) {
    let mut is_used = vec![false; vectors.len()];
    for pass in passes {
        for &(row, at) in &pass.rows {
            add(&mut gradients[row as usize], 1.0, &pass.vectors[at as usize]);
            is_used[row as usize] = true;
        }
    }
    for row in (0..vectors.len()).filter(|&row| is_used[row]) {
        let (gradient, (square, updates)) = (&mut gradients[row], &mut squares[row]);
        *updates = (*updates + 1.0).min(100.0);
        *square += (dot(gradient, gradient) / WIDTH as f32 - *square) / *updates;
        add(&mut vectors[row], -rate / (square.sqrt() + 1e-4), gradient);
        gradient.fill(0.0);
    }
}
