//! What is asked of `class`. A Slurm task reads it back from its array's manifest.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::Settings;
use crate::engine::settings::UserPath;
use crate::formats::log::{Matching, Shard};

#[derive(Clone, Serialize, Deserialize)]
pub struct ClassRequest {
    pub problem: UserPath,
    /// The downloads, the earliest first.
    pub submissions: Vec<UserPath>,
    pub out: Option<UserPath>,
    pub roster: Option<UserPath>,
    /// Further files that are nobody's work, even if they lie among the submissions.
    pub ignored: Vec<UserPath>,
    /// How the download's entries are named.
    pub pattern: Option<String>,
    /// By this command. A choice with no file takes an earlier one back.
    pub given: Matching,
    /// From earlier runs, apart from what `given` replaces.
    pub remembered: Matching,
    /// How long a counterexample may be sought for each submission, if any is wanted.
    pub counterexamples: Option<Duration>,
    /// The students whose stored results are set aside. With none in it, everyone's are.
    pub rejudge: Option<Vec<String>>,
    /// The assignment to fill in, in a Canvas gradebook.
    pub column: Option<String>,
    pub shard: Option<Shard>,
    /// With these, the judging is done by Slurm.
    pub slurm: Option<SlurmSettings>,
    pub settings: Settings,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SlurmSettings {
    pub shards: Option<u32>,
    pub sbatch: Vec<String>,
    pub retries: u32,
}

impl ClassRequest {
    /// For reading one download, and nothing else.
    pub fn of_download(download: &Path, settings: Settings) -> Self {
        let path = UserPath::from(download.as_os_str().to_owned());
        let (out, roster, ignored, pattern, given, remembered) = Default::default();
        let (counterexamples, rejudge, column, shard, slurm) = Default::default();
        Self {
            problem: path.clone(),
            submissions: vec![path],
            out,
            roster,
            ignored,
            pattern,
            given,
            remembered,
            counterexamples,
            rejudge,
            column,
            shard,
            slurm,
            settings,
        }
    }
}
