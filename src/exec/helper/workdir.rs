//! The folder that a program runs in: empty at the start of every run, and gone at the end.

use std::fs::{self, File, FileTimes, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::doing;

const PRIVATE: u32 = 0o700;

pub struct Workdir(PathBuf);

impl Workdir {
    pub fn create() -> io::Result<Self> {
        let parent = std::env::temp_dir();
        let folder = tempfile::Builder::new()
            .prefix("grader-")
            .permissions(Permissions::from_mode(PRIVATE))
            .tempdir_in(&parent)
            .map_err(doing(format!("make a work folder in {} (see TMPDIR)", parent.display())))?;
        Ok(Self(folder.keep()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn enter(&self) -> io::Result<Entered<'_>> {
        let mut entered = Entered { path: &self.0, folder: File::open(&self.0)?, clean: None };
        entered.renew()?;
        Ok(entered)
    }

    pub fn remove(self) -> io::Result<()> {
        empty(&self.0)?;
        fs::remove_dir(&self.0)
    }
}

/// The work folder as this process's current folder.
pub struct Entered<'a> {
    path: &'a Path,
    folder: File,
    clean: Option<Stamp>,
}

/// Changes whenever the folder's entries or attributes do.
type Stamp = (i64, i64, i64, u32, u64);

impl Entered<'_> {
    /// Empties the folder if the last run touched it, which takes one `fstat` to find out.
    pub fn renew(&mut self) -> io::Result<()> {
        if self.clean != Some(self.stamp()?) {
            empty(self.path).map_err(doing("empty the work folder"))?;
            std::env::set_current_dir(self.path)?;
            self.folder = File::open(".")?;
            // File times are coarse. From a time long past, even a quick change shows.
            let past = SystemTime::UNIX_EPOCH;
            self.folder.set_times(FileTimes::new().set_modified(past).set_accessed(past))?;
            self.clean = Some(self.stamp()?);
        }
        Ok(())
    }

    fn stamp(&self) -> io::Result<Stamp> {
        let data = self.folder.metadata()?;
        Ok((data.mtime(), data.ctime(), data.ctime_nsec(), data.mode(), data.nlink()))
    }
}

/// Leaves `top` as an empty folder. Subfolders are moved up before they are entered, so neither
/// their depth nor their modes can get in the way.
fn empty(top: &Path) -> io::Result<()> {
    let open_up = |folder: &Path| fs::set_permissions(folder, Permissions::from_mode(PRIVATE));
    if !fs::symlink_metadata(top).is_ok_and(|data| data.is_dir()) {
        let _ = fs::remove_file(top);
        fs::create_dir(top)?;
    }
    open_up(top)?;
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
            open_up(&path)?;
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
