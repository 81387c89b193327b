//! The folder that a program runs in, emptied before every run.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::calls::doing;
use super::contain;
use crate::system::process::sandbox::Sandbox;
use crate::system::process::work_folder::Workdir;

/// The program's folder, as the server keeps it from run to run.
pub struct Scratch<'a> {
    pub path: &'a Path,
    level: Sandbox,
    /// The folder as it was last made clean, and the room that it was given.
    clean: Option<(File, Stamp, u64)>,
}

/// Changes whenever the folder's entries or attributes do.
type Stamp = (i64, i64, i64, u32, u64);

impl<'a> Scratch<'a> {
    pub fn new(workdir: &'a Workdir, level: Sandbox) -> Self {
        Self { path: &workdir.work, level, clean: None }
    }

    /// Empties the folder if the last run touched it, which takes one `fstat` to find out, and
    /// says whether it did. In namespaces it is a file system of its own, with `room` bytes.
    pub fn renew(&mut self, room: u64) -> io::Result<bool> {
        if let Some((folder, before, had_room)) = &self.clean
            && stamp(folder)? == *before
            && *had_room == room
        {
            return Ok(false);
        }
        match self.level {
            Sandbox::Namespaces => contain::mount_scratch(self.path, room, self.clean.is_some()),
            _ => empty(self.path),
        }
        .map_err(doing(message!("step-renew-folder")))?;
        let folder = File::open(self.path)?;
        // File times are coarse. From a time long past, even a quick change shows.
        contain::backdate(&folder)?;
        let stamp = stamp(&folder)?;
        self.clean = Some((folder, stamp, room));
        Ok(true)
    }
}

fn stamp(folder: &File) -> io::Result<Stamp> {
    let data = folder.metadata()?;
    Ok((data.mtime(), data.ctime(), data.ctime_nsec(), data.mode(), data.nlink()))
}

/// Leaves `top` as an empty folder. Subfolders are moved up before they are entered, so neither
/// their depth nor their modes can get in the way.
pub fn empty(top: &Path) -> io::Result<()> {
    if !fs::symlink_metadata(top).is_ok_and(|data| data.is_dir()) {
        let _ = fs::remove_file(top);
        fs::create_dir(top)?;
    }
    contain::open_up(top)?;
    let mut spare_names = (0u64..).map(|number| top.join(number.to_string()));
    let mut folders = vec![top.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            let mut path = entry.path();
            if !entry.file_type()?.is_dir() {
                fs::remove_file(path)?;
                continue;
            }
            contain::open_up(&path)?;
            if folder != top
                && let Some(spare) = spare_names.find(|name| name.symlink_metadata().is_err())
            {
                fs::rename(&path, &spare)?;
                path = spare;
            }
            folders.push(path);
        }
        if folder != top {
            fs::remove_dir(folder)?;
        }
    }
    Ok(())
}

/// A contained program's own `/tmp`, which is emptied after a run that has touched it.
pub struct Tmp {
    folder: File,
    clean: Stamp,
    mount_points: Vec<OsString>,
}

impl Tmp {
    const PATH: &str = "/tmp";

    /// Only for a server that is in its new root.
    pub fn open() -> io::Result<Self> {
        let folder = File::open(Self::PATH)?;
        let mount_points =
            fs::read_dir(Self::PATH)?.flatten().map(|entry| entry.file_name()).collect();
        contain::backdate(&folder)?;
        Ok(Self { clean: stamp(&folder)?, folder, mount_points })
    }

    pub fn renew(&mut self) -> io::Result<()> {
        if stamp(&self.folder)? == self.clean {
            return Ok(());
        }
        contain::open_up(Self::PATH.as_ref())?;
        for entry in fs::read_dir(Self::PATH)?
            .flatten()
            .filter(|it| !self.mount_points.contains(&it.file_name()))
        {
            empty(&entry.path()).and_then(|()| fs::remove_dir(entry.path()))?;
        }
        contain::backdate(&self.folder)?;
        stamp(&self.folder).map(|stamp| self.clean = stamp)
    }
}
