//! Finds the solutions that a student keeps beside the cases.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::languages::language::source_extension;
use super::{Loaded, Session, prepared};
use crate::model::{Error, LanguageRules, Problem, Programs};
use crate::system::{files, names};

/// How students name the programs that only help them to test.
const HELPERS: [&str; 6] = ["brute", "naive", "slow", "gen", "ref", "template"];

/// Whether its name is that of a file in a language that can be judged.
pub fn is_a_source(path: &Path) -> bool {
    let known = |extension: String| {
        prepared::resolve(&LanguageRules::default())
            .is_ok_and(|it| it.for_extension(&extension).is_some())
    };
    path.extension().is_some() && !path.is_dir() && known(source_extension(path))
}

/// The sources right in `folder` that are not the problem's own, the likeliest first. With
/// `unless_solved`, there are none in a problem that has solvers.
pub fn find(folder: &Path, unless_solved: bool, session: &Session) -> Result<Vec<PathBuf>, Error> {
    let languages = prepared::resolve(&LanguageRules::default())?;
    let entries = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|it| !names::is_litter(&it.file_name()));
    let mut sources = Vec::from_iter(entries.map(|entry| entry.path()));
    sources.retain(|path| {
        languages.for_extension(&source_extension(path)).is_some() && path.is_file()
    });
    if sources.is_empty() {
        return Ok(sources);
    }
    // It is read again to be judged, and says then what is wrong with it.
    let loaded = Loaded::read(folder, &Session { listener: Arc::new(drop), ..session.clone() });
    let Some(Problem { programs, rules, languages, .. }) =
        loaded.as_ref().ok().and_then(|it| it.only().ok())
    else {
        return Ok(Vec::new());
    };
    let Programs { solvers, generators, labelled, .. } = programs;
    if unless_solved && !solvers.is_empty() {
        return Ok(Vec::new());
    }
    let tools = programs
        .all_validators()
        .chain(generators)
        .chain(rules.checking.programs())
        .map(|it| &it.program);
    let own = tools
        .chain(solvers)
        .chain(labelled.iter().map(|it| &it.submission))
        .filter_map(|it| it.path());
    let own = Vec::from_iter(own.chain(rules.unused_checker.as_deref()));
    let drivers = || languages.build_rules.drivers.iter().flat_map(|driver| &driver.files);
    sources.retain(|path| {
        !own.iter().any(|it| files::is_same(it, path))
            && !drivers().any(|file| path.ends_with(&file.0))
    });
    sources.sort_by_cached_key(|path| {
        let name = names::readable(path.file_name().unwrap_or_default()).to_lowercase();
        let saved = path.metadata().and_then(|it| it.modified()).ok();
        (HELPERS.iter().any(|it| name.starts_with(it)), Reverse(saved), name)
    });
    Ok(sources.iter().map(|path| path.strip_prefix(".").unwrap_or(path).to_owned()).collect())
}
