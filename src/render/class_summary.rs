//! Tells the instructor how a class went.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use super::class_folder::{FILES, SIMILARITY, Written, is_final, upload};
use super::feedback_files::FEEDBACK;
use super::paint::{self, BOLD, DIM, NOTICE, columns, paint};
use super::reports::gradebook::{blank_or, notes_and_reasons};
use super::reports::upload::Filled;
use super::{Verbosity, similarity, words};
use crate::engine::class::grading::{Graded, Grading};
use crate::formats::log::{Class, Shard, Totals};
use crate::model::text::as_typed;
use crate::model::{Grade, Standing, Upload, some_of, visible};
use crate::system::names;

/// Whose files are which.
pub fn choices(class: &Class) -> String {
    let mut table = vec![header([say!("heading-problem"), say!("heading-files")])];
    for entry in &class.students {
        for (problem, work) in class.problems.iter().zip(&entry.work) {
            let files = match work.standing {
                Standing::Submitted => visible(work.files.join(", ")),
                standing => paint(NOTICE, say!("status-name", status = standing.name())),
            };
            table.push(vec![
                as_typed(&entry.student.id),
                as_typed(&entry.student.name),
                visible(&problem.id),
                files,
                words::lines(&class.glossary.messages(&work.notes)).join("; "),
            ]);
        }
    }
    format!("{}{}{}", heading(class), columns(&table), strays(class))
}

fn heading(class: &Class) -> String {
    let from = message!(
        "students-from",
        students = class.students.len(),
        layout = class.glossary.message(&class.layout)
    );
    format!("{}  {}\n\n", paint(BOLD, as_typed(&class.title)), words::line(&from))
}

/// What belongs to nobody, and the flags that would settle what is ambiguous.
fn strays(class: &Class) -> String {
    let label = paint(NOTICE.bold(), say!("label-not-graded"));
    let strays = words::lines(&class.glossary.messages(&class.strays));
    let work = class.students.iter().flat_map(|entry| &entry.work);
    let mut flags = Vec::from_iter(work.filter_map(|work| work.settled_by.as_ref()));
    flags.dedup();
    let heading = (!flags.is_empty()).then(|| say!("how-to-settle") + "\n");
    let flags = flags.iter().map(|flag| format!("  {}\n", as_typed(flag)));
    strays.iter().map(|stray| format!("{label} {stray}\n")).chain(heading).chain(flags).collect()
}

/// What uploading the sheet would do to the grades that the LMS has.
fn changes(Filled { replaced, notes, .. }: &Filled) -> String {
    let heading = (!replaced.is_empty())
        .then(|| paint(NOTICE.bold(), say!("grades-replaced", grades = replaced.len())));
    let lines = replaced
        .iter()
        .map(|[id, old, new]| format!("  {}: {} → {new}", as_typed(id), visible(old)));
    heading.into_iter().chain(lines).chain(words::lines(notes)).map(|line| line + "\n").collect()
}

/// The table, whatever was not graded, and what is now in `folder`.
pub fn results(
    grading: &Grading,
    written: &Written,
    folder: &Path,
    verbosity: Verbosity,
) -> String {
    let (Grading { class, shard, facts, .. }, Written { graded, sheet, notes }) =
        (grading, written);
    let mut text = match verbosity {
        Verbosity::Quiet => String::new(),
        _ => heading(class) + &table(&graded.book.grades) + "\n",
    };
    text += &strays(class);
    for error in words::lines(&graded.errors) {
        let _ = writeln!(text, "{} {error}", paint(NOTICE.bold(), say!("label-not-judged")));
    }
    let tally = tally(graded, grading.judged);
    if *shard != Shard::WHOLE {
        return text + &tally + &say!("shard-finished", shard = shard.to_string()) + "\n";
    }
    let untimed =
        graded.book.grades.iter().filter(|it| it.marks.iter().any(|mark| mark.lacks_time));
    let untimed = Vec::from_iter(untimed.map(|grade| as_typed(&grade.student.id)));
    if !untimed.is_empty() {
        let label = paint(NOTICE.bold(), say!("label-not-graded"));
        let _ = writeln!(text, "{label} {}", say!("times-needed", students = some_of(&untimed)));
    }
    let earlier = grading.earlier_totals.iter().filter(|_| !grading.is_rewrite);
    text.extend(earlier.map(|before| moved(before, &graded.totals)));
    text += &(tally + &files(class, folder) + &sheet.as_ref().map(changes).unwrap_or_default());
    let last =
        words::lines(notes).into_iter().chain(similarity::in_a_line(&facts.similar, SIMILARITY));
    text + &String::from_iter(last.map(|line| line + "\n"))
}

