//! An imported phrase table: any run of terms, to any run of words, with Moses's four scores.

use crate::Result;
use crate::store::{Index, Lists, Sections};

pub(super) const MAX_SOURCE_TERMS: usize = 20;

pub struct Phrase {
    pub words: Vec<u32>,
    /// φ(f|e), lex(f|e), φ(e|f) and lex(e|f), in the order of Moses's files.
    pub scores: [f32; 4],
}

pub struct PhraseTable {
    sources: Index,
    /// For a source: each phrase's id among the targets, and the bits of its scores.
    phrases: Lists<5>,
    targets: Lists<1>,
    longest_source: usize,
}

impl PhraseTable {
    pub(super) const FIRST_SECTION: &'static str = "phrases.sources";

    /// The phrases of each source, whose terms are joined by spaces.
    pub(super) fn insert(sections: &mut Sections, table: &[(String, Vec<Phrase>)]) -> Result<()> {
        Index::insert(sections, Self::FIRST_SECTION, table.iter().map(|(source, _)| (&**source, &**source)))?;
        let phrases =
            || (0..).zip(table).flat_map(|(source, (_, phrases))| phrases.iter().map(move |phrase| (source, phrase)));
        let scored = (0..).zip(phrases()).map(|(target, (source, phrase))| {
            let [a, b, c, d] = phrase.scores.map(f32::to_bits);
            (source, [target, a, b, c, d])
        });
        Lists::insert(sections, "phrases.scores", scored)?;
        let words = (0..)
            .zip(phrases())
            .flat_map(|(target, (_, phrase))| phrase.words.iter().map(move |&word| (target, [word])));
        Lists::insert(sections, "phrases.targets", words)?;
        let longest = table.iter().map(|(source, _)| source.split(' ').count()).max().unwrap_or(1);
        sections.insert_value("phrases.longest", &longest);
        Ok(())
    }

    pub fn open(sections: &Sections) -> Result<Option<Self>> {
        if !sections.contains(Self::FIRST_SECTION) {
            return Ok(None);
        }
        Ok(Some(Self {
            sources: Index::open(sections, Self::FIRST_SECTION)?,
            phrases: Lists::open(sections, "phrases.scores")?,
            targets: Lists::open(sections, "phrases.targets")?,
            longest_source: sections.value("phrases.longest")?,
        }))
    }

    pub fn entries(&self) -> usize {
        self.phrases.items()
    }

    /// The words of all the phrases.
    pub fn words(&self) -> impl Iterator<Item = u32> {
        self.targets.entries().map(|(_, [word])| word)
    }

    pub fn longest_source(&self) -> usize {
        self.longest_source
    }

    pub(super) fn sources(&self) -> Vec<String> {
        self.sources.texts().map(String::from).collect()
    }

    /// The phrases for some terms joined by spaces, likeliest first.
    pub fn phrases(&self, source: &str) -> impl Iterator<Item = Phrase> {
        let entries = self.sources.get(source).into_iter().flat_map(|id| self.phrases.list(id).iter());
        entries.map(|[target, scores @ ..]| Phrase {
            words: self.targets.list(target).iter().map(|[word]| word).collect(),
            scores: scores.map(f32::from_bits),
        })
    }
}
