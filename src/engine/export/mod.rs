//! Hands a problem on as a package for another judge.

mod portable;
mod solutions;

use std::io;
use std::path::{Path, PathBuf};

use super::judge::data;
use super::{Loaded, Prepared, Session, Settings, description, load, planning, readiness};
use crate::formats::export::data::{Writer, group_flag, subtasks};
use crate::formats::export::package::{self, Package};
use crate::formats::export::programs::{self, Portable};
use crate::formats::export::{settings, statement};
use crate::formats::problem::KATTIS;
use crate::model::{Error, Message, Problem, Protocol};
use crate::system::{RealPath, atomic, names};

pub struct ExportRequest {
    pub problem: PathBuf,
    pub out: PathBuf,
    pub settings: Settings,
}

/// Gives how many cases the problem has.
pub fn export(request: &ExportRequest, session: &Session) -> Result<usize, Error> {
    package::require_free(&request.out)?;
    let unpacked = load::unpack_if_bundled(&request.problem)?;
    let name = unpacked.as_ref().map_or(&request.problem, |it| &it.1);
    let loaded = Loaded::read(name, session)?;
    let Problem { source, languages, .. } = loaded.only()?.clone();
    let mut problem = loaded.select(name, &request.settings, session)?.remove(0);
    require_apart(&request.out, &problem)?;
    let failed =
        |error| Error::io(message!("step-write-in", path = names::readable(&request.out)), error);
    if problem.package == Some(KATTIS) {
        if request.settings.changes_the_problem() {
            return Err(message!("package-copied-as-it-is").into());
        }
        let mut package = Package::create(&request.out).map_err(failed)?;
        package
            .copy("", &problem.location.folders[0])
            .and_then(|()| package.finish())
            .map_err(failed)?;
        return Ok(problem.cases.len());
    }
    let obstacles = settings::obstacles(&problem.rules, &problem.build_rules, &problem.cases);
    if !obstacles.is_empty() {
        return Err(message!("not-exportable", problem = problem.id, features = obstacles).into());
    }
    readiness::for_judging(&mut problem, session)?;
    description::attach(&mut problem)?;

    let (rules, validators) = (&problem.rules, validators(&problem)?);
    let plans = planning::checkers(&problem)?;
    let checkers = rules
        .checking
        .programs()
        .zip(plans.iter())
        .map(|(checker, plan)| portable::of_plan(checker, plan));
    let (checkers, subtasks) =
        (checkers.collect::<Result<Vec<_>, _>>()?, subtasks(rules, &problem.cases));
    let solutions = solutions::filed(&problem, &subtasks, session)?;

    let mut package = Package::create(&request.out).map_err(failed)?;
    let title = problem.title.as_ref().unwrap_or(&problem.id);
    let titles = statement::write(folder_of(&problem), title, &mut package).map_err(failed)?;
    let lacks = [
        titles.is_empty().then(|| message!("export-without-statement")),
        validators.is_empty().then(|| message!("export-without-validator")),
        solutions
            .iter()
            .all(|it| !it.0.starts_with("accepted/"))
            .then(|| message!("export-without-solution")),
        (languages.profile.is_some() || !languages.own.is_empty())
            .then(|| message!("export-without-languages")),
        (subtasks.is_empty() && may_give_points(rules.checking.protocol, &checkers))
            .then(|| message!("export-without-points")),
        (!package::is_well_named(&request.out)).then(|| message!("export-badly-named")),
    ];
    let largest = problem.cases.iter().flat_map(|case| &case.answer).map(data::size).max();
    let manifest = settings::Settings {
        id: &problem.id,
        titles: if titles.is_empty() { vec![("en".into(), title.clone())] } else { titles },
        source: source.as_deref(),
        rules,
        build_rules: &problem.build_rules,
        is_scored: !subtasks.is_empty(),
        output_limit: rules.limits.caps(largest.unwrap_or(0)).output,
    };
    let mut write = || -> io::Result<()> {
        manifest.write(&mut package)?;
        let comparison_flags =
            settings::default_validator_flags(rules.comparison).filter(|_| checkers.is_empty());
        if !checkers.is_empty() {
            programs::write_output_validator(&mut package, &rules.checking, &checkers)?;
        } else if comparison_flags.is_none() {
            programs::write_comparison(&mut package, rules.comparison)?;
        }
        if !validators.is_empty() {
            programs::write_input_validator(&mut package, &validators)?;
        }
        solutions
            .iter()
            .try_for_each(|(name, path)| package.copy(&format!("submissions/{name}"), path))?;
        let read = &|it: &_| {
            if session.cancel.is_set() {
                Err(io::ErrorKind::Interrupted.into())
            } else {
                data::cleaned(it, rules.raw)
            }
        };
        Writer { package: &mut package, rules, comparison_flags, read }
            .write(&problem.cases, &subtasks)
    };
    let written = write();
    session.unless_interrupted()?;
    written.and_then(|()| package.finish()).map_err(failed)?;
    lacks.into_iter().flatten().for_each(|lack| session.warn(lack));
    Ok(problem.cases.len())
}

fn may_give_points(protocol: Protocol, checkers: &[Portable]) -> bool {
    let mut own =
        checkers.iter().flat_map(|it| &it.files).filter(|it| !it.0.ends_with("testlib.h"));
    let mentions = |text: &[u8]| {
        ["quitp", "_pc(", "points", "score"]
            .iter()
            .any(|it| memchr::memmem::find(text, it.as_bytes()).is_some())
    };
    own.any(|file| protocol == Protocol::Cms || mentions(&file.1))
}

/// The package's cases would become the problem's too.
fn require_apart(out: &Path, problem: &Prepared) -> Result<(), Message> {
    let above =
        std::path::absolute(out).ok().and_then(|out| out.ancestors().find_map(|it| it.real().ok()));
    let cases = problem.location.case_folder.as_ref().and_then(|it| it.real().ok());
    match above
        .zip(cases)
        .filter(|(above, cases)| above.starts_with(cases) && !package::is_zip(out))
    {
        Some(_) => Err(message!("export-among-cases", path = names::readable(out))),
        None => Ok(()),
    }
}

fn folder_of(problem: &Prepared) -> &Path {
    let (location, here) = (&problem.location, Path::new("."));
    location
        .manifest
        .as_deref()
        .map(atomic::folder_of)
        .or(location.case_folder.as_deref())
        .unwrap_or(here)
}

/// Each with the flag of the group that it is for.
fn validators(problem: &Prepared) -> Result<Vec<(Option<String>, Portable)>, Error> {
    let (programs, mut all) = (&problem.programs, Vec::new());
    if let Some(description) = &programs.description {
        all.push((None, Portable::described(description)?));
    }
    for validator in &programs.validators {
        all.push((None, portable::of_validator(problem, validator)?));
    }
    for terms in &programs.group_terms {
        let flag = group_flag(&problem.rules, &terms.group);
        if let Some((description, condition)) =
            programs.description.as_ref().zip(terms.condition.as_deref())
        {
            all.push((flag.clone(), Portable::described(&description.narrowed([condition])?)?));
        }
        if let Some(validator) = &terms.validator {
            all.push((flag, portable::of_validator(problem, validator)?));
        }
    }
    Ok(all)
}
