//! The live line on a terminal, which follows the events of one stage.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::model::{Event, Message, Subject};
use crate::render::counterexample::extent;
use crate::render::paint::{BAD, paint, plain};
use crate::render::words;

/// Clears itself when dropped.
pub struct Progress {
    bar: ProgressBar,
    failures: usize,
    coloured: bool,
}

impl Progress {
    pub fn new(cases: Option<usize>) -> Self {
        let coloured =
            anstream::AutoStream::choice(&std::io::stderr()) != anstream::ColorChoice::Never;
        let bar = match (cases, coloured) {
            (None, _) => "",
            (_, true) => "{bar:24.green/dim} {pos}/{len} ",
            (_, false) => "{bar:24} {pos}/{len} ",
        };
        let template = format!("{{spinner}} {bar}{{prefix}}{{wide_msg}}");
        let style = ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_bar());
        let bar =
            ProgressBar::new(cases.unwrap_or(0) as u64).with_style(style.progress_chars("━╸─"));
        bar.enable_steady_tick(Duration::from_millis(80));
        Self { bar, failures: 0, coloured }
    }

    /// For printing something while it shows.
    pub fn around(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    pub fn follow(&mut self, event: Event) {
        let name = |mut subject: Subject| subject.students.pop().unwrap_or(subject.submission);
        let doing = match event {
            Event::Progress { message } => message,
            Event::BuildStarted(subject) => message!("building", name = name(subject)),
            Event::CaseStarted { subject, case } => {
                message!("running-on", case, name = name(subject))
            }
            Event::CaseFinished { verdict, .. } => return self.step(verdict.is_failure()),
            Event::CaseMade { case, .. } => {
                self.step(false);
                Message::text(case)
            }
            Event::Searched { inputs, elapsed_ms } => {
                message!("inputs-tried", inputs, seconds = elapsed_ms / 1000)
            }
            Event::FailingInput { verdict, lines, bytes } => {
                message!("shrinking", verdict, extent = extent((lines, bytes)))
            }
            _ => return,
        };
        self.bar.set_message(words::line(&doing));
    }

    fn step(&mut self, failed: bool) {
        if failed {
            self.failures += 1;
            let note = paint(BAD, say!("failures-so-far", failures = self.failures) + " ");
            self.bar.set_prefix(if self.coloured { note } else { plain(&note) });
        }
        self.bar.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
