use std::num::NonZeroUsize;
use std::path::PathBuf;

use unstem::digest::{Digest, Settings};
use unstem::input::{Layout, Omissions};
use unstem::report::{SummaryPage, counted};
use unstem::summarize::{self, Rewrite};
use unstem::text::Language;
use unstem::{Error, Result};

use super::input::{InputArgs, note_fault, report};
use super::output::{Output, Presentation, note};
use super::shared::ModelArgs;

/// Sort a feed of articles into stories, and give each a headline and a summary
#[derive(clap::Args)]
pub struct Args {
    /// Articles in any order: files or folders of text, JSON, CSV, SGML, feeds or web pages
    #[arg(value_name = "FEED")]
    feeds: Vec<PathBuf>,
    /// Write only this many of the largest stories [default: all]
    #[arg(long, value_name = "N")]
    stories: Option<NonZeroUsize>,
    /// The most words in a summary
    #[arg(long, value_name = "N", default_value = "100")]
    words: NonZeroUsize,
    /// How to word the summaries
    #[arg(long, value_enum, default_value = "anchored")]
    rewrite: Rewrite,
    /// How alike two articles must be to be one story, from 0 to 1; more gives narrower stories
    #[arg(long, value_name = "COSINE", default_value_t = Settings::SIMILARITY)]
    similarity: f64,
    /// The language of documents that do not name their own, as an ISO 639 code [default: told from each]
    #[arg(long, value_name = "L")]
    lang: Option<Language>,
    #[arg(long, value_enum, default_value = "text")]
    format: Presentation,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (layout, words) = (args.input.layout.unwrap_or(Layout::Prose), args.words.get());
    let summary = summarize::Settings { words, layout, language: args.lang, ..summarize::Settings::default() };
    let settings = Settings { similarity: args.similarity, summary, rewrite: args.rewrite };
    let model = args.model.load()?;
    let (documents, omissions) = args.input.reader(Some(layout)).read_feed(&args.feeds, |fault| note_fault(&fault))?;
    if documents.is_empty() {
        return omissions.check().and(Err(Error::invalid("there are no articles in the feed")));
    }
    let digest = Digest::new(&model, &documents, &settings)?;
    let overview = format!("{} from {}", counted(digest.groups().len(), "story"), counted(documents.len(), "article"));
    note(&overview);

    let (format, mut output, mut problems) = (args.format, Output::stdout(), Vec::new());
    for (number, story) in digest.stories(args.stories.map_or(usize::MAX, NonZeroUsize::get)).enumerate() {
        let story = story?;
        let before =
            if number > 0 { format.separator().into() } else { format.opening(&format!("Digest: {overview}")) };
        let text = format.lines().map_or_else(|| SummaryPage::of_story(&story).section(), |lines| lines.story(&story));
        output.write(|writer| write!(writer, "{before}{text}"))?;
        problems.extend(story.problem);
    }
    output.write(|writer| write!(writer, "{}", format.closing()))?;
    output.finish()?;
    if let Some(first) = problems.first() {
        note(format!("note: no summary for {}; in the first, {first}", counted(problems.len(), "story")));
    }
    if omissions.unclear_dates > 0 {
        note(format!("note: ignored {}; write dates as 2031-05-24", counted(omissions.unclear_dates, "unclear date")));
    }
    report(Omissions { headlines: 0, ..omissions })
}
