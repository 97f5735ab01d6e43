//! Clusters of articles about one story, one a line of JSON.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::limits::{MAX_CLUSTER_BYTES, MAX_CLUSTER_DOCUMENTS};
use super::{Document, dates, entities, json_line};
use crate::{Error, Result};

/// JSON reads a number past 64 bits as a float, which holds every whole number only below this.
const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// The name of a cluster or document, which is written back as it was given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, try_from = "Value")]
pub enum Id {
    /// A JSON string, a cell of a table or the name of a file.
    Text(String),
    /// A JSON number, or the number of a line.
    Number(serde_json::Number),
}

impl Id {
    /// For a document without an id of its own: `news.csv` for the first in its file, then `news.csv#2`.
    pub(super) fn in_file(file: &str, earlier_documents: usize) -> Self {
        Self::Text(if earlier_documents == 0 { file.into() } else { format!("{file}#{}", earlier_documents + 1) })
    }
}

impl TryFrom<Value> for Id {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(text) => Ok(Self::Text(text)),
            Value::Number(number)
                if number.is_f64() && number.as_f64().is_some_and(|number| number.abs() >= EXACT_BELOW) =>
            {
                Err("a number this long would lose digits; put the id in quotation marks")
            }
            Value::Number(number) => Ok(Self::Number(number)),
            _ => Err("an id must be a string or a number"),
        }
    }
}

impl From<&str> for Id {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
        }
    }
}

/// It has no field for a line's `references`, so no summarizer can read them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Cluster {
    /// Passed on to its summary.
    pub id: Option<Id>,
    /// A few words on what is wanted, which open the [query](Self::query).
    pub topic: Option<String>,
    /// The rest of the query.
    pub narrative: Option<String>,
    /// In any order, if all have dates.
    pub documents: Vec<Document>,
}

impl Cluster {
    /// Its topic and narrative, if it has either.
    pub fn query(&self) -> Option<String> {
        let parts: Vec<&str> = self.topic.iter().chain(&self.narrative).map(String::as_str).collect();
        Some(parts.join("\n")).filter(|query| !query.trim().is_empty())
    }
}

/// A line of a set of clusters, which has an id even when it is faulty.
pub struct ClusterLine {
    /// The cluster's own id, or else the number of the line.
    pub id: Id,
    /// Or why the line cannot be used.
    pub cluster: Result<Cluster>,
}

impl ClusterLine {
    /// Reads line `number` of `file`, unless it is blank.
    pub fn parse(file: &str, number: usize, line: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Named {
            id: Id,
        }
        let cluster = json_line::<Cluster>(file, number, line).transpose()?;
        let id = match &cluster {
            Ok(cluster) => cluster.id.clone(),
            Err(_) => json_line::<Named>(file, number, line).ok().flatten().map(|named| named.id),
        };
        Some(Self { id: id.unwrap_or(Id::Number(number.into())), cluster: cluster.and_then(Cluster::cleaned) })
    }
}

impl Cluster {
    fn cleaned(mut self) -> Result<Self> {
        check_size(self.documents.len(), self.documents.iter().map(|document| document.text.len()).sum())?;
        for document in &mut self.documents {
            document
                .title
                .iter_mut()
                .chain(&mut document.translation)
                .chain([&mut document.text])
                .for_each(entities::resolve);
            // Without a clear date, the documents keep their order.
            document.date = document.date.take().and_then(|date| dates::in_field(&date));
        }
        Ok(self)
    }
}

pub(super) fn check_size(documents: usize, bytes: usize) -> Result<()> {
    if documents > MAX_CLUSTER_DOCUMENTS || bytes > MAX_CLUSTER_BYTES {
        return Err(Error::invalid(format!(
            "the cluster is past the limit of {MAX_CLUSTER_DOCUMENTS} documents or {} MB of text; split it into stories",
            MAX_CLUSTER_BYTES >> 20
        )));
    }
    Ok(())
}
