//! The types that every other module shares. No I/O happens here.

mod class;
mod comparison;
mod drawing;
mod evidence;
mod group;
mod language;
mod limits;
mod outcome;
mod problem;
mod program;
pub mod random;
mod recipe;
mod record;
pub mod setting;
pub mod source;
pub mod text;
pub mod units;
mod verdict;

pub use class::{Standing, Student, Upload};
pub use comparison::{Comparison, Mode, parse_tolerance};
pub use drawing::{Drawing, Mark};
pub use evidence::{Clip, Evidence, Excerpt, Line, Mismatch, Spot};
pub use group::{Group, Scoring};
pub use language::{LanguageTable, LanguageTables, Profile};
pub use limits::{Caps, Limits};
pub use outcome::{Exit, Outcome, Stop};
pub use problem::{Case, Data, Labelled, Problem};
pub use program::{NamedFiles, Origin, Place, Program, Sandbox, Submission, parse_file_name};
pub use recipe::{FULL_SIZE, Invocation};
pub use record::{BuildRecord, CaseRecord, Record, Usage};
pub use verdict::Verdict;
