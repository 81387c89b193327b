//! `add`, `try`, a bare `run`, inputs with no answer, and the tasks for VS Code.

use crate::scene::{Scene, assert_has, needs};
use crate::terminal::Terminal;
use crate::wording::{literal, said};

const SUM: &str = "read a b; echo $((a + b))";

#[test]
fn add_takes_the_next_number_and_overwrites_nothing() {
    let scene = Scene::new();
    let add = |text: &str| scene.file("pasted", text).shell("$GRADER add c < pasted");
    add("\u{FEFF}1\u{A0}2\r\n---\r\n3").exits(0).prints_with("case-added", &["c/1.in"]);
    scene.file("c/07.ans", "mine");
    add("예제 입력 1 복사\n1 2\n\n예제 출력 1 복사\n3\n힌트\n없음\n예제 입력 2\ninput\n\n5\n예제 출력 2\n").exits(0).warns_with("input-added-twice", &[]);
    add("4 4\n").exits(0).prints_with("case-added-unanswered", &["c/10.in"]);
    scene.file("grid", "---\n---\n").file("answer", "");
    scene.grader("add c grid answer").exits(0);
    let saved = Vec::from_iter(
        scene.list("c").iter().map(|name| format!("{name}={}", scene.read(&format!("c/{name}")))),
    );
    assert_eq!(
        saved.join("|"),
        "07.ans=mine|08.in=1 2\n|08.out=3\n|09.in=input\n\n5\n|09.out=|1.in=1 2\n|1.out=3\n|10.in=4 4\n|11.in=---\n---\n|11.out="
    );

    add("---\n---\n---\n2\n").refuses_with("several-dividers", &[]);
    add("\n").refuses_with("nothing-to-add", &[]);
    scene.shell("echo 1 | $GRADER add boj15684").refuses_with("cannot-add-to", &[]);
    assert_eq!(scene.list("c").len(), saved.len());

    scene.file("p/problem.toml", "cases = 'data'").file("p/data/notes.md", "");
    scene
        .shell("for n in 1 2 3 4 5 6; do printf \"$n\\n---\\n$n\" | $GRADER add p & done; wait")
        .exits(0);
    assert_eq!(scene.verdicts("p --cmd cat"), ["AC"; 6].join(" "));
}

#[test]
fn add_tells_data_from_a_page_s_own_words_and_loses_no_case() {
    for (text, input, answer) in [
        ("Example\nInput\nCopy\n1\nOutput\nCopy\n2\nNote\nIt is two.", "1\n", "2\n"),
        ("Sample Input 1\noutput 5\nSample Output 1\nCopy", "output 5\n", "Copy\n"),
        ("input 5\routput 3\r---\r5", "input 5\noutput 3\n", "5\n"),
        ("예제 입력 1\n7\n---\n예제 출력 1\n8", "7\n---\n", "8\n"),
    ] {
        let scene = Scene::new();
        scene.file("pasted", text).shell("$GRADER add c - < pasted").exits(0);
        assert_eq!([scene.read("c/1.in"), scene.read("c/1.out")], [input, answer]);
    }
    let scene = Scene::new();
    scene
        .file("c/input.txt", "1\n")
        .file("c/output.txt", "2\n")
        .file("pasted", "3\n---\n3\nThe sum is three.");
    scene
        .shell("$GRADER add c < pasted")
        .exits(0)
        .warns_with("answer-may-have-prose", &["c/2.out"]);
    assert_eq!(scene.verdicts("c --cmd cat"), "WA WA");
    scene.grader("add typo.py").refuses_with("add-needs-a-folder", &[]);
}

#[test]
fn try_shows_all_the_output_and_how_the_run_ended() {
    needs!("python3");
    let scene = Scene::new();
    scene.file("a.sh", "read n; seq $n; printf 'a\\tb\\033[2J'; echo note >&2");
    let ran = scene
        .shell("echo 5000 | $GRADER try a.sh")
        .exits(0)
        .warns("note")
        .warns_with("ran-to-its-end", &["MiB"]);
    assert_eq!(ran.stdout.lines().count(), 5001);
    assert!(ran.stdout.contains("\n5000\na\tb") && !ran.stdout.contains('\u{1B}'));

    scene.file("b.py", "print('so far')\nprint(1 // int(input()))").file("zero", "0");
    scene.grader("try b.py zero").exits(1).prints("so far").warns("RE").warns("b.py:2");
    scene
        .file("p/problem.toml", "[limits]\ntime = '150ms'")
        .file("p/loop.sh", "while :; do :; done");
    scene.grader("try p/loop.sh").exits(1).warns("TLE").warns("150 ms");
    scene.file("bad.py", "print(").grader("try bad.py").exits(1).prints("CE");
    scene.grader("try a.sh absent").refuses(&["absent"]);
}

