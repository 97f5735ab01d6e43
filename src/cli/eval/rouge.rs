use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use unstem::eval::rouge::{Limit, Metric, Rouge, Tokens};
use unstem::eval::{Topic, read_text_topics};
use unstem::input::{Layout, Source};
use unstem::text::Analyzer;
use unstem::{Error, Result};

use super::report::Format;
use super::rouge_script::ScriptArgs;
use super::scores::{ScoreArgs, Scored};

/// Score summaries against references with ROUGE
///
/// Give --summaries and --references. Or give the flags and CONFIG of ROUGE-1.5.5.pl, and get that script's output.
#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Args {
    /// JSON Lines of `{"id", "summary"}`, one plain file, or a folder of them
    #[arg(long, value_name = "PATH", required_unless_present = "config", requires = "references")]
    #[arg(conflicts_with = "config")]
    summaries: Option<PathBuf>,
    /// JSON Lines of `{"id", "references"}`, plain files or folders; a file's id is its name up to the first dot
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with = "config")]
    references: Vec<PathBuf>,
    /// Take each line of a plain file as a summary or a reference of its own
    #[arg(long, conflicts_with = "config")]
    each_line: bool,
    /// Separated by commas [default: 1,2,3,4,l,l-whole,w-1.2,s4,su4]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with = "metric_flags")]
    metrics: Vec<Metric>,
    /// Read only the first N words of each summary and reference; 0 for all
    #[arg(short = 'l', long, value_name = "N", conflicts_with = "bytes")]
    words: Option<usize>,
    /// Read only their first N bytes; 0 for all
    #[arg(short = 'b', long, value_name = "N")]
    bytes: Option<usize>,
    /// Compare English stems, irregular forms included, as ROUGE-1.5.5 does
    #[arg(short = 'm', long)]
    stem: bool,
    /// Remove the words of unstem's English stop list
    #[arg(long, conflicts_with_all = ["stopwords", "script_stopwords"])]
    remove_stopwords: bool,
    /// Remove the words of this list, one a line
    #[arg(long, value_name = "FILE")]
    stopwords: Option<PathBuf>,
    /// What words are made of [default: unicode, or ascii with CONFIG]
    #[arg(long, value_enum)]
    tokens: Option<Tokens>,
    /// Whether a line is a sentence, for rouge-l and rouge-w
    #[arg(long, value_enum, default_value = "lines")]
    layout: Layout,
    /// [default: text, or the script's own with CONFIG]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    scores: ScoreArgs,
    #[command(flatten)]
    script: ScriptArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (rouge, settings) = args.rouge()?;
    if args.summaries.is_none() && args.format.is_none() {
        return args.script.print(&rouge, &args.scores, settings);
    }
    args.script.check_averages_summaries()?;
    let format = args.format.unwrap_or(Format::Text);
    let names: Vec<String> = rouge.metrics.iter().map(Metric::to_string).collect();
    let scored = |topics: Vec<Topic>| rouge.score_all(&topics).map(|scores| Scored::new(topics, scores));
    if let Some(summaries) = &args.summaries {
        let read = |path: &Path| scored(read_text_topics(path, &args.references, args.each_line)?);
        return args.scores.report(&names, &read(summaries)?, args.scores.rival(read)?, format, settings);
    }
    args.script.for_each_system(rouge.tokens, |system, topics| {
        let mut settings = settings.clone();
        settings["system"] = system.into();
        args.scores.report(&names, &scored(topics)?, None, format, settings)
    })
}

impl Args {
    /// The scorer, and its settings for the report.
    fn rouge(&self) -> Result<(Rouge, Value)> {
        let (words, bytes) = (self.words.filter(|&words| words > 0), self.bytes.filter(|&bytes| bytes > 0));
        let (stop_list, stopwords) = self.stopwords()?.unzip();
        let rouge = Rouge {
            metrics: match &self.metrics[..] {
                [] => self.script.metrics()?.unwrap_or(Metric::ALL.into()),
                chosen => chosen.into(),
            },
            limit: words.map(Limit::Words).or(bytes.map(Limit::Bytes)),
            stem: self.stem,
            stopwords: stopwords.unwrap_or_default(),
            tokens: self.tokens.unwrap_or(if self.summaries.is_some() { Tokens::Unicode } else { Tokens::Ascii }),
            layout: self.layout,
            pooling: self.scores.pooling(),
        };
        let sentences = if self.layout == Layout::Lines { "lines" } else { "prose" };
        let settings = json!({
            "words": words, "bytes": bytes, "stem": self.stem, "stopwords": stop_list,
            "tokens": rouge.tokens, "sentences": sentences,
        });
        Ok((rouge, settings))
    }

    /// The name of the stop list, and its words.
    fn stopwords(&self) -> Result<Option<(String, Vec<String>)>> {
        if self.remove_stopwords {
            return Ok(Some(("built-in".into(), Analyzer::english().stopwords().map(String::from).collect())));
        }
        let path = match &self.stopwords {
            Some(path) => Some(path.clone()),
            None => self.script.stop_list()?,
        };
        let Some(path) = path else { return Ok(None) };
        // Entries stay whole: to ROUGE-1.5.5, `mr.` in the list does not remove the word `mr`.
        let list = Source::open(&path)?.read_to_string()?;
        let entries =
            list.lines().filter_map(|line| line.split('#').next()).flat_map(|line| line.split([',', ' ', '\t']));
        let words: Vec<String> = entries.map(str::trim).filter(|word| !word.is_empty()).map(String::from).collect();
        if words.is_empty() {
            return Err(Error::invalid(format!("{} holds no stop words", path.display())));
        }
        Ok(Some((path.display().to_string(), words)))
    }
}
