//! The solutions under `submissions/`, and what their folders, `submissions.yaml` and DOMjudge's
//! comments say that each must get.

use std::path::Path;

use serde_json::Value;

use super::package::Package;
use super::{Error, programs};
use crate::formats::problem::folder::{entries, file_name};
use crate::formats::problem::yaml_file::{YamlFile, scalar, words};
use crate::formats::problem::{labelled, pattern};
use crate::model::Verdict::{self, *};
use crate::model::{Demand, Labelled, Message, Problem, ScoreDemand};
use crate::system::names;

/// The format has no verdict for memory or for output, and judges file those here.
const CRASH: &[Verdict] = &[RuntimeError, MemoryLimit, OutputLimit];
const WRONG: &[Verdict] = &[WrongAnswer, OutputLimit];

/// Each folder's permitted verdicts and required ones. A legacy package asks only that the
/// submission's own verdict is a required one, as its reference tool does.
const FOLDERS: [(&str, &str, &str); 9] = [
    ("accepted", "AC", "AC"),
    ("wrong_answer", "AC WA", "WA"),
    ("time_limit_exceeded", "AC TLE", "TLE"),
    ("run_time_error", "AC RTE", "RTE"),
    ("rejected", "", "WA TLE RTE"),
    ("brute_force", "AC RTE TLE", "RTE TLE"),
    ("compiler_error", "", "COMPILER_ERROR"),
    ("output_limit", "", "OUTPUT_LIMIT"),
    ("no_output", "", "WA"),
];
const RULE_KEYS: [&str; 9] = [
    "permitted",
    "required",
    "score",
    "message",
    "language",
    "entrypoint",
    "authors",
    "model_solution",
    "use_for_time_limit",
];

fn verdicts<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> Result<Vec<Verdict>, Message> {
    let mut verdicts = Vec::new();
    for word in words {
        verdicts.extend(match word.as_ref().to_uppercase().replace('-', "_").as_str() {
            "AC" | "CORRECT" | "ACCEPTED" => &[Accepted],
            "WA" | "WRONG_ANSWER" | "NO_OUTPUT" => WRONG,
            "TLE" | "TIMELIMIT" | "TIME_LIMIT_EXCEEDED" => &[TimeLimit],
            "RTE" | "RUN_ERROR" | "RUN_TIME_ERROR" => CRASH,
            "COMPILER_ERROR" => &[CompileError],
            "OUTPUT_LIMIT" => &[OutputLimit],
            other => return Err(message!("bad-verdict", other)),
        });
    }
    verdicts.sort();
    verdicts.dedup();
    Ok(verdicts)
}

/// With `by_case`, labels are about every case and not only the submission's verdict.
pub fn add(package: &Package, problem: &mut Problem, by_case: bool) -> Result<(), Error> {
    let top = package.folder.join("submissions");
    if !top.is_dir() {
        return Ok(());
    }
    let rules = YamlFile::read(&top.join("submissions.yaml"))?;
    let mut paths = Vec::new();
    for path in entries(&top)? {
        paths.extend(if path.is_dir() { entries(&path)? } else { vec![path] });
    }
    paths.retain(|path| labelled::is_program(path) && !package.ignores(path));
    paths.sort_by_key(|path| !path.starts_with(top.join("accepted")));
    problem.languages.build_rules.solution_names =
        paths.iter().map(|path| file_name(path)).collect();
    for glob in rules.map.keys() {
        let is_meant = |path: &std::path::PathBuf| {
            matches(glob, &programs::program(&top, path).name) != Ok(false)
        };
        problem
            .notices
            .extend((!paths.iter().any(is_meant)).then(|| message!("rule-matches-nothing", glob)));
    }
    for path in paths {
        let mut label = by_folder(&top, &path, problem, by_case);
        for (glob, rule) in &rules.map {
            apply(&mut label, glob, rule, problem).map_err(|fault| rules.fault(glob, fault))?;
        }
        if label.demands.iter().all(|demand| *demand == Demand::default()) {
            problem.notices.push(message!("solution-unlabelled", name = label.submission.name));
            continue;
        }
        problem.programs.solvers.extend(label.is_accepted().then(|| label.submission.clone()));
        problem.programs.labelled.push(label);
    }
    Ok(())
}

