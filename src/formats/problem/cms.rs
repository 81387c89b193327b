//! A task in CMS's Italian format.

use std::path::Path;

use super::error::Warnings;
use super::folder::{entries, file_name, language_tables, own_program, package};
use super::yaml_file::YamlFile;
use super::{Error, cases, text_file};
use crate::model::{
    Group, Included, Labelled, Mode, Problem, Protocol, Scoring, Submission, Verdict,
    parse_file_name,
};
use crate::system::names;

pub const MANIFEST: &str = "task.yaml";
const LANGUAGES: &str = "c.defines = '-DEVAL'\ncpp.defines = '-DEVAL'";

pub fn recognises(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file()
        && (folder.join("input").is_dir() || folder.join("gen/GEN").is_file())
}

pub fn load(folder: &Path, warnings: &mut Warnings) -> Result<Problem, Error> {
    let settings = YamlFile::read(&folder.join(MANIFEST))?;
    let mut problem = package(folder, "CMS", MANIFEST);
    let files: Vec<_> = ["check", "cor", "sol"]
        .iter()
        .flat_map(|inner| entries(&folder.join(inner)))
        .flatten()
        .collect();
    // A source comes after the binary that was built from it, perhaps on another system.
    let stem = |path: &Path| file_name(&path.with_extension(""));
    let named = |stems: &[&str]| files.iter().rfind(|path| stems.contains(&&*stem(path)));
    if named(&["manager"]).is_some() {
        return Err(Error::unsupported(&settings.path, message!("feature-manager")));
    }
    if settings.text("output_only").is_some_and(|flag| flag == "true") {
        return Err(Error::unsupported(&settings.path, message!("feature-output-only")));
    }
    problem.title = settings.text("title").or(settings.text("nome"));
    let time = settings.time("time_limit", "s")?.or(settings.time("timeout", "s")?);
    let memory = settings.size("memory_limit", "MiB")?.or(settings.size("memlimit", "MiB")?);
    (problem.rules.limits.time, problem.rules.limits.memory) =
        (time.unwrap_or(problem.rules.limits.time), memory.unwrap_or(problem.rules.limits.memory));
    let file = |key, default: &str| match settings.map.contains_key(key) {
        false => Ok(Some(default.to_owned())),
        true => settings
            .text(key)
            .filter(|name| !name.is_empty())
            .map(|name| parse_file_name(&name).map_err(|fault| settings.fault(key, fault)))
            .transpose(),
    };
    (problem.rules.files.input, problem.rules.files.output) =
        (file("infile", "input.txt")?, file("outfile", "output.txt")?);
    (problem.rules.comparison.mode, problem.rules.checking.protocol) = (Mode::Cms, Protocol::Cms);
    problem
        .rules
        .checking
        .checkers
        .extend(named(&["checker", "correttore"]).map(|path| own_program(folder, path).into()));
    problem.languages.of_format = language_tables(LANGUAGES);
    problem
        .programs
        .solvers
        .extend(named(&["solution", "soluzione"]).map(|path| own_program(folder, path)));
    let accepted = |solver: &Submission| Labelled::new(solver.clone(), &[Verdict::Accepted]);
    problem.programs.labelled.extend(problem.programs.solvers.iter().map(accepted));

    let solution_files =
        || files.iter().filter(|path| path.parent().is_some_and(|inner| inner.ends_with("sol")));
    for grader in solution_files().filter(|path| path.with_extension("").ends_with("grader")) {
        if !matches!(names::extension(grader).as_str(), "c" | "cpp") {
            problem.notices.push(message!("grader-not-used", grader = names::readable(grader)));
            continue;
        }
        let with_headers =
            solution_files().filter(|path| *path == grader || names::extension(path) == "h");
        let files = with_headers
            .map(|path| Ok((file_name(path), text_file::read(path)?)))
            .collect::<Result<_, Error>>()?;
        problem
            .languages
            .build_rules
            .included
            .push(Included { language: Some(names::extension(grader)), files });
        problem.languages.build_rules.allowed.push(names::extension(grader));
    }

    let places;
    (problem.cases, places) = cases::discover_in(folder, ["input", "output"], warnings)?;
    problem.location.folders.extend(places);
    problem.rules.groups = groups(&problem, &settings, &folder.join("gen/GEN"))?;
    Ok(problem)
}

fn groups(problem: &Problem, settings: &YamlFile, plan: &Path) -> Result<Vec<Group>, Error> {
    // Each subtask's points, and how many cases it has.
    let mut subtasks: Vec<(f64, usize)> = Vec::new();
    match settings.text("score_type").as_deref() {
        None if plan.is_file() => {
            for line in text_file::text(plan)?.lines() {
                let (command, comment) = line.split_once('#').unwrap_or((line, ""));
                if let Some(points) = comment.trim().strip_prefix("ST:") {
                    let points = points
                        .trim()
                        .parse()
                        .map_err(|_| Error::new(plan, message!("subtask-without-points", line)))?;
                    subtasks.push((points, 0));
                } else if let Some(last) = subtasks.last_mut() {
                    last.1 += usize::from(
                        !command.trim().is_empty() || comment.trim().starts_with("COPY:"),
                    );
                }
            }
        }
        None | Some("Sum") => {}
        Some("GroupMin") => {
            let parameters = settings.get("score_type_parameters").cloned().unwrap_or_default();
            subtasks = serde_json::from_value(parameters)
                .map_err(|_| Error::unsupported(&settings.path, message!("feature-subtasks")))?;
        }
        Some(other) => {
            return Err(Error::unsupported(&settings.path, message!("feature-score-type", other)));
        }
    }
    let planned = subtasks.iter().fold(0usize, |sum, subtask| sum.saturating_add(subtask.1));
    if !subtasks.is_empty() && planned != problem.cases.len() {
        return Err(Error::new(
            &settings.path,
            message!("subtasks-miscounted", planned, found = problem.cases.len()),
        ));
    }
    let mut names = problem.cases.iter().map(|case| case.name.clone());
    let group = |((points, count), number): ((f64, usize), u32)| Group {
        name: format!("subtask {number}"),
        micropoints: (points * 1e6).round() as u64,
        scoring: Scoring::All,
        requires: Vec::new(),
        cases: names.by_ref().take(count).collect(),
    };
    Ok(subtasks.into_iter().zip(1..).map(group).collect())
}
