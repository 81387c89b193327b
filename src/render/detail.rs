//! One failed case in full: what happened, the input, the diff and the end of stderr.

use std::fmt::Write;

use anstyle::Style;

use super::diff::{gutter, unified};
use super::line::show;
use super::locale::for_programs;
use super::paint::{self, BAD, BOLD, DIM, GOOD, NOTICE, keep_start, paint};
use super::{Verbosity, View, reworded, words};
use crate::engine::session::LogText;
use crate::model::text::is_continuation;
use crate::model::{
    BuildRecord, CaseRecord, Clip, Comparison, Drawing, Evidence, Excerpt, Given, Message, Record,
    Verdict, command_line, some_of, visible, visible_lines,
};

const STDERR_LINES: usize = 10;
const COMPILER_LINES: usize = 25;

/// The first failure of each kind, then further ones up to `wanted` in all, in case order.
pub fn worth_showing(record: &Record, wanted: usize) -> Vec<&CaseRecord> {
    let failures = record.cases.iter().filter(|case| case.verdict.is_failure());
    let mut kinds: Vec<_> = failures.clone().map(|case| case.verdict).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let mut spare = wanted.saturating_sub(kinds.len());
    let mut chosen = Vec::new();
    for case in failures {
        if kinds.contains(&case.verdict) {
            kinds.retain(|&kind| kind != case.verdict);
            chosen.push(case);
        } else if spare > 0 {
            spare -= 1;
            chosen.push(case);
        }
    }
    chosen
}

/// `whose` names the submission, where there are several.
pub fn failure(comparison: Comparison, case: &CaseRecord, whose: &str, columns: usize) -> String {
    let of = if whose.is_empty() {
        String::new()
    } else {
        say!("with-submission", name = paint(BOLD, visible(whose)))
    };
    let text = headline(case, &format!(" {}{of}", paint(BOLD, visible(&case.name))));
    let Some(evidence) = &case.evidence else {
        return text + &given(case) + &reworded::text(&case.outputs);
    };
    let input = format!("  {}\n{}", paint(BOLD, say!("heading-input")), inputs(evidence, columns));
    let outputs = outputs(comparison, &without_stderr_of(case, evidence), columns);
    text + &input
        + &outputs
        + &whole_stderr(case)
        + &remarks(case, columns)
        + &drawing(evidence, false)
}

/// The start of stdin, and then of all else that the program was given.
fn inputs(evidence: &Evidence, columns: usize) -> String {
    let mut text = excerpt(&evidence.input, columns);
    if !evidence.arguments.is_empty() {
        let line = visible(command_line::join(&evidence.arguments));
        let _ = writeln!(
            text,
            "  {}\n    {} {line}",
            paint(BOLD, say!("heading-arguments")),
            gutter(None, 2)
        );
    }
    for (name, start) in &evidence.files {
        let heading = paint(BOLD, say!("heading-given-file", name = visible(name)));
        let _ = write!(text, "  {heading}\n{}", excerpt(start, columns));
    }
    text
}

/// A case's arguments and the names of its files, a line each.
pub fn given(case: &CaseRecord) -> String {
    let Some(Given { arguments, files }) = case.given.as_deref() else { return String::new() };
    let lines = [
        (!arguments.is_empty())
            .then(|| message!("given-arguments", line = command_line::join(arguments))),
        (!files.is_empty()).then(|| message!("given-files", files = some_of(files))),
    ];
    lines.iter().flatten().map(|line| format!("  {}\n", words::line(line))).collect()
}

/// The verdict with `subject` after it, the message and any hint.
pub fn headline(case: &CaseRecord, subject: &str) -> String {
    let (name, message) = (words::line(&case.verdict.name()), words::line_or_blank(&case.message));
    let mut text = format!("{}{subject}: {name}\n  {message}\n", paint::verdict(case.verdict, 0));
    text += &hint(&case.hint);
    if case.rerun {
        let _ = writeln!(text, "  {}", paint(DIM, say!("second-run")));
    }
    text
}

/// The diff, and what the program said on stderr.
pub fn outputs(comparison: Comparison, evidence: &Evidence, columns: usize) -> String {
    let diff = evidence.mismatch.as_ref().map(|mismatch| {
        let legend = format!(
            "{} {}",
            paint(GOOD, format_args!("- {}", say!("expected"))),
            paint(BAD, format_args!("+ {}", say!("actual")))
        );
        let (heading, comparison) = match &evidence.mismatched_file {
            Some(name) => {
                (say!("heading-written-file", name = visible(name)), comparison.for_files())
            }
            None if comparison.is_json => (say!("heading-result"), comparison),
            None => (say!("heading-output"), comparison),
        };
        format!("  {}  {legend}\n{}", paint(BOLD, heading), unified(mismatch, comparison, columns))
    });
    let texts = evidence.texts.iter().map(|(heading, text)| {
        format!("  {}\n{}", paint(BOLD, words::line(heading)), excerpt(text, columns))
    });
    diff.into_iter().chain(texts).collect::<String>() + &stderr(&evidence.stderr, columns)
}

pub fn remarks(case: &CaseRecord, columns: usize) -> String {
    let Some(remarks) = &case.remarks else { return String::new() };
    let lines: String = visible_lines(remarks.trim())
        .lines()
        .take(COMPILER_LINES)
        .map(|line| format!("    {} {}\n", gutter(None, 2), keep_start(line, 3 * columns)))
        .collect();
    format!("  {}\n{lines}", paint(BOLD, say!("heading-checker-said")))
}

