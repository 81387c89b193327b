//! From the download and the roster to the class as the log records it, and the work to judge.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Args;
use crate::cli::{Error, submissions};
use crate::engine::build;
use crate::engine::judge::{Planned, Role, data};
use crate::engine::languages::language::Languages;
use crate::engine::sources::plan::{Context, Plan};
use crate::formats::download::{self, Choice, Chooser, FileKind, Roster, Work};
use crate::formats::log::{CaseEntry, Class, Glossary, ProblemEntry, StudentEntry, WorkEntry};
use crate::model::{Case, Message, Origin, Problem, Standing, Submission, reason, units};
use crate::render::words;
use crate::system::files::digest::Digest;
use crate::system::files::names;
use crate::system::process::Sandbox;

/// Each distinct piece of work by its key, with the index of its problem.
pub type Entries<'a> = BTreeMap<String, (usize, Planned<'a>)>;

pub fn enrol<'a>(args: &Args, problems: &'a [Problem]) -> Result<(Class, Entries<'a>), Error> {
    let languages = problems.iter().map(submissions::languages).collect::<Result<Vec<_>, _>>()?;
    if let Some(name) =
        args.options.language.as_ref().filter(|name| languages[0].named(name).is_none())
    {
        return Err(Error::BadInput(format!(
            "`{name}` is not a language; `grader doctor` lists them"
        )));
    }
    let titles = match problems {
        [problem] => problem.title.iter().chain([&problem.id]).cloned().collect(),
        _ => vec![
            args.problem
                .canonicalize()
                .ok()
                .and_then(|path| path.file_name().map(names::readable))
                .unwrap_or_default(),
        ],
    };
    let roster = args
        .roster
        .as_ref()
        .map(|path| Roster::read(path, args.column.as_deref(), &titles))
        .transpose()?;
    let kind = |extension: &str| {
        let source = languages
            .iter()
            .find_map(|all| all.for_extension(extension))
            .map(|language| FileKind::Source(language.id.clone()));
        source.or_else(|| {
            languages.iter().any(|all| all.is_header(extension)).then_some(FileKind::Header)
        })
    };
    let chooser = Chooser {
        problems: problems.iter().map(|problem| problem.id.as_str()).collect(),
        kind: &kind,
        decided: &args.choose,
    };
    let mut skipped: Vec<_> =
        args.out.iter().chain(&args.roster).flat_map(|path| path.canonicalize()).collect();
    if args.submissions.canonicalize().is_ok_and(|path| skipped.contains(&path)) {
        return Err(Error::BadInput("--out must be another folder than the submissions'".into()));
    }
    skipped.extend(problems.iter().flat_map(|problem| problem.folders.clone()));
    let intake = download::intake(
        &args.submissions,
        &skipped,
        args.pattern.as_ref(),
        roster.as_ref(),
        &chooser,
    )?;

    let checkers = problems
        .iter()
        .zip(&languages)
        .map(|(problem, languages)| submissions::checkers(problem, languages))
        .collect::<Result<Vec<_>, _>>()?;
    let keys: Vec<_> = problems
        .iter()
        .zip(&checkers)
        .map(|(problem, plans)| checking_key(problem, plans))
        .collect();
    let mut glossary = Glossary::default();
    let mut enter = |message: &Message| glossary.enter(message, words::raw(message));
    let (mut entries, mut students) = (Entries::new(), Vec::new());
    for (student, choices) in intake.students {
        let work = choices.into_iter().enumerate().map(|(index, choice)| {
            let (work, entry) = plan(
                args,
                &problems[index],
                &languages[index],
                (&checkers[index], keys[index].as_deref()),
                choice,
                &mut enter,
            );
            entries.extend(entry.map(|entry| (work.key.clone(), (index, entry))));
            work
        });
        students.push(StudentEntry { student, work: work.collect() });
    }
    for (id, file) in &args.choose {
        let name = file.rsplit('/').next();
        let is_used = |entry: &StudentEntry| {
            entry.student.id == *id
                && entry
                    .work
                    .iter()
                    .flat_map(|work| &work.files)
                    .any(|used| used.rsplit('/').next() == name)
        };
        if !students.iter().any(is_used) {
            return Err(Error::BadInput(format!(
                "--choose {id}={file} picks no one source file of that student; --dry-run without it shows them"
            )));
        }
    }
    let problems = problems
        .iter()
        .map(|problem| describe(problem, &mut enter))
        .collect::<Result<_, _>>()
        .map_err(|error| reason(&error))?;
    let upload = roster.and_then(|roster| roster.upload);
    Ok((
        Class {
            title: titles[0].clone(),
            layout: enter(&intake.layout),
            problems,
            students,
            strays: intake.strays.iter().map(enter).collect(),
            upload,
            glossary,
        },
        entries,
    ))
}

