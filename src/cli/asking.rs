//! Reads what the user types, pastes or pipes.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::Console;
use crate::model::units::MIB;
use crate::model::{Error, Message, command_line, reason, some_of, visible};
use crate::render::paint::{BOLD, paint};
use crate::render::words;
use crate::system::process::Cancel;
use crate::system::{machine, names};

const MOST_BYTES: u64 = 256 * MIB;

pub fn can_ask() -> bool {
    io::stdin().is_terminal()
}

/// A whole file, or stdin for `-`. At a terminal, `what` asks for it.
pub fn whole(
    path: &Path,
    what: Message,
    console: &Console,
    cancel: &Cancel,
) -> Result<Vec<u8>, Error> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "stdin".into() } else { names::readable(path) };
    let unread = |error| message!("could-not-read", path = name, reason = reason(&error));
    let source: Box<dyn Read + Send> = match is_stdin {
        true => Box::new(io::stdin()),
        false => Box::new(std::fs::File::open(path).map_err(unread)?),
    };
    if is_stdin && can_ask() {
        console.aside(&paint(BOLD, say!("how-to-end", what, keys = machine::END_OF_INPUT)));
    }
    // Ctrl-C does not end a read, so another thread waits for it.
    let (sender, result) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        sender.send(source.take(MOST_BYTES + 1).read_to_end(&mut bytes).map(|_| bytes))
    })?;
    let bytes = loop {
        match result.recv_timeout(Duration::from_millis(50)) {
            Ok(read) if !cancel.is_set() => break read.map_err(unread)?,
            Err(RecvTimeoutError::Timeout) if !cancel.is_set() => {}
            _ => return Err(Error::interrupted()),
        }
    };
    match bytes.len() as u64 {
        ..=MOST_BYTES => Ok(bytes),
        _ => Err(message!("file-too-large", most = MOST_BYTES).at(name).into()),
    }
}

/// Enter alone takes the first of `solutions`.
pub fn which(solutions: &[PathBuf], console: &Console) -> Result<PathBuf, Error> {
    let shown = Vec::from_iter(solutions.iter().map(names::readable));
    let unsettled = || {
        message!(
            "which-solution-unasked",
            files = some_of(&shown),
            first = command_line::quote(&shown[0])
        )
    };
    if !can_ask() {
        return Err(unsettled().into());
    }
    (1..)
        .zip(&shown)
        .for_each(|(number, name)| console.aside(&format!("  {number}. {}", visible(name))));
    loop {
        console.aside(&paint(BOLD, words::line(&message!("which-solution", first = shown[0]))));
        let line = io::stdin().lines().next().ok_or_else(unsettled)??;
        let is_meant = |&at: &usize| ["", &shown[at], &(at + 1).to_string()].contains(&line.trim());
        if let Some(at) = (0..shown.len()).find(is_meant) {
            return Ok(solutions[at].clone());
        }
    }
}
