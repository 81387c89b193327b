//! Time, memory and output: the verdict, and the figure behind it.

use crate::scene::{Scene, column, needs};
use crate::wording::{Any, assert_message, joined, said};

#[test]
fn the_exit_decides_and_stderr_does_not() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "warn dbg say 1", "1").case("2", "say 1 exit 3", "1");
    scene.case("3", "say 1 abort", "1").case("4", "raise 11", "1").case("5", "raise 9", "1");
    let result = scene.result("c actor --memory-limit 32");
    assert_eq!(column(&result, "verdict"), ["AC", "RE", "RE", "RE", "RE"]);
    assert_eq!(result["cases"][1]["code"], "exit-code");
    assert!(said!("exit-code", code = 3).is(column(&result, "message")[1]), "{result}");
    assert_message(&result["cases"][2], said!("aborted", name = "SIGABRT"));
    assert_message(&result["cases"][3], "segmentation-fault");
}

#[test]
fn a_timeout_says_which_clock_ran_out() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "spin", "").case("2", "sleep 30000", "").case(
        "3",
        "say 1 close sleep 30000",
        "1",
    );
    scene.case("4", "sleep 400 say 1", "1").case("5", "raise 19", "");
    let result = scene.result("c actor --time-limit 200ms -j 5");
    assert_eq!(column(&result, "verdict"), ["TLE", "TLE", "TLE", "AC", "TLE"]);
    assert_message(&result["cases"][0], "time-limit-stopped");
    assert_message(&result["cases"][1], "wall-time-limit");
}

#[test]
fn time_is_the_cpu_time_of_all_threads() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "threads 150", "");
    assert_eq!(scene.verdicts("c actor --time-limit 200ms"), "TLE");
    let result = scene.result("c actor --time-limit 200ms --time-scale 10");
    assert_eq!(result["verdict"], "AC");
    assert_eq!(result["time_limit_ms"], 2000.0);
    assert!(result["cases"][0]["cpu_ms"].as_f64().unwrap() >= 299.0);
}

#[test]
fn children_are_charged_even_if_nobody_waits_for_them() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "child-burn 20000 wait", "").case(
        "2",
        "ignore-children child-burn 400 wait",
        "",
    );
    scene.case("3", "child-touch 40 child-touch 40 wait", "");
    scene.case("4", "touch 40 child-idle child-idle wait", "");
    assert_eq!(
        scene.verdicts("c --cmd ./actor --time-limit 300ms --memory-limit 64"),
        "TLE TLE MLE AC"
    );
}

#[test]
fn sharing_one_core_changes_no_verdict() {
    needs!("cc", "taskset");
    let scene = Scene::with_actor();
    for case in 0..16 {
        scene.case(&case.to_string(), "burn 140 say 1", "1");
    }
    // Together they take 2.2 s, well past each one's wall limit of 1.4 s.
    let core = rustix::thread::sched_getcpu();
    scene
        .shell(&format!("taskset -c {core} $GRADER run c actor --time-limit 200ms -j 16"))
        .exits(0);
}

#[test]
fn a_near_miss_is_run_again_alone() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "burn-once 1020 marker", "").case("2", "burn 1020", "");
    let result = scene.result("c --cmd ./actor --time-limit 1");
    assert_eq!(column(&result, "verdict"), ["AC", "TLE"]);
    assert!(result["cases"][0]["rerun"] == true && result["cases"][1]["rerun"] == true);
    assert_message(&result["cases"][1], said!("time-limit", cpu = joined!["1.0", Any]));
}

#[test]
fn an_endless_loop_is_run_again_at_most_once() {
    needs!("cc");
    let scene = Scene::with_actor();
    for case in 0..8 {
        scene.case(&case.to_string(), "spin", "");
    }
    for (jobs, reruns) in [(1, 0), (4, 1)] {
        let result = scene.result(&format!("c actor --time-limit 50ms -j {jobs}"));
        let cases = result["cases"].as_array().unwrap();
        assert!(cases.iter().all(|case| case["verdict"] == "TLE"));
        assert_eq!(cases.iter().filter(|case| case["rerun"] == true).count(), reruns);
    }
}

