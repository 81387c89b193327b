//! Shows and saves the failing input that `stress` has found.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::Console;
use crate::engine::stress::search::Find;
use crate::model::text::visible_lines;
use crate::model::units::count;
use crate::model::{Problem, Verdict};
use crate::render::detail;
use crate::render::paint::{BOLD, DIM, keep_start, paint};
use crate::render::terminal::Verbosity;
use crate::system::files::atomic;

const INPUT_LINES: usize = 60;

pub fn extent(input: &[u8]) -> String {
    format!(
        "{} ({})",
        count(input.split_inclusive(|&byte| byte == b'\n').count(), "line"),
        count(input.len(), "byte")
    )
}

/// The input stands bare, ready to be pasted into a debugger.
pub fn counterexample(find: &Find, problem: &Problem, console: &Console) -> String {
    let (record, view) = (&find.record, console.view);
    let most = if view.verbosity == Verbosity::Verbose { usize::MAX } else { INPUT_LINES };
    let block = |bytes: &[u8], most: usize| {
        let lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
        let shown = lines.iter().take(most).map(|line| {
            let start = &line[..crate::model::text::char_start(line, most.saturating_mul(20))];
            keep_start(visible_lines(start).trim_end_matches('\n'), most.saturating_mul(5)) + "\n"
        });
        let cut =
            lines.len() > most || lines.iter().any(|line| line.len() > most.saturating_mul(5));
        let rest = cut.then(|| {
            paint(
                DIM,
                format_args!("… cut short, from {}; -v or --save gives all\n", extent(bytes)),
            )
        });
        shown.chain(rest).collect::<String>()
    };
    let mut text = detail::headline(record, "");
    let _ = write!(text, "\n{}\n{}\n", paint(BOLD, "input"), block(&find.input, most));
    if record.verdict != Verdict::WrongAnswer {
        let _ = write!(text, "{}\n{}", paint(BOLD, "expected output"), block(&find.answer, 10));
    }
    if let Some(evidence) = &record.evidence {
        text += &detail::outputs(problem.comparison, evidence, view.text_columns());
        text += &detail::ladder(evidence, true);
    }
    text
}

/// Takes a name that is free, or that already holds this very case.
pub fn save(folder: &Path, seed: u32, find: &Find) -> std::io::Result<PathBuf> {
    for number in 1.. {
        let input = folder.join(if number == 1 {
            format!("stress-{seed}.in")
        } else {
            format!("stress-{seed}-{number}.in")
        });
        let answer = input.with_extension("out");
        let holds =
            |path: &Path, content: &[u8]| std::fs::read(path).is_ok_and(|bytes| bytes == content);
        if holds(&input, &find.input) && holds(&answer, &find.answer) {
            return Ok(input);
        }
        if [&input, &answer, &input.with_extension("ans")]
            .iter()
            .all(|path| path.symlink_metadata().is_err())
        {
            atomic::create(&answer, &find.answer[..])?;
            return atomic::create(&input, &find.input[..]).map(|()| input);
        }
    }
    unreachable!("there is always another number")
}
