//! A row per student: as CSV, as a workbook, and as an LMS's own sheet.

use std::io;

use rust_xlsxwriter::{Color, Format, Workbook, XlsxError};

use super::csv::text;
use crate::model::text::as_typed;
use crate::model::{Grade, Points, Record, Report, Score, Standing, Verdict};
use crate::render::words;

pub fn blank_or(points: Option<&Points>) -> String {
    points.map(Points::to_string).unwrap_or_default()
}

/// It holds no timings or paths, so the same verdicts always give the same text.
pub fn notes(row: &Grade) -> String {
    let of = |(record, _): &(&Record, Score)| {
        let state = match (record.standing, record.verdict()) {
            (Standing::Submitted, verdict @ (Verdict::JudgeError | Verdict::CompileError)) => {
                Some(words::raw(&verdict.name()))
            }
            (Standing::Submitted, _) => None,
            _ => Some(say!("status-name", status = record.status())),
        };
        let partial = record.partial.then(|| say!("note-partial"));
        // These changed what was judged.
        let mended = record
            .build
            .notes
            .iter()
            .filter(|it| ["built-without", "main-made-int"].contains(&&*it.code));
        let notes = record.notes.iter().chain(mended).map(words::raw);
        let parts = Vec::from_iter(state.into_iter().chain(partial).chain(notes));
        let problem =
            if row.results.len() > 1 { format!("{}: ", record.problem) } else { String::new() };
        (!parts.is_empty()).then(|| problem + &parts.join("; "))
    };
    row.results.iter().filter_map(of).collect::<Vec<_>>().join(" | ")
}

fn header(report: &Report) -> Vec<&str> {
    [vec!["id", "name"], report.problems(), vec!["total", "notes"]].concat()
}

fn points<'a>(row: &'a Grade, problem: &str) -> Option<&'a Points> {
    row.results.iter().find(|(record, _)| record.problem == problem)?.1.total.as_ref()
}

/// With a byte order mark and CRLF, as Excel wants.
pub fn sheet(rows: impl Iterator<Item = Vec<String>>) -> io::Result<Vec<u8>> {
    let start = Vec::from("\u{FEFF}");
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer(start);
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    writer.into_inner().map_err(|error| error.into_error())
}

pub fn csv(report: &Report, rows: &[Grade]) -> io::Result<Vec<u8>> {
    let problems = report.problems();
    let line = |row: &Grade| {
        let scores = problems.iter().map(|problem| blank_or(points(row, problem)));
        [text(&row.student.id), text(&row.student.name)]
            .into_iter()
            .chain(scores)
            .chain([blank_or(row.total.as_ref()), text(&notes(row))])
            .collect()
    };
    sheet([header(report).into_iter().map(text).collect()].into_iter().chain(rows.iter().map(line)))
}

pub fn xlsx(report: &Report, rows: &[Grade]) -> io::Result<Vec<u8>> {
    workbook(report, rows).map_err(io::Error::other)
}

fn workbook(report: &Report, rows: &[Grade]) -> Result<Vec<u8>, XlsxError> {
    let (mut book, bold, problems) = (Workbook::new(), Format::new().set_bold(), report.problems());
    let cell = |value: &str| as_typed(value).chars().take(32_000).collect::<String>();
    let (sheet, header) = (book.add_worksheet().set_name("Gradebook")?, header(report));
    let last = header.len() as u16 - 1;
    for (column, name) in (0..).zip(&header) {
        sheet
            .write_string_with_format(0, column, cell(name), &bold)?
            .set_column_width(column, if column == last { 60 } else { 14 })?;
    }
    for (line, row) in (1..).zip(rows) {
        for (column, value) in [(0, &row.student.id), (1, &row.student.name), (last, &notes(row))] {
            sheet.write_string(line, column, cell(value))?;
        }
        for (column, points) in (2..)
            .zip(problems.iter().map(|problem| points(row, problem)).chain([row.total.as_ref()]))
        {
            points
                .map(|points| sheet.write_number(line, column, points.rounded().value()))
                .transpose()?;
        }
    }
    sheet.set_freeze_panes(1, 2)?.autofilter(0, 0, rows.len() as u32, last)?;

    let (sheet, red) = (
        book.add_worksheet().set_name("Cases")?,
        Format::new().set_background_color(Color::RGB(0xFEE2E2)),
    );
    sheet.set_freeze_panes(1, 1)?.write_string_with_format(0, 0, "id", &bold)?;
    for (line, row) in (1..).zip(rows) {
        sheet.write_string(line, 0, cell(&row.student.id))?;
        let cases = row
            .results
            .iter()
            .flat_map(|(record, _)| record.cases.iter().map(move |case| (record, case)));
        // A sheet has no more columns than this.
        for (column, (record, case)) in (1..16_384).zip(cases) {
            if line == 1 {
                sheet.write_string_with_format(
                    0,
                    column,
                    cell(&format!("{}/{}", record.problem, case.name)),
                    &bold,
                )?;
            }
            match case.verdict.is_failure() {
                true => sheet.write_string_with_format(line, column, case.verdict.code(), &red)?,
                false => sheet.write_string(line, column, case.verdict.code())?,
            };
        }
    }
    book.save_to_buffer()
}
