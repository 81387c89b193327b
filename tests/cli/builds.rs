//! The build cache, and compilers that misbehave.

use crate::scene::{Ran, Scene, assert_has, needs};
use crate::wording::{Any, assert_message, joined, said};

/// A language whose compiler is `script`, and whose programs print what it wrote to `out`.
fn mock(script: &str, settings: &str) -> Scene {
    let mut scene = Scene::new();
    scene.env("XDG_CACHE_HOME", scene.path("cache"));
    scene
        .case("1", "", "1")
        .file("a.mock", "1")
        .executable("mockc", format!("#!/bin/sh\n{script}"));
    let compile = format!("{} {{main}} {{flags}}", scene.path("mockc").display());
    let table = format!(
        "[mock]\nextensions = ['mock']\ncompile = '{compile}'\nrun = 'cat {{build}}/out'\n{settings}"
    );
    scene.file("config/grader/languages.toml", table);
    scene
}

/// Prints what no second build would.
const COUNTING: &str = "[ $1 = --version ] && exit; date +%N >&2; cat $1 >out";

fn build_mark(scene: &Scene) -> String {
    scene.result("c a.mock")["compiler_output"].to_string()
}

#[test]
fn a_build_is_reused_until_its_content_flags_or_compiler_change() {
    let scene = mock(COUNTING, "");
    let mut seen = vec![build_mark(&scene)];
    scene.shell("touch a.mock").exits(0);
    assert_eq!(build_mark(&scene), seen[0]);
    for change in [
        "cp -p a.mock t; printf 2 >a.mock; touch -r t a.mock",
        "echo \"flags = '-DK=2'\" >>config/grader/languages.toml",
        "echo >>mockc",
    ] {
        scene.shell(change).exits(0);
        let mark = build_mark(&scene);
        assert!(!seen.contains(&mark), "{change}");
        seen.push(mark);
    }
}

#[test]
fn an_edited_header_is_rebuilt_and_an_error_never_runs_the_old_binary() {
    needs!("gcc");
    let scene = Scene::new();
    scene
        .case("1", "", "1")
        .file("a.c", "#include <stdio.h>\n#include \"k.h\"\nint main() { printf(\"%d\", K); }");
    scene.file("k.h", "#include \"inner.h\"");
    for (header, verdict) in
        [("#define K 1", "AC"), ("#define K 2", "WA"), ("#error", "CE"), ("#define K 1", "AC")]
    {
        assert_eq!(scene.file("inner.h", header).verdicts("c a.c"), verdict);
    }
}

#[test]
fn the_precompiled_header_is_used_and_changes_no_meaning() {
    needs!("g++");
    let scene = Scene::new();
    scene.case("1", "", "1").file("c/problem.toml", "[languages.cpp]\nflags = '-H'");
    let openings = [
        "#include <bits/stdc++.h>\n#include <bits/stdc++.h>",
        "#pragma GCC optimize(\"O1\")\n#include <iostream>",
        "#include <iostream>",
    ];
    for opening in openings {
        // A header is precompiled when a second command wants it.
        let [_, result] = [0, 1].map(|edit| {
            let main = format!("int main() {{ std::cout << 1; }} // {edit} {:?}", scene.path(""));
            scene.file("a.cpp", format!("{opening}\n{main}")).result("c a.cpp")
        });
        let headers = result["compiler_output"].as_str().unwrap();
        assert!(
            result["verdict"] == "AC"
                && (headers.starts_with("! ") || !headers.contains("/ostream")),
            "{opening}: {result}"
        );
    }
    assert_has(&scene.result("c a.cpp --no-fast-paths")["compiler_output"], "/ostream");
    scene.file(
        "b.cpp",
        "#define NDEBUG\n#include <bits/stdc++.h>\nint main() { assert(0); std::cout << 1; }",
    );
    assert_eq!(scene.verdicts("c b.cpp"), "AC");
}

