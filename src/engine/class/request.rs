//! What is asked of `class`. A Slurm task reads it back from its array's manifest.

use serde::{Deserialize, Serialize};

use crate::engine::Settings;
use crate::engine::settings::UserPath;
use crate::formats::log::Shard;

#[derive(Clone, Serialize, Deserialize)]
pub struct ClassRequest {
    pub problem: UserPath,
    pub submissions: UserPath,
    pub out: Option<UserPath>,
    pub roster: Option<UserPath>,
    /// Further files that are nobody's work, even if they lie among the submissions.
    pub ignored: Vec<UserPath>,
    /// How the download's entries are named.
    pub pattern: Option<String>,
    /// A person's decisions: `ID` or `ID:PROBLEM`, and the end of a file's path.
    pub choices: Vec<(String, String)>,
    /// A person's decisions: what a submission is called, and whose it is.
    pub assignments: Vec<(String, String)>,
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
