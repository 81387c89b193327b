//! From the log's lines to the records that reports are made of.

use std::io;
use std::time::Duration;

use super::glossary::Glossary;
use super::{CaseEntry, Class, Judged, ProblemEntry, StudentEntry, WorkEntry};
use crate::model::{
    BuildRecord, CaseRecord, Comparison, Limits, Points, Record, Standing, Usage, Verdict, score,
};
use crate::system::process::Sandbox;

/// One student's, a problem each.
pub fn records(judged: &Judged, class: &Class, entry: &StudentEntry) -> io::Result<Vec<Record>> {
    let work = class.problems.iter().zip(&entry.work);
    work.map(|(problem, work)| record(judged, &class.glossary, &entry.student.id, problem, work))
        .collect()
}

/// What full marks on it are.
pub fn worth(problem: &ProblemEntry) -> Points {
    let cases = problem
        .cases
        .iter()
        .map(|it| CaseRecord::named(&it.name, it.sample, Verdict::Skipped, None));
    let (groups, rubric) = (problem.groups.clone(), problem.rubric.clone());
    score::score(&Record { cases: cases.collect(), groups, rubric, ..Record::default() }).max
}

fn record(
    judged: &Judged,
    glossary: &Glossary,
    student: &str,
    problem: &ProblemEntry,
    work: &WorkEntry,
) -> io::Result<Record> {
    let build = judged.build(&work.key)?;
    let build = build.as_ref();
    let built = build.map_or_else(BuildRecord::default, |line| BuildRecord {
        language: line.language.clone(),
        toolchain: line.toolchain.clone(),
        commands: line.commands.clone(),
        notes: line.glossary.messages(&line.notes),
        output: line.output.clone(),
        failure: line.failure.as_ref().map(|(verdict, why)| (*verdict, line.glossary.message(why))),
        hint: line.hint.as_ref().map(|hint| line.glossary.message(hint)),
    });
    let case = |entry: &CaseEntry| {
        let mut record = CaseRecord::named(&entry.name, entry.sample, Verdict::Skipped, None);
        record.given = entry.given.clone();
        match (&built.failure, judged.result(&work.key, &entry.digest)?) {
            (Some((verdict, message)), _) => {
                (record.verdict, record.message) = (*verdict, Some(message.clone()))
            }
            (None, Some(result)) => {
                let (cpu, wall) =
                    (Duration::from_micros(result.cpu_us), Duration::from_micros(result.wall_us));
                record.usage = Some(Usage { cpu, wall, memory: result.memory });
                (record.credit, record.student_message) =
                    (result.credit, result.student_message.clone());
                (record.verdict, record.rerun) = (result.verdict, result.rerun);
                record.message = result.glossary.optional(&result.message);
                record.hint = result.hint.as_ref().map(|hint| result.glossary.message(hint));
                (record.outputs, record.forgiven_by) = (result.outputs, result.forgiven_by);
            }
            (None, None) => {}
        }
        Ok(record)
    };
    let cases: Vec<_> = problem.cases.iter().map(case).collect::<io::Result<_>>()?;
    let searched = judged.searched(&work.key)?.filter(|it| it.cases == problem.cases_digest());
    let searched = searched.unwrap_or_default();
    let mut levels = Sandbox::ALL.map(Sandbox::containment).into_iter();
    let sandbox = build.and_then(|build| levels.find(|level| level.name == build.sandbox));
    let comparison =
        Comparison::of(problem.comparison.parse().unwrap_or_default(), problem.tolerance);
    Ok(score::audited(Record {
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
        method: Some(problem.method.as_ref().map_or_else(
            || message!("method-compare", comparison = comparison.to_string()),
            |method| glossary.message(method),
        )),
        rubric: problem.rubric.clone(),
        filtered: problem.partial,
        sandbox,
        build: built,
        interrupted: work.standing == Standing::Submitted
            && cases.iter().any(|case| case.verdict == Verdict::Skipped),
        partial: problem.partial,
        groups: problem.groups.clone(),
        standing: work.standing,
        files: work.files.clone(),
        notes: glossary.messages(&work.notes),
        sources: work.sources.clone(),
        arrival: work.arrival.clone(),
        counterexample: searched.found,
        failed_inputs: searched.fails.into_iter().filter(|it| it.1).map(|it| it.0).collect(),
        cases,
    }))
}
