//! A scratch folder, a stopwatch and one line of results.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

pub const GRADER: &str = env!("CARGO_BIN_EXE_grader");

pub const SUM: &str = r#"#include <stdio.h>
int main(void) { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b); }"#;

/// `sh loop.sh PROGRAM FOLDER`: what people do without a judge.
pub const SHELL_LOOP: &str =
    r#"for i in "$2"/*.in; do timeout 2 "$1" <"$i" | cmp -s - "${i%.in}.ans" || exit 1; done"#;

pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> Self {
        let bench = Self(tempfile::tempdir().expect("a scratch folder"));
        bench.file("tmp/.keep", "");
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a folder")).expect("a writable folder");
        fs::write(path, content).expect("a writable file");
    }

    /// `count` cases of adding two numbers.
    pub fn sums(&self, folder: &str, count: usize) {
        for case in 0..count {
            self.file(&format!("{folder}/{case}.in"), format!("{case} 1\n"));
            self.file(&format!("{folder}/{case}.ans"), format!("{}\n", case + 1));
        }
    }

    pub fn compile(&self, name: &str, source: &str, flags: &str) {
        self.file(&format!("{name}.c"), source);
        self.seconds(&format!("cc -O2 {flags} {name}.c -o {name}"));
    }

    fn command(&self, line: &str) -> Command {
        let words = shell_words::split(line).expect("a command");
        let mut command = Command::new(if words[0] == "grader" { GRADER } else { &words[0] });
        // Cargo's library path would send every dynamic program on a longer search.
        command.args(&words[1..]).current_dir(self.0.path()).env_remove("LD_LIBRARY_PATH");
        command.env("XDG_CACHE_HOME", self.path("cache")).stderr(Stdio::null());
        command.env("XDG_CONFIG_HOME", self.path("config")).env("TMPDIR", self.path("tmp"));
        command
    }

    /// How long a command takes. It must succeed.
    pub fn seconds(&self, line: &str) -> f64 {
        let start = Instant::now();
        let status =
            self.command(line).stdout(Stdio::null()).status().expect("an installed program");
        assert!(status.success(), "{line} failed");
        start.elapsed().as_secs_f64()
    }

    /// How long a command takes to say `words` on stderr, if it does, and how long in all.
    pub fn seconds_until(&self, line: &str, words: &str) -> (f64, f64) {
        let (start, mut command) = (Instant::now(), self.command(line));
        command.stdout(Stdio::null()).stderr(Stdio::piped()).env("GRADER_LOCALE", "en");
        let mut child = command.spawn().expect("an installed program");
        let said =
            BufReader::new(child.stderr.take().expect("a pipe")).lines().map_while(Result::ok);
        let times = Vec::from_iter(said.filter(|it| it.contains(words)).map(|_| start.elapsed()));
        assert!(child.wait().expect("a child").success(), "{line} failed");
        let all = start.elapsed();
        (times.first().unwrap_or(&all).as_secs_f64(), all.as_secs_f64())
    }

    /// With the process's own peak memory in MiB, memory files included, as seen every 5 ms.
    pub fn seconds_and_peak(&self, line: &str) -> (f64, f64) {
        let (start, mut peak) = (Instant::now(), 0.0);
        let mut child =
            self.command(line).stdout(Stdio::null()).spawn().expect("an installed program");
        while child.try_wait().expect("a child").is_none() {
            peak = f64::max(peak, memory_of(child.id()));
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        assert!(child.wait().expect("a child").success(), "{line} failed");
        (start.elapsed().as_secs_f64(), peak)
    }

    /// The median time of each command. They take turns, so that noise falls on all alike.
    pub fn race<const N: usize>(&self, rounds: usize, lines: [&str; N]) -> [f64; N] {
        let times: Vec<_> = (0..rounds).map(|_| lines.map(|line| self.seconds(line))).collect();
        std::array::from_fn(|index| median(times.iter().map(|round| round[index]).collect()))
    }

    pub fn stdout(&self, line: &str) -> String {
        String::from_utf8_lossy(&self.command(line).output().expect("an installed program").stdout)
            .into_owned()
    }

    /// One figure of every case in the first result of `grader run LINE`.
    pub fn figures(&self, line: &str, field: &str) -> Vec<f64> {
        let report = self.stdout(&format!("grader run {line} --report json"));
        let report: serde_json::Value = serde_json::from_str(&report).expect("a report");
        let cases = report["results"][0]["cases"].as_array().expect("cases");
        cases.iter().map(|case| case[field].as_f64().expect("a figure")).collect()
    }
}

fn memory_of(pid: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
    let kib = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<u64>().ok()
    });
    let open = fs::read_dir(format!("/proc/{pid}/fd"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let in_memory = open.filter(|fd| {
        fd.read_link().is_ok_and(|target| target.to_string_lossy().starts_with("/memfd:"))
    });
    let bytes: u64 = in_memory.flat_map(fs::metadata).map(|data| data.len()).sum();
    (kib.unwrap_or(0) * 1024 + bytes) as f64 / 1_048_576.0
}

/// Says so if it is not.
pub fn is_installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    if !found {
        row(&format!("  `{program}` is not installed"), "skipped");
    }
    found
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn largest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN, f64::max)
}

pub fn row(what: &str, figure: &str) {
    println!("  {what:52} {figure}");
}

pub fn target(what: &str, figure: &str, target: &str, met: bool) {
    row(what, &format!("{figure:24} {} {target}", if met { "meets" } else { "MISSES" }));
}
