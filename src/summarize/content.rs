//! What a method chooses, before any of it is worded.

use super::terms::Terms;

/// The sentences of a story, in the order of their worth.
pub(super) trait Pool {
    /// Each sentence's worth, given those taken so far. Minus infinity makes it a last resort.
    fn scores(&self) -> &[f64];

    fn take(&mut self, _sentence: usize) {}
}

/// Scores that do not change.
impl Pool for Vec<f64> {
    fn scores(&self) -> &[f64] {
        self
    }
}

/// A method's judgement of a story's terms and sentences.
pub(super) trait Content {
    fn terms(&self) -> &Terms<'_>;

    /// The worth of each term.
    fn salience(&self) -> Vec<f64>;

    fn pool(&self) -> Box<dyn Pool + '_>;
}

/// Whether each term is among the top `percent` by salience. Ties go to the earlier term.
pub(super) fn cut_off(salience: &[f64], percent: f64) -> Vec<bool> {
    let mut is_salient = vec![false; salience.len()];
    ranking(salience).into_iter().take(count_kept(salience.len(), percent)).for_each(|term| is_salient[term] = true);
    is_salient
}

/// The terms, the most salient first.
pub(super) fn ranking(salience: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..salience.len()).collect();
    order.sort_by(|&a, &b| rounded(salience[b]).total_cmp(&rounded(salience[a])));
    order
}

pub(super) fn count_kept(terms: usize, percent: f64) -> usize {
    (terms as f64 * percent / 100.0).ceil() as usize
}

/// A score without its rounding error, so that what ties on paper ties here.
pub(super) fn rounded(score: f64) -> f32 {
    score as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cutoff_rounds_up_and_prefers_earlier_terms() {
        assert_eq!(cut_off(&[1.0, 3.0, 1.0, 0.0, 1.0], 50.0), [true, true, true, false, false]);
        assert_eq!(cut_off(&[1.0, 3.0], 1.0), [false, true]);
    }
}
