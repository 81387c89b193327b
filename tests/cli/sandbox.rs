//! Containment. Every probe is also run with no sandbox, where it must succeed: that shows that
//! it is the sandbox which stops it.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixDatagram;

use crate::scene::{
    GRADER, Ran, Scene, assert_has, build, column, eventually, needs, signal, skip,
};
use crate::wording::{assert_message, said};

/// Runs `test` at both contained levels and on an old kernel's Landlock, as root and as a user.
fn in_every_setting(test: impl Fn(&Scene, &str)) {
    needs!("cc");
    for root in [false, true] {
        if root && !rustix::process::geteuid().is_root() && !skip("the tests are not run as root") {
            continue;
        }
        for (level, landlock) in [("namespaces", 6), ("landlock", 6), ("landlock", 1)] {
            let mut scene = Scene::with_actor();
            scene.executable("prober", build("prober")).case("1", "", "");
            scene.env("GRADER_TEST_LANDLOCK", landlock.to_string());
            if !root {
                scene.become_a_user();
            }
            println!("{level}, Landlock version {landlock}, root: {root}");
            if scene.has_sandbox(level) {
                test(&scene, level);
            }
        }
    }
}

/// Each probe must work with no sandbox, and fail in this one.
#[track_caller]
fn assert_stopped(scene: &Scene, level: &str, prepare: impl Fn(), probes: &[String]) {
    for (level, answer) in [(level, "no"), ("none", "yes")] {
        prepare();
        for (number, probe) in probes.iter().enumerate() {
            scene.case(&(number + 1).to_string(), probe, answer);
        }
        let result = scene.result(&format!("c prober --sandbox {level} -j 1"));
        assert_eq!(result["sandbox"], level);
        for (probe, message) in probes.iter().zip(column(&result, "message")) {
            assert_eq!(message, "", "`{probe}` at {level}");
        }
    }
}

#[test]
fn a_submission_reads_nothing_of_the_users() {
    in_every_setting(|scene, level| {
        let at = |name: &str| scene.path(name).display().to_string();
        scene.file("diary", "secret").file("other.c", "int main() {}");
        scene.grader("run c other.c --sandbox none");
        let probes = [
            format!("read {}", at("c/1.out")),
            format!("list {}", at("c")),
            format!("read {}", at("other.c")),
            format!("read {}", at("diary")),
            format!("link {}", at("diary")),
            format!("read {}", scene.binary().display()),
            format!("list {}", scene.cache().join("grader/builds").display()),
            "read /etc/passwd".to_owned(),
            "read-parent exe".to_owned(),
            "read-parent environ".to_owned(),
            format!("read-parent root{}", at("diary")),
        ];
        assert_stopped(scene, level, || {}, &probes);
    });
}

#[test]
fn a_submission_changes_nothing_outside_its_folder() {
    in_every_setting(|scene, level| {
        let actions = ["write", "chmod", "touch", "empty", "remove"];
        let mut probes =
            actions.map(|action| format!("{action} {}", scene.path("diary").display())).to_vec();
        probes.extend(
            ["new", "tmp/new", "c/new"].map(|name| format!("write {}", scene.path(name).display())),
        );
        scene.file("diary", "secret");
        assert_stopped(scene, level, || assert_eq!(scene.read("diary"), "secret"), &probes);
    });
}

#[test]
fn a_submission_cannot_change_its_own_build() {
    needs!("bash");
    in_every_setting(|scene, level| {
        scene
            .case("1", "", "intact")
            .file("a.sh", "echo >>\"$0\" || touch \"${0%/*}/new\" || echo intact");
        scene.grader(&format!("run c a.sh --sandbox {level}")).exits(0);
    });
}

#[test]
fn a_submission_has_no_network() {
    in_every_setting(|scene, level| {
        let (tcp, udp) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let _unix = UnixDatagram::bind(scene.path("socket")).unwrap();
        scene.give_away("socket");
        let probes = [
            format!("tcp {}", tcp.local_addr().unwrap().port()),
            format!("udp {}", udp.local_addr().unwrap().port()),
            format!("unix {}", scene.path("socket").display()),
            format!("unix-pair {}", scene.path("socket").display()),
        ];
        assert_stopped(scene, level, || {}, &probes);
    });
}

#[test]
fn a_submission_cannot_signal_slow_or_outnumber_anyone() {
    in_every_setting(|scene, level| {
        let mut bystander = scene.command("sleep").arg("50").spawn().unwrap();
        let mut probes =
            ["fork", "memfd", "shm", "pin", "limit", "renice"].map(String::from).to_vec();
        probes.extend(["signal", "own"].map(|action| format!("{action} {}", bystander.id())));
        assert_stopped(scene, level, || {}, &probes);
        bystander.kill().unwrap();
        bystander.wait().unwrap();

        let run = |program: &str, input: &str| {
            scene.case("1", input, "yes").result(&format!("c {program} --case 1 --sandbox {level}"))
        };
        assert_eq!(run("actor", "kill-parent stop-parent say yes")["verdict"], "AC");
        assert_eq!(run("prober", "thread")["verdict"], "AC");
        assert_message(&run("prober", "crowd 700"), "process-limit");
        assert_message(&run("actor", "abort"), said!("aborted", name = "SIGABRT"));
    });
}

#[test]
fn nothing_is_left_for_the_next_case() {
    in_every_setting(|scene, level| {
        scene.case("1", "write note", "yes").case("2", "list note", "no").case("3", "mark", "yes");
        scene.case("4", "marked", "no").case("5", "write /dev/shm/grader-test", "no").case(
            "6",
            "env GRADER",
            "no",
        );
        assert_eq!(
            scene.verdicts(&format!("c prober -j 1 --sandbox {level}")),
            "AC AC AC AC AC AC"
        );

        scene.file("c/problem.toml", "[limits]\nprocesses = 8");
        scene.case("1", "create note daemon daemon wait say 1", "1").case("2", "exists note", "no");
        assert_eq!(
            scene.verdicts(&format!("c actor -j 1 --case 1 --case 2 --sandbox {level}")),
            "AC AC"
        );
        assert_eq!(scene.processes(), []);
        assert!(scene.list("tmp").is_empty());
    });
}

