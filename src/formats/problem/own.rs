//! A folder with `problem.toml`, or a bare folder of cases.

use std::path::{Path, PathBuf};

use super::error::Warnings;
use super::folder::{MANIFEST, entries, file_name, id_of, some_entries};
use super::{Error, cases, groups, labelled, manifest, recipes, text_file};
use crate::model::{Case, Location, Message, Problem, Rules, description, text};
use crate::system::RealPath;
use crate::system::{files, names};

/// `manifests` are the files that describe a problem in the other formats.
pub fn load_bare(
    folder: &Path,
    manifests: &[&str],
    warnings: &mut Warnings,
) -> Result<Problem, Error> {
    let children = &some_entries(folder, is_no_case)?;
    warnings.extend(unused_manifest(folder, children, manifests));
    let (cases, folders) = cases::discover_with_parts(folder, &[], warnings)?;
    let is_checker = |path: &&PathBuf| {
        let stem = file_name(&path.with_extension("")).to_lowercase();
        ["check", "checker", "chk", "spj", "interactor"].contains(&stem.as_str())
            && path.is_file()
            && !cases.iter().any(|case| case.name == stem)
    };
    let mut problem = Problem {
        id: id_of(folder),
        location: Location { manifest: None, folders, case_folder: Some(folder.to_owned()) },
        rules: Rules {
            unused_checker: children.iter().find(is_checker).cloned(),
            ..Rules::default()
        },
        cases,
        ..Problem::default()
    };
    set_aside_invalid_inputs(&mut problem).map(|()| problem)
}

/// A folder `invalid` whose inputs have answers holds cases like any other.
fn set_aside_invalid_inputs(problem: &mut Problem) -> Result<(), Error> {
    let is_inside = |case: &Case| case.name.starts_with("invalid/");
    let is_a_case =
        |case: &Case| case.answer.is_some() || case.recipe.is_some() || case.rules.leaves.is_some();
    let Location { manifest, case_folder, .. } = &problem.location;
    let places =
        manifest.as_deref().map(files::atomic::folder_of).into_iter().chain(case_folder.as_deref());
    let mut folders = Vec::from_iter(places.map(|it| it.join("invalid")).filter(|it| it.is_dir()));
    folders.dedup_by(|a, b| files::is_same(a, b));
    if folders.is_empty()
        || problem.cases.iter().any(|case| is_inside(case) && is_a_case(case))
        || problem.programs.validators.is_empty() && find_description(&problem.location).is_none()
    {
        return Ok(());
    }
    problem.cases.retain(|case| !is_inside(case));
    while let Some(folder) = folders.pop() {
        let (inner, inputs): (Vec<_>, Vec<_>) =
            entries(&folder)?.into_iter().partition(|it| it.is_dir());
        folders.extend(inner.into_iter().filter(|it| !it.is_symlink()));
        problem
            .programs
            .invalid_inputs
            .extend(inputs.into_iter().filter(|it| names::extension(it) != "md"));
    }
    Ok(())
}

/// The `input.spec` beside a problem's manifest or its cases, also as Notepad would have named it.
pub fn find_description(location: &Location) -> Option<PathBuf> {
    let folders = location
        .manifest
        .as_deref()
        .map(files::atomic::folder_of)
        .into_iter()
        .chain(location.case_folder.as_deref());
    let is_it = |entry: &std::fs::DirEntry| {
        names::without_txt(entry.file_name().as_ref())
            .as_os_str()
            .eq_ignore_ascii_case(description::FILE)
    };
    folders.flat_map(|folder| some_entries(folder, is_it)).flatten().next()
}

fn is_no_case(entry: &std::fs::DirEntry) -> bool {
    let name = entry.file_name();
    ![".in", ".out", ".ans"]
        .iter()
        .any(|ending| name.as_encoded_bytes().ends_with(ending.as_bytes()))
}

