//! Help for the student: hints, sanitizers and `--watch`.

use std::io::Read;
use std::sync::{Arc, Mutex};

use crate::scene::{Scene, eventually, installed, needs, signal};
use crate::wording::{Any, Piece, Said, assert_hint, joined, pattern, said};

/// Each source reads `3` and should print `3`. With no hint, there must be none.
#[track_caller]
fn assert_hints(tool: &str, flags: &str, table: &[(&str, &str, &str, Option<Said>)]) {
    if !installed(tool) {
        return;
    }
    let scene = Scene::new();
    scene.case("1", "3\n", "3\n");
    for (name, source, verdict, hint) in table {
        let result = scene.file(name, source).result(&format!("c {name} --time-limit 10 {flags}"));
        assert_eq!(result["verdict"], *verdict, "{source}\n{result:#}");
        match hint {
            Some(hint) => assert_hint(&result, hint.clone()),
            None => assert!(result["hint"].is_null(), "{source}\n{result:#}"),
        }
    }
}

fn exception(place: impl Piece, what: impl Piece) -> Option<Said> {
    Some(said!("exception", what = what).at(place))
}

#[test]
fn cpp_habits() {
    let program = |body: &str| {
        format!("#include <cstdio>\n#include <cstdlib>\nint n; int main() {{\n{body}\n}}")
    };
    let echo = "scanf(\"%d\", &n); printf(\"%d\", n);";
    let freopen = "freopen(\"input.txt\", \"r\", stdin);";
    assert_hints(
        "g++",
        "--memory-limit 64",
        &[
            ("a.cpp", &program(&format!("{echo} system(\"pause\");")), "AC", None),
            (
                "a.cpp",
                &program(&format!("{freopen}\n{echo}")),
                "WA",
                Some(said!(
                    "opens-own-file",
                    place = joined!["a.cpp:4 `freopen(\"input.txt\"", Any]
                )),
            ),
            (
                "a.cpp",
                &program(&format!("// {freopen}\n#ifdef LOCAL\n{freopen}\n#endif\nputs(\"13\");")),
                "WA",
                None,
            ),
            ("a.cpp", &program(&format!("if (n)\n{freopen}\n{echo} puts(\"0\");")), "WA", None),
            (
                "a.cpp",
                &program(&format!("freopen(\"output.txt\", \"w\", stdout);\n{echo}")),
                "WA",
                Some(said!("opens-own-file", wanted = said!("answer-goes-to", place = "stdout"))),
            ),
            (
                "a.cpp",
                &program("scanf_s(\"%d\", &n);"),
                "CE",
                Some(said!(
                    "visual-studio-only",
                    place = "a.cpp:4 `scanf_s(\"%d\", &n);`",
                    word = "scanf_s"
                )),
            ),
            (
                "a.cpp",
                "\nvoid main() {}",
                "CE",
                Some(said!("void-main-rejected", place = "a.cpp:2 `void main() {}`")),
            ),
            (
                "a.cpp",
                &program("\u{A0}\u{A0}return 0;"),
                "CE",
                Some(said!(
                    "pasted-character",
                    file = "a.cpp",
                    line = 4,
                    name = said!("no-break-space")
                )),
            ),
            ("a.cpp", &program("oops // \u{A0} scanf_s"), "CE", None),
            (
                "a.cpp",
                &program(&format!("printf(\"N을 입력하세요:\"); {echo}")),
                "WA",
                Some(said!("prompt-printed", shown = "\"N을 입력하세요:\"")),
            ),
            ("a.cpp", &program("puts(\" 3\");"), "WA", Some(said!("differs-in-whitespace"))),
            ("a.cpp", &program("puts(\"-3\");"), "WA", None),
        ],
    );
}

#[test]
fn a_stack_overflow_is_told_from_a_full_heap() {
    assert_hints(
        "gcc",
        "--memory-limit 64",
        &[
            (
                "a.c",
                "int f(int n) { volatile int x = n; return f(x + 1) + x; } int main() { return f(0); }",
                "MLE",
                Some(said!("memory-was-stack", hint = said!("stack-overflow"))),
            ),
            (
                "a.c",
                "volatile char a[1 << 28]; int main() { for (int i = 0; i < 1 << 28; i++) a[i] = 1; }",
                "MLE",
                None,
            ),
        ],
    );
}

#[test]
fn python_habits() {
    assert_hints(
        "python3",
        "",
        &[
            (
                "a.py",
                "import sys\nsys.stdin = open('input.txt')\nprint(input())",
                "RE",
                Some(said!(
                    "opens-own-file",
                    place = "a.py:2 `sys.stdin = open('input.txt')`",
                    name = "input.txt"
                )),
            ),
            ("a.py", "if False:\n    open('input.txt')\nprint(4)", "WA", None),
            (
                "a.py",
                "if True:\n\u{A0}\u{A0}print(3)",
                "CE",
                Some(said!(
                    "pasted-character",
                    file = "a.py",
                    line = 2,
                    name = said!("no-break-space")
                )),
            ),
            (
                "a.py",
                "def f(a):\n    return a[5]\nf([])",
                "RE",
                exception("a.py:2 `return a[5]`", "IndexError: list index out of range"),
            ),
            ("a.py", "def f():\n    f()\nf()", "RE", Some(said!("recursion-limit"))),
            ("a.py", "print(input('N: '))", "WA", Some(said!("prompt-printed"))),
            (
                "a.py",
                "import sys\nprint('no MemoryError yet', file=sys.stderr)\n1/0",
                "RE",
                exception(Any, "ZeroDivisionError"),
            ),
            (
                "a.py",
                "import threading\nthreading.Thread(target=lambda: 1/0).start()",
                "WA",
                exception(joined!["a.py:2 ", Any], Any),
            ),
            ("random.py", "import random\nprint(random.choice([3]))", "AC", None),
        ],
    );
}

