//! Which cuts of a sentence the decoder may choose from.

use std::ops::Range;

use super::cut::{Cut, Kind};
use super::grammar::{cuts, is_doubtful, may_strand, strands_next};
use super::marks::Enclosures;
use super::truth::Guard;
use super::{CutWeights, Reach};
use crate::decode::Omission;
use crate::syntax::Tree;

/// Each level allows fewer cuts than the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Care {
    /// Only the surest habits of words count.
    Bold,
    /// All of them do.
    Sure,
    /// Nor may the cut mislead a reader who does not have the source, or rest on the tree alone.
    Strict,
}

/// The cuts that are sound and likely enough.
pub(super) struct Offers {
    /// In the order of their starts.
    pub omissions: Vec<Omission>,
    /// Those that take the title from a name.
    pub titles: Vec<Range<usize>>,
    /// The verb of each attribution that may go, with each word that must then go too.
    pub charges: Vec<(usize, usize)>,
}

impl Offers {
    /// `other` is the second reading, if that is a statement too.
    pub fn new(
        tree: &Tree,
        other: Option<&Tree>,
        enclosures: &Enclosures,
        weights: &CutWeights,
        reach: &Reach,
    ) -> Self {
        let care = if reach.least_doubtful.is_some() { Care::Sure } else { Care::Strict };
        let guard = Guard::new(tree);
        let sure = other.map_or_else(Vec::new, |other| agreed(safe_cuts(tree, &guard, care), tree, other, care));
        let mut cuts = if care == Care::Strict { sure.clone() } else { safe_cuts(tree, &guard, Care::Bold) };
        cuts.retain(|cut| !enclosures.are_split(tree, &cut.words));
        let is_spare = |at: usize| {
            cuts.iter()
                .any(|cut| !matches!(cut.kind, Kind::Attribution | Kind::First | Kind::Rest) && cut.words.contains(&at))
        };
        let mut offers = Self { omissions: Vec::with_capacity(cuts.len()), titles: Vec::new(), charges: Vec::new() };
        for cut in cuts.iter().rev() {
            let is_idle = matches!(cut.kind, Kind::Filler | Kind::Label);
            let probability = if is_idle { 1.0 } else { weights.probability(tree, cut) };
            let least = reach.least_doubtful.filter(|_| !sure.contains(cut)).unwrap_or(reach.least_probability);
            if probability < least || cut.kind == Kind::Attribution && !guard.charged(cut).all(is_spare) {
                continue;
            }
            match cut.kind {
                Kind::Attribution => offers.charges.extend(guard.charged(cut).map(|word| (cut.top, word))),
                Kind::Title => offers.titles.push(cut.words.clone()),
                _ => {}
            }
            let readings = [Some(tree), other.filter(|_| care == Care::Strict)];
            let strands = |end: usize| {
                readings.iter().flatten().any(|tree| strands_next(tree, cut, end))
                    || care == Care::Strict && may_strand(tree, cut, end)
            };
            offers.add(Omission { words: cut.words.clone(), log_probability: probability.ln() }, strands);
        }
        offers.omissions.reverse();
        offers
    }

    /// An omission that would strand the words after it is offered only together with one that takes them.
    fn add(&mut self, omission: Omission, strands: impl Fn(usize) -> bool) {
        if strands(omission.words.end) {
            let follows = |next: &&Omission| next.words.start == omission.words.end && !strands(next.words.end);
            let joined: Vec<Omission> = self.omissions.iter().filter(follows).map(|next| omission.and(next)).collect();
            self.omissions.extend(joined);
        } else {
            self.omissions.push(omission);
        }
    }
}

fn safe_cuts(tree: &Tree, guard: &Guard, care: Care) -> Vec<Cut> {
    let mut cuts = cuts(tree, care == Care::Bold);
    cuts.retain(|cut| guard.allows(cut) && !(care == Care::Strict && (guard.misleads(cut) || is_doubtful(tree, cut))));
    cuts
}

/// The cuts of one reading that the other allows too, whether as one cut or as several in a row.
fn agreed(mut own: Vec<Cut>, tree: &Tree, other: &Tree, care: Care) -> Vec<Cut> {
    if !own.is_empty() && other != tree {
        let parts = safe_cuts(other, &Guard::new(other), care);
        own.retain(|cut| {
            // A bit for each place, as a sentence has at most `MAX_TOKENS` words.
            let mut reached = 1_u128 << cut.words.start;
            parts.iter().for_each(|part| reached |= (reached >> part.words.start & 1) << part.words.end);
            reached >> cut.words.end & 1 == 1
        });
    }
    own
}
