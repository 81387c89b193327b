//! From the download and the roster to the class as the log records it, and the work to judge.

use std::collections::{BTreeMap, BTreeSet};

use super::choose::{Choice, Chooser, Chosen};
use super::keys::{Stamps, checking_key, describe, digests};
use super::request::ClassRequest;
use super::student_files::language_of;
use crate::engine::settings::Settings;
use crate::engine::sources::plan::plan_sources;
use crate::engine::{Planned, Prepared, Session, planning};
use crate::formats::download::{self, Download, Pattern, ProblemNames, Wanted};
use crate::formats::log::{Class, Glossary, StudentEntry, WorkEntry};
use crate::formats::roster::Roster;
use crate::model::{Error, Message, Origin, Role, Standing, Submission, reason};
use crate::system::RealPath;
use crate::system::names;

pub struct Work<'a> {
    /// Each distinct piece of work, with the index of its problem.
    pub by_key: BTreeMap<String, (usize, Planned<'a>)>,
    /// For each case of each problem, its files as they were when its digest was taken.
    pub stamps: Vec<Vec<Stamps>>,
}

pub fn intake<'a>(
    request: &ClassRequest,
    problems: &'a [Prepared],
    session: &Session,
) -> Result<(Class, Work<'a>), Error> {
    let Settings { language, encoding, .. } = &request.settings;
    if let Some(name) = language.as_ref().filter(|it| problems[0].languages.named(it).is_none()) {
        return Err(message!("unknown-language", name).into());
    }
    let folder = request.problem.real().unwrap_or_default();
    let titles = match problems {
        [problem] => problem.title.iter().chain([&problem.id]).cloned().collect(),
        _ => vec![names::readable(folder.file_name().unwrap_or_default())],
    };
    let read = |path| Roster::read(path, request.column.as_deref(), &titles, *encoding);
    let roster = request.roster.as_deref().map(read).transpose()?;
    if request.column.is_some()
        && roster.as_ref().and_then(|it| it.upload.as_ref()).is_none_or(|it| it.lms != "canvas")
    {
        return Err(message!("column-without-canvas").into());
    }
    roster.iter().flat_map(|it| &it.warnings).for_each(|it| session.warn(it.clone()));
    let chooser = Chooser {
        problems: problems.iter().map(|problem| problem.id.as_str()).collect(),
        languages: problems.iter().map(|problem| &*problem.languages).collect(),
        build_rules: problems.iter().map(|problem| &problem.build_rules).collect(),
        encoding: *encoding,
        decided: &request.choices,
    };
    let download = read_download(request, problems, roster.as_ref(), &chooser)?;
    let checkers: Vec<_> = problems.iter().map(planning::checkers).collect::<Result<_, _>>()?;
    let keys = Vec::from_iter(problems.iter().zip(&checkers).map(|it| checking_key(it.0, it.1)));

    let (mut glossary, mut all_work, mut students) =
        (Glossary::default(), BTreeMap::new(), Vec::new());
    let mut followed = BTreeSet::new();
    let mut enter = |it: &Message| glossary.enter(it, (session.log_text.sentence)(it));
    for matched in download.students {
        let mut work = Vec::new();
        for (index, mut choice) in chooser.choose(&matched).into_iter().enumerate() {
            let mut entry = WorkEntry::default();
            if let Some(mut planned) = plan(&problems[index], &mut choice, &mut entry.files) {
                (entry.sources, entry.key) = digests(&planned, &keys[index]);
                planned.checkers = checkers[index].clone();
                let shared = all_work.entry(entry.key.clone()).or_insert((index, planned));
                shared.1.students.push(matched.student.id.clone());
            }
            let notes = choice.notes.iter().map(&mut enter).collect();
            followed.extend(choice.follows);
            work.push(WorkEntry {
                standing: choice.standing,
                notes,
                settled_by: choice.settled_by,
                ..entry
            });
        }
        students.push(StudentEntry { student: matched.student, work });
    }
    if let Some((_, (id, file))) =
        request.choices.iter().enumerate().find(|it| !followed.contains(&it.0))
    {
        return Err(message!("choice-fits-nothing", id, file).into());
    }
    let stamps = problems.iter().map(|it| it.cases.iter().map(Stamps::of_case).collect()).collect();
    let described = problems.iter().map(|problem| describe(problem, &mut enter));
    let problems = described.collect::<Result<_, _>>().map_err(|error| reason(&error))?;
    let (layout, strays) = (enter(&download.layout), download.strays.iter().map(enter).collect());
    let (title, upload) = (titles[0].clone(), roster.and_then(|roster| roster.upload));
    Ok((
        Class { title, layout, problems, students, strays, upload, glossary },
        Work { by_key: all_work, stamps },
    ))
}

fn read_download(
    request: &ClassRequest,
    problems: &[Prepared],
    roster: Option<&Roster>,
    chooser: &Chooser,
) -> Result<Download, Message> {
    let ours = request.out.iter().chain(&request.roster).chain(&request.ignored);
    let mut skipped: Vec<_> = ours.flat_map(|path| path.real()).collect();
    if request.submissions.real().is_ok_and(|path| skipped.contains(&path)) {
        return Err(message!("out-is-submissions"));
    }
    skipped.extend(problems.iter().flat_map(|problem| problem.location.folders.clone()));
    let (path, pattern) =
        (&*request.submissions, request.pattern.as_deref().map(Pattern::parse).transpose()?);
    let wanted = Wanted {
        is_source: &|extension| language_of(&chooser.languages, extension).is_some(),
        is_known: &|name| {
            chooser.problems.contains(&name) || roster.is_some_and(|it| it.keys.contains_key(name))
        },
    };
    let items = download::read(path, &skipped, wanted, chooser.encoding)?;
    download::by_student(
        items,
        pattern.as_ref(),
        roster,
        ProblemNames(&chooser.problems),
        &request.assignments,
    )
    .map_err(|fault| fault.at(names::readable(path)))
}

/// Notes the chosen `files`. If they cannot be planned, they are refused.
fn plan<'a>(
    problem: &'a Prepared,
    choice: &mut Choice,
    files: &mut Vec<String>,
) -> Option<Planned<'a>> {
    let context = planning::context(problem, Role::Submission);
    let (submission, plan) = match choice.work.take()? {
        Chosen::Executable(name, path) => {
            let submission = Submission::new(&name, Origin::Path(path));
            files.push(name);
            let plan = crate::engine::sources::plan::plan(&submission, context);
            let plan = plan.and_then(|it| {
                planning::require_source(problem, &submission, Role::Submission, &it).map(|()| it)
            });
            (submission, plan.map_err(|fault| fault.at(&files[0])))
        }
        Chosen::Sources(sources) => {
            files.extend(sources.iter().map(|file| file.0.clone()));
            let plan = plan_sources(&sources, context, problem.settings.language.as_deref());
            (Submission::new(&files[0], Origin::Path(Default::default())), plan)
        }
    };
    let refuse = |why| {
        choice.standing = Standing::Refused;
        choice.notes.insert(0, why);
    };
    Some(Planned::new(problem, submission, plan.map_err(refuse).ok()?))
}
