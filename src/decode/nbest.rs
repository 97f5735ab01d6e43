//! The paths through a finished search, best first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::search::{NONE, Search};

/// A path that follows an earlier one back from the end, and at one step takes a recombined hypothesis instead.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Detour {
    /// The bits of how far it is behind the best path, which sort as the number does.
    behind: u32,
    parent: usize,
    step: usize,
    hypothesis: u32,
}

pub(super) struct Paths<'a> {
    search: &'a Search,
    found: Vec<Vec<u32>>,
    /// The last path's detour. Its own detours are queued only when another path is asked for.
    last: Option<Detour>,
    queue: BinaryHeap<Reverse<Detour>>,
}

impl<'a> Paths<'a> {
    pub fn new(search: &'a Search) -> Self {
        let best = Detour { behind: 0, parent: 0, step: 0, hypothesis: search.best };
        Self { search, found: vec![Vec::new()], last: None, queue: BinaryHeap::from([Reverse(best)]) }
    }
}

impl Iterator for Paths<'_> {
    /// Hypotheses, from the last to the first.
    type Item = Vec<u32>;

    fn next(&mut self) -> Option<Vec<u32>> {
        let kept = &self.search.kept;
        if let Some(last) = self.last.take() {
            let parent = self.found.len() - 1;
            for (step, &at) in self.found[parent].iter().enumerate().skip(last.step) {
                let hypothesis = kept[at as usize].alternative;
                if hypothesis != NONE {
                    let loss = (kept[at as usize].score - kept[hypothesis as usize].score).max(0.0);
                    let behind = (f32::from_bits(last.behind) + loss).to_bits();
                    self.queue.push(Reverse(Detour { behind, parent, step, hypothesis }));
                }
            }
        }
        let Reverse(detour) = self.queue.pop()?;
        let mut path = self.found[detour.parent][..detour.step].to_vec();
        path.extend(std::iter::successors(Some(detour.hypothesis), |&at| {
            Some(kept[at as usize].previous).filter(|&at| at != NONE)
        }));
        self.found.push(path.clone());
        self.last = Some(detour);
        Some(path)
    }
}
