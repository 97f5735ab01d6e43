//! Shortens single sentences.

use serde::Serialize;

use super::form::Form;
use super::quotations::Quotations;
use super::shorten::{CutWeights, Reach, Shortener};
use crate::Result;
use crate::decode::{self, Decoder};
use crate::model::Model;
use crate::text::{WordCache, paragraphs, sentences, word_count};

const REACH: Reach = Reach {
    prices: &[0.1, 0.3, 0.5, 0.8, 3.0],
    count: 12,
    caution: 0.1,
    least_probability: 0.15,
    least_doubtful: Some(0.35),
};

/// How long a shortened sentence may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// At most this many, as spaces part them.
    Words(usize),
    /// A share of the sentence's words, rounded to the nearest.
    Ratio(f64),
}

/// A shortened sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Compressed {
    /// On one line, with plain quotes and dashes.
    pub text: String,
    /// Where each stretch of the sentence that `text` keeps starts and ends, in characters.
    pub kept: Vec<[usize; 2]>,
    /// False if no safe form is short enough. `text` is then the shortest that is safe.
    pub fits: bool,
}

/// Shortens English sentences without changing what they claim. Each thread keeps its own, and reuses it.
///
/// ```
/// use unstem::model::Model;
/// use unstem::summarize::{Compressor, CutWeights, Length};
///
/// let (model, weights) = (Model::builtin()?, CutWeights::builtin());
/// let sentence = "The dam, which was built in 1950, may not hold.";
/// let short = Compressor::new(&model, &weights).compress(sentence, Length::Words(6))?;
/// assert_eq!(short.text, "The dam may not hold.");
/// # Ok::<(), unstem::Error>(())
/// ```
pub struct Compressor<'a> {
    words: WordCache<'a>,
    decoder: Decoder<'a>,
    weights: &'a CutWeights,
}

impl<'a> Compressor<'a> {
    /// The model must be for English. The weights are mostly [`CutWeights::builtin`].
    pub fn new(model: &'a Model, weights: &'a CutWeights) -> Self {
        Self {
            words: WordCache::new(model.analyzer()),
            decoder: Decoder::new(model, decode::Settings::default()),
            weights,
        }
    }

    /// The best form of an English sentence within a length. A sentence that fits is left whole.
    pub fn compress(&mut self, sentence: &str, length: Length) -> Result<Compressed> {
        Ok(self.shorten(sentence, length, true))
    }

    /// Each sentence of running text, with its best form. One that starts within a quotation is left whole.
    pub fn compress_prose<'t>(&mut self, text: &'t str, length: Length) -> Vec<(&'t str, Compressed)> {
        let mut found = Vec::new();
        for paragraph in paragraphs(text).into_iter().map(|range| &text[range]) {
            let mut quotations = Quotations::default();
            for sentence in sentences(paragraph).into_iter().map(|range| &paragraph[range]) {
                found.push((sentence, self.shorten(sentence, length, !quotations.is_open())));
                quotations.next(sentence, &self.words.words(sentence));
            }
        }
        found
    }

    fn shorten(&mut self, sentence: &str, length: Length, may_cut: bool) -> Compressed {
        let most = match length {
            Length::Words(words) => words,
            Length::Ratio(ratio) => (word_count(sentence) as f64 * ratio).round() as usize,
        };
        let mut form = Form::whole(sentence);
        if may_cut && form.words > most {
            self.words.trim();
            let words = self.words.words(sentence);
            if let Some(shortener) = Shortener::new(sentence, &words, self.weights, &REACH) {
                let chances = shortener.chances();
                let (excess, score) =
                    (|form: &Form| form.words.saturating_sub(most), |form: &Form| form.score(&chances, REACH.caution));
                let forms = shortener.forms(&mut self.decoder, &chances).into_iter();
                form =
                    forms.min_by(|a, b| excess(a).cmp(&excess(b)).then(score(b).total_cmp(&score(a)))).unwrap_or(form);
            }
        }
        Compressed { text: form.text(sentence), kept: form.spans(sentence), fits: form.words <= most }
    }
}
