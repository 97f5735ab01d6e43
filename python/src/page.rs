//! A summary's page. It is made only when asked for, from a string that pickles.

use pyo3::prelude::*;
use unstem::Error;
use unstem::input::Document;
use unstem::report::SummaryPage;
use unstem::summarize::{Summary, SummarySentence};

use crate::job;

pub fn pack(summary: &Summary, documents: &[Document], headline: Option<&str>) -> String {
    serde_json::to_string(&(&summary.sentences, documents, headline)).expect("plain data always encodes")
}

#[pyfunction]
pub fn page(py: Python, packed: String, is_framed: bool) -> PyResult<String> {
    job::run(py, job::ONE_THREAD, move |_| {
        let (sentences, documents, headline): (Vec<SummarySentence>, Vec<Document>, Option<String>) =
            serde_json::from_str(&packed).map_err(Error::invalid)?;
        let summary = Summary { sentences, notes: Vec::new() };
        let page = SummaryPage { headline: headline.as_deref(), ..SummaryPage::new(&summary, &documents) };
        Ok(if is_framed { page.framed() } else { page.html() })
    })
}
