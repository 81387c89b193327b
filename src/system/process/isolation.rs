use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::sandbox::Sandbox;
use crate::model::{Place, Program};
use crate::system::RealPath;
use crate::system::programs::own_binary;

/// How programs are contained.
#[derive(Clone, Serialize, Deserialize)]
pub struct Isolation {
    pub level: Sandbox,
    /// Real paths that stay out of sight even if they lie inside something that may be read.
    pub(super) hidden: Vec<OsString>,
}

impl Isolation {
    /// This binary and the home folder are always hidden.
    pub fn new(level: Sandbox, private: &[PathBuf]) -> Self {
        let ours = [own_binary().ok(), std::env::home_dir()].into_iter().flatten();
        let hidden = ours.chain(private.iter().cloned()).flat_map(|path| path.real());
        Self { level, hidden: hidden.map(Into::into).collect() }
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
