//! The flags of ROUGE-1.5.5.pl that `eval rouge` has no name of its own for.

use std::path::PathBuf;

use serde_json::Value;
use unstem::eval::Topic;
use unstem::eval::rouge::script::{Config, Counting, InputFormat, Report};
use unstem::eval::rouge::{Metric, Rouge, Tokens};
use unstem::input::Source;
use unstem::{Error, Result};

use super::report::signature;
use super::scores::ScoreArgs;
use crate::cli::output::{Output, note};

#[derive(clap::Args)]
#[command(next_help_heading = "As in ROUGE-1.5.5.pl")]
#[command(group = clap::ArgGroup::new("metric_flags").multiple(true))]
pub struct ScriptArgs {
    /// The XML configuration or, with -z, a list of files
    config: Option<PathBuf>,
    /// The system to score
    system: Option<String>,
    /// Score every system of CONFIG
    #[arg(short = 'a')]
    all_systems: bool,
    /// Each line of CONFIG names a summary and then its references, all in this format
    #[arg(short = 'z', value_name = "FORMAT", value_enum, ignore_case = true, conflicts_with = "summaries")]
    list_format: Option<InputFormat>,
    /// ROUGE-1 to ROUGE-N
    #[arg(short = 'n', value_name = "N", group = "metric_flags")]
    longest_ngram: Option<u8>,
    /// No ROUGE-L
    #[arg(short = 'x', group = "metric_flags")]
    no_lcs: bool,
    /// ROUGE-W with this weight
    #[arg(short = 'w', value_name = "WEIGHT", group = "metric_flags")]
    weight: Option<f64>,
    /// ROUGE-S with at most GAP words inside a pair; any number if negative
    #[arg(short = '2', value_name = "GAP", allow_hyphen_values = true, group = "metric_flags")]
    gap: Option<isize>,
    /// With -2, ROUGE-SU instead of ROUGE-S
    #[arg(short = 'u', group = "metric_flags")]
    unigrams: bool,
    /// With -2, both ROUGE-S and ROUGE-SU
    #[arg(short = 'U', group = "metric_flags")]
    both_skips: bool,
    /// What the averages are taken over
    #[arg(short = 't', value_name = "UNIT", value_enum, default_value = "0")]
    counting: Counting,
    /// Remove the words of smart_common_words.txt, in the folder of -e
    #[arg(short = 's')]
    script_stopwords: bool,
    /// The script's data folder, which only -s reads [default: $ROUGE_EVAL_HOME, or the current folder]
    #[arg(short = 'e', value_name = "FOLDER")]
    data_folder: Option<PathBuf>,
}

impl ScriptArgs {
    /// The metrics that the script would compute, if there is a configuration or a flag that chooses one.
    pub fn metrics(&self) -> Result<Option<Vec<Metric>>> {
        let mut metrics: Vec<_> = (1..=self.longest_ngram.unwrap_or(0).into()).map(Metric::Ngram).collect();
        metrics.extend((!self.no_lcs).then_some(Metric::SentenceLcs));
        metrics.extend(self.weight.map(Metric::WeightedLcs));
        if let Some(gap) = self.gap {
            let skip = |unigrams| Metric::SkipBigram { gap: gap.try_into().ok(), unigrams };
            metrics.extend((!self.unigrams).then_some(skip(false)));
            metrics.extend((self.unigrams || self.both_skips).then_some(skip(true)));
        }
        if metrics.is_empty() {
            return Err(Error::invalid("-x leaves nothing to compute; add -n, -w or -2"));
        }
        Ok(Some(metrics).filter(|metrics| self.config.is_some() || metrics != &[Metric::SentenceLcs]))
    }

    /// Refuses a `-t` that only the script's own output can show.
    pub fn check_averages_summaries(&self) -> Result<()> {
        match self.counting {
            Counting::Summaries => Ok(()),
            _ => Err(Error::invalid("-t 1 and -t 2 need CONFIG, and no --format")),
        }
    }

    /// Where the script would find its stop list, if `-s` asks for it.
    pub fn stop_list(&self) -> Result<Option<PathBuf>> {
        let folder = self.data_folder.clone().or_else(|| std::env::var_os("ROUGE_EVAL_HOME").map(PathBuf::from));
        let path = folder.unwrap_or_default().join("smart_common_words.txt");
        if self.script_stopwords && !path.exists() {
            let remedy = "give ROUGE-1.5.5's data folder with -e, or use --stopwords FILE or --remove-stopwords";
            return Err(Error::invalid(format!("-s needs {}; {remedy}", path.display())));
        }
        Ok(self.script_stopwords.then_some(path))
    }

    pub fn for_each_system(&self, tokens: Tokens, mut visit: impl FnMut(&str, Vec<Topic>) -> Result<()>) -> Result<()> {
        let mut source = Source::open(self.config.as_deref().unwrap_or("-".as_ref()))?;
        let config = match self.list_format {
            Some(format) => Config::from_list(&mut source, format, self.system.as_deref().unwrap_or("X"))?,
            None => Config::from_xml(&mut source).inspect_err(|_| {
                note("note: a bare path is ROUGE-1.5.5's CONFIG; give texts with --summaries and --references");
            })?,
        };
        let systems = match &self.system {
            Some(system) if !self.all_systems => [system.as_str()].into(),
            _ => config.systems(),
        };
        if systems.len() > 1 && !self.all_systems {
            return Err(Error::invalid(format!(
                "name one of the systems {}, or give -a",
                Vec::from_iter(systems).join(", ")
            )));
        }
        let mut has_warned = tokens != Tokens::Ascii;
        for system in systems {
            let topics = config.topics(system, tokens)?;
            for evaluation in config.missed_by(system) {
                note(format!("warning: {system} has no summary for evaluation {evaluation}, which is left out"));
            }
            if !has_warned && topics.iter().any(has_letters_outside_ascii) {
                note("warning: letters outside ASCII are ignored, as by ROUGE-1.5.5; --tokens unicode scores them");
                has_warned = true;
            }
            visit(system, topics)?;
        }
        Ok(())
    }

    /// Prints what the script would. The settings go to standard error, out of the way of whatever parses that.
    pub fn print(&self, rouge: &Rouge, scores: &ScoreArgs, settings: Value) -> Result<()> {
        if scores.jackknife || scores.seed.is_some() {
            return Err(Error::invalid("ROUGE-1.5.5 has no --jackknife or --seed; add --format text or --format json"));
        }
        let (confidence, resamples) = (scores.confidence, scores.resamples as usize);
        let report = Report { counting: self.counting, confidence, resamples, each: scores.each };
        let mut output = Output::stdout();
        self.for_each_system(rouge.tokens, |system, topics| {
            output.line(report.text(rouge, system, &topics)?.trim_end())
        })?;
        output.finish()?;
        note(signature(scores.describe(settings)));
        Ok(())
    }
}

fn has_letters_outside_ascii(topic: &Topic) -> bool {
    let texts = topic.references.iter().chain([&topic.summary]);
    texts.filter(|text| !text.is_ascii()).flat_map(|text| text.chars()).any(|c| !c.is_ascii() && c.is_alphabetic())
}
