//! A class that is judged in shards: merging them, and running them as a Slurm job array.

pub mod array;
mod case_counter;
mod manifest;
pub mod merge;
pub mod slurm;

pub use manifest::{ArrayFolder, ArrayManifest};
pub use slurm::parse_sbatch_options;
