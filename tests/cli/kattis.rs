//! Kattis, ICPC and DOMjudge packages.

use crate::scene::{Scene, assert_has, column, needs};
use crate::wording::{Any, fates, joined, pattern, said};

const NEW: &str = "problem_format_version: 2025-09\nlimits:\n  time_limit: 1\n";

/// Each case is `name input answer`.
fn package(manifest: &str, cases: &[&str]) -> Scene {
    let scene = Scene::new();
    scene.file("p/problem.yaml", manifest).file("cat.sh", "cat");
    for case in cases {
        let [name, input, answer] = case.split(' ').collect::<Vec<_>>()[..] else { panic!() };
        scene
            .file(format!("p/data/{name}.in"), format!("{input}\n"))
            .file(format!("p/data/{name}.ans"), format!("{answer}\n"));
    }
    scene
}

/// Two subtasks, of which `cat.sh` passes the first.
fn subtasks() -> Scene {
    let scene = package(
        "type: scoring\ngrading:\n  show_test_data_groups: yes\nlimits:\n  time_limit: 1",
        &["sample/1 2 4", "secret/g1/1 0 0", "secret/g2/2 3 6"],
    );
    scene.file(
        "p/data/testdata.yaml",
        "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample",
    );
    scene.file("p/data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted");
    for (group, points) in [("g1", 30), ("g2", 70)] {
        scene.file(format!("p/data/secret/{group}/testdata.yaml"), format!("on_reject: break\ngrader_flags: min\naccept_score: {points}\ninput_validator_flags: {group}"));
    }
    scene.shell("cd p/data/secret/g2; ln -s ../g1/1.in ../g1/1.ans .").exits(0);
    scene
        .file("p/submissions/accepted/a.sh", "read n; echo $((2 * n))")
        .file("p/submissions/partially_accepted/b.sh", "cat");
    scene
}

#[test]
fn cases_run_in_the_formats_order_under_the_default_validators_flags() {
    let scene = package(
        "validator_flags: float_tolerance 0.1",
        &["sample/1 Yes yES", "secret/10 1.05 1", "secret/2 2 1", "secret/strict/1 Yes yES"],
    );
    scene
        .file("p/.timelimit", "1.5\n")
        .file("p/data/secret/2.out", "2\n")
        .file("p/data/secret/strict/testdata.yaml", "output_validator_flags: case_sensitive");
    let result = scene.result("p cat.sh");
    assert_eq!(column(&result, "name"), ["sample/1", "secret/10", "secret/2", "secret/strict/1"]);
    assert_eq!(column(&result, "verdict"), ["AC", "AC", "WA", "WA"]);
    assert_eq!(result["time_limit_ms"], 1500.0);
    scene
        .file("p/problem.yaml", "validator_flags: ignore_all")
        .grader("run p cat.sh")
        .refuses_with(said!("bad-validator-flag", word = "ignore_all"), &["problem.yaml"]);
}

#[test]
fn the_legacy_grader_gives_the_verdict_and_the_score() {
    let scene = subtasks();
    let result = scene.result("p cat.sh");
    assert_eq!(
        (&result["verdict"], &result["score"], &result["max_score"]),
        (&"AC".into(), &30.into(), &100.into())
    );
    scene.grader("run p cat.sh").exits(1).prints_with("partly-solved", &[]).prints("0/70");
    assert_eq!(scene.file("no.sh", "echo no").result("p no.sh")["verdict"], "WA");
    scene.file("hw/kim.sh", "cat").file("hw/lee.c", "oops").grader("class p hw --out out").exits(0);
    assert_has(scene.read("out/gradebook.csv"), ",30,30,");

    scene.file(
        "p/data/secret/g2/testdata.yaml",
        "grader_flags: avg\naccept_score: 70\nreject_score: 10",
    );
    assert_eq!(scene.result("p cat.sh")["score"], 70);
    scene.file("p/data/secret/testdata.yaml", "grader_flags: max worst_error");
    let result = scene.result("p cat.sh");
    assert_eq!((&result["verdict"], &result["score"]), (&"WA".into(), &0.into()));
}

