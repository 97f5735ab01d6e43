//! Basic Elements (Hovy, Lin and Zhou, 2005): the heads and arcs of dependency parses, matched as ROUGE matches n-grams.

use std::path::{Path, PathBuf};

use super::conllu::{self, Parse, Word};
use super::overlap::clipped_overlaps;
use super::topics::read_topics;
use super::{Pooling, Score, Topic};
use crate::Result;

/// The relations of function words, which head no phrase: Universal Dependencies' and then the older Stanford ones.
const FUNCTION_RELATIONS: [&str; 14] = [
    "aux",
    "case",
    "cc",
    "clf",
    "cop",
    "det",
    "expl",
    "mark",
    "agent",
    "auxpass",
    "preconj",
    "predet",
    "prep",
    "possessive",
];

/// Which spelling of a word is compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Spelling {
    /// The dictionary form, where the parser gives one
    #[default]
    Lemma,
    /// The word as it is written
    Form,
}

/// The settings of Basic Elements, which matches the heads and relations of dependency parses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BasicElements {
    /// What is compared of each word.
    pub spelling: Spelling,
    /// How several references give one score.
    pub pooling: Pooling,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Element<'a> {
    Head(&'a str),
    Triple { head: &'a str, dependent: &'a str, relation: &'a str },
}

impl BasicElements {
    /// The names of the three [scores](Self::score): heads and triples together, and each alone.
    pub const MEASURES: [&str; 3] = ["be", "be-heads", "be-triples"];

    /// Reads CoNLL-U files or folders, and pairs them as [`read_text_topics`](super::read_text_topics) does.
    pub fn read_topics(summaries: &Path, references: &[PathBuf]) -> Result<Vec<Topic<Parse>>> {
        read_topics(summaries, references, |source, _| conllu::read(source), Parse::is_empty)
    }

    /// The scores of all elements, of heads alone, and of triples alone.
    pub fn score(&self, summary: &Parse, references: &[Parse]) -> [Score; 3] {
        [(true, true), (true, false), (false, true)].map(|(heads, triples)| {
            let is_wanted = move |element: &Element| if matches!(element, Element::Head(_)) { heads } else { triples };
            let elements = |parse| self.elements(parse).filter(is_wanted);
            self.pooling.score(&clipped_overlaps(elements(summary), references.iter().map(elements)), 1.0)
        })
    }

    fn elements<'a>(&self, parse: &'a Parse) -> impl Iterator<Item = Element<'a>> {
        let spell = |word: &'a Word| if self.spelling == Spelling::Lemma { &*word.lemma } else { &*word.form };
        parse.iter().filter(|word| word.relation != "punct").flat_map(move |word| {
            let (dependent, relation) = (spell(word), word.relation.as_str());
            let is_head = !FUNCTION_RELATIONS.contains(&relation.split(':').next().unwrap_or(relation));
            let head = word.head.and_then(|head| parse.get(head)).map(spell);
            let triple = head.map(|head| Element::Triple { head, dependent, relation });
            is_head.then_some(Element::Head(dependent)).into_iter().chain(triple)
        })
    }
}
