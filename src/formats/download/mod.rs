//! From an LMS download and a roster to each student's files for each problem.
//!
//! Archives are read into memory and never unpacked, so no entry can name a path on disk.

mod choose;
mod entries;
mod gradescope;
mod layout;
pub mod matching;
mod pattern;
mod problem_names;

use std::path::{Path, PathBuf};

use crate::model::Student;
use crate::system::files::names;

pub use crate::formats::roster::Roster;
pub use choose::{Choice, Chooser, FileKind, Work};
pub use pattern::Pattern;

/// What was wrong with which file, and how to mend it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", names::readable(path))]
pub struct Error {
    path: PathBuf,
    fault: String,
}

impl Error {
    pub fn new(path: &Path, fault: impl Into<String>) -> Self {
        Self { path: path.to_owned(), fault: fault.into() }
    }
}

/// A file of the download. A nested archive counts as a folder.
#[derive(Clone)]
pub struct Item {
    pub path: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    /// A source file or a header.
    Text(Vec<u8>),
    /// A program on disk.
    Executable(PathBuf),
    Other,
    /// An empty folder, or what an LMS adds of its own.
    Nothing,
    Unreadable(String),
}

/// Whoever the download says sent some files.
#[derive(Default)]
struct Sender {
    id: String,
    name: String,
    /// Further ids or addresses.
    aliases: Vec<String>,
    items: Vec<Item>,
    notes: Vec<String>,
}

pub struct Intake {
    /// The layout that was recognised, in words.
    pub layout: String,
    /// In order of id, each with a choice per problem.
    pub students: Vec<(Student, Vec<Choice>)>,
    /// Submissions that belong to nobody, and why.
    pub strays: Vec<String>,
}

/// `skipped` are paths inside the download that are no part of it.
pub fn intake(
    path: &Path,
    skipped: &[PathBuf],
    pattern: Option<&Pattern>,
    roster: Option<&Roster>,
    chooser: &Chooser,
) -> Result<Intake, Error> {
    let items = entries::read(path, skipped, &|extension| (chooser.kind)(extension).is_some())?;
    let mut sorted =
        layout::sort(items, pattern, roster, chooser).map_err(|fault| Error::new(path, fault))?;
    let matches = matching::match_senders(std::mem::take(&mut sorted.senders), &mut sorted, roster);
    let mut students: Vec<_> = matches
        .into_iter()
        .map(|matched| {
            let choices = chooser.choose(&matched);
            (matched.student, choices)
        })
        .collect();
    students.sort_by(|a, b| names::natural_order(&a.0.id, &b.0.id));
    Ok(Intake { layout: sorted.description, students, strays: sorted.strays })
}
