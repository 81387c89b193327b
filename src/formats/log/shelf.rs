//! Where the long lines of a log wait until they are needed, so that a large class takes little memory.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use tempfile::SpooledTempFile;

use super::lines::LogLine;

/// Past this, the lines go to a temporary file.
const IN_MEMORY: usize = 32 << 20;

pub struct Shelf(Mutex<SpooledTempFile>);

#[derive(Clone, Copy)]
pub struct Place {
    start: u64,
    length: u32,
}

impl Default for Shelf {
    fn default() -> Self {
        Self(Mutex::new(SpooledTempFile::new(IN_MEMORY)))
    }
}

impl Shelf {
    pub fn put(&mut self, line: &[u8]) -> io::Result<Place> {
        let file = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let place =
            file.seek(SeekFrom::End(0)).map(|start| Place { start, length: line.len() as u32 });
        file.write_all(line).and(place).map_err(explained)
    }

    pub fn get(&self, Place { start, length }: Place) -> io::Result<LogLine> {
        let (mut file, mut line) =
            (self.0.lock().unwrap_or_else(PoisonError::into_inner), vec![0; length as usize]);
        file.seek(SeekFrom::Start(start))
            .and_then(|_| file.read_exact(&mut line))
            .map_err(explained)?;
        Ok(serde_json::from_slice(&line)?)
    }
}

fn explained(error: io::Error) -> io::Error {
    message!("log-needs-room", reason = crate::model::reason(&error)).into()
}
