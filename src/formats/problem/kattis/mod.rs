//! A Kattis, ICPC or DOMjudge package, legacy or 2025-09.
//!
//! Real packages mix the versions, so the files that are there count for more than the one stated.

mod data;
mod limits;
mod package;
mod programs;
mod scoring;
mod submissions;

use std::path::Path;

use super::Error;
use super::error::Warnings;
use super::folder::{self, language_tables};
use super::yaml_file::{YamlFile, scalar};
use crate::model::{Problem, Protocol};
use package::{DOMJUDGE, Package};
pub use programs::code_of;

pub const FORMAT: &str = "Kattis";
pub const MANIFEST: &str = "problem.yaml";

const LANGUAGES: &str =
    "cpp.flags = '-O2 -Wall -std=gnu++23 -static'\npython.extensions = ['py', 'py3']";

const KEYS: &str = "problem_format_version type name uuid author author_email source source_url license rights_owner \
    keywords limits validation validator_flags grading scoring version credits embargo_until languages allow_file_writing constants libraries";
const LIMIT_KEYS: &str = "time_limit time_multiplier time_safety_margin time_multipliers time_resolution memory output code \
    compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";

pub fn recognises(folder: &Path) -> bool {
    let has = |name: &str| folder.join(name).exists();
    let has_programs =
        ["submissions", "problem_statement", "output_validators", "input_validators", ".timelimit"]
            .into_iter()
            .any(has);
    has(MANIFEST) || has(DOMJUDGE) || has("data/secret") && has_programs
}

pub fn load(folder: &Path, warnings: &mut Warnings) -> Result<Problem, Error> {
    let settings = YamlFile::read(&folder.join(MANIFEST))?;
    let version = settings.text("problem_format_version").unwrap_or("legacy".into());
    if !["legacy", "2023-07", "2025-09"].iter().any(|known| version.starts_with(known)) {
        return Err(Error::unsupported(&settings.path, message!("feature-version", version)));
    }
    let kinds = [settings.words("type"), settings.words("validation")].concat();
    let package = Package {
        folder,
        is_legacy: version.starts_with("legacy"),
        kinds,
        settings,
        warnings: Default::default(),
    };
    package.refuse_unsupported()?;

    let mut problem = folder::package(folder, FORMAT, MANIFEST);
    (problem.rules.raw, problem.programs.validators_say_42) = (true, true);
    (problem.rules.limits_stderr, problem.rules.shows_sources) =
        (!package.is_legacy, !package.is_legacy);
    let settings = &package.settings;
    let titles = settings
        .get("name")
        .and_then(|names| names.get("en").or(names.as_object()?.values().next()));
    problem.title = settings.text("name").or(titles.and_then(scalar));
    problem.source = settings.text("source_url").or(settings.text("source.url"));
    problem.languages.of_format = language_tables(LANGUAGES);
    problem.languages.preferred = Some("pypy".into());
    problem.rules.checking.protocol = Protocol::Kattis;
    package.check_keys(&settings.path, &settings.map, KEYS);
    if let Some(limits) = settings.get("limits").and_then(|limits| limits.as_object()) {
        package.check_keys(&settings.path, limits, LIMIT_KEYS);
    }

    programs::add(&package, &mut problem)?;
    limits::add(&package, &mut problem)?;
    let top = data::add(&package, &mut problem)?;
    scoring::add(&package, &top, &mut problem)?;
    submissions::add(&package, &mut problem, version.starts_with("2025"))?;
    warnings.append(&mut package.warnings.borrow_mut());
    Ok(problem)
}
