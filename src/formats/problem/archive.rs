//! A problem, or a folder of them, in a ZIP file.

use std::path::Path;

use tempfile::TempDir;

use super::Error;
use super::error::Warnings;
use super::folder::{entries, id_of};
use crate::model::{Message, Problem, reason};
use crate::system::RealPath;
use crate::system::files::unzip;
use crate::system::names;

/// With the folder that it is unpacked to.
pub fn load(
    path: &Path,
    warnings: &mut Warnings,
    load_folder: fn(&Path, &mut Warnings) -> Result<Vec<Problem>, Error>,
) -> Result<(Vec<Problem>, TempDir), Error> {
    let made = tempfile::Builder::new().prefix("grader-").tempdir();
    let hold = made.map_err(|error| {
        Error::new(path, message!("no-room-to-unpack", reason = reason(&error)))
    })?;
    let top = hold.path().join(id_of(&path.with_extension("")));
    std::fs::create_dir(&top).map_err(|error| Error::unreadable(path, &error))?;
    unzip::unpack(path, &top).map_err(|fault| Error::new(path, fault))?;

    let in_archive = |text: &str| text.replace(&names::readable(&top), &names::readable(path));
    let wrapped = match &entries(&top)?[..] {
        [only] if only.is_dir() && !only.ends_with("data") && !only.ends_with("sample") => {
            only.clone()
        }
        _ => top.clone(),
    };
    let loaded = load_folder(&wrapped, warnings);
    let rename = |message: &mut Message| message.edit_texts(&mut |text| *text = in_archive(text));
    warnings.iter_mut().for_each(rename);
    let mut problems = loaded.map_err(|mut error| {
        rename(&mut error.fault);
        Error { path: in_archive(&names::readable(&error.path)).into(), ..error }
    })?;
    for problem in &mut problems {
        problem.location.folders.extend(path.real());
        (problem.location.manifest, problem.location.case_folder) = (Some(path.to_owned()), None);
    }
    Ok((problems, hold))
}
