//! Open quotation marks and brackets.

use serde::{Deserialize, Serialize};

use super::{spelling, tokens};

pub(crate) const OPENING_QUOTE: &str = "“";
const CLOSING_QUOTE: &str = "”";

/// The tokens of a sentence, with each double quotation mark curled the way that its spacing shows.
pub(crate) fn directed_tokens(sentence: &str) -> impl Iterator<Item = &str> {
    let mut is_open = false;
    tokens(sentence).map(move |token| {
        if token.text.as_bytes()[0].is_ascii_alphanumeric() || spelling(token.text) != "\"" {
            return token.text;
        }
        let before = sentence[..token.start].chars().next_back();
        let after = sentence[token.end()..].chars().next();
        is_open = match (before, after) {
            (None, _) | (_, None) => before.is_none(),
            (Some(before), Some(after)) if before.is_whitespace() != after.is_whitespace() => before.is_whitespace(),
            _ => !is_open,
        };
        if is_open { OPENING_QUOTE } else { CLOSING_QUOTE }
    })
}

/// Whether a quotation is open, and whether a bracket is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Nesting(u8);

impl Nesting {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];
    pub const CLOSED: Self = Self(0);
    const QUOTE: u8 = 1;
    const BRACKET: u8 = 2;

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// After a word or a directed mark, unless that closes what is not open, opens what is, or crosses a bracket.
    fn after(self, word: &str) -> Option<Self> {
        let in_bracket = self.0 & Self::BRACKET != 0;
        let in_quote = self.0 & Self::QUOTE != 0;
        match word {
            OPENING_QUOTE => (!in_quote && !in_bracket).then_some(Self(self.0 | Self::QUOTE)),
            "\"" => (in_quote && !in_bracket).then_some(Self(self.0 & !Self::QUOTE)),
            "(" => (!in_bracket).then_some(Self(self.0 | Self::BRACKET)),
            ")" => in_bracket.then_some(Self(self.0 & !Self::BRACKET)),
            "[" | "]" | "{" | "}" | "«" | "»" | "<" | ">" => None,
            _ => Some(self),
        }
    }

    /// The marks that close all that is open.
    pub fn closers(self) -> impl Iterator<Item = &'static str> {
        [(Self::BRACKET, ")"), (Self::QUOTE, "\"")]
            .into_iter()
            .filter(move |(bit, _)| self.0 & bit != 0)
            .map(|(_, mark)| mark)
    }
}

/// What some words do to each [`Nesting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Transition([Option<Nesting>; 4]);

impl Transition {
    pub const NONE: Self = Self([Some(Nesting(0)), Some(Nesting(1)), Some(Nesting(2)), Some(Nesting(3))]);

    /// Of folded words, except that a quotation mark that opens is [`OPENING_QUOTE`].
    pub fn of(words: &[&str]) -> Self {
        Self(Nesting::ALL.map(|start| words.iter().try_fold(start, |nesting, word| nesting.after(word))))
    }

    /// Allowed only where it leaves nothing open.
    pub fn closing(self) -> Self {
        Self(self.0.map(|after| after.filter(|&after| after == Nesting::CLOSED)))
    }

    /// From `open` alone, to nothing open.
    pub fn closing_from(open: Nesting) -> Self {
        Self(Nesting::ALL.map(|start| (start == open).then_some(Nesting::CLOSED)))
    }

    /// False only for one from a forged file.
    pub fn is_sound(self) -> bool {
        self.0.iter().flatten().all(|after| Nesting::ALL.contains(after))
    }

    #[inline]
    pub fn from(self, nesting: Nesting) -> Option<Nesting> {
        self.0[nesting.index() & 3]
    }
}