#[test]
fn verify_runs_the_validators_with_their_flags_and_holds_solutions_to_their_folders() {
    let scene = subtasks();
    scene
        .file(
            "p/input_validators/v.sh",
            r#"read n; [ "$1" = g1 ] && [ $n != 0 ] && exit 43; exit 42"#,
        )
        .file("p/input_validators/v.ctd", "INT(0,9)");
    scene.file("p/submissions/accepted/a.hs", "main = 1").file("p/submissions/slow/s.sh", "cat");
    scene.file("p/submissions/mixed/m.sh", "# @EXPECTED_RESULTS@: RUN-ERROR, TIMELIMIT\nexit 1");
    let ran = scene
        .grader("verify p")
        .exits(0)
        .prints_with(said!("validator-skipped", path = "v.ctd"), &[])
        .prints_with(said!("solution-skipped", name = "a.hs"), &[])
        .prints_with(said!("solution-unlabelled", name = "s.sh"), &[])
        .prints("30/100")
        .prints("m.sh");
    assert!(!pattern("duplicate-inputs").is_match(&ran.stdout));
    scene
        .file("p/submissions/partially_accepted/c.sh", "read n; echo $((n + n))")
        .grader("verify p")
        .exits(1)
        .prints_with(
            said!("other-score", earned = 100, place = "", wanted = said!("score-partial")),
            &[],
        );
    scene
        .file("p/data/secret/g1/1.in", "1\n")
        .grader("verify p")
        .exits(1)
        .prints_with(fates(&[(1, "invalid")]), &[]);
    scene
        .file("p/input_validators/v.sh", "exit 0")
        .grader("verify p")
        .prints_with("validator-exit-zero", &[]);
}

#[test]
fn groups_of_2025_score_by_their_aggregation_and_their_requirements() {
    let cases = [
        "sample/1 bad x",
        "secret/a/1 all x",
        "secret/b/1 half x",
        "secret/b/2 five x",
        "secret/b/3 bad x",
        "secret/c/1 half x",
        "secret/c/2 all x",
        "secret/d/1 all x",
    ];
    let scene = package(&format!("{NEW}type: scoring\nconstants:\n  five: 5"), &cases);
    scene.file("p/output_validator/v.sh", "read r; case $r in bad) exit 43;; half) echo 0.5 > $3/score_multiplier.txt;; five) echo {{five}} > $3/score.txt;; esac; exit 42");
    for (group, settings) in [
        ("a", "10"),
        ("b", "30\nscore_aggregation: sum"),
        ("c", "20\nscore_aggregation: min\nrequire_pass: secret/a"),
        ("d", "40\nrequire_pass: [sample]"),
    ] {
        scene.file(
            format!("p/data/secret/{group}/test_group.yaml"),
            format!("max_score: {settings}"),
        );
    }
    let result = scene.result("p cat.sh");
    let scores: Vec<_> = result["groups"]
        .as_array()
        .unwrap()
        .iter()
        .map(|group| group["score"].to_string())
        .collect();
    assert_eq!((scores.join(" "), &result["score"]), ("10 10 10 0".into(), &30.into()));
    scene
        .file("p/data/secret/a/1.in", "half\n")
        .grader("run p cat.sh")
        .exits(3)
        .prints_with("score-not-wanted", &[]);
}

#[test]
fn submissions_yaml_adds_demands() {
    let scene = package(NEW, &["sample/1 1 1", "secret/1 2 4", "secret/2 3 9"]);
    scene
        .file("p/submissions/accepted/a.sh", "read n; echo $((n * n))")
        .file("p/submissions/wrong_answer/w.sh", "cat");
    for (rules, code, part) in [
        (
            "wrong_answer/w.sh:\n  sample:\n    permitted: [AC]\n  message: expected",
            0,
            said!("problem-sound"),
        ),
        (
            "'wrong_answer/{w,x}.sh':\n  secret/*:\n    permitted: [AC]",
            1,
            said!(
                "verdict-not-permitted",
                wanted = "AC",
                place = said!("in-scope", scope = "secret/1")
            ),
        ),
        ("wrong_answer/*:\n  required: [TLE]", 1, said!("verdict-missing", wanted = "TLE")),
        ("wrong_answer:\n  message: overflow", 1, said!("checker-never-says")),
    ] {
        scene
            .file("p/submissions/submissions.yaml", rules)
            .grader("verify p")
            .exits(code)
            .prints_with(part, &[]);
    }
    scene
        .file("p/submissions/submissions.yaml", "")
        .file("p/submissions/wrong_answer/w.sh", "read n; [ $n != 3 ]");
    scene
        .grader("verify p")
        .exits(1)
        .prints_with(said!("verdict-not-permitted", verdict = "RE"), &[]);
}

