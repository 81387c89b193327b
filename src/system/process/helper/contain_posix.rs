//! The portable stand-in for `contain/`: only the level `none`.

use std::fs::{self, File, FileTimes};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::UNIX_EPOCH;

use rustix::process::Pid;

use super::workdir::Workdir;
use crate::system::process::Sandbox;
use crate::system::process::wire::Setup;

#[derive(Default)]
pub struct Cell {}

impl Cell {
    pub fn lock(&self) -> io::Result<()> {
        Ok(())
    }
}

fn needs_linux() -> io::Error {
    message!("needs-linux").into()
}

pub fn fork(level: Sandbox) -> io::Result<Option<Pid>> {
    if level == Sandbox::None {
        crate::system::process::helper::calls::fork()
    } else {
        Err(needs_linux())
    }
}

pub fn enter(_setup: &Setup, _workdir: &Workdir) -> io::Result<Cell> {
    Ok(Cell {})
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
