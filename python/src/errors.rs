//! The library's errors as ordinary exceptions.

use clap::ValueEnum;
use pyo3::PyErr;
use pyo3::exceptions::{PyOSError, PyValueError};
use unstem::{Error, Result};

pub fn exception(error: Error) -> PyErr {
    match &error {
        // Python picks the subclass, such as FileNotFoundError, by the number.
        Error::Io { file, source } if let Some(number) = source.raw_os_error() => {
            let reason = source.to_string().replace(&format!(" (os error {number})"), "");
            PyOSError::new_err((number, reason, file.clone()))
        }
        Error::Io { .. } => PyOSError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// The value that the command line knows by this name.
pub fn choice<T: ValueEnum>(option: &str, name: &str) -> Result<T> {
    T::from_str(name, false).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<_> = values.map(|value| value.get_name().to_owned()).collect();
        Error::invalid(format!("{option} is {name:?}; it must be one of {}", names.join(", ")))
    })
}

/// Says which item of a batch an error is about, unless it names its own place.
pub fn about(item: impl std::fmt::Display) -> impl FnOnce(Error) -> Error {
    move |error| match error {
        Error::Invalid(problem) => Error::invalid(format!("{item}: {problem}")),
        other => other,
    }
}
