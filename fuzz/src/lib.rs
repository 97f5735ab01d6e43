//! What the fuzz targets share.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::LazyLock;

use unstem::decode::{Decoder, Settings};
use unstem::input::{Layout, Source};
use unstem::model::Model;
use unstem::text::Analyzer;
use unstem::train::{Dev, FeatureSet, Text, Training, train};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

pub static TINY_MODEL: LazyLock<Model> =
    LazyLock::new(|| train_basic(Analyzer::english().with_stopwords("the on of and not"), tiny_text()).unwrap());

pub fn tiny_text() -> Text {
    let texts = ["The dam held on Monday.\nRain fell on the town of Esk.", "\"The dams hold,\" NATO said."];
    Text::Documents { texts: texts.map(String::from).into(), layout: Layout::Lines }
}

pub fn train_basic(analyzer: Analyzer, text: Text) -> unstem::Result<Model> {
    let training = Training { analyzer, features: FeatureSet::Basic, dev: Dev::None, order: 3, ..Training::default() };
    train(&[text], training, &mut |_| Ok(()))
}

pub fn source(name: &str, bytes: &[u8]) -> unstem::Result<Source> {
    Source::new(name, Cursor::new(bytes.to_vec()))
}

/// For parsers that take a path.
pub fn file(name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

/// A model that has loaded must decode, or say why not.
pub fn exercise(model: &Model) {
    let _ = model.describe();
    for line in ["dam held mondai", "Rain fell Zorb town"] {
        let _ = Decoder::new(model, Settings::default()).nbest(line, None, 2);
    }
}
