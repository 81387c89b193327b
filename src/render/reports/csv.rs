//! The CSV report: one row per case. Columns are only ever added, at the end.

use std::io;

use crate::model::Report;
use crate::model::score::score;
use crate::model::text::as_typed;
use crate::model::units::milliseconds;
use crate::render::words;

const COLUMNS: [&str; 11] = [
    "problem",
    "submission",
    "case",
    "verdict",
    "score",
    "cpu_ms",
    "wall_ms",
    "memory_kib",
    "message",
    "sandbox",
    "hint",
];

/// A file starts with a byte order mark, without which Excel reads UTF-8 as the local code page.
pub fn render(report: &Report, to_file: bool) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::from(if to_file { "\u{FEFF}" } else { "" }));
    writer.write_record(COLUMNS)?;
    for record in &report.records {
        for (case, points) in record.cases.iter().zip(score(record).cases()) {
            let usage = case.usage.unwrap_or_default();
            writer.write_record([
                text(&record.problem),
                text(&record.submission),
                text(&case.name),
                case.verdict.to_string(),
                points.to_string(),
                milliseconds(usage.cpu).to_string(),
                milliseconds(usage.wall).to_string(),
                (usage.memory / 1024).to_string(),
                text(&words::line_or_blank(&case.message)),
                record.sandbox.map_or("", |level| level.name).to_owned(),
                text(&words::line_or_blank(&case.hint.clone().or(record.build.hint.clone()))),
            ])?;
        }
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// A cell that no spreadsheet takes for a formula.
pub(super) fn text(value: &str) -> String {
    let value = as_typed(value);
    if value.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{value}") } else { value }
}
