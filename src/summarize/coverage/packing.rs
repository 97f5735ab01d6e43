//! Finds the set of offers that covers the most within a budget.
//!
//! The problem is NP-hard. This is a large-neighbourhood search: drop a few lines, fill the room again greedily, and
//! go on from there unless that is much worse. Worth is in integers, so that taking a line back leaves no error.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use crate::summarize::likeness::shared;

const ROUNDS: usize = 200;
const MOST_DROPPED: usize = 5;
/// How far below the best a summary may be for the search to go on from it.
const SLACK: f32 = 0.02;

/// One wording of one sentence.
#[derive(Clone, Debug, Default)]
pub(super) struct Offer {
    pub sentence: usize,
    pub words: usize,
    /// Each at most once.
    pub terms: Vec<u32>,
    /// Its worth apart from its terms.
    pub bonus: i32,
    /// Its content stems, sorted.
    pub content: Vec<u32>,
    /// What it points back to, which an earlier line must give.
    pub needs: Vec<u32>,
    pub gives: Vec<u32>,
}

impl Offer {
    pub fn can_follow<'a>(&self, earlier: impl Iterator<Item = &'a Self> + Clone) -> bool {
        self.needs.iter().all(|need| earlier.clone().any(|offer| offer.gives.contains(need)))
    }

    /// Whether two offers tell the same fact: they share half of the content of the shorter.
    fn repeats(&self, other: &Self) -> bool {
        let (common, shorter) = (shared(&self.content, &other.content), self.content.len().min(other.content.len()));
        common * 2 >= shorter.max(1) + usize::from(shorter < 4) || shorter == 0 && self.terms == other.terms
    }
}

/// The worth of each term in the first line that has it, and in the second. In a third it has none.
pub(super) type Worth = [[i32; 2]];

struct Packing<'a> {
    offers: &'a [Offer],
    worth: &'a Worth,
    /// For each offer, its terms that other sentences have too. The rest never change in worth, as a sentence is
    /// taken only once.
    contested: Vec<Vec<u32>>,
    /// The offers that have each contested term.
    holders: Vec<Vec<u32>>,
    uses: Vec<u32>,
    /// What each offer would add.
    gains: Vec<i32>,
    /// Each comes after those that it needs.
    taken: Vec<usize>,
    is_taken: Vec<bool>,
    /// For each offer, the last that it was found to repeat, or else itself.
    rivals: Vec<usize>,
    /// Whether each pair that has been compared tells the same fact.
    repeats: FxHashMap<(u32, u32), bool>,
    total: i64,
    room: usize,
}

/// The best of some offers, which go from short to long. Each comes after those that it needs.
pub(super) fn pack(offers: &[Offer], worth: &Worth, budget: usize) -> Vec<usize> {
    let mut packing = Packing::new(offers, worth, budget);
    // Greed for worth per word packs many short lines, and greed for worth a few long ones.
    let scales = [1.0, 0.8, 0.6, 0.3]
        .map(|exponent: f32| offers.iter().map(|offer| (offer.words as f32).powf(-exponent)).collect::<Vec<f32>>());
    packing.fill(&scales[1], &[]);
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut best = (packing.total, packing.taken.clone());
    for _ in 0..ROUNDS {
        let before = packing.taken.clone();
        if before.is_empty() {
            break;
        }
        let count = random.random_range(1..=MOST_DROPPED);
        let dropped: Vec<usize> = (0..count).map(|_| before[random.random_range(0..before.len())]).collect();
        packing.keep_only(before.iter().copied().filter(|offer| !dropped.contains(offer)));
        for _ in 0..random.random_range(0..=count) {
            let newcomer = random.random_range(0..offers.len());
            if packing.allows(newcomer) {
                packing.take(newcomer);
            }
        }
        packing.fill(&scales[random.random_range(0..scales.len())], &dropped[..1]);
        packing.fill(&scales[0], &[]);
        if packing.total > best.0 {
            best = (packing.total, packing.taken.clone());
        } else if (packing.total as f32) < best.0 as f32 * (1.0 - SLACK) {
            packing.keep_only(before.into_iter());
        }
    }
    best.1
}

impl<'a> Packing<'a> {
    fn new(offers: &'a [Offer], worth: &'a Worth, room: usize) -> Self {
        let (mut owners, mut is_contested) = (vec![None; worth.len()], vec![false; worth.len()]);
        for offer in offers {
            for term in offer.terms.iter().map(|&term| term as usize) {
                is_contested[term] |= *owners[term].get_or_insert(offer.sentence) != offer.sentence;
            }
        }
        let contested =
            |offer: &Offer| offer.terms.iter().copied().filter(|&term| is_contested[term as usize]).collect();
        let contested: Vec<Vec<u32>> = offers.iter().map(contested).collect();
        let mut holders = vec![Vec::new(); worth.len()];
        for (number, terms) in contested.iter().enumerate() {
            terms.iter().for_each(|&term| holders[term as usize].push(number as u32));
        }
        let gains = offers.iter().map(|offer| worth_alone(offer, worth)).collect();
        Self {
            offers,
            worth,
            contested,
            holders,
            uses: vec![0; worth.len()],
            gains,
            taken: Vec::new(),
            is_taken: vec![false; offers.len()],
            rivals: (0..offers.len()).collect(),
            repeats: FxHashMap::default(),
            total: 0,
            room,
        }
    }

