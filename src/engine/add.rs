//! Adds examples to a problem's cases.

use std::path::{Path, PathBuf};

use super::judge::data;
use super::{Loaded, Session};
use crate::formats::pasted::Example;
use crate::formats::problem::{self, new_case};
use crate::model::{Case, Error};
use crate::system::names;

/// Where a problem's new cases go, and those that it has.
pub struct CaseFolder {
    path: PathBuf,
    cases: Vec<Case>,
    lone_case: Option<Case>,
}

impl CaseFolder {
    /// `name` is a problem, a folder of cases, or a folder that is still to be made.
    pub fn of(name: &Path, session: &Session) -> Result<Self, Error> {
        let is_a_manifest = names::extension(name) == "toml";
        let looks_like_a_file =
            !name.exists() && names::extension(name).starts_with(char::is_alphabetic);
        if !is_a_manifest && (name.is_file() || looks_like_a_file) {
            return Err(message!("add-needs-a-folder").at(names::readable(name)).into());
        }
        if !name.exists() && !problem::is_bundled(name) {
            return Ok(Self { path: name.to_owned(), cases: Vec::new(), lone_case: None });
        }
        let loaded = Loaded::read(name, session)?;
        let problem = loaded.only()?;
        match (problem.package, &problem.location.case_folder) {
            (None, Some(path))
                if name.is_dir() || problem.location.manifest.as_deref() == Some(name) =>
            {
                let is_lone = |case: &&Case| problem.cases.len() == 1 && case.name == "input";
                let lone_case = problem.cases.first().filter(is_lone).cloned();
                Ok(Self { path: path.clone(), cases: problem.cases.clone(), lone_case })
            }
            _ => Err(message!("cannot-add-to", problem = problem.id).into()),
        }
    }

    /// Gives the path of its input.
    pub fn add(
        &mut self,
        example @ Example { input, answer }: &Example,
        session: &Session,
    ) -> Result<PathBuf, Error> {
        if input.is_empty() && answer.as_ref().is_none_or(String::is_empty) {
            return Err(message!("nothing-to-add").into());
        }
        let is_its_twin = |case: &&Case| {
            data::size(&case.input) <= 2 * input.len() as u64
                && data::cleaned(&case.input, false).is_ok_and(|it| it == input.as_bytes())
        };
        if let Some(twin) = self.cases.iter().find(is_its_twin) {
            session.warn(message!("input-added-twice", case = twin.name));
        }
        let unwritten =
            |error| Error::io(message!("step-write-in", path = names::readable(&self.path)), error);
        // A lone input.txt is a case only while there is no other.
        if let Some(Case { input, answer, .. }) = self.lone_case.take() {
            let answer = answer.map(|it| data::cleaned(&it, true)).transpose()?;
            let copy = new_case::save(&self.path, &data::cleaned(&input, true)?, answer.as_deref())
                .map_err(unwritten)?;
            session.note(message!(
                "lone-case-numbered",
                path = input.path().map(names::readable),
                copy = names::readable(copy)
            ));
        }
        let path =
            new_case::save(&self.path, input.as_bytes(), answer.as_deref().map(str::as_bytes))
                .map_err(unwritten)?;
        if let Some(line) = example.likely_explanation() {
            session.warn(message!(
                "answer-may-have-prose",
                line,
                path = names::readable(path.with_extension("out"))
            ));
        }
        Ok(path)
    }
}
