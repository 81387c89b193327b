//! The problem's own driver with a student's functions.

use crate::class::totals;
use crate::scene::{Scene, needs};

const TWICE: &str = "#include \"lib.h\"\nint twice(int n) { return 2 * n; }\n";

/// The answer is twice the input.
fn driven(language: &str, hand_in: &str, files: &[(&str, &str)]) -> Scene {
    let scene = Scene::new();
    let names = Vec::from_iter(files.iter().map(|file| file.0));
    scene.file(
        "c/problem.toml",
        format!("[driver.{language}]\nfiles = {names:?}\nhand_in = '{hand_in}'\n"),
    );
    files.iter().for_each(|(name, text)| _ = scene.file(format!("c/{name}"), text));
    scene.case("1", "4", "8");
    scene
}

fn in_c() -> Scene {
    let driver = "#include <stdio.h>\n#include \"lib.h\"\nint count = 2;\nvoid show(int n) { printf(\"%d\", n); }\n\
        int main() { int n; scanf(\"%d\", &n); show(twice(n)); }";
    driven("c", "lib.c", &[("driver.c", driver), ("lib.h", "int twice(int n);")])
}

/// Each row is a file's name, its text, and the verdict with the code of its message.
#[track_caller]
fn judge(scene: &Scene, rows: &[(&str, &str, &str)]) {
    for (name, text, wanted) in rows {
        let result = scene.file(name, text).result(&format!("c '{name}'"));
        let found = format!(
            "{} {}",
            result["verdict"].as_str().unwrap(),
            result["code"].as_str().unwrap_or("")
        );
        assert_eq!(found.trim(), *wanted, "{text}\n{result:#}");
    }
}

#[test]
fn a_students_own_tests_and_copies_do_not_break_a_c_driver() {
    needs!("gcc");
    let (scene, test) = (in_c(), "#include \"lib.h\"\nint main() { return twice(1); }");
    let with_main =
        format!("{TWICE}int count = 1;\nvoid show(char *s) {{}}\nvoid main() {{ show(\"x\"); }}");
    let students: [&[(&str, &str)]; 8] = [
        &[("lib.c", TWICE)],
        &[("20240001 hw.c", &with_main)],
        &[("lib.c", TWICE), ("main.c", test)],
        &[("lib.c", TWICE), ("lib.h", "#error mine"), ("Driver.c", "#error mine")],
        &[("mine.c", TWICE), ("try.c", test), ("lib.h", "")],
        &[("driver.c", &with_main)],
        &[
            ("src/lib.c", &TWICE.replace("lib.h", "../include/LIB.h")),
            ("include/lib.h", "#error mine"),
        ],
        &[
            ("lib.c", "#include \"add.h\"\nint twice(int n) { return add(n, n); }"),
            ("add.h", "int add(int, int);"),
            ("add.c", "int add(int a, int b) { return a + b; }"),
        ],
    ];
    for (id, files) in students.iter().enumerate() {
        files.iter().for_each(|(name, text)| _ = scene.file(format!("hw/s{id}/{name}"), text));
        scene.grader(&format!("run c hw/s{id}")).exits(0);
    }
    scene.grader("class c hw --out out").exits(0);
    assert_eq!(totals(&scene).matches("=100").count(), students.len(), "{}", totals(&scene));
    scene.file("hw/s0/final.c", TWICE.replace("2 * n", "n + n"));
    scene.grader("class c hw --out out").exits(1).prints("--choose s0=");
    scene.grader("class c hw --out out --choose s0=final.c").exits(0);
    assert_eq!(totals(&scene).matches("=100").count(), students.len());
    scene
        .file("a.py", "print(8)")
        .grader("run c a.py")
        .refuses_with("hand-in-expected", &["lib.c"]);
    scene.grader("run c --cmd 'echo 8'").refuses_with("source-needed", &[]);
}

#[test]
fn a_missing_function_is_the_students_fault_and_a_broken_driver_is_not() {
    needs!("gcc");
    let scene = in_c();
    let of_students = [
        ("a.c", "int Twice(int n) { return 2 * n; }", "CE function-misnamed"),
        ("a.c", "int main() {}", "CE function-missing"),
        ("a.c", "static int twice(int n) { return 2 * n; }", "CE function-unfit"),
        ("a.c", "int twice(int n) { return 2 * n }", "CE compile-error"),
        ("a.c", "int twice(int n) { return *(volatile int *)0; }", "RE segmentation-fault"),
    ];
    judge(&scene, &of_students);
    let (manifest, driver) = (scene.read("c/problem.toml"), scene.read("c/driver.c"));
    scene.file("c/driver.c", driver.replace("int n;", "int n"));
    judge(&scene, &[("a.c", TWICE, "JE driver-unbuilt")]);
    scene.file("c/driver.c", driver.replace("main", "mian"));
    judge(&scene, &[("a.c", TWICE, "JE driver-unbuilt")]);

    scene
        .file("c/problem.toml", format!("solvers = ['right.c']\n{manifest}"))
        .file("c/right.c", TWICE);
    scene.file("c/driver.c", driver.replace("twice(", "twise("));
    judge(&scene, &[("a.c", TWICE, "JE driver-unbuilt-with-solver")]);
    scene.file("c/driver.c", driver.replace("&n", "(int *)1"));
    judge(&scene, &[("a.c", TWICE, "JE driver-crashed-with-solver")]);
    judge(scene.file("c/driver.c", driver), &of_students);
}

