//! `--report FORMAT[=PATH]`: where each report goes.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TypedValueParser};

use super::{Console, Error};
use crate::render::{Format, Report};
use crate::system::files::{self, atomic, names};
use crate::system::os;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Reports {
    /// Write a json, csv, junit, markdown, html, xlsx or gradescope report; without a path it
    /// replaces the table on stdout; may be repeated
    #[arg(long = "report", value_name = "FORMAT[=PATH]")]
    #[arg(value_parser = OsStringValueParser::new().try_map(Target::parse))]
    targets: Vec<Target>,
}

#[derive(Clone)]
struct Target {
    format: Format,
    /// `None` is stdout.
    path: Option<PathBuf>,
}

impl Target {
    fn parse(text: OsString) -> Result<Self, String> {
        let mut parts = text.as_encoded_bytes().splitn(2, |&byte| byte == b'=');
        let name = parts.next().unwrap_or_default();
        let Some(&(_, format)) = Format::NAMES.iter().find(|known| known.0.as_bytes() == name)
        else {
            let known = Format::NAMES.map(|known| known.0).join(", ");
            return Err(format!("the formats are {known}; for a file, write json=PATH"));
        };
        let path = match parts.next() {
            None | Some(b"-") => None,
            Some(path) if path == os::STDOUT.as_bytes() => None,
            Some(b"") => return Err("the path after = is empty".to_owned()),
            Some(path) => Some(PathBuf::from(os::string_of(path))),
        };
        // A shell leaves the ~ in `json=~/a.json` alone.
        let in_home = |path: &Path| Some(std::env::home_dir()?.join(path.strip_prefix("~").ok()?));
        Ok(Self { format, path: path.map(|path| in_home(&path).unwrap_or(path)) })
    }
}

impl Reports {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.targets.iter().filter_map(|target| target.path.as_deref())
    }

    pub fn takes_stdout(&self) -> bool {
        self.targets.iter().any(|target| target.path.is_none())
    }

    /// `--report json out.json` takes the path for a submission.
    pub fn explain(&self, error: Error, submissions: &[PathBuf]) -> Error {
        let is_report = |path: &&PathBuf| {
            ["json", "csv", "xml", "md"].contains(&names::extension(path).as_str())
        };
        match submissions.iter().find(is_report).filter(|_| self.takes_stdout()) {
            Some(path) => Error::BadInput(format!(
                "to write a report to a file, use --report FORMAT={}",
                names::readable(path)
            )),
            None => error,
        }
    }

    /// Finds before the judging what would fail after it, or would overwrite one of `inputs`.
    pub fn check(&self, inputs: &[&Path]) -> Result<(), Error> {
        if self.targets.iter().filter(|target| target.path.is_none()).count() > 1 {
            let fault =
                "only one --report can go to stdout; give the others a path, like csv=out.csv";
            return Err(Error::BadInput(fault.into()));
        }
        let mut taken = Vec::<&Path>::new();
        for path in self.paths() {
            let folder = atomic::folder_of(path);
            let is_twin = |other: &&Path| {
                other.file_name() == path.file_name()
                    && files::is_same(atomic::folder_of(other), folder)
            };
            let fault = if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
                "is a folder; name a file"
            } else if !folder.is_dir() {
                "is in a folder that does not exist; create the folder first"
            } else if taken.iter().any(is_twin) {
                "is named for two reports; give each its own file"
            } else if path.is_file() && inputs.iter().any(|input| files::is_same(input, path)) {
                "is a file that this run reads, and would be lost; name another"
            } else if !path.exists() && os::may_write(folder).is_err() {
                "is in a folder that you cannot write to; name another"
            } else {
                taken.push(path);
                continue;
            };
            return Err(Error::BadInput(format!("--report: {} {fault}", names::readable(path))));
        }
        Ok(())
    }

    /// Tries every target, so that one failure loses no other report.
    pub fn write(&self, report: &Report, console: &Console) -> Result<(), Error> {
        let write = |Target { format, path }: &Target| {
            let bytes = report
                .render(*format, path.is_some())
                .map_err(|error| Error::Io("make the report".into(), error))?;
            path.as_ref().map_or_else(|| console.write(&bytes), |path| write_file(path, &bytes))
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
        false => atomic::replace(&path.canonicalize().unwrap_or(path.to_owned()), bytes),
    };
    written.map_err(|error| Error::Io(format!("write {}", names::readable(path)), error))
}
