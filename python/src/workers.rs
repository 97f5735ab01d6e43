//! Keeps decoders and their like, with their buffers, from one call to the next.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};

use pyo3::prelude::*;
use unstem::Result;

use crate::errors::{about, exception};
use crate::job::{self, Threads};

const MOST_IDLE: usize = 32;
/// A line this short takes too little time to need Ctrl-C, or to repay a thread.
const SHORT_LINE_BYTES: usize = 1000;

/// Idle workers, each with the options that it was made for.
pub struct Workers<Options, Worker>(Mutex<Vec<(Options, Worker)>>);

impl<Options, Worker> Default for Workers<Options, Worker> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Options: Clone + PartialEq + Send + Sync + 'static, Worker: Send + 'static> Workers<Options, Worker> {
    /// Answers each item, in order. The error is that of the first item that fails, which it calls a `noun`.
    pub fn each<Item: Send + Sync + 'static, T: Send + 'static>(
        &self,
        py: Python,
        options: Options,
        (noun, items): (&'static str, Vec<Item>),
        threads: Threads,
        new_worker: impl Fn(&Options) -> Result<Worker> + Send + Sync + 'static,
        answer: impl Fn(&mut Worker, &Item) -> Result<T> + Send + Sync + 'static,
    ) -> PyResult<Vec<T>> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = threads.map_or_else(cores, NonZeroUsize::get).min(items.len()).max(1);
        let idle = Mutex::new((0..threads).map_while(|_| self.take(py, &options)).collect::<Vec<_>>());
        let wanted = options.clone();
        let (answers, workers) = job::run(py, NonZeroUsize::new(threads), move |caller| {
            let next = AtomicUsize::new(0);
            let shares = rayon::broadcast(|_| {
                let worker = idle.lock().expect("popping cannot panic").pop();
                let (mut worker, mut answers) = (worker.map_or_else(|| new_worker(&wanted), Ok)?, Vec::new());
                while let at = next.fetch_add(1, Ordering::Relaxed)
                    && let Some(item) = items.get(at)
                {
                    caller.check()?;
                    answers.push((
                        at,
                        answer(&mut worker, item).inspect_err(|_| next.store(items.len(), Ordering::Relaxed)),
                    ));
                }
                Ok((answers, worker))
            });
            let (answers, workers): (Vec<_>, Vec<_>) = shares.into_iter().collect::<Result<_>>()?;
            let mut answers: Vec<_> = answers.into_iter().flatten().collect();
            answers.sort_by_key(|&(at, _)| at);
            let placed = |(at, answer): (usize, Result<T>)| match items.len() {
                1 => answer,
                _ => answer.map_err(about(format_args!("the {noun} at index {at}"))),
            };
            Ok((answers.into_iter().map(placed).collect::<Result<Vec<_>>>(), workers))
        })?;
        workers.into_iter().for_each(|worker| self.put(py, options.clone(), worker));
        answers.map_err(exception)
    }

    /// As [`each`](Self::each), but one short line is answered on the calling thread. `answer` must not use rayon.
    pub fn each_line<T: Send + 'static>(
        &self,
        py: Python,
        options: Options,
        lines: Vec<String>,
        threads: Threads,
        new_worker: impl Fn(&Options) -> Result<Worker> + Send + Sync + 'static,
        answer: impl Fn(&mut Worker, &String) -> Result<T> + Send + Sync + 'static,
    ) -> PyResult<Vec<T>> {
        if let [line] = &lines[..]
            && line.len() <= SHORT_LINE_BYTES
            && let Some(mut worker) = self.take(py, &options)
        {
            let answer = py.detach(|| answer(&mut worker, line));
            self.put(py, options, worker);
            return answer.map(|answer| vec![answer]).map_err(exception);
        }
        self.each(py, options, ("line", lines), threads, new_worker, answer)
    }

    fn take(&self, py: Python, options: &Options) -> Option<Worker> {
        let mut idle = self.idle(py);
        idle.iter().rposition(|(own, _)| own == options).map(|at| idle.remove(at).1)
    }

    fn put(&self, py: Python, options: Options, worker: Worker) {
        let mut idle = self.idle(py);
        if idle.len() == MOST_IDLE {
            idle.remove(0);
        }
        idle.push((options, worker));
    }

    /// Locked only under the GIL, which a fork needs too, so a child never finds it locked.
    fn idle(&self, _gil: Python) -> MutexGuard<'_, Vec<(Options, Worker)>> {
        self.0.lock().expect("nothing panics under the lock")
    }
}
