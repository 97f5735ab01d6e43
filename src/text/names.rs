//! Finds names by their capitals, and links the mentions of one entity. Text without capitals has no names.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Case, Word, WordList};

const TITLES: WordList = WordList::new(
    "adm admiral ambassador archbishop attorney bishop capt captain cardinal ceo chairman chairwoman chancellor \
     chief col colonel commander commissioner deputy director doctor dr executive gen gov governor judge king lady \
     leader lord lt maj mayor minister mr mrs ms officer pope premier president prince princess prof professor queen \
     rep representative rev secretary secretary-general sen senator sgt sheikh sheriff sir speaker spokesman \
     spokeswoman",
);
/// Titles that do not say who someone is.
const COURTESIES: WordList = WordList::new("dr mr mrs ms");
const BODIES: WordList = WordList::new(
    "academy administration agency airlines airport army assembly association authority bank bay board bureau \
     center centre church city college commission committee council county court department federation force front \
     fund gulf hospital house institute island kingdom lake league ministry movement museum nations office \
     organisation organization party republic river school sea service society state states union university valley",
);
const QUALIFIERS: WordList =
    WordList::new("central east eastern great latin new north northern san south southern united west western");
pub(super) const PARTICLES: WordList = WordList::new("& al bin da de del della der di du el ibn la le van von");
const SUFFIXES: WordList = WordList::new("co corp corporation inc jr llc ltd plc sr");
const DATES: WordList = WordList::new(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june july august \
     september october november december jan feb aug sept oct nov dec",
);

/// The part that a word can play in a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NameRole {
    Plain,
    /// Stands before a person's name, which is the same without it.
    Title,
    /// Heads the name of an institution or place, which has no short form.
    Body,
    /// Makes another place of the one that follows it.
    Qualifier,
    /// Joins two parts of a name, even in lower case.
    Particle,
    /// An initial or a suffix, which mentions are free to leave out.
    Optional,
    /// Has a capital, but is no name.
    Date,
}

impl NameRole {
    pub(super) fn of(folded: &str, case: Case) -> Self {
        if case == Case::Lower {
            return if PARTICLES.has(folded) { Self::Particle } else { Self::Plain };
        }
        if folded.len() == 1 && folded.starts_with(char::is_alphabetic) {
            return Self::Optional;
        }
        let lists = [
            (TITLES, Self::Title),
            (BODIES, Self::Body),
            (QUALIFIERS, Self::Qualifier),
            (PARTICLES, Self::Particle),
            (SUFFIXES, Self::Optional),
            (DATES, Self::Date),
        ];
        lists.iter().find(|(list, _)| list.has(folded)).map_or(Self::Plain, |&(_, role)| role)
    }
}

/// A name as it stands in one sentence, with its titles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// Its place among those given.
    pub sentence: usize,
    /// Positions in the sentence.
    pub tokens: Range<usize>,
    /// Entities are numbered from 0 in the order of their first mention.
    pub entity: usize,
    /// Whether it is only the surname or acronym of a name that the text has in full.
    pub is_bare: bool,
}

/// The mentions of a text, in order.
pub struct Names {
    /// By sentence, and then by position.
    pub mentions: Vec<Mention>,
}

/// The words by which an entity is known.
type Key<'a> = Vec<&'a str>;

impl Names {
    /// Finds the names of some sentences, each given with the number of its document.
    pub fn find(sentences: &[(usize, &[Arc<Word>])]) -> Self {
        let usage = Usage::of(sentences);
        let mut found = Vec::new();
        for (sentence, &(document, words)) in sentences.iter().enumerate() {
            for tokens in usage.spans(words) {
                if let Some(name) = Name::of(&words[tokens.clone()], &usage) {
                    found.push((document, name, Mention { sentence, tokens, entity: 0, is_bare: false }));
                }
            }
        }
        let commonest = commonest_full_names(found.iter().map(|(_, name, _)| name));
        let mut latest: FxHashMap<(usize, &str), &Key> = FxHashMap::default();
        let mut entities: FxHashMap<&Key, usize> = FxHashMap::default();
        let mentions = found.iter().map(|(document, name, mention)| {
            if let Some(short) = &name.short {
                latest.insert((*document, short), &name.key);
            }
            let full = match name.key[..] {
                [word] => latest.get(&(*document, word)).or_else(|| commonest.get(word)).copied(),
                _ => None,
            };
            let next = entities.len();
            let first = &sentences[mention.sentence].1[mention.tokens.start];
            let is_bare = full.is_some() && (mention.tokens.len() == 1 || COURTESIES.has(&first.folded));
            Mention { entity: *entities.entry(full.unwrap_or(&name.key)).or_insert(next), is_bare, ..mention.clone() }
        });
        Self { mentions: mentions.collect() }
    }
}

