//! The files that are built are those that the program uses.

use crate::class::{CLASS, totals};
use crate::scene::{Ran, Scene, assert_has, needs};
use crate::wording::{assert_says, said};

const C_SEVEN: &str = "#include <stdio.h>\nint main() { printf(\"%d\", seven()); }";
const JAVA_SEVEN: &str = "public class Main { public static void main(String[] a) { System.out.println(Util.seven()); } }";
const UTIL: &str = "class Util { static int seven() { return 7; } }";

fn class(files: &[(&str, &str)]) -> Scene {
    let scene = Scene::new();
    files.iter().for_each(|(name, text)| _ = scene.file(format!("hw/{name}"), text));
    scene.case("1", "", "7");
    scene
}

fn grade(scene: &Scene, flags: &str) -> Ran {
    scene.grader(&format!("{CLASS} hw --out out {flags}"))
}

#[test]
fn only_a_real_import_makes_a_file_a_helper() {
    needs!("python3", "node");
    let scene = class(&[
        ("a/graph.py", "print(7)"),
        ("a/old.py", "important = graph[0]\nprint('import graph')\nimport os; source = graph"),
        ("b/sol.py", "if __name__ == '__main__': print(7)"),
        ("b/try.py", "import sol"),
        ("c/sol.py", "if __name__ == '__main__': print(7)"),
        ("c/test_sol.py", "import sol"),
        ("d/main.py", "from lib.a import (\n  old,\n)\nprint(old)"),
        ("d/lib/a.py", "old = 7\nif __name__ == '__main__': print(0)"),
        ("d/lib/__init__.py", ""),
        ("e/app.js", "const { n } = require('./lib/n');\nconsole.log(n)"),
        ("e/lib/n.js", "exports.n = 7"),
        ("f/a.py", "old = 7\nprint(old)"),
        ("f/old.py", "broken("),
        ("f/v1/a.py", "print(0)"),
        ("g/try.py", "import sol\nprint(0)"),
        ("g/sol.py", "print(7)"),
        ("h/try.py", "import sol"),
        ("h/sol.py", "input()"),
    ]);
    grade(&scene, "")
        .exits(1)
        .prints_with(said!("several-solutions", files = "graph.py, old.py"), &[])
        .warns_with(said!("starts-inferred", students = "g"), &[]);
    assert_eq!(totals(&scene), "a= b= c=100 d=100 e=100 f= g=0 h=");
    grade(
        &scene,
        "--choose a=graph.py --choose b=sol.py --choose f=a.py --choose g=sol.py --choose h=sol.py",
    )
    .exits(0);
    assert_eq!(totals(&scene), "a=100 b=100 c=100 d=100 e=100 f=100 g=100 h=0");
}

#[test]
fn a_java_file_that_is_not_used_does_not_count() {
    needs!("javac");
    let scene = class(&[
        ("a/src/Main.java", JAVA_SEVEN),
        ("a/src/Util.java", UTIL),
        ("a/test/MainTest.java", "import org.junit.Test; class MainTest { Main main; }"),
        ("b/week2/Main.java", JAVA_SEVEN),
        ("b/week2/Util.java", UTIL),
        ("b/week1/Scratch.java", "class Scratch { oops"),
        ("b/week1/Util.java", "class Util {}"),
        ("c/Main.java", JAVA_SEVEN),
        ("c/Util.java", &UTIL.replace("} }", "} public static void main(String[] a) {} }")),
        ("d/Main.java", JAVA_SEVEN),
        ("d/Util.java", "class Util { oops"),
    ]);
    grade(&scene, "").exits(0).prints_with("built-without", &["week1/Scratch.java"]);
    assert_eq!(totals(&scene), "a=100 b=100 c=100 d=0");
    assert_eq!(scene.verdicts("c hw/a hw/b"), "AC");
}

