//! Each kind of assignment.

use crate::scene;
use crate::scene::needs;

#[test]
fn the_assignments_of_the_instructors_guide_verify() {
    needs!("gcc");
    let (scene, guide) = (scene(), include_str!("../../docs/guide-instructor.md"));
    let block = regex_lite::Regex::new(r"(?ms)^`([\w./]+)`\n```\w*\n(.*?)^```").unwrap();
    block.captures_iter(guide).for_each(|found| _ = scene.file(&found[1], &found[2]));
    for folder in ["sum", "count", "gcd", "shout"] {
        scene.grader(&format!("regen {folder} --time-scale 5")).exits(0);
        scene.grader(&format!("verify {folder} --time-scale 5")).exits(0);
        scene.grader(&format!("run {folder} --time-scale 5")).exits(0);
    }
    let answers = [
        "sum/secret/1.out",
        "count/sample/1.out",
        "gcd/secret/1.out",
        "shout/sample/1.expected/loud.txt",
    ];
    assert_eq!(answers.map(|name| scene.read(name)), ["Sum = 5050\n", "2\n", "7\n1\n", "HELLO\n"]);

    let habits = "#include <Stdio.h>\n#include <conio.h>\n#include <Windows.h>\n\
        void main() { char line[9], copy[9]; int n; printf(\"정수 입력: \"); gets_s(line, 9); strcpy_s(copy, 9, line);\n\
        sscanf_s(copy, \"%d\", &n); Sleep(60000); printf(\"Sum = %d\\n\", n * (n + 1) / 2); getch(); system(\"pause\"); }";
    scene.file("a.c", habits).grader("run sum a.c --time-scale 5").exits(0);
    for (name, text) in [
        (
            "a.cpp",
            "int solution(vector<string> all, char c) { int n = 0; for (auto &w : all) n += w[0] == c; return n; }",
        ),
        (
            "a.java",
            "long solution(List<String> all, String c) { return all.stream().filter(w -> w.startsWith(c)).count(); }",
        ),
        ("a.js", "const solution = (all, c) => all.filter((w) => w[0] === c).length;"),
    ] {
        needs!("g++", "javac", "node");
        scene.file(name, text).grader(&format!("run count {name} --time-scale 5")).exits(0);
    }
}
