//! The result log: one JSON value per line, only ever appended to.
//!
//! A result is filed under digests of what it depends on, so whatever is unchanged is found again
//! and whatever has changed is not. A line cut short by a crash is passed over, and of two lines
//! for the same thing the later counts.

mod decisions;
mod glossary;
mod judged;
pub mod lines;
mod merge;
mod records;
mod results;
mod shard;
mod shelf;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use crate::model::{Error, Message, reason};
use crate::system::{names, os};
use results::FORMAT;

pub use decisions::{Decisions, Kept, Matching};
pub use glossary::Glossary;
pub use judged::Judged;
pub use lines::{
    BuildLine, CaseEntry, CaseResult, Class, Input, LogLine, ProblemEntry, StudentEntry, Totals,
    WorkEntry,
};
pub use merge::{Keep, absorb};
pub use records::{records, worth};
pub use results::{FILE, Results, decisions_in};
pub use shard::Shard;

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
        let fail = |fault: Message| Error::unavailable(fault.at(names::readable(&path)));
        let opened = File::options().read(true).append(true).create(create).open(&path);
        // A log that can only be read still gives its reports.
        let file = opened
            .or_else(|error| if create { Err(error) } else { File::open(&path) })
            .map_err(|error| fail(reason(&error)))?;
        if !os::claim(&file) {
            return Err(fail(message!("log-in-use")));
        }
        let (results, torn) =
            Results::read(BufReader::new(&file)).map_err(|error| fail(reason(&error)))?;
        let mut log = Self { file, path: path.clone(), torn, results };
        if log.results.format.is_none() && create && is_log(&path) {
            log.append(LogLine::Format(FORMAT))?;
        }
        // Trying again cannot help with a file that this release does not read.
        log.results.check_format().map_err(|fault| fault.at(names::readable(&path)))?;
        Ok(log)
    }

    /// Makes `class` the one that the log is of, and notes which share of it is judged here.
    pub fn begin(&mut self, class: &Class, shard: Shard) -> Result<(), Error> {
        if self.results.class.as_ref() != Some(class)
            || self.results.damaged_line.is_some()
            || self.torn
        {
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
        other: Results,
        class: &Class,
        shard: Shard,
        keep: Keep,
    ) -> Result<usize, Error> {
        let mut file = BufWriter::new(&self.file);
        let absorbed = file.write_all(if self.torn { b"\n" } else { b"" }).and_then(|()| {
            merge::absorb(&mut self.results, other, (class, shard), keep, |it| file.write_all(it))
        });
        let absorbed = absorbed.and_then(|cases| file.flush().map(|()| cases));
        drop(file);
        self.torn = absorbed.is_err();
        let cases = absorbed.map_err(|error| self.unwritable(&error))?;
        self.sync().map(|()| cases)
    }

    /// Notes them, if they are new.
    pub fn decide(&mut self, decisions: &Decisions) -> Result<(), Error> {
        if self.results.decisions == *decisions {
            return Ok(());
        }
        self.append(LogLine::Decisions(Box::new(decisions.clone())))?;
        self.sync()
    }

    pub fn append(&mut self, line: LogLine) -> Result<(), Error> {
        let bytes = line.to_bytes()?;
        let written =
            self.file.write_all(&[if self.torn { &b"\n"[..] } else { b"" }, &bytes].concat());
        self.torn = written.is_err();
        written
            .and_then(|()| self.results.take(line, &bytes))
            .map_err(|error| self.unwritable(&error))
    }

    pub fn sync(&self) -> Result<(), Error> {
        self.file.sync_data().map_err(|error| self.unwritable(&error))
    }

    fn unwritable(&self, error: &io::Error) -> Error {
        let fault = message!("log-unwritable", reason = reason(error));
        Error::unavailable(fault.at(names::readable(&self.path)))
    }
}
