//! The live line on a terminal.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Console;
use crate::engine::judge::Event;
use crate::model::text::visible;
use crate::render::paint::{BAD, paint, plain};

/// Clears itself when dropped. Off a terminal it does nothing.
pub struct Progress {
    bar: Option<ProgressBar>,
    failures: AtomicUsize,
    coloured: bool,
}

impl Progress {
    pub fn new(console: &Console, steps: usize) -> Self {
        Self::with(console, Some(steps))
    }

    /// For work of unknown length.
    pub fn spinner(console: &Console) -> Self {
        Self::with(console, None)
    }

    fn with(console: &Console, steps: Option<usize>) -> Self {
        let coloured =
            anstream::AutoStream::choice(&std::io::stderr()) != anstream::ColorChoice::Never;
        let bar = console.shows_progress().then(|| {
            let bar = match (steps, coloured) {
                (None, _) => "",
                (_, true) => "{bar:24.green/dim} {pos}/{len} ",
                (_, false) => "{bar:24} {pos}/{len} ",
            };
            let template = format!("{{spinner}} {bar}{{prefix}}{{wide_msg}}");
            let style =
                ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_bar());
            let bar =
                ProgressBar::new(steps.unwrap_or(0) as u64).with_style(style.progress_chars("━╸─"));
            bar.enable_steady_tick(Duration::from_millis(80));
            bar
        });
        Self { bar, failures: 0.into(), coloured }
    }

    pub fn working_on(&self, what: impl FnOnce() -> String) {
        if let Some(bar) = &self.bar {
            bar.set_message(visible(what()));
        }
    }

    /// For printing something while it shows.
    pub fn around(&self, print: impl FnOnce()) {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Does `work`, and meanwhile keeps showing what `status` says.
    pub fn while_showing<T: Send>(
        &self,
        status: impl Fn() -> String,
        work: impl FnOnce() -> T + Send,
    ) -> T {
        let (done, waiting) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let worker = scope.spawn(move || (work(), done).0);
            while waiting.recv_timeout(Duration::from_millis(80))
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                self.working_on(&status);
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    pub fn follow(&self, event: &Event) {
        match event {
            Event::Started { job, case } => {
                self.working_on(|| format!("{} on {case}", job.submission.name))
            }
            Event::Finished(case) => self.step(case.verdict.is_failure()),
        }
    }

    pub fn step(&self, failed: bool) {
        let Some(bar) = &self.bar else { return };
        if failed {
            let note =
                paint(BAD, format_args!("{} failed ", self.failures.fetch_add(1, Relaxed) + 1));
            bar.set_prefix(if self.coloured { note } else { plain(&note) });
        }
        bar.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
