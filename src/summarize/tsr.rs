//! The term-based summary representation: which words of a sentence stand for it.

use std::ops::Range;
use std::sync::Arc;

use super::story::Sentence;
use super::terms::Occurrence;
use crate::text::{Case, MONTHS, Meaning, Token, Word, WordList, is_figure, spelling, tokens};

/// Words that end a clause by opening another.
const CLAUSE_OPENERS: WordList = WordList::new("although but though whereas which while");
const AUXILIARIES: WordList = WordList::new(
    "am are be been can could did do does had has have is may might must shall should was were will would",
);
const APPROXIMATORS: WordList = WordList::new(
    "about almost approximately around at estimated fewer hundreds least less more most nearly of roughly some tens than \
     to up",
);
const UNITS: WordList = WordList::new(
    "% billion bn cent cents hundred million per percent thousand trillion \
     milliarde milliarden millionen prozent mille milliard milliards millions ciento mil millones millón \
     ٪ آلاف ألف الف مليار مليارات مليون ملايين",
);
const PARTICLES: WordList = WordList::new("down off out over up");

/// The kept tokens of one sentence.
pub(super) struct TsrLine<'a> {
    words: &'a [Arc<Word>],
    tokens: Vec<Token<'a>>,
    is_kept: Vec<bool>,
}

