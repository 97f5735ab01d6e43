//! Which marks stay when words go.

use std::ops::Range;
use std::sync::Arc;

use crate::summarize::quotations::Quotations;
use crate::syntax::{Marks, Relation, Tag, Tree};
use crate::text::Word;

/// The quotations and brackets of a sentence.
pub(super) struct Enclosures {
    /// For each token, the token that opens the outermost one that it is in. The marks themselves are inside.
    openers: Vec<Option<usize>>,
}

impl Enclosures {
    /// One that is never closed runs to the end.
    pub fn new(text: &str, words: &[Arc<Word>]) -> Self {
        let mut openers = vec![None; words.len()];
        Quotations::default()
            .next(text, words)
            .spans
            .into_iter()
            .for_each(|span| openers[span.clone()].fill(Some(span.start)));
        let mut open: Option<(usize, &str)> = None;
        for (at, opener) in openers.iter_mut().enumerate() {
            let (mark, before) = (&*words[at].folded, open);
            open = match (open, mark) {
                (Some((_, closer)), _) if closer == mark => None,
                (None, "(") if opener.is_none() => Some((at, ")")),
                (None, "[") if opener.is_none() => Some((at, "]")),
                _ => open,
            };
            *opener = open.or(before).map(|(bracket, _)| bracket).or(*opener);
        }
        Self { openers }
    }

    /// Whether some words start or end in the middle of one.
    pub fn are_split(&self, tree: &Tree, words: &Range<usize>) -> bool {
        let opener = |at: usize| self.openers[tree.units.get(at)?.token];
        [words.start, words.end].into_iter().any(|at| opener(at).is_some() && opener(at) == opener(at.wrapping_sub(1)))
    }

    /// The tokens of the words `kept`, with the marks that they still need.
    pub fn tokens(&self, words: &[Arc<Word>], tree: &Tree, kept: &[usize]) -> Vec<usize> {
        let token = |at: usize| tree.units.get(at).map_or(words.len(), |unit| unit.token);
        let before = |at: usize| at.checked_sub(1).map_or(0, |last| token(last) + 1)..token(at);
        let kind = |mark: usize| Marks::of(&words[mark].folded);
        let mut tokens = Vec::with_capacity(words.len());
        let mut last: Option<usize> = None;
        for &next in kept.iter().chain([&tree.len()]) {
            if next == last.map_or(0, |last| last + 1) {
                tokens.extend(before(next));
            } else {
                let (left, right) = (last.map_or(0..0, |last| before(last + 1)), before(next));
                let pause = |marks: &Range<usize>| marks.clone().find(|&mark| kind(mark).has(Marks::PAUSE));
                let pause = match last {
                    Some(last) if next < tree.len() => {
                        joint(tree, last, next).into_iter().flatten().find_map(|side| pause([&left, &right][side]))
                    }
                    // A `!` or a `?` belongs to the words that went.
                    Some(_) => right.clone().rfind(|&mark| &*words[mark].folded == "."),
                    None => None,
                };
                let opener = |at: usize| self.openers.get(token(at)).copied().flatten();
                // What is not in an enclosure is the stop of an abbreviation, or the apostrophe of a plural.
                let closes = |mark: usize| {
                    !kind(mark).has(Marks::PAUSE)
                        && (self.openers[mark].is_none() || self.openers[mark] == last.and_then(opener))
                };
                let opens = |mark: usize| opener(next).is_some() && self.openers[mark] == opener(next);
                tokens.extend(left.filter(|&mark| closes(mark) || Some(mark) == pause));
                tokens.extend(right.filter(|&mark| opens(mark) || Some(mark) == pause));
            }
            tokens.extend((next < tree.len()).then(|| token(next)));
            last = Some(next);
        }
        tokens
    }
}

/// If two words that a cut brings together need a pause, where to look for it: 0 is after the first, and 1 before the
/// second.
fn joint(tree: &Tree, last: usize, next: usize) -> Option<[usize; 2]> {
    use Relation::*;
    let (after, before) = (tree.units[last].after, tree.units[next].before);
    let is_claim = |above: usize| tree.relation(above) == Clause && tree.head(above) == Some(last);
    if tree.relation(last) == Marker || before == Marks::COMMA && tree.lineage(next).any(is_claim) {
        return None;
    }
    // A lone pause does not enclose what was cut, so it is there for another reason.
    let pauses = tree.units[last + 1..=next].iter().filter(|unit| unit.before.has(Marks::PAUSE)).count();
    if pauses < 2 || !after.has(Marks::PAUSE) && !before.has(Marks::PAUSE) {
        return Some([0, 1]);
    }
    let common = tree.lineage(last).find(|&above| tree.span(above).contains(&next))?;
    let below = |at: usize| tree.lineage(at).take_while(move |&above| above != common);
    let ends_aside = below(last).any(|above| {
        let is_aside =
            matches!(tree.relation(above), Apposition | Relative | NounClause | Phrase | AdverbClause | Interruption);
        let start = tree.span(above).start;
        is_aside && tree.pauses(start)
            || start > 1 && tree.word(start - 1) == "or" && tree.pauses(start - 1) && tree.tag(above) == Tag::Name
    });
    let ends_opening = below(last).last().is_some_and(|top| {
        top < common
            && tree.tag(common).is_verb()
            && matches!(tree.relation(top), Phrase | AdverbClause | Clause | NounAdverbial | Adverbial)
            && tree.child(common, Subject).is_some_and(|subject| subject > top)
    });
    let is_paired = after.has(Marks::PAUSE) && before.has(Marks::PAUSE);
    let starts_aside = below(next).last().filter(|&top| top > common).is_some_and(|top| match tree.relation(top) {
        Apposition | Relative | NounClause | Interruption | Conjunct => true,
        AdverbClause if tree.tensed(top).is_none() && tree.tag(next) != Tag::To => true,
        Conjunction if tree.child(common, Conjunct).is_some_and(|second| tree.has(second, Subject)) => true,
        Clause => tree.units[next].before.has(Marks::QUOTE),
        relation => {
            !matches!(relation, Subject | Object | Predicate | OpenClause | PhraseObject | PhraseClause | Agent)
                && (!is_paired
                    || matches!(
                        tree.word(next),
                        "according" | "including" | "although" | "though" | "while" | "despite"
                    )
                    || tree.word(next) == "with" && tree.has(top, PhraseClause))
        }
    });
    if after.has(Marks::DASH) && before.has(Marks::DASH) && !ends_opening {
        None
    } else if before.has(Marks::COLON) || starts_aside && before.has(Marks::PAUSE) {
        Some([1, 1])
    } else {
        (ends_aside || ends_opening).then_some([0, 1])
    }
}
