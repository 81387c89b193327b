//! The problems that are embedded in the binary.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use super::folder::MANIFEST;
use super::{Error, cases, manifest, recipes};
use crate::model::{Data, Problem, Rules};

static PROBLEMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");
static TESTDATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/testdata");

pub fn ids() -> impl Iterator<Item = &'static str> {
    PROBLEMS.dirs().filter_map(|folder| folder.path().to_str())
}

pub fn all() -> Result<Vec<Problem>, Error> {
    ids().filter_map(by_id).collect()
}

/// A bundled problem's cases are in the folder of `testdata` that has its id.
pub fn by_id(id: &str) -> Option<Result<Problem, Error>> {
    let manifest = PROBLEMS.get_file(Path::new(id).join(MANIFEST))?;
    let folder = TESTDATA.get_dir(id)?;
    Some(manifest::parse(manifest.path(), manifest.contents()).and_then(|parts| {
        let mut files = Vec::new();
        list(folder, folder.path(), &mut files);
        let mut cases = cases::pair(folder.path(), files, &mut Vec::new())?.0;
        recipes::attach(&mut cases, parts.planned, folder.path());
        let groups = super::groups::resolve(&parts.groups, &cases, &mut Vec::new())
            .map_err(|fault| Error::new(manifest.path(), fault))?;
        Ok(Problem {
            rules: Rules { groups, ..parts.problem.rules },
            id: folder.path().display().to_string(),
            cases,
            ..parts.problem
        })
    }))
}

/// Writes a bundled problem out under `folder`, labelled solutions and all, and gives its path.
pub fn unpack(id: &str, folder: &Path) -> Option<std::io::Result<PathBuf>> {
    let parts = [("problems", PROBLEMS.get_dir(id)?), ("testdata", TESTDATA.get_dir(id)?)];
    let unpacked = parts.into_iter().try_for_each(|(name, part)| {
        std::fs::create_dir_all(folder.join(name).join(id))?;
        part.extract(folder.join(name))
    });
    Some(unpacked.map(|()| folder.join("problems").join(id)))
}

fn list(folder: &'static Dir, top: &Path, files: &mut Vec<cases::Found>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => list(inner, top, files),
            DirEntry::File(file) => files.push(cases::Found {
                path: file.path().strip_prefix(top).unwrap_or(file.path()).to_owned(),
                data: Data::Bytes(Cow::Borrowed(file.contents())),
            }),
        }
    }
}
