//! Bidirectional LSTM layers over sentences of one length. Row `t · batch + b` is term `t` of sentence `b`.

use std::ops::Range;

use super::math::{add, affine, affine_backward, matrix, multiply, multiply_add, sigmoid, tanh};
use super::network::{LAYERS, Layout, STATE, WIDTH};

const GATES: usize = 4 * STATE;

/// What the layers computed, kept for the backward pass and to reuse its memory.
#[derive(Default)]
pub(super) struct Encoder {
    pub input: Vec<f32>,
    batch: usize,
    layers: [Layer; LAYERS],
}

#[derive(Default)]
struct Layer {
    directions: [Direction; 2],
    output: Vec<f32>,
}

#[derive(Default)]
struct Direction {
    /// The input, forget and output gates and the new content; then, in the backward pass, their gradients.
    gates: Vec<f32>,
    cells: Vec<f32>,
    states: Vec<f32>,
}

/// The rows of each step in the order that a direction takes them, with those of the step before.
fn steps(rows: usize, batch: usize, is_backwards: bool) -> impl DoubleEndedIterator<Item = (usize, Option<usize>)> {
    let row = move |step: usize| if is_backwards { rows - (step + 1) * batch } else { step * batch };
    (0..rows / batch).map(move |step| (row(step), step.checked_sub(1).map(row)))
}

fn block(row: usize, rows: usize, width: usize) -> Range<usize> {
    row * width..(row + rows) * width
}

impl Encoder {
    /// Reads `self.input`, and gives both directions' states for each row.
    pub fn forward(&mut self, parameters: &[f32], batch: usize) -> &[f32] {
        let rows = self.input.len() / WIDTH;
        self.batch = batch;
        let mut input = &self.input;
        for (depth, layer) in self.layers.iter_mut().enumerate() {
            for (side, direction) in layer.directions.iter_mut().enumerate() {
                let (entry, recurrence) = Layout::lstm(depth, side);
                affine(&mut direction.gates, matrix(input, input.len() / rows), &parameters[entry]);
                direction.forward(&parameters[recurrence], batch, side == 1);
            }
            layer.output.clear();
            for row in 0..rows {
                layer
                    .directions
                    .iter()
                    .for_each(|side| layer.output.extend_from_slice(&side.states[block(row, 1, STATE)]));
            }
            input = &layer.output;
        }
        input
    }

    pub fn output(&self) -> &[f32] {
        &self.layers[LAYERS - 1].output
    }

    /// Sets the layers' gradients, and turns the gradient of the output into that of the input.
    pub fn backward(&mut self, parameters: &[f32], gradients: &mut [f32], d_values: &mut Vec<f32>) {
        let rows = self.input.len() / WIDTH;
        for depth in (0..LAYERS).rev() {
            let (below, layers) = self.layers.split_at_mut(depth);
            let input = below.last().map_or(&self.input, |layer| &layer.output);
            let d_output = std::mem::replace(d_values, vec![0.0; input.len()]);
            for (side, direction) in layers[0].directions.iter_mut().enumerate() {
                let (entry, recurrence) = Layout::lstm(depth, side);
                let d_recurrence = &mut gradients[recurrence.clone()];
                direction.backward(
                    &parameters[recurrence],
                    d_recurrence,
                    &d_output[side * STATE..],
                    self.batch,
                    side == 1,
                );
                let x = matrix(input, input.len() / rows);
                affine_backward(&mut gradients[entry.clone()], d_values, &direction.gates, x, &parameters[entry]);
            }
        }
    }
}

impl Direction {
    fn forward(&mut self, recurrence: &[f32], batch: usize, is_backwards: bool) {
        let rows = self.gates.len() / GATES;
        self.cells.resize(rows * STATE, 0.0);
        self.states.resize(rows * STATE, 0.0);
        for (row, before) in steps(rows, batch, is_backwards) {
            let (gates, here) = (&mut self.gates[block(row, batch, GATES)], block(row, batch, STATE));
            if let Some(before) = before.map(|before| block(before, batch, STATE)) {
                multiply_add(gates, matrix(&self.states[before.clone()], STATE), matrix(recurrence, GATES));
                self.cells.copy_within(before, here.start);
            } else {
                self.cells[here.clone()].fill(0.0);
            }
            step_forward(gates, &mut self.cells[here.clone()], &mut self.states[here]);
        }
    }