fn by_folder(top: &Path, path: &Path, problem: &Problem, by_case: bool) -> Labelled {
    let folder = file_name(path.parent().unwrap_or(top));
    let known = FOLDERS.iter().position(|known| known.0 == folder);
    let list = |text: &str| verdicts(text.split_whitespace()).unwrap_or_default();
    let commented = labelled::in_comment(path, "@EXPECTED_RESULTS@:").and_then(|text| {
        verdicts(text.split(',').map(|word| word.split_whitespace().next().unwrap_or(""))).ok()
    });
    let mut demand = match (
        known.map(|index| FOLDERS[index]),
        commented.filter(|_| known.is_none_or(|index| index > 3)),
    ) {
        (_, Some(verdicts)) => Demand::overall(&verdicts),
        (Some((_, permitted, required)), _) if by_case && !required.ends_with("ERROR") => {
            Demand { permitted: list(permitted), required: list(required), ..Demand::default() }
        }
        (Some((_, _, required)), _) => Demand::overall(&list(required)),
        (None, _)
            if folder == "partially_accepted"
                && problem.rules.rubric.as_ref().is_some_and(|rubric| rubric.scores) =>
        {
            let decides = problem.rules.rubric.as_ref().is_some_and(|rubric| rubric.decides);
            Demand {
                score: Some(ScoreDemand::Partial),
                ..Demand::overall(if decides { &[Accepted] } else { &[] })
            }
        }
        (None, _) => Demand::default(),
    };
    demand.score = labelled::stated_score(path).or(demand.score);
    let timed = if by_case {
        !demand.permitted.is_empty() && !demand.permitted.contains(&TimeLimit)
    } else {
        folder == "accepted"
    };
    Labelled { submission: programs::program(top, path), demands: vec![demand], timed }
}

/// Whether `glob` matches `name`, or a folder that it is in.
fn matches(glob: &str, name: &str) -> Result<bool, Message> {
    let glob = pattern::glob(glob, false)?;
    Ok(Path::new(name)
        .ancestors()
        .any(|above| !above.as_os_str().is_empty() && glob.is_match(above)))
}

fn apply(
    label: &mut Labelled,
    glob: &str,
    rule: &Value,
    problem: &mut Problem,
) -> Result<(), Message> {
    if !matches(glob, &label.submission.name)? {
        return Ok(());
    }
    let own = demand(rule, None)?;
    if label.submission.name.split('/').next() == Some(glob) {
        // A key that is just the folder's name replaces what it mentions of the defaults.
        let defaults = &mut label.demands[0];
        if !own.permitted.is_empty() {
            (defaults.permitted, defaults.overall) = Default::default();
        }
        if rule.get("required").is_some() {
            (defaults.required, defaults.overall) = Default::default();
        }
    }
    if !own.permitted.is_empty() {
        label.timed = !own.permitted.contains(&TimeLimit)
            || label.timed && !label.demands[0].permitted.is_empty();
    }
    label.demands.push(own);
    if let Some(wish) = rule.get("use_for_time_limit").and_then(scalar) {
        label.timed = wish == "lower" || wish == "true" && label.timed;
    }
    // Python goes by the file's extension, so that PyPy can take it.
    let code = rule.get("language").and_then(scalar).filter(|code| code != "python3");
    label.submission.language =
        code.map(|code| programs::language(&code)).or(label.submission.language.take());
    label.submission.entry =
        rule.get("entrypoint").and_then(scalar).or(label.submission.entry.take());

    for (scope, rule) in
        rule.as_object().into_iter().flatten().filter(|(key, _)| !RULE_KEYS.contains(&key.as_str()))
    {
        let glob = pattern::glob(scope, false)?;
        let names = problem.cases.iter().flat_map(|case| Path::new(&case.name).ancestors());
        let mut scopes: Vec<_> = names
            .filter(|name| !name.as_os_str().is_empty() && glob.is_match(name))
            .map(names::readable)
            .collect();
        scopes.sort();
        scopes.dedup();
        if scopes.is_empty() {
            problem.notices.push(message!("scope-matches-nothing", scope));
        }
        for scope in scopes {
            label.demands.push(demand(rule, Some(scope))?);
        }
    }
    Ok(())
}

fn demand(rule: &Value, scope: Option<String>) -> Result<Demand, Message> {
    let list = |key| verdicts(rule.get(key).map(words).unwrap_or_default());
    let given = rule.get("score").map(words).unwrap_or_default();
    let bounds = given.iter().map(|word| word.parse().map_err(|_| message!("bad-score", word)));
    let bounds: Vec<f64> = bounds.collect::<Result<_, _>>()?;
    Ok(Demand {
        scope,
        overall: Vec::new(),
        permitted: list("permitted")?,
        required: list("required")?,
        score: bounds
            .first()
            .zip(bounds.last())
            .map(|(&least, &most)| ScoreDemand::Between(least, most)),
        message: rule.get("message").and_then(scalar),
    })
}
