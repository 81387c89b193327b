//! From an LMS download and a roster to each student's files.
//!
//! Archives are read into memory and never unpacked, so no entry can name a path on disk.

mod blackboard;
mod canvas;
mod entries;
mod gradescope;
mod layout;
pub mod matching;
mod moodle;
mod pattern;
pub mod problem_names;
pub mod sender;

use super::roster::Roster;
use crate::model::Message;
use crate::system::names;
use sender::{Item, Layout, Sorted};

pub use pattern::Pattern;
pub use problem_names::ProblemNames;

pub use entries::read;
pub use matching::Matched;

pub struct Download {
    pub layout: Message,
    /// In order of id.
    pub students: Vec<Matched>,
    /// Submissions that belong to nobody, and why.
    pub strays: Vec<Message>,
}

pub fn by_student(
    items: Vec<Item>,
    pattern: Option<&Pattern>,
    roster: Option<&Roster>,
    problems: ProblemNames,
) -> Result<Download, Message> {
    let (Sorted { senders, mut strays }, lms, layout) =
        layout::sort(items, pattern, roster, problems, &LAYOUTS)?;
    let mut students = matching::match_senders(senders, &mut strays, lms, roster);
    students.sort_by(|a, b| names::natural_order(&a.student.id, &b.student.id));
    Ok(Download { layout, students, strays })
}

/// The first that recognises a download is used.
const LAYOUTS: [&Layout; 4] =
    [&moodle::LAYOUT, &blackboard::LAYOUT, &canvas::LAYOUT, &gradescope::LAYOUT];
