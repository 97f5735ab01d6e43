//! Whether a sentence can be read away from its article.

use std::sync::Arc;

use super::quotations::Quotations;
use crate::text::{Case, Word, WordList};

const MIN_WORDS: usize = 9;

pub(super) const PRONOUNS: WordList = WordList::new("he her him his it its she their them they");
pub(super) const PERSONS: WordList = WordList::new(
    "actor actress boy chief child daughter doctor driver father girl gunman husband judge king lawyer leader \
     man mayor minister mother officer official person pilot president queen soldier son spokesman spokeswoman \
     student suspect teenager wife woman",
);
/// A sentence that opens with one of these stands alone without it.
pub(super) const CONNECTIVES: WordList = WordList::new(
    "additionally also and but furthermore however indeed later meanwhile moreover nevertheless nonetheless \
     separately still yet",
);
/// One that opens with these does not.
const BACK_POINTERS: WordList = WordList::new(
    "another besides both consequently even instead likewise neither nor or other others otherwise plus similarly so \
     such that then therefore these this those thus",
);

/// What a news agency says to the papers that it serves.
const DESK_TALK: [&str; 5] = ["newsfeature", "news budget", "advisory category", " words, by ", "optional trim"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Alone,
    /// It may be too brief to say what it is about.
    Short,
    /// It leans on the sentence before it.
    AfterPrevious,
    /// Part of a quotation, a question, a cry, an aside, an address or a note to editors: a last resort.
    Fragment,
    /// Part of a translation: it counts towards the content, but is never quoted.
    Translated,
}

/// Judges the sentences of one paragraph in turn, since a quotation may run over several.
#[derive(Default)]
pub(super) struct Paragraph {
    quotations: Quotations,
}

impl Paragraph {
    pub fn standing(&mut self, text: &str, words: &[Arc<Word>]) -> Standing {
        let quoted = self.quotations.next(text, words);
        let mut unquoted: Vec<&Word> = Vec::with_capacity(words.len());
        let mut open_brackets = 0;
        for (at, word) in words.iter().enumerate() {
            match &*word.folded {
                "(" => open_brackets += 1,
                ")" => open_brackets -= 1,
                _ if open_brackets != 0
                    || word.is_punctuation
                    || quoted.spans.iter().any(|span| span.contains(&at)) => {}
                _ => unquoted.push(word),
            }
        }
        let is_cut = quoted.runs_over || open_brackets != 0;
        let has_address = ["://", "www.", "@", "(at)"].iter().any(|sign| text.contains(sign));
        let is_for_editors =
            DESK_TALK.iter().any(|phrase| text.contains(phrase)) || words.iter().any(|word| is_telephone(&word.folded));
        if is_cut || unquoted.len() < 2 || has_address || is_for_editors || text.ends_with(['?', '!', ':', '؟', '？'])
        {
            Standing::Fragment
        } else if leans(&unquoted) {
            Standing::AfterPrevious
        } else if words.iter().filter(|word| !word.is_punctuation).count() < MIN_WORDS {
            Standing::Short
        } else {
            Standing::Alone
        }
    }
}

/// `555-0142` or `800-555-0142`, but not a range such as `500-1000`.
fn is_telephone(word: &str) -> bool {
    let lengths = word.split('-').map(str::len);
    word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
        && lengths.rev().take(2).eq([4, 3])
        && !word.ends_with("00")
}

/// Whether the words open with a connective, or have a pronoun with nothing before it to point to.
pub(super) fn leans(words: &[&Word]) -> bool {
    let is = |at: usize, options: &[&str]| words.get(at).is_some_and(|word| options.contains(&&*word.folded));
    // The speaker of `..., he said` is someone that an earlier sentence named.
    let has_unnamed_speaker = (1..words.len())
        .take_while(|&at| words[at].case == Case::Lower)
        .chain([words.len().saturating_sub(2)])
        .any(|at| is(at, &["he", "she", "it", "they"]) && is(at + 1, &["said", "says", "added", "told", "wrote"]));
    let first = &words[0].folded;
    let has_narrator = (0..words.len()).any(|at| is(at, &["my", "our", "we"])) || is(0, &["i"]);
    has_narrator
        || CONNECTIVES.has(first)
        || BACK_POINTERS.has(first)
        || PRONOUNS.has(first)
        || has_unnamed_speaker
        || (1..5).any(|at| is(at, &["however"]))
}

#[cfg(test)]
mod tests {
    use super::Standing::*;
    use super::*;
    use crate::text::{Analyzer, WordCache, sentences, tokens};

    fn standings(paragraph: &str) -> Vec<Standing> {
        let analyzer = Analyzer::english();
        let (mut cache, mut judge) = (WordCache::new(&analyzer), Paragraph::default());
        let standing = |text: &str| {
            let words: Vec<_> = tokens(text).map(|token| cache.word(token.text)).collect();
            judge.standing(text, &words)
        };
        sentences(paragraph).into_iter().map(|range| &paragraph[range]).map(standing).collect()
    }

    #[test]
    fn pronouns_and_connectives_need_the_sentence_before() {
        let text = "Voss said she would open the dam on Monday. But the gates stuck for two days and two nights. \
                    \"The gates are very old and very rusty,\" she said. In a statement on the dam, she said little.";
        assert_eq!(standings(text), [Alone, AfterPrevious, AfterPrevious, AfterPrevious]);
    }

    #[test]
    fn notes_to_editors_and_cries_are_fragments() {
        let text = "The desk editor tonight is Ida Voss at (555) 555-0142. Stop the presses! The dam will cost 500-1000 million crowns to mend.";
        assert_eq!(standings(text), [Fragment, Fragment, Alone]);
    }

    #[test]
    fn pieces_of_a_quotation_are_fragments() {
        let text = "Voss said: ``The gates are old. The river is far too high. We will wait.'' The town did not have to wait for long.";
        assert_eq!(standings(text), [Fragment, Fragment, Fragment, Alone]);
    }
}