fn plan<'a>(
    args: &Args,
    problem: &'a Problem,
    languages: &Languages,
    (checkers, checking_key): (&Arc<[Plan]>, Option<&str>),
    choice: Choice,
    enter: &mut impl FnMut(&Message) -> String,
) -> (WorkEntry, Option<Planned<'a>>) {
    let context = Context { languages, build_rules: &problem.build_rules, is_tool: false };
    let mut work = WorkEntry {
        standing: choice.standing,
        notes: choice.notes.iter().map(&mut *enter).collect(),
        ..WorkEntry::default()
    };
    let (submission, plan): (Submission, Result<Plan, Message>) = match choice.work {
        None => return (work, None),
        Some(Work::Executable(name, path)) => {
            work.files = vec![name.clone()];
            let submission = Submission::new(name, Origin::Path(path));
            let plan =
                build::plan(&submission, context).map_err(|fault| fault.at(&submission.name));
            (submission, plan)
        }
        Some(Work::Sources(files)) => {
            work.files = files.iter().map(|file| file.0.clone()).collect();
            let plan = build::plan_sources(&files, context, args.options.language.as_deref());
            (Submission::new(&files[0].0, Origin::Path(Default::default())), plan)
        }
    };
    let plan = match plan {
        Ok(plan) => plan,
        Err(why) => {
            work.standing = Standing::Ambiguous;
            work.notes.insert(0, enter(&why));
            return (work, None);
        }
    };
    let (contents, mut key) = plan.digests();
    let Problem { limits, comparison, files, .. } = problem;
    let uncontained = args.options.sandbox.level() == Some(Sandbox::None);
    key.add(&problem.id).add(format!(
        "{} {} {} {}",
        limits.time.as_micros(),
        limits.memory,
        limits.output.unwrap_or(0),
        limits.processes
    ));
    key.add(format!(
        "{comparison} {} {} {} {uncontained}",
        problem.time_scale.unwrap_or(1.0),
        problem.raw,
        args.options.sanitize
    ));
    key.add(files.input.as_deref().unwrap_or_default())
        .add(files.output.as_deref().unwrap_or_default());
    checking_key.into_iter().fold(&mut key, Digest::add);
    (work.sources, work.key) = (contents.hex(), key.hex());
    (
        work,
        Some(Planned {
            problem,
            submission,
            role: Role::Submission,
            plan,
            checkers: checkers.clone(),
        }),
    )
}

/// Changes when the problem's checkers do, so that their verdicts are given again.
fn checking_key(problem: &Problem, plans: &[Plan]) -> Option<String> {
    let checking = Some(&problem.checking).filter(|checking| checking.is_custom())?;
    let mut key = Digest::default();
    key.add(format!(
        "{} {} {} {}",
        checking.protocol.name(),
        checking.passes,
        checking.out_of,
        checking.interactor.is_some()
    ));
    for (checker, plan) in checking.programs().zip(plans) {
        key.add(plan.digests().1.hex()).add(checker.arguments.join("\0"));
    }
    Some(key.hex())
}

fn describe(
    problem: &Problem,
    enter: &mut impl FnMut(&Message) -> String,
) -> std::io::Result<ProblemEntry> {
    let case = |case: &Case| {
        Ok(CaseEntry { name: case.name.clone(), sample: case.sample, digest: data::digest(case)? })
    };
    Ok(ProblemEntry {
        id: problem.id.clone(),
        comparison: problem.comparison.mode.name().to_owned(),
        tolerance: problem.comparison.tolerance,
        method: Some(enter(&problem.method())),
        limits: format!(
            "{}{}, {}{}",
            units::time_limit(problem.limits.time),
            problem.time_scale.map(|scale| format!(" × {scale}")).unwrap_or_default(),
            units::size(problem.limits.memory),
            problem
                .limits
                .output
                .map(|output| format!(", {} of output", units::size(output)))
                .unwrap_or_default()
        ),
        groups: problem.groups.clone(),
        rubric: problem.rubric.clone(),
        cases: problem.cases.iter().map(case).collect::<std::io::Result<_>>()?,
        partial: !problem.left_out.is_empty(),
    })
}
