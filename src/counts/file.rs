//! A corpus in a file, to be added to others later. See `docs/formats.md`.

use super::{Corpus, END, FIRST_ID, START};
use crate::Result;
use crate::store::{Records, Sections};

pub const TOKENS: &str = "counts.tokens";
const KEYS: &str = "counts.keys";
const DOCUMENTS: &str = "counts.documents";
const BATCH: usize = 1 << 20;

impl Corpus {
    /// Stores a corpus that is not [finished](Self::finish), as that depends on all that is added to it.
    pub fn insert(&self, sections: &mut Sections) -> Result<()> {
        let tokens =
            Records::build_with(&self.memory, self.tokens.len(), [self.types() as u32], |at| [self.tokens[at]]);
        sections.insert(TOKENS, tokens?);
        let starts: Vec<_> = self.document_starts.iter().map(|&start| [start as u32]).collect();
        sections.insert(DOCUMENTS, Records::build(&starts)?);
        sections.insert(KEYS, self.keys.join("\n").into_bytes());
        Ok(())
    }

    pub fn add_stored(&mut self, sections: &Sections) -> Result<()> {
        sections.verify()?;
        let keys = sections.get(KEYS, |keys| String::from_utf8(keys.read_all()?.into()).ok())?;
        let keys: Vec<&str> = keys.split_terminator('\n').collect();
        let (tokens, starts) = (Records::<1>::open(sections, TOKENS)?, Records::<1>::open(sections, DOCUMENTS)?);
        let (ids, first) = (self.number(&keys)?, self.tokens.len());
        let malformed = || sections.damage("its tokens do not form sentences".into());
        let mut last = END;
        for start in (0..tokens.count()).step_by(BATCH) {
            let mut batch = Vec::with_capacity(BATCH);
            for [id] in tokens.rows(start..tokens.count().min(start + BATCH)).iter() {
                let is_word =
                    id.checked_sub(FIRST_ID).and_then(|at| keys.get(at as usize)).is_some_and(|key| !key.is_empty());
                if !if last == END { id == START } else { is_word || id == END && last != START } {
                    return Err(malformed());
                }
                batch.push(ids[id as usize]);
                last = id;
            }
            self.push(&batch)?;
        }
        let starts = starts.rows(0..starts.count()).iter().map(|[start]| first + start as usize);
        let starts: Vec<usize> = [first].into_iter().chain(starts).collect();
        let is_bound = |&start: &usize| start == self.tokens.len() || self.tokens.get(start) == Some(&START);
        if last != END || !starts.is_sorted() || !starts.iter().all(is_bound) {
            return Err(malformed());
        }
        self.document_starts.extend(starts);
        Ok(())
    }
}
