//! From the download and the roster to the class as the log records it, and the work to judge.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::choose::{Choice, Chooser, Chosen};
use super::request::ClassRequest;
use crate::engine::judge::data;
use crate::engine::sources::plan::{Plan, plan_sources};
use crate::engine::{Planned, Prepared, Session, planning};
use crate::formats::download::{self, Pattern, ProblemNames};
use crate::formats::log::{CaseEntry, Class, Glossary, ProblemEntry, StudentEntry, WorkEntry};
use crate::formats::roster::Roster;
use crate::model::{
    Case, Error, Message, Origin, Role, Rules, Standing, Submission, reason, units,
};
use crate::system::process::Sandbox;
use crate::system::{Digest, names};

/// Each distinct piece of work by its key, with the index of its problem.
pub type Work<'a> = BTreeMap<String, (usize, Planned<'a>)>;

pub fn intake<'a>(
    request: &ClassRequest,
    problems: &'a [Prepared],
    session: &Session,
) -> Result<(Class, Work<'a>), Error> {
    let encoding = request.settings.encoding;
    if let Some(name) = request
        .settings
        .language
        .as_ref()
        .filter(|name| problems[0].languages.named(name).is_none())
    {
        return Err(message!("unknown-language", name).into());
    }
    let titles = match problems {
        [problem] => problem.title.iter().chain([&problem.id]).cloned().collect(),
        _ => vec![
            request
                .problem
                .canonicalize()
                .ok()
                .and_then(|path| path.file_name().map(names::readable))
                .unwrap_or_default(),
        ],
    };
    let roster = request
        .roster
        .as_ref()
        .map(|path| Roster::read(path, request.column.as_deref(), &titles, encoding))
        .transpose()?;
    let chooser = Chooser {
        problems: problems.iter().map(|problem| problem.id.as_str()).collect(),
        languages: problems.iter().map(|problem| &*problem.languages).collect(),
        encoding,
        decided: &request.choices,
    };
    let mut skipped: Vec<_> = request
        .out
        .iter()
        .chain(&request.roster)
        .chain(&request.ignored)
        .flat_map(|path| path.canonicalize())
        .collect();
    if request.submissions.canonicalize().is_ok_and(|path| skipped.contains(&path)) {
        return Err(message!("out-is-submissions").into());
    }
    skipped.extend(problems.iter().flat_map(|problem| problem.location.folders.clone()));
    let pattern = request.pattern.as_deref().map(Pattern::parse).transpose()?;
    let items =
        download::read(&request.submissions, &skipped, &|it| chooser.is_code(it), encoding)?;
    let intake = download::by_student(
        items,
        pattern.as_ref(),
        roster.as_ref(),
        ProblemNames(&chooser.problems),
    );
    let intake = intake.map_err(|fault| fault.at(names::readable(&*request.submissions)))?;

    let checkers: Vec<_> = problems.iter().map(planning::checkers).collect::<Result<_, _>>()?;
    let keys: Vec<_> = problems
        .iter()
        .zip(&checkers)
        .map(|(problem, plans)| checking_key(problem, plans))
        .collect();
    let mut glossary = Glossary::default();
    let mut enter =
        |message: &Message| glossary.enter(message, (session.log_text.sentence)(message));
    let (mut entries, mut students) = (Work::new(), Vec::new());
    for matched in intake.students {
        let (choices, student) = (chooser.choose(&matched), matched.student);
        let work = choices.into_iter().enumerate().map(|(index, choice)| {
            let (work, entry) = plan(
                request,
                &problems[index],
                (&checkers[index], keys[index].as_deref()),
                choice,
                &mut enter,
            );
            if let Some(planned) = entry {
                let shared = entries.entry(work.key.clone()).or_insert((index, planned));
                shared.1.students.push(student.id.clone());
            }
            work
        });
        let work = work.collect();
        students.push(StudentEntry { student, work });
    }
    for (id, file) in &request.choices {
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
            return Err(message!("choice-fits-nothing", id, file).into());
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
    request: &ClassRequest,
    problem: &'a Prepared,
    (checkers, checking_key): (&Arc<[Plan]>, Option<&str>),
    choice: Choice,
    enter: &mut impl FnMut(&Message) -> String,
) -> (WorkEntry, Option<Planned<'a>>) {
    let context = planning::context(problem, Role::Submission);
    let mut work = WorkEntry {
        standing: choice.standing,
        notes: choice.notes.iter().map(&mut *enter).collect(),
        ..WorkEntry::default()
    };
    let (submission, plan): (Submission, Result<Plan, Message>) = match choice.work {
        None => return (work, None),
        Some(Chosen::Executable(name, path)) => {
            work.files = vec![name.clone()];
            let submission = Submission::new(name, Origin::Path(path));
            let plan = crate::engine::sources::plan::plan(&submission, context)
                .map_err(|fault| fault.at(&submission.name));
            (submission, plan)
        }
        Some(Chosen::Sources(files)) => {
            work.files = files.iter().map(|file| file.0.clone()).collect();
            let plan = plan_sources(&files, context, request.settings.language.as_deref());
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
    let Rules { limits, comparison, files, .. } = &problem.rules;
    let uncontained = request.settings.sandbox == Some(Sandbox::None);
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
        problem.rules.raw,
        request.settings.sanitize
    ));
    key.add(files.input.as_deref().unwrap_or_default())
        .add(files.output.as_deref().unwrap_or_default());
    checking_key.into_iter().fold(&mut key, Digest::add);
    (work.sources, work.key) = (contents.hex(), key.hex());
    (work, Some(Planned { checkers: checkers.clone(), ..Planned::new(problem, submission, plan) }))
}

/// Changes when the problem's checkers do, so that their verdicts are given again.
fn checking_key(problem: &Prepared, plans: &[Plan]) -> Option<String> {
    let checking = Some(&problem.rules.checking).filter(|checking| checking.is_custom())?;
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
    problem: &Prepared,
    enter: &mut impl FnMut(&Message) -> String,
) -> std::io::Result<ProblemEntry> {
    let case = |case: &Case| {
        Ok(CaseEntry { name: case.name.clone(), sample: case.sample, digest: data::digest(case)? })
    };
    Ok(ProblemEntry {
        id: problem.id.clone(),
        comparison: problem.rules.comparison.mode.name().to_owned(),
        tolerance: problem.rules.comparison.tolerance,
        method: Some(enter(&problem.rules.method())),
        limits: format!(
            "{}{}, {}{}",
            units::time_limit(problem.rules.limits.time),
            problem.time_scale.map(|scale| format!(" × {scale}")).unwrap_or_default(),
            units::size(problem.rules.limits.memory),
            problem
                .rules
                .limits
                .output
                .map(|output| format!(", {} of output", units::size(output)))
                .unwrap_or_default()
        ),
        groups: problem.rules.groups.clone(),
        rubric: problem.rules.rubric.clone(),
        cases: problem.cases.iter().map(case).collect::<std::io::Result<_>>()?,
        partial: !problem.left_out.is_empty(),
    })
}
