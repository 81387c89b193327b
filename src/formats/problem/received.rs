//! Makes a folder for a problem that Competitive Companion has sent. It only ever adds files.

use std::io;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::folder::MANIFEST;
use super::{companion, new_case, own, text_file};
use crate::formats::pasted;
use crate::model::text::as_typed;
use crate::model::{Case, Data, Error, Problem, units};
use crate::system::{atomic, names};

const MOST_EXAMPLES: usize = 1000;
const LONGEST_NAME: usize = 50;

/// A source file that each new folder starts with.
pub struct Template {
    name: String,
    content: Vec<u8>,
}

pub struct Saved {
    pub folder: PathBuf,
    pub problem: Problem,
    /// `false` if the problem was there already.
    pub is_new: bool,
    pub examples_added: usize,
}

/// Nothing else that the extension sends makes a problem lack its checker.
pub fn is_interactive(problem: &Problem) -> bool {
    problem.rules.unchecked.is_some()
}

impl Template {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let name = match &*names::extension(path) {
            "" => {
                return Err(message!("template-without-extension")
                    .at(names::readable(path))
                    .into());
            }
            "java" => "Main.java".to_owned(),
            extension => format!("main.{extension}"),
        };
        Ok(Self { name, content: text_file::read(path)? })
    }
}

pub fn parse(json: &str) -> Result<Problem, Error> {
    let mut problem = companion::parse(Path::new("Competitive Companion"), json)?;
    if problem.cases.len() > MOST_EXAMPLES {
        return Err(message!("too-many-cases", cases = MOST_EXAMPLES).at(&problem.title).into());
    }
    for text in [&mut problem.title, &mut problem.source].into_iter().flatten() {
        *text = as_typed(String::from_iter(text.trim().nfc().take(1000)));
    }
    // A dialogue is no input, and a verdict on it would be wrong.
    if is_interactive(&problem) {
        problem.cases.clear();
    }
    Ok(problem)
}

pub fn save(problem: Problem, top: &Path, template: Option<&Template>) -> Result<Saved, Error> {
    let unwritten =
        |error| Error::io(message!("step-write-in", path = names::readable(top)), error);
    let (folder, earlier) = claim(top, &problem).map_err(unwritten)?;
    if earlier.is_none() {
        atomic::create(&folder.join(MANIFEST), manifest(&problem).as_bytes()).map_err(unwritten)?;
        template
            .map_or(Ok(()), |it| atomic::create(&folder.join(&it.name), &it.content[..]))
            .map_err(unwritten)?;
    }
    let known =
        Vec::from_iter(earlier.iter().flat_map(|it| &it.cases).map(|case| text(&case.input)));
    let case_folder =
        earlier.as_ref().and_then(|it| it.location.case_folder.as_deref()).unwrap_or(&folder);
    let mut examples_added = 0;
    for Case { input, answer, .. } in
        problem.cases.iter().filter(|it| !known.contains(&text(&it.input)))
    {
        let answer = answer.as_ref().map(text);
        new_case::save(case_folder, text(input).as_bytes(), answer.as_deref().map(str::as_bytes))
            .map_err(unwritten)?;
        examples_added += 1;
    }
    Ok(Saved { folder, problem, is_new: earlier.is_none(), examples_added })
}

fn text(data: &Data) -> String {
    pasted::cleaned(&match data {
        Data::File(path) => text_file::text(path).unwrap_or_default(),
        Data::Bytes(bytes) => String::from_utf8_lossy(bytes).into_owned(),
    })
}

/// A link may end in a choice of language or the like.
fn identity(problem: &Problem) -> (Option<&str>, Option<&str>) {
    (
        problem.title.as_deref(),
        problem.source.as_deref().and_then(|link| link.split(['?', '#']).next()),
    )
}

/// A new folder, or the one that holds this very problem, with what it holds.
fn claim(top: &Path, problem: &Problem) -> io::Result<(PathBuf, Option<Problem>)> {
    std::fs::create_dir_all(top)?;
    let (name, mut number) = (folder_name(problem), 1);
    loop {
        let folder = top.join(if number == 1 { name.clone() } else { format!("{name}-{number}") });
        match std::fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|()| (folder, None)),
        }
        let earlier = own::load(&folder.join(MANIFEST), &mut Vec::new()).ok();
        if let Some(earlier) = earlier.filter(|it| identity(it) == identity(problem)) {
            return Ok((folder, Some(earlier)));
        }
    }
}

/// Only letters, digits and hyphens, so that it means nothing to a shell or a disk. On BOJ, problems
/// are known by their numbers.
fn folder_name(problem: &Problem) -> String {
    let number = problem.source.as_deref().and_then(|url| url.split_once("acmicpc.net/problem/"));
    let number = number.and_then(|it| it.1.split(|c: char| !c.is_ascii_digit()).next());
    let words = problem.title.iter().flat_map(|title| title.split(|c: char| !c.is_alphanumeric()));
    let name =
        Vec::from_iter(number.into_iter().chain(words).filter(|it| !it.is_empty())).join("-");
    let name = String::from_iter(name.chars().take(LONGEST_NAME));
    match name.trim_end_matches('-') {
        "" => "problem".into(),
        name if names::suits_windows(name) => name.into(),
        name => format!("problem-{name}"),
    }
}

fn manifest(Problem { title, source, rules, .. }: &Problem) -> String {
    // A JSON string is a TOML string too, but for this one control character.
    let quoted = |text: &str| serde_json::Value::from(text).to_string().replace('\x7F', "\\u007F");
    let line = |key: &str, text: &Option<String>| {
        String::from_iter(text.iter().map(|text| format!("{key} = {}\n", quoted(text))))
    };
    let files = line("input", &rules.files.input) + &line("output", &rules.files.output);
    format!(
        "format = 1\n{}{}\n[limits]\ntime = \"{}\"\nmemory = \"{}\"\n{}{files}",
        line("title", title),
        line("source", source),
        units::time_limit(rules.limits.time),
        units::size(rules.limits.memory),
        if files.is_empty() { "" } else { "\n[files]\n" },
    )
}
