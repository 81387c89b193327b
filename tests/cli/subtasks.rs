//! What a setter can have checked: groups' inputs and scores, bounds, invalid inputs and leftovers.

use crate::scene::{Scene, needs};
use crate::wording::said;

const GRAPH: &str = "n: 2..50, m: 1..50\nrepeat m:\n    u: 1..n, v: 1..n, w: 1..9\n";
const SUM: &str =
    "import sys\nprint(sum(int(line.split()[2]) for line in sys.stdin.readlines()[1:]))\n";
const COUNT: &str = "# @EXPECTED_SCORE@: 40\nprint(input().split()[1])\n";

/// A problem in `p` whose group `unit` has `terms`.
pub fn weights(terms: &str) -> Scene {
    let scene = Scene::new();
    let recipe = |name| format!("[[generate]]\nname = 'secret/{name}'\nrun = 'spec'\ncount = 2\n");
    let manifest = format!(
        "cases = 'data'\nsolvers = ['sum.py']\n{}[[group]]\nname = 'unit'\ncases = 'secret/unit*'\npoints = 40\n{terms}\n\
         [[group]]\nname = 'any'\ncases = 'secret/any*'\npoints = 60\n",
        recipe("unit")
    );
    scene.file("p/problem.toml", manifest).file("p/input.spec", GRAPH).file("p/sum.py", SUM);
    scene
        .file("p/data/secret/any.in", "2 1\n1 2 9\n")
        .file("p/submissions/partially_accepted/count.py", COUNT);
    scene
}

#[test]
fn a_group_s_condition_shapes_its_cases_and_refuses_others() {
    needs!("python3");
    let scene = weights("where = 'w == 1'");
    scene.grader("regen p").exits(0);
    assert!(
        scene.read("p/data/secret/unit-01.in").lines().skip(1).all(|line| line.ends_with(" 1"))
    );
    let grid = scene.grader("verify p").exits(0).stdout;
    let row = grid.lines().rfind(|line| line.contains("count.py")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace().skip(1)), ["✓", "AC", "40", "✗", "WA", "0"]);

    scene.file("p/submissions/partially_accepted/count.py", COUNT.replace("40", "60"));
    scene
        .grader("verify p")
        .exits(1)
        .prints_with(said!("other-score", earned = 40, wanted = 60), &[]);
    scene.file("p/data/secret/unit-seven.in", "2 1\n1 2 7\n");
    scene.grader("regen p").exits(1).prints_with(said!("in-group", group = "unit"), &["w == 1"]);
    weights("where = 'x == 1'")
        .grader("verify p")
        .refuses_with(said!("bad-group-condition"), &["unit"]);
}

#[test]
fn a_group_s_validator_checks_only_its_cases() {
    needs!("python3");
    let scene = weights("validator = 'lucky.py 41'");
    scene.file(
        "p/lucky.py",
        "import sys\nassert int(input().split()[0]) != int(sys.argv[1]), 'unlucky'\n",
    );
    scene.file("p/data/secret/any-large.in", "41 1\n1 2 9\n").grader("regen p").exits(0);
    scene.file("p/data/secret/unit-large.in", "41 1\n1 2 1\n");
    scene.grader("regen p").exits(1).prints_with(said!("in-group", group = "unit"), &["unlucky"]);
}

