//! Links each n-gram to the same words without the first.

use rayon::prelude::*;

use super::table::by_parents;
use crate::Result;
use crate::counts::Level;
use crate::store::{Array, Memory, Probe, search_together};

/// For each level and n-gram, its suffix's place one level down. That is a child of its parent's suffix.
pub(super) fn suffixes(memory: &Memory, levels: &[Level]) -> Result<Vec<Array<u32>>> {
    let mut suffixes = vec![Array::zeros(memory, 0)?, levels[1].words.try_clone()?];
    for [grandparents, parents, level] in levels.array_windows() {
        let mut found = Array::zeros(memory, level.words.len())?;
        let parent_suffixes = &suffixes[suffixes.len() - 1];
        for window in memory.windows::<[u32; 2]>(parents.words.len()) {
            let owner = |child: usize| grandparents.children.partition_point(|&first| (first as usize) < child);
            let window = owner(window.start)..owner(window.end);
            by_parents(&parents.children, &mut found).into_par_iter().for_each(|(run, found)| {
                // Fetching all the ranges before any is used lets their cache misses overlap.
                let ranges: Vec<_> = (run.clone())
                    .filter(|&parent| window.contains(&(parent_suffixes[parent] as usize)))
                    .map(|parent| (parent, grandparents.children_of(parent_suffixes[parent] as usize)))
                    .collect();
                let (mut probes, mut children) = (Vec::with_capacity(found.len()), Vec::with_capacity(found.len()));
                for (parent, range) in ranges {
                    for child in parents.children_of(parent) {
                        probes.push(Probe::among_distinct(level.words[child], range.start as u32..range.end as u32));
                        children.push(child - parents.children[run.start] as usize);
                    }
                }
                search_together(&[&parents.words[..]], &mut probes);
                children.into_iter().zip(probes).for_each(|(child, probe)| found[child] = probe.place());
            });
        }
        suffixes.push(found);
    }
    Ok(suffixes)
}
