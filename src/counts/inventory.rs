//! The words and stems of a corpus, numbered so that the order of the input does not matter.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Corpus, END, FIRST_ID, START, UNKNOWN};
use crate::text::nesting::OPENING_QUOTE;
use crate::text::{Analyzer, Case, Meaning, fold, is_punctuation, spelling};

/// What one of the corpus's ids stands for.
#[derive(Clone, Copy)]
pub struct Type {
    pub word: u32,
    pub role: Role,
    pub case: Case,
    pub is_punctuation: bool,
    pub is_number: bool,
    pub opens_quote: bool,
    pub count: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It leaves a term, with this stem id.
    Term(u32),
    /// A stop word or punctuation mark.
    Gap,
    /// A marker, a negation in the stop list, or a content word that a given source left out. It is never put in a
    /// gap, so the decoder cannot learn to invent it.
    Omitted,
}

#[derive(Default)]
pub struct Word {
    pub text: String,
    pub count: u32,
    /// Its commonest spelling that has a capital.
    pub capitalised: Option<String>,
}

#[derive(Default)]
pub struct Stem {
    pub text: String,
    pub count: u32,
    pub documents: u32,
}

/// Each list is indexed by id, and so opens with the markers.
pub struct Inventory {
    pub types: Vec<Type>,
    pub words: Vec<Word>,
    pub stems: Vec<Stem>,
}

impl Inventory {
    /// Words seen fewer than `min_count` times become [`UNKNOWN`], as do their stems.
    pub fn new(corpus: &Corpus, analyzer: &Analyzer, min_count: u32) -> Self {
        let mut counts = vec![0u32; corpus.types()];
        let ids = || (0..corpus.types() as u32).into_par_iter();
        let ((), folded): (_, Vec<String>) = rayon::join(
            || corpus.tokens.iter().for_each(|&id| counts[id as usize] += 1),
            || ids().map(|id| fold(corpus.written(id).0)).collect(),
        );
        let seen = || (FIRST_ID as usize..corpus.types()).filter(|&id| counts[id] > 0);

        let (word_list, word_ids) = number(seen().map(|id| (folded[id].as_str(), counts[id])), min_count);
        let word_of = |id: usize| word_ids.get(folded[id].as_str()).copied().unwrap_or(UNKNOWN);
        let word_stems: Vec<String> = word_list.par_iter().map(|(word, _)| analyzer.stem(word)).collect();
        let term_of = |id: usize| match corpus.written(id as u32).1 {
            Some(given) => (!given.is_empty()).then_some(given),
            None => analyzer.is_content(&folded[id]).then(|| word_stems[word_of(id) as usize].as_str()),
        };
        let terms: Vec<Option<&str>> = ids().map(|id| term_of(id as usize)).collect();
        let known = seen().filter(|&id| word_of(id) != UNKNOWN);
        let (stem_list, stem_ids) = number(known.filter_map(|id| Some((terms[id]?, counts[id]))), 1);

        let types: Vec<Type> = ids()
            .map(|id| {
                let at = id as usize;
                let word = if id < FIRST_ID { id } else { word_of(at) };
                let role = match terms[at] {
                    Some(_) if word == UNKNOWN => Role::Term(UNKNOWN),
                    Some(term) => Role::Term(stem_ids.get(term).copied().unwrap_or(UNKNOWN)),
                    None if id < FIRST_ID || analyzer.is_content(&folded[at]) => Role::Omitted,
                    None if matches!(
                        analyzer.meaning(&folded[at]),
                        Some(Meaning::Negation | Meaning::ClauseNegation)
                    ) =>
                    {
                        Role::Omitted
                    }
                    None => Role::Gap,
                };
                let is_number = folded[at].starts_with(char::is_numeric);
                let case = Case::of(corpus.written(id).0);
                Type {
                    word,
                    role,
                    case,
                    is_punctuation: is_punctuation(&folded[at]),
                    is_number,
                    opens_quote: corpus.written(id).0 == OPENING_QUOTE,
                    count: counts[at],
                }
            })
            .collect();

        let (words, documents) =
            rayon::join(|| words(corpus, &types, &word_list), || document_counts(corpus, &types, stem_list.len()));
        let stem = |(&(text, count), documents): (&(&str, u32), u32)| Stem { text: text.into(), count, documents };
        let stems = stem_list.iter().zip(documents).map(stem).collect();
        Self { types, words, stems }
    }
}

fn words(corpus: &Corpus, types: &[Type], word_list: &[(&str, u32)]) -> Vec<Word> {
    let mut words: Vec<Word> =
        word_list.iter().map(|&(text, count)| Word { text: text.into(), count, capitalised: None }).collect();
    for marker in [START, END] {
        words[marker as usize].count = types[marker as usize].count;
    }
    let mut capitalised: Vec<usize> =
        (FIRST_ID as usize..types.len()).filter(|&id| types[id].count > 0 && types[id].case != Case::Lower).collect();
    capitalised.par_sort_unstable_by_key(|&id| (Reverse(types[id].count), corpus.written(id as u32)));
    for id in capitalised {
        let (word, written) = (&mut words[types[id].word as usize], spelling(corpus.written(id as u32).0));
        if word.capitalised.is_none() && written.to_lowercase() == word.text {
            word.capitalised = Some(written.into());
        }
    }

    words
}

/// Adds up the counts of equal strings, and numbers those that reach `min_count`, commonest first.
fn number<'a>(
    items: impl Iterator<Item = (&'a str, u32)>,
    min_count: u32,
) -> (Vec<(&'a str, u32)>, FxHashMap<&'a str, u32>) {
    let mut totals = FxHashMap::default();
    items.for_each(|(text, count)| *totals.entry(text).or_insert(0) += count);
    let mut list = vec![("", 0); FIRST_ID as usize];
    list.extend(totals.into_iter().filter(|&(_, count)| count >= min_count));
    list[FIRST_ID as usize..].par_sort_unstable_by_key(|&(text, count)| (Reverse(count), text));
    let ids = list.iter().map(|&(text, _)| text).zip(0..).skip(FIRST_ID as usize).collect();
    (list, ids)
}

fn document_counts(corpus: &Corpus, types: &[Type], stems: usize) -> impl Iterator<Item = u32> + use<> {
    let stem_of = |kind: &Type| if let Role::Term(stem) = kind.role { stem } else { UNKNOWN };
    let stem_ids: Vec<u32> = types.iter().map(stem_of).collect();
    let mut seen = vec![(0, u32::MAX); stems];
    for (document, number) in corpus.documents().zip(0..) {
        for &id in &corpus.tokens[document] {
            let (count, last) = &mut seen[stem_ids[id as usize] as usize];
            *count += u32::from(std::mem::replace(last, number) != number);
        }
    }
    seen.into_iter().map(|(count, _)| count)
}
