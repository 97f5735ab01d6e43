//! A model, with the workers that use it.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use unstem::cli::Output;
use unstem::{Error, Result};

use crate::workers::Workers;
use crate::{compress, decode, job, summarize};

pub type Shared = Arc<unstem::model::Model>;

#[pyclass(frozen, module = "unstem._native")]
pub struct Model {
    pub shared: Shared,
    pub decoders: Workers<decode::Search, decode::Worker>,
    pub compressors: Workers<(), compress::Worker>,
    pub summarizers: Workers<summarize::Options, summarize::Worker>,
}

impl From<unstem::model::Model> for Model {
    fn from(model: unstem::model::Model) -> Self {
        Self {
            shared: model.into(),
            decoders: Workers::default(),
            compressors: Workers::default(),
            summarizers: Workers::default(),
        }
    }
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn builtin(py: Python) -> PyResult<Self> {
        job::run(py, job::ONE_THREAD, |_| unstem::model::Model::builtin()).map(Self::from)
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        job::run(py, job::ONE_THREAD, move |_| unstem::model::Model::open(&path)).map(Self::from)
    }

    #[staticmethod]
    fn from_bytes(py: Python, bytes: &[u8]) -> PyResult<Self> {
        let bytes = bytes.to_vec();
        job::run(py, job::ONE_THREAD, move |_| unstem::model::Model::from_bytes(bytes)).map(Self::from)
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let model = self.shared.clone();
        let bytes = job::run(py, job::ONE_THREAD, move |_| to_bytes(&model))?;
        Ok(PyBytes::new(py, &bytes))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let model = self.shared.clone();
        job::run(py, job::ONE_THREAD, move |_| Output::write_file(&path, |writer| model.write(writer)))
    }

    fn describe(&self, py: Python) -> PyResult<String> {
        let model = self.shared.clone();
        job::run(py, job::ONE_THREAD, move |_| serde_json::to_string(&model.describe()?).map_err(Error::invalid))
    }
}

pub fn to_bytes(model: &unstem::model::Model) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    model.write(&mut bytes).map_err(Error::invalid)?;
    Ok(bytes)
}
