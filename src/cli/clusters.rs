//! What `tsr` and `summarize` share: their input, their choice of content, and the run over a batch.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;

use rayon::prelude::*;
use unstem::input::{Cluster, ClusterLine, Document, Id, Layout, Omissions};
use unstem::summarize::{
    CentroidSettings, Idf, LsaSettings, Method, Mixed, Note, Redundancy, SentenceWeighting, Settings, Summarizer,
    TermKind, Weighting, Weights,
};
use unstem::text::Language;
use unstem::{Error, Result};

use super::input::{InputArgs, note_fault, read_cluster};
use super::output::{Output, Presentation, note};
use super::shared::ModelArgs;
use super::stream::stream_past_faults;

const PATHS_AT_ONCE: usize = 256;

#[derive(clap::Args)]
pub struct ClusterArgs {
    /// Articles about one story: files or folders of text, JSON, CSV, SGML, feeds or web pages
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Take each PATH as a cluster of its own
    #[arg(long)]
    each: bool,
    /// Read one cluster a line, as {"id", "documents": [{"text", ...}]}
    #[arg(long, value_name = "SET.jsonl", conflicts_with_all = ["paths", "each"])]
    pub clusters: Option<PathBuf>,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    input: InputArgs,
    /// The most words in a summary
    #[arg(long, value_name = "N", default_value = "100")]
    words: NonZeroUsize,
    /// The share of terms that a TSR keeps
    #[arg(long, value_name = "PERCENT", value_parser = percent, default_value_t = Settings::CUTOFF)]
    cutoff: f64,
    /// The language of documents that do not name their own, as an ISO 639 code [default: told from each]
    #[arg(long, value_name = "L")]
    lang: Option<Language>,
    /// What chooses the content of a cluster with translations: fields `translation`, or files NAME.translation
    #[arg(long, value_enum, default_value = "combined")]
    mixed: Mixed,
    /// How many singular values to keep
    #[arg(long, value_name = "N", help_heading = "LSA", value_parser = rank, default_value_t = LsaSettings::default().rank)]
    rank: usize,
    /// The weight of a term in each sentence that holds it
    #[arg(long, value_enum, help_heading = "LSA", default_value_t = LsaSettings::default().weighting)]
    weighting: Weighting,
    /// The weight of a sentence
    #[arg(long, value_enum, help_heading = "LSA", default_value_t = LsaSettings::default().sentence_weighting)]
    sentence_weighting: SentenceWeighting,
    /// The kinds of term, with commas between them
    #[arg(long, value_enum, help_heading = "LSA", value_delimiter = ',', default_values_t = LsaSettings::default().terms)]
    terms: Vec<TermKind>,
    #[command(flatten)]
    tuned: TunedArgs,
}

/// The settings that learned weights depend on.
#[derive(clap::Args)]
#[group(id = "tuned")]
pub struct TunedArgs {
    /// For lsa and centroid, leave out a sentence with more than this n-gram likeness to one already taken: 0 to 1, or `estimated`
    #[arg(long, value_name = "LIKENESS", default_value_t = Settings::REDUNDANCY)]
    redundancy: Redundancy,
    /// Where the inverse document frequencies come from
    #[arg(long, value_enum, help_heading = "Centroid", default_value_t = CentroidSettings::default().idf)]
    idf: Idf,
    /// The share of a document that is its lead
    #[arg(long, value_name = "PERCENT", help_heading = "Centroid", value_parser = percent)]
    #[arg(default_value_t = CentroidSettings::default().lead)]
    lead: f64,
    /// The method's weights, from `unstem tune --clusters`
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
}

impl TunedArgs {
    pub fn settings(&self, method: Method, centroid_weights: Weights) -> Result<Settings> {
        let centroid = CentroidSettings { idf: self.idf, lead: self.lead, weights: centroid_weights };
        let settings = Settings { method, centroid, redundancy: self.redundancy, ..Settings::default() };
        self.weights.iter().try_fold(settings, |settings, path| settings.with_weights(path))
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let value = text.trim_end_matches('%').parse().ok().filter(|value| *value > 0.0 && *value <= 100.0);
    value.ok_or("expected a percentage above 0 and at most 100")
}

fn rank(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|rank| (1..=500).contains(rank)).ok_or("expected a whole number from 1 to 500")
}

impl ClusterArgs {
    fn settings(&self, method: Method) -> Result<Settings> {
        Ok(Settings {
            words: self.words.get(),
            cutoff: self.cutoff,
            layout: self.input.layout.unwrap_or(Layout::Prose),
            language: self.lang.clone(),
            mixed: self.mixed,
            lsa: LsaSettings {
                rank: self.rank,
                weighting: self.weighting,
                sentence_weighting: self.sentence_weighting,
                terms: self.terms.clone(),
            },
            ..self.tuned.settings(method, Weights::builtin())?
        })
    }

