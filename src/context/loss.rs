//! The cross-entropy of one shard, and its gradients.

use super::lstm::Encoder;
use super::math::{add, affine, affine_backward, dot, matrix, rectify, softmax};
use super::network::{CLASSES, Layout, Parameters, STATE, Vector, WIDTH};
use super::sample::Example;

/// One thread's buffers, and the gradients of the last shard that it ran.
#[derive(Default)]
pub(super) struct Pass {
    encoder: Encoder,
    heads: Vec<f32>,
    hidden: Vec<f32>,
    scores: Vec<f32>,
    pub dense: Vec<f32>,
    /// Rows, each with the place in `vectors` of a gradient to add to it.
    pub rows: Vec<(u32, u32)>,
    pub vectors: Vec<Vector>,
}

impl Pass {
    /// Returns the total loss on the gaps, and on the forms.
    pub fn run(&mut self, parameters: &Parameters, examples: &[Example], batch: usize) -> [f32; 2] {
        run(self, parameters, examples, batch)
    }

    #[inline(always)]
    fn note(&mut self, rows: &[u32], gradient: Vector) {
        self.rows.extend(rows.iter().filter(|&&row| row != 0).map(|&row| (row, self.vectors.len() as u32)));
        self.vectors.push(gradient);
    }
}

#[inline(always)]
fn sum(parameters: &Parameters, rows: &[u32]) -> Vector {
    let mut sum = [0.0; WIDTH];
    for &row in rows {
        add(&mut sum, 1.0, &parameters.vectors[row as usize]);
    }
    sum
}

/// Keeps a gradient only where the rectified value was above zero.
#[inline(always)]
fn mask(gradient: &mut [f32], values: &[f32]) {
    for (gradient, &value) in gradient.iter_mut().zip(values) {
        *gradient = if value > 0.0 { *gradient } else { 0.0 };
    }
}

/// Turns scores into their gradient, and returns the loss.
#[inline(always)]
fn cross_entropy(scores: &mut [f32], right: usize) -> f32 {
    softmax(scores);
    let loss = -scores[right].ln();
    scores[right] -= 1.0;
    loss
}

#[multiversion::multiversion(targets = "simd")]
fn run(pass: &mut Pass, parameters: &Parameters, examples: &[Example], batch: usize) -> [f32; 2] {
    let dense = &parameters.dense;
    pass.dense.resize(Layout::SIZE, 0.0);
    pass.rows.clear();
    pass.vectors.clear();
    pass.encoder.input.clear();
    for example in examples {
        pass.encoder.input.extend(sum(parameters, example.input()));
    }
    affine(&mut pass.heads, matrix(pass.encoder.forward(dense, batch), 2 * STATE), &dense[Layout::HEADS]);
    pass.hidden.clear();
    for (example, heads) in examples.iter().zip(pass.heads.chunks_exact_mut(2 * WIDTH)) {
        let history = sum(parameters, &example.history);
        heads.chunks_exact_mut(WIDTH).for_each(|head| add(head, 1.0, &history));
        pass.hidden.extend_from_slice(&heads[..WIDTH]);
    }
    rectify(&mut pass.hidden);

    let mut loss = [0.0; 2];
    affine(&mut pass.scores, matrix(&pass.hidden, WIDTH), &dense[Layout::GAPS]);
    for (example, scores) in examples.iter().zip(pass.scores.chunks_exact_mut(CLASSES)) {
        match example.class {
            Some(class) => loss[0] += cross_entropy(scores, class),
            None => scores.fill(0.0),
        }
    }
    let mut d_hidden = vec![0.0; pass.hidden.len()];
    affine_backward(
        &mut pass.dense[Layout::GAPS],
        &mut d_hidden,
        &pass.scores,
        matrix(&pass.hidden, WIDTH),
        &dense[Layout::GAPS],
    );
    mask(&mut d_hidden, &pass.hidden);

    let mut d_heads = std::mem::take(&mut pass.heads);
    let (mut outputs, mut scores) = (Vec::new(), Vec::new());
    for ((example, heads), d_hidden) in
        examples.iter().zip(d_heads.chunks_exact_mut(2 * WIDTH)).zip(d_hidden.chunks_exact(WIDTH))
    {
        let mut d_form = [0.0; WIDTH];
        if let Some((gap, right)) = example.form {
            let mut hidden = parameters.vectors[gap as usize];
            add(&mut hidden, 1.0, &heads[WIDTH..]);
            rectify(&mut hidden);
            outputs.clear();
            scores.clear();
            for form in &example.cues.forms {
                outputs.push(sum(parameters, &form.output));
                scores.push(form.log_prior + dot(&hidden, &outputs[outputs.len() - 1]));
            }
            loss[1] += cross_entropy(&mut scores, right);
            for ((form, output), &d_score) in example.cues.forms.iter().zip(&outputs).zip(&scores) {
                add(&mut d_form, d_score, output);
                let mut d_output = [0.0; WIDTH];
                add(&mut d_output, d_score, &hidden);
                pass.note(&form.output, d_output);
            }
            mask(&mut d_form, &hidden);
            pass.note(&[gap], d_form);
        }
        heads[..WIDTH].copy_from_slice(d_hidden);
        heads[WIDTH..].copy_from_slice(&d_form);
        add(&mut d_form, 1.0, d_hidden);
        pass.note(&example.history, d_form);
    }
    let mut d_values = vec![0.0; examples.len() * 2 * STATE];
    affine_backward(
        &mut pass.dense[Layout::HEADS],
        &mut d_values,
        &d_heads,
        matrix(pass.encoder.output(), 2 * STATE),
        &dense[Layout::HEADS],
    );
    pass.heads = d_heads;
    pass.encoder.backward(dense, &mut pass.dense, &mut d_values);
    for (example, &d_input) in examples.iter().zip(d_values.as_chunks::<WIDTH>().0) {
        pass.note(example.input(), d_input);
    }
    loss
}

