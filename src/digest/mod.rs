//! Sorts a feed of articles into stories, and gives each a headline and a summary.
//!
//! Articles become `terms`, `reprints` are set aside, and the rest become tf·idf `vectors`. Then `grouping` merges
//! the groups whose centroids are alike, among the pairs that `neighbours` proposes.
//!
//! ```
//! use unstem::digest::{Settings, digest};
//! use unstem::input::Document;
//! use unstem::model::Model;
//!
//! let feed = [
//!     "The dam at Port Esk held through the night, although the flood rose to its rim.",
//!     "Kelmora won the chess league after Voss beat Lind in the last round.",
//!     "Engineers inspected the Port Esk dam on Tuesday, once the flood had fallen.",
//! ];
//! let stories = digest(&Model::builtin()?, &feed.map(Document::new), &Settings::default())?;
//! assert_eq!(stories.iter().map(|story| story.articles.len()).collect::<Vec<_>>(), [2, 1]);
//! # Ok::<(), unstem::Error>(())
//! ```

mod grouping;
mod neighbours;
mod reprints;
mod story;
mod terms;
mod vectors;

use std::cmp::Reverse;

use rayon::prelude::*;

pub use story::Story;

use crate::input::Document;
use crate::model::Model;
use crate::{Error, Result, summarize};
use story::Writer;
use terms::Terms;
use vectors::{Centroid, Vector, Weights};

/// How many stories are summarized before any is handed out.
const STORIES_AT_ONCE: usize = 512;

/// How a feed is grouped and summarized.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The cosine that two lone articles need to be one story; larger groups need less. More gives narrower stories.
    pub similarity: f64,
    /// How each story is summarized.
    pub summary: summarize::Settings,
    /// How the summaries are worded.
    pub rewrite: summarize::Rewrite,
}

impl Settings {
    /// The default `similarity`.
    pub const SIMILARITY: f64 = 0.135;
}

impl Default for Settings {
    fn default() -> Self {
        let (summary, rewrite) = (summarize::Settings::default(), summarize::Rewrite::Anchored);
        Self { similarity: Self::SIMILARITY, summary, rewrite }
    }
}

/// All the stories of a feed, the largest first.
pub fn digest(model: &Model, documents: &[Document], settings: &Settings) -> Result<Vec<Story>> {
    Digest::new(model, documents, settings)?.stories(usize::MAX).collect()
}

/// A feed that has been grouped, and not yet summarized.
pub struct Digest<'a> {
    model: &'a Model,
    documents: &'a [Document],
    settings: &'a Settings,
    groups: Vec<Group>,
}

/// The articles of one story, by their places in the feed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// The most typical first.
    pub articles: Vec<usize>,
    /// For each of `articles`, its reprints.
    pub reprints: Vec<Vec<usize>>,
    /// The article whose title best fits them all.
    titled: Option<usize>,
}

/// An article that is no reprint.
struct Original<'a> {
    place: usize,
    reprints: Vec<usize>,
    terms: &'a Terms,
    vector: &'a Vector,
}

impl<'a> Digest<'a> {
    /// Groups the documents. Their order and their ids have no bearing on the result.
    pub fn new(model: &'a Model, documents: &'a [Document], settings: &'a Settings) -> Result<Self> {
        if !(settings.similarity > 0.0 && settings.similarity <= 1.0) {
            return Err(Error::invalid("the similarity must be above 0 and at most 1"));
        }
        let (terms, vocabulary) = terms::read(model, documents, settings.summary.language.as_ref());
        model.sections.check()?;
        let families = reprints::fold(&terms, &fullest_first(documents, &terms));
        let weights = Weights::new(families.iter().map(|family| &terms[family[0]]), &vocabulary);
        let vectors: Vec<Vector> = families.par_iter().map(|family| weights.vector(&terms[family[0]])).collect();

        let group = |(members, centroid): (Vec<usize>, Centroid)| {
            let original = |member: usize| {
                let (place, reprints) = (families[member][0], families[member][1..].to_vec());
                Original { place, reprints, terms: &terms[place], vector: &vectors[member] }
            };
            Group::new(members.into_iter().map(original).collect(), &centroid, documents)
        };
        let mut groups: Vec<Group> =
            grouping::group(&vectors, settings.similarity).into_par_iter().map(group).collect();
        groups.sort_by_cached_key(|group| {
            let latest = group.articles.iter().map(|&at| &documents[at].date).max();
            Reverse((group.size(), group.articles.len(), latest))
        });
        Ok(Self { model, documents, settings, groups })
    }

    /// The largest first, and the latest first among equals.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Summarizes the first `count` groups, or all if they are fewer. It works on all threads, a batch at a time.
    pub fn stories(&self, count: usize) -> impl Iterator<Item = Result<Story>> {
        let for_headlines = story::for_headlines(&self.settings.summary);
        self.groups[..count.min(self.groups.len())].chunks(STORIES_AT_ONCE).flat_map(move |groups| {
            let new_writer = || Writer::new(self.model, self.settings, &for_headlines);
            let write = |writer: &mut Writer, group| writer.story(group, self.documents);
            groups.par_iter().map_init(new_writer, write).collect::<Vec<_>>()
        })
    }
}

impl Group {
    fn new(mut originals: Vec<Original>, centroid: &Centroid, documents: &[Document]) -> Self {
        originals.sort_by_cached_key(|original| Reverse(centroid.agreement(original.vector)));
        let titled = originals.iter().filter(|original| story::title(&documents[original.place]).is_some());
        let titled = titled.min_by_key(|original| Reverse(centroid.fit_of_title(original.terms.title())));
        let titled = titled.map(|original| original.place).or_else(|| {
            let mut reprints = originals.iter().flat_map(|original| &original.reprints);
            reprints.find(|&&at| story::title(&documents[at]).is_some()).copied()
        });
        let (articles, reprints) = originals.into_iter().map(|original| (original.place, original.reprints)).unzip();
        Self { articles, reprints, titled }
    }

    /// How many documents it has, with the reprints.
    pub fn size(&self) -> usize {
        self.articles.len() + self.reprints.iter().map(Vec::len).sum::<usize>()
    }
}

/// An order that depends only on the documents, so that every later tie may go by position.
fn fullest_first(documents: &[Document], terms: &[Terms]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..documents.len()).collect();
    order.sort_by_cached_key(|&at| {
        let Document { id, title, date, text, translation, .. } = &documents[at];
        let id = id.as_ref().map(ToString::to_string);
        (Reverse(terms[at].body().len()), date.is_none(), date, text, translation, title, id)
    });
    order
}
