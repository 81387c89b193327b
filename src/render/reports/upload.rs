//! An LMS's own sheet with the totals filled in, and what that changes.

use super::csv::text;
use super::gradebook::{blank_or, reasons};
use crate::model::text::{as_typed, squeezed};
use crate::model::upload::millionths;
use crate::model::{Grade, Message, Points, Standing, Upload, Verdict};
use crate::render::words;

pub struct Filled {
    pub rows: Vec<Vec<String>>,
    /// For each grade that is replaced: the student's id, the old grade and the new.
    pub replaced: Vec<[String; 3]>,
    /// What else the instructor should know before uploading it.
    pub notes: Vec<Message>,
}

/// A student who has no total, is excused or was not given the assignment keeps what the sheet had.
pub fn fill(upload: &Upload, grades: &[Grade]) -> Filled {
    let (mut rows, column) = (upload.rows.clone(), upload.column);
    let (mut replaced, mut notes, width) = (Vec::new(), Vec::new(), rows[0].len());
    rows.iter_mut().for_each(|row| row.resize(width.max(row.len()), String::new()));
    if let (Some(row), None, Some(grade)) = (upload.maxima(), upload.out_of, grades.first()) {
        match rows[row][column].trim() {
            "" => rows[row][column] = grade.max.to_string(),
            stated => notes.push(message!("maximum-kept", stated, most = grade.max.to_string())),
        }
    }
    let may_change = rows[0].iter().position(|it| squeezed(it) == "gradecanbechanged");
    for grade @ Grade { student, total, max, .. } in grades {
        if let Some((row, at)) = student.row.zip(upload.comments).filter(|_| total.is_some()) {
            rows.get_mut(row).into_iter().for_each(|row| row[at] = with_comment(&row[at], grade));
        }
        let is_locked = student
            .row
            .zip(may_change)
            .and_then(|(row, at)| rows.get(row)?.get(at))
            .is_some_and(|it| it == "No");
        notes.extend(
            (is_locked && total.is_some()).then(|| message!("grade-locked", id = student.id)),
        );
        let Some(cell) = student.row.and_then(|row| rows.get_mut(row)).map(|row| &mut row[column])
        else {
            continue;
        };
        let (id, old) = (&student.id, cell.trim().to_owned());
        let scaled = |total: &Points| match upload.out_of {
            Some(out_of) => total.rescaled(max, &Points::of_millionths(out_of)).to_string(),
            None => total.to_string(),
        };
        match total.as_ref().map(scaled) {
            Some(new) if !["EX", "N/A"].contains(&&*old.to_uppercase()) => {
                let is_replaced = !old.is_empty() && millionths(&old) != millionths(&new);
                replaced.extend(is_replaced.then(|| [id.clone(), old, new.clone()]));
                *cell = new;
            }
            Some(_) => notes.push(message!("grade-kept", id, old)),
            None => {}
        }
    }
    let section =
        rows[0].iter().position(|it| squeezed(it) == "section").filter(|_| upload.lms == "canvas");
    for at in (section.unwrap_or(column) + 1..width).rev().filter(|&at| at != column) {
        // Canvas would put back the grades that another assignment had when the sheet was exported.
        if section.is_some() {
            rows.iter_mut().for_each(|row| drop(row.remove(at)));
            continue;
        }
        // The LMS would take a cell that was made harmless for a new comment.
        if rows.iter().any(|row| !is_harmless(&row[at])) {
            notes.push(message!("column-left-out", column = rows[0][at]));
            rows.iter_mut().for_each(|row| drop(row.remove(at)));
        }
    }
    rows.iter_mut().flatten().filter(|cell| !is_harmless(cell)).for_each(|cell| *cell = text(cell));
    Filled { rows, replaced, notes }
}

/// Moodle reads a comment as HTML. Ours takes the place of an earlier one of ours, and of nothing else.
fn with_comment(old: &str, grade: &Grade) -> String {
    const START: &str = "[grader: ";
    let ours = old.find(START).and_then(|at| Some((at, at + old[at..].find(']')? + 1)));
    let kept = ours.map_or(old.to_owned(), |(start, end)| [&old[..start], &old[end..]].concat());
    let marks = grade.marks.iter().map(|mark| {
        let passed = mark.cases.iter().filter(|it| **it == Verdict::Accepted).count();
        let result = match mark.standing {
            Standing::Submitted => message!(
                "comment-judged",
                verdict = mark.verdict.name(),
                passed,
                cases = mark.cases.len()
            ),
            _ => message!("status-name", status = mark.status),
        };
        words::raw(&result.at(&mark.problem))
    });
    let total = format!("{} / {}", blank_or(grade.total.as_ref()), grade.max);
    let parts =
        [total].into_iter().chain(marks).chain([reasons(grade)]).filter(|it| !it.is_empty());
    let comment = as_typed(Vec::from_iter(parts).join("; "));
    let escapes = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("]", "&#93;")];
    let comment = escapes.iter().fold(comment, |text, (from, to)| text.replace(from, to));
    format!("{} {START}{comment}]", kept.trim_end()).trim_start().to_owned()
}

/// Whether a spreadsheet takes it for no formula, and a terminal for no command.
fn is_harmless(cell: &str) -> bool {
    let rest = cell.trim_start().strip_prefix(['=', '+', '-', '@']).unwrap_or_default();
    let is_number =
        millionths(rest.trim_end_matches('%')).is_some() && cell.starts_with(['+', '-']);
    (rest.is_empty() || is_number)
        && cell.split(['\n', '\r', '\t']).all(|part| as_typed(part) == part)
}
