//! Patterns of capital letters.

/// A word's pattern of capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    /// No capitals, which includes numbers and marks.
    Lower,
    /// `Paris`
    Title,
    /// `NATO`, `U.S.`
    Upper,
    /// `McDonald`, `iPhone`
    Mixed,
}

impl Case {
    /// Every pattern.
    pub const ALL: [Self; 4] = [Self::Lower, Self::Title, Self::Upper, Self::Mixed];

    /// A word without letters is `Lower`.
    pub fn of(word: &str) -> Self {
        match word.chars().filter(|c| c.is_uppercase()).count() {
            0 => Self::Lower,
            1 if word.starts_with(char::is_uppercase) => Self::Title,
            _ if word.chars().any(char::is_lowercase) => Self::Mixed,
            _ => Self::Upper,
        }
    }

    /// Rewrites a word in this pattern. `Mixed` has no rule, and leaves it alone.
    pub fn apply(self, word: &str) -> String {
        match self {
            Self::Lower => word.to_lowercase(),
            Self::Title => {
                let mut letters = word.chars();
                letters.next().into_iter().flat_map(char::to_uppercase).collect::<String>()
                    + &letters.as_str().to_lowercase()
            }
            Self::Upper => word.to_uppercase(),
            Self::Mixed => word.into(),
        }
    }
}
