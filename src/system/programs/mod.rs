//! Where programs are installed on this machine.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf, is_separator};
use std::process::{Command, Stdio};

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

use super::os;
use crate::system::RealPath;

/// The path by which this binary can start itself.
pub fn own_binary() -> io::Result<PathBuf> {
    // This link still leads to the running binary after an upgrade has replaced the file.
    if cfg!(linux_backend) { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

/// The system's programs and libraries, which every contained program may read and run. Not all
/// of `/usr`: containers keep their work in `/usr/src`.
pub const SYSTEM_FOLDERS: [&str; 22] = [
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/libx32",
    "/nix/store",
    "/usr/bin",
    "/usr/sbin",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libx32",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/libexec",
    "/usr/local/include",
    "/usr/local/share",
];

/// The executable that a shell would run for `name`. A path is taken even if it cannot be run.
pub fn find(name: &str) -> Option<PathBuf> {
    let found = candidates(name).into_iter().find(|path| is_program(path));
    found.or_else(|| name.contains(is_separator).then(|| name.into()))
}

/// The program called `name` in the same folder as `tool`.
pub fn beside(tool: &Path, name: &str) -> Option<PathBuf> {
    let place = (!name.contains(is_separator)).then(|| tool.with_file_name(name))?;
    spellings(place).into_iter().find(|path| is_program(path))
}

fn candidates(name: &str) -> Vec<PathBuf> {
    if name.contains(is_separator) { spellings(name.into()) } else { places(name) }
}

/// What one of the system's own programs prints, if it succeeds.
pub fn reply(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// A regular file that may be run.
pub fn is_program(path: &Path) -> bool {
    path.is_file() && os::may_execute(path)
}

/// Compiler caches that stand in for a compiler are passed over: they need the home folder.
pub fn on_path(name: &str) -> Option<PathBuf> {
    let is_wrapper = |path: &Path| {
        path.real().is_ok_and(|real| {
            ["ccache", "sccache", "distcc"].iter().any(|name| real.ends_with(name))
        })
    };
    let found = candidates(name).into_iter().find(|path| is_program(path) && !is_wrapper(path));
    std::path::absolute(found?).ok()
}

/// Follows links as far as the name stays the same: `clang++` must not become `clang`.
pub fn follow(found: PathBuf) -> PathBuf {
    let settle = |path: &Path| Some(path.parent()?.real().ok()?.join(path.file_name()?));
    let hops = std::iter::successors(settle(&found), |path| {
        settle(&path.parent()?.join(path.read_link().ok()?))
    });
    hops.take(40).filter(|hop| hop.file_name() == found.file_name()).last().unwrap_or(found)
}

pub fn is_system(path: &Path) -> bool {
    SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder))
}

/// The `PREFIX` of `PREFIX/bin/tool`, if it is plainly the toolchain's own.
pub fn installation(tool: &Path) -> Option<&Path> {
    let prefix = tool.parent().filter(|bin| bin.ends_with("bin"))?.parent()?;
    let has_parts = ["lib", "libexec", "pkg"].iter().any(|part| prefix.join(part).is_dir());
    (has_parts && is_dedicated(prefix)).then_some(prefix)
}

/// Not a folder that holds much else besides, such as the home folder.
pub fn is_dedicated(folder: &Path) -> bool {
    let home = std::env::home_dir().and_then(|home| home.real().ok()).unwrap_or_default();
    !["/", "/usr", "/usr/local", "/opt"].iter().any(|shared| folder == Path::new(shared))
        && !home.join(".local").starts_with(folder)
        && !std::env::current_dir().is_ok_and(|here| here.starts_with(folder))
}

/// A PATH with `folders` ahead of the system's own.
pub fn search_path<'a>(folders: impl Iterator<Item = &'a Path>) -> OsString {
    let all = Vec::from_iter(folders.map(OsString::from).chain([system_path()]));
    all.join(if cfg!(windows) { ";" } else { ":" }.as_ref())
}

/// Whether C and C++ compilers find this header without being told where.
pub fn has_header(name: &str) -> bool {
    ["/usr/include", "/usr/local/include"]
        .iter()
        .any(|folder| Path::new(folder).join(name).is_file())
}
