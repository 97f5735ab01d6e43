//! Turns a chosen sentence into a line of the summary.

use super::content::{Content, cut_off};
use super::form::Form;
use super::likeness::Grams;
use super::select::Line;
use super::shorten::{CutWeights, Reach, Shortener};
use super::story::Story;
use super::terms::Terms;
use super::tsr::TsrLine;
use crate::Result;
use crate::decode::{Decoder, Reading};
use crate::text::word_count;

/// Fewer terms than this make no sentence.
const MIN_TSR_WORDS: usize = 3;
/// A longer run of text is a list or a table, and its clauses would take quadratic time.
const MAX_TSR_TOKENS: usize = 1000;

/// A stretch goes if under about a quarter of its words are in salient terms.
const SALIENT_WORTH: f32 = 0.4;
const WORD_PRICE: f32 = 0.1;

/// What a sentence would add to the summary, before the costly part of wording it.
pub(super) struct Draft {
    /// A sentence, or a TSR line that is still to be rebuilt.
    pub text: String,
    /// The stems of a TSR line.
    pub stems: Option<String>,
    /// The stretches of the sentence that it keeps, in characters. A TSR line has none.
    pub kept: Vec<[usize; 2]>,
    /// What it says, for comparing it with other lines.
    pub grams: Grams,
}

/// One value of `--rewrite`.
pub(super) trait Wording {
    /// The draft of a sentence, unless it has too little to say or more than `room` words. A summary that would
    /// otherwise be empty is `desperate`.
    fn draft(&mut self, sentence: usize, room: usize, desperate: bool) -> Result<Option<Draft>>;

    /// The final text, if it is not the draft's. It is no shorter.
    fn rewrite(&mut self, _draft: &Draft) -> Result<Option<String>> {
        Ok(None)
    }
}

/// Sentences as their documents have them.
pub(super) struct Extract<'a>(pub &'a Story<'a>);

impl Extract<'_> {
    /// The draft of one form of a sentence.
    pub fn form(&self, sentence: usize, form: &Form) -> Draft {
        let sentence = &self.0.sentences[sentence];
        let grams = Grams::of(form.kept.iter().map(|&at| &sentence.words[at]));
        Draft { text: form.text(sentence.text), stems: None, kept: form.spans(sentence.text), grams }
    }

    /// The same as a finished line.
    pub fn line(&self, sentence: usize, form: &Form) -> Line {
        Line { sentence, draft: self.form(sentence, form), rewritten: None }
    }
}

impl Wording for Extract<'_> {
    fn draft(&mut self, sentence: usize, room: usize, _: bool) -> Result<Option<Draft>> {
        let source = &self.0.sentences[sentence];
        let fits = source.text.split_whitespace().nth(room).is_none() && word_count(source.text) <= room;
        Ok(fits.then(|| self.form(sentence, &Form::whole(source.text))))
    }
}

/// TSR lines, rebuilt within their own sentences.
pub(super) struct Anchored<'a, 'm> {
    story: &'a Story<'a>,
    terms: &'a Terms<'a>,
    is_salient: Vec<bool>,
    decoder: &'a mut Decoder<'m>,
    weights: &'a CutWeights,
}

impl<'a, 'm> Anchored<'a, 'm> {
    /// The terms within `cutoff` are what a form tries to keep.
    pub fn new(
        story: &'a Story,
        content: &'a dyn Content,
        cutoff: f64,
        decoder: &'a mut Decoder<'m>,
        weights: &'a CutWeights,
    ) -> Self {
        Self { story, terms: content.terms(), is_salient: cut_off(&content.salience(), cutoff), decoder, weights }
    }
}

impl Wording for Anchored<'_, '_> {
    fn draft(&mut self, number: usize, room: usize, _: bool) -> Result<Option<Draft>> {
        let sentence = &self.story.sentences[number];
        let mut worth = vec![0.0; sentence.words.len()];
        for occurrence in self.terms.occurrences(number).iter().filter(|occurrence| self.is_salient[occurrence.term]) {
            worth[occurrence.tokens.clone()].fill(SALIENT_WORTH);
        }
        let reach = &Reach::FOR_SUMMARIES;
        let shortener = Shortener::new(sentence.text, &sentence.words, self.weights, reach);
        let forms = shortener.into_iter().flat_map(|shortener| shortener.forms(self.decoder, &worth));
        let net = |form: &Form| form.score(&worth, reach.caution) - WORD_PRICE * form.words as f32;
        let fitting = forms.chain([Form::whole(sentence.text)]).filter(|form| form.words <= room);
        Ok(fitting.max_by(|a, b| net(a).total_cmp(&net(b))).map(|form| Extract(self.story).form(number, &form)))
    }
}

/// TSR lines, and the sentences rebuilt from them alone.
pub(super) struct FromTerms<'a, 'm> {
    story: &'a Story<'a>,
    terms: &'a Terms<'a>,
    is_salient: Vec<bool>,
    decoder: Option<&'a mut Decoder<'m>>,
}

impl<'a, 'm> FromTerms<'a, 'm> {
    /// With no decoder, the lines stay as terms.
    pub fn new(story: &'a Story, content: &'a dyn Content, cutoff: f64, decoder: Option<&'a mut Decoder<'m>>) -> Self {
        Self { story, terms: content.terms(), is_salient: cut_off(&content.salience(), cutoff), decoder }
    }

    fn line(&self, number: usize, room: usize, desperate: bool) -> Option<Draft> {
        let sentence = &self.story.sentences[number];
        let whole = || {
            let draft = Extract(self.story).draft(number, room, desperate).ok()?.filter(|_| desperate)?;
            Some(Draft { stems: Some(draft.text.to_lowercase()), ..draft })
        };
        if sentence.words.len() > MAX_TSR_TOKENS {
            return whole();
        }
        let occurrences = self.terms.occurrences(number).iter();
        let mut line =
            TsrLine::new(sentence, occurrences.clone().filter(|occurrence| self.is_salient[occurrence.term]));
        if line.words().filter(|word| word.is_content).count() < MIN_TSR_WORDS {
            if !desperate {
                return None;
            }
            line = TsrLine::new(sentence, occurrences);
        }
        let text = line.text();
        if text.is_empty() {
            return whole();
        }
        (word_count(&text) <= room).then(|| Draft {
            text,
            stems: Some(line.stems()),
            kept: Vec::new(),
            grams: Grams::of(line.words()),
        })
    }
}

impl Wording for FromTerms<'_, '_> {
    fn draft(&mut self, sentence: usize, room: usize, desperate: bool) -> Result<Option<Draft>> {
        Ok(self.line(sentence, room, desperate))
    }

    fn rewrite(&mut self, draft: &Draft) -> Result<Option<String>> {
        self.decoder.as_mut().map(|decoder| Ok(decoder.decode(&draft.text, Some(Reading::Words))?.text)).transpose()
    }
}
