//! Saves a case under the next free number.

use std::io;
use std::path::{Path, PathBuf};

use crate::system::{atomic, names};

/// Gives the input's path. `folder` is made if it is not there.
pub fn save(folder: &Path, input: &[u8], answer: Option<&[u8]>) -> io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    // An answer takes its number too, since it may be waiting for its input.
    let numbered = |entry: std::fs::DirEntry| {
        let name = names::readable(entry.file_name());
        let digits = name.split('.').next().filter(|it| it.len() <= 9)?;
        let is_a_case_file =
            ["in", "out", "ans"].contains(&&*names::extension(&names::without_txt(name.as_ref())));
        Some((digits.parse::<u32>().ok().filter(|_| is_a_case_file)?, digits.len()))
    };
    let (mut number, width) =
        folder.read_dir()?.flatten().filter_map(numbered).max().unwrap_or((0, 1));
    loop {
        number += 1;
        let path = folder.join(format!("{number:0width$}.in"));
        match atomic::create(&path, input) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            created => created?,
        }
        answer.map_or(Ok(()), |answer| atomic::create(&path.with_extension("out"), answer))?;
        return Ok(path);
    }
}
