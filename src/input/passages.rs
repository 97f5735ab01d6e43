//! Reads a corpus in pieces that can be analysed independently.

use std::path::PathBuf;

use super::{Layout, Source};
use crate::Result;
use crate::text::sentences;

/// Large enough that most words of a passage are repeats, and small enough to share out among threads.
const PASSAGE_BYTES: usize = 4 << 20;

/// Whole sentences from one file.
pub struct Passage {
    pub text: String,
    pub layout: Layout,
    pub file: String,
    pub opens_file: bool,
    /// The stored bytes of all files that have been read so far.
    pub bytes_read: u64,
}

impl Passage {
    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.layout.sentences(&self.text).into_iter().map(|range| &self.text[range])
    }
}

/// The start of a corpus, from its first batch. Its length does not depend on the number of threads.
pub fn opening(first_batch: &[Passage]) -> String {
    const OPENING_CHARS: usize = 100_000;
    first_batch.iter().flat_map(|passage| passage.text.chars()).take(OPENING_CHARS).collect()
}

/// The passages of some files, in order.
pub struct Passages {
    files: std::vec::IntoIter<PathBuf>,
    layout: Option<Layout>,
    open: Option<OpenFile>,
    finished_bytes: u64,
}

struct OpenFile {
    source: Source,
    layout: Layout,
    /// The start of a sentence that the last passage would have cut.
    rest: String,
}

impl Passages {
    /// Without a `layout`, each file's is guessed.
    pub fn new(files: Vec<PathBuf>, layout: Option<Layout>) -> Self {
        Self { files: files.into_iter(), layout, open: None, finished_bytes: 0 }
    }

    /// Enough passages to keep every thread busy.
    pub fn next_batch(&mut self) -> Result<Option<Vec<Passage>>> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while bytes < PASSAGE_BYTES * rayon::current_num_threads()
            && let Some(passage) = self.read()?
        {
            bytes += passage.text.len();
            batch.push(passage);
        }
        Ok((!batch.is_empty()).then_some(batch))
    }

    fn read(&mut self) -> Result<Option<Passage>> {
        let (mut source, known_layout, mut text) = match self.open.take() {
            Some(open) => (open.source, Some(open.layout), open.rest),
            None => match self.files.next() {
                Some(path) => (Source::open(&path)?, None, String::new()),
                None => return Ok(None),
            },
        };
        let full = text.len() + PASSAGE_BYTES;
        while text.len() < full
            && let Some(block) = source.next_block()?
        {
            text += &block.text;
        }
        let layout = known_layout.or(self.layout).unwrap_or_else(|| Layout::of(&text));
        let (file, bytes_read) = (source.name().to_owned(), self.finished_bytes + source.bytes_read());
        if text.len() < full {
            self.finished_bytes = bytes_read;
        } else {
            let last_sentence = (layout == Layout::Prose).then(|| sentences(&text).pop()).flatten();
            let cut = last_sentence.map(|range| range.start).filter(|&start| start > 0).unwrap_or(text.len());
            self.open = Some(OpenFile { source, layout, rest: text.split_off(cut) });
        }
        Ok(Some(Passage { text, layout, file, opens_file: known_layout.is_none(), bytes_read }))
    }
}

impl Iterator for Passages {
    type Item = Result<Passage>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
