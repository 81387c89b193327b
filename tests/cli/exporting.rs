//! `grader export`, as problemtools and `grader` itself read what it writes.

use crate::scene::{Scene, column, needs};
use crate::subtasks::weights;
use crate::wording::said;

/// The statement is left out, since that takes LaTeX.
fn verifyproblem(scene: &Scene, package: &str) {
    scene
        .shell(&format!("verifyproblem {package} -p config data validators submissions"))
        .exits(0)
        .prints(" 0 errors");
}

#[test]
fn a_problem_with_a_checker_and_groups_keeps_its_scores() {
    needs!("g++", "python3", "pypy3", "verifyproblem");
    let scene = Scene::new();
    scene.grader("new p --kind contest").exits(0);
    assert!(!scene.grader("verify p").exits(0).prints("30/100").stdout.contains("no case reaches"));
    assert_eq!(scene.grader("export p --to kattis out").exits(0).stderr, "");
    verifyproblem(&scene, "out");
    assert!(scene.read("out/statement/problem.en.md").starts_with("Given an integer"));
    scene.grader("export p --to kattis out.zip").exits(0);
    scene.grader("verify out.zip").exits(0).prints("30/100");
    for solution in [
        "solution.cpp",
        "submissions/partially_accepted/int_only.cpp",
        "submissions/wrong_answer/misses_squares.cpp",
    ] {
        let [before, after] = ["p", "out.zip"]
            .map(|problem| scene.result(&format!("{problem} p/{solution}"))["score"].as_f64());
        assert!(before.is_some() && before == after, "{solution}: {before:?}, then {after:?}");
    }
}

#[test]
fn a_group_s_condition_still_holds_in_the_package() {
    needs!("python3", "pypy3");
    let scene = weights("where = 'w == 1'");
    scene.grader("regen p").exits(0);
    scene.grader("export p out").exits(0).warns_with(said!("export-without-statement"), &[]);
    scene.grader("verify out").exits(0).prints("40/100");
    scene
        .file("out/data/secret/1-unit/9.in", "2 1\n1 2 7\n")
        .file("out/data/secret/1-unit/9.ans", "7\n");
    scene.grader("verify out").exits(1).prints("w == 1");
}

#[test]
fn each_comparison_gives_the_same_verdicts() {
    needs!("cc", "pypy3");
    let scene = Scene::new();
    scene.file(
        "cat.c",
        "#include <stdio.h>\nint main() { for (int c; (c = getchar()) >= 0;) putchar(c); }",
    );
    let outputs = [
        "1 2.0\nA\n",
        "1 2.0 \nA",
        "1  2.0\nA\n\n",
        "1\n2.0 A\n",
        "1 2.0  \nA\n",
        "1 2.001\nA\n",
        "\n1 2.0\nA\n",
        "1 2.0\na\n",
        "01 2\nA\n",
    ];
    for (number, output) in outputs.into_iter().enumerate() {
        scene.case(&number.to_string(), output, outputs[0]);
    }
    let mut seen = std::collections::HashSet::new();
    for (number, mode) in [
        "lines",
        "tokens",
        "exact",
        "boj",
        "cms",
        "kattis",
        "lines --tolerance 0.01",
        "kattis --tolerance 0.01",
    ]
    .into_iter()
    .enumerate()
    {
        scene.grader(&format!("export c out{number} --compare {mode}")).exits(0);
        let before = scene.verdicts(&format!("c cat.c --compare {mode}"));
        assert_eq!(scene.verdicts(&format!("out{number} cat.c")), before, "{mode}");
        assert!(seen.insert(before), "{mode} is not told from an earlier one");
    }
}

