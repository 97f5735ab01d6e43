//! Where results and messages go. `println!` is avoided because it panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use unstem::input::Id;
use unstem::report::{Format, page};
use unstem::store::is_stream;
use unstem::{Error, Result};

/// Writes a message to standard error.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// The `--format` of a command that can also write a page. Its results are written one by one, within a frame.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Presentation {
    /// One sentence a line, with a blank line between stories
    Text,
    /// JSON Lines
    Json,
    /// One page that works offline, and shows where each sentence came from
    Html,
}

impl From<Format> for Presentation {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Json => Self::Json,
        }
    }
}

impl Presentation {
    pub fn lines(self) -> Option<Format> {
        match self {
            Self::Text => Some(Format::Text),
            Self::Json => Some(Format::Json),
            Self::Html => None,
        }
    }

    pub fn opening(self, title: &str) -> String {
        self.lines().map_or_else(|| page::opening(title), |_| String::new())
    }

    pub fn separator(self) -> &'static str {
        self.lines().map_or("", Format::separator)
    }

    pub fn failure(self, id: &Id, error: &Error) -> String {
        self.lines().map_or_else(|| page::failure(id, error), |lines| lines.failure(id, error))
    }

    pub fn closing(self) -> &'static str {
        self.lines().map_or(page::CLOSING, |_| "")
    }
}

/// Standard output, or a file that appears only once it is [finished](Self::finish).
pub struct Output {
    name: String,
    writer: BufWriter<Destination>,
}

enum Destination {
    Stream(Box<dyn Write + Send>),
    File(Replacement),
}

impl Output {
    pub fn stdout() -> Self {
        Self::new("standard output".into(), Destination::Stream(Box::new(io::stdout())))
    }

    /// Opens a file, or standard output for `-`.
    pub fn create(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::stdout());
        }
        let destination = if is_stream(path) {
            std::fs::File::create(path).map(|file| Destination::Stream(Box::new(file)))
        } else {
            Replacement::open(resolved(path)).map(Destination::File)
        };
        Ok(Self::new(path.display().to_string(), destination.map_err(Error::io(path.display()))?))
    }

    pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut output = Self::create(path)?;
        output.write(write)?;
        output.finish()
    }

    fn new(name: String, destination: Destination) -> Self {
        Self { name, writer: BufWriter::with_capacity(1 << 16, destination) }
    }

    pub fn line(&mut self, line: impl Display) -> Result<()> {
        self.write(|writer| writeln!(writer, "{line}"))
    }

    /// Lends the writer, and names the file in any error.
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write(&mut self.writer).map_err(Error::io(&self.name))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.write(|writer| writer.flush())
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        match self.writer.into_parts().0 {
            Destination::File(file) => file.commit().map_err(Error::io(self.name)),
            Destination::Stream(_) => Ok(()),
        }
    }
}

/// A file's next content. On Linux it has no name until it is whole, so a killed run rarely leaves anything.
struct Replacement {
    file: AtomicWriteFile,
    /// Where it goes first. Its temporary names derive from this one, and so cannot be those of a user's files.
    staging: PathBuf,
    path: PathBuf,
}

impl Replacement {
    fn open(path: PathBuf) -> io::Result<Self> {
        let mark = format!("{}.unstem-new", path.file_name().unwrap_or_default().to_string_lossy());
        let (staging, folder) = (path.with_file_name(format!(".{mark}")), path.parent().unwrap_or(&path));
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.strip_prefix('.').is_some_and(|name| name.strip_prefix('.').unwrap_or(name).starts_with(&mark)) {
                // What a killed run left behind does no harm if it cannot be removed.
                let _ = std::fs::remove_file(entry.path());
            }
        }
        let file = AtomicWriteFile::open(&staging)?;
        if let Ok(old) = path.metadata() {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, staging, path })
    }

    fn commit(self) -> io::Result<()> {
        self.file.commit()?;
        std::fs::rename(&self.staging, &self.path)
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::File(replacement) => replacement.file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stream(stream) => stream.flush(),
            Self::File(replacement) => replacement.file.flush(),
        }
    }
}

/// Refuses outputs that would replace an input or each other.
pub fn check_distinct<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    // Where the system has this link, it leads to the file that the shell has opened for `<`.
    let input = |path: &PathBuf| resolved(if path == Path::new("-") { Path::new("/dev/stdin") } else { path });
    let mut taken: Vec<PathBuf> = inputs.into_iter().map(input).collect();
    for output in outputs.into_iter().filter(|output| !is_stream(output)) {
        let path = resolved(output);
        if taken.iter().any(|taken| *taken == path || path.exists() && path.starts_with(taken)) {
            let problem = "is also an input or another output of this command; choose another name";
            return Err(Error::invalid(format!("{} {problem}", output.display())));
        }
        taken.push(path);
    }
    Ok(())
}

/// The file that a path leads to, through links, whether or not it exists yet.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path)
}
