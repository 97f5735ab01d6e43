//! A stretch of a sentence that may be left out.

use std::ops::Range;

/// What a cut is to its sentence. Each kind has rules and odds of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// In brackets, or said of a noun after a comma or a dash.
    Aside,
    /// Words that add no fact, such as `meanwhile`, `a total of` or the `that` after `said`.
    Filler,
    /// A phrase or clause before the subject.
    Opening,
    /// `Police said`, before, after or within the claim.
    Attribution,
    /// What a comma or a dash adds to a clause.
    Tail,
    /// A phrase or clause that goes with a verb, with no comma before it.
    Adjunct,
    /// One that goes with a noun.
    Description,
    /// A phrase that says when, such as `on Monday`.
    Time,
    /// An adjective or a noun before a noun.
    Modifier,
    /// What describes a person or a firm before the full name.
    Title,
    /// What describes a place before its name, such as `the port city of`.
    Label,
    /// The first of two clauses or predicates that `and` joins.
    First,
    /// Those after the first.
    Rest,
    /// The second of two nouns.
    Item,
}

impl Kind {
    /// As the weights' cues spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Aside => "aside",
            Self::Filler => "filler",
            Self::Opening => "opening",
            Self::Attribution => "attribution",
            Self::Tail => "tail",
            Self::Adjunct => "adjunct",
            Self::Description => "description",
            Self::Time => "time",
            Self::Modifier => "modifier",
            Self::Title => "title",
            Self::Label => "label",
            Self::First => "first",
            Self::Rest => "rest",
            Self::Item => "item",
        }
    }
}

/// Words that the grammar can spare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cut {
    /// Numbered as in the tree, without the marks.
    pub words: Range<usize>,
    /// The word whose branch it is, or is taken from.
    pub top: usize,
    /// Of several that fit the same words, an aside wins.
    pub kind: Kind,
}
