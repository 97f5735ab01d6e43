//! Shorter forms of an English sentence that still say what it said.
//!
//! `cuts` finds what the grammar can spare, `truth` refuses what the claim needs, and `odds` says how often editors
//! make each cut. The decoder then chooses among the cuts, with the language model reading each join.

mod cuts;
mod odds;
mod tags;
mod truth;

use std::sync::Arc;

use serde::Deserialize;

pub use odds::CutWeights;

use super::form::Form;
use crate::Result;
use crate::decode::{Anchor, Decoder, Feature, Features, Omission};
use crate::text::{Case, Word, word_count};
use cuts::{Kind, Parse};
use tags::Tag;
use truth::Guard;

/// A longer run of text is a list or a table.
const MAX_TOKENS: usize = 120;
const MIN_WORDS: usize = 4;
/// A cut that editors make less often than this is not made. No mark sets an adjunct off, so it needs better odds.
const LEAST_PROBABILITY: f32 = 0.1;
const LEAST_ADJUNCT_PROBABILITY: f32 = 0.3;
/// The weight of the language model against that of a cut's own probability.
const FLUENCY: f32 = 0.05;
/// A token within a cut that editors always make keeps some worth, so that no more goes than must.
const MOST_LOSS: f32 = 0.8;

/// A sentence and the ways in which people shortened it.
#[derive(Deserialize)]
pub struct Shortening {
    pub sentence: String,
    pub compressions: Vec<String>,
}

/// How widely to look for shorter forms.
pub(super) struct Reach {
    /// What a token costs, in the units of its worth. The higher the price, the shorter the best form.
    pub prices: &'static [f32],
    /// How many forms to take at each price.
    pub count: usize,
    /// What a cut costs for each nat of its improbability.
    pub caution: f32,
    /// In a summary, a title is what tells the reader who someone is.
    pub drops_titles: bool,
}

impl Reach {
    /// For worth in expected pairs of words shared with a person's summary.
    pub const FOR_SUMMARIES: Self = Self { prices: &[0.05, 0.12, 0.4], count: 4, caution: 0.1, drops_titles: false };
}

/// A shorter form, and the worth of its tokens less the cost of its cuts.
pub(super) struct Shortened {
    pub form: Form,
    pub score: f32,
}

pub(super) struct Shortener<'a, 'm> {
    pub decoder: &'a mut Decoder<'m>,
    pub weights: &'a CutWeights,
}

impl Shortener<'_, '_> {
    /// The safe shorter forms. Without a `worth` for each token, that is the chance that an editor would keep it.
    pub fn forms(
        &mut self,
        text: &str,
        words: &[Arc<Word>],
        worth: Option<&[f32]>,
        reach: &Reach,
    ) -> Result<Vec<Shortened>> {
        let Some(parse) = parseable(words) else { return Ok(Vec::new()) };
        let guard = Guard::new(&parse);
        let mut chances: Vec<f32> = words.iter().map(|word| f32::from(!word.is_punctuation)).collect();
        let mut omissions = Vec::new();
        for cut in parse.cuts().into_iter().filter(|cut| reach.drops_titles || cut.kind != Kind::Title) {
            let is_safe = guard.allows(&cut);
            let probability = if is_safe || worth.is_none() { self.weights.probability(&parse, &cut) } else { 0.0 };
            chances[cut.tokens.clone()].iter_mut().for_each(|chance| *chance *= 1.0 - probability * MOST_LOSS);
            let least = if cut.kind == Kind::Adjunct { LEAST_ADJUNCT_PROBABILITY } else { LEAST_PROBABILITY };
            if is_safe && probability >= least {
                omissions.push(Omission { tokens: cut.tokens, log_probability: probability.ln() });
            }
        }
        if omissions.is_empty() {
            return Ok(Vec::new());
        }
        let mut weights = Features::default();
        weights[Feature::Worth] = 1.0;
        weights[Feature::Omission] = reach.caution;
        // Together these are what a cut does to the words that stay, so that dropping rare words is no gain.
        weights[Feature::LanguageModel] = reach.caution * FLUENCY;
        weights[Feature::Omitted] = weights[Feature::LanguageModel];
        let at_price = |price: &f32| {
            let mut weights = weights;
            weights[Feature::Words] = -price;
            weights
        };
        let all_weights: Vec<Features> = reach.prices.iter().map(at_price).collect();
        let folded = words.iter().map(|word| &*word.folded).collect();
        let anchor = Anchor { words: folded, worth: worth.unwrap_or(&chances), omissions: &omissions };
        let mut found = self.decoder.anchored(&anchor, &all_weights, reach.count)?;
        found.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.dot(&weights).total_cmp(&a.1.dot(&weights))));
        found.dedup_by(|a, b| a.0 == b.0);
        found.retain(|(kept, _)| kept.len() < words.len() && reads_well(&parse, kept));
        let shortened = |(kept, features): (Vec<usize>, Features)| {
            let mut form = Form { kept, words: 0, risk: -features[Feature::Omission] };
            form.words = word_count(&form.text(text));
            Shortened { form, score: features.dot(&weights) }
        };
        Ok(found.into_iter().map(shortened).filter(|short| short.form.words >= MIN_WORDS).collect())
    }
}

/// The tags go by capitals, and a question or a headline has a grammar of its own.
fn parseable(words: &[Arc<Word>]) -> Option<Parse<'_>> {
    let lower_case = words.iter().filter(|word| word.case == Case::Lower && !word.is_punctuation).count();
    let is_plain = words.len() <= MAX_TOKENS && lower_case * 4 > words.len() && &*words.last()?.folded != "?";
    is_plain.then(|| Parse::new(words))
}

/// Whether a sentence has no verb that the tags can find, as a caption or a sentence's second half may not.
pub(super) fn lacks_verb(words: &[Arc<Word>]) -> bool {
    parseable(words).is_some_and(|parse| {
        !parse.tags.contains(&Tag::Finite) || parse.tag(0) == Tag::To && !parse.tags.contains(&Tag::Comma)
    })
}

/// Checks what cuts that are each sound may break together.
fn reads_well(parse: &Parse, kept: &[usize]) -> bool {
    let whole = parse.clauses(0..parse.words.len(), 1);
    let clauses = parse.clauses(kept.iter().copied(), 1);
    let is_mark = |at: usize| matches!(parse.tags[at], Tag::Comma | Tag::Dash | Tag::Semicolon | Tag::Stop);
    let has_bad_join = kept.windows(2).any(|pair| pair[0] + 1 < pair[1] && is_mark(pair[0]) && is_mark(pair[1]));
    // A pronoun may have pointed into what was cut from the front.
    let is_pronoun = |&at: &usize| {
        matches!(parse.word(at), "he" | "she" | "it" | "they" | "his" | "her" | "its" | "their" | "him" | "them")
    };
    let lost_antecedent = kept.first().is_some_and(|&first| first > 2) && kept.iter().take(4).any(is_pronoun);
    let opens_well = kept
        .first()
        .is_some_and(|&first| first == 0 || !is_mark(first) && !parse.word(first).starts_with(char::is_numeric));
    clauses.owed <= whole.owed && clauses.spare <= whole.spare && !has_bad_join && !lost_antecedent && opens_well
}
