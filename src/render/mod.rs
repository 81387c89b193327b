//! Puts results and messages into words: for a terminal, as reports, and as events. It changes no
//! verdict and no score.

#[macro_use]
pub mod words;

pub mod checklist;
pub mod class_folder;
pub mod class_summary;
pub mod counterexample;
pub mod destinations;
pub mod doctor;
pub mod event_stream;
mod feedback_archive;
mod feedback_files;
pub mod findings;
pub mod view;

pub mod description;
pub mod detail;
pub mod diff;
pub mod json_text;
mod line;
pub mod locale;
mod own_files;
pub mod paint;
pub mod reports;
mod reworded;
pub mod similarity;
pub mod strength;
pub mod summary;
pub mod table;
pub mod terminal;
pub mod unanswered;

pub use destinations::Destinations;
pub use view::{Verbosity, View};