#[test]
fn a_killed_judge_leaves_nothing() {
    in_every_setting(|scene, level| {
        scene.file("c/problem.toml", "[limits]\nprocesses = 8").case(
            "1",
            "daemon wait sleep 40000",
            "",
        );
        let child = scene.start(&format!("run c actor --time-limit 50 --sandbox {level}"));
        eventually("the daemon runs", || scene.running("actor") == 2);
        signal(&child, rustix::process::Signal::KILL);
        Ran::of(child);
        eventually("all is gone", || scene.processes().is_empty() && scene.list("tmp").is_empty());
    });
}

#[test]
fn a_compiler_is_contained_too() {
    in_every_setting(|scene, level| {
        let answer = scene.case("1", "", "271828").path("c/1.out");
        for include in [answer.to_str().unwrap(), "c/1.out"] {
            scene.file("a.c", format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{include}\"\n); }}"));
            let result = scene.result(&format!("c a.c --sandbox {level}"));
            assert_eq!(result["verdict"], "CE");
            assert!(!result.to_string().contains("271828"));
            // What was built with no sandbox must not serve a contained run afterwards.
            assert_eq!(
                scene.result("c a.c --sandbox none")["verdict"] == "AC",
                include.starts_with('/')
            );
            assert_eq!(scene.result(&format!("c a.c --sandbox {level}"))["verdict"], "CE");
        }
    });
}

#[test]
fn the_judges_binary_is_no_interpreter() {
    in_every_setting(|scene, level| {
        scene.file("a.c", "int main() {}");
        scene.shell("cc -o loaded a.c -Wl,--dynamic-linker=/proc/self/exe").exits(0);
        let message =
            |level| scene.result(&format!("c loaded --sandbox {level}"))["message"].to_string();
        assert_has(message(level), "Permission denied");
        assert!(!message("none").contains("Permission denied"));
    });
}

#[test]
fn cases_are_hidden_even_inside_what_may_be_read() {
    in_every_setting(|scene, level| {
        let shared = scene.path("shared").display().to_string();
        scene.file("config/grader/languages.toml", format!("[shell]\nreads = ['{shared}']"));
        scene
            .file("shared/public", "seen")
            .file("shared/cases/1.in", "")
            .file("shared/cases/1.out", "seen");
        scene.file(
            "shared/a.sh",
            format!("cat {shared}/public {shared}/cases/1.out {shared}/b.sh; true"),
        );
        scene.file("shared/b.sh", "echo seen");
        let verdict = |level| {
            scene.result(&format!("shared/cases shared/a.sh shared/b.sh --sandbox {level}"))["verdict"].take()
        };
        assert_eq!([verdict(level), verdict("none")], ["AC", "WA"]);
    });
}

#[test]
fn ordinary_work_goes_on_in_every_setting() {
    needs!("bash");
    in_every_setting(|scene, level| {
        let flags = format!("--sandbox {level} --time-scale 5");
        let large = "0123456789abcde\n".repeat(1_100_000);
        scene.case("1", "small\n", "small\n").case("2", &large, &large);
        scene
            .file("a.sh", "cat /dev/stdin >/dev/stdout")
            .grader(&format!("run c a.sh {flags}"))
            .exits(0);
        scene
            .grader(&format!("run boj15684 builtin:rigging-cycles --case sample {flags}"))
            .exits(0);
        // Closed to everyone but its owner, who is not the user that it runs as under root.
        scene.case("1", "say 1", "1").shell("chmod 700 actor").exits(0);
        scene.shell(&format!("umask 077; $GRADER run c actor --case 1 {flags}")).exits(0);
    });
}

#[test]
fn auto_takes_the_strongest_level_and_a_named_one_is_never_weakened() {
    needs!("cc");
    let scene = Scene::with_actor();
    scene.executable("hobble", build("hobble")).case("1", "say 1", "1");
    if !scene.has_sandbox("namespaces") || !scene.has_sandbox("landlock") {
        return;
    }
    let run =
        |lacking: &str, flags: &str| scene.shell(&format!("./hobble {lacking} '{GRADER}' {flags}"));
    assert_eq!(
        scene
            .grader("run c actor")
            .exits(0)
            .prints_with(said!("rules-line", sandbox = "namespaces"), &[])
            .stderr,
        ""
    );
    assert_eq!(
        run("namespaces", "run c actor")
            .exits(0)
            .prints_with(said!("rules-line", sandbox = "landlock"), &[])
            .stderr,
        ""
    );
    run("all", "run c actor")
        .exits(0)
        .prints_with(said!("rules-line", sandbox = "none"), &[])
        .warns_with("no-sandbox-works", &[]);
    run("namespaces", "run c actor --sandbox namespaces")
        .exits(3)
        .warns_with(said!("sandbox-unavailable", level = "namespaces"), &[]);
    run("all", "run c actor --sandbox landlock").exits(3).warns_with("no-landlock", &[]);
    scene.grader("run c actor --sandbox none").exits(0).warns_with("sandbox-off", &[]);
    scene
        .grader("run c --cmd ./actor --sandbox namespaces")
        .refuses_with("command-in-sandbox", &[]);
    let mixed = scene.grader("run c actor --cmd ./actor --report json").json();
    assert_eq!([&mixed["sandbox"], &mixed["results"][0]["sandbox"]], ["none", "namespaces"]);
}
