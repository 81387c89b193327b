//! `grader stress` and `grader explain`.

use std::path::PathBuf;

use crate::scene::{ROOT, Ran, Scene, needs};
use crate::wording::{Any, Captured, assert_says, joined, pattern, said};

/// The input that a search printed.
fn counterexample(ran: &Ran) -> &str {
    let heading = pattern(joined!["\n", said!("heading-input"), "\n"]).find(&ran.stdout);
    let heading = heading.unwrap_or_else(|| panic!("{}{}", ran.stdout, ran.stderr));
    let block = &ran.stdout[heading.end()..];
    &block[..=block.find("\n\n").unwrap()]
}

fn wrong_solutions(problem: &str) -> Vec<PathBuf> {
    let folders = ["wrong_answer", "run_time_error"]
        .map(|label| format!("{ROOT}/problems/{problem}/submissions/{label}"));
    folders
        .iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path())
        .collect()
}

#[test]
fn each_wrong_solution_fails_its_own_counterexample_and_stress_finds_a_small_one() {
    needs!("g++");
    let scene = Scene::new();
    for problem in ["boj15684", "codetree-ladder"] {
        let mut rungs = Vec::new();
        for path in wrong_solutions(problem) {
            let (source, path) = (std::fs::read_to_string(&path).unwrap(), path.display());
            let stated =
                source.lines().find_map(|line| line.strip_prefix("// Counterexample: ")).unwrap();
            let (input, answer) = stated.split_once(", answer ").unwrap();
            scene.case("1", input.replace(" / ", "\n"), answer);
            scene.file(
                "c/problem.toml",
                std::fs::read_to_string(format!("{ROOT}/problems/{problem}/problem.toml"))
                    .unwrap()
                    .lines()
                    .filter(|line| line.starts_with("profile") || line.starts_with("solvers"))
                    .collect::<Vec<_>>()
                    .join("\n"),
            );
            scene.grader("run c").exits(0);
            scene
                .grader(&format!("run c '{path}'"))
                .exits(1)
                .prints_with(said!("cases-passed", passed = 0, all = 1), &[]);

            let ran = scene
                .grader(&format!(
                    "stress {problem} '{path}' --seed 1 --for 60 --shrink-for 60 --time-scale 5"
                ))
                .exits(1);
            let answers = [
                "add-no-rungs",
                "add-rungs",
                "needs-too-many-rungs",
                "no-rungs-fit",
                "keep-no-rungs",
                "keep-rungs",
            ];
            assert!(
                answers.iter().any(|&code| pattern(code).is_match(&ran.stdout)),
                "{}",
                ran.stdout
            );
            rungs.push(counterexample(&ran).lines().count() - 1);
        }
        rungs.sort_unstable();
        assert!(rungs[rungs.len() / 2] <= 4, "{rungs:?}");
    }
}

#[track_caller]
fn assert_shrinks_to(kind: &str, smallest: &str) {
    needs!("g++");
    let scene = Scene::new();
    scene.file("kinds.h", std::fs::read(format!("{ROOT}/tests/programs/kinds.h")).unwrap());
    for (name, faulty) in [("right.cpp", 0), ("wrong.cpp", 1)] {
        scene.file(
            name,
            format!("#define KIND \"{kind}\"\n#define FAULTY {faulty}\n#include \"kinds.h\""),
        );
    }
    let tools =
        "--reference right.cpp --generator 'right.cpp {seed} {size}' --validator 'right.cpp check'";
    for seed in [1, 1000] {
        let ran = scene
            .grader(&format!("stress wrong.cpp {tools} --seed {seed} --shrink-for 100"))
            .exits(1)
            .prints_with("shrunk", &[]);
        assert!(counterexample(&ran).starts_with(smallest), "{}", ran.stdout);
    }
}

#[test]
fn an_array_shrinks() {
    assert_shrinks_to("array", "2\n1 1\n");
}

#[test]
fn one_of_many_tests_shrinks() {
    assert_shrinks_to("tests", "1\n2\n1 1\n");
}

#[test]
fn a_graph_shrinks() {
    // A triangle, with its edges in any order.
    assert_shrinks_to("graph", "3 3\n");
}

#[test]
fn a_grid_shrinks() {
    assert_shrinks_to("grid", "2 3\n#.#\n###\n");
}

#[test]
fn a_string_shrinks() {
    assert_shrinks_to("string", "5\nababa\n");
}

/// The input is a number, and so is the answer. `wrong.sh` fails above 40, and crashes above 80.
fn counting() -> Scene {
    let scene = Scene::new();
    scene
        .file("gen.sh", "echo $(( $1 % 100 ))")
        .file("right.sh", "exec cat")
        .file("valid.sh", "read n; [[ $n =~ ^[0-9]+$ ]]");
    scene.file("wrong.sh", "read n; ((n > 80)) && exit 3; echo $((n > 40 ? 0 : n))");
    scene
}

const TOOLS: &str = "--reference right.sh --generator gen.sh";

#[test]
fn shrinking_keeps_the_way_of_failing() {
    needs!("bash");
    for (seed, verdict, smallest) in [(77, "✗ WA", "41\n"), (95, "✗ RE", "81\n")] {
        let ran = counting()
            .grader(&format!("stress wrong.sh {TOOLS} --validator valid.sh --seed {seed}"))
            .exits(1)
            .prints(verdict);
        assert_eq!(counterexample(&ran), smallest);
    }
}

