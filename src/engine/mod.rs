//! The problem setter's work: making and checking test data, and finding inputs that fail.

pub mod build;
pub mod cluster;
pub mod derive;
pub mod hint;
pub mod judge;
pub mod labels;
pub mod languages;
pub mod problem_programs;
pub mod regen;
pub mod sources;
pub mod stress;
pub mod verify;

pub use crate::engine::problem_programs::ProblemPrograms;
