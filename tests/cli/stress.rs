//! `grader stress` and `grader explain`.

use std::path::PathBuf;

use crate::scene::{ROOT, Ran, Scene, assert_has, needs};

/// The input that a search printed.
fn counterexample(ran: &Ran) -> &str {
    let block = ran
        .stdout
        .split_once("\ninput\n")
        .unwrap_or_else(|| panic!("{}{}", ran.stdout, ran.stderr))
        .1;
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
            scene.grader(&format!("run c '{path}'")).exits(1).prints("0/1 passed");

            let ran = scene
                .grader(&format!(
                    "stress {problem} '{path}' --seed 1 --for 60 --shrink-for 60 --time-scale 5"
                ))
                .exits(1)
                .prints("answer ");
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
            .prints("shrunk from");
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
fn with_no_validator_it_says_so_and_its_command_repeats_the_find() {
    needs!("bash");
    let scene = counting();
    let ran = scene
        .grader(&format!("stress . wrong.sh {TOOLS} --seed=7 --shrink-for 3 --save 'new cases'"))
        .exits(1)
        .prints("with no validator");
    let command = ran.stdout.split_once("repeat with: ").unwrap().1.lines().next().unwrap();
    assert!(command.ends_with("--seed 41"), "{command}");
    assert_eq!(
        counterexample(&scene.shell(command).exits(1).prints("by gen.sh 41").prints("saved as")),
        "41\n"
    );
    assert_eq!(scene.list("new cases"), ["stress-41.in", "stress-41.out"]);
    assert_eq!(scene.verdicts("'new cases' wrong.sh"), "WA");

    scene.file("new cases/stress-41.out", "mine").shell(command).prints("stress-41-2.in");
    assert_eq!(scene.read("new cases/stress-41.out"), "mine");
}

#[test]
fn a_right_solution_is_searched_until_the_time_is_up() {
    Scene::new()
        .grader("stress codetree-ladder builtin:reduce-subsets --for 300ms --time-scale 5")
        .exits(0)
        .prints("no failure on");
}

#[test]
fn the_problems_own_faults_are_not_the_submissions() {
    needs!("bash");
    let scene = counting();
    scene.file("bad.sh", "echo broken >&2; exit 1").file("a.sh", "if");
    for (flags, fault) in [
        ("--reference bad.sh --generator gen.sh", "the reference bad.sh failed: broken"),
        ("--reference right.sh --generator bad.sh", "failed: broken"),
        (
            "--reference right.sh --generator gen.sh --validator bad.sh",
            "the validator refuses the input: broken",
        ),
    ] {
        scene.grader(&format!("stress right.sh {flags}")).exits(3).warns(fault);
    }
    scene.grader(&format!("stress a.sh {TOOLS}")).exits(1).prints("CE");
    scene.grader("stress right.sh --reference right.sh").refuses(&["no generator"]);
    scene.grader("stress boj15684").refuses(&["name a problem and one submission"]);
    scene
        .grader("stress boj15684 right.sh --generator 'builtin:rigging --shape brade'")
        .refuses(&["did you mean `braid`"]);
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
    assert_eq!(
        lines,
        [
            "my.in",
            "       1   2   3",
            "    1  │   ├───┤",
            "    2  │   ╞═══╡",
            "       1   3   2   as given",
            "       1   2   3   with ╞═══╡",
            "    answer 1: add the 1 rung marked",
        ]
    );
    let svg = scene.read("a.svg");
    let classes: Vec<_> = roxmltree::Document::parse(&svg)
        .unwrap()
        .descendants()
        .filter_map(|node| node.attribute("class").map(str::to_owned))
        .collect();
    assert_eq!(classes, ["given", "added"]);

    let kept = scene.grader("explain codetree-ladder sample/1").exits(0).prints("answer 4").stdout;
    assert_eq!([kept.matches("╞═══╡").count(), kept.matches("├ ┄ ┤").count()], [4, 2]);
    scene.grader("explain boj15684 four-needed").prints("at least 4 rungs");
}

#[test]
fn explain_refuses_what_it_cannot_draw() {
    let scene = Scene::new();
    scene.grader("explain boj15684 smaple/3").refuses(&["did you mean `sample/3`"]);
    scene.grader("explain boj15684 sample").refuses(&["could be sample/1"]);
    scene.file("bad", "2 1 1\n1 2\n").grader("explain boj15684 bad").refuses(&["bad, line 2"]);
    scene.grader("explain boj15684 sample/1 --svg bad").refuses(&["is no .svg file"]);
    scene.case("1", "", "").grader("explain c 1").refuses(&["not a ladder problem"]);
}

#[test]
fn run_draws_a_small_failed_ladder_and_not_a_large_one() {
    let run = |case: &str| {
        Scene::new().grader(&format!("run boj15684 --cmd 'echo 9' --case {case}")).stdout
    };
    assert_has(run("sample/3"), "add the 3 rungs marked");
    assert!(!run("most-rungs").contains("ladder\n"));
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
        .warns("all the same");
    let ran = scene.grader("stress right.sh --reference slow.sh --generator gen.sh --seed 1 --for 2 --time-limit 200ms");
    ran.exits(0).warns("the reference passed its limits");
}
