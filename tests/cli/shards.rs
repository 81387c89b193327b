//! `grader class --shard`, and `grader report` as the merge.

use crate::class::{CLASS, RIGHT, course};
use crate::scene::{Scene, needs};
use crate::wording::{Any, Said, assert_says, joined, said};

/// Twelve students of every kind, graded on one machine into `whole`. `prelude` starts each script.
pub fn graded_class(prelude: &str) -> Scene {
    let scene = course();
    let mut roster = "id,name\n".to_owned();
    for student in 1..=12 {
        roster += &format!("{student:03},학생 {student}\n");
        match student % 6 {
            0 => &scene,
            1 => scene.file(format!("hw/{student:03}.c"), "oops"),
            2 => scene
                .file(format!("hw/{student:03}.sh"), format!("{prelude}\necho {}", student % 4)),
            3 => scene.file(
                format!("hw/{student:03}.sh"),
                format!("{prelude}\nread n; echo $n; [ $n != 2 ]"),
            ),
            _ => {
                scene.file(format!("hw/{student:03}.sh"), format!("{prelude}\n{RIGHT} # {student}"))
            }
        };
    }
    scene.file("roster.csv", roster).grader(&grade("--out whole")).exits(0);
    scene
}

pub fn grade(flags: &str) -> String {
    format!("{CLASS} hw --roster roster.csv {flags}")
}

#[track_caller]
pub fn assert_as_whole(scene: &Scene, folder: &str) {
    assert_eq!(scene.read(&format!("{folder}/gradebook.csv")), scene.read("whole/gradebook.csv"));
    assert_eq!(scene.list(&format!("{folder}/feedback")), scene.list("whole/feedback"));
}

fn sharded() -> Scene {
    let scene = graded_class("");
    for index in 1..=3 {
        scene.grader(&grade(&format!("--shard {index}/3 --out s{index}"))).exits(0);
    }
    scene
}