#[test]
fn a_c_file_that_is_not_used_does_not_count() {
    needs!("gcc");
    let with_header = format!("#include \"util.h\"\n{C_SEVEN}");
    let scene = class(&[
        ("a/hw.c", &C_SEVEN.replace("seven()", "7")),
        ("a/tempCodeRunnerFile.c", "int main() { printf("),
        ("b/hw.c", &format!("int seven();\n{C_SEVEN}")),
        ("b/numbers.c", "int seven() { return 7; }"),
        ("b/notes.c", "remember the milk"),
        ("c/hw.c", &with_header),
        ("c/util.h", "int seven();"),
        ("c/util.c", "int seven() { return 7; }"),
        ("c/util_old.c", "int seven() { return 6; }"),
    ]);
    grade(&scene, "").exits(0);
    assert_eq!(totals(&scene), "a=100 b=100 c=100");
    for folder in ["a", "b", "c"] {
        assert_eq!(scene.verdicts(&format!("c hw/{folder}")), "AC", "{folder}");
    }
}

#[test]
fn a_header_is_found_as_an_ide_would_find_it() {
    needs!("g++");
    let (main, header) =
        (|name: &str| format!("#include {name}\n{C_SEVEN}"), "inline int seven() { return 7; }");
    let scene = class(&[
        ("a/src/main.cpp", &main("\"seven.h\"")),
        ("a/include/seven.h", header),
        ("b/main.cpp", &main("\"func.h\"")),
        ("b/Func.h", header),
        ("c/src/main.cpp", &main("<my/seven.h>")),
        ("c/include/my/seven.h", header),
        ("d/main.cpp", &main("\"lib\\seven.h\"")),
        ("d/lib/seven.h", header),
    ]);
    grade(&scene, "").exits(0);
    assert_eq!(totals(&scene), "a=100 b=100 c=100 d=100");
    assert_says(scene.result("c hw/b/main.cpp")["notes"].to_string(), "header-found", &["Func.h"]);

    let broken = scene
        .file("p/src/main.cpp", "int main() { return \"main.cpp\"; }")
        .file("p/a.h", "")
        .result("c p");
    assert_has(
        broken["compiler_output"].as_str().unwrap(),
        "| int main() { return \"main.cpp\"; }",
    );
}

#[test]
fn what_a_problem_forbids_is_refused_and_not_ambiguous() {
    let scene = class(&[("a/a.sh", "echo 7"), ("b/b.py", &"#".repeat(2000))]);
    scene.file("p/problem.yaml", "languages: [python3]\nlimits: {time_limit: 1, code: 1}");
    scene.file("p/data/secret/1.in", "").file("p/data/secret/1.ans", "7");
    let report =
        scene.grader(&(CLASS.replace(" c", " p") + " hw --out out --report json")).exits(1).json();
    for (result, code) in
        report["results"].as_array().unwrap().iter().zip(["language-not-allowed", "source-limit"])
    {
        assert!(
            result["status"] == "refused" && result["code"] == code && result["score"].is_null(),
            "{result}"
        );
    }
    assert_says(scene.read("out/feedback/a.html"), "feedback-refused", &["Shell"]);
}