    fn allows(&mut self, number: usize) -> bool {
        let (offers, offer) = (self.offers, &self.offers[number]);
        if offer.words > self.room || self.is_taken[self.rivals[number]] {
            return false;
        }
        let twin = self.taken.iter().find(|&&taken| offers[taken].sentence == offer.sentence);
        let repeats = |&&taken: &&usize| {
            *self.repeats.entry((number as u32, taken as u32)).or_insert_with(|| offers[taken].repeats(offer))
        };
        if let Some(&rival) = twin.or_else(|| self.taken.iter().find(repeats)) {
            self.rivals[number] = rival;
            return false;
        }
        offer.can_follow(self.taken.iter().map(|&taken| &offers[taken]))
    }

    fn fill(&mut self, scales: &[f32], barred: &[usize]) {
        // A summary needs one line, even if that is worth nothing.
        let least = |packing: &Self| if packing.taken.is_empty() { f32::MIN } else { 0.0 };
        loop {
            let (mut best, mut highest) = (None, least(self));
            let fitting = self.offers.partition_point(|offer| offer.words <= self.room);
            for (offer, scale) in scales[..fitting].iter().enumerate() {
                let value = self.gains[offer] as f32 * scale;
                if value > highest && self.allows(offer) && !barred.contains(&offer) {
                    (best, highest) = (Some(offer), value);
                }
            }
            let Some(best) = best else { return };
            self.take(best);
        }
    }

    fn take(&mut self, offer: usize) {
        self.total += i64::from(self.gains[offer]);
        self.room -= self.offers[offer].words;
        self.count(offer, 1);
        self.taken.push(offer);
    }

    /// Goes over to `wanted`, less any whose needs are no longer met.
    fn keep_only(&mut self, wanted: impl Iterator<Item = usize>) {
        let mut kept: Vec<usize> = Vec::with_capacity(self.taken.len());
        for offer in wanted {
            if self.offers[offer].can_follow(kept.iter().map(|&earlier| &self.offers[earlier])) {
                kept.push(offer);
            }
        }
        let before = std::mem::take(&mut self.taken);
        for &offer in before.iter().filter(|offer| !kept.contains(offer)) {
            self.count(offer, -1);
            self.total -= i64::from(self.gains[offer]);
            self.room += self.offers[offer].words;
        }
        kept.iter().filter(|offer| !before.contains(offer)).for_each(|&offer| self.take(offer));
        self.taken = kept;
    }

    fn count(&mut self, offer: usize, change: i32) {
        self.is_taken[offer] = change > 0;
        for term in self.contested[offer].iter().map(|&term| term as usize) {
            let next_use = |uses: u32| self.worth[term].get(uses as usize).copied().unwrap_or(0);
            let uses = self.uses[term].saturating_add_signed(change);
            let difference = next_use(uses) - next_use(self.uses[term]);
            self.uses[term] = uses;
            if difference != 0 {
                self.holders[term].iter().for_each(|&holder| self.gains[holder as usize] += difference);
            }
        }
    }
}

pub(super) fn worth_alone(offer: &Offer, worth: &Worth) -> i32 {
    offer.terms.iter().fold(offer.bonus, |sum, &term| sum.saturating_add(worth[term as usize][0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn total(lines: &[&Offer], worth: &Worth) -> i32 {
        let uses = |term: usize| lines.iter().filter(|line| line.terms.contains(&(term as u32))).count();
        (0..worth.len()).map(|term| worth[term].iter().take(uses(term)).sum::<i32>()).sum()
    }

    fn is_allowed(lines: &[&Offer], budget: usize) -> bool {
        let sentences: std::collections::BTreeSet<_> = lines.iter().map(|line| line.sentence).collect();
        sentences.len() == lines.len()
            && lines.iter().map(|line| line.words).sum::<usize>() <= budget
            && lines.iter().all(|line| line.can_follow(lines.iter().copied()))
    }

    #[test]
    fn matches_exhaustive_search() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut shares = Vec::new();
        for _ in 0..40 {
            let worth: Vec<[i32; 2]> =
                (0..40).map(|_| [random.random_range(5..100), random.random_range(0..5)]).collect();
            let offer = |number: u32| {
                let terms: Vec<u32> = (0..40).filter(|_| random.random_bool(0.2)).collect();
                Offer {
                    sentence: number as usize / 2,
                    words: terms.len() + random.random_range(1..6),
                    terms,
                    content: vec![number],
                    needs: if number > 10 { vec![number - 10] } else { Vec::new() },
                    gives: vec![number],
                    bonus: 0,
                }
            };
            let mut offers: Vec<Offer> = (0..13).map(offer).collect();
            offers.sort_by_key(|offer| offer.words);
            let subset = |bits: u32| (0..13).filter(|at| bits >> at & 1 == 1).map(|at| &offers[at]).collect::<Vec<_>>();
            let allowed = (0..1 << 13).map(subset).filter(|lines| is_allowed(lines, 40));
            let optimum = allowed.map(|lines| total(&lines, &worth)).max().unwrap();
            let found: Vec<&Offer> = pack(&offers, &worth, 40).into_iter().map(|offer| &offers[offer]).collect();
            assert!(is_allowed(&found, 40));
            shares.push(f64::from(total(&found, &worth)) / f64::from(optimum));
        }

        assert!(shares.iter().all(|&share| share == 1.0), "{shares:?}");
    }
}