#[test]
fn with_no_validator_it_shrinks_by_a_guess_and_its_command_repeats_the_find() {
    needs!("bash");
    let scene = counting();
    let ran = scene
        .grader(&format!("stress . wrong.sh {TOOLS} --seed=7 --shrink-for 3 --save 'new cases'"))
        .exits(1)
        .prints_with("heading-guess", &[]);
    let command = said!("repeat-with", command = Captured).captured(&ran.stdout);
    assert!(command.ends_with("--seed 41"), "{command}");
    assert_eq!(
        counterexample(
            &scene
                .shell(command)
                .exits(1)
                .prints_with(said!("found-in-case", case = "new cases/stress-41"), &[])
                .prints_with("saved-as", &[])
        ),
        "41\n"
    );
    assert_eq!(scene.list("new cases"), ["stress-41.in", "stress-41.out"]);
    assert_eq!(scene.verdicts("'new cases' wrong.sh"), "WA");

    scene.file("new cases/stress-41.in", "").file("new cases/stress-41.out", "mine");
    scene
        .shell(command)
        .prints_with(said!("found-after", recipe = "gen.sh 41"), &["stress-41-2.in"]);
    assert_eq!(scene.read("new cases/stress-41.out"), "mine");
}

#[test]
fn a_right_solution_is_searched_until_the_time_is_up() {
    Scene::new()
        .grader("stress codetree-ladder builtin:reduce-subsets --for 300ms --time-scale 5")
        .exits(0)
        .prints_with("no-failure-found", &[]);
}

#[test]
fn the_problems_own_faults_are_not_the_submissions() {
    needs!("bash");
    let scene = counting();
    scene.file("bad.sh", "echo broken >&2; exit 1").file("a.sh", "if");
    for (flags, fault) in [
        (
            "--reference bad.sh --generator gen.sh",
            said!("reference-failed", solver = "bad.sh", why = "broken"),
        ),
        ("--reference right.sh --generator bad.sh", said!("generator-failed", why = "broken")),
        (
            "--reference right.sh --generator gen.sh --validator bad.sh",
            said!("input-invalid", why = "broken"),
        ),
    ] {
        scene.grader(&format!("stress right.sh {flags}")).exits(3).warns_with(fault, &[]);
    }
    scene.grader(&format!("stress a.sh {TOOLS}")).exits(1).prints("CE");
    scene.grader("stress right.sh --reference right.sh").refuses_with("no-generator", &[]);
    scene.grader("stress boj15684").refuses_with("stress-usage", &[]);
    scene
        .grader("stress boj15684 right.sh --generator 'builtin:rigging --shape brade'")
        .refuses_with(said!("bad-shape", near = "braid"), &[]);
}

#[test]
fn explain_draws_the_rungs_to_add_and_to_keep() {
    let scene = Scene::new();
    let drawn = scene
        .file("my.in", "3 1 2\r\n1 2")
        .grader("explain boj15684 my.in --svg a.svg")
        .exits(0)
        .stdout;
    let lines: Vec<_> = drawn.lines().map(str::trim_end).collect();
    let wanted = joined![
        "my.in\n",
        "       1   2   3\n",
        "    1  │   ├───┤\n",
        "    2  │   ╞═══╡\n",
        joined!["       1   3   2   ", said!("as-given"), "\n"],
        joined!["       1   2   3   ", said!("with-marked-rungs"), "\n"],
        joined!["    ", said!("add-rungs", rungs = 1)]
    ];
    assert!(wanted.is(&lines.join("\n")), "{drawn}");
    let svg = scene.read("a.svg");
    let classes: Vec<_> = roxmltree::Document::parse(&svg)
        .unwrap()
        .descendants()
        .filter_map(|node| node.attribute("class").map(str::to_owned))
        .collect();
    assert_eq!(classes, ["given", "added"]);

    let kept = scene
        .grader("explain codetree-ladder sample/1")
        .exits(0)
        .prints_with(said!("keep-rungs", rungs = 4), &[])
        .stdout;
    assert_eq!([kept.matches("╞═══╡").count(), kept.matches("├ ┄ ┤").count()], [4, 2]);
    scene
        .grader("explain boj15684 four-needed")
        .prints_with(said!("needs-too-many-rungs", bound = 4), &[]);
}

#[test]
fn explain_refuses_what_it_cannot_draw() {
    let scene = Scene::new();
    scene
        .grader("explain boj15684 smaple/3")
        .refuses_with(said!("did-you-mean", near = "sample/3"), &[]);
    scene
        .grader("explain boj15684 sample")
        .refuses_with(said!("several-cases", cases = joined!["sample/1", Any]), &[]);
    scene
        .file("bad", "2 1 1\n1 2\n")
        .grader("explain boj15684 bad")
        .refuses_with(said!("in-input", name = "bad", fault = said!("on-line", line = 2)), &[]);
    scene.grader("explain boj15684 sample/1 --svg bad").refuses_with("svg-would-overwrite", &[]);
    scene.case("1", "", "").grader("explain c 1").refuses_with("nothing-to-draw-by", &[]);
}

#[test]
fn run_draws_a_small_failed_ladder_and_not_a_large_one() {
    let run = |case: &str| {
        Scene::new().grader(&format!("run boj15684 --cmd 'echo 9' --case {case}")).stdout
    };
    assert_says(run("sample/3"), said!("add-rungs", rungs = 3), &[]);
    assert!(!pattern(joined![said!("heading-ladder"), "\n"]).is_match(&run("most-rungs")));
}

#[test]
fn a_search_that_tests_little_says_so() {
    needs!("bash");
    let scene = counting();
    scene
        .file("same.sh", "echo 1")
        .file("slow.sh", "read n; while ((n == 2)); do :; done; echo $n");
    scene
        .grader("stress right.sh --reference right.sh --generator same.sh --for 2")
        .exits(0)
        .warns_with("inputs-all-alike", &[]);
    let ran = scene.grader("stress right.sh --reference slow.sh --generator gen.sh --seed 1 --for 2 --time-limit 200ms");
    ran.exits(0).warns_with("inputs-too-hard", &[]);
}
