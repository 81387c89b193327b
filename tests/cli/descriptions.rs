//! `input.spec`: `generate`, `validate` and `guess`, and `stress` with no generator.

use crate::scene::{Scene, assert_has, needs};
use crate::wording::said;

const GRAPH: &str = "n: 2..1e5, m: 1..1e5\nrepeat m:\n    u: 1..n, v: 1..n, w: 0.00..9.99\n    where u != v\nwhere sum(w) <= 20\n";

#[test]
fn validate_names_the_line_the_field_the_value_and_the_bound() {
    let scene = Scene::new();
    scene.file("g.spec", GRAPH.replace('\n', "\r\n").replace("    ", "\t"));
    scene.file("good.in", "\u{FEFF}2 1\r\n1 2 0.50").grader("validate g.spec good.in").exits(0);
    for (input, line, said) in [
        ("3 1\n1 4 0.50\n", 2, said!("value-out-of-bounds", name = "v", value = 4, bound = 3)),
        ("3 1\n1 2 0.5\n", 2, said!("field-unfit", name = "w")),
        ("03 1\n", 1, said!("field-unfit", name = "n")),
        ("3 2\n1 2 0.50\n", 3, said!("field-unfit", name = "u", found = said!("end-of-input"))),
        ("3 1 \n", 1, said!("line-goes-on")),
        ("3 1\n1 2 0.50\n1 2 0.50\n", 3, said!("described-input-goes-on")),
        ("3 1\n2 2 0.50\n", 2, said!("rule-broken", rule = "u != v")),
        ("3 3\n1 2 9.00\n1 2 9.00\n1 2 9.01\n", 4, said!("field-is", value = "27.01")),
    ] {
        let ran = scene.file("bad.in", input).grader("validate g.spec good.in bad.in").exits(1);
        ran.prints_with(said, &[&format!("bad.in: line {line}:")]);
    }
    scene.shell("$GRADER generate g.spec --seed 7 --size 60 | $GRADER validate g.spec").exits(0);
    scene.shell("echo 1 | $GRADER validate g.spec").exits(1);
    scene.grader("validate g.spec absent.in").refuses(&["absent.in"]);
}

#[test]
fn a_fault_in_a_description_is_shown_at_its_place() {
    let scene = Scene::new();
    for (text, place, code) in [
        ("n 1..5", "line 1, column 3", "colon-expected"),
        ("n: 1-5", "line 1, column 4", "range-expected"),
        ("n: 5..1", "line 1, column 4", "range-empty"),
        ("n: 1..1,000", "line 1, column 8", "comma-in-number"),
        ("size: 1..5\na[sise]: 1..2", "line 2, column 3", "unknown-field-near"),
        ("n: 1..5\na[2n]: 1..2", "line 2, column 4", "times-expected"),
        ("n: 1..5\nrepeat n\n  a: 1", "line 2, column 9", "mark-expected"),
        ("n: 1..5\nrepeat n:\na: 1", "line 2, column 10", "block-expected"),
        ("n: 1..5\nrepaet n:\n  a: 1", "line 2, column 1", "unknown-keyword"),
        ("n: 1..5\n  a: 1", "line 2, column 3", "indentation-unexpected"),
        ("n: 1..5\nwhere n = 2", "line 2, column 9", "single-equals"),
        ("a[3]: 1..5\nwhere distint(a)", "line 2, column 7", "unknown-function"),
        ("repeat 3:\n  a: 1..5\n  where distinct(a)", "line 3, column 9", "arguments-unfit"),
        ("a: 1..b, b: 1..a", "line 1, column 1", "bounds-circle"),
        ("s: [ab]{3}\nwhere max(count(s, \"a\")) < 2", "line 2, column 7", "arguments-unfit"),
        ("w: “a”", "line 1, column 4", "use-double-quotes"),
        ("n: 1..9^9^9", "line 1, column 7", "number-too-large"),
    ] {
        scene
            .file("a.spec", text)
            .grader("generate a.spec --seed 1")
            .refuses_with(code, &["a.spec", place]);
    }
    for text in [
        "n: 5..9\na[n]: 1..4\nwhere distinct(a)",
        "a: 1..1e9, b: 1..1e9\nwhere a < b and b < a",
        "n: 5..9, m: 0..3\nrepeat m:\n  u: 1..n, v: 1..n\nwhere connected(n, u, v)",
        "a[1e12]: 1..2",
        "a[1e6]: 1..10^5000",
    ] {
        scene
            .file("a.spec", text)
            .grader("generate a.spec --seed 1")
            .refuses_with("unsatisfiable", &[]);
    }
}

