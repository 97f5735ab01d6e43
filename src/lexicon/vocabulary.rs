//! Words and their ids.

use crate::Result;
use crate::counts::{FIRST_ID, Word};
use crate::store::{Index, Records, Sections};
use crate::text::TokenMap;

pub struct Vocabulary {
    spellings: Index,
    /// A word's count, and 1 if it has capitals of its own, as an imported word may.
    counts: Records<2>,
}

impl Vocabulary {
    pub fn insert(sections: &mut Sections, words: &[Word]) -> Result<()> {
        let spellings = words.iter().map(|word| (&*word.text, word.capitalised.as_deref().unwrap_or(&word.text)));
        Index::insert(sections, "words.spellings", spellings)?;
        let counts = words.iter().map(|word| [word.count, (word.text != word.text.to_lowercase()).into()]);
        sections.insert("words.counts", Records::build(&counts.collect::<Vec<_>>())?);
        Ok(())
    }

    pub fn open(sections: &Sections) -> Result<Self> {
        Ok(Self {
            spellings: Index::open(sections, "words.spellings")?,
            counts: Records::open(sections, "words.counts")?,
        })
    }

    /// One more than the highest id.
    pub fn size(&self) -> usize {
        self.counts.count()
    }

    pub fn id(&self, word: &str) -> Option<u32> {
        let is_lower_ascii = word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        self.spellings.find(word, |id, spelling| {
            if is_lower_ascii && spelling.is_ascii() {
                spelling.eq_ignore_ascii_case(word.as_bytes()) && !self.keeps_capitals(id)
            } else {
                self.key(id) == word
            }
        })
    }

    fn keeps_capitals(&self, id: u32) -> bool {
        self.counts.get(id as usize).is_some_and(|[_, keeps]| keeps > 0)
    }

    fn key(&self, id: u32) -> String {
        if self.keeps_capitals(id) { self.spelling(id).into() } else { self.word(id) }
    }

    /// A word as it is written when it has capitals, if it ever does.
    pub fn spelling(&self, id: u32) -> &str {
        self.spellings.text(id)
    }

    pub fn word(&self, id: u32) -> String {
        self.spelling(id).to_lowercase()
    }

    pub fn count(&self, id: u32) -> u32 {
        self.counts.get(id as usize).map_or(0, |[count, _]| count)
    }

    /// Every word at the place of its id. The markers are empty.
    pub fn words(&self) -> Vec<String> {
        (0..self.size() as u32).map(|id| self.key(id)).collect()
    }
}

/// Adds words to a vocabulary, whose own keep their ids.
pub struct VocabularyBuilder {
    pub words: Vec<Word>,
    ids: TokenMap<u32>,
}

impl VocabularyBuilder {
    pub fn new(base: &Vocabulary) -> Self {
        let word = |(text, id)| Word { text, count: base.count(id), capitalised: Some(base.spelling(id).into()) };
        let words: Vec<Word> = base.words().into_iter().zip(0..).map(word).collect();
        let mut ids = TokenMap::default();
        words.iter().zip(0..).skip(FIRST_ID as usize).for_each(|(word, id)| ids.insert(&word.text, id));
        Self { words, ids }
    }

    pub fn id(&mut self, word: &str) -> u32 {
        self.ids.get_or_insert_with(word, || {
            self.words.push(Word { text: word.into(), ..Word::default() });
            self.words.len() as u32 - 1
        })
    }
}
