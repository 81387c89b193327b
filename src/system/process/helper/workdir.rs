//! A helper's private folder, which holds the one that its program runs in.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use super::calls::doing;
use crate::system::names;

/// A helper's private folder on the host.
pub struct Workdir {
    pub top: PathBuf,
    /// The program's folder.
    pub work: PathBuf,
    /// Where the judge puts large inputs, unnamed, or has them mounted.
    pub feed: PathBuf,
}

impl Workdir {
    pub fn create() -> io::Result<Self> {
        let parent = std::env::temp_dir();
        let create = || -> io::Result<Self> {
            let mut builder = tempfile::Builder::new();
            let builder = builder.prefix("grader-").permissions(Permissions::from_mode(0o700));
            let top = builder.tempdir_in(parent.canonicalize()?)?;
            let (work, feed) = (top.path().join("work"), top.path().join("feed"));
            fs::create_dir(&work)?;
            fs::create_dir(&feed)?;
            Ok(Self { top: top.keep(), work, feed })
        };
        create().map_err(doing(message!("step-work-folder", path = names::readable(&parent))))
    }
}