fn members(scene: &Scene, shard: &str) -> String {
    let report = scene.grader(&grade(&format!("--shard {shard} --out probe --report json"))).json();
    report["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| result["submission"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn merged_shards_give_the_gradebook_of_one_machine_in_any_order_and_with_duplicates() {
    let scene = sharded();
    assert_eq!(scene.list("s1"), ["results.jsonl"]);
    scene.shell("cp -r s2 copy").exits(0);
    for (folders, out) in
        [("s1 s2 s3", "a"), ("s3 copy s1 s2 s1", "b"), ("s1 s2 s3 a", "a"), ("a", "c2")]
    {
        assert_eq!(scene.grader(&format!("report {folders} --out {out}")).exits(0).stderr, "");
        assert_as_whole(&scene, out);
    }
    scene.grader(&grade("--out a")).exits(0).prints_with(said!("judged-now", cases = 0), &[]);
    scene.grader("report s1 s2 s3").refuses_with("merge-needs-out", &["--out"]);
}

#[test]
fn a_students_shard_is_fixed_by_the_id_alone() {
    let scene = graded_class("");
    let shares = ["1/3", "2/3", "3/3"].map(|shard| members(&scene, shard));
    assert_eq!(shares, ["003 005 010 011", "004 007 009", "001 002 006 008 012"]);
    scene.file("hw/000.sh", RIGHT).file("roster.csv", scene.read("roster.csv") + "000,late\n");
    assert_eq!(
        ["1/3", "2/3", "3/3"].map(|shard| members(&scene, shard).replace("000 ", "")),
        shares
    );
    // All three went into one folder, which is then a whole.
    scene.grader("report probe").exits(0).prints_with(said!("students-from", students = 13), &[]);
}

#[test]
fn a_missing_unfinished_or_foreign_shard_is_refused_by_name() {
    let scene = sharded();
    scene.grader("report s1 s3 s3 --out m").refuses_with(said!("shard-missing", one = "2/3"), &[]);
    scene.grader("report s2").refuses_with(said!("shards-missing", missing = "1/3, 3/3"), &[]);
    scene.grader("report s1 s2 nope --out m").refuses(&["nope/results.jsonl"]);
    scene.shell("mkdir cut; head -n 4 s2/results.jsonl > cut/results.jsonl").exits(0);
    scene
        .grader("report s1 cut s3 --out m")
        .refuses_with(said!("shard-unfinished", shard = "2/3", folder = "cut"), &[]);

    let with_odd_second = |flags: &str, fault: Said| {
        scene.shell("rm -rf odd").exits(0);
        scene.grader(&grade(&format!("--out odd {flags}")));
        scene.grader("report s1 odd s3 --out m").refuses_with(fault, &[]);
    };
    with_odd_second("--shard 2/2", said!("shards-of-two-splits", folder = "odd", shard = "2/2"));
    let differs = |usual: Said, difference: Said| {
        let odd = said!("folder-of-shard", folder = "odd", shard = "2/3");
        said!("shards-differ", odd = odd, usual = usual, difference = difference)
    };
    with_odd_second(
        "--shard 2/3 --time-limit 3",
        differs(joined!["s1", Any], said!("differ-in-limits", one = joined![Any, "3 s", Any])),
    );
    scene.file("hw/004.sh", "echo");
    with_odd_second(
        "--shard 2/3",
        differs(joined![Any], said!("differ-in-submissions", id = "004")),
    );
    scene.file("c/secret/2.out", "9");
    with_odd_second(
        "--shard 2/3",
        differs(joined![Any], said!("differ-in-case", problem = "c", case = "secret/2")),
    );
    assert!(!scene.path("m").exists());
    for shard in ["0/3", "4/3", "3", "1/0", "1/99999"] {
        scene.grader(&grade(&format!("--shard {shard} --out m"))).refuses_with("bad-shard", &[]);
    }
}

#[test]
fn machines_that_differ_and_duplicates_that_disagree_get_a_warning() {
    let scene = sharded();
    scene.shell(r#"sed -i -E 's/"cpu":"[^"]*"/"cpu":"Z80"/; s/"sandbox":"[a-z]*"/"sandbox":"other"/; s/"toolchain":"[^"]*"/"toolchain":"v0"/' s2/results.jsonl
        mkdir twin; sed 's/"verdict":"AC"/"verdict":"TLE"/' s1/results.jsonl > twin/results.jsonl"#).exits(0);
    let ran = scene.grader("report twin s1 s2 s3 --out m").exits(0);
    ran.warns_with(said!("judged-unlike", what = said!("cpu")), &[])
        .warns_with(said!("value-on-host", value = "Z80"), &[])
        .warns_with(said!("judged-unlike", what = said!("sandbox-level")), &[])
        .warns_with(said!("judged-unlike", what = said!("compiler-of", language = "Shell")), &[])
        .warns_with("verdicts-disputed", &[]);
    assert_says(scene.read("m/report.html"), said!("judged-unlike", what = said!("cpu")), &[]);
    assert_as_whole(&scene, "m");
}

#[test]
fn the_manuals_recipe_for_gnu_parallel_works() {
    needs!("parallel");
    let scene = graded_class("");
    let command = grade("--shard {}/4 --out shards/{} -q");
    scene
        .shell(&format!(
            "parallel $GRADER {command} ::: 1 2 3 4 && $GRADER report shards/* --out grades"
        ))
        .exits(0);
    assert_as_whole(&scene, "grades");
}

#[test]
fn old_shards_never_replace_newer_grades_and_a_merge_lists_what_moved() {
    let scene = sharded();
    scene.grader("report s1 s2 s3 --out m").exits(0);
    scene.file("hw/004.sh", "echo 1").grader(&grade("--out m")).exits(0).prints("004: 100 → 33.33");
    let newer = scene.read("m/gradebook.csv");
    scene.grader("report s1 s2 s3 --out m").refuses_with("out-is-newer", &[]);
    assert_eq!(scene.read("m/gradebook.csv"), newer);
    scene.grader(&grade("--out other")).exits(0);
    scene.grader("report s1 s2 s3 --out other").exits(0).prints("004: 33.33 → 100");
}

#[test]
fn a_folder_may_be_both_a_shard_and_a_whole() {
    let scene = sharded();
    for _ in 0..2 {
        scene.grader("report s1 s2 s3 --out s1").exits(0);
        assert_as_whole(&scene, "s1");
    }
    scene.grader(&grade("--shard 1/3 --out whole")).exits(0);
    scene.grader("report whole").exits(0).prints_with(said!("students-from", students = 12), &[]);
    scene
        .grader(&grade("--shard 1/3 --out hw/shards/1"))
        .refuses_with("shard-among-submissions", &[]);
}
