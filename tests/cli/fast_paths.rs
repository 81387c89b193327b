//! The fast paths give the verdicts of ordinary processes, and contain a program as those do.

use serde_json::Value;

use crate::scene::{ROOT, Scene, column, needs};

/// Enough for a warm interpreter.
const CASES: usize = 8;
/// True only in a copy of a warm interpreter.
const IS_WARM: &str = "(b'PYTHONPATH' in open('/proc/self/environ', 'rb').read())";

/// Each case is a number, and the answer is the next one.
fn counting(cases: usize) -> Scene {
    let scene = Scene::new();
    (0..cases)
        .for_each(|n| _ = scene.case(&n.to_string(), format!("{n}\n"), format!("{}\n", n + 1)));
    scene
}

fn results(scene: &Scene, line: &str) -> Vec<Value> {
    let report = scene.grader(&format!("run {line} --report json")).json();
    report["results"].as_array().unwrap().clone()
}

/// For each submission, the verdicts of its cases, which must be the same without the fast paths.
fn alike(scene: &Scene, line: &str) -> Vec<String> {
    let [fast, plain] =
        ["", "--no-fast-paths"].map(|flag| results(scene, &format!("{line} {flag}")));
    let said = |result: &Value| {
        let cases = result["cases"].as_array().unwrap().iter();
        (
            result["compiler_output"].clone(),
            Vec::from_iter(
                cases.map(|it| [&it["verdict"], &it["message"], &it["hint"]].map(Value::clone)),
            ),
        )
    };
    fast.iter()
        .zip(&plain)
        .for_each(|(fast, plain)| assert_eq!(said(fast), said(plain), "{}", fast["submission"]));
    let verdicts = |result| {
        let mut all = column(result, "verdict");
        all.dedup();
        all.join(" ")
    };
    fast.iter().map(verdicts).collect()
}

#[test]
fn awkward_python_programs_get_the_verdicts_of_ordinary_processes() {
    needs!("python3");
    let right = "print(int(input()) + 1)";
    let programs = [
        ("AC", "import atexit\nn = int(input())\natexit.register(print, n + 1)"),
        ("WA", "import atexit\natexit.register(print, 'bye')\nRIGHT"),
        (
            "AC",
            "import threading, time\nthreading.Thread(target=lambda: (time.sleep(.01), RIGHT)).start()",
        ),
        ("AC", "print(int(open(0).read()) + 1)"),
        ("AC", "print(int(open('/dev/stdin').read()) + 1)"),
        ("AC", "import os\nos.write(1, b'%d' % (int(os.read(0, os.fstat(0).st_size)) + 1))"),
        ("AC", "out = open(1, 'w')\nout.write(str(int(input()) + 1))"),
        (
            "WA",
            "RIGHT\nimport sys\nsys.stdout.flush()\nout = open(1, 'w', closefd=False)\nout.write('more')",
        ),
        (
            "WA",
            "class A:\n    __slots__ = ()\n    def __del__(self, say=print): say('freed')\na = A()\nRIGHT",
        ),
        ("WA", "def g():\n    try: yield\n    finally: print('closed')\na = g()\nnext(a)\nRIGHT"),
        ("WA", "import weakref\nclass A: pass\nx = A()\nr = weakref.ref(x, print)\nRIGHT"),
        (
            "WA",
            "RIGHT\nimport gc, sys\nsys.stdout.flush()\nout = open(1, 'w', closefd=False)\nout.write('more')\ngc.freeze()",
        ),
        ("AC", "def f(n): return n and f(n - 1)\nf(990)\nRIGHT"),
        ("RE", "RIGHT\ndef f(n): return n and f(n - 1)\nf(1000)"),
        (
            "AC",
            "import sys\nsys.setrecursionlimit(10**6)\ndef f(n): return n and f(n - 1)\nf(50000)\nRIGHT",
        ),
        ("AC", "RIGHT\nexit()"),
        ("RE", "RIGHT\nraise SystemExit(3)"),
        ("RE", "RIGHT\n1 / 0"),
        ("WA", "RIGHT\nimport os\nos._exit(0)"),
        ("RE", "RIGHT\nimport os, sys\nsys.stdout.flush()\nos.abort()"),
        ("RE", "RIGHT\nimport os\nos.close(1)"),
        ("RE", "import os\nos.fork()\nRIGHT"),
        ("RE", "RIGHT\nimport sys\nsys.modules['ctypes']"),
        (
            "AC",
            "import os, sys\nassert __name__ == '__main__' and sys.argv == [__file__] and 'PYTHONPATH' not in os.environ\nassert sys.path[0] == os.path.dirname(__file__) and len(os.listdir('/proc/self/fd')) == 4\nRIGHT",
        ),
        (
            "AC",
            "import os, sys\nassert not os.listdir() and not hasattr(sys, 'seen')\nsys.seen = open('left', 'w').close()\nRIGHT",
        ),
        (
            "AC",
            "import site, sys\nassert sys.path_importer_cache[__file__] is None and site.execusercustomize.__module__ == 'site'\nRIGHT",
        ),
        ("AC WA AC", "n = int(input())\nprint(n + 1 + (n == 5))"),
        ("AC", "n = int(input())\nassert n is not 99\nprint(n + 1)"),
        ("CE", "print("),
    ];
    let scene = counting(CASES);
    let mut line = "c".to_owned();
    for (number, (_, source)) in programs.iter().enumerate() {
        scene.file(format!("{number}.py"), source.replace("RIGHT", right));
        line += &format!(" {number}.py");
    }
    scene
        .file("own/main.py", "import ctypes\nctypes.solve()")
        .file("own/ctypes.py", format!("def solve(): {right}"));
    scene
        .file("bad/main.py", format!("import ctypes\n{right}\nctypes.CDLL"))
        .file("bad/ctypes.py", "");
    let wanted = Vec::from_iter(programs.iter().map(|it| it.0).chain(["AC", "RE"]));
    assert_eq!(alike(&scene, &format!("{line} own bad")), wanted);
}

