//! The tasks with which Visual Studio Code judges the open file.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::model::{Error, Message};
use crate::system::{atomic, names};

/// A compiler's error, Python's syntax error, and a hint that names a line, in any locale. Each has
/// the groups of its column and its message. The first two are always the file and the line.
const PATTERNS: [(&str, Option<u8>, u8); 3] = [
    (
        r#"^\s*│\s+(?:--> )?([^\s:"][^:"]*\.\w+)[:(](\d+)(?:[:,](\d+))?(?![\d:]* (?:warning|note))\)?:? ?(.*)$"#,
        Some(3),
        0,
    ),
    (r#"^\s*│\s+File "(.+)", line (\d+)$"#, None, 0),
    (r"^\s+[^\s│]+: ([^:]+\.\w+):(\d+):? (.+)$", None, 3),
];

/// `question` asks for the reference solution's name.
pub fn tasks(question: &str) -> String {
    let matcher = |(regexp, column, message): (&str, Option<u8>, u8)| {
        let mut pattern = json!({ "regexp": regexp, "file": 1, "line": 2, "message": message });
        column.iter().for_each(|&column| pattern["column"] = column.into());
        json!({ "owner": "grader", "fileLocation": ["autoDetect", "${fileDirname}"], "severity": "error", "pattern": pattern })
    };
    let matchers =
        format!("{:#}", Value::from_iter(PATTERNS.map(matcher))).replace('\n', "\n      ");
    include_str!("vscode-tasks.json")
        .replace("\"MATCHERS\"", &matchers)
        .replace("\"QUESTION\"", &Value::from(question).to_string())
}

/// Where the user has tasks already, ours go into a file beside those, and the message says so.
pub fn write(folder: &Path, tasks: &str) -> Result<Message, Error> {
    let holds_them = |path: &PathBuf| std::fs::read(path).is_ok_and(|old| old == tasks.as_bytes());
    let [usual, beside] =
        ["tasks.json", "grader-tasks.json"].map(|name| folder.join(".vscode").join(name));
    let is_taken = usual.symlink_metadata().is_ok() && !holds_them(&usual);
    let place = if is_taken { &beside } else { &usual };
    let path = names::readable(place);
    if is_taken && !holds_them(place) && place.exists() {
        return Err(message!("tasks-both-taken", path, own = names::readable(usual)).into());
    }
    if !holds_them(place) {
        std::fs::create_dir_all(atomic::folder_of(place))
            .and_then(|()| atomic::create(place, tasks.as_bytes()))
            .map_err(|error| Error::io(message!("step-write", path), error))?;
    }
    Ok(match is_taken {
        true => message!("tasks-written-beside", path, own = names::readable(usual)),
        false => message!("tasks-written", path),
    })
}
