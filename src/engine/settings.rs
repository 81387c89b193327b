//! What the user may set for any judging, over what a problem says.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::{Ignore, Invocation, Mode, NamedFiles, Protocol};
use crate::system::files::decode::Stated;
use crate::system::process::Sandbox;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Settings {
    pub jobs: Option<u16>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub output_limit: Option<u64>,
    /// Multiplies the time limit, after any language's allowance.
    pub time_scale: Option<f64>,
    pub compare: Option<Mode>,
    pub tolerance: Option<f64>,
    /// Besides what the problem ignores.
    #[serde(default)]
    pub ignore: Vec<Ignore>,
    pub function: Option<String>,
    /// In place of the problem's `input.spec`.
    pub spec: Option<UserPath>,
    pub checker: Option<Invocation>,
    pub interactor: Option<Invocation>,
    pub protocol: Option<Protocol>,
    pub testlib: Option<UserPath>,
    /// Globs. With none, every case is used.
    pub cases: Vec<String>,
    pub fail_fast: bool,
    /// `None` for the strongest that works.
    pub sandbox: Option<Sandbox>,
    pub language: Option<String>,
    pub sanitize: bool,
    #[serde(default)]
    pub no_fast_paths: bool,
    pub files: NamedFiles,
    pub encoding: Stated,
    /// Keep what each case wrote to stderr, even if it passed.
    pub keeps_stderr: bool,
}

impl Settings {
    pub fn jobs(&self) -> NonZeroUsize {
        let present = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        // A Slurm job may see more CPUs than it was given.
        let given = ["SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"]
            .iter()
            .find_map(|name| std::env::var(name).ok()?.parse().ok());
        let asked = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        asked.unwrap_or(given.unwrap_or(present).min(present))
    }
}

/// A path that can be stored even if it is not UTF-8.
#[derive(Clone, Serialize, Deserialize)]
pub struct UserPath(OsString);

impl From<OsString> for UserPath {
    fn from(path: OsString) -> Self {
        Self(path)
    }
}

impl std::ops::Deref for UserPath {
    type Target = Path;

    fn deref(&self) -> &Path {
        self.0.as_ref()
    }
}

impl Settings {
    /// Whether it sets any of the problem's own limits, cases or ways of checking aside.
    pub fn changes_the_problem(&self) -> bool {
        let limits =
            self.time_limit.is_some() || self.memory_limit.is_some() || self.output_limit.is_some();
        let comparison =
            self.compare.is_some() || self.tolerance.is_some() || !self.ignore.is_empty();
        limits
            || comparison
            || self.checker.is_some()
            || self.interactor.is_some()
            || self.spec.is_some()
            || !self.cases.is_empty()
    }
}