#[test]
fn a_time_limit_is_stored_or_inferred_once() {
    let scene = package("limits:\n  time_resolution: 3", &["secret/1 1 1"]);
    scene.grader("run p cat.sh").refuses_with("time-limit-unknown", &["--time-limit"]);
    scene
        .file("p/submissions/accepted/a.sh", "exit 3")
        .grader("run p cat.sh")
        .refuses_with("time-limit-unknown", &[]);
    scene.file("p/submissions/accepted/a.sh", "cat");
    let first = scene
        .grader("run p cat.sh")
        .exits(0)
        .prints_with(said!("rules-line", time = "3 s"), &[])
        .warns_with(said!("time-limit-inferred", solution = joined![Any, "accepted/a.sh"]), &[]);
    assert_eq!(scene.grader("run p cat.sh").stderr, first.stderr);
    scene
        .file("p/.timelimit", "4")
        .file("p/domjudge-problem.ini", "name='Echo'\ntimelimit = '5'\n")
        .grader("run p cat.sh")
        .prints("Echo")
        .prints_with(said!("rules-line", time = "5 s"), &[]);
    scene.grader("run p cat.sh --time-limit 6").prints_with(said!("rules-line", time = "6 s"), &[]);
}

#[test]
fn a_validator_may_have_scripts_be_interactive_or_take_several_passes() {
    let scene = package(
        "validation: custom\nvalidator_flags: 7\nlimits:\n  time_limit: 1",
        &["secret/1 7 x"],
    );
    scene.file(
        "p/output_validators/v/v.c",
        "#include <stdio.h>\nint main(int n, char **a) { return getchar() == a[4][0] ? 42 : 43; }",
    );
    scene.executable("p/output_validators/v/build", "#!/bin/sh\ncc -o v v.c").executable(
        "p/output_validators/v/run",
        "#!/bin/sh\ncd \"$(dirname \"$0\")\" && test -f \"$1\" && exec ./v \"$@\"",
    );
    assert_eq!(scene.verdicts("p cat.sh"), "AC");
    assert_eq!(scene.file("p/output_validators/w.sh", "exit 43").verdicts("p cat.sh"), "WA");

    let scene = package(&format!("{NEW}type: [interactive, multi-pass]"), &["secret/1 1 x"]);
    scene.file("p/data/sample/1.interaction", "<1\n>1\n");
    scene.file("p/output_validator/inner/v.sh", r#"cat $1; read r; [ $r = $(cat $1) ] || exit 43; [ $r = 1 ] && echo 2 > $3/nextpass.in; exit 42"#);
    assert_eq!(scene.file("a.sh", "read n; echo $n").verdicts("p a.sh"), "AC");
    assert_eq!(scene.file("b.sh", "echo 1").verdicts("p b.sh"), "WA");
}

#[test]
fn included_code_arguments_and_files_reach_the_submission() {
    needs!("g++", "python3");
    let scene = package(&format!("{NEW}constants:\n  k: 3"), &["secret/1 2 6"]);
    scene.file("p/include/cpp/main.cpp", "#include <cstdio>\nint f(int);\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", f(n) * {{k}}); }");
    scene
        .file("p/include/python3/main.py", "import mine\nprint(mine.f(int(input())) * {{k}})")
        .file("p/include/default/k.txt", "{{k}}");
    scene.file("p/data/secret/1.yaml", "args: ['1']").file("p/data/secret/1.files/sub/n.txt", "2");
    scene
        .file("f.C", "int f(int n) { return [=] { return n; }(); }")
        .file("mine.py", "def f(n): return n")
        .file("a.sh", "echo $(($(cat k.txt) * $(cat sub/n.txt) * $1))");
    for submission in ["f.C", "mine.py", "a.sh"] {
        assert_eq!(scene.verdicts(&format!("p {submission}")), "AC", "{submission}");
    }
    scene
        .file("p/problem.yaml", format!("{NEW}languages: [cpp]"))
        .grader("run p a.sh")
        .refuses_with(said!("language-not-allowed", allowed = "cpp"), &[]);
}

