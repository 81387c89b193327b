//! Writes a class's reports from its log, and tells the instructor how it went.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use super::super::reports::Reports;
use super::super::{Console, Error, Status};
use crate::files::{self, atomic, names};
use crate::model::text::visible;
use crate::model::units::count;
use crate::model::{Standing, Verdict};
use crate::report::gradebook::{self, Row, blank_or};
use crate::report::paint::{self, BOLD, DIM, NOTICE, columns, paint};
use crate::report::terminal::Verbosity;
use crate::report::{ClassFacts, Report, html, summary};
use crate::store::{self, Class, Grades, Line, Log, Results};

const FILES: [&str; 5] =
    ["gradebook.csv", "gradebook.xlsx", "report.html", "canvas-upload.csv", "moodle-upload.csv"];
const FEEDBACK: &str = "feedback";

/// Makes the folder, and refuses one in which a file of the user's own would be written over.
pub fn prepare(folder: &Path, roster: Option<&Path>) -> Result<(), Error> {
    let shown = names::readable(folder);
    std::fs::create_dir_all(folder).map_err(|error| {
        Error::BadInput(format!("--out: cannot make {shown}: {}", files::reason(&error)))
    })?;
    let is_ours = store::is_log(&folder.join(store::FILE))
        || std::fs::read(folder.join("report.html"))
            .is_ok_and(|page| page.starts_with(html::START.as_bytes()));
    let is_roster = |path: &Path| {
        roster.is_some_and(|roster| roster.canonicalize().ok() == path.canonicalize().ok())
    };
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
        let ours = real(atomic::folder_of(path)) == real(folder)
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

/// `judged` is how many cases this command judged, if it was one that judges.
pub fn finish(
    log: &mut Log,
    folder: &Path,
    judged: Option<usize>,
    reports: &Reports,
    console: &Console,
) -> Result<Status, Error> {
    let class = log.results.class.clone().ok_or_else(|| {
        Error::BadInput("the log holds no class yet; run `grader class` again".into())
    })?;
    let report =
        Report { records: log.results.records(), class: facts(&class, &log.results, console) };
    let rows = gradebook::rows(&report);
    write_all(&report, &rows, &class, &log.results, folder)?;
    reports.write(&report, console)?;

    let grades: Grades =
        rows.iter().map(|row| (row.student.id.clone(), blank_or(row.total.as_ref()))).collect();
    let mut text = if console.view.verbosity == Verbosity::Quiet {
        String::new()
    } else {
        heading(&class) + &table(&rows) + "\n"
    };
    text += &strays(&class);
    let errors: BTreeSet<_> = report
        .records
        .iter()
        .filter(|record| record.status() == "error")
        .map(summary::message)
        .collect();
    for error in errors.iter().take(5) {
        let _ = writeln!(text, "{} {error}", paint(NOTICE.bold(), "could not judge:"));
    }
    if let Some(before) = log.results.grades.as_ref().filter(|_| judged.is_some()) {
        text += &moved(before, &grades);
    }
    text += &ending(&report, &class, judged, folder);
    if reports.takes_stdout() {
        console.aside(text.trim_end())
    } else {
        console.print(&text)?
    }
    if judged.is_some() && log.results.grades.as_ref() != Some(&grades) {
        log.append(Line::Grades(grades))?;
        log.sync()?;
    }
    Ok(match () {
        () if report.records.iter().any(|record| record.verdict() == Verdict::JudgeError) => {
            Status::CouldNotJudge
        }
        () if needs_a_person(&class) => Status::Failed,
        () => Status::Passed,
    })
}

fn facts(class: &Class, results: &Results, console: &Console) -> ClassFacts {
    let builds: Vec<_> = class
        .students
        .iter()
        .flat_map(|entry| &entry.work)
        .filter_map(|work| results.builds.get(&work.key))
        .collect();
    let machines: BTreeSet<_> =
        builds.iter().map(|build| format!("judged on {} ({})", build.host, build.cpu)).collect();
    let toolchains: BTreeSet<_> = builds
        .iter()
        .filter(|build| !build.toolchain.is_empty())
        .map(|build| (&build.language, &build.toolchain))
        .collect();
    let languages: BTreeSet<_> = toolchains.iter().map(|toolchain| toolchain.0).collect();
    if languages.len() < toolchains.len() || builds.iter().any(|build| build.cpu != builds[0].cpu) {
        console.warn("these results come from more than one CPU or compiler version; for like treatment, grade again into a new folder");
    }
    let cases = class
        .problems
        .iter()
        .flat_map(|problem| problem.cases.iter().map(move |case| (problem, case)));
    let inputs = cases.filter_map(|(problem, case)| {
        let input = results.inputs.get(&case.digest)?;
        Some(((problem.id.clone(), case.name.clone()), (input.text.clone(), input.svg.clone())))
    });
    ClassFacts {
        title: class.title.clone(),
        students: class.students.iter().map(|entry| entry.student.clone()).collect(),
        strays: class.strays.clone(),
        facts: [class.layout.clone()].into_iter().chain(machines).collect(),
        inputs: inputs.collect(),
    }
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
fn upload(class: &Class) -> Option<&crate::model::Upload> {
    class.upload.as_ref().filter(|_| !class.problems.iter().any(|problem| problem.partial))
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

fn moved(before: &Grades, now: &Grades) -> String {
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

fn ending(report: &Report, class: &Class, judged: Option<usize>, folder: &Path) -> String {
    let tally = ["graded", "missing", "unreadable", "ambiguous", "error"].into_iter().filter_map(
        |status| {
            let number = report.records.iter().filter(|record| record.status() == status).count();
            (number > 0).then(|| format!("{number} {status}"))
        },
    );
    let judged =
        judged.map(|cases| format!("; {} judged now", count(cases, "case"))).unwrap_or_default();
    let ran = report.records.iter().any(|record| record.sandbox.is_some());
    let sandbox =
        if ran { format!("; sandbox {}", report.sandbox().name()) } else { String::new() };
    let mut text =
        format!("{}{judged}{sandbox}\n", paint(BOLD, tally.collect::<Vec<_>>().join(", ")));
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
