//! Runs long work without the GIL, while the calling thread listens for Ctrl-C.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use pyo3::prelude::*;
use unstem::{Error, Result};

use crate::errors::exception;

const LISTEN_INTERVAL: Duration = Duration::from_millis(50);

/// `None` is all cores.
pub type Threads = Option<NonZeroUsize>;
pub const ONE_THREAD: Threads = Some(NonZeroUsize::MIN);

/// The work's line to the thread that waits for it.
pub struct Caller<News> {
    has_left: Arc<AtomicBool>,
    /// `None` says that the work has ended.
    news: Sender<Option<News>>,
}

impl<News> Caller<News> {
    /// Fails once nobody waits for the result, so that the work stops.
    pub fn check(&self) -> Result<()> {
        if self.has_left.load(Ordering::Relaxed) { Err(Error::invalid("interrupted")) } else { Ok(()) }
    }

    pub fn tell(&self, news: News) -> Result<()> {
        self.news.send(Some(news)).map_err(Error::invalid)
    }
}

pub fn run<T: Send + 'static>(
    py: Python,
    threads: Threads,
    work: impl FnOnce(&Caller<()>) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    run_telling(py, threads, work, Ok)
}

/// Passes what the work tells to `hear`, on the calling thread. If that or a signal handler raises, this returns at
/// once, and the work stops when it next checks.
pub fn run_telling<T: Send + 'static, News: Send + 'static>(
    py: Python,
    threads: Threads,
    work: impl FnOnce(&Caller<News>) -> Result<T> + Send + 'static,
    mut hear: impl FnMut(News) -> PyResult<()>,
) -> PyResult<T> {
    // A pool that outlived the call would have no threads after a fork, and the child would wait for them for ever.
    let mut started = Vec::new();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, NonZeroUsize::get))
        .spawn_handler(|thread| std::thread::Builder::new().spawn(|| thread.run()).map(|handle| started.push(handle)));
    let pool = pool.build().map_err(|error| exception(Error::invalid(error)))?;
    let (has_left, (news, mut inbox), (result, outcome)) = (Arc::<AtomicBool>::default(), channel(), channel());
    let caller = Caller { has_left: has_left.clone(), news };
    pool.spawn(move || {
        // Sending fails only if the caller has left.
        let _ = result.send(catch_unwind(AssertUnwindSafe(|| work(&caller))));
        let _ = caller.news.send(None);
    });
    loop {
        let inbox = &mut inbox;
        let heard = match py.detach(move || inbox.recv_timeout(LISTEN_INTERVAL)) {
            Ok(None) => break,
            Ok(Some(news)) => hear(news),
            Err(_) => Ok(()),
        };
        heard.and_then(|()| py.check_signals()).inspect_err(|_| has_left.store(true, Ordering::Relaxed))?;
    }
    // A thread that is still ending may hold a lock of the allocator, which a forked child would never get.
    drop(pool);
    py.detach(|| started.into_iter().try_for_each(JoinHandle::join)).expect("the work's panic is caught");
    let outcome = outcome.recv().expect("the result is sent before the end");
    outcome.unwrap_or_else(|panic| resume_unwind(panic)).map_err(exception)
}
