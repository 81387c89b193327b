//! Where in a package each solution belongs. The format has a folder for each single verdict, and
//! accepts whatever earns some points, so a solution that its label does not settle is judged.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::engine::judge::{GiveUp, schedule};
use crate::engine::sources::plan;
use crate::engine::{Prepared, Session, planning, setup};
use crate::formats::export::data::Subtask;
use crate::formats::export::package::plain_name;
use crate::model::rubric::by_name;
use crate::model::{Case, Error, Labelled, Record, Role, Stage, Submission, Verdict};
use crate::system::names;

fn folder_for(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::WrongAnswer => Some("wrong_answer"),
        Verdict::TimeLimit => Some("time_limit_exceeded"),
        Verdict::RuntimeError | Verdict::MemoryLimit => Some("run_time_error"),
        _ => None,
    }
}

fn by_label(label: &Labelled, is_scored: bool) -> Option<&'static str> {
    let folders =
        HashSet::<_>::from_iter(label.demands[0].overall.iter().map(|&it| folder_for(it)));
    match Vec::from_iter(folders)[..] {
        _ if label.is_accepted() => Some("accepted"),
        [only] if !is_scored => only,
        _ => None,
    }
}

fn by_result(record: &Record, subtasks: &[Subtask]) -> Option<&'static str> {
    let results = by_name(&record.cases);
    let verdict = |case: &Case| results.get(&*case.name).map(|it| it.verdict);
    let passes = |case: &&Case| {
        results
            .get(&*case.name)
            .is_some_and(|it| it.verdict == Verdict::Accepted || it.credit.is_some())
    };
    match subtasks.first() {
        _ if record.verdict() == Verdict::Accepted => None,
        None => folder_for(record.verdict()),
        Some(_) if subtasks.iter().any(|it| it.accepts(passes)) => Some("partially_accepted"),
        Some(first) => folder_for(verdict(first.in_order().find(|case| !passes(case))?)?),
    }
}

/// Each file or folder to copy, with its path under `submissions/`.
pub fn filed(
    problem: &Prepared,
    subtasks: &[Subtask],
    session: &Session,
) -> Result<Vec<(String, PathBuf)>, Error> {
    let (programs, mut placed) = (&problem.programs, Vec::<(&Submission, Option<&str>)>::new());
    placed.extend(programs.solvers.iter().map(|solver| (solver, Some("accepted"))));
    placed.extend(
        programs
            .labelled
            .iter()
            .map(|label| (&label.submission, by_label(label, !subtasks.is_empty()))),
    );
    let mut seen = HashSet::new();
    placed.retain(|it| it.0.path().is_some_and(|path| seen.insert(names::whole(path))));
    let can_run = |it: &Submission| planning::obstacle(problem, it, Role::Submission).is_none();
    let mut open = Vec::from_iter(placed.iter_mut().filter(|it| it.1.is_none() && can_run(it.0)));
    if !open.is_empty() {
        let planned = planning::solutions(
            problem,
            &Vec::from_iter(open.iter().map(|it| it.0.clone())),
            Role::Submission,
        )?;
        let (judge, jobs) = setup::start(&planned, &problem.settings, session)?;
        let records = schedule::records(
            &judge,
            &Vec::from_iter(&jobs),
            Stage::Judging,
            GiveUp::AfterThreeTimeouts,
            |_| false,
        );
        session.unless_interrupted()?;
        open.iter_mut().zip(&records).for_each(|(it, record)| it.1 = by_result(record, subtasks));
    }
    let (mut taken, mut copies) = (HashSet::new(), Vec::new());
    for (solution, folder) in placed {
        let Some((folder, path)) = folder.zip(solution.path()) else {
            session.warn(message!("solution-not-exported", name = solution.name));
            continue;
        };
        let name = |path: &Path| names::readable(path.file_name().unwrap_or_default());
        let planned = plan::plan(solution, planning::context(problem, Role::Submission));
        let files = planned
            .map(|it| it.paths)
            .ok()
            .filter(|it| path.is_file() && !it.is_empty())
            .unwrap_or(vec![path.to_owned()]);
        let own = format!("{folder}/{}", plain_name(&name(path)));
        if files.len() == 1 && taken.insert(own.to_lowercase()) {
            copies.push((own, path.to_owned()));
            continue;
        }
        // A folder keeps the names of headers, and that of a class in Java.
        let home = format!(
            "{folder}/{}-{}",
            plain_name(&name(&path.with_extension(""))),
            copies.len() + 1
        );
        copies.extend(files.into_iter().map(|file| {
            (if file.is_dir() { home.clone() } else { format!("{home}/{}", name(&file)) }, file)
        }));
    }
    Ok(copies)
}
