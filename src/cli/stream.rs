//! Answers lines as they arrive, on all threads and in order.

use std::sync::Mutex;

use rayon::prelude::*;
use unstem::input::Source;
use unstem::{Error, Result};

use super::output::Output;

/// Calls `answer` with a worker, a line's number and the line, and then `emit` with each result in order. A batch is
/// whatever has arrived, and the output is flushed after each, so a program can write a line and wait for its answer.
pub fn stream<W: Send, T: Send>(
    source: &mut Source,
    new_worker: impl Fn() -> W + Sync,
    answer: impl Fn(&mut W, usize, &str) -> T + Sync,
    emit: impl FnMut(&mut Output, T) -> Result<()>,
) -> Result<()> {
    stream_past_faults(source, new_worker, answer, |_, error| Err(error), emit)
}

/// As [`stream`], but `bad_line` answers a line that cannot be read.
pub fn stream_past_faults<W: Send, T: Send>(
    source: &mut Source,
    new_worker: impl Fn() -> W + Sync,
    answer: impl Fn(&mut W, usize, &str) -> T + Sync,
    bad_line: impl Fn(usize, Error) -> Result<T>,
    mut emit: impl FnMut(&mut Output, T) -> Result<()>,
) -> Result<()> {
    const BATCH_LINES: usize = 512;
    let mut output = Output::stdout();
    let idle = Mutex::new(Vec::new());
    let with_idle = || idle.lock().expect("no worker panics");
    while let Some(block) = source.next_block().transpose() {
        if let Err(error @ Error::Line { line, .. }) = block {
            emit(&mut output, bad_line(line, error)?)?;
            output.flush()?;
            continue;
        }
        let block = block?;
        for batch in block.lines().collect::<Vec<_>>().chunks(BATCH_LINES) {
            let answers = batch.par_iter().map(|&(number, line)| {
                let worker = with_idle().pop();
                let mut worker = worker.unwrap_or_else(|| Box::new(new_worker()));
                let answer = answer(&mut worker, number, line);
                with_idle().push(worker);
                answer
            });
            answers.collect::<Vec<_>>().into_iter().try_for_each(|answer| emit(&mut output, answer))?;
            output.flush()?;
        }
    }
    output.finish()
}
