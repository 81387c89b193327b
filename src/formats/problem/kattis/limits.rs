//! A package's limits, from `problem.yaml` and from DOMjudge's own files.

use std::time::Duration;

use super::Error;
use super::package::{DOMJUDGE, Package};
use crate::formats::problem::text_file;
use crate::model::units::{GIB, MIB, parse_duration};
use crate::model::{Inference, Problem};

pub fn add(package: &Package, problem: &mut Problem) -> Result<(), Error> {
    let (settings, checking) = (&package.settings, &mut problem.rules.checking);
    problem.rules.limits.memory = settings.size("limits.memory", "MiB")?.unwrap_or(2 * GIB);
    // A dialogue is not an output.
    problem.rules.limits.output =
        settings.size("limits.output", "MiB")?.or(checking.interactor.is_none().then_some(8 * MIB));
    problem.languages.build_rules.source_limit = settings.size("limits.code", "KiB")?;
    checking.time =
        settings.time("limits.validation_time", "s")?.unwrap_or(Duration::from_secs(60));
    checking.memory = settings.size("limits.validation_memory", "MiB")?.unwrap_or(2 * GIB);
    if package.is("multi-pass") {
        checking.passes = settings
            .number("limits.validation_passes")?
            .map_or(2, |passes| passes.clamp(2.0, 1000.0) as u32);
    }

    let mut time = settings.time("limits.time_limit", "s")?;
    let (ini, dot_file) = (package.folder.join(DOMJUDGE), package.folder.join(".timelimit"));
    let ini_text = if ini.exists() { text_file::text(&ini)? } else { String::new() };
    for (key, value) in ini_text.lines().filter_map(|line| line.split_once('=')) {
        match (key.trim(), value.trim().trim_matches(['"', '\''])) {
            (_, "") => {}
            ("name", name) => drop(problem.title.get_or_insert(name.to_owned())),
            ("timelimit", seconds) => {
                time =
                    time.or(Some(parse_duration(seconds).map_err(|fault| Error::new(&ini, fault))?))
            }
            (key @ ("special_run" | "special_compare"), name) if !checking.is_custom() => {
                problem.rules.unchecked = Some(message!("program-on-domjudge", key, name));
            }
            _ => {}
        }
    }
    if time.is_none() && dot_file.exists() {
        time = Some(
            parse_duration(&text_file::text(&dot_file)?)
                .map_err(|fault| Error::new(&dot_file, fault))?,
        );
    }
    let factor = settings
        .number("limits.time_multipliers.ac_to_time_limit")?
        .or(settings.number("limits.time_multiplier")?);
    let inference = Inference {
        factor: factor.unwrap_or(if package.is_legacy { 5.0 } else { 2.0 }).min(1000.0),
        step: settings.time("limits.time_resolution", "s")?.unwrap_or(Duration::from_secs(1)),
    };
    problem.rules.limits.time = time.unwrap_or(problem.rules.limits.time);
    problem.rules.inference = time.is_none().then_some(inference);
    Ok(())
}
