//! How each report of a story stands among the others.

use super::pairs::Pairs;
use super::uses::{Index, Uses};
use crate::summarize::story::Story;

pub(super) const OF_REPORT: usize = 4;
/// No report counts for more than this many ordinary ones.
const MOST_WEIGHT: f32 = 3.0;

pub(super) struct Reports {
    /// For each: how little of its wording the others share, how much of its subject they share, and how short it is,
    /// all with a mean of about 1; and then its place in time, from 0 to 1.
    pub traits: Vec<[f32; OF_REPORT]>,
    /// The mean likeness of two reports: high for one event, and low for a broad subject.
    pub coherence: f32,
}

impl Reports {
    pub fn new(story: &Story, pairs: &Pairs, uses: &Uses) -> Self {
        let count = story.reports.len();
        let of_wording = likeness(count, uses, &uses.pairs, (0..pairs.all.len()).filter(|&at| pairs.has_content(at)));
        let of_subject =
            likeness(count, uses, &uses.stems, (0..pairs.stems.len()).filter(|&at| pairs.stems[at].is_content));
        let mut lengths = vec![0.0_f32; count];
        uses.spots.iter().for_each(|spot| lengths[spot.report as usize] += 1.0);

        let originality = relative(of_wording.iter().map(|likeness| 1.0 / (1.0 + likeness)));
        let centrality = relative(of_subject.iter().map(|likeness| likeness.max(0.01)));
        let brevity = relative(lengths.iter().map(|length| 1.0 / length.max(1.0).sqrt()));
        let traits = |at: usize| [originality[at], centrality[at], brevity[at], (at as f32 + 0.5) / count as f32];
        let coherence = of_subject.iter().sum::<f32>() / (count * (count - 1)).max(1) as f32;
        Self { traits: (0..count).map(traits).collect(), coherence }
    }
}

/// For each report, the sum of its cosines with the others as sets of `terms`. It never compares two reports.
fn likeness(reports: usize, uses: &Uses, index: &Index, terms: impl Iterator<Item = usize> + Clone) -> Vec<f32> {
    let holders = |term: usize| index.openers(term).iter().map(|&at| uses.spots[at as usize].report as usize);
    let mut sizes = vec![0.0_f32; reports];
    terms.clone().flat_map(holders).for_each(|report| sizes[report] += 1.0);
    let cells: Vec<f32> = sizes.iter().map(|size| 1.0 / size.sqrt()).collect();
    let mut sums = vec![0.0; reports];
    for term in terms {
        let all: f32 = holders(term).map(|report| cells[report]).sum();
        holders(term).for_each(|report| sums[report] += cells[report] * (all - cells[report]));
    }
    sums
}

fn relative(values: impl ExactSizeIterator<Item = f32> + Clone) -> Vec<f32> {
    let mean = values.clone().sum::<f32>() / values.len() as f32;
    values.map(|value| (value / mean).min(MOST_WEIGHT)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Document, Layout};
    use crate::text::{Analyzer, WordCache};

    #[test]
    fn traits_match_values_worked_out_on_paper() {
        // The first two share 3 of 4 stems and 2 of 3 pairs. The third shares 1 stem with each.
        let documents = ["Dams hold river water.", "Dams hold river mud.", "Goats eat river weeds."].map(Document::new);
        let analyzer = Analyzer::english();
        let cache = &mut WordCache::new(&analyzer);
        let story = Story::new(&documents, Layout::Lines, cache).unwrap();
        let pairs = Pairs::new(&story, cache);
        let reports = Reports::new(&story, &pairs, &Uses::new(&story, &pairs));
        let expected =
            [[9.0 / 11.0, 1.2, 1.0, 1.0 / 6.0], [9.0 / 11.0, 1.2, 1.0, 0.5], [15.0 / 11.0, 0.6, 1.0, 5.0 / 6.0]];
        let are_close = |(a, b): (&f32, &f32)| (a - b).abs() < 1e-5;
        assert!(
            reports.traits.as_flattened().iter().zip(expected.as_flattened()).all(are_close),
            "{:?}",
            reports.traits
        );
        assert!(are_close((&reports.coherence, &(1.25 / 3.0))));
    }
}
