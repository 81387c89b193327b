//! From the downloads and the roster to the class as the log records it, and the work to judge.

use std::collections::BTreeMap;

use super::choose::{Choice, Chooser, Chosen};
use super::downloads::{self, Gathered, Piece, Sent};
use super::keys::{Stamps, checking_key, describe, digests};
use super::request::ClassRequest;
use crate::engine::settings::Settings;
use crate::engine::sources::plan::plan_sources;
use crate::engine::{Planned, Prepared, Session, planning, similar};
use crate::formats::download::ProblemNames;
use crate::formats::log::{Class, Glossary, StudentEntry, WorkEntry};
use crate::formats::roster::Roster;
use crate::model::similarity::{MOST_ENTRANTS, SourceFile};
use crate::model::{Error, Message, Origin, Role, Standing, Submission, reason};
use crate::system::RealPath;
use crate::system::names;

pub struct Work<'a> {
    /// Each distinct piece of work, with the index of its problem.
    pub by_key: BTreeMap<String, (usize, Planned<'a>)>,
    /// For each case of each problem, its files as they were when its digest was taken.
    pub stamps: Vec<Vec<Stamps>>,
    /// The files to compare, by their digest.
    pub sources: BTreeMap<String, Vec<SourceFile>>,
}

/// Calls `with` on the ids and the aliases of the `problems`.
pub fn with_names<T>(problems: &[Prepared], with: impl FnOnce(ProblemNames) -> T) -> T {
    let ids = Vec::from_iter(problems.iter().map(|problem| problem.id.as_str()));
    let aliases = problems.iter().enumerate().flat_map(|(at, problem)| {
        let is_extension = |it: &str| problem.languages.for_extension(&it.to_lowercase()).is_some();
        let stems = problem.aliases.iter().map(move |alias| {
            alias.rsplit_once('.').filter(|it| is_extension(it.1)).map_or(&**alias, |it| it.0)
        });
        stems.map(move |stem| (at, stem))
    });
    with(ProblemNames(&ids, &Vec::from_iter(aliases)))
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
    let roster = read_roster(request, &titles, session)?;
    let gathered = with_names(problems, |names| {
        if let Some([alias, one, other]) = names.clash() {
            return Err(message!("alias-of-two", alias, one, other));
        }
        let chooser = Chooser {
            names,
            languages: problems.iter().map(|problem| &*problem.languages).collect(),
            build_rules: problems.iter().map(|problem| &problem.build_rules).collect(),
            encoding: *encoding,
        };
        downloads::gather(request, problems, roster.as_ref(), &chooser)
    })?;
    check_choices(request, &gathered, session)?;
    let checkers: Vec<_> = problems.iter().map(planning::checkers).collect::<Result<_, _>>()?;
    let keys = Vec::from_iter(problems.iter().zip(&checkers).map(|it| checking_key(it.0, it.1)));

    let (mut glossary, mut by_key, mut sources) =
        (Glossary::default(), BTreeMap::new(), BTreeMap::new());
    let mut enter = |it: &Message| glossary.enter(it, (session.log_text.sentence)(it));
    let senders =
        gathered.students.iter().filter(|it| it.pieces.iter().any(|it| it.choice.work.is_some()));
    let (are_compared, mut students) = (senders.count() <= MOST_ENTRANTS, Vec::new());
    for Sent { student, pieces, address } in gathered.students {
        let mut work = Vec::new();
        for (index, Piece { mut choice, arrival, teammate, .. }) in pieces.into_iter().enumerate() {
            let mut entry = WorkEntry { arrival, ..WorkEntry::default() };
            let files = are_compared.then(|| source_files(&problems[index], &choice)).flatten();
            if let Some(mut planned) = plan(&problems[index], &mut choice, &mut entry.files) {
                (entry.sources, entry.key) = digests(&planned, &keys[index]);
                entry.teammate = teammate;
                planned.checkers = checkers[index].clone();
                let shared = by_key.entry(entry.key.clone()).or_insert((index, planned));
                shared.1.students.push(student.id.clone());
                sources.extend(files.map(|files| (entry.sources.clone(), files)));
            }
            let notes = choice.notes.iter().map(&mut enter).collect();
            work.push(WorkEntry {
                standing: choice.standing,
                notes,
                settled_by: choice.settled_by,
                ..entry
            });
        }
        students.push(StudentEntry { student, work, address: address.map(Box::new) });
    }
    let stamps = problems.iter().map(|it| it.cases.iter().map(Stamps::of_case).collect()).collect();
    let described = problems.iter().map(|problem| describe(problem, &mut enter));
    let problems = described.collect::<Result<_, _>>().map_err(|error| reason(&error))?;
    let (layout, strays) = (enter(&gathered.layout), gathered.strays.iter().map(enter).collect());
    let (title, upload) = (titles[0].clone(), roster.and_then(|roster| roster.upload));
    Ok((
        Class { title, layout, problems, students, strays, upload, glossary },
        Work { by_key, stamps, sources },
    ))
}

fn read_roster(
    request: &ClassRequest,
    titles: &[String],
    session: &Session,
) -> Result<Option<Roster>, Message> {
    let read =
        |path| Roster::read(path, request.column.as_deref(), titles, request.settings.encoding);
    let roster = request.roster.as_deref().map(read).transpose()?;
    if request.column.is_some()
        && roster.as_ref().and_then(|it| it.upload.as_ref()).is_none_or(|it| it.lms != "canvas")
    {
        return Err(message!("column-without-canvas"));
    }
    roster.iter().flat_map(|it| &it.warnings).for_each(|it| session.warn(it.clone()));
    Ok(roster)
}

/// A remembered choice may be about a file that its student has since replaced.
fn check_choices(
    request: &ClassRequest,
    gathered: &Gathered,
    session: &Session,
) -> Result<(), Message> {
    let all = request.given.choices.iter().chain(&request.remembered.choices).enumerate();
    for (place, (id, file)) in all.filter(|it| !gathered.followed.contains(&it.0)) {
        if place < request.given.choices.len() {
            return Err(message!("choice-fits-nothing", id, file));
        }
        session.warn(message!("remembered-choice-unused", id, file));
    }
    Ok(())
}

fn source_files(problem: &Prepared, choice: &Choice) -> Option<Vec<SourceFile>> {
    let Some(Chosen::Sources(files)) = &choice.work else { return None };
    let (languages, encoding) = (&problem.languages, problem.settings.encoding);
    Some(
        files
            .iter()
            .filter_map(|it| similar::source_file(&it.0, &it.1, languages, encoding))
            .collect(),
    )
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
