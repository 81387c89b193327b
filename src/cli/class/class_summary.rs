//! Tells the instructor how a class went.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use super::outputs::{FEEDBACK, FILES, upload};
use crate::formats::log::{Class, Grades};
use crate::model::Standing;
use crate::model::text::visible;
use crate::model::units::count;
use crate::render::paint::{self, BOLD, DIM, NOTICE, columns, paint};
use crate::render::reports::gradebook::{Row, blank_or};
use crate::render::terminal::Verbosity;
use crate::render::{Report, words};
use crate::system::files::names;

pub fn needs_a_person(class: &Class) -> bool {
    !class.strays.is_empty()
        || class
            .students
            .iter()
            .flat_map(|entry| &entry.work)
            .any(|work| work.standing == Standing::Ambiguous)
}

/// Whose files are which.
pub fn choices(class: &Class) -> String {
    let mut table =
        vec![["id", "name", "problem", "files", "notes"].map(|name| paint(DIM, name)).to_vec()];
    for entry in &class.students {
        for (problem, work) in class.problems.iter().zip(&entry.work) {
            let files = match work.standing {
                Standing::Submitted => visible(work.files.join(", ")),
                standing => paint(NOTICE, standing.name()),
            };
            table.push(vec![
                visible(&entry.student.id),
                visible(&entry.student.name),
                visible(&problem.id),
                files,
                visible(work.notes.join("; ")),
            ]);
        }
    }
    format!("{}{}{}", heading(class), columns(&table), strays(class))
}

fn heading(class: &Class) -> String {
    format!(
        "{}  {}, from {}\n\n",
        paint(BOLD, visible(&class.title)),
        count(class.students.len(), "student"),
        visible(&class.layout)
    )
}

fn strays(class: &Class) -> String {
    class
        .strays
        .iter()
        .map(|stray| format!("{} {}\n", paint(NOTICE.bold(), "not graded:"), visible(stray)))
        .collect()
}

/// The table, and whatever was not graded.
pub fn results(report: &Report, rows: &[Row], class: &Class, verbosity: Verbosity) -> String {
    let mut text = if verbosity == Verbosity::Quiet {
        String::new()
    } else {
        heading(class) + &table(rows) + "\n"
    };
    text += &strays(class);
    let errors: BTreeSet<_> = report
        .records
        .iter()
        .filter(|record| record.status() == "error")
        .map(|record| words::line_or_blank(&record.message()))
        .collect();
    for error in errors.iter().take(5) {
        let _ = writeln!(text, "{} {error}", paint(NOTICE.bold(), "could not judge:"));
    }
    text
}

fn table(rows: &[Row]) -> String {
    let mut table =
        vec![["id", "name", "total", "judged", "notes"].map(|name| paint(DIM, name)).to_vec()];
    for row in rows {
        let judged =
            row.results.iter().filter(|(record, _)| record.standing == Standing::Submitted);
        let judged: Vec<_> = judged
            .map(|(record, _)| {
                format!(
                    "{} {}",
                    paint::verdict(record.verdict(), 5),
                    visible(record.files.join(", "))
                )
            })
            .collect();
        let total = format!("{:>6}", blank_or(row.total.as_ref()));
        table.push(vec![
            visible(&row.student.id),
            visible(&row.student.name),
            total,
            judged.join("  "),
            paint(NOTICE, visible(row.notes())),
        ]);
    }
    columns(&table)
}

pub fn moved(before: &Grades, now: &Grades) -> String {
    let shown = |grade: Option<&String>| {
        grade
            .map_or("not listed", |grade| if grade.is_empty() { "blank" } else { grade })
            .to_owned()
    };
    let ids: BTreeSet<_> =
        before.keys().chain(now.keys()).filter(|id| before.get(*id) != now.get(*id)).collect();
    let lines = ids.iter().map(|&id| {
        format!("  {}: {} → {}\n", visible(id), shown(before.get(id)), shown(now.get(id)))
    });
    format!(
        "{} moved{}\n{}",
        count(ids.len(), "grade"),
        if ids.is_empty() { "" } else { ":" },
        lines.collect::<String>()
    )
}

pub fn tally(report: &Report, judged: Option<usize>) -> String {
    let tally = ["graded", "missing", "unreadable", "ambiguous", "error"].into_iter().filter_map(
        |status| {
            let number = report.records.iter().filter(|record| record.status() == status).count();
            (number > 0).then(|| format!("{number} {status}"))
        },
    );
    let judged =
        judged.map(|cases| format!("; {} judged now", count(cases, "case"))).unwrap_or_default();
    let ran = report.records.iter().any(|record| record.sandbox.is_some());
    let sandbox = if ran { format!("; sandbox {}", report.sandbox().name) } else { String::new() };
    let tally = Some(tally.collect::<Vec<_>>().join(", ")).filter(|tally| !tally.is_empty());
    format!("{}{judged}{sandbox}\n", paint(BOLD, tally.unwrap_or("no students".into())))
}

/// What is now in `folder`.
pub fn written(class: &Class, folder: &Path) -> String {
    let mut text = String::new();
    if class.problems.iter().any(|problem| problem.partial) {
        let _ = writeln!(
            text,
            "{} --case left some cases out, so these are not final grades",
            paint(NOTICE.bold(), "partial:")
        );
    }
    let _ = writeln!(
        text,
        "in {}: {}, {FEEDBACK}/",
        visible(names::readable(folder)),
        FILES[..3].join(", ")
    );
    if let Some(upload) = upload(class) {
        let scaled = upload
            .out_of
            .map(|out_of| format!(", out of {}", out_of as f64 / 1e6))
            .unwrap_or_default();
        let _ = writeln!(
            text,
            "{}-upload.csv has the totals under \"{}\"{scaled}",
            upload.lms,
            visible(&upload.rows[0][upload.column])
        );
    }
    text
}
