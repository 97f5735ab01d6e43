//! A hash map from tokens, which holds the short ones in its own table.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

/// Looking a token up is the inner loop of reading text. Nearly all fit in one integer, which saves following a pointer
/// to compare them.
pub(crate) struct TokenMap<V> {
    short: FxHashMap<[u64; 2], V>,
    long: FxHashMap<Box<str>, V>,
}

impl<V> Default for TokenMap<V> {
    fn default() -> Self {
        Self { short: FxHashMap::default(), long: FxHashMap::default() }
    }
}

/// Stretches of the bytes, which overlap and cover them all, and the length. A branch on the length would be guessed
/// wrong at every other token.
#[inline]
fn packed(token: &str) -> Option<[u64; 2]> {
    let (bytes, length) = (token.as_bytes(), token.len());
    if !(1..16).contains(&length) {
        return None;
    }
    let few = u32::from_le_bytes([bytes[0], bytes[length / 2], bytes[length - 1], 0]);
    let many = select_unpredictable(length >= 4, bytes, &[0; 4]);
    let (step, end) = (length / 8 * 4, many.len() - 4);
    let four = |at: usize| u64::from(u32::from_le_bytes(many[at..at + 4].try_into().expect("four bytes")));
    let first = select_unpredictable(length >= 4, four(0), few.into());
    Some([four(step) << 32 | first, four(end) << 32 | four(end - step) & !0xff | length as u64])
}

impl<V> TokenMap<V> {
    #[inline]
    pub fn get(&self, token: &str) -> Option<&V> {
        packed(token).map_or_else(|| self.long.get(token), |key| self.short.get(&key))
    }

    pub fn insert(&mut self, token: &str, value: V) {
        match packed(token) {
            Some(key) => self.short.insert(key, value),
            None => self.long.insert(token.into(), value),
        };
    }

    pub fn count(&self) -> usize {
        self.short.len() + self.long.len()
    }
}

impl TokenMap<u32> {
    #[inline]
    pub fn get_or_insert_with(&mut self, token: &str, new: impl FnOnce() -> u32) -> u32 {
        self.get(token).copied().unwrap_or_else(|| {
            let value = new();
            self.insert(token, value);
            value
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_apart_tokens_that_differ_in_any_one_byte_or_in_length() {
        let changed = |length: usize| (0..length).map(move |at| "a".repeat(at) + "b" + &"a".repeat(length - at - 1));
        let tokens: Vec<String> = (0..20).flat_map(|length| changed(length).chain(["a".repeat(length)])).collect();
        let mut map = TokenMap::default();
        tokens.iter().enumerate().for_each(|(at, token)| map.insert(token, at));
        assert!(tokens.iter().enumerate().all(|(at, token)| map.get(token) == Some(&at)));
    }
}
