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
    /// A person's decisions: a student's id, and the end of a file's path.
    pub choices: Vec<(String, String)>,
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
