//! Turns a folder, or the id of a bundled problem, into [`Problem`]s.

mod bundled;
mod cases;
mod groups;
mod labelled;
mod manifest;
mod pattern;
mod recipes;
mod toml_file;

use std::io;
use std::path::{Path, PathBuf};

pub use bundled::{all as bundled, unpack as unpack_bundled};
pub use labelled::labelled;
pub use pattern::CasePattern;

use crate::files::{self, names};
use crate::model::text::nearest;
use crate::model::{LanguageTables, Problem};

const MANIFEST: &str = "problem.toml";

/// What was wrong with which file, and how to mend it.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {fault}", names::readable(path), line.map(|n| format!(":{n}")).unwrap_or_default())]
pub struct Error {
    path: PathBuf,
    line: Option<usize>,
    fault: String,
}

impl Error {
    fn new(path: &Path, fault: impl Into<String>) -> Self {
        Self { path: path.to_owned(), line: None, fault: fault.into() }
    }

    fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::new(path, format!("cannot be read: {}", files::reason(error)))
    }
}

/// Things worth telling the user that do not stop the judging.
pub type Warnings = Vec<String>;

/// The problems that `name` stands for. An existing path beats a bundled id.
pub fn load(name: &Path, warnings: &mut Warnings) -> Result<Vec<Problem>, Error> {
    match name.metadata() {
        Ok(data) if data.is_dir() => load_folder(name, warnings),
        Ok(_) if name.file_name().is_some_and(|file| file.eq_ignore_ascii_case(MANIFEST)) => {
            Ok(vec![load_manifest(name, warnings)?])
        }
        Ok(_) => Err(Error::new(
            name,
            "is a file, not a problem; name the folder of cases first, then what to judge",
        )),
        Err(error) if error.kind() == io::ErrorKind::NotFound => load_bundled(name),
        Err(error) => Err(Error::unreadable(name, &error)),
    }
}

/// The user's own language settings. A file that is not there holds none.
pub fn load_languages(path: &Path) -> Result<LanguageTables, Error> {
    if !path.exists() {
        return Ok(LanguageTables::new());
    }
    toml_file::parse(path, &toml_file::text(path, &toml_file::read(path)?)?, &[])
}

fn load_bundled(name: &Path) -> Result<Vec<Problem>, Error> {
    let id = name.to_string_lossy();
    if let Some(problem) = bundled::by_id(&id) {
        return Ok(vec![problem?]);
    }
    let near = nearest(&id, bundled::ids()).filter(|near| strsim::jaro_winkler(&id, near) > 0.7);
    let advice = match near {
        Some(near) => format!("did you mean `{near}`?"),
        None => "`grader list` shows the bundled ones".to_owned(),
    };
    Err(Error::new(name, format!("no such folder, and no bundled problem of that id; {advice}")))
}

fn load_folder(folder: &Path, warnings: &mut Warnings) -> Result<Vec<Problem>, Error> {
    if let Some(manifest) = find_manifest(folder)? {
        return Ok(vec![load_manifest(&manifest, warnings)?]);
    }
    let children = entries(folder)?;
    let mut problems = Vec::new();
    let mut left_out = Vec::new();
    for child in &children {
        match child.is_dir().then(|| find_manifest(child)).transpose()?.flatten() {
            Some(manifest) => problems.push(load_manifest(&manifest, warnings)?),
            None => left_out.push(child),
        }
    }
    if problems.is_empty() {
        warnings.extend(unused_manifest(folder, &children));
        let (cases, folders) = cases::discover(folder, &[], warnings)?;
        return Ok(vec![Problem {
            id: id_of(folder),
            case_folder: Some(folder.to_owned()),
            cases,
            folders,
            ..Problem::default()
        }]);
    }
    let in_use = |path: &Path| {
        let mut folders = problems.iter().flat_map(|problem| &problem.folders);
        path.canonicalize().is_ok_and(|path| folders.any(|folder| folder.starts_with(&path)))
    };
    for path in left_out.into_iter().filter(|path| cases::holds_inputs(path) && !in_use(path)) {
        let path = names::readable(path);
        warnings.push(format!("{path} is left out: it has cases, but no {MANIFEST}"));
    }
    Ok(problems)
}

