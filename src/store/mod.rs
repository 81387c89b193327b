//! The result log: one JSON value per line, only ever appended to.
//!
//! A result is filed under digests of what it depends on, so whatever is unchanged is found again
//! and whatever has changed is not. A line cut short by a crash is passed over, and of two lines
//! for the same thing the later counts.

mod lines;
mod records;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

pub use lines::*;

use crate::files::{self, names};

pub const FILE: &str = "results.jsonl";
const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", names::readable(path))]
pub struct Error {
    path: PathBuf,
    fault: String,
}

/// What a log says.
#[derive(Default)]
pub struct Results {
    pub class: Option<Class>,
    /// The ids in every class that the log has held.
    pub past_students: Vec<String>,
    pub grades: Option<Grades>,
    pub builds: HashMap<String, Build>,
    /// By the work's key, and then by the case's digest.
    pub cases: HashMap<String, HashMap<String, CaseResult>>,
    pub inputs: HashMap<String, Input>,
    format: Option<u32>,
}

/// A log that this process alone has open.
pub struct Log {
    file: File,
    path: PathBuf,
    /// The last line lacks its line feed.
    torn: bool,
    pub results: Results,
}

/// Whether the file starts as a log does, even if that start was cut short.
pub fn is_log(path: &Path) -> bool {
    const START: &[u8] = b"{\"format\":";
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(START.len() as u64).read_to_end(&mut start)).is_ok()
        && START.starts_with(start.split(|&byte| byte == b'\n').next().unwrap_or_default())
}

impl Log {
    pub fn open(folder: &Path, create: bool) -> Result<Self, Error> {
        let path = folder.join(FILE);
        let fail = |fault: String| Error { path: path.clone(), fault };
        let opened = File::options().read(true).append(true).create(create).open(&path);
        // A log that can only be read still gives its reports.
        let file = opened
            .or_else(|error| if create { Err(error) } else { File::open(&path) })
            .map_err(|error| fail(files::reason(&error)))?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(fail("another grader is using this folder; wait for it to end".into()));
        }
        let (results, torn) =
            Results::read(BufReader::new(&file)).map_err(|error| fail(files::reason(&error)))?;
        let mut log = Self { file, path: path.clone(), torn, results };
        match log.results.format {
            Some(FORMAT) => {}
            Some(format) => {
                return Err(fail(format!(
                    "has format {format}, and this grader reads format {FORMAT}; upgrade grader"
                )));
            }
            None if create && is_log(&path) => log.append(Line::Format(FORMAT))?,
            None => return Err(fail("is not a result log".into())),
        }
        Ok(log)
    }

    pub fn append(&mut self, line: Line) -> Result<(), Error> {
        let mut bytes = Vec::from(if self.torn { "\n" } else { "" });
        let written =
            serde_json::to_writer(&mut bytes, &line).map_err(io::Error::from).and_then(|()| {
                bytes.push(b'\n');
                self.file.write_all(&bytes)
            });
        self.torn = written.is_err();
        written.map_err(|error| self.unwritable(&error))?;
        self.results.take(line);
        Ok(())
    }

    pub fn sync(&self) -> Result<(), Error> {
        self.file.sync_data().map_err(|error| self.unwritable(&error))
    }

    fn unwritable(&self, error: &io::Error) -> Error {
        let fault = format!(
            "cannot be written: {}; once that is mended, the same command carries on",
            files::reason(error)
        );
        Error { path: self.path.clone(), fault }
    }
}

impl Results {
    fn read(mut reader: impl BufRead) -> io::Result<(Self, bool)> {
        let (mut results, mut line, mut torn) = (Self::default(), Vec::new(), false);
        while reader.read_until(b'\n', &mut line)? > 0 {
            torn = !line.ends_with(b"\n");
            if let Ok(line) = serde_json::from_slice(&line) {
                results.take(line);
            }
            line.clear();
        }
        Ok((results, torn))
    }

    fn take(&mut self, line: Line) {
        match line {
            Line::Format(format) => self.format = Some(format),
            Line::Class(class) => {
                let old = self.class.replace(*class);
                self.past_students.extend(
                    old.into_iter().flat_map(|old| old.students).map(|entry| entry.student.id),
                );
            }
            Line::Grades(grades) => self.grades = Some(grades),
            Line::Input(input) => drop(self.inputs.insert(input.case.clone(), input)),
            Line::Build(build) => drop(self.builds.insert(build.work.clone(), *build)),
            Line::Case(mut result) => {
                let (work, case) =
                    (std::mem::take(&mut result.work), std::mem::take(&mut result.case));
                self.cases.entry(work).or_default().insert(case, result);
            }
        }
    }
}
