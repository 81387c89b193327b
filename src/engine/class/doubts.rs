//! Warnings about points that were lost where the cause may not be the student's.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use crate::engine::Prepared;
use crate::engine::judge::data;
use crate::model::units::MIB;
use crate::model::{Case, CaseRecord, Ignored, Message, Mode, Record, Verdict, some_of};

pub fn of_results(records: &[Record]) -> impl Iterator<Item = Message> {
    let failed = |it: &&Record| it.verdict().is_failure() && it.verdict() != Verdict::JudgeError;
    let students = |test: &dyn Fn(&Record) -> bool| {
        let failed = records.iter().filter(failed).filter(|it| test(it));
        let ids = Vec::from_iter(BTreeSet::from_iter(failed.map(|record| &record.submission)));
        (!ids.is_empty()).then(|| some_of(&ids))
    };
    let noted = |codes: &[&str]| {
        students(&|it| {
            it.build.notes.iter().chain(&it.notes).any(|note| codes.contains(&&*note.code))
        })
    };
    let stopped = students(&|it| it.build.failure.iter().any(|it| it.1.code == "compiler-stopped"));
    let lacking = students(&|it| {
        it.cases.iter().flat_map(|case| &case.hint).any(|hint| hint.cause() == "module-missing")
    });
    // The first release's log has only words, and it blamed students for some faults of the machine.
    let earlier = students(&|it| {
        let blaming = [Verdict::CompileError, Verdict::RuntimeError, Verdict::MemoryLimit];
        let blamed = it.cases.iter().filter(|case| blaming.contains(&case.verdict));
        blamed.flat_map(|case| &case.message).any(|message| message.code == "text")
    });
    let warnings = [
        noted(&["source-recoded"]).map(|students| message!("encodings-guessed", students)),
        stopped.map(|students| message!("compilers-stopped", students)),
        noted(&["starts-at"]).map(|students| message!("starts-inferred", students)),
        noted(&["files-passed-over", "built-without"])
            .map(|students| message!("files-unjudged", students)),
        noted(&["problem-by-number", "problem-deduced"])
            .map(|students| message!("problems-inferred", students)),
        lacking.map(|students| message!("modules-missing", students)),
        earlier.map(|students| message!("failed-earlier", students)),
        failed_by_all(records),
    ];
    warnings.into_iter().flatten().chain(only_format(records))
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

/// A case that nobody passes may well be wrong.
fn failed_by_all(records: &[Record]) -> Option<Message> {
    // For each case, how many gave a wrong answer, and whether anyone passed.
    let mut tallies = BTreeMap::<_, (usize, bool)>::new();
    for record in records {
        for case in &record.cases {
            let tally = tallies.entry((&record.problem, &case.name)).or_default();
            tally.0 += usize::from(case.verdict == Verdict::WrongAnswer && case.credit.is_none());
            tally.1 |= case.verdict == Verdict::Accepted;
        }
    }
    tallies.retain(|_, &mut (wrong, is_passed)| wrong > 1 && !is_passed);
    let cases = Vec::from_iter(tallies.keys().map(|(problem, case)| format!("{problem}/{case}")));
    (!cases.is_empty()).then(|| message!("failed-by-all", cases = some_of(&cases)))
}

/// For each problem on which several students fail only in ways that a setting forgives.
fn only_format(records: &[Record]) -> Vec<Message> {
    // By the problem and the mode, or no mode for `ignore`: the students, and what to ignore.
    let mut found = BTreeMap::<_, (Vec<&String>, Ignored)>::new();
    for record in records.iter().filter(|record| record.verdict() == Verdict::WrongAnswer) {
        let failed = || record.cases.iter().filter(|case| case.verdict.is_failure());
        let kinds =
            |case: &CaseRecord| Vec::from_iter(case.forgiven_by.iter().flat_map(|it| it.parse()));
        let is_ignorable = failed().all(|case| !kinds(case).is_empty());
        let mode = [Mode::Tokens, Mode::Unordered, Mode::Numbers].map(Mode::name).into_iter().find(
            |mode| {
                !is_ignorable && failed().all(|case| case.forgiven_by.iter().any(|it| it == mode))
            },
        );
        if is_ignorable || mode.is_some() {
            let (students, ignored) = found.entry((&record.problem, mode)).or_default();
            students.push(&record.submission);
            *ignored = ignored.with(failed().flat_map(kinds));
        }
    }
    found.retain(|_, (students, _)| students.len() > 1);
    let advise =
        |((problem, mode), (students, ignored)): ((&String, Option<&str>), (Vec<_>, Ignored))| {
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
                students = some_of(&students)
            )
        };
    found.into_iter().map(advise).collect()
}
