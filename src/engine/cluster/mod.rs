//! A class that is judged in shards: merging them, and running them as a Slurm job array.

pub mod array;
mod case_counter;
mod manifest;
pub mod merge;
mod slurm;

pub use manifest::{ArrayFolder, ArrayManifest};
pub use slurm::parse_sbatch_options;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The shards cannot be merged as they are.
    #[error("{0}")]
    Shards(String),
    #[error("{0}")]
    Slurm(String),
    #[error(transparent)]
    Store(#[from] crate::formats::log::Error),
    #[error("could not {0}: {reason}", reason = crate::system::files::reason(.1))]
    Io(String, std::io::Error),
}
