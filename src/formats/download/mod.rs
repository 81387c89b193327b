//! From an LMS download and a roster to each student's files for each problem.
//!
//! Archives are read into memory and never unpacked, so no entry can name a path on disk.

mod blackboard;
mod canvas;
mod choose;
mod entries;
mod gradescope;
mod layout;
pub mod matching;
mod moodle;
mod pattern;
mod problem_names;
mod sender;

use std::path::{Path, PathBuf};

use crate::model::{Message, Student};
use crate::system::files::names;
use sender::Sorted;

pub use crate::formats::roster::Roster;
pub use choose::{Choice, Chooser, Chosen, FileKind};
pub use pattern::Pattern;
pub use problem_names::ProblemNames;

pub struct Intake {
    /// The layout that was recognised, in words.
    pub layout: Message,
    /// In order of id, each with a choice per problem.
    pub students: Vec<(Student, Vec<Choice>)>,
    /// Submissions that belong to nobody, and why.
    pub strays: Vec<Message>,
}

/// `skipped` are paths inside the download that are no part of it.
pub fn intake(
    path: &Path,
    skipped: &[PathBuf],
    pattern: Option<&Pattern>,
    roster: Option<&Roster>,
    chooser: &Chooser,
) -> Result<Intake, Message> {
    let items = entries::read(path, skipped, &|extension| (chooser.kind)(extension).is_some())?;
    let (Sorted { senders, mut strays }, lms, layout) =
        layout::sort(items, pattern, roster, ProblemNames(&chooser.problems))
            .map_err(|fault| fault.at(names::readable(path)))?;
    let matches = matching::match_senders(senders, &mut strays, lms, roster);
    let mut students: Vec<_> = matches
        .into_iter()
        .map(|matched| {
            let choices = chooser.choose(&matched);
            (matched.student, choices)
        })
        .collect();
    students.sort_by(|a, b| names::natural_order(&a.0.id, &b.0.id));
    Ok(Intake { layout, students, strays })
}
