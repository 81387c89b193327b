//! Writes a class's reports from its log.

use std::collections::BTreeSet;
use std::path::Path;

use super::assemble::report_of;
use super::class_summary;
use crate::cli::reports::Reports;
use crate::cli::{Console, Error};
use crate::formats::log::{self, Class, Grades, Log, LogLine, Results, Shard};
use crate::model::{Status, Verdict, reason};
use crate::render::Report;
use crate::render::reports::gradebook::{self, Row, blank_or};
use crate::render::reports::html;
use crate::system::files::{self, atomic, names};

pub const FILES: [&str; 5] =
    ["gradebook.csv", "gradebook.xlsx", "report.html", "canvas-upload.csv", "moodle-upload.csv"];
pub const FEEDBACK: &str = "feedback";

/// Makes the folder, and refuses one in which a file of the user's own would be written over.
pub fn prepare(folder: &Path, roster: Option<&Path>) -> Result<(), Error> {
    let shown = names::readable(folder);
    std::fs::create_dir_all(folder).map_err(|error| {
        Error::BadInput(format!("--out: cannot make {shown}: {}", reason(&error)))
    })?;
    let is_ours = log::is_log(&folder.join(log::FILE))
        || std::fs::read(folder.join("report.html"))
            .is_ok_and(|page| page.starts_with(html::START.as_bytes()));
    let is_roster = |path: &Path| roster.is_some_and(|roster| files::is_same(roster, path));
    match FILES
        .iter()
        .chain([&FEEDBACK])
        .map(|name| folder.join(name))
        .find(|path| path.exists() && (!is_ours || is_roster(path)))
    {
        Some(path) => Err(Error::BadInput(format!(
            "{} would be written over; move it, or give another --out",
            names::readable(path)
        ))),
        None => Ok(()),
    }
}

/// A further report must take the place neither of one of ours nor of a student's file.
pub fn check_reports(
    reports: &Reports,
    folder: &Path,
    submissions: Option<&Path>,
) -> Result<(), Error> {
    let real = |path: &Path| path.canonicalize().ok();
    let is_inside = |path: &Path, top: &Path| {
        real(path).zip(real(top)).is_some_and(|(path, top)| path.starts_with(top))
    };
    let is_taken = |path: &&Path| {
        let ours = files::is_same(atomic::folder_of(path), folder)
            && FILES.iter().any(|name| path.ends_with(name));
        ours || submissions.is_some_and(|top| is_inside(path, top) && !is_inside(path, folder))
    };
    reports.paths().find(is_taken).map_or(Ok(()), |path| {
        Err(Error::BadInput(format!(
            "--report: {} would be lost; name another file",
            names::readable(path)
        )))
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// With how many cases were judged.
    Judging(usize),
    Merging,
    /// No grade can have moved.
    Rewriting,
}

pub fn finish(
    log: &mut Log,
    class: &Class,
    folder: &Path,
    occasion: Occasion,
    reports: &Reports,
    console: &Console,
) -> Result<Status, Error> {
    let report = report_of(class, &log.results, console);
    let rows = gradebook::rows(&report);
    write_all(&report, &rows, class, &log.results, folder)?;
    let grades: Grades =
        rows.iter().map(|row| (row.student.id.clone(), blank_or(row.total.as_ref()))).collect();
    let moved = log
        .results
        .grades
        .as_ref()
        .filter(|_| occasion != Occasion::Rewriting)
        .map(|before| class_summary::moved(before, &grades));
    let judged = if let Occasion::Judging(cases) = occasion { Some(cases) } else { None };
    let ending = moved.unwrap_or_default()
        + &class_summary::tally(&report, judged)
        + &class_summary::written(class, folder);
    show(&report, &rows, class, &ending, reports, console)?;
    if occasion != Occasion::Rewriting && log.results.grades.as_ref() != Some(&grades) {
        log.append(LogLine::Grades(grades))?;
        log.sync()?;
    }
    Ok(status(&report).max(if class_summary::needs_a_person(class) {
        Status::Failed
    } else {
        Status::Passed
    }))
}

/// A shard writes no gradebook, which could pass for the class's. What needs a person is left to
/// the merge, so that a scheduler does not take it for a failure.
pub fn finish_shard(
    log: &Log,
    class: &Class,
    shard: Shard,
    judged: usize,
    reports: &Reports,
    console: &Console,
) -> Result<Status, Error> {
    let mut share = Class {
        strays: Vec::new(),
        layout: format!("shard {shard} of {}", class.layout),
        ..class.clone()
    };
    share.students.retain(|entry| shard.has(&entry.student.id));
    let report = report_of(&share, &log.results, console);
    let ending = class_summary::tally(&report, Some(judged))
        + &format!("shard {shard} is finished; `grader report` merges the shards' folders\n");
    show(&report, &gradebook::rows(&report), &share, &ending, reports, console)?;
    Ok(status(&report))
}

fn status(report: &Report) -> Status {
    let is_unjudged = report.records.iter().any(|record| record.verdict() == Verdict::JudgeError);
    if is_unjudged { Status::CouldNotJudge } else { Status::Passed }
}

fn show(
    report: &Report,
    rows: &[Row],
    class: &Class,
    ending: &str,
    reports: &Reports,
    console: &Console,
) -> Result<(), Error> {
    reports.write(report, console)?;
    let text = class_summary::results(report, rows, class, console.view.verbosity) + ending;
    if reports.takes_stdout() {
        console.aside(text.trim_end());
        return Ok(());
    }
    console.print(&text)
}

fn write_all(
    report: &Report,
    rows: &[Row],
    class: &Class,
    results: &Results,
    folder: &Path,
) -> Result<(), Error> {
    let write = |path: &Path, bytes: std::io::Result<Vec<u8>>| {
        let changed = |bytes: Vec<u8>| {
            if std::fs::read(path).is_ok_and(|old| old == bytes) {
                Ok(())
            } else {
                atomic::replace(path, &bytes[..])
            }
        };
        bytes
            .and_then(changed)
            .map_err(|error| Error::Io(format!("write {}", names::readable(path)), error))
    };
    write(&folder.join(FILES[0]), gradebook::csv(report, rows))?;
    write(&folder.join(FILES[1]), gradebook::xlsx(report, rows))?;
    write(&folder.join(FILES[2]), html::class(report, rows))?;
    for (lms, name) in [("canvas", FILES[3]), ("moodle", FILES[4])] {
        match upload(class).filter(|upload| upload.lms == lms) {
            Some(upload) => write(&folder.join(name), gradebook::upload(upload, rows))?,
            // One from an earlier run would pass for current.
            None => drop(std::fs::remove_file(folder.join(name))),
        }
    }
    let pages = folder.join(FEEDBACK);
    let feedback = std::fs::create_dir_all(&pages)
        .and_then(|()| html::Feedback::new())
        .map_err(|error| Error::Io("make the feedback pages".into(), error))?;
    for row in rows {
        write(
            &pages.join(html::file_name(&row.student.id)),
            feedback.render(report, row).map(Vec::from),
        )?;
    }
    let current: BTreeSet<_> = rows.iter().map(|row| &row.student.id).collect();
    for id in results.past_students.iter().filter(|id| !current.contains(id)) {
        let _ = std::fs::remove_file(pages.join(html::file_name(id)));
    }
    Ok(())
}

/// Scores on some of the cases must never reach an LMS.
pub fn upload(class: &Class) -> Option<&crate::model::Upload> {
    class.upload.as_ref().filter(|_| !class.problems.iter().any(|problem| problem.partial))
}
