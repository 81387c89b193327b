//! From the name that the user gave to the problems that it stands for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::{Prepared, Session, Settings};
use crate::formats::problem::{self, CasePattern};
use crate::model::{Case, Error, Problem, some_of};
use crate::system::{names, process};

/// Problems as they were written.
pub struct Loaded {
    pub problems: Vec<Problem>,
    unpacked: Option<Arc<TempDir>>,
}

impl Loaded {
    pub fn read(name: &Path, session: &Session) -> Result<Self, problem::Error> {
        let mut warnings = Vec::new();
        let loaded = problem::load(name, &mut warnings);
        warnings.into_iter().for_each(|warning| session.warn(warning));
        loaded.map(|(problems, unpacked)| Self { problems, unpacked: unpacked.map(Arc::new) })
    }

    /// Refuses a folder of problems.
    pub fn only(&self) -> Result<&Problem, Error> {
        let [problem] = &self.problems[..] else {
            let ids = some_of(&Vec::from_iter(self.problems.iter().map(|problem| &problem.id)));
            return Err(message!("several-problems", ids).into());
        };
        Ok(problem)
    }

    /// With all their cases, if they have any.
    pub fn prepare(self, settings: &Settings, session: &Session) -> Result<Vec<Prepared>, Error> {
        let prepare = |problem| {
            Ok(Prepared {
                _unpacked: self.unpacked.clone(),
                ..Prepared::new(problem, settings, session)?
            })
        };
        let problems: Vec<_> =
            self.problems.into_iter().map(prepare).collect::<Result<_, Error>>()?;
        if let Some((stack, true)) = process::stack_ceiling()
            && problems.iter().any(|problem| problem.rules.limits.memory > stack)
        {
            session.warn(message!("stack-capped", stack));
        }
        Ok(problems)
    }

    /// Those that have a case that the user wants, each with only such cases.
    pub fn select(
        mut self,
        name: &Path,
        settings: &Settings,
        session: &Session,
    ) -> Result<Vec<Prepared>, Error> {
        if let Some(Problem { id, package, location, .. }) =
            self.problems.iter().find(|problem| problem.cases.is_empty())
        {
            let fault = match package {
                None => message!("no-cases"),
                Some(format) => message!("no-test-data", format, id),
            };
            return Err(fault
                .at(names::readable(location.case_folder.as_deref().unwrap_or(name)))
                .into());
        }
        let patterns: Vec<_> =
            settings.cases.iter().map(|glob| CasePattern::new(glob)).collect::<Result<_, _>>()?;
        let names =
            || self.problems.iter().flat_map(|problem| &problem.cases).map(|case| &case.name);
        if let Some(idle) = patterns.iter().find(|glob| !names().any(|name| glob.matches(name))) {
            let cases = some_of(&Vec::from_iter(names()));
            return Err(message!("no-case-matches", cases, glob = idle.to_string()).into());
        }
        let is_wanted = |case: &Case| {
            patterns.is_empty() || patterns.iter().any(|glob| glob.matches(&case.name))
        };
        self.problems.retain(|problem| problem.cases.iter().any(is_wanted));
        let mut problems = self.prepare(settings, session)?;
        for problem in &mut problems {
            problem.left_out = problem.cases.extract_if(.., |case| !is_wanted(case)).collect();
        }
        Ok(problems)
    }
}

pub fn problems(
    name: &Path,
    settings: &Settings,
    session: &Session,
) -> Result<Vec<Prepared>, Error> {
    Loaded::read(name, session)?.select(name, settings, session)
}

/// A bundled problem's labelled solutions have to be files to be built.
pub fn unpack_if_bundled(name: &Path) -> Result<Option<(TempDir, PathBuf)>, Error> {
    let failed = |error| Error::io(message!("step-unpack-bundled"), error);
    let Some(id) = name.to_str().filter(|_| !name.exists()) else { return Ok(None) };
    let folder = tempfile::Builder::new().prefix("grader-").tempdir().map_err(failed)?;
    let path = problem::unpack_bundled(id, folder.path()).transpose().map_err(failed)?;
    Ok(path.map(|path| (folder, path)))
}
