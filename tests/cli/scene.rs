//! A scratch folder, and `grader` run inside it.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
#[cfg(unix)]
use std::os::unix::{fs::PermissionsExt, process::CommandExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::wording::{Said, assert_says, pattern};

pub const GRADER: &str = env!("CARGO_BIN_EXE_grader");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Ends the test, saying so, unless these programs are installed. With `CI=true` it fails.
macro_rules! needs {
    ($($program:expr),+) => {
        $(if !$crate::scene::installed($program) { return; })+
    };
}
pub(crate) use needs;

pub fn installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap();
    std::env::split_paths(&path)
        .any(|folder| folder.join(format!("{program}{EXE_SUFFIX}")).is_file())
        || skip(&format!("`{program}` is not installed"))
}

pub fn skip(reason: &str) -> bool {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{reason}");
    // Written past the test harness, which hides what a passing test prints.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    std::io::stderr().write_all(format!("skipped {test}: {reason}\n").as_bytes()).unwrap();
    false
}

pub struct Scene {
    folder: tempfile::TempDir,
    env: BTreeMap<&'static str, OsString>,
    /// Who runs the commands, if not whoever runs the tests.
    user: Option<u32>,
}

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scene {
    pub fn new() -> Self {
        let mut scene =
            Self { folder: tempfile::tempdir().unwrap(), env: BTreeMap::new(), user: None };
        fs::create_dir(scene.path("tmp")).unwrap();
        scene.env("TMPDIR", scene.path("tmp")).env("GRADER", GRADER);
        scene.env("GRADER_LOCALE", "en");
        scene.env("XDG_CONFIG_HOME", scene.path("config"));
        scene.env("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
        scene
    }

    pub fn env(&mut self, name: &'static str, value: impl Into<OsString>) -> &mut Self {
        self.env.insert(name, value.into());
        self
    }

    pub fn binary(&self) -> &Path {
        Path::new(&self.env["GRADER"])
    }

    #[cfg(linux_backend)]
    pub fn cache(&self) -> &Path {
        Path::new(&self.env["XDG_CACHE_HOME"])
    }

    /// Under root, hands the scene to an ordinary user, with a copy of the binary.
    #[cfg(linux_backend)]
    pub fn become_a_user(&mut self) {
        if rustix::process::geteuid().is_root() {
            self.shell("cp $GRADER grader; mkdir home; chown -R 4321:4321 .").exits(0);
            self.user = Some(4321);
            for (name, value) in
                [("GRADER", "grader"), ("HOME", "home"), ("XDG_CACHE_HOME", "home/cache")]
            {
                self.env(name, self.path(value));
            }
            self.env("PATH", "/usr/bin:/bin");
        }
    }

    #[cfg(unix)]
    pub fn give_away(&self, name: impl AsRef<Path>) {
        for path in name.as_ref().ancestors().filter(|_| self.user.is_some()) {
            std::os::unix::fs::chown(self.path(path), self.user, self.user).unwrap();
        }
    }

    /// Whether this machine has the level. If not, the test says that it is skipped.
    pub fn has_sandbox(&self, level: &str) -> bool {
        let ran = self.grader(&format!(
            "run boj15684 builtin:rigging-cycles --case sample/1 --sandbox {level}"
        ));
        !pattern("sandbox-unavailable").is_match(&ran.stderr) || skip(ran.stderr.trim())
    }

    /// One with `./actor`, built from `tests/programs/actor.c`.
    pub fn with_actor() -> Self {
        static ACTOR: OnceLock<Vec<u8>> = OnceLock::new();
        let scene = Self::new();
        scene.executable("actor", ACTOR.get_or_init(|| build("actor")));
        scene
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn file(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(&name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        #[cfg(unix)]
        self.give_away(name);
        self
    }

    pub fn executable(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        self.file(name, content);
        #[cfg(unix)]
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// A case in the folder `c`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.file(format!("c/{name}.in"), input).file(format!("c/{name}.out"), answer)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).envs(&self.env);
        #[cfg(unix)]
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("CLICOLOR");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// `line` is split as a shell would split it.
    pub fn start(&self, line: &str) -> Child {
        self.command(self.binary()).args(shell_words::split(line).unwrap()).spawn().unwrap()
    }

    pub fn grader(&self, line: &str) -> Ran {
        Ran::of(self.start(line))
    }

    /// Runs a shell script, in which `$GRADER` is the binary.
    pub fn shell(&self, script: &str) -> Ran {
        Ran::of(self.command("sh").args(["-c", script]).spawn().unwrap())
    }

    /// The first result of `grader run LINE`.
    pub fn result(&self, line: &str) -> Value {
        self.grader(&format!("run {line} --report json")).json()["results"][0].take()
    }

    /// Its cases' verdicts, joined by spaces.
    pub fn verdicts(&self, line: &str) -> String {
        column(&self.result(line), "verdict").join(" ")
    }

    /// The living processes that were started in this scene, with their names.
    #[cfg(linux_backend)]
    pub fn processes(&self) -> Vec<(i32, String)> {
        let mark = self.folder.path().to_str().unwrap().as_bytes();
        let process = |entry: fs::DirEntry| {
            let pid = entry.file_name().to_str()?.parse().ok()?;
            let environment = fs::read(entry.path().join("environ")).ok()?;
            let name = fs::read_to_string(entry.path().join("comm")).ok()?;
            memchr::memmem::find(&environment, mark).map(|_| (pid, name.trim().to_owned()))
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(process).collect()
    }

    #[cfg(linux_backend)]
    pub fn running(&self, name: &str) -> usize {
        self.processes().iter().filter(|process| process.1 == name).count()
    }
}

/// `tests/programs/NAME.c`, compiled.
pub fn build(name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let (source, binary) = (format!("{ROOT}/tests/programs/{name}.c"), folder.path().join(name));
    let built = Command::new("cc").args(["-O0", "-pthread", &source, "-o"]).arg(&binary).status();
    assert!(built.unwrap().success());
    fs::read(binary).unwrap()
}

pub fn column<'a>(result: &'a Value, field: &str) -> Vec<&'a str> {
    result["cases"].as_array().unwrap().iter().map(|case| case[field].as_str().unwrap()).collect()
}

#[cfg(unix)]
pub fn signal(child: &Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}

/// Waits for something that is sure to happen. The bound is against hanging, not a speed test.
#[track_caller]
pub fn eventually(what: &str, happened: impl Fn() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed() < Duration::from_secs(40), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

impl Ran {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, part: &str) -> Self {
        assert_has(&self.stdout, part);
        self
    }

    #[track_caller]
    pub fn warns(self, part: &str) -> Self {
        assert_has(&self.stderr, part);
        self
    }

    /// Exit 2, nothing on stdout, and a message with all of `parts`.
    #[track_caller]
    pub fn refuses(self, parts: &[&str]) {
        let ran = parts.iter().fold(self.exits(2), |ran, part| ran.warns(part));
        assert_eq!(ran.stdout, "");
    }

    #[track_caller]
    pub fn prints_with(self, said: impl Into<Said>, parts: &[&str]) -> Self {
        assert_says(&self.stdout, said, parts);
        self
    }

    #[track_caller]
    pub fn warns_with(self, said: impl Into<Said>, parts: &[&str]) -> Self {
        assert_says(&self.stderr, said, parts);
        self
    }

    /// Exit 2, nothing on stdout, and the message with all of `parts`.
    #[track_caller]
    pub fn refuses_with(self, said: impl Into<Said>, parts: &[&str]) {
        self.warns_with(said, parts).refuses(&[]);
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON; stderr:\n{}", self.stderr))
    }
}
