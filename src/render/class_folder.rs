//! The files that `class` writes beside its log.

use std::collections::BTreeSet;
use std::path::Path;

use super::Destinations;
use super::reports::upload::Filled;
use super::reports::{gradebook, html};
use crate::engine::class::grading::Grading;
use crate::formats::log::{self, Class, Results, Shard};
use crate::model::{Error, Grade, reason};
use crate::system::RealPath;
use crate::system::{atomic, files, names};

pub const FILES: [&str; 5] =
    ["gradebook.csv", "gradebook.xlsx", "report.html", "canvas-upload.csv", "moodle-upload.csv"];
pub const FEEDBACK: &str = "feedback";

/// Makes the folder, and refuses one in which a file of the user's own would be written over.
pub fn prepare(folder: &Path, roster: Option<&Path>) -> Result<(), Error> {
    let shown = names::readable(folder);
    std::fs::create_dir_all(folder)
        .map_err(|error| message!("out-not-made", shown, reason = reason(&error)))?;
    let is_ours = log::is_log(&folder.join(log::FILE))
        || std::fs::read(folder.join("report.html"))
            .is_ok_and(|page| page.starts_with(html::class::START.as_bytes()));
    let is_roster = |path: &Path| roster.is_some_and(|roster| files::is_same(roster, path));
    match FILES
        .iter()
        .chain([&FEEDBACK])
        .map(|name| folder.join(name))
        .find(|path| path.exists() && (!is_ours || is_roster(path)))
    {
        Some(path) => Err(message!("would-be-written-over", path = names::readable(path)).into()),
        None => Ok(()),
    }
}

/// A further report must take the place neither of one of ours nor of a student's file.
pub fn check_reports(
    reports: &Destinations,
    folder: &Path,
    submissions: Option<&Path>,
) -> Result<(), Error> {
    let real = |path: &Path| path.real().ok();
    let is_inside = |path: &Path, top: &Path| {
        real(path).zip(real(top)).is_some_and(|(path, top)| path.starts_with(top))
    };
    let is_taken = |path: &&Path| {
        let ours = files::is_same(atomic::folder_of(path), folder) && is_own_name(path);
        ours || submissions.is_some_and(|top| is_inside(path, top) && !is_inside(path, folder))
    };
    reports.paths().find(is_taken).map_or(Ok(()), |path| {
        Err(message!("report-would-overwrite", path = names::readable(path)).into())
    })
}

/// Whether `class` writes a file of this name. Most disks of Windows and macOS ignore letter case.
pub fn is_own_name(path: &Path) -> bool {
    FILES
        .iter()
        .chain([&log::FILE, &FEEDBACK])
        .any(|name| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
}

/// A shard writes no gradebook, which could pass for the class's.
pub fn write(
    grading: &Grading,
    rows: &[Grade],
    sheet: Option<&Filled>,
    results: &Results,
    folder: &Path,
) -> Result<(), Error> {
    let Grading { class, report, shard: Shard::WHOLE, .. } = grading else { return Ok(()) };
    atomic::remove_leftovers(folder);
    let write = |path: &Path, bytes: std::io::Result<Vec<u8>>| {
        let changed = |bytes: Vec<u8>| match std::fs::read(path) {
            Ok(old) if old == bytes => Ok(()),
            _ => atomic::replace(path, &bytes[..]),
        };
        bytes
            .and_then(changed)
            .map_err(|error| Error::io(message!("step-write", path = names::readable(path)), error))
    };
    write(&folder.join(FILES[0]), gradebook::csv(report, rows))?;
    write(&folder.join(FILES[1]), gradebook::xlsx(report, rows))?;
    write(&folder.join(FILES[2]), html::class::render(report, rows))?;
    for (lms, name) in [("canvas", FILES[3]), ("moodle", FILES[4])] {
        match sheet.filter(|_| upload(class).is_some_and(|upload| upload.lms == lms)) {
            Some(sheet) => write(&folder.join(name), gradebook::sheet(sheet.rows.iter().cloned()))?,
            // One from an earlier run would pass for current.
            None => drop(std::fs::remove_file(folder.join(name))),
        }
    }
    let pages = folder.join(FEEDBACK);
    let feedback = std::fs::create_dir_all(&pages)
        .and_then(|()| html::feedback::Feedback::new())
        .map_err(|error| Error::io(message!("step-feedback"), error))?;
    for row in rows {
        write(
            &pages.join(html::feedback::file_name(&row.student.id)),
            feedback.render(report, row).map(Vec::from),
        )?;
    }
    let current: BTreeSet<_> = rows.iter().map(|row| &row.student.id).collect();
    for id in results.past_students.iter().filter(|id| !current.contains(id)) {
        let _ = std::fs::remove_file(pages.join(html::feedback::file_name(id)));
    }
    Ok(())
}

/// Scores on some of the cases must never reach an LMS.
pub fn upload(class: &Class) -> Option<&crate::model::Upload> {
    class.upload.as_ref().filter(|_| !class.problems.iter().any(|problem| problem.partial))
}
