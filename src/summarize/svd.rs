//! The truncated singular value decomposition of a sparse matrix, by Lanczos iteration on AᵀA.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A singular pair has converged when its residual is this share of the largest eigenvalue.
const TOLERANCE: f64 = 1e-3;
/// Anything under this share of the largest eigenvalue is rounding error.
const NEGLIGIBLE: f64 = 1e-11;
const STEPS_BETWEEN_CHECKS: usize = 8;

/// A matrix as the row, column and value of each cell that is not zero. One flat loop over them is faster than many
/// short ones, whose ends cannot be predicted.
pub(super) struct SparseMatrix {
    pub rows: usize,
    pub columns: usize,
    /// In an order that keeps those of one row or column apart, so that no sum waits for the one before.
    cells: Vec<(u32, u32, f64)>,
}

impl SparseMatrix {
    pub fn new(rows: usize, columns: usize, cells: &[(u32, u32, f64)]) -> Self {
        const WAYS: usize = 4;
        let share = cells.len().div_ceil(WAYS);
        let places = (0..share).flat_map(|at| (0..WAYS).map(move |way| way * share + at));
        Self { rows, columns, cells: places.filter_map(|at| cells.get(at).copied()).collect() }
    }

    /// A·x
    pub fn times(&self, x: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; self.rows];
        self.cells.iter().for_each(|&(row, column, value)| product[row as usize] += value * x[column as usize]);
        product
    }

    /// AᵀA·x
    fn gram_times(&self, x: &[f64]) -> Vec<f64> {
        let (half, mut product) = (self.times(x), vec![0.0; self.columns]);
        self.cells.iter().for_each(|&(row, column, value)| product[column as usize] += value * half[row as usize]);
        product
    }

    /// The `rank` largest singular values with their right vectors, or fewer if the matrix has a lower rank.
    pub fn singular_pairs(&self, rank: usize) -> Vec<SingularPair> {
        let size = self.columns;
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let (mut basis, mut projected) = (Vec::<Vec<f64>>::new(), Tridiagonal::default());
        let (mut next, mut scale) = (Vec::new(), 0.0_f64);
        let mut next_check = rank.saturating_mul(2).saturating_add(STEPS_BETWEEN_CHECKS);
        while basis.len() < size {
            // At the start, and whenever the space found so far is closed under AᵀA, any new direction will do.
            if projected.beside.last().is_none_or(|&length| length == 0.0) {
                next = (0..size).map(|_| random.random::<f64>() - 0.5).collect();
                orthogonalise(&mut next, &basis);
            }
            normalise(&mut next);
            let mut product = self.gram_times(&next);
            let diagonal = dot(&product, &next);
            basis.push(next);
            orthogonalise(&mut product, &basis);
            let length = dot(&product, &product).sqrt();
            scale = scale.max(diagonal);
            projected.diagonal.push(diagonal);
            projected.beside.push(if length > NEGLIGIBLE * scale { length } else { 0.0 });
            next = product;
            if basis.len() == next_check {
                if projected.has_converged(rank) {
                    break;
                }
                next_check += STEPS_BETWEEN_CHECKS.max(rank / 4);
            }
        }
        let pairs = projected.eigenpairs(0).into_iter().take(rank).filter(|(value, _)| *value > NEGLIGIBLE * scale);
        pairs.map(|(value, weights)| SingularPair { value: value.sqrt(), vector: combine(&basis, &weights) }).collect()
    }
}

pub(super) struct SingularPair {
    pub value: f64,
    /// A column of V.
    pub vector: Vec<f64>,
}

/// A symmetric tridiagonal matrix. `beside[i]` couples rows `i` and `i + 1`; the last is the Lanczos residual.
#[derive(Default)]
struct Tridiagonal {
    diagonal: Vec<f64>,
    beside: Vec<f64>,
}

impl Tridiagonal {
    fn has_converged(&self, rank: usize) -> bool {
        let last = self.diagonal.len() - 1;
        let pairs = self.eigenpairs(last);
        pairs.iter().take(rank).all(|(_, end)| (self.beside[last] * end[0]).abs() <= TOLERANCE * pairs[0].0.abs())
    }

    /// The eigenvalues, largest first, each with its eigenvector from coordinate `first` on. This is the QR algorithm
    /// with Wilkinson's shift, which chases a bulge down the band with plane rotations.
    fn eigenpairs(&self, first: usize) -> Vec<(f64, Vec<f64>)> {
        let (mut diagonal, mut beside) = (self.diagonal.clone(), self.beside.clone());
        let size = diagonal.len();
        let unit = |index| (first..size).map(|at| f64::from(at == index)).collect();
        let mut vectors: Vec<Vec<f64>> = (0..size).map(unit).collect();
        let tiny = NEGLIGIBLE * diagonal.iter().fold(0.0, |most: f64, value| most.max(value.abs()));
        for end in (1..size).rev() {
            while beside[end - 1].abs() > tiny {
                let start = beside[..end].iter().rposition(|value| value.abs() <= tiny).map_or(0, |at| at + 1);
                let (half_gap, corner) = ((diagonal[end - 1] - diagonal[end]) / 2.0, beside[end - 1]);
                let shift = diagonal[end] - corner * corner / (half_gap + length(half_gap, corner).copysign(half_gap));
                let (mut kept, mut bulge) = (diagonal[start] - shift, beside[start]);
                for at in start..end {
                    let radius = length(kept, bulge);
                    let (cos, sin) = if radius > 0.0 { (kept / radius, bulge / radius) } else { (1.0, 0.0) };
                    if at > start {
                        beside[at - 1] = radius;
                    }
                    let (upper, lower, between) = (diagonal[at], diagonal[at + 1], beside[at]);
                    diagonal[at] = cos * cos * upper + 2.0 * cos * sin * between + sin * sin * lower;
                    diagonal[at + 1] = upper + lower - diagonal[at];
                    beside[at] = cos * sin * (lower - upper) + (cos * cos - sin * sin) * between;
                    (kept, bulge) = (beside[at], sin * beside[at + 1]);
                    beside[at + 1] *= cos;
                    let (before, after) = vectors.split_at_mut(at + 1);
                    for (a, b) in before[at].iter_mut().zip(&mut after[0]) {
                        (*a, *b) = (cos * *a + sin * *b, cos * *b - sin * *a);
                    }
                }
            }
        }
        let mut pairs: Vec<_> = diagonal.into_iter().zip(vectors).collect();
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        pairs
    }
}

