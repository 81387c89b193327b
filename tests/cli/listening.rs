//! `grader listen`, with requests like those of Competitive Companion.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::scene::{Ran, Scene, assert_has, signal};
use crate::wording::{Captured, said};

const EXTENSION: &str =
    "Host: localhost\r\nOrigin: chrome-extension://abc\r\nContent-Type: application/json";

struct Listener {
    child: Option<Child>,
    port: u16,
}

impl Listener {
    fn start(scene: &Scene, arguments: &str) -> Self {
        let (mut child, mut line) =
            (scene.start(&format!("listen {arguments} --port 0")), String::new());
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = said!("listening", port = Captured).captured(&line).parse().unwrap();
        Self { child: Some(child), port }
    }

    /// Gives the reply's status.
    fn request(&self, headers: &str, body: &str) -> u16 {
        let (mut stream, mut reply) =
            (TcpStream::connect(("127.0.0.1", self.port)).unwrap(), String::new());
        write!(
            stream,
            "POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply[9..12].parse().unwrap()
    }

    fn send(&self, problem: &Value) -> u16 {
        self.request(EXTENSION, &problem.to_string())
    }

    fn stop(mut self) -> Ran {
        let child = self.child.take().unwrap();
        signal(&child, Signal::INT);
        Ran::of(child).exits(130)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.child.iter_mut().for_each(|child| drop(child.kill()));
    }
}

fn problem(name: &str, url: &str) -> Value {
    json!({
        "name": name, "group": "A contest", "url": url, "interactive": false, "memoryLimit": 128, "timeLimit": 1500,
        "tests": [{ "input": "1 2\n", "output": "3\n" }, { "input": "5 5\n", "output": "10\n" }],
        "testType": "single", "input": { "type": "stdin" }, "output": { "type": "stdout" },
        "languages": { "java": { "mainClass": "Main", "taskClass": "A" } }, "batch": { "id": "1", "size": 3 },
    })
}

#[test]
fn a_contest_becomes_folders_that_are_ready_to_run_and_no_work_is_overwritten() {
    let scene = Scene::new();
    scene.file("start.sh", "read a b; echo $((a + b))").file("in/B-Taken/notes", "mine");
    let listener = Listener::start(&scene, "in --template start.sh");
    let mut first = problem("두 수의 합", "https://www.acmicpc.net/problem/1000");
    let (mut files, mut talk) = (problem("B. Taken", "b"), problem("C. Talk", "c"));
    (files["input"], talk["interactive"]) =
        (json!({ "type": "file", "fileName": "b.txt" }), true.into());
    let idle = TcpStream::connect(("127.0.0.1", listener.port)).unwrap();
    assert_eq!([&first, &files, &talk].map(|it| listener.send(it)), [200; 3]);
    drop(idle);
    assert_eq!(scene.list("in"), ["1000-두-수의-합", "B-Taken", "B-Taken-2", "C-Talk"]);
    assert_eq!((scene.list("in/B-Taken").len(), scene.list("in/C-Talk").len()), (1, 2));
    assert_has(scene.read("in/B-Taken-2/problem.toml"), "[files]\ninput = \"b.txt\"");
    let result =
        &scene.shell("cd in/1000*; $GRADER run --report json").exits(0).json()["results"][0];
    assert_eq!(
        (&result["time_limit_ms"], &result["memory_limit_kib"]),
        (&json!(1500.0), &json!(131_072))
    );

    scene
        .file("in/1000-두-수의-합/main.sh", "my work")
        .file("in/1000-두-수의-합/2.out", "my answer");
    first["tests"][0]["input"] = "2 1\n".into();
    assert_eq!(listener.send(&first), 200);
    let kept = ["main.sh", "1.in", "2.out", "3.in"]
        .map(|name| scene.read(&format!("in/1000-두-수의-합/{name}")));
    assert_eq!(kept, ["my work", "1 2\n", "my answer", "2 1\n"]);
    listener
        .stop()
        .prints_with("problem-received-again", &[])
        .prints_with("received-interactive", &["C-Talk"]);
}

#[test]
fn names_are_only_text() {
    let scene = Scene::new();
    let listener = Listener::start(&scene, "in");
    for name in [
        "../../up",
        "CON",
        "\u{1B}[2J\"\n[check]\nprogram = 'x'\u{7F}",
        "",
        "-rf $(x)",
        &"가".repeat(5000),
    ] {
        assert_eq!(listener.send(&problem(name, "\"\\")), 200);
    }
    assert_eq!(
        scene.list("in"),
        ["problem", "problem-CON", "rf-x", "up", "x1B-2J-n-check-nprogram-x-x7F", &"가".repeat(50)]
    );
    let ran = scene.file("sum.sh", "read a b; echo $((a + b))").grader("run in sum.sh").exits(0);
    assert!(!ran.stdout.contains('\u{1B}') && !listener.stop().stdout.contains('\u{1B}'));
}

#[test]
fn web_pages_large_bodies_and_nonsense_are_refused() {
    let scene = Scene::new();
    let (listener, good) = (Listener::start(&scene, "in"), problem("A", "a").to_string());
    let mut escaping = problem("A", "a");
    escaping["output"] = json!({ "type": "file", "fileName": "../x" });
    for (headers, body, status) in [
        (EXTENSION.replace("chrome-extension://abc", "https://example.com"), &*good, 403),
        (EXTENSION.replace("chrome-extension://abc", "null"), &good, 403),
        (EXTENSION.replace("localhost", "localhost.example.com"), &good, 403),
        (EXTENSION.replace("application/json", "text/plain"), &good, 415),
        (EXTENSION.into(), &" ".repeat(17 << 20), 413),
        (EXTENSION.into(), "{", 400),
        (EXTENSION.into(), &escaping.to_string(), 400),
    ] {
        assert_eq!(listener.request(&headers, body), status, "{headers}");
    }
    assert!(scene.list("in").is_empty());
    assert!(TcpStream::connect(("127.0.0.2", listener.port)).is_err());
    scene
        .grader(&format!("listen --port {}", listener.port))
        .exits(3)
        .warns_with("cannot-listen", &[]);
    listener
        .stop()
        .warns_with("post-from-page", &["https://example.com"])
        .warns_with("post-too-large", &[]);
}
