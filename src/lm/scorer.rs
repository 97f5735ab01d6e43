//! Scores words one after another, and remembers recent answers.

use super::model::{BACKOFF, CHILDREN, LanguageModel, PROBABILITY, WORD};
use crate::counts::{START, UNKNOWN};

/// Sized, with the contexts, to stay in a core's own cache.
const MEMO_BITS: u32 = 13;
const MAX_CONTEXTS: usize = 1 << 14;

/// The words so far, cut to the longest context that the model can use. Good until the next [`Scorer::begin`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State(u32);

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

#[derive(Clone, Copy, Default)]
struct Step {
    log10: f32,
    next: u32,
    /// The length of the longest n-gram that was found.
    matched: u32,
    /// The word as the model knows it.
    word: u32,
}

/// One thread's way into a [`LanguageModel`]. Hypotheses mostly share their shorter contexts, so each lookup is done
/// once for all of them.
pub struct Scorer<'a> {
    model: &'a LanguageModel,
    contexts: Vec<Context>,
    memo: Vec<(u64, Step)>,
}

impl<'a> Scorer<'a> {
    pub const NO_CONTEXT: State = State(0);

    pub fn new(model: &'a LanguageModel) -> Self {
        Self { model, contexts: vec![Context::default()], memo: vec![(u64::MAX, Step::default()); 1 << MEMO_BITS] }
    }

    /// Starts a sentence.
    pub fn begin(&mut self) -> State {
        if self.contexts.len() > MAX_CONTEXTS {
            self.contexts.truncate(1);
            self.memo.fill((u64::MAX, Step::default()));
        }
        State(self.step(0, START).next)
    }

    /// The base-10 log probability of `word`, and the state after it.
    #[inline]
    pub fn score(&mut self, state: State, word: u32) -> (f32, State) {
        let step = self.step(state.0, word);
        (step.log10, State(step.next))
    }

    /// Equal for states from which every continuation scores the same.
    #[inline]
    pub fn identity(&self, state: State) -> u64 {
        let context = &self.contexts[state.0 as usize];
        u64::from(context.length) << 32 | u64::from(context.place)
    }

    #[inline]
    fn step(&mut self, context: u32, word: u32) -> Step {
        let key = u64::from(context) << 32 | u64::from(word);
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMO_BITS)) as usize;
        if self.memo[slot].0 != key {
            self.memo[slot] = (key, self.look_up(context, word));
        }
        self.memo[slot].1
    }

    fn look_up(&mut self, at: u32, word: u32) -> Step {
        let context = self.contexts[at as usize];
        let level = &self.model.levels[context.length as usize];
        let (rows, place, found, shorter) = if at == 0 {
            let rows = level.rows(word as usize..word as usize + 2);
            if rows.count() == 0 || rows.field(0, PROBABILITY) == 0 {
                return if word == UNKNOWN { Step::default() } else { self.step(0, UNKNOWN) };
            }
            (rows, word, 0, 0)
        } else {
            let shorter = self.step(context.shorter, word);
            let backed_off = Step { log10: shorter.log10 + context.backoff, ..shorter };
            // The model holds every suffix of its n-grams, so a miss at one length is a miss at all longer ones.
            if shorter.matched < context.length {
                return backed_off;
            }
            let word = shorter.word;
            // Children are distinct and sorted, so a common word, having a low id, is among the first few.
            let children = (context.end_child.saturating_sub(context.first_child) as usize).min(word as usize + 1);
            let rows = level.rows(context.first_child as usize..context.first_child as usize + children + 1);
            let Some(found) = rows.find(word, children) else { return backed_off };
            (rows, context.first_child + found as u32, found, shorter.next)
        };
        let (record, scale) = (rows.get(found), self.model.scale);
        let mut step = Step {
            log10: scale.decode(record[PROBABILITY]),
            next: shorter,
            matched: context.length + 1,
            word: record[WORD],
        };
        let (first_child, end_child, backoff) =
            (record[CHILDREN], rows.field(found + 1, CHILDREN), scale.decode(record[BACKOFF]));
        if (step.matched as usize) < self.model.order() && (first_child < end_child || backoff != 0.0) {
            self.model.levels[step.matched as usize].prefetch(first_child as usize..end_child as usize);
            step.next = self.contexts.len() as u32;
            self.contexts.push(Context { length: step.matched, place, first_child, end_child, backoff, shorter });
        }
        step
    }
}
