//! Clusters of articles about one story, one a line of JSON.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::{Document, json_line};
use crate::Result;

/// The name of a cluster or document, which is written back as it was given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "an id must be a string or a number")]
pub enum Id {
    Text(String),
    Number(serde_json::Number),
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
    pub id: Option<Id>,
    pub topic: Option<String>,
    pub narrative: Option<String>,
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
        Some(Self { id: id.unwrap_or(Id::Number(number.into())), cluster })
    }
}
