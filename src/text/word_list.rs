//! Short lists of words, written as text.

/// Lower-case words with one space between them.
#[derive(Clone, Copy)]
pub(crate) struct WordList {
    text: &'static str,
    /// A bit for each word, which turns nearly every other word away at once.
    sieve: [u64; 8],
}

pub(crate) const MONTHS: WordList = WordList::new(
    "jan january feb february march april may june july aug august sept september oct october nov november dec december",
);

/// Words that name a day.
pub(crate) const DAYS: WordList =
    WordList::new("friday monday saturday sunday thursday today tomorrow tonight tuesday wednesday yesterday");

/// Whether a word is a number, in digits or as English news spells it.
pub(crate) fn is_figure(word: &str) -> bool {
    const SPELLED: WordList = WordList::new(
        "two three four five six seven eight nine ten eleven twelve half dozen dozens hundreds thousands millions",
    );
    word.starts_with(char::is_numeric) || SPELLED.has(word)
}

/// The place of a word's bit, from its ends in any ASCII case and its length.
const fn bit(first: u8, last: u8, length: usize) -> (usize, u64) {
    let hash =
        ((first | 32) as u32 | ((last | 32) as u32) << 8 | (length as u32) << 16).wrapping_mul(0x9e37_79b9) >> 23;
    (hash as usize / 64, 1 << (hash % 64))
}

impl WordList {
    pub const fn new(text: &'static str) -> Self {
        let (bytes, mut sieve, mut start, mut end) = (text.as_bytes(), [0; 8], 0, 1);
        while end <= bytes.len() {
            if end == bytes.len() || bytes[end] == b' ' {
                let (word, mask) = bit(bytes[start], bytes[end - 1], end - start);
                sieve[word] |= mask;
                start = end + 1;
            }
            end += 1;
        }
        Self { text, sieve }
    }

    pub fn words(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.text.split(' ')
    }

    /// Whether the list holds `word`, in any ASCII case.
    #[inline]
    pub fn has(&self, word: &str) -> bool {
        let (&[first, ..], &[.., last]) = (word.as_bytes(), word.as_bytes()) else { return false };
        let (at, mask) = bit(first, last, word.len());
        self.sieve[at] & mask != 0 && self.holds(word.as_bytes())
    }

    fn holds(&self, word: &[u8]) -> bool {
        let list = self.text.as_bytes();
        let is_entry = |at: usize| {
            (at == 0 || list[at - 1] == b' ')
                && list.get(at + word.len()).is_none_or(|&next| next == b' ')
                && list.get(at..at + word.len()).is_some_and(|entry| entry.eq_ignore_ascii_case(word))
        };
        memchr::memchr_iter(word[0].to_ascii_lowercase(), list).any(is_entry)
    }
}
