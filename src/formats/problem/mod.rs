//! Turns a folder, a file or the id of a bundled problem into [`Problem`]s. One file per format.

mod archive;
mod bounds;
mod bundled;
mod cases;
mod cms;
mod companion;
mod groups;
mod kattis;
mod labelled;
mod library_checker;
mod manifest;
mod namings;
mod own;
mod pattern;
mod polygon;
mod recipes;
#[cfg(test)]
mod schema;
mod testcase_ac;
mod text_file;
mod toml_file;
mod yaml_file;

use std::io;
use std::path::{Path, PathBuf};

use crate::model::text::nearest;
use crate::model::{Format, LanguageTables, Origin, Problem, Submission};
use crate::system::files::{self, atomic, names};

pub use bundled::{all as bundled, unpack as unpack_bundled};
pub use companion::saved_for;
pub use pattern::CasePattern;

const MANIFEST: &str = "problem.toml";

/// Whether a folder is in a format.
type Sign = fn(&Path) -> bool;
/// Loads the problem in a folder.
type Loader = fn(&Path, &mut Warnings) -> Result<Problem, Error>;

/// The other formats, each with the file that describes a problem.
const PACKAGES: [(&str, Sign, Loader); 5] = [
    (kattis::MANIFEST, kattis::recognises, kattis::load),
    (polygon::MANIFEST, polygon::recognises, polygon::load),
    (testcase_ac::MANIFEST, testcase_ac::recognises, testcase_ac::load),
    (cms::MANIFEST, cms::recognises, cms::load),
    (library_checker::MANIFEST, library_checker::recognises, library_checker::load),
];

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

    pub fn is_about(&self, path: &Path) -> bool {
        self.path == path
    }

    /// For a feature that could change a verdict.
    fn unsupported(path: &Path, feature: &str) -> Self {
        Self::new(path, format!("uses {feature}, which grader does not support"))
    }

    fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::new(path, format!("cannot be read: {}", files::reason(error)))
    }
}

/// Things worth telling the user that do not stop the judging.
pub type Warnings = Vec<String>;

/// The problems that `name` stands for. An existing path beats a bundled id.
pub fn load(name: &Path, warnings: &mut Warnings) -> Result<Vec<Problem>, Error> {
    let problems = load_any(name, warnings)?;
    problems.iter().try_for_each(|problem| bounds::check(name, problem))?;
    Ok(problems)
}

fn load_any(name: &Path, warnings: &mut Warnings) -> Result<Vec<Problem>, Error> {
    let is_named = |file: &str| name.file_name().is_some_and(|own| own.eq_ignore_ascii_case(file));
    match name.metadata() {
        Ok(data) if data.is_dir() => load_folder(name, warnings),
        Ok(_) if is_named(MANIFEST) => Ok(vec![own::load(name, warnings)?]),
        Ok(_) if PACKAGES.iter().any(|package| is_named(package.0)) => {
            load_folder(atomic::folder_of(name), warnings)
        }
        Ok(_) => match names::extension(name).as_str() {
            "zip" | "kpp" => archive::load(name, warnings),
            "json" | "prob" => Ok(vec![companion::load(name)?]),
            _ => Err(Error::new(
                name,
                "is a file, not a problem; name the folder of cases first, then what to judge",
            )),
        },
        Err(error) if error.kind() == io::ErrorKind::NotFound => load_bundled(name),
        Err(error) => Err(Error::unreadable(name, &error)),
    }
}