#[test]
fn a_warm_copy_is_contained_and_cannot_reach_its_original() {
    needs!("python3");
    let scene = counting(CASES);
    let source = format!(
        "import os, socket
def is_refused(attempt):
    try: attempt()
    except OSError: return True
original = open('/proc/self/stat').read().split()[3]
attempts = [
    lambda: open('{answer}'),
    lambda: open(__file__, 'a'),
    lambda: open(f'/proc/{{original}}/mem', 'rb'),
    lambda: os.readlink(f'/proc/{{original}}/fd/3'),
    socket.socket,
]
print(int(input()) + ({IS_WARM} and all(map(is_refused, attempts))))",
        answer = scene.path("c/1.out").display()
    );
    scene.file("a.py", source);
    // Each of these would pass in a warm copy that was let go on.
    let calls = [
        "os.kill(os.getpid(), 0)",
        "os.fork() or os._exit(0)",
        "a = b'x' * (40 << 20)",
        "while time.process_time() < .45: pass",
    ];
    for (number, call) in calls.iter().enumerate() {
        scene.file(
            format!("{number}.py"),
            format!("import os, time\nif {IS_WARM}:\n    {call}\nprint(int(input()) + {IS_WARM})"),
        );
    }
    for level in ["namespaces", "landlock"].into_iter().filter(|level| scene.has_sandbox(level)) {
        let line = format!("c a.py 0.py 1.py 2.py 3.py --memory-limit 64MiB --sandbox {level}");
        let verdicts = Vec::from_iter(
            results(&scene, &line).iter().map(|it| column(it, "verdict").contains(&"AC")),
        );
        assert_eq!(verdicts, [true, false, false, false, false], "{level}");
        assert!(scene.processes().is_empty());
    }
    assert!(!scene.verdicts("c a.py --no-fast-paths").contains("AC"));
}

#[test]
fn a_fast_run_is_charged_the_memory_of_an_ordinary_one() {
    needs!("python3");
    let scene = counting(CASES);
    scene.file("a.py", format!("a = b'x' * (20 << 20)\nprint(int(input()) + {IS_WARM})"));
    let [fast, plain] = ["", "--no-fast-paths"]
        .map(|flag| scene.result(&format!("c a.py {flag}"))["cases"][3].take());
    assert_eq!([&fast["verdict"], &plain["verdict"]], ["AC", "WA"]);
    let [fast, plain] = [fast, plain].map(|case| case["memory_kib"].as_u64().unwrap());
    assert!(fast.abs_diff(plain) < 2048, "{fast} and {plain}");
}

#[test]
fn a_program_that_draws_random_numbers_has_one_chance_at_each_case() {
    needs!("python3");
    let scene = counting(CASES);
    scene.file("a.py", format!("import random\nprint(int(input()) + {IS_WARM})"));
    assert!(!scene.verdicts("c a.py").contains("AC"));
}

#[test]
fn stress_has_new_random_numbers_in_each_copy_and_reports_what_ordinary_processes_do() {
    needs!("python3");
    let scene = Scene::new();
    // It counts its own runs, since a search on a busy machine skips some seeds.
    let generator = format!(
        "import os, random, sys\ncount = os.open({:?}, os.O_CREAT | os.O_WRONLY | os.O_APPEND)\nos.write(count, b'.')\n\
         print(os.lseek(count, 0, os.SEEK_CUR), random.getrandbits(60), sys.argv[1], file=open('/dev/stdout', 'w'))",
        scene.path("count")
    );
    scene.file("gen.py", generator);
    scene.file(
        "right.py",
        format!("n = int(input().split()[0])\nprint(n + (n == 150 and {IS_WARM}))"),
    );
    scene.file("a.py", "line = input()\nopen('SEEN', 'a').write(line + '\\n')\nn = int(line.split()[0])\nprint(n + (n == 200))".replace("SEEN", scene.path("seen").to_str().unwrap()));
    let line = "stress a.py --reference right.py --generator gen.py --seed 1 --for 200 --shrink-for 1ms --sandbox none";
    scene.grader(line).exits(1).prints("\n200 ");
    let seen = scene.read("seen");
    let drawn = std::collections::HashSet::<_>::from_iter(
        seen.lines().flat_map(|line| line.split(' ').nth(1)),
    );
    assert!(drawn.len() >= 200, "{seen}");
}

