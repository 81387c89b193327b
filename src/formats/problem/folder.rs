//! What every format does with a problem's folder.

use std::io;
use std::path::{Path, PathBuf};

use super::error::Error;
use crate::model::{LanguageTables, Location, Origin, Problem, Submission};
use crate::system::RealPath;
use crate::system::names;

pub const MANIFEST: &str = "problem.toml";

/// What every package starts as.
pub fn package(folder: &Path, format: &'static str, manifest: &str) -> Problem {
    Problem {
        id: id_of(folder),
        package: Some(format),
        location: Location {
            manifest: Some(folder.join(manifest)).filter(|path| path.exists()),
            folders: folder.real().into_iter().collect(),
            case_folder: None,
        },
        ..Problem::default()
    }
}

/// One of a problem's own programs, named by its path under `folder`.
pub fn own_program(folder: &Path, path: &Path) -> Submission {
    let name = names::readable(path.strip_prefix(folder).unwrap_or(path));
    Submission { own: true, ..Submission::new(name, Origin::Path(path.to_owned())) }
}

/// A format's own settings for languages.
pub fn language_tables(text: &str) -> LanguageTables {
    toml::from_str(text).expect("a format's language settings are valid")
}

pub fn file_name(path: &Path) -> String {
    path.file_name().map(names::readable).unwrap_or_default()
}

/// A folder's entries in natural order, without litter.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    some_entries(folder, |_| true)
}

/// Among thousands of cases, this is far quicker than picking from all entries.
pub fn some_entries(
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

pub fn id_of(folder: &Path) -> String {
    let whole = folder.real().unwrap_or_default();
    names::readable(folder.file_name().or(whole.file_name()).unwrap_or(folder.as_os_str()))
}
