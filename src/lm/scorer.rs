//! Scores words in their contexts, many at a time, and remembers recent answers.

use std::hint::select_unpredictable;
use std::num::Wrapping;

use super::MAX_ORDER;
use super::model::{BACKOFF, CHILDREN, LanguageModel, PROBABILITY};
use crate::branchless::push_if;
use crate::counts::{START, UNKNOWN};
use crate::store::Probe;

/// Sized, with the steps and contexts, to stay in a core's own cache.
const MEMO_BITS: u32 = 13;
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
    first_child: u32,
    end_child: u32,
    backoff: Wrapping<i32>,
    shorter: u32,
    /// Its place among the n-grams of its length.
    place: u32,
}

/// A word after a context.
#[derive(Clone, Copy, Default)]
struct Step {
    context: u32,
    /// As it was asked for, and then as the model knows it.
    word: u32,
    /// The step for the same word after the next shorter context.
    shorter: u32,
    /// In the steps of the model's scale, as back-off weights are.
    log10: Wrapping<i32>,
    next: u32,
    /// The whole n-gram is known not to be in the model.
    is_missing: bool,
}

#[derive(Clone, Copy)]
struct Memo {
    /// A context and a word.
    key: u64,
    step: u32,
}

const NO_MEMO: Memo = Memo { key: u64::MAX, step: 0 };

/// One thread's way into a [`LanguageModel`]. Hypotheses mostly share their shorter contexts, so each lookup is done
/// once for all of them. Lookups are done together, so that they wait for memory together, and without branches.
pub struct Scorer<'a> {
    model: &'a LanguageModel,
    contexts: Vec<Context>,
    steps: Vec<Step>,
    /// How many of the steps have their answers.
    answered: usize,
    memos: Box<[Memo; 1 << MEMO_BITS]>,
    /// The other steps, shortest context first, and their searches.
    open: Vec<u32>,
    probes: Vec<Probe>,
}

impl<'a> Scorer<'a> {
    pub const NO_CONTEXT: State = State(0);

    pub fn new(model: &'a LanguageModel) -> Self {
        Self {
            model,
            contexts: vec![Context::default()],
            steps: Vec::new(),
            answered: 0,
            memos: Box::new([NO_MEMO; _]),
            open: Vec::new(),
            probes: Vec::new(),
        }
    }

    /// Starts a sentence.
    pub fn begin(&mut self) -> State {
        if self.steps.len() > MAX_STEPS {
            self.contexts.truncate(1);
            self.steps.clear();
            self.answered = 0;
            self.memos.fill(NO_MEMO);
        }
        self.score(Self::NO_CONTEXT, START).1
    }

    /// The base-10 log probability of `word`, and the state after it.
    pub fn score(&mut self, state: State, word: u32) -> (f32, State) {
        let ticket = self.ask(state, word);
        self.look_up();
        self.answer(ticket)
    }

    /// As [`Self::score`], but the [answer](Self::answer) is there only after the next [`Self::look_up`].
    #[inline]
    pub fn ask(&mut self, State(context): State, word: u32) -> Ticket {
        let key = u64::from(context) << 32 | u64::from(word);
        let memo = &mut self.memos[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMO_BITS)) as usize];
        let is_new = memo.key != key;
        *memo = Memo { key, step: select_unpredictable(is_new, self.steps.len() as u32, memo.step) };
        push_if(&mut self.steps, Step { context, word, ..Step::default() }, is_new);
        Ticket(memo.step)
    }

    #[inline]
    pub fn answer(&self, Ticket(at): Ticket) -> (f32, State) {
        let step = &self.steps[at as usize];
        (self.model.scale.value(step.log10), State(step.next))
    }

    /// Equal for states from which every continuation scores the same.
    #[inline]
    pub fn identity(&self, state: State) -> u64 {
        let context = &self.contexts[state.0 as usize];
        u64::from(context.length) << 32 | u64::from(context.place)
    }

    pub fn look_up(&mut self) {
        if self.answered < self.steps.len() {
            self.open_shorter_steps();
            self.search();
            self.take_answers();
            self.answered = self.steps.len();
        }
    }

    fn open_shorter_steps(&mut self) {
        let (mut starts, mut at) = ([0; MAX_ORDER], self.answered);
        while let Some(&Step { context, word, .. }) = self.steps.get(at) {
            let Context { length, shorter, .. } = self.contexts[context as usize];
            starts[length as usize] += 1;
            self.steps[at].shorter = if length == 0 {
                self.steps[at].word = if self.model.has(word) { word } else { UNKNOWN };
                at as u32
            } else {
                self.ask(State(shorter), word).0
            };
            at += 1;
        }
        let mut total = 0;
        starts.iter_mut().for_each(|start| total += std::mem::replace(start, total));
        self.open.resize(total, 0);
        for (step, at) in self.steps[self.answered..].iter().zip(self.answered as u32..) {
            let start = &mut starts[self.contexts[step.context as usize].length as usize];
            self.open[*start] = at;
            *start += 1;
        }
    }

    fn search(&mut self) {
        let (steps, contexts) = (&mut self.steps[..], &self.contexts[..]);
        self.probes.clear();
        self.probes.extend(self.open.iter().map(|&at| {
            let Step { word, is_missing, .. } = steps[steps[at as usize].shorter as usize];
            let step = &mut steps[at as usize];
            let Context { length, first_child, end_child, .. } = contexts[step.context as usize];
            let (first, end) = if length == 0 { (word, word + 1) } else { (first_child, end_child) };
            // The model holds every suffix of its n-grams, so a miss at one length is a miss at all longer ones.
            (step.word, step.is_missing) = (word, is_missing | (first >= end));
            let mask = u32::from(step.is_missing).wrapping_sub(1);
            Probe::among_distinct(word, first & mask..end & mask).in_table(length)
        }));
        self.model.search(&mut self.probes);
    }

    fn take_answers(&mut self) {
        let (steps, scale) = (&mut self.steps[..], self.model.scale);
        for (&at, probe) in self.open.iter().zip(&self.probes) {
            let Step { log10, next: shorter, .. } = steps[steps[at as usize].shorter as usize];
            let step = &mut steps[at as usize];
            let Context { length, backoff, .. } = self.contexts[step.context as usize];
            let (is_found, [record, after]) = self.model.levels[length as usize].found(probe);
            step.is_missing = !is_found;
            step.log10 = select_unpredictable(is_found, scale.steps(record[PROBABILITY]), log10 + backoff);

            let (first_child, end_child, backoff) = (record[CHILDREN], after[CHILDREN], scale.steps(record[BACKOFF]));
            let can_grow = length as usize + 1 < self.model.order();
            let is_context = is_found & can_grow & ((first_child < end_child) | (backoff.0 != 0));
            step.next = select_unpredictable(is_context, self.contexts.len() as u32, shorter);
            let context =
                Context { length: length + 1, place: probe.place(), first_child, end_child, backoff, shorter };
            push_if(&mut self.contexts, context, is_context);
        }
    }
}
