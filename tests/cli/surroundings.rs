//! On a machine that is short of something, the result is right or the error is clear.

use crate::class::{CLASS, RIGHT, course, totals};
use crate::scene::{Ran, Scene, needs};
use crate::wording::{Said, literal, pattern, said};

const ECHO: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n); }";

fn with_a_program() -> Scene {
    let scene = course();
    scene.file("a.c", ECHO).file("hw/kim.c", ECHO).file("hw/lee.sh", RIGHT);
    scene
}

#[track_caller]
fn passes_or_says(ran: Ran, causes: &[Said]) -> bool {
    let said = format!("{}{}", ran.stdout, ran.stderr);
    let is_said = causes.iter().any(|cause| pattern(cause.clone()).is_match(&said));
    assert!(ran.code == 0 || ran.code == 3 && is_said, "exit {}: {said}", ran.code);
    ran.code == 0
}

#[test]
fn a_closed_or_full_stdout_loses_no_report() {
    needs!("gcc");
    let scene = with_a_program();
    scene.shell("$GRADER run c a.c --report csv=closed.csv <&- >&- 2>&-").exits(0);
    scene
        .shell("$GRADER run c a.c --report csv=full.csv >/dev/full")
        .exits(3)
        .warns_with(said!("could-not", what = said!("step-stdout"), reason = "No space"), &[]);
    for report in ["closed.csv", "full.csv"] {
        assert_eq!(scene.read(report).matches(",AC,").count(), 4);
    }
    scene.shell(&format!("$GRADER {CLASS} hw --out out >&- 2>/dev/full")).exits(0);
    assert_eq!(totals(&scene), "kim=100 lee=100");
}

#[test]
fn no_home_or_a_read_only_cache_only_means_that_builds_are_not_kept() {
    needs!("gcc");
    let mut scene = with_a_program();
    scene.become_a_user();
    scene.shell("env -i $GRADER run c a.c").exits(0);
    scene.shell("env -u XDG_CACHE_HOME HOME= $GRADER run c a.c").exits(0);
    assert!(!scene.path(".cache").exists());
    let run = "XDG_CACHE_HOME=$PWD/kept $GRADER run c a.c";
    scene.shell(&format!("{run} && chmod -R a-w kept && echo >> a.c && {run}; ended=$?; chmod -R u+w kept; exit $ended")).exits(0).warns_with("builds-not-kept", &[]);
}

#[test]
fn a_full_cache_or_temporary_folder_blames_no_submission() {
    needs!("gcc", "unshare");
    let scene = with_a_program();
    if !scene.has_sandbox("namespaces") {
        return;
    }
    let causes = [said!("work-disk-full"), said!("build-disk-full"), literal("No space")];
    let mut passed = Vec::new();
    for variable in ["XDG_CACHE_HOME", "TMPDIR"] {
        for room in [
            "size=4k",
            "size=12k",
            "size=24k",
            "nr_inodes=3",
            "nr_inodes=8",
            "nr_inodes=10",
            "nr_inodes=11",
            "nr_inodes=12",
            "size=64m",
        ] {
            let script = format!(
                "mkdir -p small; unshare -rm sh -c 'mount -t tmpfs -o {room} none small && XDG_CACHE_HOME=$(mktemp -d $PWD/cache-XXXX) && {variable}=$PWD/small $GRADER run c a.c -j 1'"
            );
            passed.push(passes_or_says(scene.shell(&script), &causes));
        }
    }
    assert!(passed[8] && passed[17]);
}

#[test]
fn few_open_files_blame_no_submission() {
    needs!("gcc");
    let mut scene = with_a_program();
    scene.env("XDG_CACHE_HOME", scene.path("cache"));
    for student in 0..30 {
        scene.file(format!("hw/{student}.sh"), format!("{RIGHT} # {student}"));
    }
    scene.shell("ulimit -Sn 8; $GRADER run c a.c -j 16").exits(0);
    scene
        .shell("ulimit -n 40; $GRADER run c hw/*.sh")
        .exits(3)
        .warns_with(said!("too-few-descriptors", needed = 62), &[]);
    scene.shell("ulimit -n 62; $GRADER run c hw/*.sh -j 16").exits(0);
    let causes =
        [said!("too-few-descriptors"), said!("too-many-open-files"), literal("open files")];
    for limit in [12, 24, 31, 32, 40, 64, 128] {
        let limited = |line: &str| {
            passes_or_says(
                scene.shell(&format!("rm -rf cache out; ulimit -n {limit}; $GRADER {line} -j 16")),
                &causes,
            )
        };
        assert_eq!(limited("run c a.c"), limit >= 32);
        let is_graded = limited(&format!("{CLASS} hw --out out"));
        assert!(is_graded || limit < 64);
        assert!(!is_graded || totals(&scene).matches("=100").count() == 32);
    }
}

#[test]
fn a_program_that_finds_its_disk_full_is_not_blamed() {
    needs!("python3", "unshare");
    let scene = Scene::new();
    if !scene.has_sandbox("namespaces") {
        return;
    }
    scene.case("1", "", "1\n".repeat(50_000)).file("a.py", "open('o', 'w').write('1\\n' * 50000)");
    for (room, code) in [("40k", 3), ("64m", 0)] {
        let script = format!(
            "mkdir -p small; unshare -rm sh -c 'mount -t tmpfs -o size={room} none small && TMPDIR=$PWD/small $GRADER run c a.py --output-file o --sandbox none'"
        );
        scene
            .shell(&script)
            .exits(code)
            .prints_with(if code == 0 { literal("AC") } else { said!("work-disk-full") }, &[]);
    }
}
