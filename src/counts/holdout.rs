//! Takes tuning sentences out of a corpus, along with their reprints.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Corpus, FIRST_ID};
use crate::text::{Analyzer, fold, is_punctuation};

const WANTED_SENTENCES: usize = 2000;
/// Weights tuned on fewer sentences are worse than the defaults.
const FEWEST_SENTENCES: usize = 20;
const OPENING_SENTENCES: usize = 200;
/// Sentences that share this many words in a row are taken to be one.
const SHARED_RUN: usize = 10;

#[derive(Default)]
pub struct HeldOut {
    /// Each sentence's terms and its tokens.
    pub pairs: Vec<(String, String)>,
    pub documents: usize,
    /// Sentences dropped because they, or much of their document, repeat a held-out one.
    pub reprints: usize,
}

impl Corpus {
    /// Removes whole documents with about 2,000 sentences, or a tenth of a small corpus. They are chosen by their
    /// text, and not by their place. Nothing is removed from a corpus that is too small or repetitive to spare it.
    pub fn hold_out(&mut self, analyzer: &Analyzer) -> HeldOut {
        let total = self.sentence_count();
        let wanted = WANTED_SENTENCES.min(total / 10);
        if wanted < FEWEST_SENTENCES {
            return HeldOut::default();
        }
        let word_hashes: Vec<Option<u64>> = (0..self.types() as u32)
            .into_par_iter()
            .map(|id| Some(fold(self.written(id).0)).filter(|word| !is_punctuation(word)))
            .map(|word| word.map(|word| FxBuildHasher.hash_one(word)))
            .collect();
        let words = |tokens: &[u32]| tokens.iter().filter_map(|&id| word_hashes[id as usize]).collect::<Vec<_>>();
        let documents: Vec<_> = self.documents().collect();
        // Reprints that differ only in capitals or marks have one hash, so their spelling tells which is held.
        let as_written =
            |tokens: &[u32]| tokens.iter().fold(0, |hash, &id| FxBuildHasher.hash_one((hash, self.written(id))));
        let mut order: Vec<(u64, usize)> = documents
            .par_iter()
            .enumerate()
            .map(|(at, document)| (FxBuildHasher.hash_one(words(&self.tokens[document.clone()])), at))
            .collect();
        order.sort_unstable();
        let order = order.chunk_by(|a, b| a.0 == b.0).filter_map(|reprints| {
            reprints.iter().map(|&(_, at)| at).min_by_key(|&at| as_written(&self.tokens[documents[at].clone()]))
        });

        let (mut held, mut runs) = (HeldOut::default(), FxHashSet::default());
        for at in order {
            if held.pairs.len() >= wanted {
                break;
            }
            held.documents += 1;
            for sentence in self.sentences(documents[at].clone()) {
                runs.extend(run_hashes(&words(sentence)));
                held.pairs.push(self.pair(analyzer, sentence));
            }
        }

        // For each document, whether each of its sentences stays.
        let kept: Vec<Vec<bool>> = self
            .par_documents()
            .map(|sentences| {
                let is_fresh = |sentence| !run_hashes(&words(sentence)).any(|run| runs.contains(&run));
                let fresh: Vec<bool> = sentences.map(is_fresh).collect();
                if 2 * fresh.iter().filter(|&&is_fresh| is_fresh).count() > fresh.len() { fresh } else { Vec::new() }
            })
            .collect();
        let left = kept.iter().flatten().filter(|&&stays| stays).count();
        if left < 2 * held.pairs.len() {
            return HeldOut::default();
        }
        held.reprints = total - left - held.pairs.len();
        self.document_starts.clear();
        let mut end = 0;
        for (document, kept) in documents.into_iter().zip(kept).filter(|(_, kept)| !kept.is_empty()) {
            self.document_starts.push(end);
            let (mut start, lengths) = (document.start, self.sentences(document).map(<[u32]>::len).collect::<Vec<_>>());
            for (length, stays) in lengths.into_iter().zip(kept) {
                if stays {
                    self.tokens.copy_within(start..start + length, end);
                    end += length;
                }
                start += length;
            }
        }
        self.tokens.truncate(end);
        self.sentences = left;
        held
    }

    /// The terms and tokens of the first sentences that have terms. They stay in the corpus.
    pub fn opening_pairs(&self, analyzer: &Analyzer) -> Vec<(String, String)> {
        let sentences = self.documents().flat_map(|document| self.sentences(document)).take(OPENING_SENTENCES);
        sentences.map(|sentence| self.pair(analyzer, sentence)).filter(|(terms, _)| !terms.is_empty()).collect()
    }

    fn pair(&self, analyzer: &Analyzer, sentence: &[u32]) -> (String, String) {
        let written = || sentence.iter().filter(|&&id| id >= FIRST_ID).map(|&id| self.written(id));
        let terms = written().filter_map(|(token, given)| match given {
            Some(term) => (!term.is_empty()).then(|| term.into()),
            None => analyzer.term(&fold(token)),
        });
        (terms.collect::<Vec<String>>().join(" "), written().map(|(token, _)| token).collect::<Vec<_>>().join(" "))
    }
}

/// A hash for each run of words, or one for the whole of a shorter sentence.
fn run_hashes(words: &[u64]) -> impl Iterator<Item = u64> {
    let runs = 0..words.len().saturating_sub(SHARED_RUN) + 1;
    runs.map(|start| FxBuildHasher.hash_one(&words[start..words.len().min(start + SHARED_RUN)]))
}
