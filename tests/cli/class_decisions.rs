//! Choices that last, several downloads, and aliases.

use crate::class::{RIGHT, course, totals};
use crate::class_intake::{BAD, GOOD, zip};
use crate::class_policy::column;
use crate::scene::{Scene, needs};
use crate::wording::{assert_says, said};

/// The problems `a` and `b`, in the folder `p`.
fn two_problems() -> Scene {
    let scene = Scene::new();
    for problem in ["a", "b"] {
        scene.file(format!("p/{problem}/problem.toml"), "");
        scene
            .file(format!("p/{problem}/sample/1.in"), "1")
            .file(format!("p/{problem}/sample/1.out"), "1");
    }
    scene
}

#[test]
fn a_choice_lasts_until_it_is_replaced_or_taken_back() {
    needs!("bash");
    let scene = course();
    scene
        .file("hw/kim/one.sh", RIGHT)
        .file("hw/kim/two.sh", "echo 1")
        .file("hw/x.sh", RIGHT)
        .file("r.csv", "id\nkim\nlee\n");
    let grade = |flags: &str, code, expected: &str| {
        let ran = scene.grader(&format!("class c hw --roster r.csv --out out {flags}")).exits(code);
        assert_eq!(totals(&scene), expected, "{flags}");
        ran
    };
    grade("--choose kim=one.sh --assign x=lee", 0, "kim=100 lee=100");
    grade("", 0, "kim=100 lee=100")
        .warns_with("flags-remembered", &["--choose kim=one.sh", "--assign x=lee"]);
    grade("--dry-run --choose kim=two.sh", 0, "kim=100 lee=100").prints("x.sh");
    grade("--choose kim:c=two.sh", 0, "kim=33.33 lee=100");
    scene.file("hw/kim/new.sh", "cat");
    grade("", 0, "kim=33.33 lee=100")
        .warns_with(said!("choice-may-be-stale", students = "kim"), &[]);
    scene.shell("rm hw/kim/new.sh").exits(0);
    grade("--choose kim=", 1, "kim= lee=100");
    grade("--choose kim=one.sh --forget x", 1, "kim=100 lee=");
    scene.grader("report out --forget kim").refuses_with("forget-needs-downloads", &[]);
    scene.shell("rm hw/x.sh hw/kim/one.sh").exits(0);
    grade("", 0, "kim=33.33 lee=").warns_with(said!("remembered-choice-unused", id = "kim"), &[]);
    grade("--forget lee", 0, "kim=33.33 lee=").warns_with("nothing-to-forget", &[]);
}

#[test]
fn a_choice_for_one_problem_leaves_that_for_another() {
    needs!("bash");
    let scene = two_problems();
    for (name, text) in
        [("a/one", RIGHT), ("a/two", "echo 2"), ("b/three", RIGHT), ("b/four", "echo 3")]
    {
        scene.file(format!("hw/kim/{name}.sh"), text).file("hw/lee/a.sh", RIGHT);
    }
    scene.grader("class p hw --out out --choose kim=a/one.sh").exits(1);
    scene.grader("class p hw --out out --choose kim:b=three.sh").exits(0);
    assert_eq!(totals(&scene), "kim=200 lee=100");
    scene.grader("class p hw --out out --choose kim=a/two.sh").exits(0);
    assert_eq!(totals(&scene), "kim=100 lee=100");
}

#[test]
fn a_later_download_replaces_only_what_it_has() {
    needs!("bash");
    let scene = two_problems();
    let first = [
        ("ann_11_901_a.sh", GOOD),
        ("ann_11_902_b.sh", BAD),
        ("bo_12_903_a.sh", GOOD),
        ("cy_13_904_a.sh", GOOD),
        ("di_14_905_a.sh", GOOD),
    ];
    let late = [
        ("ann_LATE_11_911_b.sh", GOOD),
        ("cy_LATE_13_912_a.pdf", BAD),
        ("di_LATE_14_913_a.sh", BAD),
        ("ed_LATE_15_914_a.sh", GOOD),
    ];
    scene
        .file("hw.zip", zip(&first))
        .file("late.zip", zip(&late))
        .file("p.toml", "[late]\nflat = '10%'");
    scene.grader("class p hw.zip late.zip --out out --policy p.toml").exits(0);
    assert_eq!([column(&scene, "a"), column(&scene, "b")], ["100|100|100|0|90", "90||||"]);
    assert_says(
        column(&scene, "notes"),
        said!("from-download", used = "late.zip", other = "hw.zip"),
        &[],
    );
    assert_says(
        column(&scene, "notes"),
        said!("other-download-unreadable", other = "late.zip"),
        &[],
    );
    scene.grader("class p hw.zip late.zip --out out --choose 14=hw.zip/a.sh").exits(0);
    assert_eq!(totals(&scene), "11=190 12=100 13=100 14=100 15=90");
    scene
        .grader("class p late.zip --out out")
        .warns_with(said!("work-gone", students = "11, 12"), &[]);
}

#[test]
fn a_file_may_be_named_by_an_alias() {
    needs!("bash");
    let scene = two_problems();
    scene
        .file("p/a/problem.toml", "aliases = ['두 수의 합', 'add.sh']")
        .file("p/b/problem.toml", "aliases = ['hw1_2']");
    scene
        .file("hw/kim/두수의합.sh", RIGHT)
        .file("hw/kim/HW1_2.sh", "echo 2")
        .file("hw/lee/lee_Add.sh", RIGHT);
    scene.grader("class p hw --out out").exits(0);
    assert_eq!([column(&scene, "a"), column(&scene, "b")], ["100|100", "0|"]);
    scene
        .file("p/b/problem.toml", "aliases = ['ADD']")
        .grader("class p hw --out out")
        .refuses_with("alias-of-two", &[]);
}