#[test]
fn java_programs_that_are_compiled_together_share_nothing() {
    needs!("javac");
    let scene = counting(6);
    let main = |body: &str| {
        format!(
            "// {:?}\nimport java.util.*; class Main {{ public static void main(String[] a) {{ int n = new Scanner(System.in).nextInt(); {body} }} }}",
            scene.path("")
        )
    };
    scene.file(
        "0.java",
        main("System.out.println(n + Own.ONE);") + "class Own { static int ONE = 1; }",
    );
    scene.file("1.java", main("System.out.println(n + Own.ONE);"));
    scene.file("2.java", main("List<Integer>[] raw = new List[1]; System.out.println(n + 1);"));
    scene.file("3.java", main("System.out.println(n + 1); if (n == 5) System.exit(2);"));
    assert_eq!(alike(&scene, "c 0.java 1.java 2.java 3.java"), ["AC", "CE", "AC", "AC RE"]);
}

#[test]
fn awkward_java_programs_get_the_verdicts_of_ordinary_processes() {
    needs!("javac");
    let scene = counting(3);
    let right = "System.out.println(n + 1);";
    let only_if_fast =
        r#"if (System.getProperty("java.vm.info").contains("emulated-client")) RIGHT"#;
    let programs = [
        ("AC", "for (int i = 0; i < 200; i++) kept = new long[1 << 16]; RIGHT"),
        ("AC", "down(100000); RIGHT"),
        ("AC", "new Thread(() -> { RIGHT }).start();"),
        ("AC", "Runtime.getRuntime().addShutdownHook(new Thread(() -> { RIGHT }));"),
        ("MLE", "kept = new long[20 << 20]; RIGHT"),
        ("RE", "RIGHT Runtime.getRuntime().halt(3);"),
        ("WA", &format!("try {{ {only_if_fast} }} catch (Exception e) {{}}")),
        ("WA", &format!("new java.util.HashSet<Object>(); {only_if_fast}")),
    ];
    let write = |name: &str, body: &str| {
        let source = format!(
            "class Main {{ static long[] kept; static int down(int n) {{ return n == 0 ? 0 : 1 + down(n - 1); }}\n\
             public static void main(String[] a) {{ int n = new java.util.Scanner(System.in).nextInt(); {body} }} }}"
        );
        scene.file(name, source.replace("RIGHT", right));
    };
    let names = Vec::from_iter((0..programs.len()).map(|number| format!("{number}.java")));
    names.iter().zip(programs).for_each(|(name, (_, body))| write(name, body));
    let line = format!("c --memory-limit 128MiB --time-limit 5s -j 1 {}", names.join(" "));
    assert_eq!(alike(&scene, &line), programs.map(|it| it.0));

    scene.file("c/problem.toml", "[languages.java]\nflags = '-Xms16m -Xmx64m'");
    write("big.java", "kept = new long[5 << 20]; RIGHT");
    assert_eq!(column(&results(&scene, &format!("{line} big.java"))[8], "verdict"), ["MLE"; 3]);
    scene.file("c/problem.toml", "");

    // This shows that the others were tried on the fast path.
    write("0.java", only_if_fast);
    assert!(column(&results(&scene, &line)[0], "verdict").contains(&"AC"));
}

#[test]
fn the_bundled_python_and_java_solutions_pass_either_way() {
    needs!("python3", "javac");
    let folder = format!("{ROOT}/problems/boj15684/submissions/accepted");
    let line = format!(
        "boj15684 '{folder}/pruned.py' '{folder}/Backtrack.java' --case sample --case 'above-bound-small*' --time-scale 5"
    );
    assert_eq!(alike(&Scene::new(), &line), ["AC", "AC"]);
}

#[test]
fn a_precompiled_pragma_defines_no_macro_that_a_source_could_see() {
    needs!("g++");
    let scene = counting(1);
    let main = "#ifdef __FAST_MATH__\nint main() { std::cout << 1; }\n#else\nint main() {}\n#endif";
    for edit in 0..3 {
        let source = format!(
            "#pragma GCC optimize(\"Ofast\")\n#include <iostream>\n{main}\n// {edit} {:?}",
            scene.path("")
        );
        scene.file(format!("{edit}.cpp"), source);
    }
    alike(&scene, "c 0.cpp 1.cpp 2.cpp -j 1");
}
