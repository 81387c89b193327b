//! From the log's lines to the records that reports are made of.

use std::time::Duration;

use super::{CaseEntry, Class, ProblemEntry, Results, WorkEntry};
use crate::model::{BuildRecord, CaseRecord, Comparison, Limits, Record, Standing, Usage, Verdict};
use crate::system::process::Sandbox;

/// One per student and problem, in that order.
pub fn records(results: &Results, class: &Class) -> Vec<Record> {
    let work = class.students.iter().flat_map(|entry| {
        class
            .problems
            .iter()
            .zip(&entry.work)
            .map(|(problem, work)| (&entry.student.id, problem, work))
    });
    work.map(|(student, problem, work)| record(results, student, problem, work)).collect()
}

fn record(results: &Results, student: &str, problem: &ProblemEntry, work: &WorkEntry) -> Record {
    let (build, judged) = (results.builds.get(&work.key), results.cases.get(&work.key));
    let case = |entry: &CaseEntry| {
        let mut record =
            CaseRecord::named(&entry.name, entry.sample, Verdict::Skipped, String::new());
        match (
            build.and_then(|build| build.failure.as_ref()),
            judged.and_then(|judged| judged.get(&entry.digest)),
        ) {
            (Some((verdict, message)), _) => {
                (record.verdict, record.message) = (*verdict, message.clone())
            }
            (None, Some(result)) => {
                let (cpu, wall) =
                    (Duration::from_micros(result.cpu_us), Duration::from_micros(result.wall_us));
                record.usage = Some(Usage { cpu, wall, memory: result.memory });
                (record.credit, record.student_message) =
                    (result.credit, result.student_message.clone());
                (record.verdict, record.rerun, record.hint) =
                    (result.verdict, result.rerun, result.hint.clone());
                (record.message, record.outputs) = (result.message.clone(), result.outputs.clone());
            }
            (None, None) => {}
        }
        record
    };
    let cases: Vec<_> = problem.cases.iter().map(case).collect();
    let sandbox = build.and_then(|build| {
        Sandbox::STRONGEST_FIRST
            .map(Sandbox::containment)
            .into_iter()
            .find(|level| level.name == build.sandbox)
    });
    let comparison = Comparison {
        mode: problem.comparison.parse().unwrap_or_default(),
        tolerance: problem.tolerance,
    };
    Record {
        problem: problem.id.clone(),
        submission: student.to_owned(),
        limits: build.map_or_else(Limits::default, |build| Limits {
            time: Duration::from_micros(build.time_limit_us),
            memory: build.memory_limit,
            runtime_memory: build.runtime_memory,
            output: build.output_limit,
            ..Limits::default()
        }),
        comparison,
        method: problem.method.clone().unwrap_or_else(|| format!("compare {comparison}")),
        rubric: problem.rubric.clone(),
        filtered: problem.partial,
        sandbox,
        build: build.map_or_else(BuildRecord::default, |build| BuildRecord {
            language: build.language.clone(),
            toolchain: build.toolchain.clone(),
            commands: build.commands.clone(),
            notes: build.notes.clone(),
            output: build.output.clone(),
            failure: build.failure.clone(),
            hint: build.hint.clone(),
        }),
        interrupted: work.standing == Standing::Submitted
            && cases.iter().any(|case| case.verdict == Verdict::Skipped),
        partial: problem.partial,
        groups: problem.groups.clone(),
        standing: work.standing,
        files: work.files.clone(),
        notes: work.notes.clone(),
        sources: work.sources.clone(),
        cases,
    }
}
