//! Case folders in the namings that contests use.

use crate::scene::{Scene, column};
use crate::wording::{Any, joined, said};

/// A folder `c` of pairs like `input answer`, which `cat.sh` passes only if they are paired rightly.
fn folder(pairs: &[&str]) -> Scene {
    let scene = Scene::new();
    scene
        .file("cat.sh", "cat")
        .file("c/README.txt", "")
        .file("c/check-in.txt", "")
        .file("c/Makefile.am", "");
    for (pair, number) in pairs.iter().zip(1..) {
        for name in pair.split(' ') {
            scene.file(format!("c/{name}"), format!("{number}\n"));
        }
    }
    scene
}

#[test]
fn every_naming_is_paired_and_named() {
    let table: [(&[&str], &str); 17] = [
        (
            &["in/10.txt out/10.txt", "in/2.txt out/2.txt", "in/all_in.txt out/all_in.txt"],
            "2 10 all_in",
        ),
        (&["A/in/small A/out/small"], "A/small"),
        (&["I.1 O.1", "I.2 O.2"], "1 2"),
        (&["test_input.txt test_output.txt"], "test"),
        (
            &["t.in.1a t.out.1a", "t.in.1b t.out.1b", "t.dummy.in.1 t.dummy.out.1"],
            "t.1a t.1b t.dummy.1",
        ),
        (&["t.in1 t.ou1", "t.in2 t.ou2"], "t.1 t.2"),
        (&["input/input0.txt output/output0.txt", "input/input1.txt output/output1.txt"], "0 1"),
        (&["in/max_00.in out/max_00.out"], "max_00"),
        (&["tests/01 tests/01.a", "tests/100 tests/100.a"], "tests/01 tests/100"),
        (&["01.in.txt 01.out.txt", "02.in.txt 02.out"], "01 02"),
        (&["INPUT.TXT OUTPUT.TXT"], "input"),
        (&["sample_input.txt sample_output.txt", "input.txt output.txt"], "input sample"),
        (&["in1 out1", "in2 out2"], "1 2"),
        (&["t.1.in t.1.out"], "t.1"),
        (
            &["test_1/input.txt test_1/output.txt", "test_2/input.txt test_2/output.txt"],
            "test_1 test_2",
        ),
        (&["예제/input_1.txt 예제/answer_1.txt"], "예제/1"),
        (&["testcases/01.in testcases/01.out tests/01 tests/01.a"], "testcases/01"),
    ];
    for (pairs, names) in table {
        let ran = folder(pairs).grader("run c cat.sh --report json").exits(0);
        assert_eq!(
            (column(&ran.json()["results"][0], "name").join(" "), ran.stderr.as_str()),
            (names.to_owned(), "")
        );
    }
}

#[test]
fn an_input_with_no_answer_is_never_passed_over_and_regen_writes_it_in_the_same_naming() {
    for (pair, input, answer) in [
        ("in/a.txt out/a.txt", "in/b.txt", "out/b.txt"),
        ("t.in.1a t.out.1a", "t.in.2b", "t.out.2b"),
        ("tests/01 tests/01.a", "tests/02", "tests/02.a"),
        ("INPUT1.TXT OUTPUT1.TXT", "INPUT2.TXT", "OUTPUT2.TXT"),
        ("in/1.in out/1.out", "in/2.in", "out/2.out"),
        ("1.in.txt 1.out.txt", "2.in.txt", "2.out.txt"),
        ("notes.md", "input/input0.txt", "output/output0.txt"),
    ] {
        let scene = folder(&[pair, input]);
        scene.grader("run c cat.sh").refuses_with("no-answer", &[input]);
        scene.grader("regen c --reference cat.sh").exits(0);
        assert_eq!(scene.read(&format!("c/{answer}")), "2\n");
    }
}

#[test]
fn an_ambiguous_folder_gets_the_cause() {
    folder(&["input1.txt output1.txt expected1.txt"])
        .grader("run c cat.sh")
        .refuses_with("two-answers", &["output1.txt", "expected1.txt"]);
    folder(&["in1 input1 out1"]).grader("run c cat.sh").refuses_with("answer-shared", &[]);
    folder(&["1.in 1.out 1.out.txt"]).grader("run c cat.sh").refuses_with("same-file-twice", &[]);
    folder(&["a/1.in a/1.out tests/01", "tests/01.a"])
        .grader("run c cat.sh")
        .refuses_with("answers-differ", &["tests/01.a", "a/1.out"]);
    folder(&["1.in 1.out", "in1 out1"])
        .grader("run c cat.sh")
        .exits(0)
        .prints("2/2")
        .warns_with("several-namings", &[]);
    folder(&["1.in 1.out", "input.txt output.txt"])
        .grader("run c cat.sh")
        .exits(0)
        .prints("1/1")
        .warns_with(said!("naming-left-out", naming = joined![Any, "input.txt"]), &[]);
}
