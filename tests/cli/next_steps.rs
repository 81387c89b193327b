//! A failure comes with what to do next.

use rustix::process::Signal;

use crate::scene::{Ran, Scene, assert_has, eventually, needs, signal};
use crate::wording::{assert_says, said};

fn hint(scene: &Scene, line: &str) -> String {
    scene.result(line)["hint"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_crash_is_given_its_line_and_the_warning_that_explains_it() {
    needs!("gcc", "g++");
    let scene = Scene::new();
    scene.case("1", "99999999", "0").file("a.c", "#include <stdio.h>\nint a[9], n;\nint main() {\n scanf(\"%d\", &n);\n printf(\"%d\", a[n]);\n}");
    assert_has(hint(&scene, "c a.c"), "a.c:5 `printf");
    scene.file("a.cpp", "#include <cstdio>\nint f() { puts(\"0\"); }\nint main() { f(); }");
    assert_says(hint(&scene, "c a.cpp"), "compiler-warned", &["a.cpp:2", "return-type"]);
}

#[test]
fn a_program_that_reads_a_file_is_told_the_flag_for_it() {
    needs!("python3", "node");
    let scene = Scene::new();
    scene
        .case("1", "5", "5")
        .file("a.py", "import sys\nsys.stdin = open(\"./res/input.txt\")\nprint(input())");
    assert_has(hint(&scene, "c a.py"), "--input-file res/input.txt");
    assert_eq!(scene.verdicts("c a.py --input-file res/input.txt"), "AC");
    scene.grader("run c a.py --input-file ../input.txt").refuses_with("bad-input-path", &[]);
    for path in ["./dev/stdin", "dev/stdin"] {
        scene
            .file("a.js", format!("console.log(+require('fs').readFileSync('{path}'))"))
            .file("c/problem.toml", "");
        assert_says(hint(&scene, "c a.js"), "stdin-path-relative", &[]);
        assert_eq!(scene.file("c/problem.toml", "profile = 'boj'").verdicts("c a.js"), "AC");
    }
}

#[test]
fn python_2_is_named() {
    needs!("python3");
    let scene = Scene::new();
    for source in ["#!/usr/bin/env python2\nprint 1 if 1 else `2`", "print 1", "print(raw_input())"]
    {
        assert_says(
            hint(scene.case("1", "1", "1").file("a.py", source), "c a.py"),
            "python-2",
            &[],
        );
    }
}

#[test]
fn an_interactor_can_mark_the_end_by_closing_its_output() {
    needs!("bash", "python3");
    let scene = Scene::new();
    scene
        .case("1", "", "")
        .file("a.sh", "wc -l")
        .file("i.sh", "seq 3; exec >&-; read n; [ $n = 3 ]");
    assert_eq!(scene.verdicts("c a.sh --interactor i.sh"), "AC");
    scene.file("i.py", "import sys\nprint(1)\nsys.stdout.close()\ninput()");
    assert_says(
        hint(&scene, "c a.sh --interactor i.py --time-limit 0.3"),
        "interactor-did-not-close",
        &["i.py:3"],
    );
}

#[test]
fn verbose_shows_all_of_stderr_even_for_a_pass() {
    needs!("bash");
    let scene = Scene::new();
    scene
        .case("1", "a", "a")
        .case("2", "b", "x")
        .file("a.sh", "read w; seq -f \"$w%g.\" 30 >&2; echo $w");
    let shown = scene.grader("run c a.sh -v").exits(1).stdout;
    assert!(
        ["a1.", "a30.", "b1.", "b30."].iter().all(|line| shown.matches(line).count() == 1),
        "{shown}"
    );
    scene
        .file("a.sh", "seq 20000 >&2")
        .grader("run c a.sh -v")
        .prints_with(said!("stderr-cut", kept = "8 KiB"), &[]);
}

#[test]
fn stress_tries_stored_cases_first_and_takes_its_flags() {
    needs!("bash");
    let scene = Scene::new();
    scene
        .case("sample/1", "7\n", "7")
        .case("sample/2", "8\n", "8")
        .file("right.sh", "head -1")
        .file("a.sh", "read n; echo $((n == 7 ? 0 : n))");
    let stress = |flags: &str| {
        scene.grader(&format!(
            "stress c a.sh --reference right.sh --generator gen.sh --for 1 {flags}"
        ))
    };
    scene.file("gen.sh", "seq $((10 + $1 % 90)) 200");
    stress("").exits(1).prints_with(said!("found-in-case", case = "sample/1"), &[]);
    stress("--case sample/2").exits(0);
    assert!(!stress("-q").exits(1).stdout.contains("--seed"));

    scene.file("gen.sh", "echo 7; od -N8 -tx8 /dev/urandom");
    assert!(
        !stress("--case sample/2 --fail-fast")
            .exits(1)
            .warns_with("seed-ignored", &[])
            .stdout
            .contains("--seed")
    );
}

#[test]
fn slow_candidates_do_not_use_up_the_shrinking() {
    needs!("bash");
    let scene = Scene::new();
    scene.file("gen.sh", "seq 40").file("valid.sh", "grep -q .").file("right.sh", "echo 1");
    scene.file("a.sh", "t=$(cat); grep -qx 2 <<<$t || sleep 100; echo 0");
    let line = "stress a.sh --reference right.sh --generator gen.sh --validator valid.sh --time-limit 60 --shrink-for 100 --save s --seed 1";
    scene.grader(line).exits(1).prints_with("shrunk", &[]);
    assert_eq!(scene.read("s/stress-1.in"), "2\n");
}

#[test]
fn an_interrupt_shows_the_results_so_far_and_blames_nobody() {
    needs!("bash");
    let scene = Scene::new();
    scene.file("p/problem.toml", "").file("p/1.in", "1").file("p/1.out", "1");
    scene
        .file("p/submissions/accepted/a.sh", "cat")
        .file("p/submissions/time_limit_exceeded/b.sh", "sleep 50");
    let interrupted = |line: &str| {
        let child = scene.start(line);
        eventually("it sleeps", || scene.running("sleep") > 0);
        signal(&child, Signal::INT);
        Ran::of(child).exits(130)
    };
    interrupted("verify p -j 1 --time-limit 50")
        .prints_with("verify-interrupted", &["accepted/a.sh"]);
    scene
        .file(
            "config/grader/languages.toml",
            "[x]\nextensions = ['x']\ncompile = 'sh -c \"sleep 50\"'\nrun = 'sh {main}'",
        )
        .file("a.x", "");
    let shown = interrupted("run p a.x").stdout;
    assert!(shown.contains("interrupted") && !shown.contains("JE"), "{shown}");
}

#[test]
fn the_limit_that_was_reached_is_named() {
    needs!("gcc", "python3");
    let scene = Scene::new();
    scene
        .case("1", "", "")
        .file("a.sh", "exec head -c 2000000 /dev/zero >big")
        .file("a.py", "open('big', 'w').write('x' * 2000000)");
    for program in ["a.sh", "a.py"] {
        let result = scene.result(&format!("c {program} --output-limit 1"));
        assert!(result["verdict"] == "OLE" && result["code"] == "file-limit", "{result}");
    }
    let result =
        scene.file("a.c", "int a[300000000] = {1}; int main() { return a[1]; }").result("c a.c");
    assert!(result["verdict"] == "CE" && result["code"] == "compiler-output-limit", "{result}");
}

#[test]
fn a_new_problem_can_be_made_ones_own_as_advised() {
    needs!("python3");
    let scene = Scene::new();
    scene.grader("new p").exits(0);
    scene.file("p/input.spec", "word: [a-z]{1..9}").file("p/solution.py", "print(input())");
    scene
        .file("p/data/secret/.grader-aB3xZ9", "half")
        .file("p/data/.grader-notes.txt", "mine")
        .grader("regen p --force")
        .exits(0);
    assert!(
        !scene.path("p/data/secret/.grader-aB3xZ9").exists()
            && scene.path("p/data/.grader-notes.txt").exists()
    );
    scene
        .file("p/problem.toml", "[[group]]\nname = 'a'\nsolvers = ['v.py']")
        .grader("verify p")
        .refuses_with("key-for-whole-problem", &[]);
}
