//! What a log says, once its lines are read.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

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
        while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
            if line.len() as u64 == LONGEST_LINE {
                return Err(io::Error::from(message!("log-damaged", most = LONGEST_LINE)));
            }
            torn = !line.ends_with(b"\n");
            if let Ok(line) = serde_json::from_slice(&line) {
                results.take(line);
            }
            line.clear();
        }
        Ok((results, torn))
    }

    pub fn take(&mut self, line: LogLine) {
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

    /// Whether this case of this work need not be judged again. A judge error always is.
    pub fn is_done(&self, work: &str, case: &str) -> bool {
        self.verdict(work, case).is_some_and(|verdict| verdict != Verdict::JudgeError)
    }

    /// Whether each case of each piece of `shard`'s work has a verdict, be it a judge error.
    pub fn covers(&self, class: &Class, shard: Shard) -> bool {
        class.work(shard).into_iter().all(|(work, problem)| {
            let cases = &class.problems[problem].cases;
            cases.iter().all(|case| self.verdict(work, &case.digest).is_some())
        })
    }
}
