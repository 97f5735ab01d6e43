//! The chart of one task's BLEU, round by round.

use askama::Template;

use crate::tune::Round;

/// The edges of the plot within the picture.
const LEFT: f64 = 52.0;
const RIGHT: f64 = 344.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 154.0;
const MOST_GRID_STEPS: f64 = 4.0;

#[derive(Template)]
#[template(path = "curve.html")]
pub(super) struct Curve<'a> {
    pub first: &'a Round,
    pub kept: &'a Round,
    points: Vec<Point<'a>>,
    /// The height and label of each grid line.
    grid: Vec<(f64, String)>,
}

struct Point<'a> {
    x: f64,
    y: f64,
    round: &'a Round,
}

impl<'a> Curve<'a> {
    pub fn new(rounds: &'a [Round], kept: &'a Round) -> Self {
        let rounds: Vec<&Round> = rounds.iter().filter(|round| round.task == kept.task).collect();
        let lowest = rounds.iter().fold(kept.bleu, |lowest, round| lowest.min(round.bleu));
        let ticks = ticks(lowest, kept.bleu);
        let (low, high) = (ticks[0], ticks[ticks.len() - 1]);
        let height = |bleu: f64| BOTTOM - (BOTTOM - TOP) * (bleu - low) / (high - low);
        let across = |round: &Round| LEFT + (RIGHT - LEFT) * (round.number as f64 + 0.5) / rounds.len() as f64;
        let decimals = usize::from(ticks[1] - low < 0.99);
        Self {
            first: rounds.first().unwrap_or(&kept),
            kept,
            points: rounds.iter().map(|&round| Point { x: across(round), y: height(round.bleu), round }).collect(),
            grid: ticks.iter().map(|&tick| (height(tick), format!("{tick:.decimals$}"))).collect(),
        }
    }
}

/// At least two round values, evenly spaced, that take in a range of scores.
fn ticks(low: f64, high: f64) -> Vec<f64> {
    let steps = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0];
    let step = steps.into_iter().find(|step| high - low <= step * MOST_GRID_STEPS).unwrap_or(25.0);
    let (first, last) = ((low / step).floor() as i32, (high / step).ceil() as i32);
    (first..=last.max(first + 1)).map(|tick| f64::from(tick) * step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_take_in_the_range() {
        assert_eq!(ticks(41.3, 47.9), [40.0, 42.0, 44.0, 46.0, 48.0]);
        assert_eq!(ticks(0.0, 0.0), [0.0, 0.1]);
        assert_eq!(ticks(3.0, 100.0), [0.0, 25.0, 50.0, 75.0, 100.0]);
    }
}