#[test]
fn a_cpp_driver_takes_a_header() {
    needs!("g++");
    let driver = "#include <cstdio>\n#include \"box.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", Box<int>{n}.twice()); }";
    let scene = driven("cpp", "box.h", &[("main.cpp", driver)]);
    let right =
        "template <class T> struct Box { T n; T twice() { return 2 * n; } };\nint main() {}";
    judge(
        &scene,
        &[
            ("mine.h", right, "AC"),
            ("main.cpp", right, "AC"),
            ("a.h", &right.replace("twice", "twise"), "CE function-misnamed"),
        ],
    );
    scene
        .file("hw/a/Box.h", right)
        .file("hw/a/test.cpp", "#include \"Box.h\"")
        .file("hw/b.h", right);
    scene.grader("class c hw --out out").exits(0);
    assert_eq!(totals(&scene), "a=100 b=100");
}

#[test]
fn a_java_driver_takes_any_package_and_class_name() {
    needs!("javac");
    let driver = "public class Main { public static void main(String[] a) {\n\
        System.out.println(new Calc().twice(new Num(new java.util.Scanner(System.in).nextInt()))); } }";
    let number = "class Num { int n; Num(int n) { this.n = n; } }";
    let scene = driven("java", "Calc.java", &[("Main.java", driver), ("Num.java", number)]);
    let right = "public class Calc { int twice(Num x) { return 2 * x.n; } public static void main(String[] a) {} }";
    judge(
        &scene,
        &[
            (
                "Calc.java",
                &format!(
                    "package hw.week3;\nimport hw.week3.Num;\n{right}\n{number}\nclass Main {{}}"
                ),
                "AC",
            ),
            ("Main.java", &right.replace("Calc", "Main"), "AC"),
            ("Hw3.java", &right.replace("Calc", "Hw3"), "AC"),
            ("Calc.java", &right.replace("twice", "twiec"), "CE function-misnamed"),
            (
                "Calc.java",
                &right.replace("int twice", "private int twice"),
                "CE driver-cannot-call",
            ),
        ],
    );
    scene.file("c/Main.java", driver.replace("System.out", "Sytem.out"));
    judge(&scene, &[("Calc.java", right, "JE driver-unbuilt")]);
}

#[test]
fn a_python_driver_is_not_disturbed_by_code_that_runs_on_import() {
    needs!("python3");
    let driver = "import calc\nfrom calc import twice as t\nif __name__ == '__main__':\n    print(t(int(input())) + calc.zero)";
    let scene = driven("python", "calc.py", &[("driver.py", driver)]);
    let right = "zero = 0\ndef twice(n):\n    return 2 * n\n";
    judge(
        &scene,
        &[
            (
                "my hw.py",
                &format!("n = int(input('n? '))\nprint(n)\n{right}print(twice(1))\nexit()"),
                "AC",
            ),
            (
                "a.py",
                &format!("import unittest\n{right}unittest.main()\nprint(open(0).read())"),
                "AC",
            ),
            (
                "a.py",
                "zero = 0\nseen = []\ndef twice(n):\n    seen.append(n)\n    return 2 * sum(seen)\nsum = twice(1)\nwhile 1:\n  try: input()\n  except: pass",
                "AC",
            ),
            (
                "a.py",
                "zero = 0\nall = []\ndef twice(n): return known.get(n, n + n)\nknown = {}\nknown[4] = twice(4)",
                "AC",
            ),
            ("a.py", &right.replace("twice", "Twice"), "CE function-misnamed"),
            ("a.py", &right.replace("zero", "nil"), "CE function-missing"),
            ("a.py", &right.replace("n):", "n)"), "CE compile-error"),
            ("a.py", &right.replace("2 *", "two *"), "RE exit-code"),
        ],
    );
    scene
        .file("hw/a/calc.py", right)
        .file("hw/a/try.py", "import calc\nprint(calc.twice(int(input())))");
    scene.file("hw/b/hw1.py", right).file("hw/b/driver.py", "print('mine')");
    scene.grader("class c hw --out out").exits(0);
    assert_eq!(totals(&scene), "a=100 b=100");
    scene.file("c/driver.py", driver.replace("print", "prnit"));
    judge(&scene, &[("a.py", right, "JE driver-crashed")]);
    scene.file("c/driver.py", driver.replace("':", "'"));
    judge(&scene, &[("a.py", right, "JE driver-unbuilt")]);
}
