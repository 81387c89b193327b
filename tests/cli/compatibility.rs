//! What `docs/stability.md` promises. The samples in `tests/stored` were written by a release: add
//! to them, and never change them.

use serde_json::Value;

use crate::class::{sheet, totals};
use crate::scene::{ROOT, Scene, needs};
use crate::wording::{fates, pattern, said};

fn stored() -> Scene {
    let scene = Scene::new();
    scene.shell(&format!("cp -r '{ROOT}/tests/stored/format-1/.' .")).exits(0);
    scene
}

/// Every field of `old` is in `new`, with its value, but for those that vary or are for people.
fn keeps(old: &Value, new: &Value, place: &str) {
    const VARYING: [&str; 9] = [
        "cpu_ms",
        "wall_ms",
        "memory_kib",
        "message",
        "hint",
        "sandbox",
        "toolchain",
        "compiler_output",
        "rerun",
    ];
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old {
                let now = new.get(key).unwrap_or_else(|| panic!("{place}.{key} is gone"));
                if !VARYING.contains(&key.as_str()) {
                    keeps(value, now, &format!("{place}.{key}"));
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| keeps(old, new, place));
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn each_command_keeps_its_flags_and_their_values() {
    let scene = Scene::new();
    for line in include_str!("../stored/flags.txt").lines() {
        let (command, words) = line.split_once(' ').unwrap();
        let help = scene.grader(&format!("{command} --help")).exits(0).stdout;
        let known: Vec<_> = help.split([' ', '\n', ',', ';', ']']).collect();
        for word in words.split(' ') {
            assert!(known.contains(&word), "`grader {command}` has lost {word}");
        }
    }
}

#[test]
fn a_stored_log_still_gives_its_gradebook() {
    let scene = Scene::new();
    scene
        .file("out/results.jsonl", include_str!("../stored/results-1.jsonl"))
        .grader("report out")
        .exits(0);
    assert_eq!(totals(&scene), "001=30 002=10 003=0 004=");
}

#[test]
fn a_stored_problem_is_current_and_its_seeds_give_the_same_cases() {
    needs!("bash");
    let scene = stored();
    scene.grader("regen problem --check").exits(0).prints_with(fates(&[(4, "current")]), &[]);
    scene.shell("mv problem/cases old; mkdir problem/cases; cp -r old/sample problem/cases; $GRADER regen problem && diff -r old problem/cases").exits(0);
}

#[test]
fn a_stored_class_is_not_judged_again_and_gives_the_same_reports() {
    needs!("bash");
    let scene = stored();
    let gradebook = scene.read("gradebook.csv");
    scene
        .grader("report shard-1 shard-2 --out merged --report json=r.json --report csv=r.csv")
        .exits(0);
    assert_eq!(scene.read("merged/gradebook.csv"), gradebook);
    let json = |name: &str| serde_json::from_str::<Value>(&scene.read(name)).unwrap();
    keeps(&json("report.json"), &json("r.json"), "");
    let (old, new) = (scene.read("report.csv"), scene.read("r.csv"));
    assert_eq!(old.lines().count(), new.lines().count());
    assert!(old.lines().zip(new.lines()).all(|(old, new)| new.starts_with(old)), "{new}");

    let ran = scene.grader("class problem hw --roster roster.csv --out merged").exits(0);
    assert!(pattern(said!("judged-now", cases = 0)).is_match(&ran.stdout));
    assert_eq!(scene.read("merged/gradebook.csv"), gradebook);
}

/// The log in `class-1` has a student for each kind of source whose key a change could move.
#[test]
fn a_stored_class_in_every_language_is_not_judged_again() {
    let scene = Scene::new();
    scene.shell(&format!("cp -r '{ROOT}/tests/stored/class-1/.' .; cp -r out old")).exits(0);
    scene
        .grader("class problems canvas.zip --roster roster.csv --choose 116=one.py --out out")
        .exits(1)
        .prints_with(said!("judged-now", cases = 0), &[]);
    assert_eq!(scene.read("out/canvas-upload.csv"), scene.read("old/canvas-upload.csv"));
    let mut gradebook = sheet(&scene, "out/gradebook.csv");
    assert_eq!(gradebook[0].last().unwrap(), "student_number");
    gradebook.iter_mut().for_each(|row| drop(row.pop()));
    assert_eq!(gradebook, sheet(&scene, "old/gradebook.csv"));
    assert!(scene.read("out/results.jsonl").starts_with(&scene.read("old/results.jsonl")));
}

#[test]
fn a_newer_log_is_refused_and_left_alone() {
    let scene = stored();
    scene.file("out/results.jsonl", "{\"format\":2}\n");
    for command in ["report out", "class problem hw --out out"] {
        scene.grader(command).refuses_with("format-too-new", &[]);
    }
    assert_eq!(scene.read("out/results.jsonl"), "{\"format\":2}\n");
}

#[test]
fn a_language_that_is_newly_built_in_disturbs_no_older_setting_or_folder() {
    needs!("bash");
    let scene = Scene::new();
    scene.case("1", "", "1").file("a.cs", "echo 1");
    let own = "[csharp]\nextensions = ['cs']\nrun = 'bash {main}'";
    assert_eq!(scene.file("config/grader/languages.toml", own).verdicts("c a.cs"), "AC");
    needs!("python3");
    scene.file("project/solve.py", "print(1)").file("project/make_cases.rb", "puts 2");
    assert_eq!(scene.verdicts("c project"), "AC");
    scene.file("hw/a/a.py", "print(1)").file("hw/a/gen.rb", "puts 2");
    scene.file("hw/b/b.py", "__import__('my-lib')").file("hw/b/my-lib.py", "print(1)");
    scene.grader("class c hw --out out").exits(0);
    assert_eq!(totals(&scene), "a=100 b=100");
}

#[test]
fn each_event_keeps_its_fields() {
    needs!("bash");
    let scene = Scene::new();
    scene.file("sum/1.in", "1 2\n").file("sum/1.out", "3\n").file("four.sh", "echo 4");
    let stream = scene.grader("run sum four.sh --events -").exits(1).stdout;
    let parse = |line| serde_json::from_str::<Value>(line).unwrap();
    let mut now = stream.lines().map(parse);
    for mut old in include_str!("../stored/events-1.jsonl").lines().map(parse) {
        let new = now.find(|new| new["event"] == old["event"]).unwrap();
        old.get_mut("id").into_iter().for_each(|id| *id = new["id"].as_u64().unwrap().into());
        keeps(&old, &new, "");
    }
}

#[test]
fn stored_decisions_sources_and_counterexamples_give_the_same_reports() {
    needs!("bash");
    let scene = Scene::new();
    scene.shell(&format!("cp -r '{ROOT}/tests/stored/decisions-1/.' .")).exits(0);
    for command in [
        "report out",
        "class problem hw --roster roster.csv --out out",
        "report out --forget policy --policy policy.toml --adjust adjust.csv",
    ] {
        scene.grader(command).exits(0);
        assert_eq!(scene.read("out/gradebook.csv"), scene.read("gradebook.csv"));
        assert!(scene.read("out/feedback/1002.html").contains("\n-1 -1\n"));
        assert!(scene.path("out/similarity.html").exists());
    }
}

#[test]
fn a_setters_stored_problem_reports_and_a_received_problem_are_still_what_they_were() {
    needs!("python3");
    let scene = Scene::new();
    scene.shell(&format!("cp -r '{ROOT}/tests/stored/setter-1/.' .")).exits(0);
    scene.grader("verify problem").exits(0).prints("40/100");
    let received = scene.result("received/A-Sum problem/sum.py");
    assert!(received["verdict"] == "AC" && received["time_limit_ms"] == 1500.0, "{received}");

    let old = |name: &str, varying: &str| {
        let mut report = serde_json::from_str::<Value>(&scene.read(name)).unwrap();
        report.as_object_mut().unwrap().remove(varying).unwrap();
        report
    };
    let harden = "harden problem --against hw --case sample --seed 1 --for 3s --report json";
    let new = scene.grader(harden).exits(1).json();
    keeps(&old("harden.json", "inputs"), &new, "");
    let similar = scene.grader("similar hw --report json").json();
    keeps(&old("similar.json", "pairs"), &similar, "");
    let pair = &similar["pairs"][0];
    assert!(
        new["inputs"].is_u64()
            && pair["a"] == "1001"
            && pair["b"] == "1002"
            && pair["similarity"].is_f64()
    );
}
