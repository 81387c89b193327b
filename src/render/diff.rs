//! The lines around a first difference, as a diff or side by side.

use std::fmt::Write;

use anstyle::Style;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::line::{Shown, show};
use super::paint::{BAD, BOLD, DIM, GOOD, pad, paint, width};
use crate::model::{Comparison, Line, Mismatch, Mode, Spot};

enum Row<'a> {
    Same(&'a Line),
    /// The expected line and the actual line; either may be missing.
    Differs(Option<&'a Line>, Option<&'a Line>),
}

struct Diff<'a> {
    mismatch: &'a Mismatch,
    exact: bool,
    rows: Vec<Row<'a>>,
    /// How many lines of each side follow the rows.
    rest: [u64; 2],
    /// Columns for a line number.
    gutter: usize,
}

/// Expected lines marked `-` and actual lines `+`, with a caret at the first difference.
pub fn unified(mismatch: &Mismatch, comparison: Comparison, columns: usize) -> String {
    let diff = Diff::new(mismatch, comparison);
    let room = columns.saturating_sub(diff.gutter + 9);
    let mut text = String::new();
    let mut print = |number: Option<u64>, sign: String, body: &str| {
        let _ = writeln!(text, "    {} {sign} {body}", gutter(number, diff.gutter));
    };
    for row in &diff.rows {
        let (expected, actual) = match *row {
            Row::Same(line) => {
                print(
                    Some(line.number),
                    " ".into(),
                    &diff.show(line, None, Style::new(), room).painted,
                );
                continue;
            }
            Row::Differs(expected, actual) => (expected, actual),
        };
        if let Some(line) = expected {
            let shown = diff.show(line, Some(&mismatch.expected), GOOD, room);
            print(Some(line.number), paint(GOOD, '-'), &shown.painted);
        }
        if let Some(line) = actual {
            let shown = diff.show(line, Some(&mismatch.actual), BAD, room);
            print(Some(line.number), paint(BAD, '+'), &shown.painted);
            if line.number == mismatch.actual.line && expected.is_some() && shown.focus_column > 0 {
                print(None, " ".into(), &(" ".repeat(shown.focus_column) + &paint(BAD, '^')));
            }
        }
    }
    text + &diff.footer(&[say!("expected"), say!("actual")])
}

/// The stored text on the left, and the new one on the right.
pub fn beside(mismatch: &Mismatch, comparison: Comparison, columns: usize) -> String {
    let diff = Diff::new(mismatch, comparison);
    let room = columns.saturating_sub(diff.gutter + 10) / 2;
    let cell = |line: Option<&Line>, spot, style| {
        line.map_or(paint(DIM, say!("no-line")), |line| diff.show(line, spot, style, room).painted)
    };
    let headings = [say!("old"), say!("new")];
    let mut rows = vec![(None, paint(BOLD, &headings[0]), paint(BOLD, &headings[1]))];
    rows.extend(diff.rows.iter().map(|row| match *row {
        Row::Same(line) => {
            let same = cell(Some(line), None, DIM);
            (Some(line.number), same.clone(), same)
        }
        Row::Differs(old, new) => (
            old.or(new).map(|line| line.number),
            cell(old, Some(&mismatch.expected), BAD),
            cell(new, Some(&mismatch.actual), GOOD),
        ),
    }));
    let left = rows.iter().map(|row| width(&row.1)).max().unwrap_or(0);
    let mut text = String::new();
    for (index, (number, old, new)) in rows.into_iter().enumerate() {
        let differs = index > 0 && matches!(diff.rows[index - 1], Row::Differs(..));
        let between = if differs { "→".to_owned() } else { paint(DIM, "│") };
        let (number, old) = (gutter(number, diff.gutter), pad(&old, left));
        let _ = writeln!(text, "    {number} {old} {between} {new}");
    }
    text + &diff.footer(&headings)
}

pub fn gutter(number: Option<u64>, columns: usize) -> String {
    let number = number.map(|number| number.to_string()).unwrap_or_default();
    paint(DIM, format_args!("{number:>columns$} │"))
}

