//! Tags words one after another.

use super::classifier::cues;
use super::labels::Tag;
use super::units::Clue;

/// How many rows of weights the cues are hashed to.
pub(super) const ROWS: usize = 20_000;

/// `choose` is given the place and the cues of each word that may have several tags.
pub(super) fn tag(clues: &[Clue], mut choose: impl FnMut(usize, &[u32]) -> usize) -> Vec<Tag> {
    let mut tags: Vec<Tag> = Vec::with_capacity(clues.len());
    let (mut verb, mut finite_verbs, mut openers) = (Tag::Other, 0, 0);
    let clue = |at: usize| clues.get(at).copied().unwrap_or_default();
    let may_be_finite = |clue: &Clue| clue.tags & const { bits(&[Tag::Modal, Tag::Past, Tag::ThirdPerson]) } != 0;
    let last_finite = clues.iter().rposition(may_be_finite).unwrap_or(0);
    for (at, this) in clues.iter().enumerate() {
        let tag = this.only_tag().unwrap_or_else(|| {
            let [last, earlier] = [1, 2].map(|back| tags.get(at.wrapping_sub(back)).map_or(99, |&tag| tag as u32));
            let (before, next, later) = (clue(at.wrapping_sub(1)), clue(at + 1), clue(at + 2));
            let cues = cues![
                [this.word],
                [this.tags, this.shape],
                [this.endings[0], this.shape],
                [if this.tags == 0 { this.endings[1] } else { 0 }],
                [last, this.before],
                [last, earlier],
                [last, this.tags],
                [before.word],
                [clue(at.wrapping_sub(2)).word],
                [next.word],
                [next.tags, this.after],
                [later.tags, next.after],
                [this.shape, before.shape, next.shape],
                [this.before, this.after],
                [verb, finite_verbs.min(2), last],
                [(finite_verbs - openers).clamp(-1, 2), at < last_finite, this.before],
                [if this.tags.count_ones() > 3 { this.word } else { 0 }, last],
            ];
            Tag::ALL[choose(at, &cues)]
        });
        verb = if tag.is_verb() { tag } else { verb };
        finite_verbs += i32::from(tag.is_finite());
        openers += i32::from(matches!(tag, Tag::Which | Tag::When));
        tags.push(tag);
    }
    tags
}

const fn bits(tags: &[Tag]) -> u32 {
    match tags {
        [] => 0,
        [first, rest @ ..] => 1 << *first as u32 | bits(rest),
    }
}
