//! A submission's result in a line.

use std::collections::BTreeMap;

use super::paint::{self, BOLD, DIM, NOTICE, pad, paint};
use crate::model::score::score;
use crate::model::text::visible;
use crate::model::{Record, Standing, Usage, Verdict, units};

/// Why it got its verdict. Empty if it passed.
pub fn message(record: &Record) -> String {
    if record.standing != Standing::Submitted {
        return visible(record.notes.join("; "));
    }
    if record.interrupted {
        return "interrupted before every case was judged".to_owned();
    }
    if let Some(message) = record.build.failure_in_a_line() {
        return message;
    }
    let case = record.deciding_case();
    case.map(|case| format!("{}: {}", visible(&case.name), case.message)).unwrap_or_default()
}

/// Whether a package's own rules accept it short of the best score.
pub fn is_partial(record: &Record) -> bool {
    record.rubric.is_some()
        && record.verdict() == Verdict::Accepted
        && !record.partial
        && score(record).falls_short()
}

/// The language, limits, comparison and sandbox that were in force.
pub fn rules(record: &Record) -> String {
    let language =
        record.build.language.as_ref().map(|name| format!("{name} · ")).unwrap_or_default();
    let (time, memory) = (units::time_limit(record.limits.time), record.limits.memory_in_words());
    format!(
        "{language}limits {time}, {memory} · {} · sandbox {}",
        visible(&record.method),
        record.sandbox.map_or("none", |level| level.name)
    )
}

/// The name is padded to `name_columns`, so that several lines make a table.
pub fn line(record: &Record, name_columns: usize) -> String {
    let verdict = match record.interrupted {
        true => paint(NOTICE.bold(), "interrupted"),
        false => paint::verdict(record.verdict(), 5),
    };
    let name = pad(&paint(BOLD, visible(&record.submission)), name_columns);
    if let Some((failure, _)) = record.build.failure.as_ref().filter(|_| !record.interrupted) {
        return format!("{verdict} {name}  {}; no case was run", failure.words());
    }
    let mut text = format!(
        "{verdict} {name}  {}/{} passed",
        record.count(Verdict::Accepted),
        record.cases.len()
    );
    let mut others = BTreeMap::new();
    for case in record.cases.iter().filter(|case| case.verdict != Verdict::Accepted) {
        *others.entry(case.verdict).or_insert(0) += 1;
    }
    for (verdict, count) in others {
        text += &format!(", {count} {verdict}");
    }
    let mut notes = String::new();
    let score = score(record);
    let has_points = record.rubric.as_ref().is_some_and(|rubric| rubric.scores);
    if let Some(score) = score
        .in_words()
        .filter(|_| (has_points || record.verdict() != Verdict::Accepted) && !record.partial)
    {
        notes += &format!(" · score {score}");
    }
    if let Some(peak) = Usage::peak(&record.cases) {
        notes += &format!(" · max {}, {}", units::time(peak.cpu), units::memory(peak.memory));
    }
    if is_partial(record) {
        text += &format!(" · {}", paint(NOTICE.bold(), "partly solved"));
    }
    text + &paint(DIM, notes)
}
