//! Recipes and validators in `regen`; `verify`; and `new`.

use crate::scene::{Scene, needs};
use crate::wording::{Said, fates, joined, literal, said};

fn manifest(scene: &Scene, recipes: &str) {
    scene.file(
        "p/problem.toml",
        format!("cases = 'data'\nsolvers = ['solve.sh']\nvalidator = 'valid.sh'\n{recipes}"),
    );
}

fn recipe(name: &str, arguments: &str, count: usize) -> String {
    format!("[[generate]]\nname = '{name}'\nrun = 'gen.sh {arguments}'\ncount = {count}\n")
}

/// An input is one line with no `x` in it, and the answer is its length.
fn problem() -> Scene {
    let scene = Scene::new();
    scene.file("p/gen.sh", "echo $*").file("p/solve.sh", "read line; echo ${#line}");
    scene.file("p/valid.sh", "! grep -q x || { echo line 1 has an x >&2; exit 1; }");
    manifest(&scene, &recipe("secret/a", "{seed} {size}", 2));
    scene
}

#[test]
fn a_case_keeps_its_seed_whatever_else_is_added() {
    needs!("bash");
    let scene = problem();
    scene.grader("run p").refuses_with("recipes-not-run", &["secret/a-01", "grader regen"]);
    scene.grader("regen p --check").exits(1).prints_with(fates(&[(2, "missing")]), &[]);
    assert_eq!(scene.list("p"), ["gen.sh", "problem.toml", "solve.sh", "valid.sh"]);
    scene.grader("regen p").exits(0).prints_with(fates(&[(2, "generated")]), &[]);
    // Users keep cases made from these seeds.
    assert_eq!(scene.read("p/data/secret/a-01.in"), "1880653038 100\n");
    manifest(&scene, &(recipe("before", "{seed}", 1) + &recipe("secret/a", "{seed} {size}", 120)));
    scene
        .grader("regen p --case 'a-0[1-3]' --case a-100")
        .exits(0)
        .prints_with(fates(&[(2, "current"), (2, "generated")]), &[]);
}

#[test]
fn a_changed_input_is_shown_and_waits_for_force() {
    needs!("bash");
    let scene = problem();
    scene.grader("regen p").exits(0);
    let before = scene.read("p/data/secret/a-01.in");
    scene
        .shell("sed -i 's/$/\\r/' p/data/secret/* p/data/generated.lock; $GRADER regen p --check")
        .exits(0);

    scene
        .file("p/gen.sh", "echo $1")
        .grader("regen p")
        .exits(1)
        .prints_with("input-changed", &[])
        .prints(" 100 → ");
    assert_eq!(scene.read("p/data/secret/a-01.in").trim(), before.trim());
    scene.file("p/solve.sh", "exit 1").grader("regen p --force").exits(1);
    assert_eq!(scene.read("p/data/secret/a-01.in").trim(), before.trim());
    scene
        .file("p/solve.sh", "read line; echo ${#line}")
        .grader("regen p --force")
        .exits(0)
        .prints_with(fates(&[(2, "replaced")]), &[]);
    scene.grader("run p").exits(0);
}

#[test]
fn a_written_case_is_never_overwritten_or_removed() {
    needs!("bash");
    let scene = problem();
    scene.file("p/data/secret/a-02.in", "mine\n").file("p/data/secret/a-02.out", "4\n");
    scene.grader("regen p --force").exits(1).prints_with("name-taken", &[]);
    assert_eq!(scene.read("p/data/secret/a-02.in"), "mine\n");

    scene
        .file("p/data/secret/a-01.in", "edited\n")
        .grader("regen p --force")
        .prints_with("input-edited", &[]);
    assert_eq!(scene.read("p/data/secret/a-01.in.edited~"), "edited\n");

    manifest(&scene, "");
    scene
        .grader("regen p --force")
        .exits(0)
        .warns_with(said!("recipe-gone", cases = "secret/a-01"), &[]);
    scene
        .grader("regen p/data --reference p/solve.sh --force")
        .exits(0)
        .prints_with(fates(&[(2, "current")]), &[]);
}

#[test]
fn an_invalid_input_gets_no_file_and_no_answer() {
    needs!("bash");
    let scene = problem();
    manifest(&scene, &recipe("bad", "x", 1));
    scene
        .file("p/data/written.in", "xyz")
        .grader("regen p")
        .exits(1)
        .prints("written: line 1 has an x")
        .prints_with(fates(&[(2, "invalid")]), &[]);
    assert_eq!(scene.list("p/data"), ["written.in"]);
}

