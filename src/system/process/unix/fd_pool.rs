//! Making and closing descriptors is a good part of a short run. So while a program runs, its
//! thread closes those of the last run and makes those of the next.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::OwnedFd;

use rustix::fs::{Mode, OFlags, fchmod, fcntl_setfl};

#[derive(Default)]
struct Pool {
    pipes: Vec<(PipeReader, PipeWriter)>,
    memory_file: Option<File>,
    spent: Vec<OwnedFd>,
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

pub fn turn_over() {
    POOL.with_borrow_mut(|Pool { pipes, memory_file, spent }| {
        spent.clear();
        pipes.extend((pipes.len()..2).flat_map(|_| new_pipe()));
        *memory_file = memory_file.take().or_else(new_memory_file);
    });
}

/// For a program's output. Reading it never blocks.
pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    POOL.with_borrow_mut(|pool| pool.pipes.pop()).map_or_else(new_pipe, Ok)
}

/// One that can be sealed. `None` where the system has no such thing.
pub fn memory_file() -> Option<File> {
    POOL.with_borrow_mut(|pool| pool.memory_file.take()).or_else(new_memory_file)
}

pub fn close_later(fd: impl Into<OwnedFd>) {
    POOL.with_borrow_mut(|pool| pool.spent.push(fd.into()));
}

fn new_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    fcntl_setfl(&reader, OFlags::NONBLOCK)?;
    // A program that runs as another user must still be able to open /dev/stdout.
    let _ = fchmod(&writer, Mode::from_raw_mode(0o666));
    Ok((reader, writer))
}

#[cfg(linux_backend)]
fn new_memory_file() -> Option<File> {
    use rustix::fs::{MemfdFlags, memfd_create};
    memfd_create("stdin", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING).ok().map(File::from)
}

#[cfg(not(linux_backend))]
fn new_memory_file() -> Option<File> {
    None
}
