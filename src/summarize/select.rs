//! Fills the word budget from a pool, with whole lines only and nothing twice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::content::{Pool, rounded};
use super::standing::Standing;
use super::story::Story;
use super::wording::{Draft, Wording};
use crate::text::word_count;
use crate::{Error, Result};

/// Filling stops after this many rebuilt sentences turn out too long, as each costs a search.
const MAX_OVERRUNS: usize = 20;
/// The most sentences that are tried for one more line, so that a large story is not all shortened for its last words.
const MAX_TRIES: usize = 300;

pub(super) struct Line {
    pub sentence: usize,
    pub draft: Draft,
    pub rewritten: Option<String>,
}

impl Line {
    pub fn text(&self) -> &str {
        self.rewritten.as_ref().unwrap_or(&self.draft.text)
    }
}

pub(super) struct Selection<'a> {
    pub story: &'a Story<'a>,
    pub words: usize,
    /// The highest likeness allowed between two lines.
    pub max_likeness: f64,
}

impl Selection<'_> {
    /// The lines of the summary, in the order of the story, except that the report with the best opening is first.
    pub fn fill(&self, pool: &mut dyn Pool, wording: &mut dyn Wording) -> Result<Vec<Line>> {
        for desperate in [false, true] {
            let mut lines = self.take_lines(pool, wording, desperate)?;
            if !lines.is_empty() {
                let report = |line: &Line| self.story.sentences[line.sentence].report;
                let opening =
                    report(lines.iter().find(|line| self.story.position(line.sentence) == 0).unwrap_or(&lines[0]));
                lines.sort_by_key(|line| (report(line) != opening, line.sentence));
                return Ok(lines);
            }
        }
        let mut shortest = usize::MAX;
        let quotable = (0..self.story.sentences.len()).filter(|&at| !self.is_translated(at));
        for (sentence, desperate) in quotable.flat_map(|at| [(at, false), (at, true)]) {
            if let Some(draft) = wording.draft(sentence, shortest, desperate)? {
                shortest = shortest.min(word_count(&wording.rewrite(&draft)?.unwrap_or(draft.text)));
            }
        }
        Err(too_few_words(self.words, shortest))
    }

    fn take_lines(&self, pool: &mut dyn Pool, wording: &mut dyn Wording, desperate: bool) -> Result<Vec<Line>> {
        let mut lines: Vec<Line> = Vec::new();
        let (mut room, mut overruns) = (self.words, 0);
        let mut is_taken = vec![false; self.story.sentences.len()];
        // Room only shrinks and likeness only grows, so a sentence gets one try.
        let mut is_tried: Vec<bool> = (0..is_taken.len()).map(|at| self.is_translated(at)).collect();
        let has_little_choice = self.story.has_little_choice(self.words);
        'filling: while room > 0 {
            let follows_taken = |sentence: usize| self.story.position(sentence) > 0 && is_taken[sentence - 1];
            let is_readable = |sentence: usize| match self.story.sentences[sentence].standing {
                Standing::Alone => true,
                Standing::Short => has_little_choice || follows_taken(sentence),
                Standing::AfterPrevious => self.story.position(sentence) == 0 || follows_taken(sentence),
                Standing::Fragment | Standing::Translated => false,
            };
            let scores = pool.scores();
            let is_wanted = |at: usize| desperate || is_readable(at) && scores[at].is_finite();
            let open = (0..is_tried.len()).filter(|&at| !is_tried[at] && is_wanted(at));
            let mut ranking: BinaryHeap<_> = open.map(|at| (sortable(scores[at]), Reverse(at))).collect();
            let tries = if lines.is_empty() { usize::MAX } else { MAX_TRIES };
            for (_, Reverse(sentence)) in std::iter::from_fn(|| ranking.pop()).take(tries) {
                is_tried[sentence] = true;
                let draft = wording.draft(sentence, room, desperate)?;
                let Some(draft) = draft.filter(|draft| self.is_new(draft, &lines)) else { continue };
                let line = Line { sentence, rewritten: wording.rewrite(&draft)?, draft };
                if let Some(left) = room.checked_sub(word_count(line.text())) {
                    (room, is_taken[sentence]) = (left, true);
                    pool.take(sentence);
                    lines.push(line);
                    continue 'filling;
                }
                overruns += usize::from(!lines.is_empty());
                if overruns == MAX_OVERRUNS {
                    break;
                }
            }
            break;
        }
        Ok(lines)
    }

    fn is_translated(&self, sentence: usize) -> bool {
        self.story.sentences[sentence].standing == Standing::Translated
    }

    fn is_new(&self, draft: &Draft, lines: &[Line]) -> bool {
        let mut taken = lines.iter().map(|line| &line.draft.grams);
        taken.all(|grams| !grams.repeats(&draft.grams) && grams.likeness(&draft.grams) <= self.max_likeness)
    }
}

pub(super) fn too_few_words(budget: usize, shortest: usize) -> Error {
    Error::invalid(format!("no sentence fits --words {budget}; the shortest needs --words {shortest}"))
}

/// An integer that sorts as the score does.
fn sortable(score: f64) -> i32 {
    let magnitude = rounded(score).abs().to_bits() as i32;
    if score < 0.0 { -magnitude } else { magnitude }
}