#[test]
fn java_and_javascript_exceptions() {
    let java = "package a.b;\nclass Sol {\n public static void main(String[] a) {\n  Integer.parseInt(\"x\");\n }\n}";
    assert_hints(
        "javac",
        "",
        &[(
            "hw.java",
            java,
            "RE",
            exception("hw.java:4 `Integer.parseInt(\"x\");`", "java.lang.NumberFormatException"),
        )],
    );
    let read = |path: &str| format!("console.log(require('fs').readFileSync({path}, 'utf8'))");
    assert_hints(
        "node",
        "",
        &[
            ("a.js", &read("0"), "AC", None),
            ("a.js", &read("'/dev/stdin'"), "AC", None),
            (
                "a.js",
                &read("'./input.txt'"),
                "RE",
                Some(said!("opens-own-file", name = "./input.txt")),
            ),
        ],
    );
}

#[test]
fn near_answers() {
    let scene = Scene::new();
    scene.file("c/problem.toml", "raw = true");
    let table: [(&[u8], &str, &str); 5] = [
        (b"YES", "Yes", "differs-in-case"),
        (b"1 2", "12", "differs-in-separator"),
        (b"\xC1\xA4\xB4\xE4", "정답", "answer-is-cp949"),
        (b"8\0\n\0", "8", "answer-is-utf16"),
        ("가".as_bytes(), "\u{1100}\u{1161}", "differs-in-composition"),
    ];
    for (answer, output, hint) in table {
        scene
            .case("1", output, answer)
            .grader("run c --cmd cat")
            .exits(1)
            .prints_with(joined![said!("label-hint"), " ", said!(hint)], &[]);
    }
    for (answer, output) in [("POSSIBLE", "NOT POSSIBLE"), ("1 23", "12 3")] {
        assert!(scene.case("1", output, answer).result("c --cmd cat")["hint"].is_null());
    }
}

#[test]
fn sanitizers_name_the_faulty_line() {
    let short = "#include <stdio.h>\nint a[3];\nint main() {\n  int n; scanf(\"%d\", &n);\n  a[n] = n;\n  printf(\"%d\", n);\n}";
    assert_hints("gcc", "", &[("a.c", short, "AC", None)]);
    assert_hints(
        "gcc",
        "--sanitize --memory-limit 32",
        &[
            ("a.c", short, "RE", exception("a.c:5 `a[n] = n;`", "index 3 out of bounds")),
            (
                "a.c",
                "#include <stdio.h>\n#include <stdlib.h>\nint main() { puts(malloc(9) ? \"3\" : \"\"); }",
                "AC",
                None,
            ),
        ],
    );
    let vector = "#include <vector>\nint main() {\n  std::vector<int> v(3);\n  return v[3];\n}";
    let freed = "int main() {\n  volatile int *p = new int[3];\n  delete[] p;\n  return p[0];\n}";
    assert_hints(
        "g++",
        "--sanitize",
        &[
            ("a.cpp", vector, "RE", exception("a.cpp:4 `return v[3];`", Any)),
            ("a.cpp", freed, "RE", exception("a.cpp:4 `return p[0];`", "heap-use-after-free")),
        ],
    );
    Scene::new()
        .file("a.py", "")
        .grader("run boj15684 a.py --sanitize")
        .refuses_with("nothing-to-sanitize", &[]);
}

#[test]
fn watch_judges_each_save_and_starts_with_what_failed() {
    needs!("sh");
    let scene = Scene::new();
    scene
        .case("1", "a", "a")
        .case("2", "b", "b")
        .case("3", "c", "c")
        .file("s", "tee -a .order | tr c x");
    let mut child = scene.start("run c --cmd 'sh s' --watch -j 1 --time-limit 50");
    let (seen, mut stdout) = (Arc::new(Mutex::new(Vec::new())), child.stdout.take().unwrap());
    let sink = seen.clone();
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = stdout.read(&mut buffer) {
            sink.lock().unwrap().extend_from_slice(&buffer[..count]);
        }
    });
    let shows = |passed: u32, all: u32| {
        let tally = pattern(said!("cases-passed", passed = passed, all = all));
        eventually(tally.as_str(), || {
            tally.is_match(&String::from_utf8_lossy(&seen.lock().unwrap()))
        })
    };
    shows(2, 3);
    // A save cuts short a round that is under way.
    scene.file("s", ": >.stuck; exec sleep 50");
    eventually("the round hangs", || scene.path(".stuck").exists());
    scene.file("s", "tee -a .order");
    shows(3, 3);
    assert_eq!(scene.read(".order"), "a\nb\nc\nc\na\nb\n");
    scene.case("4", "d", "d");
    shows(4, 4);
    signal(&child, rustix::process::Signal::INT);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn an_uncaught_exception_in_cpp_is_named_at_its_line() {
    needs!("g++");
    let scene = Scene::new();
    scene
        .case("1", "", "1\n")
        .file("a.cpp", "#include <vector>\nint main() { return std::vector<int>().at(5); }");
    let hint = scene.result("c a.cpp")["cases"][0]["hint"].to_string();
    assert!(hint.contains("a.cpp:2") && hint.contains("std::out_of_range"), "{hint}");
}
