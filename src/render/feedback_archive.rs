//! The ZIP from which Moodle or Canvas hands each student their feedback.

use std::io::{self, Cursor, Read, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::reports::html::feedback::Feedback;
use crate::model::ReturnAddress;

/// The comment by which ours is told from a file of the user's own.
const MARK: &str = "made by grader";
const IN_MEMORY: usize = 16 << 20;

pub struct FeedbackArchive(ZipWriter<SpooledTempFile>);

pub fn is_ours(path: &Path) -> bool {
    let archive = std::fs::File::open(path)
        .ok()
        .and_then(|file| zip::ZipArchive::new(io::BufReader::new(file)).ok());
    archive.is_some_and(|archive| archive.comment() == MARK.as_bytes())
}

impl Default for FeedbackArchive {
    fn default() -> Self {
        Self(ZipWriter::new(SpooledTempFile::new(IN_MEMORY)))
    }
}

impl FeedbackArchive {
    /// Moodle wants the participant's number as the second part of a folder's name. Canvas wants the
    /// user's and the upload's, and shows the file under the upload's own name, such as `main.c`.
    pub fn add(
        &mut self,
        address: &ReturnAddress,
        feedback: &Feedback,
        page: &str,
    ) -> io::Result<()> {
        let (prefix, options) = (&address.prefix, SimpleFileOptions::default());
        let (name, bytes) = match (&*address.lms, address.is_zip) {
            ("moodle", _) => {
                (format!("{}_/feedback.html", prefix.trim_end_matches('_')), page.into())
            }
            (_, false) => (format!("{prefix}feedback.txt"), feedback.text()?.into_bytes()),
            (_, true) => {
                let mut inner = ZipWriter::new(Cursor::new(Vec::new()));
                inner.start_file("feedback.html", options)?;
                inner.write_all(page.as_bytes())?;
                (format!("{prefix}feedback.zip"), inner.finish()?.into_inner())
            }
        };
        self.0.start_file(name, options)?;
        self.0.write_all(&bytes)
    }

    pub fn finish(mut self) -> io::Result<impl Read> {
        self.0.set_comment(MARK)?;
        let mut file = self.0.finish()?;
        file.rewind().map(|()| file)
    }
}
