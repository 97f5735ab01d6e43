//! A cluster or a feed that is given as files.

use std::ops::Range;
use std::path::PathBuf;

use super::clusters::check_size;
use super::limits::{MAX_FEED_BYTES, MAX_FEED_DOCUMENTS};
use super::translations::{is_part, translated};
use super::{Document, Format, Id, Layout, Omissions, Passage, Reader, files};
use crate::text::paragraphs;
use crate::{Error, Result};

impl Reader {
    /// The documents at and under `paths`, which must be few enough to be one cluster. The files `NAME.translation`
    /// and `NAME.alignment` are part of the document `NAME`.
    pub fn read_cluster(&self, paths: &[PathBuf], fault: impl FnMut(Error)) -> Result<(Vec<Document>, Omissions)> {
        self.read_documents(paths, fault, check_size)
    }

    /// As [`Self::read_cluster`], for the many more documents that a feed may have.
    pub fn read_feed(&self, paths: &[PathBuf], fault: impl FnMut(Error)) -> Result<(Vec<Document>, Omissions)> {
        self.read_documents(paths, fault, check_feed_size)
    }

    fn read_documents(
        &self,
        paths: &[PathBuf],
        mut fault: impl FnMut(Error),
        check_size: fn(usize, usize) -> Result<()>,
    ) -> Result<(Vec<Document>, Omissions)> {
        let files = files(paths)?;
        let listed = files.iter().collect();
        let (mut documents, mut bytes, mut omissions) = (Vec::new(), 0, Omissions::default());
        for run in files.chunk_by(|a, b| !is_part(a, &listed) && !is_part(b, &listed)) {
            if is_part(&run[0], &listed) {
                if let Some(document) = translated(&run[0], &listed, self)? {
                    bytes += document.text.len() + document.translation.as_ref().map_or(0, String::len);
                    documents.push(document);
                }
                check_size(documents.len(), bytes)?;
                continue;
            }
            let mut whole: Vec<Passage> = Vec::new();
            omissions += self.read(run, |batch| {
                batch.faults.into_iter().for_each(&mut fault);
                for passage in batch.passages {
                    bytes += passage.document.text.len();
                    match whole.last_mut() {
                        Some(last) if !passage.opens_document => last.document.text += &passage.document.text,
                        _ => whole.push(passage),
                    }
                }
                check_size(documents.len() + whole.len(), bytes)
            })?;
            documents.extend(whole.into_iter().flat_map(articles).take(MAX_FEED_DOCUMENTS + 1));
            check_size(documents.len(), bytes)?;
        }
        Ok((documents, omissions))
    }
}

fn check_feed_size(documents: usize, bytes: usize) -> Result<()> {
    if documents > MAX_FEED_DOCUMENTS || bytes > MAX_FEED_BYTES {
        let limit = format!("{MAX_FEED_DOCUMENTS} documents or {} MB of text", MAX_FEED_BYTES >> 20);
        return Err(Error::invalid(format!("the feed is past the limit of {limit}; split it by day or by source")));
    }
    Ok(())
}

fn articles(Passage { document, layout, format, file, .. }: Passage) -> Vec<Document> {
    match (format, layout) {
        // Each line must end a sentence, even if the rest of the cluster is prose.
        (Format::NumberedLines, _) => vec![Document { text: document.text.replace('\n', "\n\n"), ..document }],
        (_, Layout::Lines) => {
            let article = |(at, range): (usize, Range<usize>)| Document {
                id: Some(Id::in_file(&file, at)),
                ..Document::new(&document.text[range])
            };
            paragraphs(&document.text).into_iter().take(MAX_FEED_DOCUMENTS + 1).enumerate().map(article).collect()
        }
        (_, Layout::Prose) => vec![document],
    }
}
