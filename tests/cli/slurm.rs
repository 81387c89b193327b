//! `grader class --executor slurm`, on a real two-node cluster on loopback.

use std::process::{Child, Command};
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use rustix::process::Signal;

use crate::scene::{ROOT, Ran, Scene, assert_has, eventually, installed, signal, skip};
use crate::shards::{assert_as_whole, grade, graded_class};
use crate::wording::{Any, assert_says, joined, literal, said};

const GRADE: &str = "--executor slurm --shards 3 --out out";
/// Keeps each task alive long enough to be caught at work.
const SLOW: &str = "sleep 0.15";

/// Stopped when it is dropped, and by its watchdog if the tests are killed.
struct Cluster {
    scene: Scene,
    folder: tempfile::TempDir,
    watchdog: Child,
}

impl Cluster {
    fn start(prelude: &str) -> Option<Self> {
        static NEXT: AtomicU16 = AtomicU16::new(0);
        let is_root = rustix::process::geteuid().is_root();
        if !(installed("sbatch")
            && installed("ss")
            && (is_root || skip("a loopback Slurm needs root")))
        {
            return None;
        }
        let (mut scene, folder) = (graded_class(prelude), tempfile::tempdir_in("/tmp").unwrap());
        let script = format!("{ROOT}/tests/slurm-local.sh");
        let mut watchdog = Command::new("setsid");
        watchdog
            .args(["bash", "-c", r#"read -r; exec bash "$0" stop "$1""#, &script])
            .arg(folder.path());
        let watchdog = watchdog.stdin(std::process::Stdio::piped()).spawn().unwrap();
        scene.env("SLURM_CONF", folder.path().join("slurm.conf"));
        let cluster = Self { scene, folder, watchdog };
        // Below the ports that the system hands out, and apart from those of another test run.
        let port = 20_000 + (std::process::id() % 200) as u16 * 60 + NEXT.fetch_add(3, Relaxed);
        cluster
            .scene
            .shell(&format!(
                "SLURM_LOCAL_PORT={port} bash '{script}' start {}",
                cluster.folder.path().display()
            ))
            .exits(0);
        Some(cluster)
    }

    /// The ids of the tasks in these states.
    fn tasks(&self, states: &str) -> Vec<String> {
        self.scene
            .shell(&format!("squeue -h -r -t {states} -o %i"))
            .exits(0)
            .stdout
            .lines()
            .map(str::to_owned)
            .collect()
    }

    /// Starts the grading, and waits until a task has judged something.
    fn at_work(&self) -> Child {
        let child = self.scene.start(&grade(GRADE));
        eventually("a result", || {
            self.scene.shell(r#"grep -qs '^{"case"' out/slurm/*/shard-*/results.jsonl"#).code == 0
        });
        child
    }

    #[track_caller]
    fn ends_well(&self, child: Child) -> Ran {
        let ran = Ran::of(child).exits(0);
        assert_as_whole(&self.scene, "out");
        eventually("an empty queue", || self.tasks("PD,R,CG").is_empty());
        ran
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        drop(self.watchdog.stdin.take());
        let stopped = self.watchdog.wait().unwrap().success();
        assert!(
            stopped || std::thread::panicking(),
            "the cluster in {:?} did not stop",
            self.folder
        );
    }
}

#[test]
fn a_clean_run_gives_the_gradebook_of_one_machine_and_a_rerun_submits_only_what_changed() {
    let Some(cluster) = Cluster::start(SLOW) else { return };
    let scene = &cluster.scene;
    cluster
        .ends_well(scene.start(&grade(&format!("{GRADE} --sbatch '--time=7 --comment=mine'"))))
        .warns_with(said!("array-submitted", shards = 3), &[]);
    assert_has(scene.shell("squeue -h -t all -o '%l %k'").stdout, "7:00 mine");
    let log = scene.read("out/results.jsonl");
    assert!(log.contains(r#""host":"n1""#) && log.contains(r#""host":"n2""#));
    assert!(!log.contains(r#""sandbox":"none""#));
    assert!(!scene.path("out/slurm").exists());

    assert_eq!(
        scene
            .grader(&grade(GRADE))
            .exits(0)
            .prints_with(said!("judged-now", cases = 0), &[])
            .stderr,
        ""
    );
    scene
        .file("hw/004.sh", "echo 1")
        .grader(&grade(GRADE))
        .exits(0)
        .warns_with(said!("array-submitted", shards = 1), &[])
        .prints("004: 100 → 33.33");
}

#[test]
fn a_killed_task_is_submitted_again() {
    let Some(cluster) = Cluster::start(SLOW) else { return };
    let child = cluster.at_work();
    cluster.scene.shell(&format!("scancel --full --signal=KILL {}", cluster.tasks("R").join(" ")));
    cluster.ends_well(child).warns_with("shard-lost", &[]);
}

#[test]
fn a_requeued_task_carries_on() {
    let Some(cluster) = Cluster::start(SLOW) else { return };
    let child = cluster.at_work();
    cluster.scene.shell(&format!("scontrol requeue {}", cluster.tasks("R").join(",")));
    cluster.ends_well(child);
    assert_has(cluster.scene.shell("scontrol show job").stdout, "Restarts=1");
}

#[test]
fn a_cancelled_pending_task_is_submitted_again() {
    let Some(cluster) = Cluster::start(SLOW) else { return };
    let child = cluster.at_work();
    cluster.scene.shell(&format!("scancel {}", cluster.tasks("PD")[0])).exits(0);
    cluster.ends_well(child).warns_with(said!("shard-lost", shards = joined![3, Any]), &[]);
}

#[test]
fn the_same_command_picks_up_the_array_of_a_submitter_that_died() {
    let Some(cluster) = Cluster::start("") else { return };
    let held = grade(&format!("{GRADE} --sbatch=--hold"));
    for death in [Signal::KILL, Signal::HUP] {
        let mut child = cluster.scene.start(&held);
        let mut said = String::new();
        std::io::BufRead::read_line(
            &mut std::io::BufReader::new(child.stderr.as_mut().unwrap()),
            &mut said,
        )
        .unwrap();
        let wanted = match death {
            Signal::KILL => said!("array-submitted", shards = 3),
            _ => said!("array-picked-up"),
        };
        assert_says(said, wanted, &[]);
        signal(&child, death);
        child.wait().unwrap();
        assert_eq!(cluster.tasks("PD").len(), 3);
    }
    let child = cluster.scene.start(&held);
    cluster.scene.shell(&format!("scontrol release {}", cluster.tasks("PD").join(","))).exits(0);
    cluster.ends_well(child);
    assert_eq!(cluster.tasks("all").len(), 3);
}

#[test]
fn ctrl_c_cancels_the_array_and_keeps_what_was_judged() {
    let Some(cluster) = Cluster::start(SLOW) else { return };
    let child = cluster.at_work();
    signal(&child, Signal::INT);
    Ran::of(child).exits(130);
    assert_eq!(cluster.tasks("PD,R"), [""; 0]);
    assert_has(cluster.scene.read("out/results.jsonl"), r#"{"case""#);
    assert!(!cluster.scene.path("out/gradebook.csv").exists());
    cluster.ends_well(cluster.scene.start(&grade(GRADE)));
}

#[test]
fn a_refused_job_or_a_path_that_the_nodes_cannot_see_gets_a_clear_error() {
    let Some(cluster) = Cluster::start("") else { return };
    let scene = &cluster.scene;
    scene
        .grader(&grade(&format!("{GRADE} --sbatch=--partition=nowhere")))
        .exits(3)
        .warns_with("job-refused", &[])
        .warns("nvalid partition");
    // What is mounted in the submitter's own namespace is not there for the nodes.
    scene.shell("mv hw sent; mkdir local").exits(0);
    for (setup, part) in [
        ("cp -r sent local/hw; ln -s local/hw hw", literal("cannot see")),
        (
            "ln -s sent hw; rm -r out; mkdir local/out; ln -s local/out out",
            said!("shard-never-started"),
        ),
    ] {
        let line = format!(
            "rm -f hw; unshare -m sh -c 'mount -t tmpfs none local; {setup}; $GRADER {}'",
            grade(&format!("{GRADE} --retries 1"))
        );
        scene
            .shell(&line)
            .exits(3)
            .warns_with(said!("shard-given-up", times = 2), &[])
            .warns_with(part, &[]);
        assert!(!scene.path("out/gradebook.csv").exists());
    }
}

#[test]
fn no_slurm_and_flags_that_do_not_fit_get_a_clear_error() {
    let scene = graded_class("");
    scene
        .shell(&format!("PATH=/nowhere $GRADER {}", grade(GRADE)))
        .exits(3)
        .warns_with(said!("slurm-missing", program = "sbatch"), &[]);
    assert!(!scene.path("out/slurm").exists());
    for (flags, part) in [
        ("--shards 2", said!("slurm-flags-without-slurm")),
        ("--executor slurm --shard 1/2", said!("shard-with-slurm")),
        ("--executor slurm --sbatch=--array=1-3", said!("sbatch-option-reserved")),
        ("--executor slurm --sbatch short", said!("sbatch-options-missing")),
    ] {
        scene.grader(&grade(&format!("--out out {flags}"))).refuses_with(part, &[]);
    }
}

#[test]
fn a_suspended_task_blames_nobody() {
    let Some(cluster) = Cluster::start(SLOW) else { return };
    let child = cluster.at_work();
    // Slurm pauses a task in two steps, two seconds apart. The wall clock here is five.
    cluster.scene.shell(&format!(
        "scontrol suspend {0}; sleep 9; scontrol resume {0}",
        cluster.tasks("R").join(",")
    ));
    cluster.ends_well(child);
}

#[test]
fn other_options_replace_a_queued_array_and_a_changed_submission_is_named_at_once() {
    let Some(cluster) = Cluster::start("") else { return };
    let scene = &cluster.scene;
    let held = || {
        let child = scene.start(&grade(&format!("{GRADE} --sbatch=--hold")));
        eventually("a queued array", || cluster.tasks("PD").len() == 3);
        child
    };
    let mut child = held();
    signal(&child, Signal::HUP);
    child.wait().unwrap();
    cluster.ends_well(scene.start(&grade(GRADE))).warns_with("array-cancelled", &[]);

    scene.shell("rm -r out").exits(0);
    let child = held();
    scene
        .file("hw/004.sh", "echo 1")
        .shell(&format!("scontrol release {}", cluster.tasks("PD").join(",")))
        .exits(0);
    Ran::of(child)
        .exits(3)
        .warns_with(said!("shard-given-up", shards = "2/3", times = 1), &[])
        .warns_with(said!("submission-changed", id = "004"), &[]);
}

#[test]
fn a_path_that_looks_like_a_pattern_works_or_is_refused() {
    let Some(cluster) = Cluster::start("") else { return };
    let scene = &cluster.scene;
    scene.grader(&grade("--executor slurm --shards 1 --out '성적 %j%%'")).exits(0);
    assert_as_whole(scene, "성적 %j%%");
    scene
        .grader(&grade(r"--executor slurm --out 'a\b'"))
        .exits(3)
        .warns_with("backslash-in-path", &[]);
    scene.grader(&grade(&format!("{GRADE} --sbatch=--help"))).exits(3).warns_with("no-job-id", &[]);
}

#[test]
fn the_manuals_command_for_slurm_works() {
    let Some(cluster) = Cluster::start("") else { return };
    let mut scene = Scene::new();
    scene.env("SLURM_CONF", cluster.folder.path().join("slurm.conf"));
    assert_eq!(
        crate::manual::follow_page(&scene, "cluster.md", |it| it.contains("--executor slurm")),
        1
    );
}
