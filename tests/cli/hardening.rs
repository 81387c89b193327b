//! `grader harden`

use serde_json::Value;

use crate::scene::{Scene, needs};
use crate::wording::said;

const CPP: &str = "#include <cstdio>\nint main() {\n    int n;\n    long long sum = 0, x;\n    scanf(\"%d\", &n);\n\
    for (int i = 0; i < n; i++) {\n        scanf(\"%lld\", &x);\n        if (x > 0) sum += x;\n    }\n    printf(\"%lld\\n\", sum);\n}\n";
const PYTHON: &str = "input()\ntotal = 0\nfor x in map(int, input().split()):\n    if x > 0:\n        total += x\nprint(total)\n";
const JAVA: &str = "public class Main { public static void main(String[] a) {\nvar in = new java.util.Scanner(System.in); in.nextInt();\n\
    long sum = 0;\nwhile (in.hasNextLong()) sum += Math.max(in.nextLong(), 0);\nSystem.out.println(sum); } }\n";

/// The sum of the positive numbers, with a case that has no negative one.
fn weak(name: &str, solution: &str) -> Scene {
    let scene = Scene::new();
    scene
        .file("c/problem.toml", format!("solvers = ['{name}']"))
        .file(format!("c/{name}"), solution);
    scene.file("c/input.spec", "n: 1..20\na[n]: -1e9..1e9\n").case("1", "2\n3 4\n", "7\n");
    scene
}

fn outcomes<'a>(report: &'a Value, outcome: &'a str) -> impl Iterator<Item = &'a Value> {
    report["programs"].as_array().unwrap().iter().filter(move |it| it["outcome"] == outcome)
}

#[test]
fn missed_mutants_come_with_an_input_and_the_saved_cases_catch_them() {
    needs!("g++", "python3");
    for (name, solution, guard) in
        [("a.cpp", CPP, "if (x > 0) sum += x;"), ("a.py", PYTHON, "if x > 0:")]
    {
        let scene = weak(name, solution);
        let report =
            scene.grader("harden c --seed 1 --for 3s --save c --report json").exits(1).json();
        let missed = outcomes(&report, "missed").find(|it| {
            it["change"]["before"] == guard && it["input"].as_str().unwrap().contains('-')
        });
        assert!(
            missed.is_some_and(|it| it["input"].as_str().unwrap().split_whitespace().count() <= 3),
            "{report:#}"
        );
        assert!(
            outcomes(&report, "not_told_apart")
                .any(|it| it["change"]["after"].as_str().unwrap().contains("x >= 0")),
            "{report:#}"
        );
        assert!(
            report["caught"].as_u64() > Some(2) && report["saved"].as_array().unwrap().len() <= 4,
            "{report:#}"
        );
        let again = scene.grader("harden c --seed 1 --for 1s --report json").json();
        assert!(
            again["caught"].as_u64().unwrap()
                >= report["caught"].as_u64().unwrap() + report["missed"].as_u64().unwrap(),
            "{again:#}"
        );
    }
}

#[test]
fn an_array_that_is_too_small_is_not_hidden_by_the_other_mutants() {
    needs!("g++");
    let source = "#include <cstdio>\nint a[400000];\nint main() {\n    int n;\n    scanf(\"%d\", &n);\n\
        for (int i = 1; i < n; i++) a[i] = a[i / 2] + 1;\n    printf(\"%d\\n\", a[n - 1]);\n}\n";
    let scene = Scene::new();
    scene.file("c/problem.toml", "solvers = ['a.cpp']").file("c/a.cpp", source);
    scene.file("c/input.spec", "n: 300000..400000\n").case("1", "5\n", "3\n");
    let report = scene.grader("harden c --seed 1 --for 3s --report json").exits(1).json();
    let is_halved = |it: &Value| it["change"]["after"] == "int a[200000];";
    assert!(outcomes(&report, "missed").any(is_halved), "{report:#}");
}

#[test]
fn java_is_mutated_too() {
    needs!("javac");
    let scene = weak("Main.java", JAVA);
    let report = scene.grader("harden c --seed 1 --mutants 3 --for 1s --report json").json();
    assert!(outcomes(&report, "caught").next().is_some(), "{report:#}");
}

#[test]
fn full_marks_by_luck_are_told_from_deserved_ones() {
    needs!("python3");
    let scene = weak("a.py", PYTHON);
    scene
        .file("hw/1001.py", "input()\nprint(sum(map(int, input().split())))\n")
        .file("hw/1002.py", PYTHON)
        .file("hw/1003.py", "print(0)");
    let report =
        scene.grader("harden c --against hw --seed 1 --for 2s --report json").exits(1).json();
    let names = ["missed", "not_told_apart", "caught"].map(|outcome| {
        Vec::from_iter(outcomes(&report, outcome).map(|it| it["name"].as_str().unwrap()))
    });
    assert_eq!(names, [["1001"], ["1002"], ["1003"]]);
    scene.grader("harden c --against hw --seed 1 --for 2s --locale ko").exits(1).prints("1001");
}

#[test]
fn a_solution_that_is_not_right_or_cannot_be_mutated_is_refused() {
    needs!("python3");
    let scene = weak("a.py", PYTHON);
    scene.file("wrong.py", "print(1 + 2)").file("a.sh", "echo 7");
    scene
        .grader("harden c wrong.py")
        .exits(3)
        .warns_with(said!("original-fails", solution = "wrong.py"), &[]);
    scene.grader("harden c a.sh").refuses_with(said!("no-solution-to-mutate"), &["a.sh"]);
}

#[test]
fn a_case_in_no_group_catches_nothing_and_whoever_is_left_out_is_named() {
    needs!("python3");
    let scene = Scene::new();
    scene.file(
        "c/problem.toml",
        "solvers = ['right.py']\n[[group]]\nname = 'all'\ncases = 'a*'\npoints = 1",
    );
    scene
        .file("c/input.spec", "n: 1..2\n")
        .file("c/right.py", "print(input())")
        .case("a", "1\n", "1\n")
        .case("b", "2\n", "2\n");
    scene.file("hw/lucky.py", "print(1)").file("hw/broken.py", "print(");
    scene
        .grader("harden c --against hw --save c")
        .exits(1)
        .warns_with(said!("saved-in-no-group"), &[])
        .warns_with(said!("unbuilt-not-hardened-against"), &["broken"]);
    scene.grader("harden c --against hw/lucky.py").refuses_with(said!("against-one-file"), &[]);
}
