//! A Polygon package's tests, and how they score.

use std::path::Path;

use roxmltree::Node;

use super::Error;
use super::package::{Package, all, text};
use crate::formats::problem::folder::file_name;
use crate::formats::problem::text_file;
use crate::model::rubric::{self, Combine, Part};
use crate::model::{Case, CaseRules, Data, Invocation, Problem, Rubric, Scores, Submission};
use crate::system::names;

pub fn add(
    package: &Package,
    set: Node,
    executables: &[Submission],
    problem: &mut Problem,
) -> Result<(), Error> {
    let listed = all(set, "tests/test");
    let stated = text(set, "test-count").and_then(|count| count.parse().ok()).unwrap_or(0);
    if stated > listed.len().max(100_000) {
        return Err(package.fault(message!("tests-miscounted", stated, listed = listed.len())));
    }
    let tests: Vec<_> =
        (0..stated.max(listed.len())).map(|index| listed.get(index).copied()).collect();
    let has_points = listed.iter().chain(&all(set, "groups/group")).any(|node| points(*node) > 0.0);
    let in_percent = set
        .ancestors()
        .any(|node| node.attribute("treat-points-from-checker-as-percent") == Some("true"));
    if in_percent {
        problem.rules.checking.out_of = 100.0;
    }
    let checkers = problem.rules.checking.programs().filter_map(|checker| checker.program.path());
    let checker_reads_groups = checkers.flat_map(text_file::read).any(|source| {
        let calls = |call: &str| memchr::memmem::find(&source, call.as_bytes()).is_some();
        calls("checker.group()") || calls("checker.testset()")
    });
    let file = |key, default, number| {
        package.folder.join(numbered(text(set, key).unwrap_or(default), number))
    };
    for (test, number) in tests.iter().zip(1..) {
        let attribute = |name| test.and_then(|test| test.attribute(name));
        let (input, answer) = (
            file("input-path-pattern", "tests/%02d", number),
            file("answer-path-pattern", "tests/%02d.a", number),
        );
        let name = file_name(&input);
        let mut case = Case::new(
            name,
            Data::File(input.clone()),
            answer.is_file().then_some(Data::File(answer)),
        );
        let command = attribute("cmd")
            .filter(|_| attribute("from-file").is_none())
            .and_then(|line| command(line, executables));
        if !input.is_file() {
            let why = match (attribute("cmd"), attribute("from-file")) {
                (None, _) => message!("test-is-manual"),
                (Some(line), Some(_)) => message!("generator-writes-several", line),
                (Some(line), None) => message!("generator-source-missing", line),
            };
            let missing = || Error::new(&input, message!("test-missing", why));
            (case.input, case.answer, case.recipe) =
                (Data::EMPTY, None, Some(command.clone().ok_or_else(missing)?));
        }
        // testlib seeds itself from all arguments, so one more gives another test of the kind.
        let seeded = command.map(|command| Invocation {
            arguments: [command.arguments, vec!["{seed}".into()]].concat(),
            ..command
        });
        problem
            .programs
            .generators
            .extend(seeded.filter(|seeded| !problem.programs.generators.contains(seeded)));

        let set_name = set.attribute("name").unwrap_or("tests");
        let context = attribute("group")
            .map(|group| ["--testset", set_name, "--group", group].map(str::to_owned).to_vec())
            .unwrap_or_default();
        let rules = CaseRules {
            checker_arguments: if checker_reads_groups { context.clone() } else { Vec::new() },
            validator_arguments: Vec::from_iter((!context.is_empty()).then_some((None, context))),
            scores: if has_points && !in_percent {
                Scores::Polygon { worth: test.map_or(0.0, points) }
            } else {
                Scores::Shares
            },
            ..CaseRules::default()
        };
        problem.cases.push(Case {
            sample: attribute("sample") == Some("true"),
            rules: rules.into(),
            ..case
        });
    }
    if has_points {
        let top = tree(package, set, &tests, &problem.cases, in_percent)?;
        problem.rules.rubric =
            Some(Rubric { top, decides: false, scores: true, unbounded: false }.into());
    }
    Ok(())
}

fn points(node: Node) -> f64 {
    node.attribute("points")
        .and_then(|points| points.parse().ok())
        .filter(|points| (0.0..=1e9).contains(points))
        .unwrap_or(0.0)
}

/// Fills a pattern like `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> String {
    let filled = pattern.split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        Some(format!(
            "{before}{number:0width$}{after}",
            width = width.parse::<u8>().unwrap_or(0).into()
        ))
    });
    filled.unwrap_or(pattern.to_owned())
}

fn command(line: &str, executables: &[Submission]) -> Option<Invocation> {
    // No shell is involved, so `#` and `\` are ordinary characters. Only double quotes group.
    let pieces = line.split('"').zip([false, true].into_iter().cycle());
    let words =
        pieces.flat_map(
            |(piece, is_quoted)| {
                if is_quoted { vec![piece] } else { piece.split_whitespace().collect() }
            },
        );
    let mut words =
        Some(words.map(str::to_owned).collect::<Vec<_>>()).filter(|words| !words.is_empty())?;
    let stem = |name: &str| Path::new(name).file_stem().map(names::readable);
    let wanted = words.remove(0);
    let is_meant = |program: &&Submission| {
        [Some(wanted.clone()), stem(&wanted)].contains(&stem(&program.name))
    };
    Some(Invocation { program: executables.iter().find(is_meant)?.clone(), arguments: words })
}

fn tree(
    package: &Package,
    set: Node,
    tests: &[Option<Node>],
    cases: &[Case],
    in_percent: bool,
) -> Result<rubric::Node, Error> {
    let mut top = rubric::Node::default();
    let mut groups: Vec<rubric::Node> = Vec::new();
    for (test, case) in tests.iter().zip(cases) {
        let part = Part::Case(case.name.clone(), test.map_or(0.0, points), 0.0);
        let Some(name) = test.and_then(|test| test.attribute("group")) else {
            top.parts.push(part);
            continue;
        };
        match groups.iter_mut().find(|group| group.name == name) {
            Some(group) => group.parts.push(part),
            None => groups.push(rubric::Node {
                name: name.to_owned(),
                parts: vec![part],
                ..rubric::Node::default()
            }),
        }
    }
    let names: Vec<_> = groups.iter().map(|group| group.name.clone()).collect();
    for stated in all(set, "groups/group") {
        let Some(group) =
            groups.iter_mut().find(|group| stated.attribute("name") == Some(&group.name))
        else {
            continue;
        };
        let needed = all(stated, "dependencies/dependency")
            .into_iter()
            .filter_map(|other| other.attribute("group"));
        group.requires = needed.map(str::to_owned).filter(|other| names.contains(other)).collect();
        let of_tests = group.reachable();
        let worth = Some(points(stated)).filter(|&points| points > 0.0).unwrap_or(of_tests);
        let mut share = |combine| {
            group.parts =
                group.cases().map(|case| Part::Case(case.to_owned(), worth, 0.0)).collect();
            group.combine = combine;
        };
        match stated.attribute("points-policy") {
            None | Some("each-test") if of_tests == 0.0 => share(Combine::Mean),
            None | Some("each-test") => {}
            Some("complete-group") => {
                if of_tests == 0.0 || in_percent {
                    share(Combine::Least);
                }
                group.whole = !in_percent;
            }
            Some(other) => {
                return Err(Error::unsupported(
                    &package.manifest,
                    message!("feature-points-policy", other),
                ));
            }
        }
    }
    top.parts.extend(groups.into_iter().map(Part::Node));
    Ok(top)
}