impl<'a> TsrLine<'a> {
    /// Keeps the content words of the `salient` occurrences, and whatever bears on what they claim.
    pub fn new<'o>(sentence: &'a Sentence, salient: impl Iterator<Item = &'o Occurrence>) -> Self {
        let words = &sentence.words[..];
        let mut line = Self { words, tokens: tokens(sentence.text).collect(), is_kept: vec![false; words.len()] };
        salient.for_each(|occurrence| line.keep_content(occurrence.tokens.clone()));
        if line.is_kept.contains(&true) {
            let clauses = line.clauses();
            clauses.iter().for_each(|clause| line.keep_complements(clause.clone()));
            clauses.iter().for_each(|clause| line.keep_truth(clause.clone()));
            line.keep_numbers_whole();
            line.keep_names_whole();
            clauses.iter().for_each(|clause| line.keep_links(clause.clone()));
        }
        line
    }

    pub fn words(&self) -> impl Iterator<Item = &'a Arc<Word>> {
        self.kept().map(|at| &self.words[at])
    }

    /// The words as they were written, without a space where the source has none.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for at in self.kept() {
            let is_glued = self.touches_previous(at) && self.is_kept[at - 1];
            if !is_glued && !text.is_empty() {
                text.push(' ');
            }
            text += &spelling(self.tokens[at].text);
        }
        text
    }

    /// The stems of the content words, with the other kept words in lower case.
    pub fn stems(&self) -> String {
        let mut text = String::new();
        for word in self.words().filter(|word| &*word.folded != ".") {
            text += &word.stem;
            text += if word.is_punctuation { "" } else { " " };
        }
        text.trim_end().into()
    }

    fn kept(&self) -> impl Iterator<Item = usize> {
        (0..self.words.len()).filter(|&at| self.is_kept[at])
    }

    fn keeps_any(&self, range: Range<usize>) -> bool {
        self.is_kept[range].contains(&true)
    }

    fn touches_previous(&self, at: usize) -> bool {
        at > 0 && self.tokens[at - 1].end() == self.tokens[at].start
    }

    fn keep_content(&mut self, range: Range<usize>) {
        range.for_each(|at| self.is_kept[at] |= self.words[at].is_content || self.is_acronym(at));
    }

    /// Whether a stop word is really a name, such as `US` or `WHO`.
    fn is_acronym(&self, at: usize) -> bool {
        let has_lower_case = |token: &Token| token.text.contains(char::is_lowercase);
        self.words[at].case == Case::Upper && self.tokens.iter().any(has_lower_case)
    }

    fn next_content(&self, range: Range<usize>) -> Option<usize> {
        range.into_iter().find(|&at| self.words[at].is_content && !AUXILIARIES.has(&self.words[at].folded))
    }

    fn clauses(&self) -> Vec<Range<usize>> {
        let opens = |&at: &usize| {
            let word = &*self.words[at].folded;
            matches!(word, "," | ";" | ":" | "--" | "—" | "_" | "(" | ")" | "،" | "؛" | "，" | "、")
                || CLAUSE_OPENERS.has(word)
        };
        let mut start = 0;
        let ends = (1..self.words.len()).filter(opens).chain([self.words.len()]);
        ends.map(|end| std::mem::replace(&mut start, end)..end).collect()
    }

    /// Keeps the negations and hedges of kept words, and every condition, each with the word that it governs.
    fn keep_truth(&mut self, clause: Range<usize>) {
        // From the right, so that `not` sees the `denied` that was kept after it.
        for at in clause.clone().rev() {
            let (word, rest) = (&self.words[at], at + 1..clause.end);
            let governed = self.next_content(rest.clone());
            let end = match word.meaning {
                Some(Meaning::Condition) => clause.end,
                Some(Meaning::ClauseNegation) if self.keeps_any(clause.clone()) => governed.map_or(at, |word| word + 1),
                // The month of May.
                Some(Meaning::Hedge) if word.case == Case::Title && at > 0 => continue,
                Some(Meaning::Negation | Meaning::Denial | Meaning::Hedge) if self.keeps_any(at..clause.end) => {
                    if governed.is_none() && self.negates(at) {
                        // As in `would not be enough`, where what is negated is all stop words.
                        rest.for_each(|at| self.is_kept[at] |= !self.words[at].is_punctuation);
                    }
                    governed.map_or(at, |governed| governed + 1)
                }
                _ if self.is_kept[at] && self.negates(at + 1) => at + 2,
                _ => continue,
            };
            self.is_kept[at] = true;
            for inside in at..end {
                self.is_kept[inside] |= self.negates(inside);
            }
            self.keep_content(at..end);
            if at > 0 && self.negates(at) && AUXILIARIES.has(&self.words[at - 1].folded) {
                self.is_kept[at - 1] = true;
            }
        }
    }

    fn negates(&self, at: usize) -> bool {
        self.words.get(at).is_some_and(|word| matches!(word.meaning, Some(Meaning::Negation | Meaning::ClauseNegation)))
    }

    /// Keeps the word that completes an auxiliary, since `had` alone says nothing.
    fn keep_complements(&mut self, clause: Range<usize>) {
        for at in clause.clone() {
            if self.is_kept[at] && AUXILIARIES.has(&self.words[at].folded) {
                let end = self.next_content(at + 1..clause.end).map_or(at, |complement| complement + 1);
                self.keep_content(at..end);
            }
        }
    }

    /// Keeps all or none of a number, its signs, its unit and its approximation.
    fn keep_numbers_whole(&mut self) {
        let words = self.words;
        let is = |at: usize, options: &[&str]| options.contains(&&*words[at].folded);
        let is_number = |&at: &usize| is_figure(&words[at].folded);
        for number in (0..words.len()).filter(is_number) {
            let is_minus = |at| is(at, &["-", "−", "+"]) && self.touches_previous(at + 1) && !self.follows_word(at);
            let is_currency_code = |at: usize| is(at + 1, &["$"]) && self.follows_word(at + 1);
            let start =
                reach_back(number, |at| is(at, &["$", "£", "€", "¥", "minus"]) || is_minus(at) || is_currency_code(at));
            let month = reach_back(start, |at| is(at, &["."]))
                .checked_sub(1)
                .filter(|&at| words[at].case != Case::Lower && MONTHS.has(&words[at].folded));
            let start = month.unwrap_or(start);
            // These approximate only in `at least`, `up to` and `tens of`.
            let is_preposition = |at| is(at, &["to", "of"]) || is(at, &["at"]) && !is(at + 1, &["least", "most"]);
            let mut approximation = reach_back(start, |at| APPROXIMATORS.has(&words[at].folded))..start;
            let start = approximation.find(|&at| !is_preposition(at)).unwrap_or(start);
            // Many languages write `120 000`.
            let is_group =
                |word: &str| words[number].folded.len() <= 3 && word.len() == 3 && word.parse::<u16>().is_ok();
            let goes_on = |at: usize| UNITS.has(&words[at].folded) || is_group(&words[at].folded);
            let end = (number + 1..words.len()).find(|&at| !goes_on(at)).unwrap_or(words.len());
            if self.keeps_any(start..end) {
                let names_unit = words.get(end).is_some_and(|word| word.is_content && word.case == Case::Lower);
                self.is_kept[start..end + usize::from(names_unit)].fill(true);
            }
        }
    }

    /// Keeps all or none of a run of capitalised words: `Power` is not `Taiwan Power`.
    fn keep_names_whole(&mut self) {
        let is_name = |word: &Word| word.is_content && word.case == Case::Title;
        let mut start = 0;
        for run in self.words.chunk_by(|a, b| is_name(a) && is_name(b)) {
            let run = start..start + run.len();
            start = run.end;
            if self.keeps_any(run.clone()) {
                self.is_kept[run].fill(true);
            }
        }
    }

    fn follows_word(&self, at: usize) -> bool {
        self.touches_previous(at) && !self.words[at - 1].is_punctuation
    }

    /// Keeps the stop words that say how kept words relate.
    fn keep_links(&mut self, clause: Range<usize>) {
        for at in clause.clone().rev() {
            let word = &self.words[at];
            let (before, rest) = (clause.start..at, at + 1..clause.end);
            let next_is_kept = self.next_content(rest.clone()).is_some_and(|next| self.is_kept[next]);
            let follows_kept = at > 0 && self.is_kept[at - 1];
            let is = |at: usize, word: &str| self.words.get(at).is_some_and(|other| *other.folded == *word);
            // Either word of these says something else alone.
            let is_pair = |at: usize| {
                [("all", "but"), ("even", "if"), ("only", "when")].iter().any(|(a, b)| is(at, a) && is(at + 1, b))
            };
            let is_paired = is_pair(at) || at > 0 && is_pair(at - 1);
            self.is_kept[at] |= match word.meaning {
                _ if is_paired => self.keeps_any(at + 1..self.words.len()),
                Some(Meaning::Alternative) => self.keeps_any(before) && self.keeps_any(rest),
                Some(Meaning::Relation) if PARTICLES.has(&word.folded) => follows_kept || next_is_kept,
                Some(Meaning::Relation) if matches!(&*word.folded, "more" | "less" | "than") => next_is_kept,
                Some(Meaning::Relation) => self.keeps_any(rest),
                Some(Meaning::Quantity) => next_is_kept,
                // Inside a sentence, a stop belongs to an abbreviation.
                _ if &*word.folded == "." => follows_kept && next_is_kept,
                _ => !word.is_content && next_is_kept && self.is_acronym(at),
            };
        }
    }
}