#[test]
fn python_runs_under_pypy_unless_the_user_says_otherwise() {
    needs!("python3", "pypy3");
    let scene = package(NEW, &["secret/1 1 1"]);
    scene.file("a.py", "#!/usr/bin/env python3\nprint(1)");
    assert_eq!(scene.result("p a.py")["language"], "PyPy");
    assert_eq!(scene.result("p a.py --language python")["language"], "Python");
}

#[test]
fn a_zip_is_judged_like_its_folder_and_nothing_is_written_or_left() {
    needs!("zip");
    let scene = subtasks();
    scene
        .shell("zip -qry wrapped.kpp p; cd p; zip -qry ../flat.zip .; find . | sort > ../before")
        .exits(0);
    for (name, id) in
        [("p", "p"), ("p/problem.yaml", "p"), ("wrapped.kpp", "p"), ("flat.zip", "flat")]
    {
        let result = scene.result(&format!("{name} cat.sh"));
        assert_eq!((&result["problem"], &result["score"]), (&id.into(), &30.into()));
        scene.grader(&format!("verify {name}")).exits(0);
        scene.grader(&format!("regen {name}")).refuses_with("package-not-writable", &["Kattis"]);
    }
    scene.shell("cd p; find . | sort | cmp - ../before").exits(0);
    assert_eq!(scene.list("tmp"), [""; 0]);
    scene.shell("cd p; ln -s ../../../../../../../../etc/passwd data/secret/g1/9.in; zip -qry ../out.zip .").exits(0);
    scene.grader("run out.zip cat.sh").refuses_with("zip-link-leaves", &["out.zip"]);
    scene.file("bad.zip", "PK").grader("run bad.zip cat.sh").refuses_with("zip-unreadable", &[]);
}

#[test]
fn what_could_change_a_verdict_is_refused_by_name() {
    for (file, content, part) in [
        (
            "problem.yaml",
            "type: submit-answer",
            said!("feature-problem-type", kind = "submit-answer"),
        ),
        (
            "problem.yaml",
            "problem_format_version: 2031-01",
            said!("feature-version", version = "2031-01"),
        ),
        (
            "problem.yaml",
            "type: scoring\ngrading:\n  objective: min",
            said!("feature-objective-min"),
        ),
        (
            "problem.yaml",
            "validation: custom\nlimits:\n  time_limit: 1",
            said!("output-validator-missing"),
        ),
        ("problem.yaml", "name: [", said!("bad-yaml")),
        (
            "problem.yaml",
            "limits:\n  memory: lots",
            said!("in-key", key = joined![Any, "limits.memory", Any]),
        ),
        ("static_validator/v.py", "", said!("feature-static-validator")),
        ("data/testdata.yaml", "grading: custom", said!("feature-custom-grader")),
        (
            "domjudge-problem.ini",
            "special_compare = float",
            said!("program-on-domjudge", key = "special_compare"),
        ),
        ("data/secret/2.in", "", said!("answer-missing")),
        ("data/secret/2.ans", "", said!("input-missing")),
    ] {
        package(NEW, &["secret/1 1 1"])
            .file(format!("p/{file}"), content)
            .grader("run p cat.sh")
            .refuses_with(part, &[]);
    }
    let scene = package(&format!("{NEW}colour: red"), &["secret/1 1 1"]);
    scene
        .grader("run p cat.sh")
        .exits(0)
        .warns_with(said!("unknown-key-ignored", key = "colour"), &[]);
    scene
        .shell("ln -s .. p/data/secret/loop; $GRADER run p cat.sh")
        .refuses_with("folder-loop", &["loop"]);
}

