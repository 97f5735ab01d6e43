//! The library's one error type.

use std::fmt::Display;
use std::io;

/// What every function that can fail returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Its message names the file and line where there are any, and is fit to show to a user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    /// A file or stream that cannot be opened, read or written.
    #[error("{file}: {source}")]
    Io { file: String, source: io::Error },

    /// A line of an input that cannot be understood.
    #[error("{file}, line {line}: {problem}")]
    Line { file: String, line: usize, problem: String },

    /// An input or setting that cannot be used as a whole.
    #[error("{0}")]
    Invalid(String),

    /// Two files that should have a line for each other's lines.
    #[error("{first} has {first_lines} lines but {second} has {second_lines}; they must pair up line by line")]
    NotParallel { first: String, first_lines: usize, second: String, second_lines: usize },

    /// A file that does not start as a model does.
    #[error("{file} is not an unstem model")]
    ForeignModel { file: String },

    /// A model that is shorter than its header says, as after a broken download.
    #[error("{file} is truncated: it has {found} bytes of {expected}")]
    TruncatedModel { file: String, found: u64, expected: u64 },

    /// A model in a later version of the format.
    #[error("{file} is newer than this program (format {found}; it reads up to {supported}); upgrade unstem")]
    NewerModel { file: String, found: u32, supported: u32 },

    /// A model that fails a checksum, or whose tables do not fit together.
    #[error("{file} is damaged: {problem}")]
    DamagedModel { file: String, problem: String },
}

impl Error {
    /// For `map_err`: names the file that an I/O error came from.
    pub fn io(file: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { file: file.to_string(), source }
    }

    /// An [`Error::Line`]. Lines count from 1.
    pub fn line(file: impl Display, line: usize, problem: impl Display) -> Self {
        Self::Line { file: file.to_string(), line, problem: problem.to_string() }
    }

    /// Blames a line for an [`Error::Invalid`]. Other errors know their own place.
    pub(crate) fn at_line(self, file: &str, line: usize) -> Self {
        match self {
            Self::Invalid(problem) => Self::line(file, line, problem),
            other => other,
        }
    }

    /// An [`Error::Invalid`].
    pub fn invalid(problem: impl Display) -> Self {
        Self::Invalid(problem.to_string())
    }
}