#[test]
fn memory_is_what_was_touched() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "touch 128", "").case("2", "touch 20", "").case("3", "reserve 1000", "");
    scene.case("4", "warn MemoryError abort", "").case("5", "warn MemoryError", "");
    let result = scene.result("c actor --memory-limit 32");
    assert_eq!(column(&result, "verdict"), ["MLE", "AC", "AC", "MLE", "AC"]);
    assert!((20 << 10..24 << 10).contains(&result["cases"][1]["memory_kib"].as_u64().unwrap()));
}

#[test]
fn a_program_is_charged_neither_the_judges_memory_nor_the_last_cases() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "touch 100 out 4000", "").case("2", "", "");
    let result = scene.result("c actor -j 1");
    // Without optimisation, the helper's own code is about 13 MiB.
    assert!(result["cases"][1]["memory_kib"].as_u64().unwrap() < 20 << 10, "{result}");
}

#[test]
fn the_stack_may_fill_the_memory_limit() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "recurse 1000000", "1000000").case("2", "recurse 100000000", "");
    assert_eq!(scene.verdicts("c actor --memory-limit 160 --time-limit 10"), "AC MLE");
    scene
        .shell("ulimit -s 8192; $GRADER run c actor --case 1")
        .warns_with(said!("stack-capped", stack = "8 MiB"), &[]);
}

#[test]
fn stdout_is_capped_and_stderr_is_clipped() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "out 9000000", "").case("2", "err 100000 say 1", "1");
    scene.case("3", "err 1024 out 1024", "z".repeat(1 << 20)).case("4", "out 1024 say z", "");
    assert_eq!(scene.verdicts("c actor --output-limit 1MiB --time-limit 10"), "OLE AC AC OLE");
    assert_message(
        &scene.result("c actor --case 1 --time-limit 10"),
        said!("output-limit", output = "64 MiB"),
    );
}

#[test]
fn stdin_is_a_private_regular_file_that_need_not_be_read() {
    needs!("cc");
    let scene = Scene::with_actor();
    let input = format!("stdin-size{}\n", " ".repeat(1 << 20));
    scene.case("1", &input, input.len().to_string()).case("2", "reopen /dev/stdin\n", "");
    scene.case("3", "say first flush reopen /dev/stdout", "first\nreopened");
    assert_eq!(scene.verdicts("c actor"), "AC AC AC");
    assert_eq!(scene.read("c/2.in"), "reopen /dev/stdin\n");
}

#[test]
fn fail_fast_gives_the_same_result_for_any_number_of_jobs() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "", "").case("2", "sleep 200", "x").case("3", "", "").case("4", "exit 1", "");
    for jobs in [1, 4] {
        assert_eq!(scene.verdicts(&format!("c actor --fail-fast -j {jobs}")), "AC WA SKIP SKIP");
    }
}

#[test]
fn a_program_may_raise_its_stack_limit() {
    needs!("bash");
    let scene = Scene::new();
    scene.case("1", "", "").file("a.sh", "ulimit -Ss 4000000").grader("run c a.sh").exits(0);
}

#[test]
fn under_a_tight_memory_limit_later_cases_are_charged_no_more_than_the_first() {
    needs!("cc");
    let scene = Scene::new();
    (0..6).for_each(|n| _ = scene.case(&n.to_string(), "\n", "\n"));
    let result = scene.file("a.c", "int main() {}").result("c a.c -j 1 --memory-limit 16MiB");
    let charged = |at: usize| result["cases"][at]["memory_kib"].as_u64().unwrap();
    assert!(charged(4).min(charged(5)) < charged(0) + 512, "{result}");
}
