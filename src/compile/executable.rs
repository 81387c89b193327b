//! A file that is ready to run. What would stop it from starting is found before any case runs.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::files::{self, names};
use crate::model::{Place, Program};

pub fn program(path: &Path) -> Result<Program, String> {
    check(path)?;
    let path = std::path::absolute(path).map_err(|error| files::reason(&error))?;
    Ok(Program { argv: vec![path.into()], place: Place::Scratch })
}

pub fn may_execute(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

pub fn check(path: &Path) -> Result<(), String> {
    let shown = shell_words::quote(&names::readable(path)).into_owned();
    let data = path.metadata().map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => "no such file; check the path".to_owned(),
        _ => files::reason(&error),
    })?;
    if !data.is_file() {
        return Err("is not a file; name the program itself".into());
    }
    if !may_execute(path) {
        return Err(format!("is not executable; run `chmod +x {shown}`, or use --cmd"));
    }
    let mut start = Vec::new();
    if File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_err() {
        // A binary may be executable without being readable.
        return Ok(());
    }
    match &start[..] {
        [b'#', b'!', line @ ..] => check_interpreter(line),
        [b'M', b'Z', ..] => Err("is a Windows program; build it on this system".into()),
        [0x7F, b'E', b'L', b'F', ..] => Ok(()),
        [0xCF, 0xFA, 0xED, 0xFE, ..] | [0xCA, 0xFE, 0xBA, 0xBE, ..]
            if cfg!(target_os = "macos") =>
        {
            Ok(())
        }
        _ => Err("is neither a program for this system nor a script that starts with #!".into()),
    }
}

fn check_interpreter(text: &[u8]) -> Result<(), String> {
    let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    if line.ends_with(b"\r") {
        return Err("has Windows line endings, which break its #! line; save it with LF".into());
    }
    let word = line.trim_ascii().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let interpreter = Path::new(OsStr::from_bytes(word));
    if may_execute(interpreter) {
        return Ok(());
    }
    Err(format!("its #! line names {}, which is not installed", names::readable(interpreter)))
}
