//! Tells how training is going: with a bar on a terminal, and with a line now and then in a log.

use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use unstem::Result;
use unstem::input::{Format, Layout, Omissions};
use unstem::report::counted;
use unstem::train::Event;
use unstem::tune;

use super::output::note;

const STEPS: f64 = 1000.0;
const LOG_INTERVAL: Duration = Duration::from_secs(10);
/// Before this, the time that is left cannot be told.
const FIRST_ESTIMATE: Duration = Duration::from_secs(1);
/// The files that are named one by one with their layout.
const NAMED_FILES: usize = 20;

pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    /// The stage that was last logged, and when.
    logged: (&'static str, Instant),
    /// The files read as lines, and as prose.
    layouts: [usize; 2],
    summary: String,
    omissions: Omissions,
}

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:30} {wide_msg}").expect("a valid template");
        let bar = ProgressBar::new(STEPS as u64).with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
        Self {
            bar,
            started: Instant::now(),
            logged: ("", Instant::now()),
            layouts: [0; 2],
            summary: String::new(),
            omissions: Omissions::default(),
        }
    }

    pub fn report(&mut self, event: Event) -> Result<()> {
        self.show(event);
        Ok(())
    }

    fn show(&mut self, event: Event) {
        let message = match event {
            Event::Stage { name, lines, done } => return self.stage(name, lines, done),
            Event::Layout { file, format, layout } => {
                self.layouts[usize::from(layout == Layout::Prose)] += 1;
                if self.layouts.iter().sum::<usize>() > NAMED_FILES {
                    return;
                }
                let kind = match (format, layout) {
                    (Format::Plain, Layout::Prose) => "prose",
                    (Format::Plain, Layout::Lines) => "lines, one sentence each",
                    _ => format.name(),
                };
                format!("{file}: read as {kind}")
            }
            Event::Fault(fault) => format!("error: {fault}"),
            Event::LeftOut(omissions) => return self.omissions = omissions,
            Event::Aligned { linked, unlinked } => {
                format!("aligned {linked} terms; left out {unlinked} that match no word")
            }
            Event::Read { documents, sentences, repeated } => {
                let [lines, prose] = self.layouts;
                self.summary = format!(
                    "read {}, of which {repeated} are duplicates; {}",
                    size(sentences, documents),
                    self.omissions
                );
                if lines + prose <= NAMED_FILES {
                    return;
                }
                format!("in all, {lines} files were read as lines and {prose} as prose")
            }
            Event::HeldOut { documents, sentences, reprints } => {
                self.summary += &format!(
                    "\nheld out {} for tuning, and left out {reprints} as their reprints",
                    size(sentences, documents)
                );
                return;
            }
            Event::TooSmallToTune => {
                "the corpus is too small or repetitive to hold out a dev set; keeping the default weights".into()
            }
            Event::FixedDiscounts { orders } => {
                format!(
                    "the corpus is too small or repetitive to estimate discounts for orders {orders:?}; using fixed discounts"
                )
            }
            Event::Mixed { share } => {
                format!("the corpus gets {:.0}% of the language model, and the base model the rest", 100.0 * share)
            }
            Event::Counted(size) => {
                self.summary += &format!(
                    "\ntrained on {} with {}",
                    counted(size.sentences, "sentence"),
                    counted(size.tokens, "token")
                );
                return;
            }
            Event::Examples { .. } => return,
            Event::Tuning(progress) => describe(progress),
        };
        self.bar.suspend(|| note(message));
    }

    fn stage(&mut self, name: &'static str, lines: Option<usize>, done: Option<f64>) {
        let mut message = lines.map_or(name.into(), |lines| format!("{name}, {lines} lines so far"));
        if let Some(done) = done.filter(|&done| done > 0.0 && self.started.elapsed() >= FIRST_ESTIMATE) {
            let left = self.started.elapsed().mul_f64((1.0 - done).max(0.0) / done);
            message += &format!(" ({:.0}% done, about {} left)", 100.0 * done, HumanDuration(left));
            self.bar.set_position((done * STEPS) as u64);
        }
        if self.bar.is_hidden() && (name != self.logged.0 || self.logged.1.elapsed() >= LOG_INTERVAL) {
            self.logged = (name, Instant::now());
            note(&message);
        }
        self.bar.set_message(message);
    }

    /// Fails if the model lacks text that could not be read.
    pub fn finish(self, model: &Path) -> Result<()> {
        self.bar.finish_and_clear();
        note(format!("{}\nwrote {} in {:.1} s", self.summary, model.display(), self.started.elapsed().as_secs_f64()));
        self.omissions.check()
    }
}

fn size(sentences: usize, documents: usize) -> String {
    format!("{} in {}", counted(sentences, "sentence"), counted(documents, "document"))
}

pub fn describe(progress: tune::Progress) -> String {
    let (tune::Progress::Decoded(round) | tune::Progress::Kept(round)) = progress;
    let kept = if matches!(progress, tune::Progress::Kept(_)) { "keeping " } else { "" };
    format!("{}: {kept}round {}: BLEU {:.2}", round.task.name(), round.number, round.bleu)
}
