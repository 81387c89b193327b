//! What a job array is to do, frozen in a folder that the nodes share; and what its tasks leave there.
//!
//! ```text
//! DIR/slurm/RUN/manifest.json
//!               task.sh
//!               task-K-JOB.log     what Slurm's task printed
//!               refused-K          there if trying again could not help
//!               shard-K-TRY/       a result log, and `done` once it is whole
//! ```
//!
//! Slurm may run a shard twice, even at once, so each try has a folder of its own.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::engine::class::request::ClassRequest;
use crate::formats::log::Class;
use crate::model::Error;
use crate::system::RealPath;
use crate::system::{atomic, names};

const FOLDER: &str = "slurm";
const PREFIX: &str = "grader-";
const MANIFEST: &str = "manifest.json";
const DONE: &str = "done";

/// It gets the binary, the run's folder, and further paths that the node must see.
const SCRIPT: &str = r#"#!/bin/sh
for path in "$@"; do
    if [ ! -e "$path" ]; then
        echo "error: the node ${SLURMD_NODENAME:-} cannot see $path; put it on a shared file system" >&2
        exit 2
    fi
done
exec "$1" slurm-task "$2"
"#;

#[derive(Serialize, Deserialize)]
pub struct ArrayManifest {
    pub grader: String,
    pub class: Class,
    pub shards: u32,
    /// What the user asked for, and the folder in which that was.
    pub request: ClassRequest,
    pub folder: OsString,
    /// How its tasks are queued and run, in words. An array with other settings is not picked up.
    #[serde(default)]
    pub settings: String,
    /// One per problem. A limit that is inferred must not be inferred again on each node.
    pub time_limits: Vec<Duration>,
}

/// One frozen manifest, and the tasks that work on it.
pub struct ArrayFolder {
    /// An absolute path.
    pub folder: PathBuf,
}

impl ArrayFolder {
    /// Those that earlier commands have left in `out`.
    pub fn all(out: &Path) -> Vec<Self> {
        let top = std::path::absolute(out.join(FOLDER)).unwrap_or_default();
        let runs = starting_with(&top, PREFIX).into_iter().map(|folder| Self { folder });
        runs.filter(|run| run.script().is_file()).collect()
    }

    pub fn freeze(out: &Path, manifest: &ArrayManifest) -> Result<Self, Error> {
        let top = out.join(FOLDER);
        let create = || -> io::Result<Self> {
            fs::create_dir_all(&top)?;
            let folder =
                tempfile::Builder::new().prefix(PREFIX).rand_bytes(10).tempdir_in(top.real()?)?;
            atomic::create(&folder.path().join(MANIFEST), &serde_json::to_vec(manifest)?[..])?;
            atomic::create(&folder.path().join("task.sh"), SCRIPT.as_bytes())?;
            Ok(Self { folder: folder.keep() })
        };
        create().map_err(|error| {
            Error::io(message!("step-write-manifest", path = names::readable(&top)), error)
        })
    }

    pub fn manifest(&self) -> Result<ArrayManifest, Error> {
        let path = self.folder.join(MANIFEST);
        let read = fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
        read.map_err(|error| Error::io(message!("step-read", path = names::readable(&path)), error))
    }

    /// Its jobs are found by this name, so none is lost if the submitter dies before it learns an id.
    pub fn name(&self) -> String {
        self.folder.file_name().map(names::readable).unwrap_or_default()
    }

    pub fn script(&self) -> PathBuf {
        self.folder.join("task.sh")
    }

    /// The folder that was given as `--out`.
    pub fn out(&self) -> &Path {
        self.folder.ancestors().nth(2).unwrap_or(&self.folder)
    }

    pub fn new_try(&self, index: u32) -> Result<PathBuf, Error> {
        let made =
            tempfile::Builder::new().prefix(&format!("shard-{index}-")).tempdir_in(&self.folder);
        made.map(tempfile::TempDir::keep).map_err(|error| {
            Error::io(message!("step-make-folder", path = names::readable(&self.folder)), error)
        })
    }

    /// Each try's shard and folder.
    pub fn tries(&self) -> Vec<(u32, PathBuf)> {
        let index = |folder: &Path| folder.file_name()?.to_str()?.split('-').nth(1)?.parse().ok();
        starting_with(&self.folder, "shard-")
            .into_iter()
            .filter_map(|folder| Some((index(&folder)?, folder)))
            .collect()
    }

    pub fn mark_done(folder: &Path) -> Result<(), Error> {
        fs::write(folder.join(DONE), "").map_err(|error| {
            Error::io(message!("step-write-in", path = names::readable(folder)), error)
        })
    }

    pub fn is_done(folder: &Path) -> bool {
        folder.join(DONE).exists()
    }

    pub fn mark_refused(&self, index: u32) {
        let _ = fs::write(self.folder.join(format!("refused-{index}")), "");
    }

    pub fn is_refused(&self, index: u32) -> bool {
        self.folder.join(format!("refused-{index}")).exists()
    }

    /// The file in which the latest task of a shard printed. `None` if none ever started.
    pub fn latest_output(&self, index: u32) -> Option<PathBuf> {
        starting_with(&self.folder, &format!("task-{index}-")).pop()
    }

    /// Once its results are in the class's own log.
    pub fn remove(&self) {
        let _ = fs::remove_dir_all(&self.folder);
        let _ = self.folder.parent().map(fs::remove_dir);
    }
}

fn starting_with(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let entries = entries.map(|entry| names::readable(entry.file_name()));
    let mut found: Vec<_> = entries.filter(|name| name.starts_with(prefix)).collect();
    found.sort_by(|a, b| names::natural_order(a, b));
    found.into_iter().map(|name| folder.join(name)).collect()
}
