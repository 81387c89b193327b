use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::message::Message;

/// Something to judge, as the user named it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    pub name: String,
    pub origin: Origin,
    /// The language that the user chose. Otherwise the file names decide.
    pub language: Option<String>,
    /// It belongs to the problem, so it gets the problem's headers and constants.
    pub own: bool,
    /// For the compiler, after the language's.
    pub flags: Vec<String>,
    /// The file in a folder that starts the program, where the author names it.
    pub entry: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// A built-in solver, by name.
    Builtin(String),
    /// An executable, a source file or a folder of sources.
    Path(PathBuf),
    /// The user's own command line.
    Command(String),
}

impl Submission {
    pub fn new(name: impl Into<String>, origin: Origin) -> Self {
        Self {
            name: name.into(),
            origin,
            language: None,
            own: false,
            flags: Vec::new(),
            entry: None,
        }
    }

    /// Reads `builtin:NAME`, or a path relative to `folder`.
    pub fn named(name: &str, folder: &Path) -> Self {
        let origin = match name.strip_prefix("builtin:") {
            Some(builtin) => Origin::Builtin(builtin.to_owned()),
            None => Origin::Path(folder.join(name)),
        };
        Self::new(name, origin)
    }

    pub fn builtin(&self) -> Option<&str> {
        match &self.origin {
            Origin::Builtin(name) => Some(name),
            _ => None,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Path(path) => Some(path),
            _ => None,
        }
    }
}

/// Something ready to run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    /// The path of the executable, then its arguments.
    pub argv: Vec<OsString>,
    /// Added to its environment.
    pub env: Vec<(OsString, OsString)>,
    pub place: Place,
    /// What it may read and run besides the system's programs and libraries.
    pub reads: Vec<OsString>,
    /// How many processes it may be at once. Threads are always allowed.
    pub processes: u32,
    pub files: NamedFiles,
    /// It is an interpreter that is started once, and then copies itself for each run.
    pub is_warm: bool,
}

impl Program {
    pub fn new(argv: Vec<OsString>, place: Place) -> Self {
        Self {
            argv,
            place,
            env: Vec::new(),
            reads: Vec::new(),
            processes: 1,
            files: NamedFiles::default(),
            is_warm: false,
        }
    }
}

/// Where a program runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// In an empty folder, renewed for each run, with a clean environment.
    Scratch,
    /// Like `Scratch`, but it starts in this folder and may write there. For compilers.
    Folder(OsString),
    /// In the user's current folder, with the user's environment, and never contained.
    User,
}

/// Files in the work folder that stand in for stdin and stdout.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

pub fn parse_file_name(text: &str) -> Result<String, Message> {
    let plain = !matches!(text, "" | "." | "..") && !text.contains(['/', '\0']) && text.len() < 256;
    plain.then(|| text.to_owned()).ok_or_else(|| message!("bad-file-name", text))
}

/// The sandbox that a program ran in. A stronger one sorts after a weaker one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Containment {
    pub strength: u8,
    pub name: &'static str,
}

impl Containment {
    pub const NONE: Self = Self { strength: 0, name: "none" };
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Submission,
    Solver,
    /// A generator, a validator or a checker. It has limits of its own, and uses stdin and stdout.
    Tool,
}

/// A path inside the work folder. An output's name may have no folder, since the program could
/// make that a link to somewhere else.
pub fn parse_input_path(text: &str) -> Result<String, Message> {
    let parts = text.split(['/', '\\']).filter(|part| *part != ".").map(parse_file_name);
    let path = parts.collect::<Result<Vec<_>, _>>().ok().filter(|it| (1..=16).contains(&it.len()));
    path.map(|parts| parts.join("/")).ok_or_else(|| message!("bad-input-path", text))
}