#[test]
fn a_faulty_recipe_is_refused() {
    let scene = problem();
    for (recipes, fault) in [
        (recipe("../up", "", 1), said!("recipe-bad-name")),
        (recipe("a", "", 2), said!("recipe-without-seed")),
        (recipe("a", "{sead}", 1), said!("recipe-bad-placeholder")),
        (recipe("a", "{seed}", 0), said!("recipe-bad-count")),
        (recipe("a", "", 1) + &recipe("a", "b", 1), said!("recipes-clash", case = "a-01")),
        ("[[generate]]\nname = 'a'\nrun = 'gone.py'".into(), said!("no-such-file").at("gone.py")),
        (
            "[[generate]]\nname = 'a'\nrun = 'builtin:rigging --shap x'".into(),
            said!("bad-generator-option", flag = "--shap"),
        ),
        ("[[generate]]\nname = 'a'".into(), literal("missing field `run`")),
    ] {
        manifest(&scene, &recipes);
        scene.grader("regen p").refuses_with(fault, &["p/problem.toml"]);
    }
}

#[test]
fn verify_finds_each_kind_of_fault() {
    needs!("bash");
    let fault = |file: &str, content: &str, code: i32, said: Said| {
        let scene = problem();
        scene
            .file("p/data/one.in", "a\n")
            .file("p/submissions/wrong_answer/zero.sh", "echo 0")
            .grader("regen p")
            .exits(0);
        scene
            .file(format!("p/{file}"), content)
            .grader("verify p --time-limit 1")
            .exits(code)
            .prints_with(said, &[]);
    };
    fault(
        "notes.txt",
        "",
        0,
        joined![
            said!("caught-on", result = "wrong_answer/zero.sh  WA", amount = 3),
            ": one, secret/a-01"
        ],
    );
    fault("data/one.in", "x\n", 1, literal("one: line 1 has an x"));
    fault("data/one.out", "7\n", 1, literal("7   → 1"));
    fault("gen.sh", "echo $1 $RANDOM $(date +%N)", 1, said!("not-deterministic"));
    fault(
        "submissions/accepted/a.sh",
        "echo 1",
        1,
        said!("other-verdict", verdict = "WA", wanted = "AC"),
    );
    fault(
        "submissions/accepted/a.sh",
        "if",
        1,
        said!("other-verdict", verdict = "CE", wanted = "AC"),
    );
    fault("submissions/wrong_answer/b.sh", "read line; echo ${#line}", 1, said!("not-caught"));
    fault(
        "submissions/wrong_answer/b.sh",
        "exit 1",
        1,
        said!("other-verdict", verdict = "RE", wanted = "WA"),
    );
    fault(
        "submissions/wrong_answer/b.sh",
        "read line; echo $((${#line} > 1 ? ${#line} : 0))",
        0,
        said!("caught-once", case = "one"),
    );
    fault("submissions/time_limit_exceeded/t.sh", "while :; do :; done", 0, literal("t.sh  TLE"));
    fault("data/twin.in", "a\r\n", 1, said!("duplicate-inputs", twins = "twin = one"));
}

#[test]
fn a_new_problem_passes_verify_at_once() {
    needs!("python3");
    let scene = Scene::new();
    scene.grader("new '새 문제'").exits(0);
    scene
        .grader("verify '새 문제'")
        .exits(0)
        .prints_with(said!("time-limit-suggested", margin = 3), &[])
        .prints_with(joined![said!("problem-sound", id = "새 문제", warnings = ""), "\n"], &[]);
    scene
        .grader(
            "stress '새 문제' '새 문제/submissions/wrong_answer/allows_empty.py' --shrink-for 100",
        )
        .exits(1)
        .prints_with(joined![said!("heading-input"), "\n1\n-1\n"], &[]);
    scene
        .file("새 문제/solution.py", "mine")
        .grader("new '새 문제'")
        .refuses_with("folder-not-empty", &[]);
    assert_eq!(scene.read("새 문제/solution.py"), "mine");
}

#[test]
fn a_bundled_problem_verifies_by_its_id() {
    needs!("g++", "javac", "python3");
    let scene = Scene::new();
    scene
        .grader("verify codetree-ladder --time-scale 5")
        .exits(0)
        .prints_with(said!("solvers-agree", solvers = 2), &[])
        .prints("wrong_answer/unsorted.cpp");
    assert!(scene.list("tmp").is_empty());
}
