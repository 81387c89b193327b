//! The small problem that `grader new` starts from.

use std::io;
use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::model::Error;
use crate::system::{atomic, names};

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/template");

pub fn create(folder: &Path) -> Result<(), Error> {
    let path = names::readable(folder);
    let is_empty = |entries: std::fs::ReadDir| {
        entries.flatten().all(|entry| names::is_litter(&entry.file_name()))
    };
    if folder.symlink_metadata().is_ok() && !folder.read_dir().is_ok_and(is_empty) {
        return Err(message!("folder-not-empty", path).into());
    }
    write(&TEMPLATE, folder).map_err(|error| Error::io(message!("step-write-in", path), error))
}

fn write(part: &Dir, folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder.join(part.path()))?;
    part.files().try_for_each(|file| atomic::create(&folder.join(file.path()), file.contents()))?;
    part.dirs().try_for_each(|inner| write(inner, folder))
}
