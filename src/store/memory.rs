//! Keeps a job within a limit of memory.
//!
//! An array that is large against the limit is a mapped temporary file. The work on such arrays reads and writes
//! them in order, but for one [window](Memory::windows) at a time, so little is lost when their pages leave memory.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Once, Weak};
use std::time::Duration;

use memmap2::MmapRaw;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::is_stream;
use crate::{Error, Result};

/// About this many arrays of the corpus's length are in use at once, with room for the rest.
const ARRAYS: usize = 20;
/// A window takes a share of the limit, unless it would then take too many passes to cover an array.
const WINDOWS_IN_LIMIT: usize = 6;
const MOST_WINDOWS: usize = 64;
const WATCH_INTERVAL: Duration = Duration::from_millis(4);

/// How much memory training may take, and where the rest goes. The limit is kept for as long as a clone of this lives.
#[derive(Clone)]
pub struct Memory(Arc<Budget>);

struct Budget {
    limit: usize,
    folder: PathBuf,
    mapped_files: Mutex<Vec<Weak<MmapRaw>>>,
    watcher: Once,
}

impl Default for Memory {
    fn default() -> Self {
        Self::new(None, std::env::temp_dir())
    }
}

impl Memory {
    /// Without a `limit` in bytes, it is what the machine or container has to spare. What does not fit goes to files
    /// in `folder`, which have no names and so are never left behind.
    pub fn new(limit: Option<usize>, folder: PathBuf) -> Self {
        let limit = limit.unwrap_or_else(spare_memory);
        Self(Arc::new(Budget { limit, folder, mapped_files: Mutex::default(), watcher: Once::new() }))
    }

    /// As [`Self::new`]. A `folder` that is given must be writable. Without one it is that of the `output` file, since
    /// the system's temporary folder is often held in memory.
    pub fn for_output(limit: Option<usize>, folder: Option<PathBuf>, output: &Path) -> Result<Self> {
        let beside =
            std::path::absolute(output).ok().filter(|_| !is_stream(output)).map(|path| path.with_file_name(""));
        let memory = Self::new(limit, folder.clone().or(beside).unwrap_or_else(std::env::temp_dir));
        folder.map(tempfile::tempfile_in).transpose().map_err(|error| memory.failure(error))?;
        Ok(memory)
    }

    pub(crate) fn unlimited() -> Self {
        Self::new(Some(usize::MAX), PathBuf::new())
    }

    /// Cuts the places of an array of `T` into ranges that each can be worked on in any order.
    pub(crate) fn windows<T>(&self, len: usize) -> impl Iterator<Item = Range<usize>> + use<T> {
        let width = self.window::<T>(len);
        (0..len).step_by(width).map(move |start| start..len.min(start + width))
    }

    pub(crate) fn window<T>(&self, len: usize) -> usize {
        (self.0.limit / WINDOWS_IN_LIMIT / size_of::<T>()).min(len).max(len.div_ceil(MOST_WINDOWS)).max(1)
    }

    /// Zeros, and the file that holds them if there is no room in memory.
    pub(super) fn map(&self, bytes: usize) -> io::Result<(Arc<MmapRaw>, Option<File>)> {
        if bytes <= self.0.limit / ARRAYS {
            return Ok((map_anonymous(bytes)?, None));
        }
        let file = tempfile::tempfile_in(&self.0.folder)?;
        file.set_len(bytes as u64)?;
        let map = Arc::new(MmapRaw::map_raw(&file)?);
        self.watch(&map);
        Ok((map, Some(file)))
    }

    pub(super) fn failure(&self, source: io::Error) -> Error {
        match source.kind() {
            io::ErrorKind::OutOfMemory => Error::invalid("out of memory; --memory sets a limit to keep to"),
            _ => Error::io(format!("a temporary file in {}", self.0.folder.display()))(source),
        }
    }

    /// Lets the pages of a mapped file go whenever the process nears the limit.
    pub(super) fn watch(&self, map: &Arc<MmapRaw>) {
        self.0.mapped_files().push(Arc::downgrade(map));
        let budget = Arc::downgrade(&self.0);
        self.0.watcher.call_once(|| drop(std::thread::spawn(move || keep_within(&budget))));
    }
}

impl Budget {
    fn mapped_files(&self) -> MutexGuard<'_, Vec<Weak<MmapRaw>>> {
        self.mapped_files.lock().expect("nothing panics with the lock")
    }
}

fn map_anonymous(bytes: usize) -> io::Result<Arc<MmapRaw>> {
    let map = memmap2::MmapMut::map_anon(bytes)?;
    // Large pages are a hint, which saves most page faults where it is taken.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(Arc::new(map.into()))
}

fn keep_within(budget: &Weak<Budget>) {
    const LEAST_ROOM: usize = 64 << 20;
    let Ok(mut system) = System::new() else { return };
    let mut resident = || this_process(&mut system).map_or(0, |process| process.memory() as usize);
    let mut lowest = resident();
    while let Some(budget) = budget.upgrade() {
        let now = resident();
        lowest = lowest.min(now);
        // However much else the process holds, the files need room for a window.
        if now > (budget.limit / 5 * 4).max(lowest + LEAST_ROOM.max(2 * (budget.limit / WINDOWS_IN_LIMIT))) {
            budget.mapped_files().retain(|map| map.upgrade().map(|map| release(&map)).is_some());
            lowest = resident();
        }
        drop(budget);
        std::thread::sleep(WATCH_INTERVAL);
    }
}

fn release(_map: &MmapRaw) {
    // SAFETY: the mapping is shared with its file, so every page reads the same when it is next touched.
    #[cfg(unix)]
    let _ = unsafe { _map.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
}

fn this_process(system: &mut System) -> Option<&sysinfo::Process> {
    let id = sysinfo::get_current_pid().ok()?;
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory);
    system.process(id)
}

fn spare_memory() -> usize {
    let Ok(mut system) = System::new() else { return usize::MAX };
    system.refresh_memory();
    let (machine, outer) = (system.available_memory(), system.cgroup_limits());
    let groups = [outer, this_process(&mut system).and_then(sysinfo::Process::cgroup_limits)];
    let spare = groups.into_iter().flatten().map(|group| group.total_memory.saturating_sub(group.rss));
    spare.chain([machine]).filter(|&bytes| bytes > 0).min().map_or(usize::MAX, |bytes| bytes as usize / 4 * 3)
}
