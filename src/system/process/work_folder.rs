//! A helper's private folder, which holds the one that its program runs in.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::error::doing;
use super::protocol::Order;
use crate::system::{RealPath, names, os};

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
            let place = os::for_old_tools(parent.real()?);
            let top = os::temporary(0o700).prefix("grader-").tempdir_in(place)?;
            let (work, feed) = (top.path().join("work"), top.path().join("feed"));
            fs::create_dir(&work)?;
            fs::create_dir(&feed)?;
            Ok(Self { top: top.keep(), work, feed })
        };
        create().map_err(doing(message!("step-work-folder", path = names::readable(&parent))))
    }
}

/// Copies the files that `order` gives into `folder`. `next` fetches each from the judge.
pub fn furnish(
    folder: &Path,
    order: &Order,
    next: impl Fn() -> io::Result<File>,
) -> io::Result<()> {
    for name in order.resume.iter().flatten().chain(&order.given) {
        let _ = fs::remove_file(folder.join(name));
    }
    for name in &order.given {
        let mut content = next()?;
        os::create_inside(folder, name)
            .and_then(|mut file| io::copy(&mut content, &mut file))
            .map_err(doing(message!("step-write", path = name)))?;
    }
    Ok(())
}
