//! The files that `class` writes beside its log.

use std::io;
use std::path::Path;

use super::Destinations;
use super::feedback_files::{FEEDBACK, Pages};
use super::locale::for_programs;
use super::own_files::{starts_with, write_changed, write_unless_theirs};
use super::reports::html::feedback::Feedback;
use super::reports::upload::{self, Filled};
use super::reports::{gradebook, html};
use crate::engine::Session;
use crate::engine::class::grading::{Graded, Grading};
use crate::formats::log::{self, Class, Results, Shard};
use crate::model::{Containment, Error, Message, reason};
use crate::system::RealPath;
use crate::system::{atomic, files, names};

pub const FILES: [&str; 5] =
    ["gradebook.csv", "gradebook.xlsx", "report.html", "canvas-upload.csv", "moodle-upload.csv"];
pub const SIMILARITY: &str = "similarity.html";

pub struct Written {
    pub graded: Graded,
    pub sheet: Option<Filled>,
    /// What else is in the folder, for the instructor to know.
    pub notes: Vec<Message>,
}

/// Makes the folder, and refuses one in which a file of the user's own would be written over.
pub fn prepare(folder: &Path, given: &[&Path]) -> Result<(), Error> {
    let shown = names::readable(folder);
    std::fs::create_dir_all(folder)
        .map_err(|error| message!("out-not-made", shown, reason = reason(&error)))?;
    let is_ours = log::is_log(&folder.join(log::FILE)) || is_our_page(&folder.join(FILES[2]));
    let is_given = |path: &Path| given.iter().any(|given| files::is_same(given, path));
    match FILES
        .iter()
        .chain([&FEEDBACK])
        .map(|name| folder.join(name))
        .find(|path| path.exists() && (!is_ours || is_given(path)))
    {
        Some(path) => Err(message!("would-be-written-over", path = names::readable(path)).into()),
        None => Ok(()),
    }
}

fn is_our_page(path: &Path) -> bool {
    starts_with(path, html::class::START)
}

/// Whether `grader similar` may have written it.
pub fn is_a_similarity_report(path: &Path) -> bool {
    is_our_page(path) || starts_with(path, "{\n  \"format\": 1,\n  \"pairs\"")
}

/// A further report must take the place neither of one of ours nor of a student's file.
pub fn check_reports(
    reports: &Destinations,
    folder: &Path,
    submissions: &[&Path],
) -> Result<(), Error> {
    let is_ours =
        |path: &&Path| files::is_same(atomic::folder_of(path), folder) && is_own_name(path);
    reports.paths().find(is_ours).map_or(Ok(()), |path| Err(would_overwrite(path)))?;
    check_outside(reports.paths().filter(|path| !is_inside(path, folder)), submissions)
}

/// Refuses a file that is there already, in one of `folders`.
pub fn check_outside<'a>(
    mut paths: impl Iterator<Item = &'a Path>,
    folders: &[&Path],
) -> Result<(), Error> {
    paths
        .find(|path| folders.iter().any(|top| is_inside(path, top)))
        .map_or(Ok(()), |path| Err(would_overwrite(path)))
}

fn is_inside(path: &Path, top: &Path) -> bool {
    path.real().ok().zip(top.real().ok()).is_some_and(|(path, top)| path.starts_with(top))
}

fn would_overwrite(path: &Path) -> Error {
    message!("report-would-overwrite", path = names::readable(path)).into()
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
    results: &Results,
    folder: &Path,
    session: &Session,
) -> Result<Written, Error> {
    let Grading { class, facts, shard: Shard::WHOLE, .. } = grading else {
        let graded = grading.give(&results.judged, session, |_, _, _| {})?;
        return Ok(Written { graded, sheet: None, notes: Vec::new() });
    };
    atomic::remove_leftovers(folder);
    let (mut page, mut pages) = (
        html::class::Page::new(facts, class.students.len()),
        Pages::new(folder, class, is_final(class)),
    );
    let graded = grading.give(&results.judged, session, |entry, grade, scored| {
        page.add(grade, scored);
        pages.add(entry, &Feedback::new(facts, grade, scored));
    })?;
    let book = &graded.book;
    write_changed(&folder.join(FILES[0]), for_programs(|| gradebook::csv(book)))?;
    write_changed(&folder.join(FILES[1]), gradebook::xlsx(book))?;
    write_changed(
        &folder.join(FILES[2]),
        page.finish(book, graded.sandbox.unwrap_or(Containment::NONE)),
    )?;
    let sheet = upload(class).map(|sheet| for_programs(|| upload::fill(sheet, &book.grades)));
    for (lms, name) in [("canvas", FILES[3]), ("moodle", FILES[4])] {
        match sheet.as_ref().filter(|_| upload(class).is_some_and(|upload| upload.lms == lms)) {
            Some(sheet) => {
                write_changed(&folder.join(name), gradebook::sheet(sheet.rows.iter().cloned()))?
            }
            // One from an earlier run would pass for current.
            None => drop(std::fs::remove_file(folder.join(name))),
        }
    }
    let similar = (!facts.similar.is_empty())
        .then(|| html::similarity::render(&facts.similar).map(io::Cursor::new));
    let mut notes =
        Vec::from_iter(write_unless_theirs(&folder.join(SIMILARITY), is_our_page, similar)?);
    notes.extend(pages.finish(results)?);
    Ok(Written { graded, sheet, notes })
}

/// Scores on some of the cases must never reach an LMS.
pub fn is_final(class: &Class) -> bool {
    !class.problems.iter().any(|problem| problem.partial)
}

pub fn upload(class: &Class) -> Option<&crate::model::Upload> {
    class.upload.as_ref().filter(|_| is_final(class))
}
