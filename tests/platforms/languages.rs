//! A right solution gets the same verdict everywhere: it recurses a million deep, reads and prints
//! Hangul, and is saved with CRLF, as its cases are.

use std::env::consts::EXE_SUFFIX;

use crate::scene::{Scene, assert_has, needs};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const CPP: &str = r#"#include <bits/stdc++.h>
int down(int n) { volatile int kept[8] = {1}; return n ? down(n - 1) + kept[0] : 0; }
int main() { std::string name; std::cin >> name; std::cout << "안녕 " << name << "\n" << down(1000000) << "\n"; }
"#;

fn greeting(name: &str, source: &str) -> Scene {
    let scene = crate::scene();
    scene.case("1", "민수\r\n", "안녕 민수\n1000000\n");
    scene.file(format!("내 답/{name}"), source.replace('\n', "\r\n"));
    scene
}

#[track_caller]
fn passes(scene: &Scene, name: &str) {
    scene.grader(&format!("run c '내 답/{name}' --compare exact --time-limit 20")).exits(0);
}

#[test]
fn cpp() {
    needs!("g++");
    let scene = greeting("풀이.cpp", CPP);
    passes(&scene, "풀이.cpp");
    scene.file("c/problem.toml", "profile = 'boj'");
    passes(&scene, "풀이.cpp");
    scene
        .file("내 답/b.cpp", "\nint main() { oops }")
        .grader("run c '내 답/b.cpp'")
        .exits(1)
        .prints(" 내 답/b.cpp:2:");
}

#[test]
fn an_executable() {
    needs!("g++");
    if cfg!(target_os = "macos") {
        return;
    }
    let (scene, name) = (greeting("a.cpp", CPP), format!("a{EXE_SUFFIX}"));
    let mut compiler = scene.command("g++");
    assert!(
        compiler
            .current_dir(scene.path("내 답"))
            .args(["-static", "a.cpp", "-o", &name])
            .status()
            .unwrap()
            .success()
    );
    let built = std::fs::read(scene.path(format!("내 답/{name}"))).unwrap();
    passes(&scene, &name);
    assert!(std::fs::read(scene.path(format!("내 답/{name}"))).unwrap() == built);
}

#[test]
fn python() {
    needs!(PYTHON);
    let source = "import sys\nsys.setrecursionlimit(10**7)\ndef down(n): return n and down(n - 1) + 1\nprint('안녕', input())\nprint(down(10**6))";
    let scene = greeting("a.py", source);
    scene.file("c/problem.toml", "limits.memory = '2GiB'");
    passes(&scene, "a.py");
    let result = scene.file("내 답/b.py", "\n1 / 0").result("c '내 답/b.py' --time-limit 20");
    assert_has(&result["cases"][0]["hint"], "\"내 답/b.py:2 ");
}

#[test]
fn java() {
    needs!("javac");
    let source = r#"public class Main {
        static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
        public static void main(String[] words) {
            System.out.println("안녕 " + new java.util.Scanner(System.in).next());
            System.out.println(down(1000000));
        }
    }"#;
    passes(&greeting("풀이.java", source), "풀이.java");
}

#[test]
fn javascript() {
    needs!("node");
    let source = "const name = require('fs').readFileSync('/dev/stdin', 'utf8').trim();\nconst down = (n) => n && down(n - 1) + 1;\nconsole.log('안녕', name);\nconsole.log(down(DEPTH) * 1e6 / DEPTH);";
    // An interpreter's stack is 64 MiB at most on macOS.
    let depth = if cfg!(target_os = "macos") { "1e5" } else { "1e6" };
    passes(&greeting("a.js", &source.replace("DEPTH", depth)), "a.js");
}

#[test]
fn clang_is_given_the_header_that_only_gcc_has() {
    if cfg!(windows) {
        return;
    }
    needs!("clang++");
    let source = CPP.replace("down(1000000)", "std::__gcd(6, 4) * std::__lg(4) * 250000");
    let scene = greeting("a.cpp", &source);
    scene.file(
        "config/grader/languages.toml",
        "[cpp]\ncompile = 'clang++ -stdlib=libc++ -Werror {flags} -o main {sources}'",
    );
    passes(&scene, "a.cpp");
    passes(scene.file("c/problem.toml", "profile = 'boj'"), "a.cpp");
}

#[test]
fn a_command_may_have_backslashes_and_shell_syntax() {
    needs!(PYTHON);
    let scene =
        greeting("a.py", "import sys\nsys.stdout.buffer.write('안녕 민수\\n1000000\\n'.encode())");
    let path = std::path::Path::new("내 답").join("a.py");
    for line in
        [format!("python3 \"{}\"", path.display()), format!("cd \"내 답\" && {PYTHON} a.py")]
    {
        scene.grader(&format!("run c --time-limit 20 --cmd '{line}'")).exits(0);
    }
}
