//! Estimates a [`GapTable`] from a corpus.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::gaps::{GapTable, Neighbour, SHARE_SCALE};
use crate::counts::{Corpus, END, FIRST_ID, Inventory, Role, UNKNOWN, tally};
use crate::store::{Lists, Sections};

const MAX_GAPS: usize = 4096;
const MAX_GAP_WORDS: usize = 6;
const GAPS_PER_CONTEXT: usize = 24;
/// A word seen less often stands in for the unseen words of its kind.
const RARE_BELOW: u32 = 3;
/// The id of a gap that is too rare to keep, or that lost a content word.
const OTHER_GAP: u32 = MAX_GAPS as u32;

/// A content word, or the end of a sentence, with the gap before it.
#[derive(Clone, Copy)]
struct Seen {
    gap: u32,
    stem: u32,
    word: u32,
}

impl GapTable {
    /// `text` is the corpus as word ids. A gap is left out of a context where it was seen fewer than `min_count` times.
    pub fn insert(sections: &mut Sections, corpus: &Corpus, inventory: &Inventory, text: &[u32], min_count: u32) {
        let gaps = commonest_gaps(corpus, inventory, text, min_count);
        let ids: FxHashMap<&[u32], u32> = gaps.iter().copied().zip(0..).collect();
        let contexts: Vec<(u32, u32)> = (0..)
            .zip(&inventory.types)
            .map(|(id, kind)| {
                let Role::Term(stem) = kind.role else { return (id, id) };
                let known = |id: u32, count: u32| {
                    if id >= FIRST_ID && count >= RARE_BELOW * min_count {
                        id
                    } else {
                        Neighbour::class(kind.is_number)
                    }
                };
                (
                    known(stem, inventory.stems[stem as usize].count),
                    known(kind.word, inventory.words[kind.word as usize].count),
                )
            })
            .collect();
        let documents: Vec<_> = corpus.documents().collect();
        let units = documents.into_par_iter().flat_map_iter(|document| units(corpus, inventory, text, document));
        let seen = units.map(|(gap, id)| {
            let (stem, word) = contexts[id as usize];
            Seen {
                gap: gap
                    .and_then(|gap| if gap.is_empty() { Some(0) } else { ids.get(gap).copied() })
                    .unwrap_or(OTHER_GAP),
                stem,
                word,
            }
        });
        let seen: Vec<Seen> = rayon::iter::once(Seen { gap: OTHER_GAP, stem: END, word: END }).chain(seen).collect();

        let mut counts = vec![0.1f64; MAX_GAPS + 1];
        seen.iter().filter(|unit| unit.stem != END).for_each(|unit| counts[unit.gap as usize] += 1.0);
        let total: f64 = counts[..gaps.len()].iter().sum();
        let priors = counts.iter().map(|count| (count / total) as f32);
        sections.insert_value("gaps.words", &gaps.iter().zip(priors).collect::<Vec<_>>());

        let pairs = || seen.par_windows(2).map(|pair| (pair[0], pair[1]));
        let after = pairs().filter(|(_, right)| right.stem != END).map(|(left, right)| [left.stem, 0, right.gap]);
        let before = pairs().map(|(_, right)| [right.word, 0, right.gap]);
        let between = pairs().map(|(left, right)| [left.stem, right.stem, right.gap]);
        let one_sided = |([id, _, gap], share): ([u32; 3], u32)| (id, [gap, share]);
        Lists::insert(sections, "gaps.after", shares(&tally(after), 2.0, min_count).map(one_sided));
        Lists::insert(sections, "gaps.before", shares(&tally(before), 2.0, min_count).map(one_sided));
        let two_sided = |([left, right, gap], share): ([u32; 3], u32)| (left, [right, gap, share]);
        Lists::insert(sections, "gaps.between", shares(&tally(between), 4.0, min_count * min_count).map(two_sided));
    }
}

/// Each term or sentence end in a range of the corpus, as its id there, with the gap before it if that can be used.
fn units<'a>(
    corpus: &'a Corpus,
    inventory: &'a Inventory,
    text: &'a [u32],
    range: Range<usize>,
) -> impl Iterator<Item = (Option<&'a [u32]>, u32)> {
    let (mut start, mut is_whole) = (range.start + 1, true);
    range.filter_map(move |at| {
        let id = corpus.tokens()[at];
        match inventory.types[id as usize].role {
            Role::Gap => is_whole &= text[at] != UNKNOWN,
            Role::Omitted if id != END => is_whole &= id < FIRST_ID,
            _ => {
                let gap = (is_whole && at - start <= MAX_GAP_WORDS).then(|| &text[start..at]);
                (start, is_whole) = (at + 1 + usize::from(id == END), true);
                return Some((gap, id));
            }
        }
        None
    })
}

/// The empty gap, and then the others, commonest first.
fn commonest_gaps<'a>(corpus: &'a Corpus, inventory: &'a Inventory, text: &'a [u32], min_count: u32) -> Vec<&'a [u32]> {
    let mut counts = FxHashMap::<&[u32], u32>::default();
    let gaps = units(corpus, inventory, text, 0..text.len()).filter_map(|(gap, _)| gap);
    gaps.filter(|gap| !gap.is_empty()).for_each(|gap| *counts.entry(gap).or_default() += 1);
    let mut gaps: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= min_count).collect();
    gaps.sort_unstable_by_key(|&(gap, count)| (Reverse(count), gap));
    [&[][..]].into_iter().chain(gaps.into_iter().map(|(gap, _)| gap)).take(MAX_GAPS).collect()
}

/// The commonest gaps of each context, with their Witten-Bell shares. `doubt` is how many occurrences are set aside
/// for backing off, for each distinct gap seen.
fn shares(counts: &[([u32; 3], u32)], doubt: f32, min_count: u32) -> impl Iterator<Item = ([u32; 3], u32)> {
    counts.chunk_by(|a, b| a.0[..2] == b.0[..2]).flat_map(move |run| {
        let total = run.iter().map(|&(_, count)| count as f32).sum::<f32>() + doubt * run.len() as f32;
        let mut least = min_count;
        if run.len() > GAPS_PER_CONTEXT {
            let mut counts: Vec<u32> = run.iter().map(|&(_, count)| count).collect();
            least = least.max(*counts.select_nth_unstable_by_key(GAPS_PER_CONTEXT - 1, |&count| Reverse(count)).1);
        }
        let kept = run.iter().filter(move |&&([.., gap], count)| count >= least && gap != OTHER_GAP);
        kept.take(2 * GAPS_PER_CONTEXT).map(move |&(event, count)| (event, (count as f32 / total * SHARE_SCALE) as u32))
    })
}
