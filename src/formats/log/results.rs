//! What a log says, once its lines are read.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::de::IgnoredAny;

use super::lines::{BuildLine, Input, LogLine, Totals};
use super::{CaseResult, Class, Shard};
use crate::model::units::MIB;
use crate::model::{Error, Message, Verdict, reason};
use crate::system::names;

/// What a log says.
#[derive(Default)]
pub struct Results {
    pub class: Option<Class>,
    /// The ids in every class that the log has held.
    pub past_students: Vec<String>,
    /// The digests of the classes that a later one has followed.
    pub superseded: Vec<String>,
    /// The shards of `class` that have been started here. With none, it is a log of the whole.
    pub shards: Vec<Shard>,
    pub grades: Option<Totals>,
    pub builds: HashMap<String, BuildLine>,
    /// Those that a later one has followed, and that may have judged some of its cases.
    pub earlier_builds: HashMap<String, Vec<BuildLine>>,
    /// By the work's key, and then by the case's digest.
    pub cases: HashMap<String, HashMap<String, CaseResult>>,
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
                Ok(line) => results.take(line),
                // A last line that a crash cut short began a run that judged nothing.
                Err(error) if error.is_eof() && torn || !may_be_a_class(&line) => {}
                Err(_) => results.damaged_line = Some(number),
            }
            line.clear();
        }
        Ok((results, torn))
    }

    pub fn take(&mut self, line: LogLine) {
        match line {
            LogLine::Format(format) => self.format = Some(format),
            LogLine::Rejudge(keys) => {
                for work in &keys {
                    self.builds.remove(work);
                    self.earlier_builds.remove(work);
                    self.cases.remove(work);
                }
            }
            // What has been judged stands, even if the work no longer builds.
            LogLine::Build(build) if build.failure.is_some() && self.has_run(&build.work) => {}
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

pub const FILE: &str = "results.jsonl";

pub const FORMAT: u32 = 1;

const LONGEST_LINE: u64 = 512 * MIB;

impl Results {
    pub fn result(&self, work: &str, case: &str) -> Option<&CaseResult> {
        self.cases.get(work)?.get(case)
    }

    pub fn verdict(&self, work: &str, case: &str) -> Option<Verdict> {
        match &self.builds.get(work)?.failure {
            Some((verdict, _)) => Some(*verdict),
            None => self.result(work, case).map(|result| result.verdict),
        }
    }

    /// Whether the work was built, and has a result.
    pub fn has_run(&self, work: &str) -> bool {
        self.builds.get(work).is_some_and(|it| it.failure.is_none())
            && self.cases.contains_key(work)
    }

    /// Whether this case of this work need not be judged again. A judge error always is.
    pub fn is_done(&self, work: &str, case: &str) -> bool {
        self.verdict(work, case).is_some_and(|verdict| {
            verdict != Verdict::JudgeError && !self.builds[work].may_yet_build()
        })
    }

    /// Whether each case of each piece of `shard`'s work has a verdict, be it a judge error.
    pub fn covers(&self, class: &Class, shard: Shard) -> bool {
        class.work(shard).into_iter().all(|(work, problem)| {
            let cases = &class.problems[problem].cases;
            cases.iter().all(|case| self.verdict(work, &case.digest).is_some())
        })
    }
}

/// A line of a kind that a later release adds is whole JSON, and lists no students.
fn may_be_a_class(line: &[u8]) -> bool {
    let kind = line.strip_prefix(b"{\"").and_then(|rest| rest.split(|&byte| byte == b'"').next());
    let others = ["format", "shard", "input", "build", "case", "grades", "rejudge"];
    let is_another = line.len() < 8 || others.iter().any(|other| kind == Some(other.as_bytes()));
    let is_newer = serde_json::from_slice::<IgnoredAny>(line).is_ok()
        && kind != Some(b"class")
        && memchr::memmem::find(line, b"\"students\":").is_none();
    !is_another && !is_newer
}