    fn title(&self) -> String {
        match (&self.clusters, &self.paths[..]) {
            (Some(set), _) if set.as_os_str() != "-" => format!("Summaries of {}", set.display()),
            (None, [path]) if path.as_os_str() != "-" => format!("Summary of {}", path.display()),
            _ if self.each || self.clusters.is_some() => "Summaries".into(),
            _ => "Summary".into(),
        }
    }

    /// Articles that every cluster depends on, so that a fault in them ends the run.
    pub fn read_whole(&self, paths: &[PathBuf]) -> Result<Vec<Document>> {
        let reader = self.input.reader(Some(Layout::Prose));
        let (documents, omissions) = reader.read_cluster(paths, |fault| note_fault(&fault))?;
        omissions.check().map(|()| documents)
    }

    /// Writes the text and the notes that `answer` gives for each cluster. In a batch, a cluster that fails is named
    /// and the rest go on.
    pub fn run(
        &self,
        method: Method,
        format: Presentation,
        answer: impl Fn(&mut Summarizer, &Id, &Cluster) -> Result<(String, Vec<Note>)> + Sync,
    ) -> Result<()> {
        let (settings, model) = (self.settings(method)?, self.model.load()?);
        let new_summarizer = || Summarizer::new(&model, &settings);
        let (reader, faults) = (self.input.reader(Some(Layout::Prose)), AtomicUsize::new(0));
        let answer_paths = |summarizer: &mut Summarizer, paths: &[PathBuf]| {
            let id = paths.first().map_or("-".into(), |path| Id::Text(path.display().to_string()));
            let cluster =
                read_cluster(&reader, paths, &faults).map(|documents| Cluster { documents, ..Cluster::default() });
            let text = cluster.and_then(|cluster| answer(summarizer, &id, &cluster));
            (id, text)
        };
        let mut batch = Batch { format, title: self.title(), clusters: 0, failures: 0, noted: Vec::new() };
        if let Some(set) = &self.clusters {
            let mut source = reader.open(set)?;
            let file = source.name().to_owned();
            let answer_line = |summarizer: &mut Summarizer, number: usize, line: &str| {
                let ClusterLine { id, cluster } = ClusterLine::parse(&file, number, line)?;
                let text = cluster.and_then(|cluster| answer(summarizer, &id, &cluster));
                Some((id, text.map_err(|error| error.at_line(&file, number))))
            };
            let bad_line = |number: usize, error| Ok(Some((Id::Number(number.into()), Err(error))));
            stream_past_faults(&mut source, new_summarizer, answer_line, bad_line, |output, line| {
                line.map_or(Ok(()), |line| batch.write(output, line))
            })?;
            return batch.finish();
        }
        let mut output = Output::stdout();
        if self.each && !self.paths.is_empty() {
            for paths in self.paths.chunks(PATHS_AT_ONCE) {
                let answers: Vec<_> = paths.par_chunks(1).map_init(new_summarizer, answer_paths).collect();
                answers.into_iter().try_for_each(|answer| batch.write(&mut output, answer))?;
            }
        } else {
            let (id, text) = answer_paths(&mut new_summarizer(), &self.paths);
            batch.write(&mut output, (id, Ok(text?)))?;
        }
        output.finish().and_then(|()| batch.finish())?;
        Omissions { faults: faults.into_inner(), ..Omissions::default() }.check()
    }
}

struct Batch {
    format: Presentation,
    title: String,
    clusters: usize,
    failures: usize,
    /// A note on languages is given once, for the first cluster that has it.
    noted: Vec<Note>,
}

impl Batch {
    fn write(&mut self, output: &mut Output, (id, answer): (Id, Result<(String, Vec<Note>)>)) -> Result<()> {
        let before = if self.clusters > 0 { self.format.separator().into() } else { self.format.opening(&self.title) };
        self.clusters += 1;
        let (text, notes) = answer.unwrap_or_else(|error| {
            note(format!("error: cluster {id}: {error}"));
            self.failures += 1;
            (self.format.failure(&id, &error), Vec::new())
        });
        for new in notes {
            if !self.noted.contains(&new) || matches!(new, Note::QueryUnmatched | Note::NothingNew) {
                note(format!("note: cluster {id}: {new}"));
                self.noted.push(new);
            }
        }
        output.write(|writer| write!(writer, "{before}{text}"))
    }

    fn finish(&self) -> Result<()> {
        if self.clusters == 0 {
            return Err(Error::invalid("there are no clusters to summarize"));
        }
        Output::write_file("-".as_ref(), |writer| write!(writer, "{}", self.format.closing()))?;
        match self.failures {
            0 => Ok(()),
            failures => Err(Error::invalid(format!("{failures} of {} clusters failed", self.clusters))),
        }
    }
}
