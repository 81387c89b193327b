//! The keys under which the result log files a piece of work and a problem's cases.

use std::path::{Path, PathBuf};

use crate::engine::judge::data;
use crate::engine::settings::Settings;
use crate::engine::sources::plan::Plan;
use crate::engine::{Planned, Prepared};
use crate::formats::log::{CaseEntry, ProblemEntry};
use crate::model::{Case, Checking, Limits, Message, Rules, units};
use crate::system::process::Sandbox;
use crate::system::{Digest, os};

/// Changes when the problem's checkers do, so that their verdicts are given again.
pub fn checking_key(problem: &Prepared, plans: &[Plan]) -> Option<String> {
    let checking = Some(&problem.rules.checking).filter(|checking| checking.is_custom())?;
    let mut key = Digest::default();
    let Checking { protocol, passes, out_of, interactor, .. } = checking;
    key.add(format!("{} {passes} {out_of} {}", protocol.name(), interactor.is_some()));
    if checking.trims {
        key.add("trims");
    }
    for (checker, plan) in checking.programs().zip(plans) {
        key.add(plan.digests().1.hex()).add(checker.arguments.join("\0"));
    }
    Some(key.hex())
}

/// Of the files' contents, and of all that the verdicts depend on. Result logs are keyed by the
/// second, so it must not change.
pub fn digests(
    Planned { problem, plan, .. }: &Planned,
    checking: &Option<String>,
) -> (String, String) {
    let (contents, mut key) = plan.digests();
    let Rules { limits, comparison, files, raw, .. } = &problem.rules;
    let Settings { time_scale, sanitize, sandbox, .. } = problem.settings;
    let (time, output) = (limits.time.as_micros(), limits.output.unwrap_or(0));
    let (scale, uncontained) = (time_scale.unwrap_or(1.0), sandbox == Some(Sandbox::None));
    key.add(&problem.id).add(format!("{time} {} {output} {}", limits.memory, limits.processes));
    key.add(format!("{comparison} {scale} {raw} {sanitize} {uncontained}"));
    key.add(files.input.as_deref().unwrap_or_default());
    key.add(files.output.as_deref().unwrap_or_default());
    checking.iter().fold(&mut key, Digest::add);
    (contents.hex(), key.hex())
}

pub fn describe(
    problem: &Prepared,
    enter: &mut impl FnMut(&Message) -> String,
) -> std::io::Result<ProblemEntry> {
    let case = |case: &Case| {
        Ok(CaseEntry {
            name: case.name.clone(),
            sample: case.sample,
            digest: data::digest(case)?,
            given: case.given(),
        })
    };
    let Limits { time, memory, output, .. } = problem.rules.limits;
    let scale = problem.settings.time_scale.map(|scale| format!(" × {scale}")).unwrap_or_default();
    let output = output.map(|it| format!(", {} of output", units::size(it))).unwrap_or_default();
    Ok(ProblemEntry {
        id: problem.id.clone(),
        comparison: problem.rules.comparison.mode.name().to_owned(),
        tolerance: problem.rules.comparison.tolerance,
        method: Some(enter(&problem.rules.method())),
        limits: format!("{}{scale}, {}{output}", units::time_limit(time), units::size(memory)),
        groups: problem.rules.groups.clone(),
        rubric: problem.rules.rubric.clone(),
        cases: problem.cases.iter().map(case).collect::<std::io::Result<_>>()?,
        partial: !problem.left_out.is_empty(),
    })
}

/// Files on disk as they were at one moment. Any write changes a stamp, even one that is undone.
pub struct Stamps(Vec<(PathBuf, Option<[i64; 3]>)>);

impl Stamps {
    pub fn of<'a>(paths: impl Iterator<Item = &'a Path>) -> Self {
        Self(paths.map(|path| (path.to_owned(), stamp(path))).collect())
    }

    pub fn of_case(case: &Case) -> Self {
        Self::of(case.paths())
    }

    /// The first of them that has been written to since.
    pub fn changed(&self) -> Option<&Path> {
        self.0.iter().find(|(path, then)| stamp(path) != *then).map(|file| file.0.as_path())
    }
}

fn stamp(path: &Path) -> Option<[i64; 3]> {
    path.metadata().ok().map(|data| os::change_stamp(&data))
}
