//! A hash map from tokens, which holds the short ones in its own table.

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

/// The first and last bytes, which overlap, and the length.
#[inline]
fn packed(token: &str) -> Option<[u64; 2]> {
    let (bytes, length) = (token.as_bytes(), token.len());
    let [first, last] = match length {
        0 | 16.. => return None,
        1..4 => [u64::from(bytes[0]) << 8 | u64::from(bytes[length / 2]), u64::from(bytes[length - 1])],
        4..8 => [bytes.first_chunk()?, bytes.last_chunk()?].map(|&half| u32::from_le_bytes(half).into()),
        8..16 => [u64::from_le_bytes(*bytes.first_chunk()?), u64::from_le_bytes(*bytes.last_chunk()?) >> 8],
    };
    Some([first, last << 8 | length as u64])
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