/// A bare folder is judged with default limits, which is a mistake if a manifest is close by.
fn unused_manifest(folder: &Path, children: &[PathBuf], manifests: &[&str]) -> Option<Message> {
    let name = |path: &Path| file_name(path).to_lowercase();
    let misspelt = |path: &&PathBuf| {
        name(path).ends_with("ml") && strsim::damerau_levenshtein(&name(path), MANIFEST) <= 1
    };
    if let Some(path) = children.iter().find(misspelt) {
        return Some(message!("manifest-misnamed", path = names::readable(path), file = MANIFEST));
    }
    let real = folder.real().ok()?;
    let manifests = std::iter::once(MANIFEST).chain(manifests.iter().copied());
    let folders = real.ancestors().skip(1).take(2);
    let mut places = folders.flat_map(|above| manifests.clone().map(|name| above.join(name)));
    let above = places.find(|path| path.is_file())?;
    Some(message!("manifest-above", path = names::readable(above)))
}

pub fn load(path: &Path, warnings: &mut Warnings) -> Result<Problem, Error> {
    let bytes = text_file::read(path)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let manifest::Parts { mut problem, cases, planned, groups } = manifest::parse(path, &bytes)?;
    let case_folder = match cases {
        Some(cases) => folder.join(cases),
        None => files::atomic::folder_of(path).to_owned(),
    };
    // `regen` makes the folder for a problem whose cases are all generated.
    if !case_folder.is_dir() && (planned.is_empty() || case_folder.exists()) {
        let shown = text::visible(names::readable(&case_folder));
        let fault = message!("cases-not-a-folder", shown);
        return Err(Error::new(path, fault));
    }
    let case_folder = tidied(case_folder);
    problem.id = id_of(files::atomic::folder_of(path));
    problem.location.manifest = Some(path.to_owned());
    if case_folder.exists() {
        (problem.cases, problem.location.folders) =
            cases::discover_with_parts(&case_folder, &[folder.join("submissions")], warnings)?;
    }
    recipes::attach(&mut problem.cases, planned, &case_folder);
    problem.location.case_folder = Some(case_folder);
    problem.rules.sanitized_groups = groups::sanitized(&groups);
    set_aside_invalid_inputs(&mut problem)?;
    let in_it = |fault| Error::new(path, fault);
    problem.rules.groups = groups::resolve(&groups, &problem.cases, warnings).map_err(in_it)?;
    problem.programs.group_terms =
        groups::terms(&groups, &problem.rules.groups, folder).map_err(in_it)?;
    problem.programs.labelled = labelled::labelled(folder, &mut problem.notices)?;
    problem.location.folders.extend(files::atomic::folder_of(path).real());
    let accepted = problem.programs.labelled.iter().filter(|label| label.is_accepted());
    let right = problem.programs.solvers.iter().chain(accepted.map(|label| &label.submission));
    let right = Vec::from_iter(right.filter_map(|solver| solver.path().map(Path::to_owned)));
    for driver in &mut problem.languages.build_rules.drivers {
        driver.solvers = right.clone();
    }
    Ok(problem)
}

pub fn find_manifest(folder: &Path) -> Result<Option<PathBuf>, Error> {
    let exact = folder.join(MANIFEST);
    if exact.symlink_metadata().is_ok() {
        return Ok(Some(exact));
    }
    let entries = some_entries(folder, is_no_case)?;
    let named = |name: &str| {
        entries.iter().find(|path| path.file_name().is_some_and(|n| n.eq_ignore_ascii_case(name)))
    };
    // Notepad adds this extension and Explorer hides it. Judging on with default limits would
    // give wrong verdicts.
    if let Some(path) = named("problem.toml.txt") {
        return Err(Error::new(path, message!("manifest-is-txt", file = MANIFEST)));
    }
    Ok(named(MANIFEST).cloned())
}

/// `path` without its `..` steps, for messages, if that is still the same folder.
fn tidied(path: PathBuf) -> PathBuf {
    let short = names::without_parent_steps(&path);
    if short.real().ok() == path.real().ok() { short } else { path }
}