/// The start of the run of accepted positions that ends just before `end`.
fn reach_back(end: usize, accept: impl Fn(usize) -> bool) -> usize {
    (0..end).rfind(|&at| !accept(at)).map_or(0, |at| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Document, Layout};
    use crate::summarize::story::Story;
    use crate::text::{Analyzer, WordCache};

    /// The TSR line of a sentence whose salient words are marked with `^`.
    fn line(marked: &str) -> String {
        let documents = [Document::new(marked.replace('^', ""))];
        let story = Story::new(&documents, Layout::Lines, &mut WordCache::new(&Analyzer::english())).unwrap();
        let marks = tokens(marked).enumerate().filter(|(_, token)| token.text == "^").enumerate();
        let salient: Vec<_> =
            marks.map(|(earlier, (at, _))| Occurrence { term: 0, tokens: at - earlier..at - earlier + 1 }).collect();
        TsrLine::new(&story.sentences[0], salient.iter()).text()
    }

    #[test]
    fn keeps_the_negations_and_hedges_of_what_it_keeps() {
        assert_eq!(line("^Voss did not sign the old ^treaty, and never smiled."), "Voss did not sign treaty");
        assert_eq!(line("^Voss met ^Lind, but denied that the ^talks were long."), "Voss Lind denied talks");
        assert_eq!(line("The ^dam might flood the ^town in May."), "dam might flood town");
        assert_eq!(line("The ^dam ^is not safe."), "dam is not safe");
        assert_eq!(line("The ^aid ^would not be enough."), "aid would not be enough");
        assert_eq!(line("^Voss left without her ^passport."), "Voss without passport");
    }

    #[test]
    fn keeps_conditions_whole() {
        assert_eq!(line("Unless the rain stops, the old ^dam will ^burst."), "Unless rain stops dam burst");
        assert_eq!(line("^Voss ^resigns if the vote is not held."), "Voss resigns if vote is not held");
    }

    #[test]
    fn keeps_numbers_whole() {
        assert_eq!(line("Es gab 120 ^000 Tote, und ^3 Millionen Euro."), "120 000 3 Millionen Euro");
        assert_eq!(line("^Prices fell to -^3.5% from more than $^4 million."), "Prices -3.5% more than $4 million");
        assert_eq!(line("It ^killed at ^least three men in a 3-1 ^game."), "killed at least three men game");
    }

    #[test]
    fn keeps_names_dates_and_fixed_pairs_whole() {
        assert_eq!(line("The firm, Avenel ^Power, paid NT$^10 on Jan. ^1."), "Avenel Power NT$10 Jan. 1");
        assert_eq!(line("They left all but ^one of tens of ^thousands."), "all but one tens of thousands");
    }

    #[test]
    fn keeps_directions_alternatives_and_acronyms() {
        assert_eq!(line("^Shares ^went down after the US ^vote, up north."), "Shares went down after US vote");
        assert_eq!(line("The ^WHO told us to ^stay or ^leave."), "WHO stay or leave");
        assert_eq!(line("THEY TOLD US ^VOTES ^COUNT."), "VOTES COUNT");
    }
}