#[test]
fn a_missing_or_broken_toolchain_is_never_the_students_error() {
    let scene = mock("echo no linker >&2; exit 1", "hello = '1'\ninstall = 'apt install mock'");
    let ran = scene.grader("run c a.mock").exits(3).prints_with("toolchain-broken", &[]);
    ran.prints("no linker").prints("apt install mock");
    let report = scene
        .file("a.cpp", "")
        .shell("PATH=/nowhere $GRADER run c a.cpp --report json")
        .exits(3)
        .json();
    let result = &report["results"][0];
    assert!(result["verdict"] == "JE" && result["score"].is_null());
    assert_message(result, said!("tool-missing", advice = joined![Any, "apt install g++"]));
}

#[test]
fn a_build_has_its_own_limits_and_keeps_its_first_errors() {
    let scene = mock("[ $1 = --version ] || exec sleep 30", "compile_time = '300ms'");
    scene.grader("run c a.mock").exits(1).prints_with(
        joined![
            "CE a.mock: ",
            said!("compiler-stopped", fault = said!("compiler-time-limit", time = "300 ms"))
        ],
        &[],
    );
    let scene = mock(
        "echo first error >&2; head -c 5000000 /dev/zero | tr '\\0' '\\n' | sed s/^/x/ >&2; exit 1",
        "",
    );
    assert!(scene.grader("run c a.mock").exits(1).prints("first error").stdout.len() < 2000);
}

#[test]
fn a_compiler_cannot_eat_the_memory() {
    needs!("gcc");
    let scene = Scene::new();
    scene.case("1", "", "").file("a.c", "#include \"/dev/zero\"");
    assert_eq!(scene.verdicts("c a.c"), "CE");
}

#[test]
fn concurrent_runs_share_a_cache_that_stays_within_its_limit() {
    let mut scene =
        mock("[ $1 = --version ] && exit; cat $1 >out; head -c 300000 /dev/zero >ballast", "");
    scene.env("GRADER_CACHE_LIMIT", "1MiB");
    for number in 0..6 {
        scene.file(format!("{number}.mock"), format!("1{}", " ".repeat(number)));
    }
    let runs: Vec<_> = (0..18)
        .map(|run| scene.start(&format!("run c {}.mock {}.mock", run % 6, run / 3)))
        .collect();
    runs.into_iter().for_each(|run| drop(Ran::of(run).exits(0)));
    scene.grader("run c a.mock").exits(0);
    scene.file("a.mock", "1\n").grader("run c a.mock").exits(0);
    let ballast = scene.shell("find cache -name ballast").stdout;
    assert!((1..=3).contains(&ballast.lines().count()), "{ballast}");
}

#[test]
fn a_damaged_or_unusable_cache_changes_no_verdict() {
    let scene = mock(COUNTING, "");
    scene.grader("run c a.mock").exits(0);
    scene
        .shell("for f in cache/grader/builds/*/files/out; do : >$f; done; $GRADER run c a.mock")
        .exits(0);
    scene
        .shell("XDG_CACHE_HOME=$PWD/a.mock $GRADER run c a.mock")
        .exits(0)
        .warns_with("builds-not-kept", &[]);
    assert!(scene.list("tmp").is_empty());
}

#[test]
fn a_changed_library_header_is_rebuilt() {
    needs!("gcc");
    let scene = Scene::new();
    let library = scene.path("my lib").display().to_string();
    scene
        .case("1", "", "1")
        .file("a.c", "#include <stdio.h>\n#include <k.h>\nint main() { printf(\"%d\", K); }");
    scene.file(
        "config/grader/languages.toml",
        format!("[c]\nflags = \"'-I{library}'\"\nreads = ['{library}']"),
    );
    for (value, verdict) in [(1, "AC"), (2, "WA"), (1, "AC")] {
        assert_eq!(
            scene.file("my lib/k.h", format!("#define K {value}")).verdicts("c a.c"),
            verdict
        );
    }
}