impl Example<'_> {
    fn input(&self) -> &[u32] {
        &self.cues.input[usize::from(self.hides_stem)..]
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::super::cues::{FormCues, TermCues};
    use super::*;

    #[test]
    fn gradients_match_finite_differences() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut parameters = Parameters::random(&mut random);
        parameters.add_cues((0..12).collect(), &mut random);
        let form = |row: u32| FormCues {
            output: [row, row / 8 * 9, 0, 0],
            log_prior: -(row as f32) / 8.0,
            ..FormCues::default()
        };
        let cues: Vec<_> = (1..7).map(|row| TermCues { input: vec![row, 11], forms: vec![form(7), form(8)] }).collect();
        let example = |(at, cues)| Example {
            cues,
            hides_stem: false,
            history: [10, 0, 0, 0, 0, 0],
            class: Some(at),
            form: Some((3, at % 2)),
        };
        let examples: Vec<_> = cues.iter().enumerate().map(example).collect();
        let mut pass = Pass::default();
        pass.run(&parameters, &examples, 2);
        let mut d_vectors = vec![[0.0; WIDTH]; 12];
        pass.rows.iter().for_each(|&(row, at)| add(&mut d_vectors[row as usize], 1.0, &pass.vectors[at as usize]));

        // Each matrix and each vector in turn is moved along a direction that leans towards its gradient.
        let dense = Layout::matrices().into_iter().map(|(range, ..)| (true, range));
        for (is_dense, range) in dense.chain((1..12).map(|row| (false, row * WIDTH..(row + 1) * WIDTH))) {
            let gradient = &if is_dense { &pass.dense } else { d_vectors.as_flattened() }[range.clone()];
            let size = dot(gradient, gradient).sqrt();
            let direction: Vec<f32> =
                gradient.iter().map(|value| value / size * random.random_range(0.0..2.0)).collect();
            let mut loss_after = |step: f32| {
                let values = if is_dense { &mut parameters.dense } else { parameters.vectors.as_flattened_mut() };
                add(&mut values[range.clone()], step, &direction);
                Pass::default().run(&parameters, &examples, 2).iter().sum::<f32>()
            };
            let measured = (loss_after(0.01) - loss_after(-0.02)) / 0.02;
            loss_after(0.01);
            let expected = dot(gradient, &direction);
            assert!((measured / expected - 1.0).abs() < 0.05, "{range:?}: {measured} against {expected}");
        }
    }
}
