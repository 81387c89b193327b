//! A Library Checker problem, once its own `generate.py` has made the cases.

use std::path::Path;

use serde::Deserialize;

use super::error::Warnings;
use super::folder::{own_program, package};
use super::{Error, cases, text_file, toml_file};
use crate::model::setting::Parsed;
use crate::model::{Labelled, Problem, Verdict};

pub const MANIFEST: &str = "info.toml";

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: Parsed<std::time::Duration>,
}

pub fn recognises(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file() && folder.join("checker.cpp").is_file()
}

pub fn load(folder: &Path, warnings: &mut Warnings) -> Result<Problem, Error> {
    let path = folder.join(MANIFEST);
    let info: Info = toml_file::parse(&path, &text_file::text(&path)?, &[])?;
    if !folder.join("in").is_dir() {
        return Err(Error::new(folder, message!("cases-not-generated")));
    }
    let mut problem = package(folder, "Library Checker", MANIFEST);
    (problem.title, problem.rules.limits.time, problem.rules.limits.memory) =
        (info.title, info.timelimit.0, 1 << 30);
    let program = |name: &str| {
        Some(folder.join(name)).filter(|path| path.is_file()).map(|path| own_program(folder, &path))
    };
    problem.rules.checking.checkers.extend(program("checker.cpp").map(Into::into));
    problem.programs.validators.extend(program("verifier.cpp").map(Into::into));
    problem.programs.solvers.extend(program("sol/correct.cpp"));
    problem.programs.labelled.extend(
        program("sol/correct.cpp").map(|solver| Labelled::new(solver, &[Verdict::Accepted])),
    );
    problem.languages.build_rules.headers.push(folder.join("../../common"));
    problem.cases = cases::discover_in(folder, ["in", "out"], warnings)?.0;
    problem.cases.iter_mut().for_each(|case| case.sample = case.name.starts_with("example_"));
    Ok(problem)
}
