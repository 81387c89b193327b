//! A row per student: as CSV, and as a workbook.

use std::io;

use rust_xlsxwriter::{Color, Format, Workbook, Worksheet, XlsxError};

use super::csv::text;
use crate::model::text::as_typed;
use crate::model::{Grade, Gradebook, Mark, Points};
use crate::render::words;

/// A workbook with more verdicts would take gigabytes to write, and minutes to open.
const MOST_VERDICTS: usize = 1_000_000;
const MOST_COLUMNS: u16 = 16_384;

enum Cell {
    Text(String),
    Number(Option<f64>),
}

/// Those after `notes` are there only if they have something to say.
struct Columns<'a> {
    book: &'a Gradebook,
    has_changes: bool,
    has_numbers: bool,
}

pub fn blank_or(points: Option<&Points>) -> String {
    points.map(Points::to_string).unwrap_or_default()
}

fn notes(grade: &Grade) -> String {
    let of = |mark: &Mark| {
        let problem =
            if grade.marks.len() > 1 { format!("{}: ", mark.problem) } else { String::new() };
        (!mark.notes.is_empty())
            .then(|| problem + &Vec::from_iter(mark.notes.iter().map(words::raw)).join("; "))
    };
    grade.marks.iter().filter_map(of).collect::<Vec<_>>().join(" | ")
}

/// Each change that the policy made, and why.
pub fn reasons(grade: &Grade) -> String {
    Vec::from_iter(grade.changes.iter().flat_map(|it| &it.reasons).map(words::raw)).join("; ")
}

/// For a table that has one column for both.
pub fn notes_and_reasons(grade: &Grade) -> String {
    let parts = [notes(grade), reasons(grade)].into_iter().filter(|it| !it.is_empty());
    Vec::from_iter(parts).join("; ")
}

impl<'a> Columns<'a> {
    fn of(book: &'a Gradebook) -> Self {
        let has_changes = book.grades.iter().any(|grade| grade.changes.is_some());
        Self {
            book,
            has_changes,
            has_numbers: book.grades.iter().any(|it| !it.student.number.is_empty()),
        }
    }

    /// Each with whether its cells hold sentences.
    fn header(&self) -> Vec<(String, bool)> {
        let own = |column: &str| {
            (say!("gradebook-column", column), ["notes", "reason"].contains(&column))
        };
        let mut header = Vec::from(["id", "name"].map(own));
        header.extend(self.book.problems.iter().map(|problem| (problem.0.clone(), false)));
        header.extend(["total", "notes"].map(own));
        header.extend(self.has_numbers.then(|| own("student_number")));
        header.extend(
            ["raw", "late", "override", "reason"].into_iter().filter(|_| self.has_changes).map(own),
        );
        header
    }

    fn row(&self, grade: &Grade) -> Vec<Cell> {
        let number = |points: Option<&Points>| Cell::Number(points.map(Points::signed));
        let mut row =
            vec![Cell::Text(grade.student.id.clone()), Cell::Text(grade.student.name.clone())];
        for (problem, _) in &self.book.problems {
            let mark = grade.marks.iter().find(|mark| mark.problem == *problem);
            row.push(number(mark.and_then(|mark| mark.score.as_ref())));
        }
        row.extend([number(grade.total.as_ref()), Cell::Text(notes(grade))]);
        row.extend(self.has_numbers.then(|| Cell::Text(grade.student.number.clone())));
        if let Some(changes) = &grade.changes {
            let change =
                |points: &Points| number(Some(points).filter(|it| **it != Points::default()));
            row.extend([
                number(changes.raw.as_ref()),
                change(&changes.late),
                change(&changes.overridden),
            ]);
            row.push(Cell::Text(reasons(grade)));
        }
        row
    }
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

pub fn csv(book: &Gradebook) -> io::Result<Vec<u8>> {
    let columns = Columns::of(book);
    let written = |cell| match cell {
        Cell::Text(value) => text(&value),
        Cell::Number(value) => value.map(|it| it.to_string()).unwrap_or_default(),
    };
    let rows =
        book.grades.iter().map(|grade| columns.row(grade).into_iter().map(written).collect());
    sheet([columns.header().into_iter().map(|it| text(&it.0)).collect()].into_iter().chain(rows))
}

pub fn xlsx(book: &Gradebook) -> io::Result<Vec<u8>> {
    let mut workbook = Workbook::new();
    let mut written = grades_sheet(workbook.add_worksheet(), book);
    if book.marks().map(|mark| mark.cases.len()).sum::<usize>() <= MOST_VERDICTS {
        written = written.and_then(|()| cases_sheet(workbook.add_worksheet(), book));
    }
    written.and_then(|()| workbook.save_to_buffer()).map_err(io::Error::other)
}

fn cell(value: &str) -> String {
    as_typed(value).chars().take(32_000).collect()
}

fn grades_sheet(sheet: &mut Worksheet, book: &Gradebook) -> Result<(), XlsxError> {
    let (columns, bold) = (Columns::of(book), Format::new().set_bold());
    let header = columns.header();
    for (column, (name, is_wide)) in (0..).zip(&header) {
        let width = if *is_wide { 60 } else { 14 };
        sheet
            .write_string_with_format(0, column, cell(name), &bold)?
            .set_column_width(column, width)?;
    }
    for (line, grade) in (1..).zip(&book.grades) {
        for (column, value) in (0..).zip(columns.row(grade)) {
            match value {
                Cell::Text(value) => _ = sheet.write_string(line, column, cell(&value))?,
                Cell::Number(Some(value)) => _ = sheet.write_number(line, column, value)?,
                Cell::Number(None) => {}
            }
        }
    }
    let (lines, last) = (book.grades.len() as u32, header.len() as u16 - 1);
    sheet
        .set_name(say!("sheet-gradebook"))?
        .set_freeze_panes(1, 2)?
        .autofilter(0, 0, lines, last)
        .map(drop)
}

fn cases_sheet(sheet: &mut Worksheet, book: &Gradebook) -> Result<(), XlsxError> {
    let (bold, red) =
        (Format::new().set_bold(), Format::new().set_background_color(Color::RGB(0xFEE2E2)));
    sheet.set_name(say!("sheet-cases"))?.set_freeze_panes(1, 1)?.write_string_with_format(
        0,
        0,
        say!("heading-id"),
        &bold,
    )?;
    let names = book
        .problems
        .iter()
        .flat_map(|(id, cases)| cases.iter().map(move |case| format!("{id}/{case}")));
    for (column, name) in (1..MOST_COLUMNS).zip(names) {
        sheet.write_string_with_format(0, column, cell(&name), &bold)?;
    }
    for (line, grade) in (1..).zip(&book.grades) {
        sheet.write_string(line, 0, cell(&grade.student.id))?;
        for (column, verdict) in
            (1..MOST_COLUMNS).zip(grade.marks.iter().flat_map(|mark| &mark.cases))
        {
            match verdict.is_failure() {
                true => sheet.write_string_with_format(line, column, verdict.code(), &red)?,
                false => sheet.write_string(line, column, verdict.code())?,
            };
        }
    }
    Ok(())
}
