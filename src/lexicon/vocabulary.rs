//! Words and their ids.

use rustc_hash::FxHashMap;

use crate::Result;
use crate::counts::{FIRST_ID, Word};
use crate::store::{Index, Lists, Records, Sections};

pub struct Vocabulary {
    ids: Index,
    spellings: Lists<1>,
    counts: Records<1>,
}

impl Vocabulary {
    pub fn insert(sections: &mut Sections, words: &[Word]) {
        let with_ids = || words.iter().zip(0..).skip(FIRST_ID as usize);
        sections.insert("words.ids", Index::build(with_ids().map(|(word, id)| (word.text.as_str(), id))));
        let spellings = with_ids().flat_map(|(word, id)| {
            word.capitalised.as_ref().unwrap_or(&word.text).bytes().map(move |byte| (id, [byte.into()]))
        });
        Lists::insert(sections, "words.spellings", spellings);
        sections.insert("words.counts", Records::build(&words.iter().map(|word| [word.count]).collect::<Vec<_>>()));
    }

    pub fn open(sections: &Sections) -> Result<Self> {
        Ok(Self {
            ids: Index::open(sections, "words.ids")?,
            spellings: Lists::open(sections, "words.spellings")?,
            counts: Records::open(sections, "words.counts")?,
        })
    }

    /// One more than the highest id.
    pub fn size(&self) -> usize {
        self.counts.count()
    }

    pub fn id(&self, word: &str) -> Option<u32> {
        self.ids.get(word)
    }

    /// A word as it is written when it has capitals, if it ever does.
    pub fn spelling(&self, id: u32) -> &str {
        str::from_utf8(self.spellings.list(id).bytes()).unwrap_or_default()
    }

    pub fn word(&self, id: u32) -> String {
        self.spelling(id).to_lowercase()
    }

    pub fn count(&self, id: u32) -> u32 {
        self.counts.get(id as usize).map_or(0, |[count]| count)
    }

    /// Every word at the place of its id. The markers are empty.
    pub fn words(&self) -> Vec<String> {
        self.ids.keys_by_id(self.size())
    }
}

/// Adds words to a vocabulary, whose own keep their ids.
pub struct VocabularyBuilder {
    pub words: Vec<Word>,
    ids: FxHashMap<String, u32>,
}

impl VocabularyBuilder {
    pub fn new(base: &Vocabulary) -> Self {
        let word = |(text, id)| Word { text, count: base.count(id), capitalised: Some(base.spelling(id).into()) };
        let words: Vec<Word> = base.words().into_iter().zip(0..).map(word).collect();
        let ids = words.iter().map(|word| word.text.clone()).zip(0..).skip(FIRST_ID as usize).collect();
        Self { words, ids }
    }

    pub fn id(&mut self, word: &str) -> u32 {
        self.ids.get(word).copied().unwrap_or_else(|| {
            self.words.push(Word { text: word.into(), ..Word::default() });
            *self.ids.entry(word.into()).or_insert(self.words.len() as u32 - 1)
        })
    }
}