/// The user's own language settings. A file that is not there holds none.
pub fn load_languages(path: &Path) -> Result<LanguageTables, Error> {
    if !path.exists() {
        return Ok(LanguageTables::new());
    }
    toml_file::parse(path, &text_file::text(path)?, &[])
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

/// The problems in a folder of problems, for a command that goes on past one that is broken.
pub fn members(folder: &Path) -> Vec<PathBuf> {
    let is_problem = |folder: &Path| {
        folder.join(MANIFEST).exists() || PACKAGES.iter().any(|package| package.1(folder))
    };
    let children =
        if is_problem(folder) { Vec::new() } else { entries(folder).unwrap_or_default() };
    children.into_iter().filter(|child| child.is_dir() && is_problem(child)).collect()
}

/// The one problem that `folder` is, if it has a manifest of any format.
fn load_described(folder: &Path, warnings: &mut Warnings) -> Result<Option<Problem>, Error> {
    if let Some(manifest) = own::find_manifest(folder)? {
        return own::load(&manifest, warnings).map(Some);
    }
    PACKAGES
        .iter()
        .find(|package| package.1(folder))
        .map(|package| package.2(folder, warnings))
        .transpose()
}

fn load_folder(folder: &Path, warnings: &mut Warnings) -> Result<Vec<Problem>, Error> {
    if let Some(problem) = load_described(folder, warnings)? {
        return Ok(vec![problem]);
    }
    let mut problems = Vec::new();
    for child in some_entries(folder, |entry| entry.file_type().is_ok_and(|kind| !kind.is_file()))?
    {
        problems.extend(
            child.is_dir().then(|| load_described(&child, warnings)).transpose()?.flatten(),
        );
    }
    if problems.is_empty() {
        let bare = own::load_bare(folder, warnings)?;
        let saved = if bare.cases.is_empty() { companion::saved_in(folder)? } else { None };
        return Ok(vec![saved.unwrap_or(bare)]);
    }
    let in_use = |path: &Path| {
        let mut folders = problems.iter().flat_map(|problem| &problem.folders);
        path.canonicalize().is_ok_and(|path| folders.any(|folder| folder.starts_with(&path)))
    };
    for path in
        entries(folder)?.into_iter().filter(|path| !in_use(path) && cases::holds_inputs(path))
    {
        let path = names::readable(path);
        warnings.push(format!("{path} is left out: it has cases, but no {MANIFEST}"));
    }
    Ok(problems)
}

/// What every package starts as.
fn package(folder: &Path, format: Format, manifest: &str) -> Problem {
    Problem {
        id: id_of(folder),
        format,
        manifest: Some(folder.join(manifest)).filter(|path| path.exists()),
        folders: folder.canonicalize().into_iter().collect(),
        ..Problem::default()
    }
}

/// One of a problem's own programs, named by its path under `folder`.
fn own_program(folder: &Path, path: &Path) -> Submission {
    let name = names::readable(path.strip_prefix(folder).unwrap_or(path));
    Submission { own: true, ..Submission::new(name, Origin::Path(path.to_owned())) }
}

/// A format's own settings for languages.
fn language_tables(text: &str) -> LanguageTables {
    toml::from_str(text).expect("a format's language settings are valid")
}

fn file_name(path: &Path) -> String {
    path.file_name().map(names::readable).unwrap_or_default()
}

/// A folder's entries in natural order, without litter.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    some_entries(folder, |_| true)
}

/// Among thousands of cases, this is far quicker than picking from all entries.
fn some_entries(
    folder: &Path,
    wanted: impl Fn(&std::fs::DirEntry) -> bool,
) -> Result<Vec<PathBuf>, Error> {
    let listed = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let listed = listed.map_err(|error| Error::unreadable(folder, &error))?;
    let mut entries: Vec<_> = listed
        .iter()
        .filter(|entry| wanted(entry) && !names::is_litter(&entry.file_name()))
        .map(|entry| (names::readable(entry.file_name()), entry.path()))
        .collect();
    entries.sort_by(|a, b| names::natural_order(&a.0, &b.0));
    Ok(entries.into_iter().map(|entry| entry.1).collect())
}

fn id_of(folder: &Path) -> String {
    let whole = folder.canonicalize().unwrap_or_default();
    names::readable(folder.file_name().or(whole.file_name()).unwrap_or(folder.as_os_str()))
}