/// For each short form, the full name that has it most often; the first to get there wins a tie.
fn commonest_full_names<'a>(names: impl Iterator<Item = &'a Name<'a>>) -> FxHashMap<&'a str, &'a Key<'a>> {
    let mut counts: FxHashMap<&Key, usize> = FxHashMap::default();
    let mut commonest: FxHashMap<&str, &Key> = FxHashMap::default();
    for name in names {
        let Some(short) = &name.short else { continue };
        *counts.entry(&name.key).or_default() += 1;
        let best = commonest.entry(short).or_insert(&name.key);
        if counts[&name.key] > counts[*best] {
            *best = &name.key;
        }
    }
    commonest
}

struct Name<'a> {
    key: Key<'a>,
    /// The surname or acronym that may stand for it.
    short: Option<String>,
}

impl<'a> Name<'a> {
    /// `None` for a title that names nobody.
    fn of(span: &'a [Arc<Word>], usage: &Usage) -> Option<Self> {
        let words: Vec<&Word> = span
            .iter()
            .map(Arc::as_ref)
            .filter(|word| !word.is_punctuation && word.role != NameRole::Optional)
            .collect();
        let (last, before) = words.split_last()?;
        let words = &words[before.iter().rposition(|word| word.role == NameRole::Title).map_or(0, |at| at + 1)..];
        let key = |words: &[&'a Word]| words.iter().map(|word| &*word.folded).collect();
        // `King` is a surname in `Ada King`, but `Minister` is none in `Prime Minister`.
        let is_common = usage.lower_case.contains(&*last.folded);
        if last.role == NameRole::Title && (before.is_empty() || is_common || last.folded.len() > 6) {
            return None;
        }
        let is_body = is_common || words.iter().any(|word| word.role == NameRole::Body);
        Some(match words {
            [_] => Self { key: key(words), short: None },
            _ if is_body => {
                let capitalised = words.iter().filter(|word| word.case != Case::Lower);
                let acronym: String = capitalised.filter_map(|word| word.folded.chars().next()).collect();
                Self { key: key(words), short: Some(acronym) }
            }
            // Whatever comes before the last two words is mostly description, as in `Democrat Ida Voss`.
            _ => {
                let words = &words[words.len() - 2..];
                Self { key: key(words), short: (words[0].role != NameRole::Qualifier).then(|| last.folded.to_string()) }
            }
        })
    }
}

/// How a text writes its words, which tells a name from a word that only opens a sentence.
#[derive(Default)]
struct Usage<'a> {
    lower_case: FxHashSet<&'a str>,
    capitalised_inside: FxHashSet<&'a str>,
}

