//! Nothing weak is called sound.

use crate::scene::{ROOT, Scene, needs};
use crate::wording::said;

fn problem(manifest: &str) -> Scene {
    let scene = Scene::new();
    scene
        .case("sample/1", "1\n", "1\n")
        .case("secret/2", "2\n", "2\n")
        .case("secret/3", "3\n", "3\n");
    scene.file("c/problem.toml", manifest).file("c/submissions/accepted/a.sh", "cat");
    scene
}

#[test]
fn a_ladder_solution_that_runs_past_the_last_line_is_caught_without_stored_cases() {
    needs!("g++");
    let (scene, wrong) = (
        Scene::new(),
        format!("{ROOT}/problems/boj15684/submissions/wrong_answer/past_last_line.cpp"),
    );
    scene
        .grader(&format!("stress boj15684 {wrong} --case sample --seed 1 --fail-fast"))
        .exits(1)
        .prints("narrow");
}

#[test]
fn a_wrong_solution_must_lose_points() {
    needs!("bash");
    for (manifest, missed) in
        [("", 1), ("[[group]]\nname = 'a'\ncases = 'secret/2'\npoints = 5", 3)]
    {
        let scene = problem(manifest);
        scene.file(
            "c/submissions/wrong_answer/b.sh",
            format!("read n; echo $((n == {missed} ? 0 : n))"),
        );
        scene
            .grader("verify c")
            .exits(1)
            .prints_with(said!("loses-no-points", solution = "wrong_answer/b.sh"), &[]);
    }
}

#[test]
fn a_suggested_limit_agrees_with_every_label() {
    needs!("bash", "python3");
    let (scene, busy) = (problem("[limits]\ntime = '200ms'"), |seconds: f64| {
        format!(
            "import time\nn = input()\nwhile n == '3' and time.process_time() < {seconds}: pass\nprint(n)"
        )
    });
    scene
        .file("c/submissions/accepted/slow.py", busy(0.4))
        .grader("verify c")
        .exits(1)
        .prints_with(said!("time-limit-suggested", suggested = "1.5 s"), &[]);
    scene
        .file("c/submissions/time_limit_exceeded/t.py", busy(0.9))
        .grader("verify c")
        .prints_with("limit-between", &[]);
    scene
        .file("c/submissions/time_limit_exceeded/t.py", busy(0.3))
        .grader("verify c")
        .prints_with("no-limit-agrees", &[]);
    scene
        .file("c/submissions/accepted/slow.py", busy(99.0))
        .grader("verify c")
        .prints_with("no-limit-suggested", &[]);
}

#[test]
fn a_checker_must_survive_what_students_print() {
    needs!("bash", "python3");
    let scene = problem("[check]\nprogram = 'check.py'");
    scene.file(
        "c/check.py",
        "import sys\nsys.exit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))",
    );
    scene.grader("verify c").exits(1).prints_with("checker-fails-on", &[]);
    scene.file("c/check.py", "").grader("verify c").exits(0).prints_with("checker-accepts", &[]);
    scene
        .file("c/problem.toml", "")
        .shell("rm -r c/secret; $GRADER verify c")
        .exits(0)
        .prints_with("only-samples", &[]);
}

#[test]
fn a_validator_that_crashes_says_nothing_of_the_input() {
    needs!("bash", "python3");
    let scene = problem("validator = 'v.py'");
    for (validator, code) in [
        ("import os\nos.kill(os.getpid(), 11)", 3),
        ("print(typo)", 3),
        ("1 / 0", 3),
        ("assert False", 1),
        ("int('x')", 1),
    ] {
        let ran = scene.file("c/v.py", validator).grader("verify c").exits(code);
        assert_eq!(
            crate::wording::pattern("validator-failed").is_match(&ran.stdout),
            code == 3,
            "{}",
            ran.stdout
        );
    }
}