/// The input drawn, if it can be; a tall one only if `any_size`.
pub fn drawing(evidence: &Evidence, any_size: bool) -> String {
    let drawing = drawn(evidence).filter(|drawing| any_size || drawing.is_small);
    let show = |drawing: Drawing| {
        format!("  {}\n{}", paint(BOLD, words::line(&drawing.title)), paint::toned(&drawing.text))
    };
    drawing.map(show).unwrap_or_default()
}

fn drawn(evidence: &Evidence) -> Option<Drawing> {
    let (drawer, input) = evidence.drawable.as_ref()?;
    drawer.draw(input, true, words::line).ok()
}

/// How the result log words what it keeps.
pub const LOG_TEXT: LogText = LogText {
    sentence: words::english,
    input: |evidence| for_programs(|| stored_input(evidence)),
    outputs: |comparison, case, evidence| {
        for_programs(|| {
            // A student is shown nothing of a result that has a judge error.
            let said = (case.verdict == Verdict::JudgeError).then(|| remarks(case, 100));
            paint::plain(&(said.unwrap_or_default() + &outputs(comparison, evidence, 100)))
        })
    },
};

/// The start of the input, and its drawing as SVG.
pub fn stored_input(evidence: &Evidence) -> (String, Option<String>) {
    (paint::plain(&inputs(evidence, 100)), drawn(evidence).map(|drawing| drawing.svg))
}

fn hint(hint: &Option<Message>) -> String {
    let label = || paint(NOTICE.bold(), say!("label-hint"));
    hint.iter().map(|hint| format!("  {} {}\n", label(), words::line(hint))).collect()
}

/// Why a build failed. For one that did not, its commands and warnings, and only if verbose.
pub fn build(build: &BuildRecord, whose: &str, view: View) -> String {
    let verbose = view.verbosity == Verbosity::Verbose;
    let whose = paint(BOLD, visible(whose));
    let mut text = match &build.failure {
        Some((verdict, message)) => {
            format!("{} {whose}: {}\n", paint::verdict(*verdict, 0), words::line(message))
        }
        None if verbose && build.language.is_some() => format!("{whose}: {}\n", build.toolchain),
        None => return String::new(),
    };
    text += &hint(&build.hint);
    for command in build.commands.iter().filter(|_| verbose) {
        let _ = writeln!(text, "  {}", paint(DIM, format_args!("$ {command}")));
    }
    let (lines, most) =
        (build.output.lines().count(), if verbose { usize::MAX } else { COMPILER_LINES });
    for line in build.output.lines().take(most) {
        let line = keep_start(line, 3 * view.text_columns());
        let line = if line.contains("error") { paint(BAD, line) } else { line };
        let _ = writeln!(text, "  {} {line}", paint(DIM, '│'));
    }
    if lines > most {
        let _ = writeln!(
            text,
            "  {}",
            paint(DIM, say!("more-lines-hidden", more_lines = lines - most))
        );
    }
    text
}

pub fn excerpt(excerpt: &Excerpt, columns: usize) -> String {
    let mut text = String::new();
    for line in &excerpt.lines {
        let shown = show(line, None, Style::new(), columns.saturating_sub(9));
        let _ = writeln!(text, "    {} {}", gutter(Some(line.number), 2), shown.painted);
    }
    let note = match excerpt.lines_after {
        0 if excerpt.lines.is_empty() => say!("empty"),
        0 => return text,
        lines => say!("more-lines", more_lines = lines),
    };
    text + &format!("    {}\n", paint(DIM, note))
}

fn stderr(clip: &Clip, columns: usize) -> String {
    let end = clip.end();
    let broken = end.iter().take(3).take_while(|&&byte| clip.omitted > 0 && is_continuation(byte));
    let all = visible_lines(end[broken.count()..].trim_ascii_end());
    if all.is_empty() {
        return String::new();
    }
    let mut lines: Vec<_> = all.lines().collect();
    // A sanitizer's report and a JVM's trace say first what matters; the rest is memory and frames.
    let report = lines.iter().rposition(|line| {
        line.contains("ERROR: AddressSanitizer") || line.starts_with("Exception in thread")
    });
    let skipped = report.unwrap_or(lines.len().saturating_sub(STDERR_LINES));
    let cut = skipped > 0 || clip.omitted > 0 || lines.len() > STDERR_LINES;
    lines.truncate(skipped + STDERR_LINES);
    let mut text = format!("  {}", paint(BOLD, "stderr"));
    if cut {
        let total = clip.length();
        let part = match report {
            Some(_) => say!("stderr-part", total),
            None => say!("stderr-ending", total),
        };
        text += &paint(DIM, format_args!("  {part}"));
    }
    text.push('\n');
    for line in &lines[skipped..] {
        // A long last line is often the exception itself, so it may wrap.
        let _ = writeln!(text, "    {} {}", gutter(None, 2), keep_start(line, 3 * columns));
    }
    text
}

/// Where a case keeps all its stderr, that is shown in place of the end.
pub fn without_stderr_of(case: &CaseRecord, evidence: &Evidence) -> Evidence {
    let stderr = if case.stderr.is_some() { Clip::default() } else { evidence.stderr.clone() };
    Evidence { stderr, ..evidence.clone() }
}

pub fn whole_stderr(case: &CaseRecord) -> String {
    let Some(clip) = &case.stderr else { return String::new() };
    let quoted = |bytes: &[u8]| {
        String::from_iter(
            visible_lines(bytes.trim_ascii_end())
                .lines()
                .map(|line| format!("    {} {line}\n", gutter(None, 2))),
        )
    };
    let body = match clip.omitted {
        0 => quoted(&clip.end()),
        bytes => {
            let note = say!("stderr-cut", bytes, kept = clip.head.len());
            format!("{}    {}\n{}", quoted(&clip.head), paint(DIM, note), quoted(&clip.tail))
        }
    };
    format!("  {}\n{body}", paint(BOLD, "stderr"))
}
