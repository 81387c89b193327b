//! Writes that either complete or leave the old file as it was.

use std::fs;
use std::io::{self, Read};

use std::path::Path;

use tempfile::NamedTempFile;

use crate::system::os;

const DRAFT: &str = ".grader-";

/// Removes the drafts under `folder` that a killed process has left. One in use is locked.
pub fn remove_leftovers(folder: &Path) {
    let is_draft = |name: &str| {
        name.strip_prefix(DRAFT)
            .is_some_and(|it| it.len() == 6 && it.chars().all(|c| c.is_ascii_alphanumeric()))
    };
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
        let is_ours =
            entry.file_type().is_file() && entry.file_name().to_str().is_some_and(is_draft);
        if is_ours && fs::File::open(entry.path()).is_ok_and(|file| os::claim(&file)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Creates `path`, and fails if it exists by the time that the content is complete.
pub fn create(path: &Path, content: impl Read) -> io::Result<()> {
    draft(path, content, true)?.persist_noclobber(path)?;
    Ok(())
}

/// Creates or replaces `path`. The owner and mode are kept. A link is replaced, not its target.
pub fn replace(path: &Path, content: impl Read) -> io::Result<()> {
    replace_together(vec![(path, Box::new(content))])
}

/// For one of many files that can be written again: it does not wait for the disk.
pub fn replace_quickly(path: &Path, content: &[u8]) -> io::Result<()> {
    replace_all(vec![(path, Box::new(content))], false)
}

/// Like [`replace`], but no file changes until all are safely on disk.
pub fn replace_together(files: Vec<(&Path, Box<dyn Read + '_>)>) -> io::Result<()> {
    replace_all(files, true)
}

fn replace_all(files: Vec<(&Path, Box<dyn Read + '_>)>, waits_for_disk: bool) -> io::Result<()> {
    let mut drafts = Vec::new();
    for (path, mut content) in files {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A rename would replace the device or pipe itself, such as /dev/null.
            io::copy(&mut content, &mut fs::OpenOptions::new().write(true).open(path)?)?;
            continue;
        }
        let file = draft(path, content, waits_for_disk)?;
        if let Some(old) = old {
            os::take_owner(file.as_file(), &old);
            file.as_file().set_permissions(old.permissions())?;
        }
        drafts.push((path, file));
    }
    drafts.into_iter().try_for_each(|(path, file)| {
        let mut left = Some(file);
        os::patiently(|| match left.take().map(|file| file.persist(path)) {
            Some(Err(failed)) => {
                left = Some(failed.file);
                Err(failed.error)
            }
            _ => Ok(()),
        })
    })
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The content on disk beside `path`, under a hidden name that no loader takes for a case.
fn draft(path: &Path, mut content: impl Read, waits_for_disk: bool) -> io::Result<NamedTempFile> {
    let mut file = os::temporary(0o666).prefix(DRAFT).tempfile_in(folder_of(path))?;
    os::share(file.as_file());
    io::copy(&mut content, file.as_file_mut())?;
    if waits_for_disk {
        file.as_file().sync_all()?;
    }
    Ok(file)
}
