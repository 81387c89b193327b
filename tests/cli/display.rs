//! What a person sees.

use unicode_width::UnicodeWidthStr;

use crate::scene::{GRADER, Scene, assert_has, eventually, needs};
use crate::wording::{Said, joined, pattern, said};

#[test]
fn a_wrong_answer_shows_the_input_and_a_diff() {
    let scene = Scene::new();
    scene
        .case("1", "a\nb\nc 13\nd\n", "a\nb\nc 12\nd\n")
        .grader("run c --cmd cat")
        .exits(1)
        .prints_with(
            joined![
                joined!["✗ WA 1: ", said!("verdict-name", verdict = "WA"), "\n  "],
                said!("output-differs", line = 3, column = 4, wanted = "\"12\"", got = "\"13\""),
                joined!["\n  ", said!("heading-input"), "\n"],
                "     1 │ a\n     2 │ b\n     3 │ c 13\n     4 │ d\n",
                joined!["  ", said!("heading-output")],
                joined!["  - ", said!("expected"), " + ", said!("actual"), "\n"],
                "     1 │   a\n     2 │   b\n",
                "     3 │ - c 12\n     3 │ + c 13\n       │      ^\n",
                "     4 │   d\n"
            ],
            &[],
        );
}

#[test]
fn a_missing_line_is_one_row_of_the_diff() {
    let lines =
        |skipped| (1..500).filter(|&n| n != skipped).map(|n| format!("n{n}\n")).collect::<String>();
    let scene = Scene::new();
    let stdout = scene
        .case("1", lines(250), lines(0))
        .grader("run c --cmd cat")
        .prints("250 │ - n250\n    251 │   n251")
        .stdout;
    assert_eq!([stdout.matches("│ -").count(), stdout.matches("│ +").count()], [1, 0]);
}

#[test]
fn invisible_characters_are_shown_and_controls_never_reach_the_terminal() {
    let scene = Scene::new();
    scene.case("\u{1B}]0;x\u{7}", "ok\0\t\u{A0}\u{3000}\u{1B}[2J  \n", "ok\n");
    let ran =
        scene.grader("run c --cmd 'tee /dev/stderr'").prints(r"+ ok\0\t\u{00A0}\u{3000}\x1B[2J··");
    assert!(!ran.stdout.contains(|c: char| c.is_control() && c != '\n'));
    let ran = scene.file("c/\u{1B}[2J.in", "").grader("run c --cmd cat");
    assert!(!ran.warns(r"\x1B[2J.in").stderr.contains('\u{1B}'));
}

#[test]
fn huge_differences_are_windowed_and_say_what_is_left_out() {
    let scene = Scene::new();
    let hangul = "한".repeat(350_000);
    scene.case("1", "x\n".repeat(200_000), "y\n".repeat(200_000));
    scene.case("2", hangul.clone() + "끝\n", hangul + "꿈\n");
    let ran = scene
        .grader("run c --cmd cat")
        .prints_with(said!("count-more-lines", more_lines = "199,993"), &[])
        .prints_with(joined![said!("bytes-cut"), "]…한한"], &[])
        .prints("한끝\n");
    assert!(ran.stdout.len() < 4000, "{}", ran.stdout);
}

#[test]
fn a_crash_shows_the_end_of_stderr() {
    let scene = Scene::new();
    let ran = scene.case("1", "", "").grader("run c --cmd 'seq 50000 >&2; exit 7'");
    assert!(
        !ran.prints_with(said!("exit-code", code = 7), &[])
            .prints_with("stderr-ending", &[])
            .prints("│ 50000\n")
            .stdout
            .contains("49000")
    );
}

#[test]
fn passes_fold_away_and_failures_stay() {
    let scene = Scene::new();
    for case in 1..=300 {
        scene.case(&format!("t{case}"), "1", if case % 100 == 50 { "2" } else { "1" });
    }
    let ran = scene
        .grader("run c --cmd cat")
        .prints_with(joined!["… ", said!("count-cases", cases = 99)], &[])
        .prints("t250 ")
        .prints_with(joined![said!("cases-passed", passed = 297, all = 300), ", 3 WA"], &[]);
    assert!(ran.stdout.lines().count() < 40);
    scene.grader("run c --cmd cat -v").prints("t299 ");
    assert_eq!(scene.grader("run c --cmd cat -q").stdout.lines().count(), 1);
}

#[test]
fn submissions_stand_side_by_side_in_columns_that_line_up() {
    let scene = Scene::new();
    scene.case("ab", "a", "a").case("한글이름", "b", "b");
    let ran = scene
        .grader("run c --cmd cat --cmd 'tr b c'")
        .exits(1)
        .prints_with(said!("submissions-passed", passed = 1, all = 2), &[]);
    let marks = |name: &str| {
        let row = ran.stdout.lines().find(|line| line.starts_with(&format!("  {name} "))).unwrap();
        row.match_indices(['✓', '✗']).map(|(at, _)| row[..at].width()).collect::<Vec<_>>()
    };
    assert_eq!(marks("ab").len(), 2);
    assert_eq!(marks("ab"), marks("한글이름"));
}

#[test]
fn a_pipe_gets_no_colour_and_no_progress_unless_asked() {
    let scene = Scene::new();
    let ran = scene.case("1", "1", "1").grader("run c --cmd cat").exits(0);
    assert!(!ran.stdout.contains('\u{1B}') && ran.stderr.is_empty());
    scene.grader("run c --cmd cat --color always").prints("\u{1B}[32m✓ AC");
}

#[test]
fn a_terminal_gets_live_progress_and_then_a_table_that_fits() {
    needs!("tmux");
    let scene = Scene::new();
    scene.case("1", "wrong ".repeat(40), "1").case("2", "2", "2");
    scene.file("slow", "read n; [ \"$n\" != 2 ] || until [ -e go ]; do sleep 0.05; done; echo $n");
    let tmux = |arguments: &str| {
        scene
            .shell(&format!("LC_ALL=C.UTF-8 tmux -u -f /dev/null -S socket {arguments}"))
            .exits(0)
            .stdout
    };
    tmux(&format!(
        "new -d -x 60 -y 40 \"'{GRADER}' run c --cmd 'sh slow' -j 1 --time-limit 20; sleep 40\""
    ));
    let shows = |said: Said| pattern(said).is_match(&tmux("capture-pane -p"));
    let failed = said!("failures-so-far", failures = 1);
    let running = said!("running-on", name = "sh slow", case = 2);
    eventually("progress shows", || shows(joined!["1/2 ", failed, " ", running]));
    scene.file("go", "");
    eventually("the table shows", || shows(said!("cases-passed", passed = 1, all = 2)));
    let (screen, coloured) = (tmux("capture-pane -p -J"), tmux("capture-pane -p -e"));
    tmux("kill-server");
    assert!(!pattern(failed).is_match(&screen), "{screen}");
    assert!(
        screen.lines().filter(|line| line.contains('│')).all(|line| line.trim_end().width() <= 60),
        "{screen}"
    );
    assert_has(coloured, "\u{1B}[32m✓ AC");
}

#[test]
fn a_long_run_of_like_failures_is_folded_after_the_first_ten() {
    let scene = Scene::new();
    for case in 1..=300 {
        scene.case(&format!("t{case}"), "1", "2");
    }
    scene
        .grader("run c --cmd cat")
        .prints("t10 ")
        .prints_with(joined!["… ", said!("count-cases", cases = 290), "   ✗ WA"], &[]);
    assert!(scene.grader("regen c --cmd false").stdout.lines().count() < 20);
}
