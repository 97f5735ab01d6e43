//! A summary's page. It is made only when asked for, from bytes that pickle.

use pyo3::prelude::*;
use unstem::Error;
use unstem::input::{Document, Id};
use unstem::report::SummaryPage;
use unstem::summarize::{Summary, SummarySentence};

use crate::job;

type Packed = (Vec<SummarySentence>, Vec<Document>, Vec<Vec<Id>>, Option<String>, Option<String>);

pub fn pack(page: SummaryPage) -> Vec<u8> {
    let packed = (&page.summary.sentences, page.documents, page.reprints, page.headline, page.problem);
    serde_json::to_vec(&packed).expect("plain data always encodes")
}

#[pyfunction]
pub fn page(py: Python, packed: &[u8], is_framed: bool) -> PyResult<String> {
    let packed = packed.to_vec();
    job::run(py, job::ONE_THREAD, move |_| {
        let (sentences, documents, reprints, headline, problem): Packed =
            serde_json::from_slice(&packed).map_err(Error::invalid)?;
        let (summary, headline, problem) =
            (Summary { sentences, notes: Vec::new() }, headline.as_deref(), problem.as_deref());
        let page = SummaryPage { reprints: &reprints, headline, problem, ..SummaryPage::new(&summary, &documents) };
        Ok(if is_framed { page.framed() } else { page.html() })
    })
}
