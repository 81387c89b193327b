//! Sources, builds and judging, and one module for each use of them. It reads no flag and prints
//! nothing: it takes a request and a session, tells the session what happens, and returns a result.

pub mod add;
pub mod build;
pub mod class;
pub mod cluster;
pub mod derive;
pub mod description;
pub mod doctor;
pub mod explain;
pub mod export;
mod first_look;
mod function_problem;
pub mod harden;
pub mod hint;
pub mod judge;
pub mod labels;
pub mod languages;
pub mod listen;
mod load;
mod memory_groups;
pub mod planning;
pub mod prepared;
pub mod problem_programs;
mod readiness;
pub mod regen;
pub mod run;
pub mod session;
pub mod settings;
mod setup;
pub mod similar;
pub mod solutions_here;
pub mod sources;
pub mod stress;
mod time_limit;
pub mod unanswered;
pub mod verify;
pub mod watch;

pub use judge::{Job, Judge, Planned};
pub use languages::language::Language;
pub use languages::set::Languages;
pub use load::Loaded;
pub use prepared::Prepared;
pub use problem_programs::ProblemPrograms;
pub use session::Session;
pub use settings::Settings;
