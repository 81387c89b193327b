//! What `stress` found.

use std::fmt::Write;

use super::paint::{BOLD, DIM, GOOD, NOTICE, keep_start, paint, wrap};
use super::{Verbosity, View, detail, words};
use crate::engine::stress::Search;
use crate::engine::stress::search::{Find, Provenance};
use crate::engine::stress::slowest::Slowest;
use crate::model::{Comparison, Message, Status, Usage, Verdict, visible, visible_lines};
use crate::system::names;

const INPUT_LINES: usize = 60;

pub fn extent((lines, bytes): (usize, usize)) -> Message {
    message!("extent", lines, bytes)
}

/// `repeat` gives the command that finds the same input from a seed.
pub fn render(
    search: &Search,
    first_seed: u32,
    repeat: impl Fn(u32) -> String,
    view: View,
) -> String {
    let searched = message!("searched", inputs = search.inputs, elapsed = search.elapsed);
    let guess = search.guess.iter().filter(|_| view.verbosity != Verbosity::Quiet).map(|guess| {
        let lines = guess.text.lines().map(|line| format!("  {}\n", visible(line)));
        format!(
            "\n{}\n{}{}\n",
            paint(BOLD, say!("heading-guess")),
            String::from_iter(lines),
            wrap(&say!("guess-may-be-wrong"), view.columns.unwrap_or(usize::MAX))
        )
    });
    let guess = String::from_iter(guess);
    let Some(found) = &search.counterexample else {
        let mark = match search.status {
            Status::Interrupted => paint(NOTICE.bold(), say!("interrupted") + ":"),
            _ => paint(GOOD, '✓'),
        };
        let rate = (search.inputs as f64 / search.elapsed.as_secs_f64()) as u64;
        let caveat =
            if search.has_reference { String::new() } else { say!("outputs-unchecked") + "\n" };
        let untried =
            if guess.is_empty() { String::new() } else { say!("only-small-inputs") + "\n" };
        return format!(
            "{mark} {}\n{caveat}{untried}{guess}",
            say!("no-failure-found", searched, rate, first_seed)
        );
    };
    let question = String::from_iter(found.doubt.iter().map(|doubt| {
        format!(
            "{}\n{}\n\n",
            paint(NOTICE.bold(), say!("only-doubtful-failure")),
            words::line(doubt)
        )
    }));
    if view.verbosity == Verbosity::Quiet {
        let saved = found
            .saved
            .iter()
            .flatten()
            .map(|path| say!("saved-as", path = visible(names::readable(path))) + "\n");
        let caveat = String::from_iter(
            search.guess.iter().map(|_| format!("  {}\n", say!("rests-on-guess"))),
        );
        return question
            + &detail::headline(&found.find.record, "")
            + &caveat
            + &saved.collect::<String>();
    }
    let (before, after) = (extent(found.first_extent), extent(found.find.extent()));
    let shrinking = match found.is_shrunk {
        None => say!("not-shrinkable"),
        Some(true) if after == before => say!("no-smaller-input"),
        Some(true) => say!("shrunk", before, after),
        Some(false) => say!("shrunk-partly", before, after),
    };
    let mut lines = vec![
        failure(&found.find, found.comparison, view),
        match &found.provenance {
            Provenance::Recipe(recipe) if recipe.is_description() => {
                say!("found-by-description", searched)
            }
            Provenance::Recipe(recipe) => {
                say!("found-after", searched, recipe = visible(recipe.to_string()))
            }
            Provenance::Case(case) => say!("found-in-case", searched, case = visible(case)),
        },
        shrinking,
    ];
    lines.extend(
        found.seed.map(|seed| say!("repeat-with", command = paint(BOLD, visible(repeat(seed))))),
    );
    let saved = found.saved.iter().flatten().map(|path| visible(names::readable(path)));
    lines.extend(saved.map(|path| {
        if found.find.answer.is_some() {
            say!("saved-as", path)
        } else {
            say!("saved-without-answer", path)
        }
    }));
    question + &lines.join("\n") + "\n" + &guess
}

/// The input stands bare, ready to be pasted into a debugger.
fn failure(find: &Find, comparison: Comparison, view: View) -> String {
    let record = &find.record;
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
            paint(DIM, say!("cut-short", extent = extent((lines.len(), bytes.len()))) + "\n")
        });
        shown.chain(rest).collect::<String>()
    };
    let mut text = detail::headline(record, "");
    let _ =
        write!(text, "\n{}\n{}\n", paint(BOLD, say!("heading-input")), block(&find.input, most));
    if let Some(answer) = find.answer.as_ref().filter(|_| record.verdict != Verdict::WrongAnswer) {
        let _ = write!(text, "{}\n{}", paint(BOLD, say!("heading-expected")), block(answer, 10));
    }
    if let Some(evidence) = &record.evidence {
        text += &detail::outputs(
            comparison,
            &detail::without_stderr_of(record, evidence),
            view.text_columns(),
        );
        text += &detail::whole_stderr(record);
        text += &detail::drawing(evidence, true);
    }
    text
}

pub fn slowest(found: &Slowest) -> String {
    let Slowest { input, recipe, record, limit, inputs, stored, saved } = found;
    let Usage { cpu, memory, .. } = record.usage.unwrap_or_default();
    let extent = extent((input.split_inclusive(|&byte| byte == b'\n').count(), input.len()));
    let lines = [
        Some(message!("slowest-input", inputs, cpu, limit, memory)),
        Some(message!("slowest-made-by", extent, recipe = recipe.as_a_command())),
        stored.as_ref().map(|(case, cpu)| message!("slowest-stored", case, cpu)),
        saved.as_ref().map(|(path, has_answer)| match (names::readable(path), has_answer) {
            (path, true) => message!("saved-as", path),
            (path, false) => message!("saved-without-answer", path),
        }),
    ];
    let failure = record.verdict.is_failure().then(|| detail::headline(record, ""));
    failure.into_iter().chain(lines.iter().flatten().map(|line| words::line(line) + "\n")).collect()
}
