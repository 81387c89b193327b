//! Containment where there is no `contain/`: macOS's `seatbelt`, or none.

use std::ffi::OsString;
use std::fs::{self, File, FileTimes};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::UNIX_EPOCH;

use rustix::process::Pid;

use super::{calls, seatbelt};
use crate::system::process::Sandbox;
use crate::system::process::protocol::Setup;
use crate::system::process::work_folder::Workdir;

#[derive(Default)]
pub struct Cell {
    prefix: Vec<OsString>,
}

impl Cell {
    /// The words that go before the program's own.
    pub fn prefix(&self) -> &[OsString] {
        &self.prefix
    }
    pub fn lock(&self) -> io::Result<()> {
        Ok(())
    }
}

fn needs_linux() -> io::Error {
    message!("needs-linux").into()
}

pub fn fork(_level: Sandbox) -> io::Result<Option<Pid>> {
    calls::fork()
}

pub fn enter(setup: &Setup, workdir: &Workdir) -> io::Result<Cell> {
    match setup.isolation.level {
        Sandbox::None => Ok(Cell::default()),
        _ => Ok(Cell { prefix: seatbelt::prefix(setup, workdir)? }),
    }
}

pub fn mount_scratch(_path: &Path, _room: u64, _replace: bool) -> io::Result<()> {
    Err(needs_linux())
}

pub fn lend(_file: &Path, _place: &Path) -> io::Result<[File; 2]> {
    Err(needs_linux())
}

pub fn own_process_group() -> io::Result<()> {
    Ok(rustix::process::setpgid(None, None)?)
}

pub fn open_up(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, PermissionsExt::from_mode(0o700))
}

pub fn backdate(folder: &File) -> io::Result<()> {
    folder.set_times(FileTimes::new().set_modified(UNIX_EPOCH).set_accessed(UNIX_EPOCH))
}
