//! Short lists of words, written as text.

/// Lower-case words with one space between them.
#[derive(Clone, Copy)]
pub(crate) struct WordList(pub &'static str);

impl WordList {
    /// Whether the list holds `word`, in any ASCII case.
    pub fn has(self, word: &str) -> bool {
        if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
            return self.has(&word.to_ascii_lowercase());
        }
        // `contains` is vectorised, and turns nearly every word away.
        self.0.contains(word) && self.0.split(' ').any(|entry| entry == word)
    }
}
