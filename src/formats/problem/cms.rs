//! A task in CMS's Italian format.

use std::path::Path;

use super::error::Warnings;
use super::folder::{entries, file_name, language_tables, own_program, package};
use super::yaml_file::YamlFile;
use super::{Error, cases, text_file};
use crate::model::{
    Group, Included, Labelled, Mode, Problem, Protocol, Scoring, Submission, Verdict,
    parse_file_name, some_of,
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
    let has_cases_by_hand = settings.text("output_only_testcases").is_some_and(|it| !it.is_empty());
    if has_cases_by_hand || settings.text("output_only").is_some_and(|flag| flag == "true") {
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

    if let Some(grader) =
        named(&["grader"]).filter(|_| problem.languages.build_rules.allowed.is_empty())
    {
        return Err(Error::unsupported(grader, message!("feature-grader-language")));
    }
    let places;
    (problem.cases, places) = cases::discover_in(folder, ["input", "output"], warnings)?;
    problem.location.folders.extend(places);
    problem.rules.groups = groups(&mut problem, &settings, &folder.join("gen/GEN"))?;
    Ok(problem)
}

/// Also drops the cases that CMS would not import.
fn groups(problem: &mut Problem, settings: &YamlFile, plan: &Path) -> Result<Vec<Group>, Error> {
    let stated = settings.number("n_input")?.map(|count| count as usize);
    let parameters = settings.get("score_type_parameters").cloned();
    let mut score_type = settings.text("score_type");
    if score_type.is_some() && (parameters.is_none() || stated.is_none() && plan.is_file()) {
        problem.notices.push(message!("score-type-ignored"));
        score_type = None;
    }
    // Each subtask's points and how many cases it has, and how many cases there are.
    let (subtasks, listed) = match score_type.as_deref() {
        None if plan.is_file() => generated(plan)?,
        None | Some("Sum") => (Vec::new(), 0),
        Some("GroupMin") => {
            let subtasks =
                serde_json::from_value::<Vec<(f64, usize)>>(parameters.unwrap_or_default());
            let subtasks = subtasks
                .map_err(|_| Error::unsupported(&settings.path, message!("feature-subtasks")))?;
            let count = subtasks.iter().fold(0usize, |sum, it| sum.saturating_add(it.1));
            (subtasks, count)
        }
        Some(other) => {
            return Err(Error::unsupported(&settings.path, message!("feature-score-type", other)));
        }
    };
    let (planned, found) = (Some(listed).filter(|&it| it > 0).or(stated), problem.cases.len());
    let planned = planned.unwrap_or(found);
    if planned > found || stated.is_some_and(|it| it != planned) {
        let found = stated.filter(|_| planned <= found).unwrap_or(found);
        return Err(Error::new(&settings.path, message!("subtasks-miscounted", planned, found)));
    }
    let unused = Vec::from_iter(problem.cases.drain(planned..).map(|case| case.name));
    problem.notices.extend(
        (!unused.is_empty()).then(|| message!("cases-not-imported", cases = some_of(&unused))),
    );
    let mut names = problem.cases.iter().map(|case| case.name.clone());
    let mut group = |name: String, points: f64, scoring, count| Group {
        name,
        micropoints: (points * 1e6).round() as u64,
        scoring,
        requires: Vec::new(),
        cases: names.by_ref().take(count).collect(),
    };
    if !subtasks.is_empty() {
        let subtask = |((points, count), number)| {
            group(format!("subtask {number}"), points, Scoring::All, count)
        };
        return Ok(subtasks.into_iter().zip(1..).map(subtask).collect());
    }
    let total = match score_type {
        Some(_) => settings.number("score_type_parameters")?.map(|each| each * planned as f64),
        None => settings.number("total_value")?,
    };
    let total = total.filter(|&total| total != 100.0);
    Ok(Vec::from_iter(total.map(|total| group("all".into(), total, Scoring::Each, planned))))
}

/// The subtasks in `gen/GEN`, and how many cases it lists.
fn generated(plan: &Path) -> Result<(Vec<(f64, usize)>, usize), Error> {
    let (mut subtasks, mut listed) = (Vec::<(f64, usize)>::new(), 0);
    for line in text_file::text(plan)?.lines() {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        if let Some(points) = comment.trim().strip_prefix("ST:") {
            let points = points
                .trim()
                .parse()
                .map_err(|_| Error::new(plan, message!("subtask-without-points", line)))?;
            subtasks.push((points, 0));
        } else if !command.trim().is_empty() || comment.trim().starts_with("COPY:") {
            subtasks.last_mut().into_iter().for_each(|last| last.1 += 1);
            listed += 1;
        }
    }
    Ok((subtasks, listed))
}