impl<'a> Diff<'a> {
    fn new(mismatch: &'a Mismatch, comparison: Comparison) -> Self {
        let exact = comparison.mode == Mode::Exact;
        let split = |spot: &'a Spot| {
            let lines = &spot.around.lines;
            lines.split_at(lines.partition_point(|line| line.number < spot.line))
        };
        let ((before, expected), (_, actual)) =
            (split(&mismatch.expected), split(&mismatch.actual));
        // Where unequal lines can pass, only the first difference is known to be a fault.
        let line_by_line = comparison == comparison.strict()
            && comparison.tolerance.is_none()
            && !matches!(comparison.mode, Mode::Tokens | Mode::Kattis(_) | Mode::Cms | Mode::Regex);
        let shown =
            |lines: &'a [Line]| if line_by_line { lines } else { &lines[..lines.len().min(1)] };
        let cut = mismatch.expected.around.lines_after + mismatch.actual.around.lines_after > 0;
        let aligned = align(shown(expected), shown(actual), exact, cut);

        let mut rest = [
            mismatch.expected.around.lines_after + expected.len() as u64,
            mismatch.actual.around.lines_after + actual.len() as u64,
        ];
        for row in &aligned {
            rest[0] -= u64::from(!matches!(row, Row::Differs(None, _)));
            rest[1] -= u64::from(!matches!(row, Row::Differs(_, None)));
        }
        let last = before.iter().chain(expected).chain(actual).map(|line| line.number).max();
        let rows = before.iter().map(Row::Same).chain(aligned).collect();
        Self { mismatch, exact, rows, rest, gutter: last.unwrap_or(1).to_string().len().max(2) }
    }

    fn show(&self, line: &Line, spot: Option<&Spot>, style: Style, columns: usize) -> Shown {
        let focus = spot.filter(|spot| spot.line == line.number).and_then(Spot::focus);
        let mut line = line.clone();
        if !self.exact {
            line.bytes.pop_if(|byte| *byte == b'\r');
        }
        let mut shown = show(&line, focus.map(|(_, at)| at), style, columns);
        if self.exact && !line.terminated {
            shown.painted += &paint(DIM, say!("line-feed-missing"));
        } else if line.bytes.is_empty() && spot.is_some() {
            shown.painted += &paint(DIM, say!("empty-line"));
        }
        shown
    }

    fn footer(&self, [one, other]: &[String; 2]) -> String {
        if self.rest == [0, 0] {
            let empty = self.mismatch.actual.around.lines.is_empty();
            return if empty {
                format!("    {}\n", paint(DIM, say!("nothing-printed")))
            } else {
                String::new()
            };
        }
        let [expected, actual] =
            self.rest.map(|lines| say!("count-more-lines", more_lines = lines));
        let note = format!("… {one}: {expected}; {other}: {actual}");
        format!("    {}\n", paint(DIM, note))
    }
}

/// Both sides start at the first difference. `cut` says that either goes on past its last line.
fn align<'a>(expected: &'a [Line], actual: &'a [Line], exact: bool, cut: bool) -> Vec<Row<'a>> {
    let keys = |lines: &'a [Line]| -> Vec<(&[u8], u64, bool)> {
        let key = |line: &'a Line| match exact {
            true => (&line.bytes[..], line.cut_after, line.terminated),
            false => (line.bytes.trim_ascii_end(), 0, true),
        };
        lines.iter().map(key).collect()
    };
    let (mut old, new) = (keys(expected), keys(actual));
    if let (Some(old), Some(new)) = (old.first_mut(), new.first())
        && old == new
    {
        // They look alike without their line ends, and the line end is the fault.
        old.1 = u64::MAX;
    }
    let mut operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    // After a missing or extra line the two windows end at different places in the text.
    if let [_, .., last] = &operations[..]
        && cut
        && last.tag() != DiffTag::Equal
    {
        operations.pop();
    }
    let mut rows = Vec::new();
    for (tag, old, new) in operations.iter().map(|operation| operation.as_tag_tuple()) {
        let (old, new) = (&expected[old], &actual[new]);
        match tag {
            DiffTag::Equal => rows.extend(old.iter().map(Row::Same)),
            _ => rows.extend(
                (0..old.len().max(new.len())).map(|i| Row::Differs(old.get(i), new.get(i))),
            ),
        }
    }
    rows
}
