//! A problem folder of the testcase.ac archive.

use std::path::{Path, PathBuf};

use super::error::Warnings;
use super::folder::{entries, file_name, language_tables, own_program, package};
use super::yaml_file::{YamlFile, scalar};
use super::{Error, text_file};
use crate::model::Verdict::*;
use crate::model::units::MIB;
use crate::model::{
    Case, Data, FULL_SIZE, Invocation, Labelled, Mode, Problem, Profile, Submission,
};
use crate::system::files::names::natural_order;

pub const MANIFEST: &str = "metadata.yaml";
/// The archive checks each generator and each rejected solution on these seeds.
const SEEDS: std::ops::Range<u32> = 0..100;
const LANGUAGES: &str = r#"cpp.flags = "-O2 -Wall -std=gnu++23 -static""#;

pub fn recognises(folder: &Path) -> bool {
    if !folder.join(MANIFEST).is_file() && !folder.join("validator.cpp").is_file() {
        return false;
    }
    let files = entries(folder).unwrap_or_default();
    let has =
        |start: &str| files.iter().any(|path| file_name(path).starts_with(start) && path.is_file());
    let describes =
        || text_file::text(&folder.join(MANIFEST)).is_ok_and(|text| text.contains("timeLimitMs"));
    has(MANIFEST) && (has("correct") || describes())
        || has("correct_") && has("validator.cpp") && has("generator_")
}

pub fn load(folder: &Path, warnings: &mut Warnings) -> Result<Problem, Error> {
    let settings = YamlFile::read(&folder.join(MANIFEST))?;
    let mut problem = package(folder, "testcase.ac", MANIFEST);
    (problem.title, problem.source) = (settings.text("title"), settings.text("externalLink"));
    let is_given = |key| settings.text(key).is_some_and(|text| text != "0");
    if is_given("timeLimitMs") {
        problem.rules.limits.time = settings.time("timeLimitMs", "ms")?.unwrap_or_default();
    }
    problem.rules.limits.memory = if is_given("memoryLimitMb") {
        settings.size("memoryLimitMb", "MiB")?.unwrap_or_default()
    } else {
        256 * MIB
    };
    // The archive gives BOJ's allowances only to BOJ's problems. A copied folder still has its link.
    let in_boj = problem
        .location
        .folders
        .iter()
        .any(|real| real.parent().is_some_and(|kind| kind.ends_with("boj")));
    if in_boj || problem.source.as_ref().is_none_or(|link| link.contains("acmicpc.net")) {
        problem.languages.profile = Some(Profile::Boj);
    }
    problem.rules.comparison.mode = Mode::Boj;
    problem.languages.of_format = language_tables(LANGUAGES);

    let mut files: Vec<_> = entries(folder)?.into_iter().filter(|path| path.is_file()).collect();
    files.sort();
    for path in &files {
        add(&mut problem, folder, path, &settings);
    }
    if settings.text("outputOnly").is_some_and(|flag| flag == "true") {
        problem.cases = vec![Case::new("no-input", Data::EMPTY, None)];
    }
    problem.cases.sort_by(|a, b| b.sample.cmp(&a.sample).then(natural_order(&a.name, &b.name)));
    if settings.text("isSpecialJudge").is_some_and(|flag| flag == "true")
        && !problem.rules.checking.is_custom()
    {
        warnings.push(message!("checker-missing", problem = problem.id));
    }
    Ok(problem)
}

fn add(problem: &mut Problem, folder: &Path, path: &Path, settings: &YamlFile) {
    let name = file_name(path);
    let (stem, program) = (file_name(&path.with_extension("")), program(folder, path, settings));
    let stored = |answer: String| {
        Some(folder.join(answer)).filter(|path: &PathBuf| path.is_file()).map(Data::File)
    };
    let generated = |name: String, recipe, answer| Case {
        recipe: Some(recipe),
        ..Case::new(name, Data::EMPTY, answer)
    };
    if name.contains(".out") {
    } else if name == "validator.cpp" {
        problem.programs.validators.push(program.into());
    } else if name == "checker.cpp" {
        problem.rules.checking.checkers.push(program.into());
        problem.rules.checking.trims = true;
    } else if name.starts_with("correct") {
        problem.programs.solvers.push(program.clone());
        problem.programs.labelled.push(Labelled::new(program, &[Accepted]));
    } else if stem == "rejected" || name.starts_with("rejected_") {
        problem.programs.labelled.push(Labelled::new(
            program,
            &[WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError],
        ));
    } else if name.starts_with("generator") {
        let generator = Invocation { program, arguments: vec!["{seed}".into()] };
        problem.cases.extend(SEEDS.map(|seed| {
            generated(format!("{stem}/{seed}"), generator.filled(seed, FULL_SIZE), None)
        }));
        problem.programs.generators.push(generator);
    } else if name.starts_with("singlegen") {
        problem.cases.push(generated(stem, program.clone().into(), stored(format!("{name}.out"))));
        problem.programs.generators.push(program.into());
    } else if name.starts_with("testcase")
        || name.split(".in").skip(1).any(|rest| !rest.starts_with(char::is_alphabetic))
    {
        let answer =
            name.contains(".in").then(|| stored(name.replacen(".in", ".out", 1))).flatten();
        let short = name.trim_end_matches(".txt").trim_end_matches(".in");
        let is_taken = problem.cases.iter().any(|case| case.name == short);
        let case =
            Case::new(if is_taken { &name } else { short }, Data::File(path.to_owned()), answer);
        problem.cases.push(Case { sample: name.starts_with("sample"), ..case });
    }
}

fn program(folder: &Path, path: &Path, settings: &YamlFile) -> Submission {
    let mut program = own_program(folder, path);
    let tag = settings
        .get("codes")
        .and_then(|codes| codes.get(&program.name))
        .and_then(scalar)
        .unwrap_or_default();
    match tag.as_str() {
        "cpp14" | "cpp17" | "cpp20" => program.flags.push(format!("-std=gnu++{}", &tag[3..])),
        "c99" => program.flags.push("-std=gnu99".into()),
        "pypy3" => program.language = Some("pypy".into()),
        _ => {}
    }
    program
}
