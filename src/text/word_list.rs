//! Short lists of words, written as text.

/// Lower-case words with one space between them.
#[derive(Clone, Copy)]
pub(crate) struct WordList(pub &'static str);

pub(crate) const MONTHS: WordList = WordList(
    "jan january feb february march april may june july aug august sept september oct october nov november dec december",
);

impl WordList {
    /// Whether the list holds `word`, in any ASCII case.
    pub fn has(self, word: &str) -> bool {
        if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
            return self.has(&word.to_ascii_lowercase());
        }
        // `contains` is vectorised, and turns nearly every word away.
        let (list, length) = (self.0.as_bytes(), word.len());
        let is_entry = |at: usize| {
            (at == 0 || list[at - 1] == b' ')
                && list.get(at + length).is_none_or(|&next| next == b' ')
                && list[at..].starts_with(word.as_bytes())
        };
        self.0.contains(word) && word.bytes().next().is_some_and(|first| memchr::memchr_iter(first, list).any(is_entry))
    }
}
