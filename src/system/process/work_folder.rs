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
        let written = match name.ends_with('/') {
            true => fs::create_dir_all(folder.join(name)),
            false => os::create_inside(folder, name)
                .and_then(|mut file| io::copy(&mut content, &mut file).map(drop)),
        };
        written.map_err(doing(message!("step-write", path = name)))?;
    }
    Ok(())
}

/// The names of the files in `folder` that `order` takes. The program has ended, but it may have
/// left a link in place of a folder, to lead the judge elsewhere.
pub fn taken(folder: &Path, order: &Order) -> Vec<String> {
    let is_inside = |name: &&String| {
        let mut folders = name.match_indices('/').map(|(end, _)| folder.join(&name[..end]));
        folders.all(|path| path.symlink_metadata().is_ok_and(|data| data.is_dir()))
    };
    let mut taken = Vec::from_iter(order.taken.iter().filter(is_inside).cloned());
    if order.further > 0 {
        let all = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        let files = all.filter(|entry| entry.file_type().is_file());
        let found = files.filter_map(|it| it.path().strip_prefix(folder).ok().map(names::readable));
        taken.extend(found.filter(|name| !order.taken.contains(name)).take(order.further));
    }
    taken
}
