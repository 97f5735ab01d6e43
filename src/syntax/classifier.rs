//! A linear classifier over hashed cues. Each cue picks a row of weights, and cues may share one.

/// A weight of 1 is stored as this.
const SCALE: f32 = 16.0;
/// A choice that is already this likely teaches nothing worth the time.
const CERTAIN: f32 = 0.995;
const RATE: f32 = 0.07;
const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

/// An array of cues, each the hash of its place in the array and of some numbers.
macro_rules! cues {
    ($([$($part:expr),*]),* $(,)?) => {{
        let mut place = 0;
        [$({
            place += 1;
            $crate::syntax::classifier::hash(place, [$($part as u32),*])
        }),*]
    }};
}
pub(super) use cues;

/// The stored weights depend on it, so it is the same on every machine.
#[inline(always)]
pub(super) fn hash(seed: u32, parts: impl IntoIterator<Item = u32>) -> u32 {
    let mix = |hash: u64, part: u32| (hash.rotate_left(26) ^ u64::from(part)).wrapping_mul(ODD);
    (parts.into_iter().fold(mix(ODD, seed), mix) >> 32) as u32
}

/// The [`hash`] of some bytes.
pub(super) fn hash_text(text: &[u8]) -> u32 {
    hash(0, text.iter().map(|&byte| u32::from(byte)))
}

/// Spreads hashes evenly over some places.
pub(super) fn place(hash: u32, places: usize) -> usize {
    ((u64::from(hash) * places as u64) >> 32) as usize
}

/// The classes whose bits are set.
fn members<const N: usize>(classes: u32) -> impl Iterator<Item = usize> {
    (0..N).filter(move |class| classes >> class & 1 == 1)
}

/// Of the `allowed` classes, the first with the highest score.
fn highest<T: PartialOrd, const N: usize>(scores: &[T; N], allowed: u32) -> usize {
    members::<N>(allowed).reduce(|best, class| if scores[class] > scores[best] { class } else { best }).unwrap_or(0)
}

/// For `N` classes and a last one, whose score is 0.
#[derive(Clone, Copy)]
pub(super) struct Weights<'a, const N: usize>(&'a [[u8; N]]);

impl<'a, const N: usize> Weights<'a, N> {
    /// Splits its rows off the front of some bytes, if there are enough.
    pub fn take(bytes: &mut &'a [u8], rows: usize) -> Option<Self> {
        Some(Self(bytes.split_off(..rows * N)?.as_chunks().0))
    }

    /// `allowed` has a bit for each class.
    pub fn best(&self, cues: &[u32], allowed: u32) -> usize {
        let mut scores = [0_i16; N];
        for &cue in cues {
            let row = self.0[place(cue, self.0.len())];
            scores.iter_mut().zip(row).for_each(|(score, weight)| *score += i16::from(weight as i8));
        }
        let best = highest(&scores, allowed);
        if allowed >> N & 1 == 1 && (scores[best] < 0 || allowed == 1 << N) { N } else { best }
    }
}

/// Learns [`Weights`] by AdaGrad on the logistic loss.
pub(super) struct Learner<const N: usize> {
    /// With the sum of each one's squared gradients.
    rows: Vec<([f32; N], f32)>,
    /// The share of the training still to come.
    pub left: f32,
}

impl<const N: usize> Learner<N> {
    /// With every weight at 0.
    pub fn new(rows: usize) -> Self {
        Self { rows: vec![([0.0; N], 1.0); rows], left: 1.0 }
    }

    /// Returns the best of the `allowed` classes and the best of the `right` ones, as they were before it learned.
    pub fn learn(&mut self, cues: &[u32], allowed: u32, right: u32) -> [usize; 2] {
        let (mut scores, rows) = ([0.0; N], self.rows.len());
        for &cue in cues {
            scores.iter_mut().zip(&self.rows[place(cue, rows)].0).for_each(|(score, weight)| *score += weight);
        }
        let choices = [allowed, right].map(|classes| highest(&scores, classes));
        let mut odds = [0.0; N];
        members::<N>(allowed).for_each(|class| odds[class] = (scores[class] - scores[choices[0]]).max(-30.0).exp());
        let (of_all, of_right) = (odds.iter().sum::<f32>(), members::<N>(right).map(|class| odds[class]).sum::<f32>());
        if of_right < CERTAIN * of_all {
            let mut gradient = odds.map(|odds| -odds / of_all);
            members::<N>(right).for_each(|class| gradient[class] += odds[class] / of_right);
            let square: f32 = gradient.iter().map(|slope| slope * slope).sum();
            for &cue in cues {
                let (weights, squares) = &mut self.rows[place(cue, rows)];
                *squares += square;
                // Wide rows have fewer cues, each of which must do more.
                let rate = RATE * (N as f32).sqrt() * self.left / squares.sqrt();
                weights.iter_mut().zip(gradient).for_each(|(weight, slope)| *weight += rate * slope);
            }
        }
        choices
    }

    /// As [`Weights::take`] reads them: a byte each, relative to the last class.
    pub fn to_bytes(&self) -> Vec<u8> {
        let relative =
            self.rows.iter().flat_map(|(weights, _)| weights[..N - 1].iter().map(|weight| weight - weights[N - 1]));
        relative.map(|weight| (weight * SCALE).round() as i8 as u8).collect()
    }
}