    /// The rows of `d_output` are two states apart.
    fn backward(
        &mut self,
        recurrence: &[f32],
        d_recurrence: &mut [f32],
        d_output: &[f32],
        batch: usize,
        is_backwards: bool,
    ) {
        let rows = self.gates.len() / GATES;
        let zeros = vec![0.0; batch * STATE];
        let (mut d_states, mut d_cells) = (zeros.clone(), zeros.clone());
        // Transposed once here, as the product is much faster that way round.
        let transposed: Vec<f32> = (0..GATES * STATE).map(|at| recurrence[at % STATE * GATES + at / STATE]).collect();
        for (row, before) in steps(rows, batch, is_backwards).rev() {
            for (d_state, d_output) in d_states.chunks_mut(STATE).zip(d_output[2 * row * STATE..].chunks(2 * STATE)) {
                add(d_state, 1.0, d_output);
            }
            let gates = &mut self.gates[block(row, batch, GATES)];
            let cells_before = before.map_or(&zeros[..], |before| &self.cells[block(before, batch, STATE)]);
            step_backward(gates, &self.cells[block(row, batch, STATE)], cells_before, &d_states, &mut d_cells);
            if before.is_some() {
                multiply(&mut d_states, matrix(gates, GATES), matrix(&transposed, STATE));
            }
        }
        let (earlier, later) = if is_backwards { (batch, 0) } else { (0, batch) };
        let states = matrix(&self.states[block(earlier, rows - batch, STATE)], STATE);
        multiply(d_recurrence, states.transpose(), matrix(&self.gates[block(later, rows - batch, GATES)], GATES));
    }
}

#[inline(always)]
fn split(gates: &mut [f32]) -> &mut [[f32; STATE]; 4] {
    gates.as_chunks_mut().0.try_into().expect("four gates")
}

#[multiversion::multiversion(targets = "simd")]
fn step_forward(gates: &mut [f32], cells: &mut [f32], states: &mut [f32]) {
    let rows = cells.as_chunks_mut::<STATE>().0.iter_mut().zip(states.as_chunks_mut::<STATE>().0);
    for (gates, (cell, state)) in gates.chunks_exact_mut(GATES).zip(rows) {
        let [input, forget, output, content] = split(gates);
        for at in 0..STATE {
            (input[at], output[at], content[at]) = (sigmoid(input[at]), sigmoid(output[at]), tanh(content[at]));
            // The bias makes a new network remember.
            forget[at] = sigmoid(forget[at] + 0.5);
            cell[at] = forget[at] * cell[at] + input[at] * content[at];
            state[at] = output[at] * tanh(cell[at]);
        }
    }
}

#[multiversion::multiversion(targets = "simd")]
fn step_backward(gates: &mut [f32], cells: &[f32], cells_before: &[f32], d_states: &[f32], d_cells: &mut [f32]) {
    for (row, (gates, d_cell)) in gates.chunks_exact_mut(GATES).zip(d_cells.as_chunks_mut::<STATE>().0).enumerate() {
        let [input, forget, output, content] = split(gates);
        let [cell, before, d_state] = [cells, cells_before, d_states].map(|values| &values.as_chunks::<STATE>().0[row]);
        for at in 0..STATE {
            let (i, f, o, g, squashed) = (input[at], forget[at], output[at], content[at], tanh(cell[at]));
            let d = d_cell[at] + d_state[at] * o * (1.0 - squashed * squashed);
            input[at] = d * g * i * (1.0 - i);
            forget[at] = d * before[at] * f * (1.0 - f);
            output[at] = d_state[at] * squashed * o * (1.0 - o);
            content[at] = d * i * (1.0 - g * g);
            d_cell[at] = d * f;
        }
    }
}
