//! Bad input exits with 2, and the message names the file, the fault and the fix.

use std::os::unix::fs::symlink;

use crate::scene::Scene;
use crate::wording::{Any, Said, joined, literal, said};

#[test]
fn nothing_passes_when_nothing_was_checked() {
    let scene = Scene::new();
    scene.file("empty/notes.txt", "").file("answers/1.out", "1").case("1", "1", "1");
    scene.grader("run empty --cmd cat").refuses_with(said!("no-cases").at("empty"), &["NAME.in"]);
    scene.grader("run answers --cmd cat").refuses_with("no-cases", &["1.out"]);
    scene
        .grader("run c --cmd cat --case 1 --case 'big*'")
        .refuses_with(said!("no-case-matches", glob = "big*"), &[]);
    scene.grader("run c").refuses_with("no-reference", &["--cmd"]);
    scene
        .file("c/2.in", "2")
        .grader("run c --cmd cat")
        .refuses_with("no-answer", &["c/2.in", "grader regen"]);
}

#[test]
fn a_wrong_problem_is_explained() {
    let scene = Scene::new();
    scene.grader("run boj1568").refuses_with(
        said!("no-such-problem", advice = said!("did-you-mean", near = "boj15684")),
        &[],
    );
    scene
        .file("a.cpp", "")
        .grader("run a.cpp boj15684")
        .refuses_with(said!("not-a-problem").at("a.cpp"), &[]);
    scene.case("1", "1", "1").file("c/problem.toml.txt", "");
    scene
        .grader("run c --cmd cat")
        .refuses_with(said!("manifest-is-txt", file = "problem.toml"), &[]);
}

#[test]
fn a_fault_in_the_manifest_has_its_line() {
    let scene = Scene::new();
    scene.case("1", "1", "1");
    for (manifest, line, fault) in [
        ("\ntitel = 'a'", ":2:", said!("unknown-key", key = "titel", near = "title")),
        ("[limits]\ntime = 1\nmemroy = 5", ":3:", said!("unknown-key", near = "memory")),
        ("[limit]", ":1:", said!("unknown-key", near = "limits")),
        (
            "time = '1s'",
            ":1:",
            said!("key-misplaced", key = "time", home = said!("under-table", table = "limits")),
        ),
        (
            "time_limit = 1",
            ":1:",
            said!(
                "unknown-key-elsewhere",
                near = "time",
                home = said!("under-table", table = "limits")
            ),
        ),
        ("[limits]\nsolvers = []", ":2:", said!("above-the-tables")),
        ("[limits]\ntime = 'fast'", ":2:", said!("bad-time", text = "fast")),
        ("[limits]\ntime = 2s", ":2:", said!("quote-units")),
        ("[limits]\nmemory = 0", ":2:", said!("size-out-of-range")),
        ("[check]\nmode = 'token'", ":2:", said!("bad-comparison")),
        ("[check]\ntolerance = nan", ":2:", said!("bad-tolerance")),
        ("title = “a”", ":1:", said!("use-straight-quotes")),
        ("profile = 'bok'", ":1:", literal("`boj`")),
        ("format = 2\nnew = 1", ":", said!("format-too-new")),
        ("cases = 'nowhere'", ":", said!("cases-not-a-folder")),
        (
            "solvers = ['builtin:riging-cycles']",
            ":",
            said!("no-such-solver", near = "rigging-cycles"),
        ),
        ("solvers = ['gone']", ":", said!("no-such-file").at("gone")),
    ] {
        scene.file("c/problem.toml", manifest);
        scene.grader("run c").refuses_with(fault, &[&format!("c/problem.toml{line}")]);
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
        ("plain", said!("not-executable", shown = "plain").at("plain")),
        ("absent", said!("no-such-file").at("absent")),
        ("text", said!("not-a-program")),
        ("windows", said!("built-for-windows")),
        ("lost", said!("interpreter-missing", name = "/no/such/shell")),
        ("lost-too", said!("interpreter-missing", name = "snake9")),
        ("builtin:none", said!("no-such-solver")),
        ("--cmd no-such-program", said!("not-on-path")),
        ("--cmd text", said!("write-dot-slash", name = "text")),
        ("--cmd ''", said!("command-empty")),
        ("--cmd \"a 'b\"", said!("command-unreadable", error = joined![Any, "quote"])),
    ] {
        scene.grader(&format!("run c {submission}")).refuses_with(fault, &[]);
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
    let refused = |prepare: &dyn Fn(&Scene), fault: Said| {
        let scene = Scene::new();
        prepare(scene.case("1", "1", "1"));
        scene.grader("run c --cmd cat").refuses_with(fault, &[]);
    };
    refused(
        &|scene| symlink("gone", scene.path("c/2.in")).unwrap(),
        said!("link-broken").at("c/2.in"),
    );
    refused(
        &|scene| symlink("gone", scene.path("c/secret")).unwrap(),
        said!("link-broken").at("c/secret"),
    );
    refused(&|scene| symlink(".", scene.path("c/again")).unwrap(), said!("link-loop"));
    refused(
        &|scene| drop(scene.shell("mkfifo c/2.in").exits(0)),
        said!("case-not-a-file").at("c/2.in"),
    );
    if cfg!(target_os = "linux") {
        refused(&|scene| _ = scene.file("c/1.IN", "2"), said!("same-file-twice"));
    }
}
