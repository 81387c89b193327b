//! From a submission's files to a plan for building it. Bad input is found here, and no process
//! is started.

mod classroom;
mod code_rules;
pub mod command;
pub mod driver;
pub mod entry;
pub mod executable;
pub mod function;
pub mod imports;
mod java;
pub mod layout;
pub mod outline;
pub mod plan;
mod portable;
mod problem_files;
pub mod recode;
mod tree;
pub mod usage;
