//! A folder or a ZIP that appears whole or not at all, and never in place of anything.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::model::Message;
use crate::system::{atomic, names, os};

const DRAFT: &str = "package";

pub struct Package {
    place: PathBuf,
    /// It comes before `beside`, so that its file is closed before that folder is removed.
    zip: Option<ZipWriter<BufWriter<File>>>,
    beside: TempDir,
}

pub fn require_free(place: &Path) -> Result<(), Message> {
    let is_empty =
        !is_zip(place) && place.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    match place.symlink_metadata() {
        Ok(data) if !is_empty || data.is_symlink() => {
            Err(message!("export-place-taken", path = names::readable(place)))
        }
        _ => Ok(()),
    }
}

/// Kattis takes the name for the problem's id.
pub fn is_well_named(place: &Path) -> bool {
    let name = if is_zip(place) { place.file_stem() } else { place.file_name() };
    name.unwrap_or_default()
        .as_encoded_bytes()
        .iter()
        .all(|it| it.is_ascii_lowercase() || it.is_ascii_digit())
}

pub fn is_zip(place: &Path) -> bool {
    ["zip", "kpp"].contains(&&*names::extension(place))
}

/// With only the characters that the format allows.
pub fn plain_name(name: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || "._-".contains(c) { c } else { '_' };
    let name = String::from_iter(name.chars().take(100).map(plain));
    if name.starts_with(['.', '-']) { format!("_{name}") } else { name }
}

impl Package {
    pub fn create(place: &Path) -> io::Result<Self> {
        fs::create_dir_all(atomic::folder_of(place))?;
        let beside =
            tempfile::Builder::new().prefix(".grader-").tempdir_in(atomic::folder_of(place))?;
        let zip = is_zip(place).then(|| File::create_new(beside.path().join(DRAFT))).transpose()?;
        Ok(Self {
            place: place.to_owned(),
            zip: zip.map(|file| ZipWriter::new(BufWriter::new(file))),
            beside,
        })
    }

    pub fn add(&mut self, name: &str, content: impl AsRef<[u8]>) -> io::Result<()> {
        self.write(name, &mut content.as_ref(), false)
    }

    pub fn add_script(&mut self, name: &str, commands: &str) -> io::Result<()> {
        self.write(name, &mut format!("#!/bin/sh\nset -e\n{commands}").as_bytes(), true)
    }

    /// A file or a whole folder, with what its links lead to.
    pub fn copy(&mut self, name: &str, path: &Path) -> io::Result<()> {
        let draft = self.beside.path().file_name().map(ToOwned::to_owned);
        let is_wanted = |entry: &walkdir::DirEntry| {
            let own = entry.file_name();
            entry.depth() == 0
                || own == ".timelimit"
                || !names::is_litter(own) && Some(own) != draft.as_deref() && own != "__pycache__"
        };
        for entry in walkdir::WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_wanted)
        {
            let entry = entry?;
            if entry.file_type().is_file() {
                let inner =
                    names::readable(entry.path().strip_prefix(path).unwrap_or(entry.path()));
                let runs = ["build", "run"].iter().any(|it| entry.file_name() == *it)
                    || os::is_marked_executable(&entry.path().metadata()?);
                self.write(
                    format!("{name}/{inner}").trim_matches('/'),
                    &mut File::open(entry.path())?,
                    runs,
                )?;
            }
        }
        Ok(())
    }

    fn write(&mut self, name: &str, content: &mut dyn Read, runs: bool) -> io::Result<()> {
        if let Some(zip) = &mut self.zip {
            zip.start_file(
                name,
                SimpleFileOptions::default().unix_permissions(if runs { 0o755 } else { 0o644 }),
            )?;
            return io::copy(content, zip).map(drop);
        }
        let path = self.beside.path().join(DRAFT).join(name);
        fs::create_dir_all(atomic::folder_of(&path))?;
        let mut file = File::create_new(path)?;
        os::mark_executable(&file, runs)?;
        io::copy(content, &mut file).map(drop)
    }

    pub fn finish(self) -> io::Result<()> {
        let draft = self.beside.path().join(DRAFT);
        if let Some(zip) = self.zip {
            zip.finish()?.into_inner()?;
            return atomic::create(&self.place, File::open(draft)?);
        }
        if self.place.exists() {
            fs::remove_dir(&self.place)?;
        }
        os::patiently(|| fs::rename(&draft, &self.place))
    }
}
