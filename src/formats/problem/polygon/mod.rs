//! A Polygon package: its programs and its limits.

mod package;
mod testset;

use std::path::Path;

use roxmltree::{Document, Node, ParsingOptions};

use super::error::Warnings;
use super::folder::{self, language_tables};
use super::{Error, text_file};
use crate::model::Verdict::{self, *};
use crate::model::units::{parse_duration, parse_size};
use crate::model::{Labelled, Problem, parse_file_name};
use package::{Package, all, text};

pub const MANIFEST: &str = "problem.xml";
const LANGUAGES: &str = "c.defines = '-DONLINE_JUDGE'\ncpp.defines = '-DONLINE_JUDGE'\njava.defines = '-DONLINE_JUDGE=true'";
const MAX_DEPTH: usize = 64;

const FAILURES: &[Verdict] = &[WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError];
const TAGS: [(&str, &[Verdict]); 10] = [
    ("main", &[Accepted]),
    ("accepted", &[Accepted]),
    ("wrong-answer", &[WrongAnswer]),
    ("presentation-error", &[WrongAnswer]),
    ("time-limit-exceeded", &[TimeLimit]),
    ("memory-limit-exceeded", &[MemoryLimit]),
    ("time-limit-exceeded-or-accepted", &[TimeLimit, Accepted]),
    ("time-limit-exceeded-or-memory-limit-exceeded", &[TimeLimit, MemoryLimit]),
    ("rejected", FAILURES),
    ("failed", FAILURES),
];

pub fn recognises(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file()
}

pub fn load(folder: &Path, _: &mut Warnings) -> Result<Problem, Error> {
    let package = Package { folder, manifest: folder.join(MANIFEST) };
    let xml = text_file::text(&package.manifest)?;
    if depth(&xml) > MAX_DEPTH {
        return Err(package.fault(message!("xml-too-deep", most = MAX_DEPTH)));
    }
    // With no DTD there are no entities to expand.
    let options =
        ParsingOptions { allow_dtd: false, nodes_limit: 1_000_000, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&xml, options)
        .map_err(|error| package.fault(message!("bad-xml", error = error.to_string())))?;
    problem(&package, document.root_element())
}

/// At least as deep as its elements nest. The parser recurses, and must not be let run out of stack.
fn depth(xml: &str) -> usize {
    // What a comment or a quoted value holds is no tag, whatever it looks like.
    const MARKUP: &str = r#"(?s)<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<\?.*?(?:\?>|$)|<(?:[^<>"']|"[^<"]*"|'[^<']*')*>"#;
    let (mut depth, mut deepest) = (0usize, 0);
    for tag in regex_lite::Regex::new(MARKUP).expect("a valid pattern").find_iter(xml) {
        depth = match tag.as_str().as_bytes() {
            [_, b'/', ..] => depth.saturating_sub(1),
            [_, b'?' | b'!', ..] | [.., b'/', _] => depth,
            _ => depth + 1,
        };
        deepest = deepest.max(depth);
    }
    deepest
}

fn problem(package: &Package, root: Node) -> Result<Problem, Error> {
    let mut problem = folder::package(package.folder, "Polygon", MANIFEST);
    let sets = all(root, "judging/testset");
    let set = sets.iter().find(|set| set.attribute("name") == Some("tests")).or(sets.first());
    let (set, judging) = set
        .and_then(|set| Some((*set, set.parent()?)))
        .ok_or_else(|| package.fault(message!("not-polygon")))?;
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(Error::unsupported(&package.manifest, message!("feature-run-count")));
    }
    let titles = all(root, "names/name");
    let title =
        titles.iter().find(|name| name.attribute("language") == Some("english")).or(titles.first());
    problem.title = title.and_then(|name| name.attribute("value")).map(str::to_owned);
    if let Some(time) = text(set, "time-limit") {
        problem.rules.limits.time =
            parse_duration(&format!("{time}ms")).map_err(|fault| package.fault(fault))?;
    }
    if let Some(memory) = text(set, "memory-limit") {
        problem.rules.limits.memory =
            parse_size(&format!("{memory}B")).map_err(|fault| package.fault(fault))?;
    }
    let file = |key| {
        let name = judging.attribute(key).filter(|name| !matches!(*name, "" | "stdin" | "stdout"));
        name.map(parse_file_name).transpose().map_err(|fault| package.fault(fault))
    };
    (problem.rules.files.input, problem.rules.files.output) =
        (file("input-file")?, file("output-file")?);
    problem.languages.of_format = language_tables(LANGUAGES);
    problem.languages.build_rules.headers = vec![package.folder.join("files")];
    problem.languages.build_rules.included = package.graders(root)?;

    let programs = |path| {
        all(root, path).into_iter().filter_map(|source| package.program(source)).map(Into::into)
    };
    problem.rules.checking.checkers = programs("assets/checker/source").collect();
    problem.rules.checking.interactor = programs("assets/interactor/source").next();
    problem.programs.validators = programs("assets/validators/validator/source")
        .chain(programs("assets/validator/source"))
        .collect();
    if let Some(kind) = all(root, "assets/checker")
        .iter()
        .filter_map(|checker| checker.attribute("type"))
        .find(|kind| *kind != "testlib")
    {
        return Err(Error::unsupported(&package.manifest, message!("feature-checker-type", kind)));
    }
    if !problem.rules.checking.is_custom() {
        problem.rules.unchecked = Some(message!("checker-source-missing", file = MANIFEST));
    }
    for solution in all(root, "assets/solutions/solution") {
        let (tag, program) = (
            solution.attribute("tag").unwrap_or_default(),
            all(solution, "source").pop().and_then(|source| package.program(source)),
        );
        match (TAGS.iter().find(|known| known.0 == tag), program) {
            (Some((_, verdicts)), Some(program)) => {
                problem.programs.solvers.splice(..0, (tag == "main").then(|| program.clone()));
                problem.programs.labelled.push(Labelled::new(program, verdicts));
            }
            (_, program) => problem.notices.extend(
                program.map(|program| message!("solution-tag-skipped", tag, name = program.name)),
            ),
        }
    }
    let executables: Vec<_> = all(root, "files/executables/executable/source")
        .into_iter()
        .filter_map(|source| package.program(source))
        .collect();
    testset::add(package, set, &executables, &mut problem)?;
    Ok(problem)
}
