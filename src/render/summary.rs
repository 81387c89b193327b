//! A submission's result in a line.

use std::collections::BTreeMap;

use super::paint::{self, BOLD, DIM, NOTICE, pad, paint};
use super::words;
use crate::model::score::{is_partial, score};
use crate::model::{Record, Usage, Verdict, units, visible};

/// The language, limits, comparison and sandbox that were in force.
pub fn rules(record: &Record) -> String {
    let language =
        record.build.language.as_ref().map(|name| format!("{name} · ")).unwrap_or_default();
    let (time, memory) = (units::time_limit(record.limits.time), record.limits.memory_in_words());
    say!(
        "rules-line",
        language,
        time,
        memory,
        method = words::line_or_blank(&record.method),
        sandbox = record.sandbox.map_or("none", |level| level.name)
    )
}

/// Like `✓ AC`, with the verdict's name in a language whose judges do not use the codes.
pub fn verdict(record: &Record) -> String {
    match record.interrupted {
        true => paint(NOTICE.bold(), say!("interrupted")),
        false => {
            paint::marked(record.verdict(), say!("verdict-label", verdict = record.verdict()), 5)
        }
    }
}

/// The verdict and the name are padded to so many columns, so that several lines make a table.
pub fn line(record: &Record, [verdict_columns, name_columns]: [usize; 2]) -> String {
    let verdict = pad(&verdict(record), verdict_columns);
    let name = pad(&paint(BOLD, visible(&record.submission)), name_columns);
    if let Some((failure, _)) = record.build.failure.as_ref().filter(|_| !record.interrupted) {
        return format!("{verdict} {name}  {}", say!("no-case-run", why = failure.name()));
    }
    let mut text = format!(
        "{verdict} {name}  {}",
        say!("cases-passed", passed = record.count(Verdict::Accepted), all = record.cases.len())
    );
    let mut others = BTreeMap::new();
    for case in record.cases.iter().filter(|case| case.verdict != Verdict::Accepted) {
        *others.entry(case.verdict).or_insert(0) += 1;
    }
    for (verdict, count) in others {
        text += &format!(", {}", say!("counted", count, what = verdict));
    }
    let mut notes = String::new();
    let score = score(record);
    let has_points = record.rubric.as_ref().is_some_and(|rubric| rubric.scores);
    if let Some(score) = score
        .in_words()
        .filter(|_| (has_points || record.verdict() != Verdict::Accepted) && !record.partial)
    {
        notes += &say!("with-score", score);
    }
    if let Some(peak) = Usage::peak(&record.cases) {
        notes += &say!("with-peak", cpu = peak.cpu, memory = peak.memory);
    }
    if is_partial(record) {
        text += &format!(" · {}", paint(NOTICE.bold(), say!("partly-solved")));
    }
    if record.filtered && has_points {
        text += &partial_mark(record);
    }
    text + &paint(DIM, notes)
}

/// For after a score, which is no grade if some cases were left out.
pub fn partial_mark(record: &Record) -> String {
    if record.partial { format!(" ({})", say!("note-partial")) } else { String::new() }
}
