//! Finds each word's head by the arc-hybrid transitions, with the dynamic oracle of Goldberg and Nivre (2013).

use super::classifier::cues;
use super::labels::Tag;
use super::units::Clue;

/// How many rows of weights the cues are hashed to.
pub(super) const ROWS: usize = 350_000;
/// How many kinds of move there are.
pub(super) const MOVES: usize = 3;
/// The next word goes on the stack.
const SHIFT: usize = 0;
/// The top of the stack gets the next word as its head.
const LEFT: usize = 1;
/// It gets the word beneath it.
const RIGHT: usize = 2;

/// A word, and what hangs from it so far.
#[derive(Clone, Copy, Default)]
struct Subtree {
    at: usize,
    word: u32,
    /// 0 for no word.
    tag: u32,
    /// The marks before its first word.
    opening: u8,
    /// The tags of its two outermost children on each side, and the word of the outermost.
    left: [u32; 2],
    right: [u32; 2],
    left_word: u32,
    right_word: u32,
    /// A bit for the tag of each child.
    left_tags: u32,
    right_tags: u32,
    /// The word and the tag at the end of its chain of last children.
    last_word: u32,
    last_tag: u32,
}

/// A parse under way: the words that still lack a head, and the next one to read.
pub(super) struct State {
    stack: Vec<Subtree>,
    next: Subtree,
    length: usize,
}

impl State {
    /// A bit for each move that can be made.
    pub fn moves(&self) -> u32 {
        let (has_next, depth) = (self.next.at < self.length, self.stack.len());
        u32::from(has_next) << SHIFT | u32::from(has_next && depth > 0) << LEFT | u32::from(depth > 1) << RIGHT
    }

    /// A bit for each move that loses the fewest arcs of a tree.
    pub fn best_moves(&self, heads: &[usize]) -> u32 {
        let next = self.next.at;
        let Some((top, below)) = self.stack.split_last() else { return 1 << SHIFT };
        let head = heads[top.at];
        let orphans = heads[next..].iter().filter(|&&head| head == top.at).count();
        let mut costs = [0; MOVES];
        costs[SHIFT] = self.stack.iter().filter(|word| heads[word.at] == next).count()
            + usize::from(below.iter().any(|word| heads.get(next) == Some(&word.at)))
            + usize::from(heads.get(next) == Some(&self.length));
        costs[LEFT] = orphans + usize::from(head > next || below.last().is_some_and(|word| word.at == head));
        costs[RIGHT] = orphans + usize::from(head >= next && head < self.length);
        let moves = (0..MOVES).filter(|step| self.moves() >> step & 1 == 1);
        let least = moves.clone().map(|step| costs[step]).min();
        moves.filter(|&step| Some(costs[step]) == least).map(|step| 1 << step).sum()
    }
}

/// The head of each word. The root has the number of words. `choose` picks one of the state's moves.
pub(super) fn parse(clues: &[Clue], tags: &[Tag], mut choose: impl FnMut(&State, &[u32]) -> usize) -> Vec<usize> {
    let length = clues.len();
    let leaf = |at: usize| match clues.get(at) {
        Some(&Clue { word, before, .. }) => {
            let tag = tags[at] as u32 + 1;
            Subtree { at, word, tag, opening: before, last_word: word, last_tag: tag, ..Subtree::default() }
        }
        None => Subtree { at, ..Subtree::default() },
    };
    // For each place, the tag of the next verb and the marks on the way to it.
    let mut ahead = vec![0; length + 2];
    for at in (0..length).rev() {
        ahead[at] = if tags[at].is_verb() { (tags[at] as u32) << 8 } else { ahead[at + 1] };
        ahead[at] |= u32::from(clues[at].before & 7);
    }
    let mut heads = vec![length; length];
    let mut state = State { stack: Vec::with_capacity(16), next: leaf(0), length };
    while state.moves() != 0 {
        let at = state.next.at;
        let step = if state.moves().is_power_of_two() {
            state.moves().trailing_zeros() as usize
        } else {
            choose(&state, &cues(&state, &[leaf(at + 1), leaf(at + 2), leaf(at + 3)], ahead[at + 1]))
        };
        if step == SHIFT {
            state.stack.push(std::mem::replace(&mut state.next, leaf(at + 1)));
            continue;
        }
        let child = state.stack.pop().expect("the move needs a word on the stack");
        if let Some(head) = state.stack.last_mut().filter(|_| step == RIGHT) {
            (head.right, head.right_word) = ([child.tag, head.right[0]], child.word);
            (head.last_word, head.last_tag) = (child.last_word, child.last_tag);
            head.right_tags |= 1 << child.tag;
            heads[child.at] = head.at;
        } else {
            let head = &mut state.next;
            (head.left, head.left_word, head.opening) = ([child.tag, head.left[0]], child.word, child.opening);
            head.left_tags |= 1 << child.tag;
            heads[child.at] = head.at;
        }
    }
    heads
}

