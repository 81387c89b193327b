//! `grader regen`: no existing answer is ever lost.

use std::os::unix::fs::{PermissionsExt, symlink};

use crate::scene::{ROOT, Ran, Scene, eventually, needs, signal};
use crate::wording::{fates, said};

#[test]
fn the_bundled_answers_are_current() {
    let scene = Scene::new();
    scene
        .grader(&format!("regen '{ROOT}/problems/codetree-ladder' --check"))
        .exits(0)
        .prints_with(said!("fate", fate = "current"), &[]);
    scene.grader("regen codetree-ladder").refuses_with("problem-not-writable", &[]);
}

#[test]
fn missing_answers_are_filled_and_changed_ones_wait_for_force() {
    let scene = Scene::new();
    scene.case("1", "A B\n", "B A\n").case("2", "same\n", "same \r\n").file("c/3.in", "new\n");

    scene
        .grader("regen c --cmd cat --check")
        .exits(1)
        .prints_with(fates(&[(1, "stale"), (1, "current"), (1, "missing")]), &[]);
    assert_eq!(scene.list("c"), ["1.in", "1.out", "2.in", "2.out", "3.in"]);

    scene
        .grader("regen c --cmd cat")
        .exits(1)
        .prints("B A → A B")
        .prints_with("add-force", &["--force"]);
    assert_eq!([scene.read("c/1.out"), scene.read("c/3.out")], ["B A\n", "new\n"]);

    scene
        .grader("regen c --cmd cat --force")
        .exits(0)
        .prints("B A → A B")
        .prints_with(fates(&[(1, "replaced")]), &[]);
    assert_eq!([scene.read("c/1.out"), scene.read("c/2.out")], ["A B\n", "same \r\n"]);
    scene.grader("regen c --cmd cat --check").exits(0);
}

#[test]
fn solvers_must_agree() {
    let scene = Scene::new();
    scene.case("1", "a\n", "old\n").file("c/2.in", "a\n").file("c/3.in", "1\n");
    scene
        .grader("regen c --cmd cat --cmd 'tr a b' --force")
        .exits(1)
        .prints_with(said!("solvers-disagree", first = "cat", other = "tr a b"), &[]);
    assert_eq!(scene.read("c/1.out"), "old\n");
    assert_eq!(scene.list("c"), ["1.in", "1.out", "2.in", "3.in", "3.out"]);
}

#[test]
fn a_failed_solver_replaces_nothing() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene
        .case("1", "say 1 abort", "12")
        .case("2", "say 1 flush spin", "12")
        .case("3", "out 2000", "12");
    scene
        .grader("regen c --reference actor --force --time-limit 200ms --output-limit 1")
        .exits(1)
        .prints_with(fates(&[(3, "failed")]), &[]);
    assert_eq!(["c/1.out", "c/2.out", "c/3.out"].map(|name| scene.read(name)), ["12"; 3]);
}

#[test]
fn an_interrupt_replaces_nothing() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "say 1 flush create started spin", "12");
    let child = scene.start("regen c --cmd ./actor --force --time-limit 50");
    eventually("the solver runs", || scene.path("started").exists());
    signal(&child, rustix::process::Signal::INT);
    Ran::of(child).exits(130);
    assert_eq!(scene.read("c/1.out"), "12");
    assert_eq!(scene.list("c"), ["1.in", "1.out"]);
}

#[test]
fn a_write_that_fails_halfway_replaces_nothing() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "out 500", "12").file("c/2.in", "out 500");
    scene
        .shell("ulimit -f 64; $GRADER regen c --cmd ./actor --force")
        .exits(3)
        .prints_with(said!("could-not-write", path = "c/1.out"), &[]);
    assert_eq!(scene.read("c/1.out"), "12");
    assert_eq!(scene.list("c"), ["1.in", "1.out", "2.in"]);
}

#[test]
fn answers_keep_their_extension_and_mode_and_spare_link_targets() {
    let scene = Scene::new();
    scene.file("c/1.in", "1\n").file("c/1.ans", "0\n").file("c/2.in", "2\n").file("c/3.in", "3\n");
    std::fs::set_permissions(scene.path("c/1.ans"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("../shared", scene.file("shared", "0\n").path("c/3.ans")).unwrap();
    scene.grader("regen c --cmd cat --force").exits(0);
    assert_eq!(
        ["c/1.ans", "c/2.ans", "c/3.ans", "shared"].map(|name| scene.read(name)),
        ["1\n", "2\n", "3\n", "0\n"]
    );
    assert_eq!(scene.path("c/1.ans").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn an_answer_that_could_never_match_is_not_written() {
    let scene = Scene::new();
    scene.file("c/1.in", "").executable("bom", "#!/bin/sh\nprintf '\\357\\273\\2771'\n");
    scene.grader("regen c --reference bom").exits(3).prints_with("output-starts-with-bom", &[]);
    assert_eq!(scene.list("c"), ["1.in"]);
}

#[test]
fn a_solver_is_never_overwritten_as_an_answer() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.file("c/main.in", "say 1").shell("cp actor c/main.out; $GRADER regen c --reference c/main.out --force && cmp actor c/main.out").exits(0);
    scene
        .case("x", "", "echo 1")
        .grader("regen c --cmd 'sh c/x.out' --force")
        .refuses_with("solver-is-an-answer", &[]);
}

#[test]
fn empty_answers_are_questioned() {
    let scene = Scene::new();
    scene
        .file("c/1.in", "1")
        .grader("regen c --cmd true")
        .warns_with("solvers-printed-nothing", &[]);
    scene.grader("run c --cmd true").warns_with(said!("answers-all-empty", problem = "c"), &[]);
}
