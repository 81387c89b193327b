//! The small problem that `grader new` starts from.

use std::io;
use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::model::Error;
use crate::system::{atomic, names};

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/template");

/// The first is the default.
pub const KINDS: [&str; 5] = ["program", "function", "driver", "files", "contest"];

pub fn create(folder: &Path, kind: &str) -> Result<(), Error> {
    let path = names::readable(folder);
    let is_empty = |entries: std::fs::ReadDir| {
        entries.flatten().all(|entry| names::is_litter(&entry.file_name()))
    };
    if folder.symlink_metadata().is_ok() && !folder.read_dir().is_ok_and(is_empty) {
        return Err(message!("folder-not-empty", path).into());
    }
    let template = TEMPLATE.get_dir(kind).expect("each kind has a template");
    write(template, template.path(), folder)
        .map_err(|error| Error::io(message!("step-write-in", path), error))
}

fn write(part: &Dir, top: &Path, folder: &Path) -> io::Result<()> {
    let place = |path: &Path| folder.join(path.strip_prefix(top).unwrap_or(path));
    std::fs::create_dir_all(place(part.path()))?;
    part.files().try_for_each(|file| atomic::create(&place(file.path()), file.contents()))?;
    part.dirs().try_for_each(|inner| write(inner, top, folder))
}
