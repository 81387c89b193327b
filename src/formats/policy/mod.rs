//! The instructor's policy, from its TOML file and from a sheet of adjustments.

mod exceptions;
mod file;
pub mod sheet;
mod values;

pub use exceptions::Course;
pub use file::{parse, read};