#[test]
fn timeouts_in_one_group_do_not_cost_the_points_of_the_next() {
    needs!("cc");
    let scene = Scene::new();
    let group = |name, points| {
        format!("[[group]]\nname = '{name}'\ncases = '{name}*'\npoints = {points}\n")
    };
    scene.file(
        "c/problem.toml",
        format!("solvers = ['one.c']\n[limits]\ntime = 0.1\n{}{}", group("a", 70), group("b", 30)),
    );
    scene.file("c/one.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    let slow = "// @EXPECTED_SCORE@: 30\n#include <stdio.h>\nint main() { for (volatile int c = getchar(); c == 'a';); puts(\"1\"); }";
    scene.file("c/submissions/time_limit_exceeded/slow.c", slow);
    for name in ["a1", "a2", "a3", "a4", "b1"] {
        scene.case(name, name, "1\n");
    }
    scene.grader("verify c").exits(0).prints("30/100");
}

#[test]
fn unreached_bounds_and_accepted_invalid_inputs_are_told() {
    needs!("python3");
    let scene = Scene::new();
    scene.file("c/problem.toml", "solvers = ['one.py']").file("c/one.py", "print(1)");
    scene.file("c/input.spec", "n: 1..3\na[n]: 0..9\nrepeat 0..2:\n    s: [ab]{1..2}\n");
    scene
        .case("1", "1\n0\nab\n", "1\n")
        .case("2", "2\n9 5\nab\nba\n", "1\n")
        .file("c/invalid/four.in", "4\n1 1 1 1\n");
    let said =
        scene.grader("verify c").exits(0).prints_with(said!("invalid-inputs-refused"), &[]).stdout;
    let unreached = Vec::from_iter(
        said.lines().filter_map(|line| line.split_once(" bound of `")).map(|(end, rest)| {
            format!("{} {}", end.rsplit(' ').next().unwrap(), rest.split('`').next().unwrap())
        }),
    );
    assert_eq!(unreached, ["upper n: 1..3", "lower repeat 0..2", "lower s: [ab]{1..2}"]);
    assert_eq!(scene.verdicts("c c/one.py"), "AC AC");

    scene.file("c/invalid/fine.in", "1\n1\n");
    scene
        .grader("verify c")
        .exits(1)
        .prints_with(said!("invalid-input-accepted", path = "c/invalid/fine.in"), &[]);
    // With answers, they are cases, as they were before the folder had a meaning.
    scene.case("invalid/fine", "1\n1\n", "1\n").case("invalid/four", "2\n1 1\n", "1\n");
    assert_eq!(scene.verdicts("c c/one.py"), "AC AC AC AC");
}

#[test]
fn pruning_removes_only_unedited_cases_whose_recipe_is_gone() {
    needs!("python3");
    let scene = Scene::new();
    let manifest = |count| {
        format!("solvers = ['one.py']\n[[generate]]\nname = 'r'\nrun = 'spec'\ncount = {count}\n")
    };
    scene
        .file("c/problem.toml", manifest(4))
        .file("c/one.py", "print(1)")
        .file("c/input.spec", "n: 1..1e9\n");
    scene.case("mine", "5\n", "1\n").grader("regen c").exits(0);
    let before = scene
        .file("c/problem.toml", manifest(1))
        .file("c/r-03.in", "7\n")
        .file("c/r-04.out", "mine\n")
        .list("c");
    scene
        .grader("regen c --prune")
        .exits(0)
        .prints("r-02")
        .prints_with(said!("leftover-edited"), &["r-03"]);
    scene.grader("regen c --prune --check").exits(1);
    scene.file("d/problem.yaml", "name: D").file("d/data/secret/1.in", "1\n");
    scene.file("d/data/secret/1.ans", "1\n");
    scene.grader("regen . --prune --force").refuses_with(said!("package-not-writable"), &[]);
    assert_eq!(scene.list("c"), before);
    scene.grader("regen c --prune --force").exits(0);
    assert_eq!(
        scene.list("c"),
        Vec::from_iter(before.into_iter().filter(|name| !name.starts_with("r-02")))
    );
    assert!(!scene.read("c/generated.lock").contains("r-02"));
}

#[test]
fn the_slowest_input_is_found_and_saved() {
    needs!("cc");
    let scene = Scene::new();
    let source = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); for (volatile int i = 0; n == 3 && i < 1e8; i++); puts(\"1\"); }";
    scene.file("a.c", source).file("c/input.spec", "n: 1..3\n").case("1", "1\n", "1\n");
    scene.grader("stress c a.c --slowest --for 2s --seed 1 --save found").exits(0);
    assert_eq!(scene.read(&format!("found/{}", scene.list("found")[0])), "3\n");
}