/// A bare folder is judged with default limits, which is a mistake if a manifest is close by.
fn unused_manifest(folder: &Path, children: &[PathBuf]) -> Option<String> {
    let name =
        |path: &Path| path.file_name().map(names::readable).unwrap_or_default().to_lowercase();
    let misspelt = |path: &&PathBuf| {
        name(path).ends_with("ml") && strsim::damerau_levenshtein(&name(path), MANIFEST) <= 1
    };
    if let Some(path) = children.iter().find(misspelt) {
        return Some(format!("{} is not read; rename it to {MANIFEST}", names::readable(path)));
    }
    let real = folder.canonicalize().ok()?;
    let above = real.ancestors().skip(1).take(2).find(|above| above.join(MANIFEST).is_file())?;
    Some(format!(
        "the limits in {} do not apply; name that folder, with --case to pick cases",
        names::readable(above.join(MANIFEST))
    ))
}

fn load_manifest(path: &Path, warnings: &mut Warnings) -> Result<Problem, Error> {
    let bytes = toml_file::read(path)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let manifest::Parts { mut problem, cases, planned, groups } = manifest::parse(path, &bytes)?;
    let case_folder = match cases {
        Some(cases) => folder.join(cases),
        None => files::atomic::folder_of(path).to_owned(),
    };
    // `regen` makes the folder for a problem whose cases are all generated.
    if !case_folder.is_dir() && (planned.is_empty() || case_folder.exists()) {
        let shown = crate::model::text::visible(names::readable(&case_folder));
        let fault = format!(
            "`cases` leads to {shown}, which is not a folder; it is relative to this file, and written with /"
        );
        return Err(Error::new(path, fault));
    }
    let case_folder = tidied(case_folder);
    problem.id = id_of(files::atomic::folder_of(path));
    problem.manifest = Some(path.to_owned());
    if case_folder.exists() {
        (problem.cases, problem.folders) =
            cases::discover(&case_folder, &[folder.join("submissions")], warnings)?;
    }
    recipes::attach(&mut problem.cases, planned, &case_folder);
    problem.case_folder = Some(case_folder);
    problem.groups = groups::resolve(groups, &problem.cases, warnings)
        .map_err(|fault| Error::new(path, fault))?;
    problem.folders.extend(files::atomic::folder_of(path).canonicalize());
    Ok(problem)
}

fn find_manifest(folder: &Path) -> Result<Option<PathBuf>, Error> {
    let exact = folder.join(MANIFEST);
    if exact.symlink_metadata().is_ok() {
        return Ok(Some(exact));
    }
    let entries = entries(folder)?;
    let named = |name: &str| {
        entries.iter().find(|path| path.file_name().is_some_and(|n| n.eq_ignore_ascii_case(name)))
    };
    // Notepad adds this extension and Explorer hides it. Judging on with default limits would
    // give wrong verdicts.
    if let Some(path) = named("problem.toml.txt") {
        return Err(Error::new(path, format!("rename this file to {MANIFEST}")));
    }
    Ok(named(MANIFEST).cloned())
}

/// A folder's entries in natural order, without litter.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listed = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let listed = listed.map_err(|error| Error::unreadable(folder, &error))?;
    let mut entries: Vec<_> = listed
        .iter()
        .filter(|entry| !names::is_litter(&entry.file_name()))
        .map(|entry| (names::readable(entry.file_name()), entry.path()))
        .collect();
    entries.sort_by(|a, b| names::natural_order(&a.0, &b.0));
    Ok(entries.into_iter().map(|entry| entry.1).collect())
}

fn id_of(folder: &Path) -> String {
    let whole = folder.canonicalize().unwrap_or_default();
    names::readable(folder.file_name().or(whole.file_name()).unwrap_or(folder.as_os_str()))
}

/// `path` without its `..` steps, for messages, if that is still the same folder.
fn tidied(path: PathBuf) -> PathBuf {
    let short = names::without_parent_steps(&path);
    if short.canonicalize().ok() == path.canonicalize().ok() { short } else { path }
}
