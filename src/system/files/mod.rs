//! Files as people really save them: safe writing, text decoding and name order.

pub mod atomic;
pub mod decode;
pub mod digest;
pub mod names;
pub mod unzip;

use std::io;
use std::path::Path;

pub fn is_python_environment(entry: &walkdir::DirEntry) -> bool {
    entry.file_type().is_dir() && entry.path().join("pyvenv.cfg").exists()
}

/// Whether a file that starts with these bytes is a program for Linux or macOS.
pub fn is_binary_program(start: &[u8]) -> bool {
    [b"\x7FELF", b"\xCF\xFA\xED\xFE", b"\xCA\xFE\xBA\xBE"]
        .iter()
        .any(|magic| start.starts_with(*magic))
}

/// A whole file, unless it has over `most` bytes. A pipe or a device is read no further than that.
pub fn read_at_most(path: &std::path::Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    if file.metadata()?.len() > most {
        return Ok(None);
    }
    io::Read::read_to_end(&mut io::Read::take(file, most + 1), &mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}

/// Whether two paths lead to one file or folder. A pipe is not opened, since that would wait.
pub fn is_same(one: &Path, other: &Path) -> bool {
    [one, other].iter().all(|path| path.is_file() || path.is_dir())
        && same_file::is_same_file(one, other).unwrap_or(false)
}
