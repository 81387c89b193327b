//! From a submission's files to a plan for building it. Bad input is found here, and no process
//! is started.

pub mod command;
pub mod entry;
pub mod executable;
pub mod imports;
mod java;
pub mod layout;
pub mod plan;
mod portable;
mod problem_files;
pub mod recode;
mod tree;
pub mod usage;