fn table(rows: &[Grade]) -> String {
    let mut table = vec![header([say!("heading-total"), say!("heading-judged")])];
    for row in rows {
        let judged = row.marks.iter().filter(|mark| mark.standing == Standing::Submitted);
        let judged = Vec::from_iter(
            judged.map(|it| paint::verdict(it.verdict, 5) + " " + &visible(it.files.join(", "))),
        );
        let total = format!("{:>6}", blank_or(row.total.as_ref()));
        table.push(vec![
            as_typed(&row.student.id),
            as_typed(&row.student.name),
            total,
            judged.join("  "),
            paint(NOTICE, as_typed(notes_and_reasons(row))),
        ]);
    }
    columns(&table)
}

fn moved(before: &Totals, now: &Totals) -> String {
    let shown = |grade: Option<&String>| match grade {
        None => say!("not-listed"),
        Some(grade) if grade.is_empty() => say!("blank"),
        Some(grade) => grade.clone(),
    };
    let ids: BTreeSet<_> =
        before.keys().chain(now.keys()).filter(|id| before.get(*id) != now.get(*id)).collect();
    let lines = ids.iter().map(|&id| {
        format!("  {}: {} → {}\n", visible(id), shown(before.get(id)), shown(now.get(id)))
    });
    let ending = if ids.is_empty() { "\n" } else { ":\n" };
    say!("grades-moved", grades = ids.len()) + ending + &lines.collect::<String>()
}

fn tally(Graded { book, sandbox, .. }: &Graded, judged: Option<usize>) -> String {
    let tally = ["graded", "missing", "unreadable", "refused", "ambiguous", "error"]
        .into_iter()
        .filter_map(|status| {
            let number = book.marks().filter(|mark| mark.status == status).count();
            (number > 0)
                .then(|| say!("counted", count = number, what = message!("status-name", status)))
        });
    let judged = judged.map(|cases| say!("judged-now", cases)).unwrap_or_default();
    let sandbox = sandbox
        .map(|it| format!("; {}", say!("sandbox-named", sandbox = it.name)))
        .unwrap_or_default();
    let tally = Some(tally.collect::<Vec<_>>().join(", ")).filter(|tally| !tally.is_empty());
    format!("{}{judged}{sandbox}\n", paint(BOLD, tally.unwrap_or(say!("no-students"))))
}

fn files(class: &Class, folder: &Path) -> String {
    let mut lines = Vec::new();
    if !is_final(class) {
        let label = paint(NOTICE.bold(), say!("label-partial"));
        lines.push(say!("grades-not-final", label));
    }
    let folder = visible(names::readable(folder));
    lines.push(say!("files-written", folder, files = FILES[..3], pages = FEEDBACK));
    if let Some(Upload { lms, rows, column, out_of, .. }) = upload(class) {
        let scaled = out_of.map(|out_of| message!("out-of", points = out_of as f64 / 1e6));
        let column = visible(&rows[0][*column]);
        lines.push(say!("upload-written", column, scaled, lms = visible(lms)));
    }
    lines.join("\n") + "\n"
}

fn header([third, fourth]: [String; 2]) -> Vec<String> {
    let names = [say!("heading-id"), say!("heading-name"), third, fourth, say!("heading-notes")];
    names.map(|name| paint(DIM, name)).into()
}
