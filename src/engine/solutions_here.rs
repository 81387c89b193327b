//! Finds the solutions that a student keeps beside the cases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::languages::language::source_extension;
use super::{Loaded, Prepared, Session, Settings};
use crate::model::{Error, Problem, Programs};
use crate::system::{files, names};

/// Whether it is a file in a language that can be judged.
pub fn is_a_source(path: &Path, session: &Session) -> bool {
    let plain = || Prepared::new(Problem::default(), &Settings::default(), session);
    path.is_file()
        && plain().is_ok_and(|it| it.languages.for_extension(&source_extension(path)).is_some())
}

/// The sources right in the current folder that are not the problem's own, the latest saved first.
pub fn find(session: &Session) -> Result<Vec<PathBuf>, Error> {
    let (here, languages) = (
        Path::new("."),
        Prepared::new(Problem::default(), &Settings::default(), session)?.languages,
    );
    let names = here.read_dir()?.flatten().map(|entry| entry.file_name());
    let mut sources =
        Vec::from_iter(names.filter(|name| !names::is_litter(name)).map(PathBuf::from));
    sources.retain(|path| {
        languages.for_extension(&source_extension(path)).is_some() && path.is_file()
    });
    if sources.is_empty() {
        return Ok(sources);
    }
    // It is read again to be judged, and warns then.
    let loaded = Loaded::read(here, &Session { listener: Arc::new(drop), ..session.clone() })?;
    let Problem {
        programs: Programs { solvers, validators, generators, labelled, .. },
        rules,
        languages,
        ..
    } = loaded.only()?;
    let tools =
        validators.iter().chain(generators).chain(rules.checking.programs()).map(|it| &it.program);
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
        (std::cmp::Reverse(path.metadata().and_then(|it| it.modified()).ok()), path.clone())
    });
    Ok(sources)
}
