//! `grader new`

use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Console, Error};
use crate::model::Status;
use crate::model::text::visible;
use crate::system::files::{atomic, names};

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/template");

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make; it must be new or empty
    folder: PathBuf,
}

pub fn new(args: &Args, console: &Console) -> Result<Status, Error> {
    let (folder, shown) = (&args.folder, names::readable(&args.folder));
    let is_empty = |entries: std::fs::ReadDir| {
        entries.flatten().all(|entry| names::is_litter(&entry.file_name()))
    };
    if folder.symlink_metadata().is_ok() && !folder.read_dir().is_ok_and(is_empty) {
        return Err(Error::BadInput(format!(
            "{shown} already exists and is not an empty folder; name a new one"
        )));
    }
    write(&TEMPLATE, folder).map_err(|error| Error::Io(format!("write in {shown}"), error))?;
    let quoted = visible(&*shell_words::quote(&shown));
    console.print(&format!(
        "Made {quoted}, a small working problem in Python. Change it into yours, then:\n  \
         grader regen {quoted} --force   to make the cases again\n  \
         grader verify {quoted}          to check it all\n"
    ))?;
    Ok(Status::Passed)
}

fn write(part: &Dir, folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder.join(part.path()))?;
    part.files().try_for_each(|file| atomic::create(&folder.join(file.path()), file.contents()))?;
    part.dirs().try_for_each(|inner| write(inner, folder))
}