#[test]
fn an_input_with_no_answer_is_shown_if_that_is_allowed() {
    let scene = Scene::new();
    scene
        .file("c/2.in", "40 2\n")
        .file("sum.sh", SUM)
        .file("crash.sh", format!("{SUM}; [ $a = 1 ]"));
    scene
        .grader("run c sum.sh --allow-unanswered")
        .exits(0)
        .prints_with("unanswered-case", &["│ 42"]);
    scene.case("1", "1 2\n", "3\n").grader("run c sum.sh").refuses_with("no-answer", &[]);
    scene
        .grader("run c sum.sh --allow-unanswered")
        .exits(0)
        .prints("│ 42")
        .prints_with(said!("cases-passed", passed = 1, all = 1), &[]);
    scene.grader("run c crash.sh --allow-unanswered").exits(1).prints("RE");
    let ran = scene.grader("run c sum.sh --allow-unanswered --report json").warns("│ 42");
    assert_eq!(ran.json()["results"][0]["partial"], true);
    assert_eq!(scene.list("c"), ["1.in", "1.out", "2.in"]);
}

#[test]
fn a_bare_run_judges_the_one_solution_here_and_never_guesses_among_several() {
    let scene = Scene::new();
    scene.case("1", "1 2\n", "3\n").file("mine.sh", SUM).file("notes.txt", "");
    scene.file("problem.toml", "solvers = ['right.sh']").file("right.sh", SUM);
    assert_eq!(scene.result("")["submission"], "mine.sh");
    scene
        .file("other.sh", "echo 0")
        .grader("run")
        .refuses_with("which-solution-unasked", &["mine.sh", "other.sh"]);
    assert_eq!(scene.verdicts("other.sh"), "WA");
    scene.grader("stress other.sh --reference right.sh").exits(1);
}

#[test]
fn a_student_pastes_tries_and_chooses_at_a_terminal() {
    needs!("tmux");
    let scene = Scene::new();
    scene.file("a.sh", SUM);
    let terminal = Terminal::open(&scene);
    terminal.press(&["$GRADER add", "Enter"]).shows("paste-input").press(&["20 3", "Enter", "C-d"]);
    terminal.shows("paste-answer").press(&["23", "Enter", "C-d"]).shows("case-added");
    assert_eq!([scene.read("1.in"), scene.read("1.out")], ["20 3\n", "23\n"]);
    terminal
        .press(&["clear; $GRADER try a.sh", "Enter"])
        .shows("type-input")
        .press(&["600 66", "Enter", "C-d"]);
    terminal.shows(literal("666")).shows("ran-to-its-end");
    terminal
        .press(&["clear; $GRADER try a.sh", "Enter"])
        .shows("type-input")
        .press(&["C-c"])
        .shows("interrupted");
    scene.file("b.sh", "echo 0");
    terminal
        .press(&["clear; $GRADER run", "Enter"])
        .shows("which-solution")
        .press(&["9", "Enter", "a.sh", "Enter"]);
    terminal.shows(said!("cases-passed", passed = 1, all = 1));
}

/// Runs a task on a file as VS Code would, and prints the places that its matchers find.
const EDITOR: &str = r#"
const [, , label, file] = process.argv, { tasks } = JSON.parse(require("fs").readFileSync(".vscode/tasks.json", "utf8"));
const task = tasks.find((it) => it.label === label);
const args = task.args.map((it) => it.replace("${fileBasename}", file).replace("${input:reference}", "right.sh"));
const { stdout } = require("child_process").spawnSync(process.env.GRADER, args, { encoding: "utf8" });
for (const line of stdout.split("\n")) for (const { pattern } of task.problemMatcher) {
  const found = new RegExp(pattern.regexp).exec(line);
  if (found && found[pattern.message]) console.log(`${found[pattern.file]}@${found[pattern.line]}`);
}"#;

#[test]
fn vs_code_s_tasks_judge_the_open_file_and_link_to_the_faulty_line() {
    needs!("node", "gcc", "python3", "javac");
    let mut scene = Scene::new();
    scene.case("1", "1 2\n", "3\n").file("right.sh", SUM).file("tmp/editor.js", EDITOR);
    scene.grader("new --vscode").exits(0).prints_with("tasks-written", &[]);
    for locale in ["en", "ko"] {
        scene.env("GRADER_LOCALE", locale);
        for (task, file, source) in [
            ("run", "내 풀이.c", "int main() { int unused;\n return y; }"),
            (
                "run",
                "Main.java",
                "class Main { public static void main(String[] a) {\n int x = y; } }",
            ),
            ("run", "syntax.py", "x = 1\nprint(x"),
            ("run", "crash.py", "x = 0\nprint(1 // x)"),
            ("run", "crash.c", "int main() { volatile int *p = 0;\n return *p; }"),
            ("stress", "rare.py", "a, b = map(int, input().split())\nprint([a + b][a - 1])"),
        ] {
            let found = scene
                .file(file, source)
                .shell(&format!("node tmp/editor.js 'grader: {task}' '{file}'"))
                .exits(0);
            assert_eq!(found.stdout, format!("{file}@2\n"), "in {locale}");
        }
    }
    scene.env("GRADER_LOCALE", "en").file("own/.vscode/tasks.json", "mine");
    scene.grader("new own --vscode").exits(0).prints_with("tasks-written-beside", &[]);
    assert_eq!(
        (scene.list("own"), scene.read("own/.vscode/tasks.json")),
        (vec![".vscode".into()], "mine".into())
    );
    scene.grader("new fresh --vscode").exits(0);
    assert_has(scene.list("fresh").join(" "), "problem.toml");
}
