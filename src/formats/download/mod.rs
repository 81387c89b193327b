//! From an LMS download and a roster to each student's files.
//!
//! Archives are read into memory and never unpacked, so no entry can name a path on disk.

mod blackboard;
mod canvas;
mod clues;
mod entries;
mod gradescope;
mod layout;
mod matching;
mod moodle;
mod owners;
mod pattern;
mod problem_names;
mod sender;
mod words;

pub use entries::{Wanted, read};
pub use matching::{Assignments, Matched};
pub use pattern::Pattern;
pub use problem_names::{ProblemNames, around_copy_number};
pub use sender::{Content, Item};

use crate::formats::roster::Roster;
use crate::model::Message;
use crate::system::names;
use sender::{Layout, Sorted};

/// The first that recognises a download is used.
const LAYOUTS: [&Layout; 4] =
    [&moodle::LAYOUT, &blackboard::LAYOUT, &canvas::LAYOUT, &gradescope::LAYOUT];

pub struct Download {
    pub layout: Message,
    /// Empty if it is from none that is known.
    pub lms: &'static str,
    /// What its submissions are called.
    pub senders: Vec<String>,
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
    assignments: Assignments,
) -> Result<Download, Message> {
    let (Sorted { senders, mut strays }, lms, layout) =
        layout::sort(items, pattern, roster, problems, &LAYOUTS)?;
    let called = senders.iter().map(|sender| sender.id.clone()).collect();
    let mut students = match roster {
        Some(roster) => matching::with_roster(senders, &mut strays, lms, roster, assignments)?,
        None => matching::without_roster(senders, assignments),
    };
    students.sort_by(|a, b| names::natural_order(&a.student.id, &b.student.id));
    for matched in &mut students {
        matched.is_assigned =
            matched.senders.iter().any(|sender| assignments.iter().any(|it| it.0 == sender.id));
    }
    matching::mark_teams(&mut students);
    Ok(Download { layout, lms: lms.map_or("", |it| it.lms), senders: called, students, strays })
}