/// `f64::hypot` is several times slower, and these values are far from overflow.
fn length(a: f64, b: f64) -> f64 {
    (a * a + b * b).sqrt()
}

/// Sums in lanes, which lets the compiler vectorise it and keeps the order fixed.
#[inline(always)]
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        (0..8).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    lanes.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

#[inline(always)]
pub(super) fn add_scaled(vector: &mut [f64], scale: f64, other: &[f64]) {
    vector.iter_mut().zip(other).for_each(|(value, other)| *value += scale * other);
}

#[multiversion::multiversion(targets = "simd")]
fn combine(basis: &[Vec<f64>], weights: &[f64]) -> Vec<f64> {
    let mut vector = vec![0.0; basis[0].len()];
    for (direction, &weight) in basis.iter().zip(weights) {
        add_scaled(&mut vector, weight, direction);
    }
    vector
}

fn normalise(vector: &mut [f64]) {
    let length = dot(vector, vector).sqrt();
    vector.iter_mut().for_each(|value| *value /= length);
}

/// Removes the part of a vector that lies in an orthonormal basis. The newest directions hold nearly all of it, so
/// they go first; a second pass is needed only if most of what was left then cancels too.
#[multiversion::multiversion(targets = "simd")]
fn orthogonalise(vector: &mut [f64], basis: &[Vec<f64>]) {
    let mut left = [0.0; 3];
    for (pass, first) in [basis.len().saturating_sub(2), 0, 0].into_iter().enumerate() {
        if pass == 2 && left[1] >= left[0] / 2.0 {
            break;
        }
        for direction in &basis[first..] {
            add_scaled(vector, -dot(vector, direction), direction);
        }
        left[pass] = dot(vector, vector);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matrix(columns: &[Vec<f64>]) -> SparseMatrix {
        let cells = (0..)
            .zip(columns)
            .flat_map(|(column, values)| (0..).zip(values).map(move |(row, &value)| (row, column, value)));
        SparseMatrix::new(columns[0].len(), columns.len(), &cells.filter(|cell| cell.2 != 0.0).collect::<Vec<_>>())
    }

    fn assert_values(columns: &[Vec<f64>], expected: &[f64]) {
        let values: Vec<f64> = matrix(columns).singular_pairs(9).iter().map(|pair| pair.value).collect();
        assert_eq!(values.len(), expected.len(), "{values:?}");
        assert!(values.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{values:?}");
    }

    #[test]
    fn matches_values_worked_out_on_paper() {
        // AᵀA is [[25, 20], [20, 25]], whose eigenvalues are 45 and 5.
        assert_values(&[vec![3.0, 4.0], vec![0.0, 5.0]], &[45f64.sqrt(), 5f64.sqrt()]);
    }

    #[test]
    fn finds_repeated_values_and_stops_at_the_true_rank() {
        assert_values(&[vec![2.0, 0.0, 0.0], vec![0.0, 2.0, 0.0], vec![0.0, 0.0, 2.0]], &[2.0; 3]);
        assert_values(&vec![vec![1.0, 0.0]; 400], &[20.0]);
        assert_values(&[vec![0.0], vec![0.0]], &[]);
    }

    #[test]
    fn random_matrices_of_any_shape_give_the_largest_true_pairs() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..60 {
            let (rows, columns) = (random.random_range(1..80), random.random_range(1..80));
            let mut cell = || if random.random_bool(0.15) { random.random::<f64>() } else { 0.0 };
            let dense: Vec<Vec<f64>> = (0..columns).map(|_| (0..rows).map(|_| cell()).collect()).collect();
            let matrix = matrix(&dense);
            let all = matrix.singular_pairs(usize::MAX);
            let energy: f64 = dense.iter().map(|column| dot(column, column)).sum();
            assert!((all.iter().map(|pair| pair.value.powi(2)).sum::<f64>() - energy).abs() < 1e-7);
            for (pair, exact) in matrix.singular_pairs(5).iter().zip(&all) {
                assert!((pair.value - exact.value).abs() < 1e-3);
                let mut residual = matrix.gram_times(&pair.vector);
                add_scaled(&mut residual, -pair.value.powi(2), &pair.vector);
                assert!(
                    dot(&residual, &residual).sqrt() <= TOLERANCE * all[0].value.powi(2)
                        && (dot(&pair.vector, &pair.vector) - 1.0).abs() < 1e-9
                );
            }
        }
    }
}
