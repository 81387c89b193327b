//! Writes the files that `class` writes anew on each run.

use std::io::{self, Read};
use std::path::Path;

use crate::model::{Error, Message};
use crate::system::{atomic, names};

pub fn unwritten(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::io(message!("step-write", path = names::readable(path)), error)
}

pub fn write_changed(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<(), Error> {
    let changed = |bytes: Vec<u8>| match std::fs::read(path) {
        Ok(old) if old == bytes => Ok(()),
        _ => atomic::replace(path, &bytes[..]),
    };
    bytes.and_then(changed).map_err(unwritten(path))
}

/// For a name that the first release left free, so that a file of the user's may have it. That gets a
/// note. Without `content`, an earlier file of ours is removed.
pub fn write_unless_theirs(
    path: &Path,
    is_ours: fn(&Path) -> bool,
    content: Option<io::Result<impl Read>>,
) -> Result<Option<Message>, Error> {
    match (path.exists() && !is_ours(path), content) {
        (true, content) => {
            return Ok(content.map(|_| message!("not-written-over", path = names::readable(path))));
        }
        (false, Some(content)) => {
            content.and_then(|it| atomic::replace(path, it)).map_err(unwritten(path))?
        }
        (false, None) => drop(std::fs::remove_file(path)),
    }
    Ok(None)
}

pub fn starts_with(path: &Path, text: &str) -> bool {
    let mut start = vec![0; text.len()];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == text.as_bytes()
}