/// The same tree over the words in the opposite order.
pub(super) fn mirrored(heads: &[usize]) -> Vec<usize> {
    heads.iter().rev().map(|&head| (heads.len() - 1).checked_sub(head).unwrap_or(head)).collect()
}

/// `s0` is the top of the stack, and `b0` the next word.
fn cues(state: &State, [b1, b2, b3]: &[Subtree; 3], ahead: u32) -> [u32; 62] {
    let none = Subtree::default();
    let [s0, s1, s2, s3] = [1, 2, 3, 4].map(|depth| state.stack.get(state.stack.len().wrapping_sub(depth)));
    let ([s0, s1, s2, s3], b0) = ([s0, s1, s2, s3].map(|word| word.unwrap_or(&none)), &state.next);
    let [near, far] = [b0.at - s0.at, s0.at - s1.at].map(|distance| distance.min(4 + (distance | 1).ilog2() as usize));
    cues![
        [s0.word, s0.tag],
        [s1.word, s1.tag],
        [b0.word, b0.tag],
        [b1.word, b0.tag],
        [s0.word, b0.word],
        [s0.word, s1.word],
        [s0.word, s0.tag, b0.tag],
        [s0.tag, b0.word, b0.opening],
        [s0.word, s1.tag, s0.opening],
        [s0.tag, s1.word, s0.opening],
        [s1.word, b0.word],
        [s0.tag, s1.tag, b0.word],
        [s0.word, s1.tag, b0.tag],
        [s1.word, s0.tag, b0.tag],
        [s2.word, s1.tag, s0.tag],
        [s0.tag, b0.word, b1.tag],
        [s0.tag, b0.tag, b1.word],
        [b0.word, b1.word],
        [s0.tag, b0.tag, b0.opening, s0.opening],
        [s0.tag, s1.tag, s0.opening, s1.opening],
        [s1.tag, s0.tag, b0.tag, s0.opening, b0.opening],
        [s0.tag, b0.tag, b1.tag, b1.opening],
        [s0.tag, b0.tag, b1.tag, b2.tag],
        [b0.tag, b1.tag, b2.tag, b3.tag],
        [s1.tag, s0.tag, b0.tag, b1.tag],
        [s2.tag, s1.tag, s0.tag, b0.tag],
        [s3.tag, s2.tag, s1.tag, s0.tag],
        [s2.tag, s1.tag, s0.tag, s1.opening, s0.opening],
        [s0.tag, b0.tag, near, b0.opening],
        [s0.tag, s1.tag, far, s0.opening],
        [s0.word, near],
        [b0.word, near],
        [s0.tag, b0.tag, s0.left[0], s0.right[0]],
        [s0.tag, b0.tag, b0.left[0], b0.left[1]],
        [s0.tag, b0.tag, s0.left[0], b0.left[0]],
        [s0.tag, b0.tag, s0.right[0], s0.right[1], b0.opening],
        [s0.tag, s1.tag, s0.left[0], s0.left[1]],
        [s0.tag, s1.tag, s0.left[0], s1.left[0]],
        [s0.tag, s1.tag, s1.right[0], s1.right[1], s0.opening],
        [s0.tag, s1.tag, s0.right[0], s1.right[0]],
        [s0.tag, s0.left_tags, b0.tag],
        [s0.tag, s0.left_tags, s1.tag],
        [s0.tag, s0.right_tags, b0.tag],
        [b0.tag, b0.left_tags, s0.tag],
        [s1.tag, s1.left_tags, s0.tag],
        [s1.tag, s1.right_tags, s0.tag],
        [s0.left_word, s0.tag, b0.tag],
        [s0.left_word, s0.tag, s1.tag],
        [b0.left_word, b0.tag, s0.tag],
        [s0.right_word, s0.tag, b0.tag],
        [s1.right_word, s1.tag, s0.tag],
        [s1.left_word, s1.tag, s0.tag],
        [s0.word, s0.right[0], b0.tag],
        [s0.word, b0.left_word],
        [s1.word, s1.right[0], s0.tag],
        [s0.last_word, b0.word],
        [s0.last_tag, s0.tag, b0.tag, b0.opening],
        [s0.word, s0.last_word, s1.tag],
        [s0.tag, b0.tag, ahead, b0.opening],
        [s1.tag, s0.tag, ahead, state.stack.len().min(4)],
        [s0.tag, b0.word, ahead],
        [s0.tag, b0.word, b2.word],
    ]
}
