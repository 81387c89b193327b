//! What a log says, once its lines are read.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::de::IgnoredAny;

use super::lines::{Input, LogLine, Totals};
use super::{Class, Decisions, Judged, Shard};
use crate::model::units::MIB;
use crate::model::{Error, Message, reason};
use crate::system::names;

pub const FILE: &str = "results.jsonl";
pub const FORMAT: u32 = 1;
const LONGEST_LINE: u64 = 512 * MIB;

#[derive(Default)]
pub struct Results {
    pub class: Option<Class>,
    /// The ids in every class that the log has held.
    pub past_students: HashSet<String>,
    /// The digests of the classes that a later one has followed.
    pub superseded: Vec<String>,
    /// The shards of `class` that have been started here. With none, it is a log of the whole.
    pub shards: Vec<Shard>,
    pub grades: Option<Totals>,
    pub decisions: Decisions,
    pub judged: Judged,
    pub inputs: HashMap<String, Input>,
    pub format: Option<u32>,
    /// The number of a line after `class` that cannot be read, and may have been a newer class.
    pub damaged_line: Option<usize>,
}

impl Results {
    /// Reads a log that another process may still be writing.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(FILE);
        let read = File::open(&path)
            .and_then(|file| Self::read(BufReader::new(file)))
            .map_err(|error| reason(&error));
        read.and_then(|(results, _)| results.check_format().map(|()| results))
            .map_err(|fault| Error::unavailable(fault.at(names::readable(path))))
    }

    pub fn check_format(&self) -> Result<(), Message> {
        match self.format {
            Some(FORMAT) => Ok(()),
            Some(format) => Err(message!("format-too-new", format, supported = FORMAT)),
            None => Err(message!("not-a-log")),
        }
    }

    /// Reports of an earlier class must not pass for those of the last run.
    pub fn check_class(&self, folder: &Path) -> Result<(), Message> {
        let Some(line) = self.damaged_line else { return Ok(()) };
        let fault = message!("class-line-damaged");
        Err(message!("at-line", path = names::readable(folder.join(FILE)), line, fault))
    }

    /// Whether it was once of `class`, and has since gone on to another.
    pub fn has_left(&self, class: &Class) -> bool {
        self.class.as_ref() != Some(class) && self.superseded.contains(&class.digest())
    }

    /// Whether it holds only some shards of its class.
    pub fn is_partial(&self) -> bool {
        !self.shards.is_empty() && !self.shards.contains(&Shard::WHOLE)
    }

    pub fn read(mut reader: impl BufRead) -> io::Result<(Self, bool)> {
        let (mut results, mut line, mut torn) = (Self::default(), Vec::new(), false);
        let mut number = 0;
        while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
            if line.len() as u64 == LONGEST_LINE {
                return Err(io::Error::from(message!("log-damaged", most = LONGEST_LINE)));
            }
            torn = !line.ends_with(b"\n");
            number += 1;

            match serde_json::from_slice(&line) {
                Ok(LogLine::Class(class)) if class.is_damaged() => {
                    results.damaged_line = Some(number)
                }
                Ok(parsed) => results.take(parsed, &line)?,
                // A last line that a crash cut short began a run that judged nothing.
                Err(error) if error.is_eof() && torn || !may_be_a_class(&line) => {}
                Err(_) => results.damaged_line = Some(number),
            }
            line.clear();
        }
        Ok((results, torn))
    }

    /// `bytes` are `line` as it is stored.
    pub(super) fn take(&mut self, line: LogLine, bytes: &[u8]) -> io::Result<()> {
        match line {
            LogLine::Format(format) => self.format = Some(format),
            LogLine::Decisions(decisions) => self.decisions = *decisions,
            LogLine::Class(class) => {
                self.damaged_line = None;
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
            other => self.judged.take(other, bytes)?,
        }
        Ok(())
    }

    /// Whether each case of each piece of `shard`'s work has a verdict, be it a judge error.
    pub fn covers(&self, class: &Class, shard: Shard) -> bool {
        class.work(shard).into_iter().all(|(work, problem)| {
            let cases = &class.problems[problem].cases;
            cases.iter().all(|case| self.judged.verdict(work, &case.digest).is_some())
        })
    }
}

/// Those of the log in `folder`, without the cost of reading its results. What is wrong with the
/// log is left for that reading to say.
pub fn decisions_in(folder: &Path) -> Decisions {
    let path = folder.join(FILE);
    let Some(file) = path.is_file().then(|| File::open(path).ok()).flatten() else {
        return Decisions::default();
    };
    let (mut reader, mut line, mut last) = (BufReader::new(file), Vec::new(), Decisions::default());
    while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|it| it > 0) {
        if line.starts_with(b"{\"decisions\"")
            && let Ok(LogLine::Decisions(decisions)) = serde_json::from_slice(&line)
        {
            last = *decisions;
        }
        line.clear();
    }
    last
}

/// A line of a kind that a later release adds is whole JSON, and lists no students.
fn may_be_a_class(line: &[u8]) -> bool {
    let kind = line.strip_prefix(b"{\"").and_then(|rest| rest.split(|&byte| byte == b'"').next());
    let others = [
        "format",
        "shard",
        "input",
        "build",
        "case",
        "grades",
        "rejudge",
        "source",
        "counterexample",
    ];
    let is_another = line.len() < 8 || others.iter().any(|other| kind == Some(other.as_bytes()));
    let is_newer = serde_json::from_slice::<IgnoredAny>(line).is_ok()
        && kind != Some(b"class")
        && memchr::memmem::find(line, b"\"students\":").is_none();
    !is_another && !is_newer
}