#[test]
fn a_seed_gives_the_input_that_it_always_has() {
    let scene = Scene::new();
    let stored = format!("{}/tests/stored/description-1", crate::scene::ROOT);
    let ran = scene.grader(&format!("regen '{stored}' --check")).exits(0);
    assert_has(ran.stdout, "12 current");
}

#[test]
fn a_problem_is_made_and_checked_by_its_description_and_its_validator() {
    let scene = Scene::new();
    scene.file("c/problem.toml", "solvers = ['s.sh']\nvalidator = 'even.sh'\n[[generate]]\nname = 'g'\nrun = 'spec'\ncount = 6\nsize = 50");
    scene.file("c/s.sh", "cat").file("c/even.sh", "read n; [ $((n % 2)) = 0 ]");
    scene.grader("regen c").refuses_with("description-missing", &[]);
    scene.file("c/input.spec", "n: 1..1000").grader("regen c").exits(0);
    scene.grader("verify c").exits(0);
    scene.file("wrong.sh", "read n; echo $((n > 100 ? 0 : n))");
    scene.grader("stress c wrong.sh --seed 0").exits(1).prints("\n102\n");
    scene.case("odd", "3\n", "3\n").case("large", "1002\n", "1002\n");
    scene.grader("verify c").exits(1).prints("odd").prints_with("value-out-of-bounds", &["large"]);
    scene
        .file("wide.spec", "n: 1..2000")
        .grader("regen c --check --spec wide.spec --case large")
        .exits(0);
    scene.file("c/input.spec", "?").grader("run c").exits(0);
}

#[test]
fn guess_finds_counts_indexes_rules_and_terminators() {
    let rows: [(&[&str], &str); 15] = [
        (&["3\n3 5 1 -1\n-2 0 0 4\n4 4 0 6\n"], "repeat n:\n    a: -9..9, "),
        (&["120 90\n", "150 200\n"], "a: 120..150, b: 90..200\n"),
        (&["7\n1 1 2 2 1 5\n"], "a[n - 1 as i]: 1..i\n"),
        (&["3 4\n####\n#..#\n####\n"], "where framed(s, \"#\")\n"),
        (&["4 3\n0 1\n0 2\n2 3\n"], "u: 0..n - 1, v: 0..n - 1\n"),
        (&["4 2\n1 2\n2 3\n2 4\n3 1\n4 2\n"], "where tree(n, u, v)\nrepeat m:\n"),
        (
            &["6\n-3\n4\n9\n-2\n-5\n8\n2\n-10\n-19\n0\n"],
            "until \"0\":\n    n: 1..10\n    repeat n:\n",
        ),
        (&["5\n3 -1 4 1 4\n", "3 \r\n2 2 -7\r\n\r\n"], "n: 1..10\na[n]: -7..7\n"),
        (&["4\n2 4 1 3\n", "3\n3 1 2\n"], "n: 1..10\na[n]: 1..n\nwhere permutation(a)\n"),
        (
            &["4\n1 2\n3 2\n2 4\n", "2\n2 1\n"],
            "n: 2..10\nrepeat n - 1:\n    u: 1..n, v: 1..n\n    where u != v\nwhere tree(n, u, v)\n",
        ),
        (
            &["2 4\nS..#\n.#.E\n", "3 3\n.#E\n...\n#S.\n"],
            "repeat n:\n    s: [#.ES]{m}\nwhere count(s, \"E\") == 1\nwhere count(s, \"S\") == 1\n",
        ),
        (
            &["2\n3\n15 15 20\n4\n90 50 50 1\n"],
            "t: 1..10\nrepeat t:\n    n: 1..10\n    a[n]: 1..100\n",
        ),
        (&["5 7\n19 3\n5 7\n0 0\n"], "repeat 1..3 until \"0 0\":\n"),
        (&["5\npush 30\npop\npush 12\ntop\npop\n"], "    or:\n        \"push\", a: 1..30\n"),
        (&["1.50 12:30\n", "0.25 07:05\n"], "a: 0.25..2.00, c: 07..12 \":\" d: 05..30\n"),
    ];
    for (examples, part) in rows {
        let scene = Scene::new();
        examples
            .iter()
            .enumerate()
            .for_each(|(at, text)| _ = scene.file(format!("c/{at}.in"), text));
        let guess =
            scene.grader("guess c").exits(0).prints(part).prints_with("guess-heading", &[]).stdout;
        scene.file("g.spec", guess).grader("validate g.spec c/0.in").exits(0);
    }
}

