//! Where a program runs, and that nothing is left of it however the judge ends.

use crate::scene::{Scene, needs};

#[test]
fn a_command_sees_what_the_user_sees_and_an_executable_does_not() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "exists actor env SECRET", "yes\nx");
    scene.shell("SECRET=x $GRADER run c --cmd ./actor").exits(0);
    scene.file("c/1.out", "no\nunset").shell("SECRET=x $GRADER run c actor").exits(0);
}

#[test]
fn a_command_may_use_the_shell() {
    let scene = Scene::new();
    scene.case("1", "b\na\n", "A\nB\n");
    scene.grader("run c --cmd 'sort | tr a-z A-Z' --cmd \"LC_ALL=C printf 'A\\nB'\"").exits(0);
}

#[test]
fn each_case_starts_in_an_empty_folder() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "create note nest 3000", "").case(
        "2",
        "exists note exists d create note",
        "no\nno",
    );
    scene.case("3", "exists note", "no");
    assert_eq!(scene.verdicts("c actor -j 1 --time-limit 10"), "AC AC AC");
    assert!(scene.list("tmp").is_empty());
}

#[test]
fn ignored_signals_are_not_inherited() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.case("1", "raise 13", "").case("2", "raise 15", "");
    scene.shell("trap '' TERM CHLD; $GRADER run c actor").exits(1).prints("2 RE");
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let scene = Scene::new();
    scene.case("1", "1", "2");
    let mut child = scene.start("run c --cmd cat --report json=r.json");
    drop(child.stdout.take());
    assert_eq!(crate::scene::Ran::of(child).exits(1).stderr, "");
    assert!(scene.read("r.json").contains("WA"));
}

mod clean_up {
    use rustix::process::Signal;

    use crate::scene::{Ran, Scene, column, eventually, needs, signal};
    use crate::wording::{joined, said};

    fn four_busy_loops(scene: &Scene) -> std::process::Child {
        scene.case("0", "", "");
        for case in 1..=6 {
            scene.case(&case.to_string(), "create litter spin", "");
        }
        let child = scene.start("run c actor -j 4 --time-limit 50 --report json=r.json");
        eventually("four loops run", || scene.running("actor") == 4);
        child
    }

    #[test]
    fn a_daemon_is_killed_and_not_waited_for() {
        needs!("cc");
        let scene = Scene::with_actor();
        scene.case("1", "daemon daemon wait say 1", "1");
        assert_eq!(scene.verdicts("c --cmd ./actor"), "AC");
        assert_eq!(scene.processes(), []);
    }

    #[test]
    fn an_interrupt_leaves_labelled_partial_results_and_nothing_else() {
        needs!("cc");
        for interrupt in [Signal::INT, Signal::TERM] {
            let scene = Scene::with_actor();
            let child = four_busy_loops(&scene);
            signal(&child, interrupt);
            Ran::of(child).exits(130).prints_with(joined![said!("interrupted"), " actor"], &[]);
            assert_eq!(scene.processes(), []);
            assert!(scene.list("tmp").is_empty());
            let report: serde_json::Value = serde_json::from_str(&scene.read("r.json")).unwrap();
            assert_eq!(report["interrupted"], true);
            assert!(report["results"][0]["score"].is_null());
            assert_eq!(column(&report["results"][0], "verdict")[1..], ["SKIP"; 6]);
        }
    }

    #[test]
    fn a_killed_judge_leaves_nothing() {
        needs!("cc");
        let scene = Scene::with_actor();
        let child = four_busy_loops(&scene);
        signal(&child, Signal::KILL);
        Ran::of(child);
        eventually("all is gone", || scene.processes().is_empty() && scene.list("tmp").is_empty());
    }

    #[test]
    fn a_killed_helper_costs_one_case_and_no_grade() {
        needs!("cc");
        let scene = Scene::with_actor();
        scene.case("1", "daemon wait kill-parent sleep 9000", "").case(
            "2",
            "stop-parent say 1",
            "1",
        );
        let report = scene.grader("run c --cmd ./actor -j 1 --report json").exits(3).json();
        assert_eq!(column(&report["results"][0], "verdict"), ["JE", "AC"]);
        assert!(report["results"][0]["score"].is_null());
        assert_eq!(scene.processes(), []);
    }

    #[test]
    fn suspending_the_judge_changes_no_verdict() {
        needs!("cc");
        let scene = Scene::with_actor();
        scene.case("1", "sleep 500 err 2000 say 1", "1");
        let child = scene.start("run c actor --time-limit 200ms");
        eventually("the program runs", || scene.running("actor") == 1);
        signal(&child, Signal::STOP);
        std::thread::sleep(std::time::Duration::from_secs(2));
        signal(&child, Signal::CONT);
        Ran::of(child).exits(0);
    }

    #[test]
    fn suspending_every_process_as_a_scheduler_does_changes_no_verdict() {
        needs!("cc");
        let scene = Scene::with_actor();
        scene.case("1", "sleep 700 say 1", "1").case("2", "raise 19", "");
        let child = scene.start("run c --cmd ./actor --case 1 --time-limit 200ms");
        eventually("the program runs", || scene.running("actor") == 1);
        let processes = scene.processes();
        for signal in [Signal::STOP, Signal::CONT] {
            for (pid, _) in &processes {
                let _ = rustix::process::kill_process(
                    rustix::process::Pid::from_raw(*pid).unwrap(),
                    signal,
                );
            }
            std::thread::sleep(std::time::Duration::from_secs(if signal == Signal::STOP {
                2
            } else {
                0
            }));
        }
        Ran::of(child).exits(0);
        // One that pauses itself gets a second run, and no more.
        let case = &scene.result("c actor --case 2 --time-limit 50ms")["cases"][0];
        assert_eq!((&case["verdict"], &case["rerun"]), (&"TLE".into(), &true.into()));
    }

    #[test]
    fn an_executable_that_is_still_being_closed_is_not_a_crash() {
        needs!("cc");
        let scene = Scene::with_actor();
        scene.case("1", "say 1", "1");
        let writer = std::fs::OpenOptions::new().write(true).open(scene.path("actor")).unwrap();
        let child = scene.start("run c --cmd ./actor");
        std::thread::sleep(std::time::Duration::from_millis(100));
        drop(writer);
        Ran::of(child).exits(0);
    }
}
