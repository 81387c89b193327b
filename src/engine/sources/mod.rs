pub mod command;
pub mod executable;
mod java;
pub mod layout;
pub mod plan;
mod problem_files;
mod recode;
mod tree;