/// A description, a right solution, and the change that makes it wrong.
const MISTAKES: [(&str, &str, (&str, &str)); 6] = [
    (
        LIST,
        "long long s = 0; while (n--) scanf(\"%d\", &x), s += x; printf(\"%lld\", (long long)s);",
        ("long long s", "int s"),
    ),
    (
        LIST,
        "int b = 0, p; scanf(\"%d\", &p); b = n == 1 ? 0 : -1; while (--n) scanf(\"%d\", &x), b = abs(x - p) > b ? abs(x - p) : b; printf(\"%d\", b);",
        ("n == 1", "0"),
    ),
    (
        LIST,
        "int b = -2e9; while (n--) scanf(\"%d\", &x), b = x > b ? x : b; printf(\"%d\", b);",
        ("-2e9", "0"),
    ),
    (
        LIST,
        "int a = -2e9, b = a; while (n--) { scanf(\"%d\", &x); if (x > a) b = a, a = x; else if (x > b && x < a) b = x; } printf(\"%d\", b);",
        (" && x < a", ""),
    ),
    (
        LIST,
        "int p, runs = 0; scanf(\"%d\", &p); while (--n) scanf(\"%d\", &x), runs += x != p, p = x; printf(\"%d\", runs + 1);",
        (" + 1", ""),
    ),
    (
        "n: 2..1000, m: 1..1000\nrepeat m:\n  u: 1..n, v: 1..n\nwhere simple(n, u, v)",
        "int m, u, v, p[1001] = {0}, parts = n; scanf(\"%d\", &m); while (m--) { scanf(\"%d %d\", &u, &v); while (p[u]) u = p[u]; \
         while (p[v]) v = p[v]; if (u != v) p[u] = v, parts--; } printf(\"%d\", n - parts);",
        ("n - parts", "n - 1"),
    ),
];
const LIST: &str = "n: 1..2e5\na[n]: -1e9..1e9";