#[test]
fn one_broken_package_does_not_stop_the_others_being_verified() {
    let scene = subtasks();
    scene.shell("mkdir all; cp -r p all/b; cp -r p all/a; echo '\nvalidation: custom' >> all/a/problem.yaml").exits(0);
    scene
        .grader("verify all")
        .exits(2)
        .warns_with(said!("needs-a-checker", problem = "a"), &[])
        .prints_with(said!("problem-sound", id = "b"), &[]);
    scene
        .file("all/a/problem.yaml", "[")
        .grader("verify all")
        .exits(2)
        .warns_with("bad-yaml", &[])
        .prints_with(said!("problem-sound", id = "b"), &[]);
}

#[test]
fn what_a_validator_tells_the_judges_is_kept_from_students() {
    let scene = package(NEW, &["sample/1 1 1", "secret/1 1 1"]);
    scene.file(
        "p/output_validator/v.sh",
        "echo STAFF $(seq 200) STAFF > judgemessage.txt; echo TEAM > teammessage.txt; exit 43",
    );
    scene.file("hw/kim.sh", "cat").grader("class p hw --out out").exits(0);
    assert_has(scene.read("out/report.html"), "STAFF");
    for page in [
        scene.read("out/feedback/kim.html"),
        scene.grader("run p cat.sh --report gradescope").stdout,
    ] {
        assert!(page.contains("TEAM") && !page.contains("STAFF"), "{page}");
    }
}

#[test]
fn no_score_passes_its_bound() {
    let scene = package(&format!("{NEW}type: scoring"), &["secret/a/1 1 1", "secret/b/1 1 1"]);
    scene
        .file("p/data/secret/a/test_group.yaml", "max_score: 70")
        .file("p/data/secret/b/test_group.yaml", "max_score: 20");
    scene.grader("run p cat.sh").prints_with(said!("with-score", score = "90/100"), &[]);
    scene
        .file("p/submissions/part/c.sh", "cat")
        .file("p/submissions/submissions.yaml", "part:\n  secret:\n    score: 5\n  permited: AC");
    scene
        .grader("verify p")
        .exits(1)
        .prints_with(
            said!("other-score", earned = 90, place = said!("in-scope", scope = "secret")),
            &[],
        )
        .prints_with(said!("scope-matches-nothing", scope = "permited"), &[]);
    scene
        .file("p/data/secret/b/test_group.yaml", "max_score: 70")
        .grader("run p cat.sh")
        .refuses_with(said!("range-too-small", most = 100, given = 140), &[]);
    scene
        .file("p/data/testdata.yaml", "on_reject: continue")
        .grader("run p cat.sh")
        .refuses_with(said!("mixed-versions", key = "on_reject"), &[]);

    let scene = package(
        "type: scoring\nvalidation: custom score\nlimits:\n  time_limit: 1",
        &["secret/1 60 x", "secret/2 40 x"],
    );
    scene.file("p/output_validators/v.sh", "cat > score.txt; exit 42").file("hw/kim.sh", "echo 70");
    scene.grader("class p hw --out out").refuses_with("score-unbounded", &[]);
    scene
        .file("p/data/testdata.yaml", "range: 0 100\naccept_scor: 1")
        .grader("run p cat.sh")
        .exits(0)
        .prints("100/100")
        .warns_with(said!("unknown-key-ignored", key = "accept_scor"), &[]);
    scene
        .grader("class p hw --out out")
        .exits(3)
        .prints_with(said!("points-over-maximum", earned = 140), &[]);
}

#[test]
fn included_code_finds_a_submission_whatever_it_was_renamed_to() {
    needs!("python3");
    let scene = package(NEW, &["secret/1 1 1"]);
    scene
        .file("p/include/python3/main.py", "from robot import f\nprint(f())")
        .file("p/submissions/accepted/robot.py", "def f(): return 1");
    for name in ["kim.py", "robot-1.py", "random.py", "main.py"] {
        assert_eq!(
            scene
                .file(name, "import random\ndef f(): return random.randint(1, 1)")
                .verdicts(&format!("p {name}")),
            "AC",
            "{name}"
        );
    }
}
