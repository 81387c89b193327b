//! `--events`

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::scene::{Scene, needs, signal};

fn parse(stream: &str) -> Vec<Value> {
    stream.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn kinds(events: &[Value]) -> String {
    Vec::from_iter(events.iter().map(|event| event["event"].as_str().unwrap())).join(" ")
}

/// These fields of each event of a kind.
fn fields(events: &[Value], kind: &str, names: &[&str]) -> Value {
    let wanted = events.iter().filter(|event| event["event"] == kind);
    wanted.map(|event| Value::from_iter(names.iter().map(|name| event[name].clone()))).collect()
}

fn echoes() -> Scene {
    let scene = Scene::new();
    scene.case("1", "1\n", "1\n").case("2", "2\n", "2\n").file("one.sh", "echo 1");
    scene
}

#[test]
fn a_run_tells_each_step_and_keeps_stdout_to_its_events() {
    needs!("bash");
    let ran = echoes().grader("run c one.sh -j 1 --events -").exits(1);
    let mut events = parse(&ran.stdout);
    events.retain(|event| event["event"] != "warning");
    assert_eq!(
        kinds(&events),
        "started stage_started build_started build_finished stage_finished stage_started \
         case_started case_finished case_started case_finished stage_finished result finished"
    );
    assert_eq!(events[0], json!({"event": "started", "format": 1, "command": "run"}));
    let id = &events[2]["id"];
    assert_eq!(
        fields(&events, "case_finished", &["id", "submission", "case", "verdict", "code"]),
        json!([[id, "one.sh", "1", "AC", null], [id, "one.sh", "2", "WA", "output-differs"]])
    );
    let result = fields(&events, "result", &["id", "verdict", "score", "code"]);
    assert_eq!(result, json!([[id, "WA", 50, "output-differs"]]));
    assert_eq!(events[12]["exit_code"], 1);
    assert!(ran.stderr.contains("✗ WA"), "{}", ran.stderr);
}

#[test]
fn events_come_while_the_run_goes_on_and_an_interrupt_ends_them() {
    needs!("bash");
    let scene = echoes();
    let mut child =
        scene.file("slow.sh", "sleep 100").start("run c slow.sh --time-limit 60 --events -");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with(r#"{"event":"case_started""#)));
    signal(&child, rustix::process::Signal::INT);
    let rest = parse(&Vec::from_iter(lines).join("\n"));
    assert_eq!(rest.last(), Some(&json!({"event": "finished", "exit_code": 130})));
    assert!(!kinds(&rest).contains("result"));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_refusal_and_a_compile_error_carry_their_codes() {
    needs!("bash");
    let scene = echoes();
    scene.grader("run c nothing.py --events e").exits(2);
    let events = parse(&scene.read("e"));
    assert_eq!(kinds(&events), "started error finished");
    assert_eq!(events[1]["code"], "no-such-file");

    scene.file("bad.sh", "if \x1B[2J").grader("run c bad.sh --events e").exits(1).prints("✗ CE");
    let built = fields(&parse(&scene.read("e")), "build_finished", &["verdict", "code"]);
    assert_eq!(built, json!([["CE", "compile-error"]]));
}

#[test]
fn a_class_names_the_students_of_each_work_and_gives_every_grade() {
    needs!("bash");
    let scene = echoes();
    scene.file("hw/ann.sh", "cat").file("hw/bob/a.sh", "echo 1").file("hw/cy/a.sh", "echo 1");
    let class = |events: &str| {
        scene.grader(&format!("class c hw --out out --sandbox none --events {events}")).exits(0);
        parse(&scene.read(events))
    };
    let totals = json!([["ann", 100], ["bob", 50], ["cy", 50]]);
    let first = class("out/events.jsonl");
    let built = fields(&first, "build_started", &["students"]);
    assert!(built.as_array().unwrap().contains(&json!([["bob", "cy"]])), "{built}");
    assert_eq!(fields(&first, "case_finished", &[]).as_array().unwrap().len(), 4);
    assert_eq!(fields(&first, "grade", &["student", "total"]), totals);

    // Among the submissions, the stream is nobody's work.
    let again = class("hw/events.jsonl");
    assert!(!kinds(&again).contains("case_"));
    assert_eq!(fields(&again, "grade", &["student", "total"]), totals);
    let codes = fields(&again, "result", &["code"]);
    assert_eq!(codes, json!([[null], ["output-differs"], ["output-differs"]]));
}

#[test]
fn stress_gives_its_counterexample() {
    needs!("bash");
    let scene = Scene::new();
    scene.file("zero.sh", "echo 0");
    let ran = scene.grader("stress boj15684 zero.sh --seed 1 --save found --events -").exits(1);
    let events = parse(&ran.stdout);
    let found = events.iter().find(|event| event["event"] == "counterexample").unwrap();
    let saved = found["saved"].as_str().unwrap();
    assert_eq!(found["input"], scene.read(saved));
    assert_eq!(found["answer"], scene.read(&saved.replace(".in", ".out")));
    assert_eq!([&found["verdict"], &found["code"]], ["WA", "output-differs"]);
    let stages = fields(&events, "stage_finished", &["stage"]);
    assert_eq!(stages, json!([["building"], ["searching"], ["shrinking"]]));
}

#[test]
fn events_take_the_place_of_nothing_else() {
    let scene = echoes();
    scene.case("3", "", "").file("hw/ann.sh", "cat");
    for (line, code) in [
        ("run c one.sh --events one.sh", "events-would-overwrite"),
        ("run c one.sh --events c/1.in", "events-would-overwrite"),
        ("run c one.sh --events c/3.out", "events-would-overwrite"),
        ("run c one.sh --events /dev/fd/1 --report json", "events-and-report-on-stdout"),
        ("run c one.sh --events c", "events-unwritable"),
        ("run c one.sh --events r --report json=./r", "events-named-twice"),
        ("run c one.sh --events - --report json", "events-and-report-on-stdout"),
        ("class c hw --out out --events out/results.jsonl", "events-named-twice"),
    ] {
        scene.grader(line).refuses_with(code, &[]);
    }
    assert_eq!([scene.read("one.sh"), scene.read("c/1.in")], ["echo 1", "1\n"]);
    assert_eq!(scene.list(""), ["c", "hw", "one.sh", "tmp"]);
}

#[test]
fn a_full_disk_loses_the_events_and_not_the_results() {
    needs!("bash");
    let ran = echoes().grader("run c one.sh --events /dev/full").exits(3).prints("✗ WA");
    ran.warns_with("step-events", &[]);
}
