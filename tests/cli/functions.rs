//! Problems that ask for one function.

use crate::class::totals;
use crate::scene::{Scene, assert_has, needs};

/// The function takes a table, some words, a large integer, a real and a boolean. It returns a
/// list of each, as text where its language has no mixed lists.
fn of_every_type() -> Scene {
    let scene = Scene::new();
    let words = r#"["a\"b\\", "한\n\u00e9\ud83d\ude00", ""]"#;
    scene.case(
        "1",
        format!("[[1, -2], []]\r\n\r\n{words}\r\n9007199254740993\r\n0.5\r\ntrue"),
        format!("[{words},\n[\"-2\", \"9007199254740993\", \"2\", \"true\"]]"),
    );
    scene
}

#[track_caller]
fn passes(scene: &Scene, name: &str, text: &str) {
    scene.file(name, text).grader(&format!("run c {name} --function solution")).exits(0);
}

/// One case, whose arguments are a list and a number, and whose result is a list of reals.
fn scaling() -> Scene {
    let scene = Scene::new();
    scene.case("1", "[1, 2]\n3\n", "[0.3333333, 0.6666667]");
    scene
}

#[test]
fn cpp() {
    needs!("g++");
    passes(
        &of_every_type(),
        "a.cpp",
        r#"#include <string>
        #include <vector>
        #include <cstdio>
        using namespace std;
        int y1, count;
        vector<vector<string>> solution(vector<vector<int>> t, const vector<string> &w, long long n, double x, bool b, int extra = 0) {
            puts("debug");
            return {w, {to_string(t[0][1] + (int)t[1].size()), to_string(n), to_string(int(x * 4)), b ? "true" : "false"}};
        }
        int main() { return 1; }"#,
    );
    let body = "{ return {1.0 * v[0] / n, 1.0 * v[1] / n}; }";
    passes(
        &scaling(),
        "a.cpp",
        &format!(
            "class Solution {{ public: vector<double> solution(vector<int>& v, int n) {body} }};"
        ),
    );
    passes(
        &scaling(),
        "a.cpp",
        &format!(
            "#include <utility>\n#define int long long\ntemplate <class V> std::pair<double, double> solution(V v, int n) {body}"
        ),
    );
}

#[test]
fn java() {
    needs!("javac");
    passes(
        &of_every_type(),
        "Any.java",
        r#"package a.b;
        public class Solution {
            public List<String[]> solution(List<List<Integer>> t, String[] w, long n, double x, boolean b) {
                System.out.println("debug");
                return List.of(w, new String[] {"" + t.get(0).get(1), "" + n, "" + (int) (x * 4), "" + b});
            }
            public static void main(String[] a) { System.exit(1); }
        }"#,
    );
    passes(
        &scaling(),
        "a.java",
        "import java.io.*;\nstatic double[] solution(int[] v, double n) { return new double[] {v[0] / n, v[1] / n}; }",
    );
}

#[test]
fn kotlin() {
    needs!("kotlinc");
    passes(
        &of_every_type(),
        "a.kt",
        r#"package a.b
        class Solution {
            fun solution(t: Array<IntArray>, w: List<String>, n: Long, x: Double, b: Boolean): List<List<String>> {
                println("debug")
                return listOf(w, listOf("${t[0][1]}", "$n", "${(x * 4).toInt()}", "$b"))
            }
        }
        fun main() { System.exit(1) }"#,
    );
    passes(&scaling(), "a.kt", "fun solution(v: IntArray, n: Int) = v.map { 1.0 * it / n }");
}

#[test]
fn python() {
    needs!("python3");
    passes(
        &of_every_type(),
        "a.py",
        "def solution(t, w, n, x, b):\n    print('debug')\n    \
        return w, map(str, [t[0][1], n, int(x * 4), str(b).lower()])\nprint(solution(*eval(input())))",
    );
    passes(
        &scaling(),
        "a.py",
        "class Solution:\n    def solution(self, v: List[int], n: int):\n        return deque(x / pow(n, 1, 7) for x in v)",
    );
}

#[test]
fn javascript() {
    needs!("node");
    passes(
        &of_every_type(),
        "a.js",
        "function solution(t, w, n, x, b) { console.log('debug');\n\
        return [w, [t[0][1], n, x * 4, b].map(String)]; }\nsolution(JSON.parse(require('fs').readFileSync(0)));",
    );
    for text in [
        "var solution = function (v, n) { return v.map((x) => x / n); };",
        "export const solution = (v, n) => Float64Array.from(v, (x) => x / n);",
        "class Solution { solution(v, n) { return v.map((x) => x / n); } }",
        "exports.solution = (v, n) => v.map((x) => x / n);",
    ] {
        passes(&scaling(), "a.js", text);
    }
}

