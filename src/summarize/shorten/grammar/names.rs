//! Cuts that leave a name to stand alone.

use std::ops::Range;

use crate::syntax::Relation::*;
use crate::syntax::{Marks, Tag, Tree};
use crate::text::{Case, WordList};

/// These end a title, but are none alone.
const TITLE_ENDS: WordList = WordList::new("general justice president-elect");
/// Parts of surnames that have no capital.
const PARTICLES: WordList = WordList::new("al bin da de del der di du el la le van von");
/// What comes before `of` and its own name.
const SETTLEMENTS: WordList = WordList::new("city island province resort territory town village");
/// What follows its own name, and needs no article.
const DISTRICTS: WordList = WordList::new("county island prefecture province state");

/// `harbour master` in `harbour master Ida Voss`. `top` is the role or the surname, as the tree has it.
pub(super) fn title(tree: &Tree, top: usize, is_bold: bool) -> Option<Range<usize>> {
    if !matches!(tree.relation(top), Subject | Object | PhraseObject | Conjunct) || tree.tag(top) == Tag::Plural {
        return None;
    }
    let surname = tree.child(top, Apposition).filter(|&name| !tree.pauses(tree.span(name).start)).unwrap_or(top);
    let start = tree.span(top).start;
    let is_name =
        |at: usize| tree.tag(at) == Tag::Name && !tree.units[at].word.is_title() && !TITLE_ENDS.has(tree.word(at));
    let role = (start..=surname).rfind(|&at| !is_name(at)).filter(|&role| role < surname)?;
    // After a title with a capital, a longer run of names may hold more of the title.
    let names = (role + 1..=surname).filter(|&at| tree.word(at).len() > 1).count();
    let is_role = match tree.units[role].word.case {
        Case::Lower => {
            tree.tag(role) == Tag::Noun
                && tree.units[role].word.is_content
                && !PARTICLES.has(tree.word(role))
                && names > usize::from(surname == top && !is_bold)
        }
        _ => tree.tag(role) == Tag::Name && names == 2 && (role > start || tree.units[role].word.is_title()),
    };
    let is_plain = (start + 1..=surname).all(|at| {
        !tree.pauses(at) && !tree.units[at].before.has(Marks::OPEN) && (tree.tag(at - 1) != Tag::And || at <= role)
    }) && tree.tag(start.wrapping_sub(1)) != Tag::And;
    let is_indefinite = matches!(tree.word(start), "a" | "an");
    (is_role && is_plain && !is_indefinite && tree.tag(surname + 1) != Tag::Name).then_some(start..role + 1)
}

/// `the port city of` in `the port city of Esk`, and `northern Tarn's` in `northern Tarn's Esk province`.
pub(super) fn label(tree: &Tree, noun: usize) -> Option<Range<usize>> {
    if !matches!(tree.relation(noun), Object | PhraseObject) {
        return None;
    }
    let start = tree.span(noun).start;
    let end = if SETTLEMENTS.has(tree.word(noun)) && tree.word(noun + 1) == "of" {
        let name = tree.child(noun + 1, PhraseObject).filter(|&name| !tree.has(name, Conjunct))?;
        let is_definite = tree.word(start) == "the" || tree.has(noun, Owner);
        (is_definite && tree.tag(noun) == Tag::Noun && (noun + 2..=name).all(|at| tree.tag(at) == Tag::Name))
            .then_some(noun + 2)?
    } else if DISTRICTS.has(tree.word(noun)) {
        let owner = tree.child(noun, Owner).filter(|&owner| tree.tag(owner) == Tag::Name)?;
        (owner + 2..noun).find(|&at| tree.tag(at) == Tag::Name && tree.units[at].word.case == Case::Title)?
    } else {
        return None;
    };
    (start + 1..=end).all(|at| !tree.pauses(at) && tree.tag(at) != Tag::And).then_some(start..end)
}
