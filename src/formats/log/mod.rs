//! The result log: one JSON value per line, only ever appended to.
//!
//! A result is filed under digests of what it depends on, so whatever is unchanged is found again
//! and whatever has changed is not. A line cut short by a crash is passed over, and of two lines
//! for the same thing the later counts.

mod lines;
mod merge;
mod records;
mod shard;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use crate::model::units::{MIB, size};
use crate::system::files::{self, names};

pub use lines::*;
pub use merge::Keep;
pub use shard::Shard;

pub const FILE: &str = "results.jsonl";
const FORMAT: u32 = 1;
const LONGEST_LINE: u64 = 512 * MIB;

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", names::readable(path))]
pub struct Error {
    path: PathBuf,
    fault: String,
    /// The file is no log that this release reads, so trying again cannot help.
    pub is_foreign: bool,
}

/// What a log says.
#[derive(Default)]
pub struct Results {
    pub class: Option<Class>,
    /// The ids in every class that the log has held.
    pub past_students: Vec<String>,
    /// The digests of the classes that a later one has followed.
    superseded: Vec<String>,
    /// The shards of `class` that have been started here. With none, it is a log of the whole.
    pub shards: Vec<Shard>,
    pub grades: Option<Grades>,
    pub builds: HashMap<String, BuildLine>,
    /// Those that a later one has followed, and that may have judged some of its cases.
    pub earlier_builds: HashMap<String, Vec<BuildLine>>,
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
        let fail = |fault: String| Error { path: path.clone(), fault, is_foreign: false };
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
        if log.results.format.is_none() && create && is_log(&path) {
            log.append(LogLine::Format(FORMAT))?;
        }
        log.results.check_format().map_err(|fault| Error { is_foreign: true, ..fail(fault) })?;
        Ok(log)
    }

    /// Makes `class` the one that the log is of, and notes which share of it is judged here.
    pub fn begin(&mut self, class: &Class, shard: Shard) -> Result<(), Error> {
        if self.results.class.as_ref() != Some(class) {
            self.append(LogLine::Class(Box::new(class.clone())))?;
        }
        if shard != Shard::WHOLE
            && self.results.shards.is_empty()
            && self.results.grades.is_some()
            && self.results.covers(class, Shard::WHOLE)
        {
            self.append(LogLine::Shard(Shard::WHOLE))?;
        }
        let is_known = self.results.shards.contains(&shard)
            || self.results.shards.is_empty() && shard == Shard::WHOLE;
        if is_known { Ok(()) } else { self.append(LogLine::Shard(shard)) }
    }

    /// Appends what `other` knows of `shard`'s work, and says how many cases that was.
    pub fn absorb(
        &mut self,
        other: &Results,
        class: &Class,
        shard: Shard,
        keep: Keep,
    ) -> Result<usize, Error> {
        let lines = self.results.news(other, class, shard, keep);
        let cases = lines.iter().filter(|line| matches!(line, LogLine::Case(_))).count();
        lines.into_iter().try_for_each(|line| self.append(line))?;
        self.sync().map(|()| cases)
    }

    pub fn append(&mut self, line: LogLine) -> Result<(), Error> {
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
        Error { path: self.path.clone(), fault, is_foreign: false }
    }
}

impl Results {
    /// Reads a log that another process may still be writing.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(FILE);
        let read = File::open(&path)
            .and_then(|file| Self::read(BufReader::new(file)))
            .map_err(|error| files::reason(&error));
        read.and_then(|(results, _)| results.check_format().map(|()| results))
            .map_err(|fault| Error { path, fault, is_foreign: false })
    }

    fn check_format(&self) -> Result<(), String> {
        match self.format {
            Some(FORMAT) => Ok(()),
            Some(format) => Err(format!(
                "has format {format}, and this grader reads format {FORMAT}; upgrade grader"
            )),
            None => Err("is not a result log".into()),
        }
    }

    /// Whether it was once of `class`, and has since gone on to another.
    pub fn has_left(&self, class: &Class) -> bool {
        self.class.as_ref() != Some(class) && self.superseded.contains(&class.digest())
    }

    /// Whether it holds only some shards of its class.
    pub fn is_partial(&self) -> bool {
        !self.shards.is_empty() && !self.shards.contains(&Shard::WHOLE)
    }

    fn read(mut reader: impl BufRead) -> io::Result<(Self, bool)> {
        let (mut results, mut line, mut torn) = (Self::default(), Vec::new(), false);
        while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
            if line.len() as u64 == LONGEST_LINE {
                return Err(io::Error::other(format!(
                    "has a line of over {}, so it is damaged",
                    size(LONGEST_LINE)
                )));
            }
            torn = !line.ends_with(b"\n");
            if let Ok(line) = serde_json::from_slice(&line) {
                results.take(line);
            }
            line.clear();
        }
        Ok((results, torn))
    }

    fn take(&mut self, line: LogLine) {
        match line {
            LogLine::Format(format) => self.format = Some(format),
            LogLine::Class(class) if class.is_damaged() => {}
            LogLine::Class(class) => {
                self.shards.clear();
                let old = self.class.replace(*class);
                self.superseded.extend(old.as_ref().map(Class::digest));
                self.past_students.extend(
                    old.into_iter().flat_map(|old| old.students).map(|entry| entry.student.id),
                );
            }
            LogLine::Shard(shard) => self.shards.extend(shard.is_valid().then_some(shard)),
            LogLine::Grades(grades) => self.grades = Some(grades),
            LogLine::Input(input) => drop(self.inputs.insert(input.case.clone(), input)),
            LogLine::Build(build) => {
                let old = self.builds.insert(build.work.clone(), *build);
                if let Some(old) = old.filter(|old| old.failure.is_none()) {
                    self.earlier_builds.entry(old.work.clone()).or_default().push(old);
                }
            }
            LogLine::Case(mut result) => {
                let (work, case) =
                    (std::mem::take(&mut result.work), std::mem::take(&mut result.case));
                self.cases.entry(work).or_default().insert(case, result);
            }
        }
    }
}
