//! `--report FORMAT[=PATH]`: where each report goes.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::own_files::unwritten;
use super::reports::{Manner, Render};
use crate::model::{Error, Message, Report};
use crate::system::RealPath;
use crate::system::{atomic, files, names, os};

/// `R` writes one format.
pub struct Destinations<R = Render> {
    pub targets: Vec<Target<R>>,
    pub visibility: String,
}

impl Default for Destinations {
    fn default() -> Self {
        Self { targets: Vec::new(), visibility: String::new() }
    }
}

#[derive(Clone)]
pub struct Target<R = Render> {
    render: R,
    /// `None` is stdout.
    path: Option<PathBuf>,
}

impl<R: Copy> Target<R> {
    pub fn parse(text: OsString, formats: &[(&str, R)]) -> Result<Self, Message> {
        let mut parts = text.as_encoded_bytes().splitn(2, |&byte| byte == b'=');
        let name = parts.next().unwrap_or_default();
        let Some(&(_, render)) = formats.iter().find(|known| known.0.as_bytes() == name) else {
            let known = Vec::from_iter(formats.iter().map(|known| known.0)).join(", ");
            return Err(message!("no-such-format", known));
        };
        let path = match parts.next() {
            None | Some(b"-") => None,
            Some(path) if os::is_stdout(os::string_of(path).as_ref()) => None,
            Some(b"") => return Err(message!("report-path-empty")),
            Some(path) => Some(PathBuf::from(os::string_of(path))),
        };
        // A shell leaves the ~ in `json=~/a.json` alone.
        let in_home = |path: &Path| Some(std::env::home_dir()?.join(path.strip_prefix("~").ok()?));
        Ok(Self { render, path: path.map(|path| in_home(&path).unwrap_or(path)) })
    }
}

impl Destinations {
    pub fn write(
        &self,
        report: &Report,
        to_stdout: impl Fn(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.write_with(|render, manner| render(report, manner), to_stdout)
    }
}

impl<R: Copy> Destinations<R> {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.targets.iter().filter_map(|target| target.path.as_deref())
    }

    pub fn takes_stdout(&self) -> bool {
        self.targets.iter().any(|target| target.path.is_none())
    }

    /// Finds before the judging what would fail after it, or would overwrite one of `inputs`.
    pub fn check(&self, inputs: &[&Path]) -> Result<(), Error> {
        if self.targets.iter().filter(|target| target.path.is_none()).count() > 1 {
            return Err(message!("several-reports-on-stdout").into());
        }
        let mut taken = Vec::<&Path>::new();
        for path in self.paths() {
            let folder = atomic::folder_of(path);
            let is_twin = |other: &&Path| {
                other
                    .file_name()
                    .zip(path.file_name())
                    .is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
                    && files::is_same(atomic::folder_of(other), folder)
            };
            let fault = if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
                message!("report-is-a-folder")
            } else if !folder.is_dir() {
                message!("report-folder-missing")
            } else if taken.iter().any(is_twin) {
                message!("report-named-twice")
            } else if path.is_file() && inputs.iter().any(|input| files::is_same(input, path)) {
                message!("report-is-an-input")
            } else if !path.exists() && os::may_write(folder).is_err() {
                message!("report-folder-unwritable")
            } else {
                taken.push(path);
                continue;
            };
            return Err(message!("in-report-flag", fault, path = names::readable(path)).into());
        }
        Ok(())
    }

    /// Tries every target, so that one failure loses no other report.
    pub fn write_with(
        &self,
        bytes: impl Fn(R, Manner) -> std::io::Result<Vec<u8>>,
        to_stdout: impl Fn(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let write = |Target { render, path }: &Target<R>| {
            let bytes =
                bytes(*render, Manner { to_file: path.is_some(), visibility: &self.visibility })
                    .map_err(|error| Error::io(message!("step-report"), error))?;
            path.as_ref().map_or_else(|| to_stdout(&bytes), |path| write_file(path, &bytes))
        };
        self.targets.iter().map(write).collect::<Vec<_>>().into_iter().collect()
    }
}

/// Writes a file that the user named: atomically, and through a link.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    // Such as /dev/stderr, which may lead to a log that the shell is appending to.
    let is_stream = os::is_device(path) && path.exists();
    let written = match is_stream {
        true => std::fs::File::options()
            .append(true)
            .open(path)
            .and_then(|mut file| file.write_all(bytes)),
        false => atomic::replace(&path.real().unwrap_or(path.to_owned()), bytes),
    };
    written.map_err(unwritten(path))
}
