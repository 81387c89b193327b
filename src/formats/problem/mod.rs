//! Turns a folder, a file or the id of a bundled problem into [`Problem`]s. One file per format.

mod archive;
mod bounds;
mod bundled;
mod calling;
mod case_parts;
mod cases;
mod cms;
mod companion;
mod error;
mod folder;
mod groups;
mod kattis;
mod labelled;
mod library_checker;
mod manifest;
mod namings;
pub mod new_case;
mod own;
mod pattern;
mod polygon;
pub mod received;
mod recipes;
#[cfg(test)]
mod schema;
pub mod template;
mod testcase_ac;
pub(super) mod text_file;
pub(super) mod toml_file;
mod yaml_file;

use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::model::description::Description;
use crate::model::text::nearest;
use crate::model::{LanguageTables, Problem};
use crate::system::RealPath;
use crate::system::{atomic, names};
use error::Warnings;
use folder::{MANIFEST, entries, some_entries};

pub use bundled::{all as bundled, unpack as unpack_bundled};
pub use case_parts::MAX_FILES as MAX_CASE_FILES;
pub use companion::saved_for;
pub use error::Error;
pub use kattis::{FORMAT as KATTIS, code_of as kattis_code};
pub use own::find_description;
pub use pattern::CasePattern;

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

/// The problems that `name` stands for. An existing path beats a bundled id. Those in a ZIP come
/// with the folder that holds their files, which must be kept while they are used.
pub fn load(
    name: &Path,
    warnings: &mut Warnings,
) -> Result<(Vec<Problem>, Option<TempDir>), Error> {
    let is_archive = ["zip", "kpp"].contains(&names::extension(name).as_str());
    let (problems, unpacked) = match is_archive && name.exists() && !name.is_dir() {
        true => {
            archive::load(name, warnings, load_folder).map(|(all, folder)| (all, Some(folder)))?
        }
        false => (load_any(name, warnings)?, None),
    };
    problems.iter().try_for_each(|problem| bounds::check(name, problem))?;
    Ok((problems, unpacked))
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
            "json" | "prob" => Ok(vec![companion::load(name)?]),
            _ => Err(Error::new(name, message!("not-a-problem"))),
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

/// An `input.spec`. Its faults name it.
pub fn load_description(path: &Path) -> Result<Description, Error> {
    Description::parse(&text_file::text(path)?).map_err(|fault| Error::new(path, fault))
}

fn load_bundled(name: &Path) -> Result<Vec<Problem>, Error> {
    let id = name.to_string_lossy();
    if let Some(problem) = bundled::by_id(&id) {
        return Ok(vec![problem?]);
    }
    let near = nearest(&id, bundled::ids()).filter(|near| strsim::jaro_winkler(&id, near) > 0.7);
    let advice = match near {
        Some(near) => message!("did-you-mean", near),
        None => message!("see-list"),
    };
    Err(Error::new(name, message!("no-such-problem", advice)))
}

pub fn is_bundled(name: &Path) -> bool {
    !name.exists() && bundled::by_id(&name.to_string_lossy()).is_some()
}

/// The `problem.toml` in `folder`, if it has one.
pub fn manifest_in(folder: &Path) -> Option<PathBuf> {
    own::find_manifest(folder).ok()?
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
        let bare = own::load_bare(folder, &PACKAGES.map(|package| package.0), warnings)?;
        let saved = if bare.cases.is_empty() { companion::saved_in(folder)? } else { None };
        return Ok(vec![saved.unwrap_or(bare)]);
    }
    let in_use = |path: &Path| {
        let mut folders = problems.iter().flat_map(|problem| &problem.location.folders);
        path.real().is_ok_and(|path| folders.any(|folder| folder.starts_with(&path)))
    };
    for path in
        entries(folder)?.into_iter().filter(|path| !in_use(path) && cases::holds_inputs(path))
    {
        let path = names::readable(path);
        warnings.push(message!("folder-left-out", path, file = MANIFEST));
    }
    Ok(problems)
}
