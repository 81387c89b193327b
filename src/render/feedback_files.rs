//! Writes the students' feedback, as pages and in the archives for an LMS.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::feedback_archive::{self, FeedbackArchive};
use super::own_files::{unwritten, write_unless_theirs};
use super::reports::html::feedback::{self, Feedback};
use crate::formats::log::{self, Class, Results};
use crate::model::{Error, Message, Standing, some_of};
use crate::system::atomic;

pub const FEEDBACK: &str = "feedback";
const ARCHIVES: [(&str, &str); 2] =
    [("canvas", "canvas-feedback.zip"), ("moodle", "moodle-feedback.zip")];

pub struct Pages<'a> {
    folder: &'a Path,
    class: &'a Class,
    /// Otherwise nothing is made for an LMS.
    is_final: bool,
    archives: [Option<FeedbackArchive>; 2],
    /// Those who handed something in, and whose feedback is in no archive.
    unaddressed: Vec<String>,
    /// It waits until the gradebook is written.
    error: Option<Error>,
}

impl<'a> Pages<'a> {
    pub fn new(folder: &'a Path, class: &'a Class, is_final: bool) -> Self {
        let error = std::fs::create_dir_all(folder.join(FEEDBACK))
            .err()
            .map(|it| Error::io(message!("step-feedback"), it));
        Self { folder, class, is_final, archives: [None, None], unaddressed: Vec::new(), error }
    }

    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(FEEDBACK).join(feedback::file_name(id))
    }

    pub fn add(&mut self, entry: &log::StudentEntry, feedback: &Feedback) {
        let path = self.path(&entry.student.id);
        let address = entry.address.as_deref().filter(|_| self.is_final);
        let archive =
            address.and_then(|it| Some((it, ARCHIVES.iter().position(|known| known.0 == it.lms)?)));
        if archive.is_none() && entry.work.iter().any(|work| work.standing != Standing::Missing) {
            self.unaddressed.push(entry.student.id.clone());
        }
        let written = feedback.page().and_then(|page| {
            if !std::fs::read(&path).is_ok_and(|old| old == page.as_bytes()) {
                atomic::replace_quickly(&path, page.as_bytes())?;
            }
            archive.map_or(Ok(()), |(address, at)| {
                self.archives[at].get_or_insert_default().add(address, feedback, &page)
            })
        });
        self.error = self.error.take().or(written.err().map(unwritten(&path)));
    }

    pub fn finish(mut self, results: &Results) -> Result<Vec<Message>, Error> {
        self.error.take().map_or(Ok(()), Err)?;
        let current =
            BTreeSet::from_iter(self.class.students.iter().map(|entry| &entry.student.id));
        for id in results.past_students.iter().filter(|id| !current.contains(id)) {
            let _ = std::fs::remove_file(self.path(id));
        }
        let (mut notes, has_any) = (Vec::new(), self.archives.iter().any(Option::is_some));
        for ((lms, file), archive) in ARCHIVES.into_iter().zip(self.archives) {
            let written = archive.as_ref().map(|_| message!("feedback-archive-written", file, lms));
            let content = archive.map(FeedbackArchive::finish);
            notes.extend(
                write_unless_theirs(&self.folder.join(file), feedback_archive::is_ours, content)?
                    .or(written),
            );
        }
        let left_out = Some(&self.unaddressed).filter(|ids| has_any && !ids.is_empty());
        notes.extend(left_out.map(|ids| message!("feedback-unaddressed", students = some_of(ids))));
        Ok(notes)
    }
}
