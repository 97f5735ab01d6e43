//! `--report`, which `train` and `tune` share.

use std::path::{Path, PathBuf};

use unstem::model::Model;
use unstem::report::TrainingPage;
use unstem::train::Event;
use unstem::{Error, Result, decode};

use super::output::{Output, check_distinct, note};

#[derive(clap::Args)]
pub struct ReportArgs {
    /// Also write a web page with the tuning curve, the weights, the sizes and sample reconstructions
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

pub struct Report {
    destination: Option<(PathBuf, Output)>,
    page: TrainingPage,
}

impl ReportArgs {
    /// Fails at once if the page could not be written, or would replace an input or the `model` that is written.
    pub fn open<'a>(&'a self, inputs: impl Iterator<Item = &'a PathBuf>, model: &'a PathBuf) -> Result<Report> {
        if self.report.as_ref() == Some(model) {
            return Err(Error::invalid(format!("the report and the model cannot both go to {}", model.display())));
        }
        check_distinct(inputs.chain([model]), &self.report)?;
        let open = |path: &PathBuf| Output::create(path).map(|output| (path.clone(), output));
        Ok(Report { destination: self.report.as_ref().map(open).transpose()?, page: TrainingPage::default() })
    }
}

impl Report {
    pub fn is_wanted(&self) -> bool {
        self.destination.is_some()
    }

    pub fn note(&mut self, event: &Event) {
        self.page.note(event);
    }

    pub fn finish(self, model: &Model, name: &Path, decoding: decode::Settings) -> Result<()> {
        let Some((path, mut output)) = self.destination else { return Ok(()) };
        let html = self.page.html(&format!("Report on {}", name.display()), model, decoding)?;
        output.write(|writer| writer.write_all(html.as_bytes()))?;
        output.finish()?;
        note(format!("wrote {}", path.display()));
        Ok(())
    }
}
