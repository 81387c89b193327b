//! From the programs that the user and the problem name to what the judge is to build.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::sources::plan::{Context, Kind, Plan};
use super::{Planned, Prepared};
use crate::model::{Invocation, Message, Origin, Role, Submission};
use crate::system::names;

pub fn named(paths: &[PathBuf], commands: &[String], language: Option<&str>) -> Vec<Submission> {
    let paths = paths.iter().map(|path| {
        let origin = path.to_str().map_or(Origin::Path(path.clone()), |text| {
            Submission::named(text, Path::new("")).origin
        });
        Submission {
            language: language.map(str::to_owned),
            ..Submission::new(names::readable(path), origin)
        }
    });
    paths
        .chain(commands.iter().map(|line| Submission::new(line, Origin::Command(line.clone()))))
        .collect()
}

pub fn context(problem: &Prepared, role: Role) -> Context<'_> {
    Context {
        languages: &problem.languages,
        build_rules: &problem.build_rules,
        role,
        encoding: problem.settings.encoding,
    }
}

fn plan(problem: &Prepared, submission: &Submission, role: Role) -> Result<Plan, Message> {
    crate::engine::sources::plan::plan(submission, context(problem, role))
}

/// Plans for the interactor and the checkers.
pub fn checkers(problem: &Prepared) -> Result<Arc<[Plan]>, Message> {
    let plans = problem.rules.checking.programs().map(|Invocation { program, .. }| {
        let plan = match program.origin {
            Origin::Path(_) => plan(problem, program, Role::Tool),
            _ => Err(message!("no-builtin-checkers")),
        };
        plan.map_err(|fault| in_manifest(problem, message!("a-checker"), fault.at(&program.name)))
    });
    plans.collect()
}

/// Why one of a package's own programs cannot be built on this machine, if it cannot.
pub fn obstacle(problem: &Prepared, submission: &Submission, role: Role) -> Option<Message> {
    problem.package?;
    let missing = plan(problem, submission, role).map(|plan| plan.missing_tool());
    missing.map_or_else(Some, |tool| tool.map(|tool| message!("needs-tool", tool)))
}

/// Drops the solvers that cannot be built on this machine, unless that leaves none.
pub fn keep_usable_solvers(problem: &mut Prepared) {
    let mut usable = problem.programs.solvers.clone();
    usable.retain(|solver| obstacle(problem, solver, Role::Solver).is_none());
    if !usable.is_empty() {
        problem.programs.solvers = usable;
    }
}

fn one<'a>(
    problem: &'a Prepared,
    submission: &Submission,
    role: Role,
    checkers: Arc<[Plan]>,
) -> Result<Planned<'a>, Message> {
    let has_files = || {
        problem.rules.files != Default::default()
            || problem.cases.iter().any(|case| {
                !case.rules.files.is_empty()
                    || case.rules.leaves.as_ref().is_some_and(|it| !it.files.is_empty())
            })
    };
    match &submission.origin {
        Origin::Builtin(name) => _ = (problem.builtins.solver)(name)?,
        Origin::Command(_) if has_files() && !problem.build_rules.needs_source() => {
            return Err(message!("command-with-files"));
        }
        _ => {}
    }
    let plan = plan(problem, submission, role).map_err(|fault| fault.at(&submission.name))?;
    require_source(problem, submission, role, &plan).map_err(|fault| fault.at(&submission.name))?;
    Ok(Planned { role, checkers, ..Planned::new(problem, submission.clone(), plan) })
}

/// A ready program can be neither called, nor read, nor built with sanitizers.
pub fn require_source(
    problem: &Prepared,
    submission: &Submission,
    role: Role,
    plan: &Plan,
) -> Result<(), Message> {
    let (build_rules, is_ready) = (&problem.build_rules, !matches!(plan.kind, Kind::Sources(_)));
    let is_needed = match role {
        Role::Submission => {
            build_rules.needs_source() || !problem.rules.sanitized_groups.is_empty()
        }
        Role::Solver => build_rules.function.is_some(),
        Role::Tool => false,
    };
    if is_needed && is_ready && submission.builtin().is_none() {
        Err(message!("source-needed"))
    } else {
        Ok(())
    }
}

pub fn solutions<'a>(
    problem: &'a Prepared,
    given: &[Submission],
    role: Role,
) -> Result<Vec<Planned<'a>>, Message> {
    let checkers = checkers(problem)?;
    given.iter().map(|submission| one(problem, submission, role, checkers.clone())).collect()
}

/// The `given` programs, or with none the problem's solvers. `advice` says how to name one, for
/// when there is neither.
pub fn given_or_solvers<'a>(
    problem: &'a Prepared,
    given: &[Submission],
    role: Role,
    advice: Message,
) -> Result<Vec<Planned<'a>>, Message> {
    if !given.is_empty() {
        return solutions(problem, given, role);
    }
    if problem.programs.solvers.is_empty() {
        return Err(message!("no-reference", advice, problem = problem.id));
    }
    let checkers = checkers(problem)?;
    let planned =
        problem.programs.solvers.iter().map(|solver| one(problem, solver, role, checkers.clone()));
    planned
        .collect::<Result<_, _>>()
        .map_err(|fault| in_manifest(problem, message!("a-solver"), fault))
}

/// The validators and the generators that are programs. The built-in ones are only checked.
pub fn tools(problem: &Prepared) -> Result<Vec<Planned<'_>>, Message> {
    let mut planned: Vec<Planned> = Vec::new();
    let (validators, generators) = (
        Vec::from_iter(problem.programs.all_validators()),
        Vec::from_iter(&problem.programs.generators),
    );
    for (kind, tools) in
        [(message!("a-validator"), validators), (message!("a-generator"), generators)]
    {
        for tool in tools {
            let added = match tool.program.builtin() {
                Some(_) if tool.is_description() => Ok(()),
                Some(name) => (problem.builtins.generator)(name)
                    .and_then(|it| it.check(&tool.filled(1, 1).arguments)),
                None if planned.iter().any(|known| known.submission == tool.program) => Ok(()),
                None => one(problem, &tool.program, Role::Tool, Arc::default())
                    .map(|it| planned.push(it)),
            };
            added.map_err(|fault| in_manifest(problem, kind.clone(), fault))?;
        }
    }
    Ok(planned)
}

fn in_manifest(problem: &Prepared, kind: Message, fault: Message) -> Message {
    problem
        .location
        .manifest
        .iter()
        .fold(fault.at(kind), |fault, path| fault.at(names::readable(path)))
}
