//! Tells a line of stems from a line of words.

use crate::model::Model;
use crate::text::{fold, tokens};

/// What the terms of a line are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Reading {
    /// Stems between spaces, for the decoder to inflect
    Stems,
    /// Words, which are all kept as they are typed
    Words,
}

impl Reading {
    /// Tells by how often the line's tokens were seen as stems and as words.
    pub fn of(model: &Model, text: &str) -> Self {
        const CAPITAL_OR_MARK: f32 = 4.0;
        // The most that one token can tell, as any may be a stray.
        const STRAY_TOKEN: f32 = 6.0;
        let mut odds_of_words = -2.0;
        // Words do not end on a mere function word, so there it may as well be a stem: `of` is that of `offing`.
        let is_loose_end = |word: &str| {
            word.chars().all(char::is_lowercase)
                && !model.analyzer().is_content(word)
                && model.analyzer().meaning(word).is_none()
        };
        let mut chunks = text.split_whitespace();
        let last = chunks.next_back().filter(|last| !is_loose_end(last));
        for chunk in chunks.chain(last) {
            let folded = fold(chunk);
            let as_stem = model.stems.id(&folded).map_or(0, |id| model.stems.count(id));
            let as_word = model.vocabulary.id(&folded).map_or(0, |id| model.vocabulary.count(id));
            odds_of_words += ((as_word as f32 + 0.2) / (as_stem as f32 + 0.2)).ln().clamp(-STRAY_TOKEN, STRAY_TOKEN);
            if chunk.contains(char::is_uppercase) || as_stem == 0 && tokens(chunk).nth(1).is_some() {
                odds_of_words += CAPITAL_OR_MARK;
            }
        }
        if odds_of_words > 0.0 { Self::Words } else { Self::Stems }
    }
}