impl<'a> Usage<'a> {
    fn of(sentences: &[(usize, &'a [Arc<Word>])]) -> Self {
        let mut usage = Self::default();
        for (_, words) in sentences.iter().filter(|(_, words)| has_lower_case(words)) {
            for (at, word) in words.iter().enumerate().filter(|(_, word)| word.is_content) {
                if word.case == Case::Lower {
                    usage.lower_case.insert(&word.folded);
                } else if !opens(words, at) {
                    usage.capitalised_inside.insert(&word.folded);
                }
            }
        }
        usage
    }

    fn spans(&self, words: &[Arc<Word>]) -> Vec<Range<usize>> {
        let mut spans: Vec<Range<usize>> = Vec::new();
        if !has_lower_case(words) {
            return spans;
        }
        for at in (0..words.len()).filter(|&at| self.is_in_name(words, at)) {
            match spans.last_mut() {
                Some(span) if joins(&words[span.end - 1], &words[span.end..at]) => span.end = at + 1,
                _ => spans.push(at..at + 1),
            }
        }
        spans
    }

    fn is_in_name(&self, words: &[Arc<Word>], at: usize) -> bool {
        let word = &words[at];
        if word.case == Case::Lower || word.role == NameRole::Date || !word.folded.starts_with(char::is_alphabetic) {
            return false;
        }
        if word.case != Case::Title {
            return true;
        }
        if !opens(words, at) {
            return word.is_content || word.role == NameRole::Optional;
        }
        let next_is_capitalised = words.get(at + 1).is_some_and(|next| next.case != Case::Lower);
        let is_common = self.lower_case.contains(&*word.folded);
        word.is_content
            && (self.capitalised_inside.contains(&*word.folded) && (next_is_capitalised || !is_common)
                || next_is_capitalised && !is_common
                || word.role == NameRole::Title)
    }
}

fn has_lower_case(words: &[Arc<Word>]) -> bool {
    words.iter().any(|word| word.case == Case::Lower && word.folded.starts_with(char::is_lowercase))
}

/// Whether a word would have a capital in any case, at the start of a sentence or a quotation.
fn opens(words: &[Arc<Word>], at: usize) -> bool {
    at == 0 || matches!(&*words[at - 1].folded, "\"" | ":") || at == 1 && words[0].is_punctuation
}

/// Whether a name goes on from `last` across the tokens `between`.
fn joins(last: &Word, between: &[Arc<Word>]) -> bool {
    match between {
        [] => true,
        [word] if &*word.folded == "." => matches!(last.role, NameRole::Title | NameRole::Optional),
        [word] if &*word.folded == "of" => last.role == NameRole::Body,
        _ => between.len() <= 2 && between.iter().all(|word| word.role == NameRole::Particle),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Analyzer, WordCache, sentences, tokens};

    /// The mentions of some documents, as `words=entity`.
    fn mentions(documents: &[&str]) -> Vec<String> {
        let analyzer = Analyzer::english();
        let mut cache = WordCache::new(&analyzer);
        let mut analysed = Vec::new();
        for (document, text) in documents.iter().enumerate() {
            for range in sentences(text) {
                let words: Vec<_> = tokens(&text[range]).map(|token| cache.word(token.text)).collect();
                analysed.push((document, words));
            }
        }
        let borrowed: Vec<_> = analysed.iter().map(|(document, words)| (*document, &words[..])).collect();
        let show = |mention: Mention| {
            let words = analysed[mention.sentence].1[mention.tokens].iter().map(|word| &*word.folded);
            format!("{}={}", words.collect::<Vec<_>>().join(" "), mention.entity)
        };
        Names::find(&borrowed).mentions.into_iter().map(show).collect()
    }

    #[test]
    fn a_surname_is_the_person_named_in_full() {
        let text = "Talks with Irish Prime Minister Bertie Ahern ended Tuesday. Ahern left. They thanked Mr. Ahern.";
        assert_eq!(mentions(&[text]), ["irish prime minister bertie ahern=0", "ahern=0", "mr . ahern=0"]);
    }

    #[test]
    fn a_shared_surname_goes_to_the_latest_in_its_document_or_else_the_commonest() {
        let found =
            mentions(&["It was Ida Voss, as Ida B. Voss told Olaf Voss or Karl Voss. So Voss won.", "So Voss won."]);
        assert_eq!(found[3..], ["karl voss=2", "voss=2", "voss=0"]);
    }

    #[test]
    fn places_and_institutions_have_acronyms_but_no_surnames() {
        let text = "The World Health Organization left North Tarn for the Bank of Tarn, as the WHO told Tarn.";
        assert_eq!(
            mentions(&[text]),
            ["world health organization=0", "north tarn=1", "bank of tarn=2", "who=0", "tarn=3"]
        );
    }

    #[test]
    fn a_capital_alone_makes_no_name() {
        assert!(
            mentions(&["Floods came on Monday. The Prime Minister left.", "IDA VOSS LEFT.", "ida left."]).is_empty()
        );
    }
}
