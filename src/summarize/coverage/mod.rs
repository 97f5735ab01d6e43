//! Chooses the lines, whole or shortened, that together cover the most of what a person's summary would say.

mod evidence;
mod learning;
mod packing;
mod pairs;
mod query;
mod references;
mod reports;
mod uses;
mod weights;
mod worth;

use std::cmp::Reverse;

pub use weights::CoverageWeights;
pub(super) use worth::Coverage;

use super::form::Form;
use super::select::{Line, too_few_words};
use super::shorten::{CutWeights, Reach, Shortener};
use super::standing::Standing;
use super::story::Sentence;
use super::wording::Extract;
use crate::Result;
use crate::decode::Decoder;
use packing::{Offer, pack, worth_alone};
use references::References;
use worth::UNIT;

/// How many sentences are worded and offered, with one more for every seven words of the budget.
const SHORTLIST: usize = 20;
/// In expected pairs of words: what each line gains, as people write many short ones, and what a nat of risk costs.
const LINE_BONUS: f32 = 0.34;
const RISK_COST: f32 = 0.03;
/// One or two articles do not repeat their main event, so their leads gain this too.
const LEAD_BONUS: f32 = 1.0;
/// A line of fewer words gains only its share, or the summary would fill with lines that say nothing.
const FULL_LINE: f32 = 10.0;

impl Coverage<'_> {
    /// The lines of the summary, in reading order.
    pub fn select(
        &self,
        budget: usize,
        is_english: bool,
        mut cutter: Option<(&mut Decoder, &CutWeights)>,
    ) -> Result<Vec<Line>> {
        let story = self.story;
        let references = References::new(story, budget, is_english);
        let mut ranked: Vec<usize> = (0..story.sentences.len()).filter(|&at| !self.is_barred[at]).collect();
        ranked.sort_by_cached_key(|&sentence| Reverse(self.promise(sentence)));
        let is_whole = |&sentence: &usize| story.sentences[sentence].standing != Standing::Fragment;
        let usable = ranked.iter().copied().filter(|sentence| is_whole(sentence) && !references.is_hopeless(*sentence));
        let shortlist: Vec<usize> = usable.take(SHORTLIST + budget / 7).collect();
        let mut shortest = usize::MAX;
        // With a very small budget, any sentence that fits will do, and at last even one that reads badly.
        for (sentences, is_desperate) in [(&shortlist, false), (&ranked, false), (&ranked, true)] {
            let references = Some(&references).filter(|_| !is_desperate);
            let mut offered: Vec<(Offer, Form)> = Vec::new();
            for &sentence in sentences.iter().filter(|sentence| is_desperate || is_whole(sentence)) {
                let mut forms = vec![Form::whole(story.sentences[sentence].text)];
                if let Some((decoder, weights)) = cutter.as_mut() {
                    let Sentence { text, words, .. } = &story.sentences[sentence];
                    let shortener = Shortener::new(text, words, weights, &Reach::FOR_SUMMARIES);
                    forms.extend(shortener.into_iter().flat_map(|it| it.forms(decoder, &self.token_worth(sentence))));
                    forms.extend(
                        forms.iter().filter_map(|form| references?.by_surname(sentence, form)).collect::<Vec<_>>(),
                    );
                }
                shortest = forms.iter().map(|form| form.words).fold(shortest, usize::min);
                let fitting = forms.into_iter().filter(|form| form.words <= budget);
                offered.extend(fitting.map(|form| (self.offer(sentence, &form, references), form)));
            }
            offered.sort_by_key(|(offer, _)| offer.words);
            let (offers, forms): (Vec<Offer>, Vec<Form>) = offered.into_iter().unzip();
            let taken = pack(&offers, &self.worth, budget);
            if !taken.is_empty() {
                let line = |at: usize| Extract(story).line(offers[at].sentence, &forms[at]);
                return Ok(self.in_reading_order(&offers, taken).into_iter().map(line).collect());
            }
        }
        Err(too_few_words(budget, shortest))
    }

    fn offer(&self, sentence: usize, form: &Form, references: Option<&References>) -> Offer {
        let (needs, gives) = references.map(|references| references.of(sentence, form)).unwrap_or_default();
        let (terms, content) = self.terms_kept(sentence, &form.kept);
        let is_main = self.story.reports.len() < 3 && self.story.position(sentence) == 0 && !self.is_sequel;
        let gain = LINE_BONUS + if is_main { LEAD_BONUS } else { 0.0 };
        let bonus = ((gain * (form.words as f32 / FULL_LINE).min(1.0) - RISK_COST * form.risk) * UNIT) as i32;
        Offer { sentence, words: form.words, terms, bonus, content, needs, gives }
    }

    /// The main event, and then the order of the story, except that a line waits for what it points to.
    fn in_reading_order(&self, offers: &[Offer], mut left: Vec<usize>) -> Vec<usize> {
        left.sort_by_key(|&at| offers[at].sentence);
        let is_lead = |at: usize| self.story.position(offers[at].sentence) == 0;
        let openers = (0..left.len()).rev().filter(|&place| offers[left[place]].needs.is_empty());
        let weight = |place: usize| {
            let offer = &offers[left[place]];
            let density = worth_alone(offer, &self.worth) as f32 / (offer.words as f32).powf(0.75);
            if is_lead(left[place]) { density * 2.0 } else { density }
        };
        let opener = openers.max_by(|&a, &b| weight(a).total_cmp(&weight(b)));
        // A single article already has its order.
        let mut ordered = vec![left.remove(opener.filter(|_| self.story.reports.len() > 1).unwrap_or(0))];
        while !left.is_empty() {
            let last = offers[ordered[ordered.len() - 1]].sentence as u32;
            let is_ready = |&at: &usize| offers[at].can_follow(ordered.iter().map(|&earlier| &offers[earlier]));
            let sequel = left.iter().position(|at| offers[*at].needs.contains(&last) && is_ready(at));
            ordered.push(left.remove(sequel.or_else(|| left.iter().position(is_ready)).unwrap_or(0)));
        }
        ordered
    }
}
