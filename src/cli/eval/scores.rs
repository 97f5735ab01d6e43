//! What `rouge` and `be` share: flags for pooling and statistics, and the report of recall, precision and F.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};
use unstem::eval::{Bootstrap, Combine, Estimate, Pooling, Score, Topic, paired_p_values};
use unstem::{Error, Result};

use super::report::{Format, print, table};

const FIGURES: [&str; 3] = ["recall", "precision", "f"];

#[derive(clap::Args)]
pub struct ScoreArgs {
    /// How several references give one score
    #[arg(short = 'f', long, value_enum, default_value = "average")]
    combine: Combine,
    /// Leave out each reference in turn, and average
    #[arg(long)]
    pub jackknife: bool,
    /// The weight of precision in F, from 0 to 1
    #[arg(short = 'p', long, default_value = "0.5", value_parser = within(0.0..=1.0))]
    alpha: f64,
    /// The confidence of the intervals
    #[arg(short = 'c', long, value_name = "PERCENT", default_value = "95", value_parser = within(0.0..=100.0))]
    pub confidence: f64,
    /// Bootstrap samples behind the intervals
    #[arg(short = 'r', long, value_name = "N", default_value = "1000")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub resamples: u32,
    /// Seeds the intervals and the test; the means never depend on it [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A second system's summaries: report the difference from it, with a paired significance test
    #[arg(long, value_name = "PATH", requires = "summaries")]
    against: Option<PathBuf>,
    /// Also print the scores of each summary
    #[arg(short = 'd', long)]
    pub each: bool,
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

/// One system's scores: for each summary its id, and a score for each measure.
pub struct Scored(Vec<(String, Vec<Score>)>);

impl Scored {
    pub fn new<T>(topics: Vec<Topic<T>>, scores: Vec<Vec<Score>>) -> Self {
        Self(topics.into_iter().map(|topic| topic.id).zip(scores).collect())
    }

    /// In the order of the ids, so that the order of the input cannot move an interval.
    fn rows(&self) -> BTreeMap<&str, Vec<f64>> {
        self.0
            .iter()
            .map(|(id, scores)| (id.as_str(), scores.iter().flat_map(|score| score.values()).collect()))
            .collect()
    }
}

/// A row of the table for each measure: an estimate of each figure, and perhaps its p-value.
struct Section {
    name: &'static str,
    estimates: Vec<Estimate>,
    p_values: Vec<f64>,
}

impl ScoreArgs {
    pub fn pooling(&self) -> Pooling {
        Pooling { combine: self.combine, jackknife: self.jackknife, alpha: self.alpha }
    }

    /// Adds these flags to the object `settings`.
    pub fn describe(&self, mut settings: Value) -> Value {
        settings["combine"] = json!(self.combine);
        settings["jackknife"] = json!(self.jackknife);
        settings["alpha"] = json!(self.alpha);
        settings["confidence"] = json!(self.confidence);
        settings["resamples"] = json!(self.resamples);
        settings
    }

    /// Scores the system of `--against`, if there is one.
    pub fn rival(&self, score: impl Fn(&Path) -> Result<Scored>) -> Result<Option<Scored>> {
        self.against.as_deref().map(score).transpose()
    }

    pub fn report(
        &self,
        measures: &[String],
        scored: &Scored,
        rival: Option<Scored>,
        format: Format,
        settings: Value,
    ) -> Result<()> {
        let sections = self.sections(scored, rival.as_ref())?;
        let mut settings = self.describe(settings);
        settings["seed"] = json!(self.seed.unwrap_or(0));
        settings["summaries"] = json!(scored.0.len());
        if rival.is_some() {
            settings["test"] = json!("paired-permutation");
        }
        let (mut text, mut json) = (means_text(measures, &sections), means_json(measures, &sections));
        match format {
            Format::Text if self.each => text = format!("{}\n{text}", each_text(measures, scored)),
            Format::Json if self.each => json["each"] = each_json(measures, scored),
            _ => {}
        }
        print(format, &text, json, settings)
    }

    fn sections(&self, scored: &Scored, rival: Option<&Scored>) -> Result<Vec<Section>> {
        let seed = self.seed.unwrap_or(0);
        let bootstrap = Bootstrap { confidence: self.confidence, resamples: self.resamples as usize, seed };
        let section =
            |name, rows: &[Vec<f64>], p_values| Section { name, estimates: bootstrap.estimates(rows), p_values };
        let ours: Vec<_> = scored.rows().into_values().collect();
        let mut sections = vec![section("", &ours, Vec::new())];
        if let Some(rival) = rival {
            // Both were paired with the same references, so they have the same ids.
            let theirs: Vec<_> = rival.rows().into_values().collect();
            if ours.len() != theirs.len() {
                return Err(Error::invalid(format!("the systems have {} and {} summaries", ours.len(), theirs.len())));
            }
            let subtract = |(a, b): (&Vec<f64>, &Vec<f64>)| a.iter().zip(b).map(|(a, b)| a - b).collect();
            let differences: Vec<Vec<f64>> = ours.iter().zip(&theirs).map(subtract).collect();
            sections.push(section("against", &theirs, Vec::new()));
            sections.push(section("difference", &differences, paired_p_values(&differences, seed)));
        }
        Ok(sections)
    }
}

fn means_text(measures: &[String], sections: &[Section]) -> String {
    let tables = sections.iter().map(|section| {
        let cell = |column: usize| {
            let Estimate { mean, low, high } = section.estimates[column];
            match section.p_values.get(column) {
                Some(p) => format!("{mean:+.5} ({low:+.5} to {high:+.5}) p={p:.4}"),
                None => format!("{mean:.5} ({low:.5} to {high:.5})"),
            }
        };
        let mut rows = vec![[section.name].into_iter().chain(FIGURES).map(String::from).collect()];
        for (at, measure) in measures.iter().enumerate() {
            rows.push([measure.clone()].into_iter().chain((3 * at..3 * at + 3).map(cell)).collect());
        }
        table(&rows)
    });
    tables.collect::<Vec<_>>().join("\n")
}

fn means_json(measures: &[String], sections: &[Section]) -> Value {
    let mut json = json!({});
    for section in sections {
        for (column, estimate) in section.estimates.iter().enumerate() {
            let (measure, figure) = (&mut json[&measures[column / 3]], FIGURES[column % 3]);
            let figures = if section.name.is_empty() { measure } else { &mut measure[section.name] };
            figures[figure] = json!(estimate.mean);
            figures[format!("{figure}_interval")] = json!([estimate.low, estimate.high]);
            if let Some(p) = section.p_values.get(column) {
                figures[format!("{figure}_p")] = json!(p);
            }
        }
    }
    json
}

fn each_text(measures: &[String], scored: &Scored) -> String {
    let mut rows = vec![["id", ""].into_iter().chain(FIGURES).map(String::from).collect()];
    for (id, scores) in &scored.0 {
        for (measure, score) in measures.iter().zip(scores) {
            let figures = score.values().map(|figure| format!("{figure:.5}"));
            rows.push([id.clone(), measure.clone()].into_iter().chain(figures).collect());
        }
    }
    table(&rows)
}

fn each_json(measures: &[String], scored: &Scored) -> Value {
    let record = |(id, scores): &(String, Vec<Score>)| {
        let scores = measures.iter().cloned().zip(scores.iter().map(|score| json!(score)));
        [("id".into(), json!(id))].into_iter().chain(scores).collect::<Map<_, _>>()
    };
    scored.0.iter().map(record).collect()
}
