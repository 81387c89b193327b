//! The bundled problems and the built-in solvers.

use crate::scene::{ROOT, Scene, column};
use crate::wording::{Said, said};

#[test]
fn every_solver_passes_every_case() {
    let report = Scene::new()
        .grader(&format!("run '{ROOT}/problems' --time-scale 20 --report json"))
        .exits(0)
        .json();
    let results = report["results"].as_array().unwrap();
    assert_eq!(results.len(), 5);
    assert!(results.iter().all(|result| result["verdict"] == "AC" && result["score"] == 100));
}

#[test]
fn an_id_gives_the_same_cases_as_the_folder() {
    let scene = Scene::new();
    for (id, solver) in [("boj15684", "rigging-cycles"), ("codetree-ladder", "reduce-inversions")] {
        let embedded = scene.result(&format!("{id} builtin:{solver}"));
        let on_disk = scene.result(&format!("'{ROOT}/problems/{id}' builtin:{solver}"));
        assert_eq!(embedded["verdict"], "AC");
        assert_eq!(column(&embedded, "name"), column(&on_disk, "name"));
        assert_eq!(embedded["time_limit_ms"], on_disk["time_limit_ms"]);
    }
}

#[test]
fn an_existing_path_beats_an_id() {
    let scene = Scene::new();
    scene.file("boj15684/mine.in", "1\n").file("boj15684/mine.out", "1\n");
    assert_eq!(column(&scene.result("boj15684 --cmd cat"), "name"), ["mine"]);
}

#[test]
fn list_shows_problems_and_solvers() {
    let scene = Scene::new();
    scene
        .grader("list")
        .exits(0)
        .prints("사다리 조작")
        .prints("builtin:reduce-subsets")
        .prints("1 s, 128 MiB");
    assert_eq!(scene.grader("list -q").stdout, "boj15684\ncodetree-ladder\n");
}

#[test]
fn solve_reads_stdin_in_any_layout() {
    let scene = Scene::new();
    scene.file("a", "\u{FEFF}2 1 3\r\n\r\n 1  1").file("b", "4 6 1 1 1 3 2 2 2 4 3 3 3 5");
    assert_eq!(scene.shell("$GRADER solve rigging-deepening <a").exits(0).stdout, "1\n");
    assert_eq!(scene.shell("$GRADER solve builtin:reduce-subsets <b").exits(0).stdout, "4\n");
}

#[test]
fn solve_names_the_line_and_the_fault() {
    let scene = Scene::new();
    let table: [(&str, &[u8], Said); 11] = [
        (
            "rigging-cycles",
            b"",
            said!("on-line", line = 1, fault = said!("input-ends-early", name = "N")),
        ),
        (
            "rigging-cycles",
            b"11 0 1",
            said!("number-out-of-range", name = "N", least = 2, most = 10, found = "\"11\""),
        ),
        ("rigging-cycles", b"2 2 1\n", said!("too-many-rungs", slots = 1)),
        (
            "rigging-cycles",
            b"3 2 3\n1 1\n",
            said!(
                "on-line",
                line = 2,
                fault = said!("input-ends-early", name = said!("rigging-rung-row"))
            ),
        ),
        (
            "rigging-backtrack",
            b"3 2 3\n1 1\n1 2\n",
            said!("on-line", line = 3, fault = said!("rungs-touch")),
        ),
        (
            "rigging-deepening",
            b"3 2 3\n1 1\n1 1\n",
            said!("on-line", line = 3, fault = said!("rung-twice")),
        ),
        ("rigging-cycles", b"3 1 3\n1 3\n", said!("number-out-of-range", least = 1, most = 2)),
        (
            "rigging-cycles",
            b"3 0 3\n1 1\n",
            said!("on-line", line = 2, fault = said!("input-goes-on", token = "\"1\"")),
        ),
        (
            "rigging-cycles",
            b"99999999999999999999999 \xFF",
            said!("number-out-of-range", name = "N"),
        ),
        (
            "reduce-subsets",
            b"2 1\n\xFF\x1B 1\n",
            said!("number-out-of-range", found = r#""\xFF\x1B""#),
        ),
        (
            "reduce-inversions",
            b"2 1\n1 -1\n",
            said!("number-out-of-range", name = said!("reduce-rung-height"), least = 1, most = 15),
        ),
    ];
    for (solver, input, fault) in table {
        scene
            .file("in", input)
            .shell(&format!("$GRADER solve {solver} <in"))
            .refuses_with(fault, &[]);
    }
    scene
        .shell("$GRADER solve rigging-cycles </dev/zero")
        .refuses_with(said!("stdin-too-large", most = "1 MiB"), &[]);
    scene
        .grader("solve rigging-cycle")
        .refuses_with(said!("no-such-solver", near = "rigging-cycles"), &[]);
}
