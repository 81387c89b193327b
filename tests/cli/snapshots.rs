//! Whole outputs, against the files in `tests/snapshots`. Wording is checked here, and other tests
//! name codes. `UPDATE_SNAPSHOTS=1` rewrites the files.

use regex_lite::Regex;

use crate::scene::{ROOT, Scene, needs};

/// What differs between runs and machines, with the padding that its width decides. Whatever runs a
/// program here names its sandbox level, so that needs no mask.
const MASKS: [(&str, &str); 4] = [
    (r" +\d+(\.\d+)? m?s\b", " <time>"),
    (r" +\d+(\.\d+)? [KMG]iB\b", " <memory>"),
    (r"(solve\.sh[^\d\n]*<time>[^\d\n]*)\d", "$1<slowest case>"),
    (r"(?m) +$", ""),
];

/// Runs each line, and compares all that it printed and its exit code.
#[track_caller]
fn assert_snapshot(name: &str, scene: &Scene, lines: &[&str]) {
    let transcript = lines.iter().map(|line| {
        let ran = scene.grader(line);
        let stderr: String = ran.stderr.lines().map(|line| format!("[stderr] {line}\n")).collect();
        format!("$ grader {line}\n{stderr}{}[exit {}]\n", ran.stdout, ran.code)
    });
    let now = MASKS.iter().fold(Vec::from_iter(transcript).join("\n"), |text, (varying, mask)| {
        Regex::new(varying).unwrap().replace_all(&text, *mask).into_owned()
    });
    let path = format!("{ROOT}/tests/snapshots/{name}.txt");
    if std::env::var("UPDATE_SNAPSHOTS").as_deref() == Ok("1") {
        std::fs::write(&path, &now).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(
        stored == now,
        "{path} differs; if that is meant, run with UPDATE_SNAPSHOTS=1\n{}",
        similar::TextDiff::from_lines(&stored, &now).unified_diff()
    );
}

#[test]
fn run_with_a_wrong_answer_a_crash_and_a_hint() {
    needs!("bash");
    let scene = Scene::new();
    scene.case("1", "a\n", "a\n").case("2", "yes\n", "YES\n").case("3", "stop\n", "stop\n");
    scene.file("a.sh", "read word; [ $word != stop ] || { echo gave up >&2; exit 3; }; echo $word");
    assert_snapshot("run", &scene, &["run c a.sh --sandbox none"]);
}

#[test]
fn refused_problems() {
    let scene = Scene::new();
    scene.file("typo/problem.toml", "[limits]\nmemroy = 64\n");
    scene.file("unit/problem.toml", "[limits]\ntime = 'fast'\n").file("unanswered/1.in", "1\n");
    let lines = ["run typo", "run unit", "run unanswered --cmd cat", "run boj1568"];
    assert_snapshot("refused", &scene, &lines);
}

#[test]
fn class_with_a_missing_and_an_ambiguous_student() {
    needs!("bash");
    let scene = Scene::new();
    scene.case("1", "1\n", "1\n").case("2", "2\n", "2\n");
    scene.file("roster.csv", "id,name\n1,Kim\n2,Lee\n3,Park\n4,Choi\n");
    scene.file("hw/1.sh", "read n; echo $n").file("hw/2.sh", "echo 2");
    scene.file("hw/3/a.sh", "echo 1").file("hw/3/b.sh", "echo 2");
    let lines = [
        "class c hw --roster roster.csv --dry-run",
        "class c hw --roster roster.csv --out out --sandbox none",
        "class c hw --roster roster.csv --out out --sandbox none --choose 3=a.sh",
    ];
    assert_snapshot("class", &scene, &lines);
}

#[test]
fn regen_and_verify() {
    needs!("bash");
    let scene = Scene::new();
    scene.file("c/problem.toml", "solvers = ['solve.sh']\n").file("c/solve.sh", "read n; echo $n");
    scene.case("1", "1\n", "1\n").case("2", "2\n", "7\n").file("c/3.in", "3\n");
    scene.file("c/submissions/wrong_answer/one.sh", "echo 1");
    scene.file("c/submissions/wrong_answer/right.sh", "read n; echo $((n))");
    let lines = [
        "regen c --check --sandbox none",
        "regen c --force --sandbox none",
        "verify c --sandbox none",
    ];
    assert_snapshot("regen", &scene, &lines);
}
