//! Warnings about points that were lost where the cause may not be the student's.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use crate::engine::Prepared;
use crate::engine::judge::data;
use crate::formats::log::{Class, WorkEntry};
use crate::model::units::MIB;
use crate::model::{
    Case, CaseRecord, Ignore, Ignored, Message, Mode, Record, Standing, Verdict, some_of,
};

/// Gathers them one record at a time.
#[derive(Default)]
pub struct Doubts {
    /// For each of [`Doubts::students_warnings`], whom it is about.
    students: [BTreeSet<String>; 7],
    /// By problem and case: how many gave a wrong answer, and whether anyone passed.
    tallies: BTreeMap<String, BTreeMap<String, (usize, bool)>>,
    /// The students whom each would pass, and what it has to ignore.
    forgivable: BTreeMap<Setting, (Vec<String>, Ignored)>,
}

/// A problem, and a mode or, with no mode, `ignore`.
type Setting = (String, Option<&'static str>);

impl Doubts {
    pub fn add(&mut self, record: &Record) {
        let verdict = record.verdict();
        if verdict.is_failure() && verdict != Verdict::JudgeError {
            for (students, _) in self.students.iter_mut().zip(grounds(record)).filter(|it| it.1) {
                students.insert(record.submission.clone());
            }
        }
        let tallies = self.tallies.entry(record.problem.clone()).or_default();
        for case in &record.cases {
            let tally = tallies.entry(case.name.clone()).or_default();
            tally.0 += usize::from(case.verdict == Verdict::WrongAnswer && case.credit.is_none());
            tally.1 |= case.verdict == Verdict::Accepted;
        }
        if let Some((mode, kinds)) =
            (verdict == Verdict::WrongAnswer).then(|| forgiving(record)).flatten()
        {
            let (students, ignored) =
                self.forgivable.entry((record.problem.clone(), mode)).or_default();
            students.push(record.submission.clone());
            *ignored = ignored.with(kinds);
        }
    }

    pub fn warnings(self) -> Vec<Message> {
        let of_students = self.students_warnings().into_iter().flatten();
        of_students.chain(self.failed_by_all()).chain(self.only_format()).collect()
    }

    fn students_warnings(&self) -> [Option<Message>; 7] {
        let [recoded, stopped, started, unjudged, inferred, lacking, earlier] = self
            .students
            .each_ref()
            .map(|ids| (!ids.is_empty()).then(|| some_of(&Vec::from_iter(ids))));
        [
            recoded.map(|students| message!("encodings-guessed", students)),
            stopped.map(|students| message!("compilers-stopped", students)),
            started.map(|students| message!("starts-inferred", students)),
            unjudged.map(|students| message!("files-unjudged", students)),
            inferred.map(|students| message!("problems-inferred", students)),
            lacking.map(|students| message!("modules-missing", students)),
            earlier.map(|students| message!("failed-earlier", students)),
        ]
    }

    /// A case that nobody passes may well be wrong.
    fn failed_by_all(&self) -> Option<Message> {
        let cases = self.tallies.iter().flat_map(|(problem, tallies)| {
            let failed = tallies.iter().filter(|&(_, &(wrong, is_passed))| wrong > 1 && !is_passed);
            failed.map(move |(case, _)| format!("{problem}/{case}"))
        });
        let cases = Vec::from_iter(cases);
        (!cases.is_empty()).then(|| message!("failed-by-all", cases = some_of(&cases)))
    }

    /// For each problem on which several students fail only in ways that a setting forgives.
    fn only_format(&self) -> impl Iterator<Item = Message> {
        let several = self.forgivable.iter().filter(|(_, (students, _))| students.len() > 1);
        several.map(|((problem, mode), (students, ignored))| {
            let (setting, flag) = match mode {
                Some(mode) => (format!("mode = {mode:?}"), format!("--compare {mode}")),
                None => (
                    format!("ignore = {:?}", ignored.names()),
                    format!("--ignore {}", ignored.names().join(",")),
                ),
            };
            message!(
                "only-format",
                problem,
                setting,
                flag,
                count = students.len(),
                students = some_of(students)
            )
        })
    }
}

/// Whether each of [`Doubts::students_warnings`] is about this record, which has failed.
fn grounds(record: &Record) -> [bool; 7] {
    let noted = |codes: &[&str]| {
        record.build.notes.iter().chain(&record.notes).any(|it| codes.contains(&&*it.code))
    };
    // The first release's log has only words, and it blamed students for some faults of the machine.
    let blaming = [Verdict::CompileError, Verdict::RuntimeError, Verdict::MemoryLimit];
    let blamed = record.cases.iter().filter(|case| blaming.contains(&case.verdict));
    [
        noted(&["source-recoded"]),
        record.build.failure.iter().any(|it| it.1.code == "compiler-stopped"),
        noted(&["starts-at"]),
        noted(&["files-passed-over", "built-without"]),
        noted(&["problem-by-number", "problem-deduced"]),
        record
            .cases
            .iter()
            .flat_map(|case| &case.hint)
            .any(|hint| hint.cause() == "module-missing"),
        blamed.flat_map(|case| &case.message).any(|message| message.code == "text"),
    ]
}

/// The mode, or with no mode the kinds to ignore, by which all its failed cases would pass.
fn forgiving(record: &Record) -> Option<(Option<&'static str>, Vec<Ignore>)> {
    let failed = || record.cases.iter().filter(|case| case.verdict.is_failure());
    let kinds =
        |case: &CaseRecord| Vec::from_iter(case.forgiven_by.iter().flat_map(|it| it.parse()));
    let is_ignorable = failed().all(|case| !kinds(case).is_empty());
    let mut modes = [Mode::Tokens, Mode::Unordered, Mode::Numbers].map(Mode::name).into_iter();
    let mode = modes.find(|mode| {
        !is_ignorable && failed().all(|case| case.forgiven_by.iter().any(|it| it == mode))
    });
    (is_ignorable || mode.is_some()).then(|| (mode, failed().flat_map(kinds).collect()))
}

/// Answers whose encoding has to be guessed.
pub fn of_answers(problem: &Prepared) -> Option<Message> {
    let is_guessed = |case: &&Case| {
        let start = case
            .answer
            .as_ref()
            .and_then(|it| data::whole(data::open(it, false).ok()?.take(MIB)).ok());
        start.is_some_and(|it| {
            str::from_utf8(&it).is_err_and(|fault| fault.error_len().is_some()) && !it.contains(&0)
        })
    };
    let is_open = !problem.rules.raw && problem.settings.encoding.is_none();
    let cases = Vec::from_iter(
        problem.cases.iter().filter(|_| is_open).filter(is_guessed).map(|it| &it.name),
    );
    (!cases.is_empty()).then(|| message!("answers-guessed", cases = some_of(&cases)))
}

/// Names the students whose work was graded in the `old` class, and is not in the `new`.
pub fn lost_work(old: &Class, new: &Class) -> Option<Message> {
    let now = by_student_and_problem(new);
    let is_gone = |(key, work): &((&str, &str), &WorkEntry)| {
        work.standing == Standing::Submitted
            && new.problems.iter().any(|it| it.id == key.1)
            && now.get(key).is_none_or(|now| now.standing == Standing::Missing)
    };
    let mut ids =
        Vec::from_iter(by_student_and_problem(old).into_iter().filter(is_gone).map(|it| it.0.0));
    ids.dedup();
    (!ids.is_empty()).then(|| message!("work-gone", students = some_of(&ids)))
}

/// Names the students for whom a `remembered` choice now leaves out other files than it did.
pub fn stale_choices(old: &Class, new: &Class, remembered: &[(String, String)]) -> Option<Message> {
    if remembered.is_empty() {
        return None;
    }
    let (before, now) = (by_student_and_problem(old), by_student_and_problem(new));
    let is_stale = |(key @ (id, problem), work): &((&str, &str), &WorkEntry)| {
        let is_new = |note: &&String| before.get(key).is_some_and(|it| !it.notes.contains(note));
        remembered.iter().any(|it| it.0 == *id || it.0 == format!("{id}:{problem}"))
            && work
                .notes
                .iter()
                .filter(is_new)
                .any(|note| new.glossary.message(note).code == "files-left-out")
    };
    let mut ids = Vec::from_iter(now.into_iter().filter(is_stale).map(|it| it.0.0));
    ids.dedup();
    (!ids.is_empty()).then(|| message!("choice-may-be-stale", students = some_of(&ids)))
}

fn by_student_and_problem(class: &Class) -> BTreeMap<(&str, &str), &WorkEntry> {
    let work = class.students.iter().flat_map(|entry| {
        class
            .problems
            .iter()
            .zip(&entry.work)
            .map(|(problem, work)| ((&*entry.student.id, &*problem.id), work))
    });
    work.collect()
}
