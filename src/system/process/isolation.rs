use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Error, Runner, own_binary};
use crate::model::{Place, Program, Sandbox};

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

/// How programs are contained.
#[derive(Clone, Serialize, Deserialize)]
pub struct Isolation {
    pub level: Sandbox,
    /// Real paths that stay out of sight even if they lie inside something that may be read.
    pub(super) hidden: Vec<OsString>,
}

impl Isolation {
    /// This binary and the home folder are always hidden.
    pub fn untried(level: Sandbox, private: &[PathBuf]) -> Self {
        let ours = [own_binary().ok(), std::env::home_dir()].into_iter().flatten();
        let hidden = ours.chain(private.iter().cloned()).flat_map(|path| path.canonicalize());
        Self { level, hidden: hidden.map(Into::into).collect() }
    }

    /// Tries the whole set-up of `level` once.
    pub fn establish(level: Sandbox, private: &[PathBuf]) -> Result<Self, Error> {
        let isolation = Self::untried(level, private);
        if level != Sandbox::None {
            Runner::start(&Program::new(vec!["/bin/true".into()], Place::Scratch), &isolation)?;
        }
        Ok(isolation)
    }

    /// Where programs' work folders are, unless each is a file system of its own.
    pub fn shared_disk(&self) -> Option<PathBuf> {
        (self.level != Sandbox::Namespaces).then(std::env::temp_dir)
    }

    /// The level that `program` really runs at.
    pub fn level_for(&self, program: &Program) -> Sandbox {
        if program.place == Place::User { Sandbox::None } else { self.level }
    }
}
