//! What lies behind a summary: the salient terms, and the TSR at several cutoffs.

use super::content::{Content, count_kept, ranking};
use super::plan::Plan;
use super::story::Story;
use super::summarizer::{Focus, Method, Rewrite, Summarizer};
use super::summary::Summary;
use crate::input::Document;
use crate::text::tokens;
use crate::{Error, Result};

const PERCENTS: [f64; 6] = [1.0, 5.0, 10.0, 15.0, 30.0, 100.0];

/// A story's terms, and what becomes of its summary as more of them are kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Cutoffs {
    /// All the terms, the most salient first.
    pub terms: Vec<SalientTerm>,
    /// From the lowest cutoff to the highest.
    pub steps: Vec<AtCutoff>,
    /// The place in `steps` of the cutoff in the settings.
    pub chosen: usize,
}

/// A word, a pair of words or a name.
#[derive(Clone, Debug, PartialEq)]
pub struct SalientTerm {
    /// As it was first written.
    pub text: String,
    /// Its weight, on a scale that depends on the method.
    pub salience: f64,
}

/// What one cutoff gives. A summary is empty if no sentence fits in the budget.
#[derive(Clone, Debug, PartialEq)]
pub struct AtCutoff {
    /// The share of the terms that it keeps.
    pub percent: f64,
    /// How many terms that is.
    pub terms: usize,
    /// The summary in the wording that was asked for.
    pub summary: Summary,
    /// The TSR lines, and the sentences rebuilt from them alone.
    pub tsr: Summary,
}

impl Summarizer<'_> {
    /// Summarizes at the cutoff in the settings and at a few others, from 1% to 100%.
    pub fn cutoffs(&mut self, focus: Focus, documents: &[Document], rewrite: Rewrite) -> Result<Cutoffs> {
        let settings = self.settings;
        let plan = Plan::new(documents, settings, self.words.own_language())?;
        let story = plan.story(settings.layout, self.words.of(&plan.language))?;
        let terms = salient_terms(&story, &*self.content(&story, &plan.language, focus, &mut Vec::new()));

        let mut percents: Vec<f64> = PERCENTS.into_iter().filter(|&percent| percent != settings.cutoff).collect();
        let chosen = percents.partition_point(|&percent| percent < settings.cutoff);
        percents.insert(chosen, settings.cutoff);
        // Coverage chooses its lines without a cutoff, unless it takes them one at a time.
        let is_packed = settings.method == Method::Coverage && plan.guides.is_empty() && rewrite != Rewrite::Free;
        let mut at_every_cutoff = None;
        let step = |percent: f64| {
            self.cutoff = percent;
            let summary: Summary = match at_every_cutoff.take() {
                Some(summary) => summary,
                None => or_empty(self.summarize_for(focus, documents, rewrite))?,
            };
            at_every_cutoff = is_packed.then(|| summary.clone());
            let tsr = or_empty(self.run(&plan, focus, Rewrite::Free))?;
            Ok(AtCutoff { percent, terms: count_kept(terms.len(), percent), summary, tsr })
        };
        let steps: Result<Vec<AtCutoff>> = percents.into_iter().map(step).collect();
        self.cutoff = settings.cutoff;
        Ok(Cutoffs { terms, steps: steps?, chosen })
    }
}

fn or_empty(summary: Result<Summary>) -> Result<Summary> {
    match summary {
        Err(Error::Invalid(_)) => Ok(Summary::default()),
        other => other,
    }
}

fn salient_terms(story: &Story, content: &dyn Content) -> Vec<SalientTerm> {
    let (terms, salience) = (content.terms(), content.salience());
    let mut spellings = vec![None; salience.len()];
    for (number, sentence) in story.sentences.iter().enumerate() {
        let tokens: Vec<_> = tokens(sentence.text).collect();
        for occurrence in terms.occurrences(number) {
            let (first, last) = (tokens[occurrence.tokens.start], tokens[occurrence.tokens.end - 1]);
            spellings[occurrence.term].get_or_insert(&sentence.text[first.start..last.end()]);
        }
    }
    let term = |term: usize| SalientTerm { text: spellings[term].unwrap_or_default().into(), salience: salience[term] };
    ranking(&salience).into_iter().map(term).collect()
}
