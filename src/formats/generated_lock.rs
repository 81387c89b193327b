//! `generated.lock`: which inputs `regen` made. It is what tells them from written cases, which
//! are never overwritten, when a recipe comes to have the same name.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::system::{Digest, atomic, decode, files};

const FILE: &str = "generated.lock";
const HEADING: &str =
    "# The inputs that `grader regen` made, with their digests. Keep this file with them.\n";

/// Case names, with the digest of each input as it was made.
#[derive(Clone, Default, PartialEq)]
pub struct GeneratedLock(pub BTreeMap<String, String>);

pub fn digest(input: &[u8]) -> String {
    Digest::default().add(input).hex()
}

pub fn path(folder: &Path) -> PathBuf {
    folder.join(FILE)
}

impl GeneratedLock {
    /// A line that cannot be read is passed over, which only makes that case count as written.
    pub fn read(folder: &Path) -> Self {
        let bytes = files::read_at_most(&path(folder), 1 << 28).ok().flatten().unwrap_or_default();
        let (text, _) = decode::text(&bytes, None);
        let entries = text
            .lines()
            .filter_map(|line| line.split_once(' '))
            .filter(|(digest, _)| digest.len() == 32);
        Self(entries.map(|(digest, name)| (name.to_owned(), digest.to_owned())).collect())
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let lines: String =
            self.0.iter().map(|(name, digest)| format!("{digest} {name}\n")).collect();
        atomic::replace(&path(folder), format!("{HEADING}{lines}").as_bytes())
    }
}
