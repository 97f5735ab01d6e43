//! Row-major matrix products, and loops written so that the compiler vectorises them.

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};

const LANES: usize = 16;

pub(super) fn matrix(values: &[f32], columns: usize) -> MatRef<'_, f32> {
    MatRef::from_row_major_slice(values, values.len() / columns, columns)
}

/// `out = a · b`
pub(super) fn multiply(out: &mut [f32], a: MatRef<f32>, b: MatRef<f32>) {
    product(out, Accum::Replace, a, b);
}

/// `out += a · b`
pub(super) fn multiply_add(out: &mut [f32], a: MatRef<f32>, b: MatRef<f32>) {
    product(out, Accum::Add, a, b);
}

fn product(out: &mut [f32], accumulate: Accum, a: MatRef<f32>, b: MatRef<f32>) {
    let out = MatMut::from_column_major_slice_mut(out, b.ncols(), a.nrows());
    matmul(out, accumulate, b.transpose(), a.transpose(), 1.0, Par::Seq);
}

/// `out = x · weights + bias`, where the bias is the last row of `layer`.
pub(super) fn affine(out: &mut Vec<f32>, x: MatRef<f32>, layer: &[f32]) {
    let columns = layer.len() / (x.ncols() + 1);
    let (weights, bias) = layer.split_at(layer.len() - columns);
    out.clear();
    (0..x.nrows()).for_each(|_| out.extend_from_slice(bias));
    multiply_add(out, x, matrix(weights, columns));
}

/// Sets the gradient of an [`affine`] layer, and adds to that of its input.
pub(super) fn affine_backward(d_layer: &mut [f32], d_x: &mut [f32], d_out: &[f32], x: MatRef<f32>, layer: &[f32]) {
    let columns = layer.len() / (x.ncols() + 1);
    let (d_weights, d_bias) = d_layer.split_at_mut(layer.len() - columns);
    multiply(d_weights, x.transpose(), matrix(d_out, columns));
    sum_rows(d_bias, d_out);
    multiply_add(d_x, matrix(d_out, columns), matrix(&layer[..d_weights.len()], columns).transpose());
}

#[multiversion::multiversion(targets = "simd")]
fn sum_rows(sum: &mut [f32], rows: &[f32]) {
    sum.fill(0.0);
    for row in rows.chunks_exact(sum.len()) {
        add(sum, 1.0, row);
    }
}

/// `to += scale · from`
#[inline(always)]
pub(super) fn add(to: &mut [f32], scale: f32, from: &[f32]) {
    for (to, from) in to.iter_mut().zip(from) {
        *to += scale * from;
    }
}

/// The lengths are equal, and a multiple of 16.
#[inline(always)]
pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}

#[inline(always)]
pub(super) fn rectify(values: &mut [f32]) {
    for value in values {
        *value = value.max(0.0);
    }
}

/// Lambert's continued fraction, which is within 0.0001.
#[inline(always)]
pub(super) fn tanh(x: f32) -> f32 {
    let x = x.clamp(-4.97, 4.97);
    let square = x * x;
    x * (135135.0 + square * (17325.0 + square * (378.0 + square)))
        / (135135.0 + square * (62370.0 + square * (3150.0 + square * 28.0)))
}

#[inline(always)]
pub(super) fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}

/// For x ≤ 0, within 0.01%: a power of two from the bits, times a Taylor series for what is left.
#[inline(always)]
fn exp(x: f32) -> f32 {
    const ROUNDER: f32 = 12_582_912.0;
    let x = x.max(-60.0);
    let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0))));
    f32::from_bits(rounded.to_bits().wrapping_add(127) << 23) * series
}

/// Turns scores into probabilities.
#[inline(always)]
pub(super) fn softmax(values: &mut [f32]) {
    let highest = fold(values, f32::NEG_INFINITY, |a, b| if b > a { b } else { a });
    for value in values.iter_mut() {
        *value = exp(*value - highest);
    }
    let scale = 1.0 / fold(values, 0.0, |a, b| a + b);
    for value in values {
        *value *= scale;
    }
}

#[inline(always)]
fn fold(values: &[f32], start: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut lanes = [start; LANES];
    for chunk in chunks {
        for lane in 0..LANES {
            lanes[lane] = join(lanes[lane], chunk[lane]);
        }
    }
    lanes[..if chunks.is_empty() { 0 } else { LANES }].iter().chain(rest).fold(start, |a, &b| join(a, b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn approximations_are_close() {
        for x in (-2000..2000).map(|step| step as f32 / 100.0) {
            assert!((tanh(x) - x.tanh()).abs() < 1e-4, "tanh({x})");
            assert!((exp(-x.abs()) / (-x.abs()).exp() - 1.0).abs() < 1e-4, "exp({x})");
        }
    }
}
