//! Scores words in their contexts, many at a time, and remembers recent answers.

use super::model::{BACKOFF, CHILDREN, LanguageModel, PROBABILITY, WORD, child};
use crate::counts::{START, UNKNOWN};
use crate::store::Probe;

/// Sized, with the steps and contexts, to stay in a core's own cache.
const MEMO_BITS: u32 = 14;
const MAX_STEPS: usize = 1 << 12;

/// The words so far, cut to the longest context that the model can use. Good until the next [`Scorer::begin`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State(u32);

/// A question that has been [asked](Scorer::ask).
#[derive(Clone, Copy, Default)]
pub struct Ticket(u32);

#[derive(Clone, Copy, Default)]
struct Context {
    length: u32,
    /// Its place among the n-grams of its length.
    place: u32,
    first_child: u32,
    end_child: u32,
    backoff: f32,
    shorter: u32,
}

/// A word after a context.
#[derive(Clone, Copy)]
struct Step {
    context: u32,
    word: u32,
    /// The step for the same word after the next shorter context.
    shorter: u32,
    log10: f32,
    next: u32,
    /// The word as the model knows it, if it was found after the whole context.
    found: Option<u32>,
}

/// One thread's way into a [`LanguageModel`]. Hypotheses mostly share their shorter contexts, so each lookup is done
/// once for all of them. Lookups are done together, so that they wait for memory together.
pub struct Scorer<'a> {
    model: &'a LanguageModel,
    contexts: Vec<Context>,
    steps: Vec<Step>,
    /// Where a step may be, by its hash.
    memo: Vec<u32>,
    /// The steps that have no answer yet, by the length of their context.
    open: Vec<Vec<u32>>,
    searched: Vec<u32>,
    probes: Vec<Probe>,
}

impl<'a> Scorer<'a> {
    pub const NO_CONTEXT: State = State(0);

    pub fn new(model: &'a LanguageModel) -> Self {
        Self {
            model,
            contexts: vec![Context::default()],
            steps: Vec::new(),
            memo: vec![0; 1 << MEMO_BITS],
            open: vec![Vec::new(); model.order()],
            searched: Vec::new(),
            probes: Vec::new(),
        }
    }

    /// Starts a sentence.
    pub fn begin(&mut self) -> State {
        if self.steps.len() > MAX_STEPS {
            self.contexts.truncate(1);
            self.steps.clear();
        }
        self.score(Self::NO_CONTEXT, START).1
    }

    /// The base-10 log probability of `word`, and the state after it.
    pub fn score(&mut self, state: State, word: u32) -> (f32, State) {
        let (known, ticket) = (self.steps.len(), self.ask(state, word));
        if self.steps.len() > known {
            self.look_up();
        }
        self.answer(ticket)
    }

    /// As [`Self::score`], but the [answer](Self::answer) is there only after the next [`Self::look_up`].
    #[inline]
    pub fn ask(&mut self, State(context): State, word: u32) -> Ticket {
        let key = u64::from(context) << 32 | u64::from(word);
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMO_BITS)) as usize;
        let known = self.steps.get(self.memo[slot] as usize);
        if known.is_none_or(|step| (step.context, step.word) != (context, word)) {
            self.memo[slot] = self.open_step(context, word);
        }
        Ticket(self.memo[slot])
    }

    fn open_step(&mut self, context: u32, word: u32) -> u32 {
        let Context { length, shorter, .. } = self.contexts[context as usize];
        let shorter = if length == 0 { 0 } else { self.ask(State(shorter), word).0 };
        let at = self.steps.len() as u32;
        self.open[length as usize].push(at);
        self.steps.push(Step { context, word, shorter, log10: 0.0, next: 0, found: None });
        at
    }

    #[inline]
    pub fn answer(&self, Ticket(at): Ticket) -> (f32, State) {
        let step = &self.steps[at as usize];
        (step.log10, State(step.next))
    }

    /// Equal for states from which every continuation scores the same.
    #[inline]
    pub fn identity(&self, state: State) -> u64 {
        let context = &self.contexts[state.0 as usize];
        u64::from(context.length) << 32 | u64::from(context.place)
    }

    pub fn look_up(&mut self) {
        for length in 0..self.open.len() {
            let mut open = std::mem::take(&mut self.open[length]);
            if length == 0 {
                open.iter().for_each(|&at| self.look_up_word(at));
            } else if !open.is_empty() {
                self.look_up_level(length, &open);
            }
            open.clear();
            self.open[length] = open;
        }
    }

    fn look_up_word(&mut self, at: u32) {
        let words = &self.model.levels[0];
        let is_known = |&word: &u32| words.get(word as usize).is_some_and(|record| record[PROBABILITY] > 0);
        if let Some(word) = [self.steps[at as usize].word, UNKNOWN].into_iter().find(is_known) {
            self.take(at, 0, word);
        }
    }

    fn look_up_level(&mut self, length: usize, open: &[u32]) {
        self.searched.clear();
        self.probes.clear();
        for &at in open {
            let step = self.steps[at as usize];
            let (context, shorter) = (&self.contexts[step.context as usize], self.steps[step.shorter as usize]);
            self.steps[at as usize] = Step { log10: shorter.log10 + context.backoff, next: shorter.next, ..step };
            // The model holds every suffix of its n-grams, so a miss at one length is a miss at all longer ones.
            if let Some(word) = shorter.found.filter(|_| context.first_child < context.end_child) {
                self.probes.push(child(context.first_child..context.end_child, word));
                self.searched.push(at);
            }
        }
        let level = &self.model.levels[length];
        level.search_together(&mut self.probes);
        for search in 0..self.probes.len() {
            if let Some(place) = level.found(&self.probes[search]) {
                self.take(self.searched[search], length, place);
            }
        }
    }

    /// Answers a step with the n-gram at `place`.
    #[inline]
    fn take(&mut self, at: u32, length: usize, place: u32) {
        let rows = self.model.levels[length].rows(place as usize..place as usize + 2);
        if rows.count() == 0 {
            return;
        }
        let (record, scale, step) = (rows.get(0), self.model.scale, &mut self.steps[at as usize]);
        (step.log10, step.found) = (scale.decode(record[PROBABILITY]), Some(record[WORD]));
        let (first_child, end_child, backoff) =
            (record[CHILDREN], rows.field(1, CHILDREN), scale.decode(record[BACKOFF]));
        if length + 1 < self.model.order() && (first_child < end_child || backoff != 0.0) {
            let shorter = std::mem::replace(&mut step.next, self.contexts.len() as u32);
            self.contexts.push(Context { length: length as u32 + 1, place, first_child, end_child, backoff, shorter });
        }
    }
}
