//! The table of cases: a row per case, and a column per submission.

use std::fmt::Write;
use std::ops::Range;

use super::paint::{self, BOLD, DIM, NOTICE, keep_end, keep_start, pad, paint, width};
use super::words;
use crate::model::{CaseRecord, Record, Usage, Verdict, units, visible};

/// Up to this many cases, each has its own row.
const UNFOLDED: usize = 40;
/// So many like failures each keep their row.
const FAILURES_IN_A_ROW: usize = 10;
const GAP: usize = 3;

/// How much a cell says, from most to least.
#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Full,
    Timed,
    Bare,
}

impl Cell {
    fn columns(self) -> usize {
        match self {
            Self::Full => 25,
            Self::Timed => 14,
            Self::Bare => 6,
        }
    }
}

/// The cases of each row. With `fold`, a long table joins neighbours that nobody failed, and the
/// rest of a long run of like failures. Skipped cases are joined in a table of any length.
pub fn rows(records: &[Record], fold: bool) -> Vec<Range<usize>> {
    let cases = &records[0].cases;
    let folder = |index: usize| cases[index].name.rsplit_once('/').map(|(folder, _)| folder);
    let verdicts = |index: usize| records.iter().map(move |record| record.cases[index].verdict);
    let join = |by_folder: bool| {
        let alike = |&a: &usize, &b: &usize| {
            (!by_folder || folder(a) == folder(b)) && verdicts(a).eq(verdicts(b))
        };
        let mut rows = Vec::new();
        for run in (0..cases.len()).collect::<Vec<_>>().chunk_by(alike) {
            let (start, end) = (run[0], run[0] + run.len());
            let failed = records
                .iter()
                .any(|r| r.build.failure.is_none() && r.cases[start].verdict.is_failure());
            let single = match run.len() {
                length if !fold => length,
                4.. if verdicts(start).all(|verdict| verdict == Verdict::Skipped) => 0,
                length
                    if cases.len() <= UNFOLDED || (failed && length <= FAILURES_IN_A_ROW + 2) =>
                {
                    length
                }
                _ if failed => FAILURES_IN_A_ROW,
                _ => 0,
            };
            rows.extend((start..start + single).map(|case| case..case + 1));
            rows.extend(Some(start + single..end).filter(|rest| !rest.is_empty()));
        }
        rows
    };
    Some(join(true)).filter(|rows| rows.len() <= UNFOLDED).unwrap_or_else(|| join(false))
}

/// The name of one case, or what a run of them has in common.
pub fn label(cases: &[CaseRecord]) -> String {
    let [first, .., last] = cases else { return visible(&cases[0].name) };
    let count = say!("count-cases", cases = cases.len());
    match first.name.rsplit_once('/') {
        Some((folder, _)) if last.name.starts_with(&format!("{folder}/")) => {
            format!("{}/… {count}", visible(folder))
        }
        _ => format!("… {count}"),
    }
}

/// `records` are of one problem. Without `columns`, nothing is shortened to fit.
pub fn render(records: &[Record], fold: bool, columns: Option<usize>) -> String {
    let columns = columns.unwrap_or(usize::MAX / 2);
    let rows = rows(records, fold);
    let labels = rows
        .iter()
        .map(|row| keep_end(&label(&records[0].cases[row.clone()]), (columns / 2).max(12)));
    let rows: Vec<_> = labels.zip(rows.iter().cloned()).collect();
    let label_columns =
        rows.iter().map(|row| width(&row.0)).fold(width(&say!("heading-case")), usize::max);
    let room = columns.saturating_sub(2 + label_columns);
    let fits = |cell: &Cell| records.len() * (GAP + cell.columns()) <= room;
    let cell = [Cell::Full, Cell::Timed].into_iter().find(fits).unwrap_or(Cell::Bare);
    let layout = Grid { rows, label_columns, room, cell };
    if let [record] = records {
        return layout.single(record);
    }
    let per_table = (room / (GAP + cell.columns())).max(1);
    let tables = records.chunks(per_table).enumerate();
    tables.map(|(n, chunk)| layout.several(chunk, n * per_table)).collect::<Vec<_>>().join("\n")
}

