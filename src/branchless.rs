//! Filtering and sorting for inner loops, where a wrongly predicted branch costs more than the work that it would save.

#[inline]
pub fn push_if<T: Copy>(items: &mut Vec<T>, item: T, is_wanted: bool) {
    let wanted = items.len() + usize::from(is_wanted);
    items.push(item);
    items.truncate(wanted);
}

#[inline]
pub fn retain<T: Copy>(items: &mut Vec<T>, mut is_wanted: impl FnMut(T) -> bool) {
    let (all, mut kept) = (&mut items[..], 0);
    for at in 0..all.len() {
        all[kept] = all[at];
        kept += usize::from(is_wanted(all[kept]));
    }
    items.truncate(kept);
}

/// The highest of `values` and `lowest`.
#[inline]
pub fn highest(values: impl IntoIterator<Item = f32>, lowest: f32) -> f32 {
    values.into_iter().fold(lowest, |best, value| if value > best { value } else { best })
}

/// Sorts places by their values.
#[derive(Clone, Default)]
pub struct Ranking {
    /// Of the values that are high enough.
    keys: Vec<i32>,
    kept: Vec<u32>,
    places: Vec<u32>,
}

impl Ranking {
    /// The places of the `values` that are not below `least`, from the highest down. Ties go by place.
    #[inline]
    pub fn of(&mut self, values: impl Iterator<Item = f32>, least: f32) -> &[u32] {
        // The bits of a float sort as it does, once those of a negative one are turned over.
        let key = |value: f32| !(value.to_bits() as i32 ^ (value.to_bits() as i32 >> 31 & i32::MAX));
        self.keys.clear();
        self.kept.clear();
        for (value, at) in values.zip(0..) {
            let is_low = value < least;
            push_if(&mut self.keys, key(value), !is_low);
            push_if(&mut self.kept, at, !is_low);
        }
        self.sort();
        self.places.iter_mut().for_each(|at| *at = self.kept[*at as usize]);
        &self.places
    }

    /// The places of `ids`, from the lowest up. Ties go by place.
    #[inline]
    pub fn of_ids(&mut self, ids: impl Iterator<Item = u32>) -> &[u32] {
        self.keys.clear();
        self.keys.extend(ids.map(|id| id as i32 ^ i32::MIN));
        self.sort();
        &self.places
    }

    fn sort(&mut self) {
        self.places.clear();
        self.places.extend(0..self.keys.len() as u32);
        if self.keys.len() <= LANES {
            rank_by_counting(&self.keys, &mut self.places);
        } else {
            self.places.sort_unstable_by_key(|&at| i64::from(self.keys[at as usize]) << 32 | i64::from(at));
        }
    }
}

const LANES: usize = 64;

/// Compares each key with all the others at once.
#[multiversion::multiversion(targets = "simd")]
fn rank_by_counting(keys: &[i32], places: &mut [u32]) {
    let (mut lanes, mut ranks) = ([0; LANES], [0; LANES]);
    lanes[..keys.len()].copy_from_slice(keys);
    for (&key, at) in keys.iter().zip(0..) {
        for lane in 0..LANES {
            ranks[lane] += u32::from((key < lanes[lane]) | (key == lanes[lane]) & (at < lane as i32));
        }
    }
    ranks.into_iter().zip(0..keys.len() as u32).for_each(|(rank, at)| places[rank as usize] = at);
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn ranks_as_a_stable_sort_does() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for count in 0..3 * LANES {
            let mut value =
                |_| *[f32::NEG_INFINITY, 0.0, -2.5, random.random_range(-9.0..9.0)].choose(&mut random).unwrap();
            let values: Vec<f32> = (0..count).map(&mut value).collect();
            let least = [f32::NEG_INFINITY, -2.5][count % 2];
            let mut expected: Vec<u32> = (0..count as u32).filter(|&at| values[at as usize] >= least).collect();
            expected.sort_by(|&a, &b| values[b as usize].total_cmp(&values[a as usize]));
            assert_eq!(Ranking::default().of(values.into_iter(), least), expected);
        }
    }
}
