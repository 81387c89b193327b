//! The JSON that Competitive Companion sends, and that CPH saves as `.cph/*.prob`.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::folder::file_name;
use super::{Error, text_file};
use crate::model::units::{parse_duration, parse_size};
use crate::model::{Case, Location, Problem, parse_file_name, some_of};
use crate::system::RealPath;
use crate::system::names;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Saved {
    name: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

pub fn load(path: &Path) -> Result<Problem, Error> {
    let problem = parse(path, &text_file::text(path)?)?;
    if problem.cases.is_empty() {
        return Err(Error::new(path, message!("no-tests")));
    }
    let location = Location {
        manifest: Some(path.to_owned()),
        folders: path.real().into_iter().collect(),
        case_folder: None,
    };
    Ok(Problem { id: id(path), location, ..problem })
}

/// Faults are said to be in `path`.
pub fn parse(path: &Path, json: &str) -> Result<Problem, Error> {
    let saved: Saved = serde_json::from_str(json).map_err(|error| {
        Error::new(path, message!("not-companion-json", error = error.to_string()))
    })?;
    let fault = |fault| Error::new(path, fault);
    let file = |stream: Option<Stream>| match stream
        .as_ref()
        .map(|stream| (stream.kind.as_str(), &stream.file_name))
    {
        None | Some(("stdin" | "stdout", _)) => Ok(None),
        Some(("file", Some(name))) => parse_file_name(name).map(Some).map_err(fault),
        Some((kind, _)) => Err(Error::unsupported(path, message!("feature-stream-type", kind))),
    };
    let mut problem = Problem {
        title: saved.name,
        source: saved.url,
        package: Some("Competitive Companion"),
        ..Problem::default()
    };
    (problem.rules.files.input, problem.rules.files.output) =
        (file(saved.input)?, file(saved.output)?);
    if let Some(time) = saved.time_limit.filter(|&time| time != 0.0) {
        problem.rules.limits.time = parse_duration(&format!("{time}ms")).map_err(fault)?;
    }
    if let Some(memory) = saved.memory_limit.filter(|&memory| memory != 0.0) {
        problem.rules.limits.memory = parse_size(&memory.to_string()).map_err(fault)?;
    }
    if saved.interactive == Some(true) {
        problem.rules.unchecked = Some(message!("interactor-not-saved"));
    } else if saved.custom_checker_path.is_some_and(|path| !path.is_empty()) {
        problem.rules.unchecked = Some(message!("cph-checker"));
    }
    let case = |(test, number): (Test, u32)| Case {
        sample: true,
        ..Case::new(
            number.to_string(),
            test.input.into_bytes().into(),
            Some(test.output.into_bytes().into()),
        )
    };
    problem.cases = saved.tests.into_iter().zip(1..).map(case).collect();
    Ok(problem)
}

/// CPH names its file `.SOURCE_HASH.prob`.
fn id(path: &Path) -> String {
    let stem = file_name(&path.with_extension(""));
    let source = stem
        .strip_prefix('.')
        .and_then(|rest| rest.rsplit_once('_'))
        .map(|(source, _)| source.to_owned());
    source.unwrap_or(stem)
}

/// The problem that CPH has saved for the sources in `folder`.
pub fn saved_in(folder: &Path) -> Result<Option<Problem>, Error> {
    let (store, saved) = stored(folder);
    match &saved[..] {
        [] => Ok(None),
        [only] => load(only).map(Some),
        _ => {
            let files: Vec<_> = saved.iter().map(names::readable).collect();
            Err(Error::new(&store, message!("several-saved-problems", files = some_of(&files))))
        }
    }
}

/// The file that CPH has saved in `folder` for `source`. The hash in its name goes stale when the
/// folder moves, so only the source's name counts.
pub fn saved_for(folder: &Path, source: &Path) -> Option<PathBuf> {
    stored(folder).1.into_iter().find(|path| id(path) == file_name(source))
}

fn stored(folder: &Path) -> (PathBuf, Vec<PathBuf>) {
    let store = if file_name(folder) == ".cph" { folder.to_owned() } else { folder.join(".cph") };
    let listed = store.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut saved: Vec<_> = listed.filter(|path| names::extension(path) == "prob").collect();
    saved.sort();
    (store, saved)
}
