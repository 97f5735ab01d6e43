//! Links each n-gram to the same words without the first.

use rayon::prelude::*;

use super::table::by_parents;
use crate::Result;
use crate::counts::Level;
use crate::store::{Array, Memory};

/// A binary search for `word` among `size` n-grams from `first` on, whose answer goes to `at`.
#[derive(Clone, Copy)]
struct Search {
    at: u32,
    word: u32,
    first: u32,
    size: u32,
}

/// For each level and n-gram, its suffix's place one level down. That is a child of its parent's suffix.
pub(super) fn suffixes(memory: &Memory, levels: &[Level]) -> Result<Vec<Array<u32>>> {
    let mut suffixes = vec![Array::zeros(memory, 0)?, levels[1].words.try_clone()?];
    for [grandparents, parents, level] in levels.array_windows() {
        let mut found = Array::zeros(memory, level.words.len())?;
        let parent_suffixes = &suffixes[suffixes.len() - 1];
        for window in memory.windows::<[u32; 2]>(parents.words.len()) {
            let owner = |child: usize| grandparents.children.partition_point(|&first| (first as usize) < child);
            let window = owner(window.start)..owner(window.end);
            by_parents(&parents.children, &mut found).into_par_iter().for_each_init(
                Vec::new,
                |searches, (run, found)| {
                    let offset = parents.children[run.start] as usize;
                    // Fetching all the ranges before any is used lets their cache misses overlap.
                    let ranges: Vec<_> = run
                        .filter(|&parent| window.contains(&(parent_suffixes[parent] as usize)))
                        .map(|parent| (parent, grandparents.children_of(parent_suffixes[parent] as usize)))
                        .collect();
                    for (parent, range) in ranges {
                        searches.extend(parents.children_of(parent).map(|child| {
                            // Children are distinct and sorted, so none comes later than its id says.
                            let word = level.words[child];
                            let size = (range.len() as u32).min(word + 1);
                            Search { at: (child - offset) as u32, word, first: range.start as u32, size }
                        }));
                    }
                    search_together(searches, &parents.words, found);
                },
            );
        }
        suffixes.push(found);
    }
    Ok(suffixes)
}

/// Takes one step of every search in turn, without branches, so that many wait for memory at once.
fn search_together(searches: &mut Vec<Search>, words: &[u32], found: &mut [u32]) {
    while !searches.is_empty() {
        let mut open = 0;
        for at in 0..searches.len() {
            let mut search = searches[at];
            let half = search.size / 2;
            let is_later = words[(search.first + half) as usize] <= search.word;
            search.first += std::hint::select_unpredictable(is_later, half, 0);
            search.size -= half;
            found[search.at as usize] = search.first;
            searches[open] = search;
            open += usize::from(search.size > 1);
        }
        searches.truncate(open);
    }
}
