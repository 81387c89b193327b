//! Problems, LMS downloads, rosters and the result log, as they are stored. Nothing is run here.

pub mod download;
pub mod generated_lock;
pub mod log;
pub mod problem;
pub mod roster;
