//! Bad input exits with 2, and the message names the file, the fault and the fix.

use std::os::unix::fs::symlink;

use crate::scene::Scene;

#[test]
fn nothing_passes_when_nothing_was_checked() {
    let scene = Scene::new();
    scene.file("empty/notes.txt", "").file("answers/1.out", "1").case("1", "1", "1");
    scene.grader("run empty --cmd cat").refuses(&["empty: no cases", "NAME.in"]);
    scene.grader("run answers --cmd cat").refuses(&["no cases", "1.out"]);
    scene.grader("run c --cmd cat --case 1 --case 'big*'").refuses(&["'big*' matches no case"]);
    scene.grader("run c").refuses(&["no reference solver", "--cmd"]);
    scene.file("c/2.in", "2").grader("run c --cmd cat").refuses(&["c/2.in", "grader regen"]);
}

#[test]
fn a_wrong_problem_is_explained() {
    let scene = Scene::new();
    scene.grader("run boj1568").refuses(&["no such folder", "did you mean `boj15684`"]);
    scene.file("a.cpp", "").grader("run a.cpp boj15684").refuses(&["a.cpp: is a file"]);
    scene.case("1", "1", "1").file("c/problem.toml.txt", "");
    scene.grader("run c --cmd cat").refuses(&["rename this file to problem.toml"]);
}

#[test]
fn a_fault_in_the_manifest_has_its_line() {
    let scene = Scene::new();
    scene.case("1", "1", "1");
    for (manifest, line, fault) in [
        ("\ntitel = 'a'", ":2:", "unknown key `titel`; did you mean `title`?"),
        ("[limits]\ntime = 1\nmemroy = 5", ":3:", "did you mean `memory`?"),
        ("[limit]", ":1:", "did you mean `limits`?"),
        ("time = '1s'", ":1:", "`time` belongs under [limits]"),
        ("time_limit = 1", ":1:", "did you mean `time`, under [limits]?"),
        ("[limits]\nsolvers = []", ":2:", "above the first [table]"),
        ("[limits]\ntime = 'fast'", ":2:", "`fast` is not a time"),
        ("[limits]\ntime = 2s", ":2:", "goes in quotes"),
        ("[limits]\nmemory = 0", ":2:", "out of range"),
        ("[check]\nmode = 'token'", ":2:", "use lines, tokens, exact, boj, kattis or cms"),
        ("[check]\ntolerance = nan", ":2:", "not a tolerance"),
        ("title = “a”", ":1:", "straight quotes"),
        ("profile = 'bok'", ":1:", "`boj`"),
        ("format = 2\nnew = 1", ":", "upgrade grader"),
        ("cases = 'nowhere'", ":", "which is not a folder"),
        ("solvers = ['builtin:riging-cycles']", ":", "did you mean `rigging-cycles`"),
        ("solvers = ['gone']", ":", "gone: no such file"),
    ] {
        scene.file("c/problem.toml", manifest);
        scene.grader("run c").refuses(&[&format!("c/problem.toml{line}"), fault]);
    }
}

#[test]
fn a_program_that_cannot_start_is_not_judged() {
    let scene = Scene::new();
    scene.case("1", "1", "1").file("plain", b"\x7FELF");
    scene.executable("text", "words").executable("windows", "MZ\0\0");
    scene
        .executable("lost", "#!/no/such/shell\n")
        .executable("lost-too", "#!/usr/bin/env snake9\n");
    for (submission, fault) in [
        ("plain", "plain: is not executable; run `chmod +x plain`"),
        ("absent", "absent: no such file"),
        ("text", "starts with #!"),
        ("windows", "Windows program"),
        ("lost", "/no/such/shell, which is not installed"),
        ("lost-too", "snake9, which is not installed"),
        ("builtin:none", "no built-in solver"),
        ("--cmd no-such-program", "is on the PATH"),
        ("--cmd text", "write ./text"),
        ("--cmd ''", "empty"),
        ("--cmd \"a 'b\"", "quote"),
    ] {
        scene.grader(&format!("run c {submission}")).refuses(&[fault]);
    }
}

#[test]
fn flags_out_of_range_are_refused() {
    let scene = Scene::new();
    for flags in [
        "-j 0",
        "--time-limit 0",
        "--time-limit 1e99",
        "--memory-limit lots",
        "--time-scale nan",
        "--tolerance=-1",
        "--compare fuzzy",
        "--case '['",
        "--report yaml",
    ] {
        scene.grader(&format!("run boj15684 {flags}")).refuses(&["invalid value"]);
    }
}

#[test]
fn a_case_is_never_dropped_or_guessed() {
    let refused = |prepare: &dyn Fn(&Scene), fault: &str| {
        let scene = Scene::new();
        prepare(scene.case("1", "1", "1"));
        scene.grader("run c --cmd cat").refuses(&[fault]);
    };
    refused(&|scene| symlink("gone", scene.path("c/2.in")).unwrap(), "c/2.in: is a broken link");
    refused(
        &|scene| symlink("gone", scene.path("c/secret")).unwrap(),
        "c/secret: is a broken link",
    );
    refused(&|scene| symlink(".", scene.path("c/again")).unwrap(), "a folder that contains it");
    refused(&|scene| drop(scene.shell("mkfifo c/2.in").exits(0)), "c/2.in: is a pipe");
    if cfg!(target_os = "linux") {
        refused(&|scene| _ = scene.file("c/1.IN", "2"), "stands for the same file");
    }
}