#[test]
fn an_exported_description_accepts_just_what_the_description_does() {
    needs!("python3");
    const CHECK: &str = "import glob, json, sys\nsys.path.insert(0, sys.argv[1] + '/program1')\nimport main\n\
        spec = json.load(open(sys.path[0] + '/description.json'))\n\
        print(*(path for path in sorted(glob.glob('in/*')) if main.fault(spec, open(path, 'rb').read())))\n";
    let descriptions = [
        "n: 1..6, k: 0..n\na[n]: -5..5\nwhere distinct(a), sum(a) <= 9, a[1] != 0\nx: 0..9.99, y: 0.0..1.0\nwhere x * y < 5",
        "t: 1..2\nrepeat t:\n    n: 2..5\n    repeat n - 1:\n        u: 1..n, v: 1..n\n    where tree(n, u, v)\nwhere sum(n) <= 8",
        "n: 2..4, m: 1..n\nrepeat m:\n    u: 0..n - 1, v: 0..n - 1\nwhere simple(n, u, v), acyclic(n, u, v)\np[n]: 1..n\nwhere permutation(p)",
        "repeat 1..4 until \"0\":\n    either:\n        \"push\", x: 1..9\n    or:\n        op: \"pop\" | \"top\"\nh: 00..23 \":\" m: 00..59",
        "r: 3..4, c: 3..4\nrepeat r:\n    row: [.#1]{c}\nwhere framed(row, \"#\"), count(row, \"1\") == 1\ns: [()]{0..6}\nwhere balanced(s)",
        "a: 1..b, b: 1..20\nwhere prime(b) or gcd(a, b) == 2\nc[1..4 as i]: 0..i ^ 2 % 7\nwhere sorted(c), max(c) / 2 <= abs(a - b)",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for description in descriptions {
        let scene = Scene::new();
        scene
            .file("c/input.spec", description)
            .case("1", "", "")
            .file("check.py", CHECK)
            .grader("export c out")
            .exits(0);
        for seed in 0..8 {
            let valid = scene
                .grader(&format!("generate c/input.spec --seed {seed} --size 60"))
                .exits(0)
                .stdout
                .into_bytes();
            for change in 0..40 {
                let (mut input, at, new) = (
                    valid.clone(),
                    random.usize(..valid.len()),
                    *random.choice(b"0011223459 \n-.#()").unwrap(),
                );
                match change % 4 {
                    _ if change == 0 => {}
                    0 => drop(input.remove(at)),
                    1 => input.insert(at, new),
                    _ => input[at] = new,
                }
                scene.file(format!("in/{seed}-{change:02}"), input);
            }
        }
        let theirs = scene
            .shell("v=out/input_validators/validator; $v/build && python3 check.py $v")
            .exits(0)
            .stdout;
        let ours = scene.shell("$GRADER validate c/input.spec in/*").exits(1).stdout;
        let refused =
            ours.lines().filter_map(|line| line.strip_prefix("✗ ")?.split([':', ' ']).next());
        assert_eq!(
            Vec::from_iter(theirs.split_whitespace()),
            Vec::from_iter(refused),
            "{description}"
        );
    }
}

#[test]
fn an_interactor_is_adapted() {
    needs!("python3", "pypy3");
    let scene = Scene::new();
    scene
        .file("c/problem.toml", "[check]\ninteractor = 'ask.py'")
        .file("c/1.in", "2\n")
        .file("c/2.in", "3\n");
    scene.file("c/ask.py", "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nsys.exit(int(input()) != n * n)\n");
    scene.file("double.py", "print(2 * int(input()))").grader("export c out").exits(0);
    assert_eq!(scene.verdicts("out double.py"), "AC WA");
}

#[test]
fn a_bundled_problem_and_a_package_are_exported() {
    needs!("python3", "pypy3");
    let scene = Scene::new();
    scene.grader("export codetree-ladder ladder --case sample").exits(0);
    assert_eq!(scene.list("ladder/statement"), ["problem.en.md", "problem.ko.md"]);
    let result = scene.result("ladder ladder/submissions/accepted/subsets.py");
    assert!(column(&result, "verdict").iter().all(|it| *it == "AC") && result["verdict"] == "AC");
    let check = "v=ladder/input_validators/validator; $v/build; for rung in '3 1' '2 1'; do printf '4 2\\n1 1\\n%s\\n' \"$rung\" | $v/run; echo $?; done";
    scene.shell("$GRADER export ladder again.zip && $GRADER export again.zip again && diff -r ladder again").exits(0);
    assert_eq!(scene.shell(check).stdout, "42\n43\n");
}

#[test]
fn what_a_package_cannot_hold_is_named_and_nothing_is_overwritten() {
    let scene = Scene::new();
    scene
        .case("1", "1\n", "1\n")
        .file("c/problem.toml", "[rules]\nforbid = ['sort']\n[check]\nignore = ['prompts']");
    scene.grader("export c out").refuses_with(said!("not-exportable"), &["[rules]", "prompts"]);
    scene.file("c/problem.toml", "").file("out/mine.txt", "mine").file("out.zip", "mine");
    for place in ["out", "out.zip"] {
        scene
            .grader(&format!("export c {place}"))
            .refuses_with(said!("export-place-taken"), &[place]);
    }
    assert_eq!(
        (scene.list(""), scene.read("out.zip")),
        (["c", "out", "out.zip", "tmp"].map(String::from).to_vec(), "mine".into())
    );
}

/// The verdict and the score are the same before and after, for a right and a partly right solution.
fn keeps_scores(scene: &Scene, partial: f64) {
    scene
        .file("right.py", "print(input())")
        .file("half.py", "n = int(input())\nprint(n + (n == 2))");
    scene.grader("export c out").exits(0);
    let scores = ["c", "out"].map(|problem| {
        ["right.py", "half.py"]
            .map(|it| scene.result(&format!("{problem} {it} --language python"))["score"].as_f64())
    });
    assert_eq!(scores[0], scores[1]);
    assert_eq!(scores[0][1], Some(partial));
    scene.grader("run out right.py --language python").exits(0);
}

#[test]
fn a_kattis_checkers_score_is_scaled_to_its_group() {
    needs!("python3", "pypy3");
    for (file, full, half) in [("score", 4.0, 2.0), ("score_multiplier", 1.0, 0.5)] {
        let scene = Scene::new();
        let group = |name, points| {
            format!("[[group]]\nname = '{name}'\ncases = '{name}'\npoints = {points}\n")
        };
        let check = "[check]\nprogram = 'k.py'\nprotocol = 'kattis'\nout_of = 4\n";
        scene
            .case("a", "1\n", "1\n")
            .case("b", "2\n", "2\n")
            .file("c/problem.toml", format!("{check}{}{}", group("a", 0.1), group("b", 0.2)));
        let score = format!("{full} if input() == open(sys.argv[2]).read().strip() else {half}");
        scene.file("c/k.py", format!("import sys\nopen(sys.argv[3] + '/{file}.txt', 'w').write(str({score}))\nsys.exit(42)"));
        keeps_scores(&scene, 0.2);
    }
}

#[test]
fn polygons_points_whole_groups_and_dependencies_are_kept() {
    needs!("python3", "pypy3");
    let scene = Scene::new();
    let tests = [(10, 1), (30, 1), (20, 2), (40, 3)].map(|(points, group)| {
        format!("<test method='manual' points='{points}' group='{group}'/>")
    });
    scene.file(
        "c/problem.xml",
        format!(
            "<problem short-name='c'><judging><testset name='tests'><time-limit>2000</time-limit><memory-limit>268435456</memory-limit>\
             <test-count>4</test-count><input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>\
             <tests>{}</tests><groups><group name='1' points-policy='complete-group'/><group name='2' points-policy='each-test'/>\
             <group name='3' points-policy='each-test'><dependencies><dependency group='2'/></dependencies></group></groups></testset></judging>\
             <assets><checker type='testlib'><source path='k.py' type='python.3'/></checker></assets></problem>",
            tests.concat()
        ),
    );
    for n in 1..=4 {
        scene
            .file(format!("c/tests/0{n}"), format!("{n}\n"))
            .file(format!("c/tests/0{n}.a"), format!("{n}\n"));
    }
    let checker = "import sys\nn, got, _ = (int(open(it).read()) for it in sys.argv[1:4])\n\
        print('points', [10, 30, 20, 40][n - 1] / (1 + (got != n)), file=sys.stderr)\nsys.exit(7)";
    keeps_scores(scene.file("c/k.py", checker), 60.0);
}

#[test]
fn a_checker_that_crashes_is_the_judges_fault_in_the_package_too() {
    needs!("python3", "pypy3");
    let scene = Scene::new();
    scene
        .case("1", "1\n", "1\n")
        .file("c/problem.toml", "[check]\nprogram = 'k.py'")
        .file("c/k.py", "points = 1 / 0");
    scene.grader("export c c/inside").refuses_with(said!("export-among-cases"), &[]);
    scene
        .grader("export c Out")
        .exits(0)
        .warns_with(said!("export-without-points"), &[])
        .warns_with(said!("export-badly-named"), &[]);
    assert_eq!(scene.file("a.py", "print(1)").verdicts("Out a.py --language python"), "JE");
}
