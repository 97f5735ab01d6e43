//! Links the terms of a given source line to the tokens of its target.

use rustc_hash::FxHashMap;

use crate::text::nesting::directed_tokens;
use crate::text::{Analyzer, fold, is_punctuation};

/// Longer pairs are aligned in windows of this many terms, which keeps the time linear.
const WINDOW: usize = 200;

/// Each token of `target` with the term of `source` that stands for it. The links keep their order and have the
/// greatest total likeness, so a source that is thinned, or made with another stemmer, aligns too. A pair with an
/// empty side gives nothing. `stems` is a cache.
pub(super) fn align<'a>(
    analyzer: &Analyzer,
    stems: &mut FxHashMap<&'a str, Analysed>,
    source: &str,
    target: &'a str,
) -> Vec<(&'a str, Option<String>)> {
    let terms: Vec<String> = source.split_whitespace().map(fold).collect();
    if terms.is_empty() {
        return Vec::new();
    }
    let mut links: Vec<_> = directed_tokens(target).map(|token| (token, None)).collect();
    for &(token, _) in &links {
        stems.entry(token).or_insert_with(|| Analysed::new(analyzer, token));
    }
    let words: Vec<&Analysed> = links.iter().map(|(token, _)| &stems[token]).collect();
    let mut next_word = 0;
    for terms in terms.chunks(WINDOW) {
        let first = next_word;
        for (term, word) in best_links(terms, &words[first..words.len().min(first + 10 * WINDOW)]) {
            links[first + word].1 = Some(terms[term].clone());
            next_word = first + word + 1;
        }
    }
    links
}

pub(super) struct Analysed {
    word: String,
    stem: String,
    is_content: bool,
}

impl Analysed {
    fn new(analyzer: &Analyzer, token: &str) -> Self {
        let word = fold(token);
        Self { stem: analyzer.stem(&word), is_content: analyzer.is_content(&word), word }
    }

    fn likeness(&self, term: &str) -> u16 {
        if self.word.as_bytes().first() != term.as_bytes().first() || is_punctuation(&self.word) {
            return 0;
        }
        let shared = self.word.chars().zip(term.chars()).take_while(|(a, b)| a == b).count();
        let is_near = shared >= 2 && shared + 1 >= term.chars().count() || shared >= 4;
        match (self.stem == term || self.word == term, self.is_content) {
            (true, true) => 8,
            (true, false) => 5,
            (false, true) if is_near => 4,
            _ => 0,
        }
    }
}

fn best_links(terms: &[String], words: &[&Analysed]) -> Vec<(usize, usize)> {
    let width = words.len() + 1;
    // The greatest likeness of the terms from one place on with the words from one place on.
    let mut best = vec![0; (terms.len() + 1) * width];
    for (i, term) in terms.iter().enumerate().rev() {
        for (j, word) in words.iter().enumerate().rev() {
            let at = i * width + j;
            best[at] = (best[at + width + 1] + word.likeness(term)).max(best[at + 1]).max(best[at + width]);
        }
    }
    let (mut i, mut j, mut links) = (0, 0, Vec::new());
    while i < terms.len() && j < words.len() {
        let (at, likeness) = (i * width + j, words[j].likeness(&terms[i]));
        if likeness > 0 && best[at] == best[at + width + 1] + likeness {
            links.push((i, j));
            (i, j) = (i + 1, j + 1);
        } else if best[at] == best[at + 1] {
            j += 1;
        } else {
            i += 1;
        }
    }
    links
}

#[cfg(test)]
mod tests {
    use super::*;

    fn linked(source: &str, target: &str) -> String {
        let links = align(&Analyzer::english(), &mut FxHashMap::default(), source, target);
        links.into_iter().filter_map(|(token, term)| Some(format!("{}={token} ", term?))).collect()
    }

    #[test]
    fn a_stem_prefers_a_content_word_to_the_stop_word_it_looks_like() {
        assert_eq!(linked("on us", "On Monday one of us used it"), "on=one us=used ");
    }

    #[test]
    fn takes_other_stemmers_and_skips_what_has_no_partner() {
        assert_eq!(linked("company zebra double", "The companies have doubled"), "company=companies double=doubled ");
    }
}
