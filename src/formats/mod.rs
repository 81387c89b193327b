//! Problems, LMS downloads, rosters, policies and the result log, as they are stored. Nothing is run here.

pub mod download;
pub mod export;
pub mod generated_lock;
pub mod log;
pub mod pasted;
pub mod policy;
pub mod problem;
pub mod roster;
pub mod table;
pub mod vscode;
mod workbook;
