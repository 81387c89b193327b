//! `[rules]`, and groups with `sanitize`.

use crate::class::totals;
use crate::scene::{Scene, needs};

#[test]
fn rules_look_only_at_code() {
    needs!("gcc", "g++", "python3", "node", "javac");
    let scene = Scene::new();
    scene.case("1", "", "").file(
        "c/problem.toml",
        "[rules]\nforbid = ['qsort', 'sorted', 'goto', 'sort', '#include <set>']",
    );
    for (name, text, line) in [
        (
            "a.c",
            "/* goto */ char *s = \"qsort\"; // sorted\nint my_qsort, sorted = 1;\nint main() { return !sorted; }",
            0,
        ),
        ("a.c", "void sort(int *a) {}\nint main() { sort(0); }", 0),
        ("a.c", "int main() {\n/* a\nb */ goto end; end:; }", 3),
        ("a.c", "#include <stdlib.h>\n#define S qsort\nint main() {}", 2),
        ("a.cpp", "auto s = R\"(\n\"goto\n)\"; int main() {}", 0),
        ("a.cpp", "\n# include<set>\nint main() {}", 2),
        (
            "a.cpp",
            "#include <algorithm>\nvoid sort(int *a) {\nstd::sort(a, a); }\nint main() {}",
            3,
        ),
        (
            "a.py",
            "'''\nsorted(x)\n'''\nsorted = False  # sorted()\nwhile sorted: f'{{sorted()}} sorted()'",
            0,
        ),
        ("a.py", "class L:\n  def sort(self): pass\nl = L()\nl.sort()", 0),
        ("a.py", "\nf'{sorted([])}'", 2),
        ("a.py", "\nf = sorted", 2),
        ("a.py", "\nmap(sorted, [])", 2),
        ("a.py", "sorted, n = 0, 0\ndef f(a, sort): return sort\nfor qsort in []: pass", 0),
        (
            "a.c",
            "#define sort(a) a\nint n = 1, sorted[3]; unsigned qsort;\nint main() { return sort(sorted[0]); }",
            0,
        ),
        ("a.py", "def sort(a):\n  a.sort()", 2),
        ("a.js", "`it's\nsort`", 0),
        ("a.js", "`\n${[].sort()}`", 2),
        ("A.java", "class A { static void sort(int[] a) {\njava.util.Arrays.sort(a); } }", 2),
    ] {
        let ran = scene.file(name, text).grader(&format!("run c {name}"));
        match line {
            0 => ran.exits(0),
            _ => ran.exits(1).prints_with("code-forbidden", &[&format!("{name}:{line}")]),
        };
    }
    scene.file("hw/a.py", "# while").file("hw/b.py", "while 0: pass");
    scene.grader("class c hw --out out").exits(0);
    scene
        .file("c/problem.toml", "[rules]\nrequire = ['while']")
        .grader("class c hw --out out")
        .exits(0);
    assert_eq!(totals(&scene), "a=0 b=100");
    scene.grader("regen c --reference hw/a.py").exits(0);
}

#[test]
fn a_leak_or_a_memory_error_costs_only_its_group() {
    needs!("gcc", "g++", "python3");
    let scene = Scene::new();
    let group = |name, points, more| {
        format!("[[group]]\nname = '{name}'\ncases = '*'\npoints = {points}\n{more}\n")
    };
    scene.case("1", "7", "7").file(
        "c/problem.toml",
        "profile = 'classroom'\n".to_owned()
            + &group("results", 80, "")
            + &group("memory", 20, "sanitize = true"),
    );
    let c = |body: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nvoid **kept;\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\", n);\n{body} }}"
        )
    };
    let students = [
        ("clean.c", c("void *all[5000]; for (int i = 0; i < 5000; i++) all[i] = realloc(malloc(1), i + 1); for (int i = 0; i < 5000; i++) free(all[i]);"), 100),
        ("cycle.c", c("void **a = malloc(8), **b = malloc(8); *a = b; *b = a;"), 80),
        ("exit.c", c("char *held = malloc(n); exit(!held);"), 100),
        ("freed.c", c("char *p = malloc(n); free(p); n = *(volatile char *)p;"), 80),
        ("global.c", c("kept = malloc(8); *kept = malloc(n);"), 100),
        ("habits.c", c("scanf_s(\"%d\", &n); n = one(); } inline int one() { return 1;").replace("int main", "inline int one(); int main"), 100),
        ("leak.c", c("char *p = malloc(n); p[0] = 1;"), 80),
        ("managed.py", "print(input())".into(), 100),
        ("new.cpp", c("int *p = new int[n];"), 80),
        ("overflow.c", c("volatile int big = 2147483647; big += n;"), 100),
        ("past.c", c("volatile char *p = malloc(n); p[n] = 1; free((void *)p);"), 80),
        ("streams.cpp", "#include <iostream>\n#include <thread>\n#include <vector>\nstd::vector<int> all(9);\n\
            int main() { std::ios::sync_with_stdio(false); std::string s; std::cin >> s; std::thread([&] { std::cout << s; }).join(); try { throw 1; } catch (int) {} }".into(), 100),
    ];
    students.iter().for_each(|(name, text, _)| _ = scene.file(format!("hw/{name}"), text));
    scene.grader("class c hw --out out").exits(0);
    let wanted =
        students.map(|(name, _, points)| format!("{}={points}", name.split('.').next().unwrap()));
    assert_eq!(totals(&scene), wanted.join(" "));
    scene.grader("run c hw/leak.c").exits(1).prints_with("memory-leaked", &["leak.c:5"]);
    scene
        .grader("run c hw/past.c")
        .exits(1)
        .prints_with("memory-error", &["heap-buffer-overflow", "past.c:5"]);
    scene.grader("run c --cmd cat").refuses_with("source-needed", &[]);
}
