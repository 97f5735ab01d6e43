//! Sorts a feed into stories.

use pyo3::prelude::*;
use serde_json::json;
use unstem::Error;
use unstem::digest::{Digest, Settings};
use unstem::report::SummaryPage;

use crate::errors::choice;
use crate::job::{self, Threads};
use crate::model::Model;
use crate::summarize::{AS_FEED, Answer, Articles, Options, to_answer};

/// The wording, the similarity, and the most stories.
#[derive(FromPyObject)]
pub struct Request(String, Option<f64>, Option<usize>);

/// For each story, its own fields as JSON, and its summary.
#[pyfunction]
pub fn digest(
    py: Python,
    model: &Model,
    feed: Vec<Articles>,
    options: Options,
    request: Request,
    threads: Threads,
) -> PyResult<Vec<(String, Answer)>> {
    let (model, Request(rewrite, similarity, most)) = (model.shared.clone(), request);
    job::run(py, threads, move |caller| {
        let (rewrite, similarity) = (choice("rewrite", &rewrite)?, similarity.unwrap_or(Settings::SIMILARITY));
        let (settings, mut documents) = (Settings { summary: options.settings()?, rewrite, similarity }, Vec::new());
        for part in feed {
            documents.extend(part.read(settings.summary.layout, AS_FEED)?.documents);
        }
        if documents.is_empty() {
            return Err(Error::invalid("there are no articles in the feed"));
        }
        let digest = Digest::new(&model, &documents, &settings)?;
        let stories = digest.stories(most.unwrap_or(usize::MAX)).map(|story| {
            let story = caller.check().and(story)?;
            let ids: Vec<_> = story.ids().collect();
            let fields = json!({"headline": story.headline, "documents": ids, "problem": story.problem});
            Ok((fields.to_string(), to_answer(SummaryPage::of_story(&story))))
        });
        stories.collect()
    })
}
