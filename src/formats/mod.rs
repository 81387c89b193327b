pub mod download;
pub mod generated_lock;
pub mod log;
pub mod problem;
pub mod roster;