#[test]
fn only_the_result_counts_and_its_type_matters() {
    needs!("python3");
    let scene = Scene::new();
    let rows = [
        ("1", "1.0", "AC"),
        ("[1, 2]", "[1,2]", "AC"),
        ("\"\\u00e9\"", "\"é\"", "AC"),
        ("0.1", "0.1000001", "AC"),
        ("0.1", "0.101", "WA"),
        ("1", "true", "WA"),
        ("1", "\"1\"", "WA"),
        ("\"a b\"", "\"a  b\"", "WA"),
        ("[[1], [2]]", "[[1, 2]]", "WA"),
        ("[1, 2]", "[2, 1]", "WA"),
        ("1000000007", "1000000008.0", "WA"),
        ("100000000000000000001", "100000000000000000000", "WA"),
    ];
    rows.iter().enumerate().for_each(|(at, row)| _ = scene.case(&at.to_string(), row.1, row.0));
    scene.file("a.py", "def f(x): return x");
    assert_eq!(scene.verdicts("c a.py --function f"), rows.map(|row| row.2).join(" "));
    assert_eq!(scene.verdicts("c a.py --function f --compare unordered --case [89]"), "WA AC");
    scene.file("b.py", "def f(x): print(x)");
    scene
        .grader("run c b.py --function f --case 0")
        .exits(1)
        .prints_with("heading-debug-output", &["1.0"]);
    scene.file("b.py", "def f(x):\n  print('seen')\n  return x");
    scene.grader("run c b.py --function f --case 0 -v").exits(0).prints("seen");
}

#[test]
fn what_cannot_be_called_is_said_in_plain_words() {
    needs!("python3", "g++", "javac");
    let scene = scaling();
    for (name, text, code, said) in [
        ("a.py", "def soluton(v, n): pass", "function-misnamed", "soluton"),
        ("a.py", "# def solution(v, n)\nprint(1)", "function-missing", "solution"),
        ("a.py", "def solution(v): pass", "function-miscounted", "2"),
        ("a.py", "def solution(v, n): exit()", "function-did-not-return", "solution"),
        ("a.py", "def solution(v, n):\n  return v[n]", "exit-code", "a.py:2"),
        (
            "a.cpp",
            "struct N; int solution(N *v, int n) { return 0; }",
            "function-types-unfit",
            "solution",
        ),
        ("a.cpp", "int solution(string v, int n) { return 0; }", "exit-code", ""),
        (
            "a.java",
            "class Solution {\nint solution(int[] v, int n) { return v[n]; } }",
            "exit-code",
            "a.java:2",
        ),
    ] {
        let result = scene.file(name, text).result(&format!("c {name} --function solution"));
        assert_eq!(result["code"], code, "{result:#}");
        assert_has(format!("{} {}", result["message"], result["hint"]), said);
    }
    scene
        .file("a.c", "")
        .grader("run c a.c --function solution")
        .refuses_with("language-not-allowed", &[]);
}

#[test]
fn cases_are_held_to_json_and_to_the_stated_types() {
    let scene = scaling();
    scene.file("a.py", "").file(
        "c/problem.toml",
        "[function]\nname = 'f'\nparams = ['vector<int>', 'n: int']\nreturns = 'List[float]'",
    );
    for (input, answer, code, file) in [
        ("nums = [1], n = 2", "[]", "not-json", "2.in"),
        ("[1]\n2", "True", "not-json", "2.out"),
        ("[1]", "[]", "argument-count", "2.in"),
        ("[3000000000]\n2", "[]", "argument-of-other-type", "2.in"),
        ("[]\n2", "\"x\"", "result-of-other-type", "2.out"),
    ] {
        scene.case("2", input, answer).grader("run c a.py").refuses_with(code, &[file]);
    }
    scene.file("c/problem.toml", "[function]\nname = 'f'\nreturns = 'TreeNode'");
    scene.grader("run c a.py").refuses_with("bad-type", &["TreeNode"]);
}

#[test]
fn stress_shrinks_arguments_and_class_finds_the_function() {
    needs!("python3");
    let scene = Scene::new();
    scene.grader("new p --kind function").exits(0);
    let wrong = scene.read("p/submissions/wrong_answer/stops_at_zero.py");
    scene.file("hw/a/hw.py", wrong).file("hw/a/main.py", "from hw import solution\nprint(input())");
    scene.file("hw/b.py", scene.read("p/solution.py"));
    scene.grader("stress p hw/a/hw.py --seed 1 --save found").exits(1);
    let found = scene.read("found/stress-1.in");
    assert!(["[0]\n-1\n", "[-1]\n0\n"].contains(&&*found), "{found}");
    let bare = "stress hw/a/hw.py --function solution --reference p/solution.py --generator 'p/generator.py {seed} 5'";
    scene.grader(bare).exits(1);
    scene.grader("class p hw --out out").exits(0);
    assert!(totals(&scene).ends_with(" b=100") && !totals(&scene).contains("a=100"));
}