struct Grid {
    rows: Vec<(String, Range<usize>)>,
    label_columns: usize,
    /// The columns to the right of the labels.
    room: usize,
    cell: Cell,
}

impl Grid {
    fn single(&self, record: &Record) -> String {
        let mut heading = say!("heading-verdict");
        for (name, cell) in
            [(say!("heading-time"), Cell::Timed), (say!("heading-memory"), Cell::Full)]
        {
            if cell.columns() <= self.cell.columns() {
                heading = pad(&heading, cell.columns().saturating_sub(width(&name))) + &name;
            }
        }
        let mut text = self.row(&paint(DIM, say!("heading-case")), [paint(DIM, heading)]);
        let room = self.room.saturating_sub(2 * GAP + self.cell.columns());
        for (label, range) in &self.rows {
            let case = &record.cases[range.start];
            let mut cells = vec![self.cell(record, range)];
            if (range.len() == 1 || case.verdict == Verdict::Skipped)
                && let Some(message) = &case.message
                && room >= 12
            {
                cells.push(paint(DIM, keep_start(&words::line(message), room)));
            } else if range.len() == 1 && case.rerun && room >= 12 {
                cells.push(paint(DIM, say!("rerun-alone")));
            }
            text += &self.row(label, cells);
        }
        text
    }

    /// `first` is how many submissions earlier tables have shown.
    fn several(&self, records: &[Record], first: usize) -> String {
        let names: Vec<_> = records.iter().map(|record| visible(&record.submission)).collect();
        let widths: Vec<_> =
            names.iter().map(|name| width(name).max(self.cell.columns())).collect();
        let named = widths.iter().map(|columns| GAP + columns).sum::<usize>() <= self.room;
        let mut text = String::new();
        let mut headings = Vec::new();
        for (name, number) in names.iter().zip(first + 1..) {
            if !named {
                let _ = writeln!(text, "  {} {name}", paint(BOLD, format_args!("#{number}")));
            }
            headings.push(paint(BOLD, if named { name.clone() } else { format!("#{number}") }));
        }
        let padded = |cells: Vec<String>| {
            let columns = |index: usize| if named { widths[index] } else { self.cell.columns() };
            cells
                .iter()
                .enumerate()
                .map(|(index, cell)| pad(cell, columns(index)))
                .collect::<Vec<_>>()
        };
        text += &self.row(&paint(DIM, say!("heading-case")), padded(headings));
        for (label, range) in &self.rows {
            text += &self.row(label, padded(records.iter().map(|r| self.cell(r, range)).collect()));
        }
        text
    }

    fn row(&self, label: &str, cells: impl IntoIterator<Item = String>) -> String {
        let mut line = format!("  {}", pad(label, self.label_columns));
        for cell in cells {
            let _ = write!(line, "{:GAP$}{cell}", "");
        }
        format!("{}\n", line.trim_end())
    }

    /// A folded row shows the largest figures of its cases.
    fn cell(&self, record: &Record, range: &Range<usize>) -> String {
        let cases = &record.cases[range.clone()];
        let mut text = paint::verdict(cases[0].verdict, Cell::Bare.columns());
        if let Some(usage) = Usage::peak(cases) {
            let figure =
                |figure: String, near: bool| if near { paint(NOTICE, figure) } else { figure };
            if self.cell != Cell::Bare {
                let near = usage.cpu > record.limits.time * 4 / 5;
                text += &figure(format!("{:>8}", units::time(usage.cpu)), near);
            }
            if self.cell == Cell::Full {
                let near = usage.memory > record.limits.memory / 5 * 4;
                text += &figure(format!("{:>11}", units::memory(usage.memory)), near);
            }
        }
        pad(&text, self.cell.columns())
    }
}
