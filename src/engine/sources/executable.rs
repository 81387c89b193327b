//! A file that is ready to run. What would stop it from starting is found before any case runs.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::model::{Message, command_line, reason};
use crate::system::programs::{self, is_program};
use crate::system::{binaries, names, os};

/// What the first bytes of a file say that it is.
pub enum Start {
    Binary,
    /// The words of its `#!` line, without a leading `env`.
    Script(Vec<OsString>),
    Other,
}

pub fn start(path: &Path) -> Result<Start, Message> {
    let data = path.metadata().map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => message!("no-such-file"),
        _ => reason(&error),
    })?;
    if !data.is_file() {
        return Err(message!("program-not-a-file"));
    }
    let mut bytes = Vec::new();
    if let Err(error) = File::open(path).and_then(|file| file.take(256).read_to_end(&mut bytes)) {
        // A binary may be executable without being readable.
        return if os::may_execute(path) { Ok(Start::Binary) } else { Err(reason(&error)) };
    }
    Ok(match &bytes[..] {
        [b'#', b'!', rest @ ..] => {
            let line = rest.split(|&byte| byte == b'\n').next().unwrap_or_default();
            let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            let words = words.skip_while(|word| word.ends_with(b"/env") || *word == b"-S");
            Start::Script(words.map(os::string_of).collect())
        }
        _ if binaries::is_one(&bytes)? => Start::Binary,
        _ => Start::Other,
    })
}

impl Start {
    pub fn interpreter_name(&self) -> Option<String> {
        let Self::Script(words) = self else { return None };
        Path::new(words.first()?).file_name().map(names::readable)
    }
}

/// For a script, the command that runs it, with its interpreter found as the user's shell would.
pub fn check(path: &Path, start: &Start) -> Result<Option<Vec<OsString>>, Message> {
    let shown = command_line::quote(&names::readable(path));
    match start {
        Start::Other if os::is_batch_file(path) => Ok(None),
        Start::Other if os::may_execute(path) => Err(message!("not-a-program")),
        Start::Other => Err(message!("unknown-language-or-not-executable", shown)),
        _ if !os::may_execute(path) => Err(message!("not-executable", shown)),
        Start::Binary => Ok(None),
        Start::Script(words) => {
            let name = words.first().map(names::readable).unwrap_or_default();
            let found = programs::find(&name).filter(|path| is_program(path));
            let found = found.ok_or_else(|| message!("interpreter-missing", name))?;
            Ok(Some(std::iter::once(found.into()).chain(words.iter().skip(1).cloned()).collect()))
        }
    }
}