#[test]
fn classic_mistakes_shrink_to_a_few_tokens() {
    needs!("gcc");
    for (spec, body, (right, wrong)) in MISTAKES {
        let scene = Scene::new();
        let program = format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint main() {{ int n, x; scanf(\"%d\", &n); {body} }}"
        );
        scene
            .file("a.spec", spec)
            .file("wrong.c", program.replace(right, wrong))
            .file("right.c", program);
        scene
            .grader("stress wrong.c --reference right.c --spec a.spec --seed 48 --save found")
            .exits(1);
        let found = scene.read(&format!("found/{}", scene.list("found")[0]));
        assert!(found.split_whitespace().count() <= 4, "{right}: {found}");
    }
}

fn examples() -> Scene {
    let scene = Scene::new();
    scene.case("1", "5\n3 -1 4 1 4\n", "4\n").case("2", "3\n2 2 -7\n", "2\n");
    scene.file("right.py", "input(); print(max(map(int, input().split())))");
    scene.file("wrong.py", "input(); print(max(0, *map(int, input().split())))");
    scene
}

#[test]
fn two_examples_and_a_brute_force_are_enough() {
    needs!("python3", "bash");
    let scene = examples();
    let ran = scene.grader("stress c wrong.py --reference right.py --seed 0").exits(1);
    let ran = ran.prints("\n1\n-1\n").prints_with("heading-guess", &["a[n]: -7..7"]);
    let again = ran.stdout.lines().find_map(|line| line.split_once("stress c")).unwrap().1;
    scene.grader(&format!("stress c{again}")).exits(1).prints("\n1\n-1\n");
    scene.file("picky.py", "assert input() != '1'; print(max(map(int, input().split())))");
    scene.grader("stress c wrong.py --reference picky.py --seed 0").exits(1).prints("\n2\n-1 -1\n");

    scene.file("gen.sh", "RANDOM=$1; n=$((2 + RANDOM % 5)); echo $n; for ((i = 0; i < n; i++)); do a+=($((RANDOM % 120 - 90))); done; echo ${a[*]}");
    let ran = scene
        .grader("stress wrong.py --reference right.py --generator gen.sh --seed 0 --shrink-for 10m")
        .exits(1);
    ran.prints("\n2\n-1 -1\n").prints_with("heading-guess", &[]);

    scene.case("1", "[3, -1, 4, 4]\n\"ab\"", "4").case("2", "[2, 2, -7]\n\"b\"", "2");
    scene
        .file("right.py", "def f(a, s): return max(a)")
        .file("wrong.py", "def f(a, s): return max(0, *a)");
    scene
        .grader("stress c wrong.py --reference right.py --function f --seed 0")
        .exits(1)
        .prints("\n[-1]\n\"a\"\n");
}

#[test]
fn with_no_reference_it_finds_crashes_and_with_a_description_timeouts() {
    needs!("python3", "gcc");
    let scene = examples();
    scene.grader("stress c wrong.py --for 1s").exits(0).prints_with("outputs-unchecked", &[]);
    scene.file("crash.py", "input(); a = sorted(map(int, input().split())); a[1]; print(a[-1])");
    scene.grader("stress c crash.py --seed 0 --save found").exits(1).prints("\n1\n0\n");
    assert_eq!(scene.list("found").len(), 1);
    scene.file("slow.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); for (volatile long i = 0; i < 1L * n * n; i++); }");
    scene.file("a.spec", LIST);
    scene
        .grader("stress slow.c --spec a.spec --time-limit 300ms --seed 0 --fail-fast")
        .exits(1)
        .prints("TLE");
}

#[test]
fn inputs_grow_only_while_the_reference_keeps_up() {
    needs!("gcc");
    let scene = Scene::new();
    let program = |more: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); {more} printf(\"%d\", n); }}"
        )
    };
    scene
        .file("a.spec", LIST)
        .file("right.c", program(""))
        .file("brute.c", program("while (n > 12);"));
    let ran = scene
        .grader(
            "stress right.c --reference brute.c --spec a.spec --time-limit 200ms --for 3s --seed 0",
        )
        .exits(0);
    let count = |text: &str| {
        text.split_whitespace().find_map(|word| word.replace(',', "").parse::<u32>().ok()).unwrap()
    };
    assert!(count(&ran.stdout) > 5 * count(&ran.stderr), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn a_search_trusts_no_reference_or_description_that_the_examples_contradict() {
    needs!("python3");
    let scene = examples();
    for reference in ["print(4)", "import nosuch"] {
        scene
            .file("bad.py", reference)
            .grader("stress c right.py --reference bad.py")
            .exits(3)
            .warns_with("reference-fails-case", &[]);
    }
    let search = "stress c wrong.py --reference right.py --seed 0";
    scene.file("unanswered/1.in", "1\n1\n");
    scene
        .grader("stress unanswered right.py --reference bad.py --for 1s")
        .exits(3)
        .warns_with("every-input-refused", &["nosuch"]);
    scene.grader(&format!("{search} -q --fail-fast")).exits(1).prints_with("rests-on-guess", &[]);
    scene.file("c/input.spec", "n: 1..1\na[n]: 1..3");
    scene
        .grader(&format!("{search} --for 1s"))
        .exits(0)
        .warns_with("case-outside-description", &[]);
}

#[test]
fn small_trees_are_guessed_as_trees_and_an_impossible_rule_is_named() {
    let scene = Scene::new();
    scene.case("1", "4\n1 2\n2 3\n2 4\n", "").case("2", "3\n1 2\n1 3\n", "");
    scene.grader("guess c").exits(0).prints("where tree(n, u, v)");
    scene.file("a.spec", "n: 2..9\nrepeat n:\n    u: 1..n, v: 1..n\nwhere tree(n, u, v)");
    scene.grader("generate a.spec --seed 1").refuses_with("unsatisfiable", &["tree(n, u, v)"]);
}

#[test]
fn a_failure_on_an_input_unlike_the_examples_is_shown_and_not_blamed() {
    let scene = Scene::new();
    scene.case("1", "4\n30 7 41 12\n", "90\n").case("2", "3\n25 1 9\n", "35\n");
    let program = |end: &str| {
        format!(
            "read n; read a; for x in $a; do s=$((s + x)); [ $x = \"$p\" ] && twice=1; p=$x; done; {end}"
        )
    };
    scene.file("right.sh", program("echo $s"));
    let search = "--seed 0 --for 6s --fail-fast";
    for (wrong, doubt) in [
        ("echo $((s + twice))", said!("rule-broken", rule = "distinct(a)")),
        ("echo $((s % 2147483648))", said!("value-out-of-bounds")),
        ("[ $n -gt 1 ] && echo $s || ! echo Assertion failed >&2", said!("doubt-assertion")),
    ] {
        scene.file("wrong.sh", program(wrong));
        let ran =
            scene.grader(&format!("stress c wrong.sh --reference right.sh {search}")).exits(0);
        ran.prints_with("only-doubtful-failure", &[]).prints_with(doubt, &[]);
    }
    scene.file(
        "wrong.sh",
        program("[ $n -gt 1 ] && echo $s || ! echo \"c++/vector: Assertion '__n' failed\" >&2"),
    );
    scene.grader(&format!("stress c wrong.sh --reference right.sh {search}")).exits(1);
    scene.file("picky.sh", program("[ $n -gt 1 ] && echo $s || echo IMPOSSIBLE"));
    let ran = scene
        .grader(&format!("stress c right.sh --reference picky.sh {search} --save c --events -"))
        .exits(0);
    assert_has(ran.stdout, "\"doubt_code\":\"doubt-odd-answer\"");
    assert_eq!(scene.list("c").len(), 4);
}
