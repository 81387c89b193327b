//! What a program did on an input that has no answer.

use std::io;

use super::paint::{BOLD, DIM, NOTICE, paint};
use super::{Verbosity, View, detail, words};
use crate::engine::judge::data;
use crate::engine::unanswered::Tried;
use crate::model::{Verdict, compare, visible};

const INPUT_LINES: u64 = 10;
const OUTPUT_LINES: u64 = 40;
const MOST_LINES: u64 = 100_000;

/// Its time and memory, and what went wrong if anything did.
pub fn ending(tried: &Tried) -> String {
    let (record, usage) = (&tried.record, tried.record.usage.unwrap_or_default());
    let usage = message!("time-and-memory", cpu = usage.cpu, memory = usage.memory);
    detail::whole_stderr(record)
        + &match record.verdict {
            Verdict::Accepted => {
                paint(DIM, say!("ran-to-its-end", usage, is_silent = tried.output.length() == 0))
                    + "\n"
            }
            _ => format!("{}  {}\n", detail::headline(record, ""), paint(DIM, words::line(&usage))),
        }
}

/// For `run`, which shows the input and the output too.
pub fn case(tried: &Tried, view: View) -> io::Result<String> {
    let name = paint(BOLD, visible(&tried.record.name));
    let heading = say!("unanswered-case", name, submission = visible(&tried.submission));
    let mut text = format!("{} {heading}\n", paint(NOTICE.bold(), '?'));
    let lines = if view.verbosity == Verbosity::Verbose { MOST_LINES } else { OUTPUT_LINES };
    let parts = [
        (say!("heading-input"), compare::head(data::open(&tried.input, false)?, INPUT_LINES)?),
        (say!("heading-output"), compare::head(tried.output.reader(), lines)?),
    ];
    for (heading, excerpt) in parts {
        text += &format!(
            "  {}\n{}",
            paint(BOLD, heading),
            detail::excerpt(&excerpt, view.text_columns())
        );
    }
    Ok(text + &ending(tried))
}