#[test]
fn a_solution_is_not_lost_to_a_file_that_only_looks_like_one() {
    needs!("python3", "javac");
    let demo = "def seven(): return 7\nif __name__ == '__main__': print(0)";
    let driver = JAVA_SEVEN
        .replace("Main", "UtilTest")
        .replace("System.out", "new java.util.Scanner(System.in); System.out");
    let scene = class(&[
        (
            "a/shortest.py",
            "from graph import seven\nif __name__ == '__main__': input(); print(seven())",
        ),
        ("a/graph.py", demo),
        ("b/UtilTest.java", &driver),
        ("b/Util.java", &UTIL.replace("} }", "} public static void main(String[] a) {} }")),
        ("c/src/test/Main.java", &format!("package test; {JAVA_SEVEN}")),
        ("c/src/test/Util.java", &format!("package test; {UTIL}")),
        ("d/sol.ipynb", "{}"),
        ("d/util.py", "x = 1"),
        ("e/sol.txt", "print(7)"),
        ("e/template.py", "# TODO"),
        ("f/main.py", "import sol"),
        ("f/sol.py", "if __name__ == '__main__': print(7)"),
        ("g/sol.ipynb", "{}"),
        ("g/sol.py", "print(7)"),
        ("h/a.py", "import no_such_library"),
    ]);
    scene.case("1", "0", "7");
    let ran = grade(&scene, "")
        .exits(1)
        .prints("--choose a=shortest.py")
        .prints("--choose b=UtilTest.java");
    let ran = ran
        .warns_with(said!("files-unjudged", students = "e"), &[])
        .warns_with(said!("starts-inferred", students = "f"), &[]);
    ran.warns_with(said!("modules-missing", students = "h"), &[]);
    assert_eq!(totals(&scene), "a= b= c=100 d= e=0 f=0 g=100 h=0");
}

#[test]
fn rival_helpers_are_not_picked_in_silence() {
    needs!("gcc");
    let (main, seven) = (format!("int seven();\n{C_SEVEN}"), "int seven() { return 7; }");
    let (with_header, wrong) = (format!("#include \"util.h\"\n{C_SEVEN}"), seven.replace('7', "8"));
    let scene = class(&[
        ("a/v1/main.c", &main),
        ("a/v1/impl.c", &wrong),
        ("a/v2/main.c", &main),
        ("a/v2/impl.c", seven),
        ("b/main.c", &with_header),
        ("b/util.h", "int seven();"),
        ("b/util.c", &wrong),
        ("b/util_fixed.c", seven),
        ("c/main.c", &main),
        ("c/add.c", seven),
        ("c/add - Copy.c", seven),
        ("d/a.c", "#include <stdio.h>\nvoid main() { return printf(\"7\"); }"),
    ]);
    grade(&scene, "").exits(1).warns_with(said!("files-unjudged", students = "b"), &[]);
    assert_eq!(totals(&scene), "a= b=0 c=100 d=100");
    grade(&scene, "--choose a=v2/main.c --choose a=v2/impl.c --choose b=util_fixed.c").exits(0);
    assert_eq!(totals(&scene), "a=100 b=100 c=100 d=100");
}

#[test]
fn a_number_that_may_not_be_the_problems_is_not_taken_in_silence() {
    needs!("bash");
    let scene = Scene::new();
    for problem in ["1", "2"] {
        scene.file(format!("c/{problem}/problem.toml"), "").case(
            &format!("{problem}/1"),
            "",
            problem,
        );
    }
    for name in [
        "a/ex1_2",
        "b/ex1_2",
        "c/Week 1/2",
        "d/task1/2",
        "e/Untitled-1",
        "f/Lab 1/mul",
        "g/1_2/2",
        "h/hw 1 p2",
    ] {
        scene.file(format!("hw/{name}.sh"), "echo 2");
    }
    scene.file("hw/b/ex1_1.sh", "echo 1");
    grade(&scene, "")
        .exits(1)
        .prints_with("problem-by-number", &["Lab 1/mul.sh"])
        .warns_with(said!("problems-inferred", students = "f"), &[]);
    assert_eq!(totals(&scene), "a= b=200 c=100 d= e= f=0 g=100 h=100");
}

#[test]
fn a_lab_section_is_no_team() {
    needs!("bash");
    let scene = class(&[("A/1001.sh", "echo 7"), ("2조.sh", "echo 7")]);
    scene.file("r.csv", "id,name,group\n1001,Ann,A\n1002,Bo,A\n1003,Cy,2\n1004,Di,2\n");
    grade(&scene, "--roster r.csv").exits(1).prints_with("holds-students", &[]);
    assert_eq!(totals(&scene), "1001= 1002= 1003=100 1004=100");
}
