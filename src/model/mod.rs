//! The types that every other module shares. No I/O happens here.

#[macro_use]
pub mod message;

pub mod build_rules;
mod builtin;
mod case;
mod case_record;
mod checking;
mod class;
pub mod command_line;
pub mod compare;
mod comparison;
mod counterexample;
pub mod description;
mod error;
mod event;
mod evidence;
pub mod function;
mod group;
pub mod hidden_hint;
mod label;
mod language;
mod limits;
pub mod moment;
pub mod mutation;
pub mod notebook;
mod outcome;
mod problem;
mod program;
pub mod protocol;
pub mod random;
mod recipe;
mod record;
mod report;
pub mod rubric;
pub mod score;
pub mod setting;
pub mod similarity;
pub mod source;
pub mod text;
pub mod tokens;
pub mod units;
pub mod upload;
mod verdict;

pub use build_rules::{BuildRules, CodeRules, Driver, Included};
pub use case::{Case, CaseRules, Data, Given, Leaves};
pub use case_record::{CaseRecord, Usage};
pub use checking::{Checking, Credit, Protocol, Scores};
pub use class::{ReturnAddress, Standing, Student};
pub use comparison::{Comparison, Ignore, Ignored, KattisFlags, Mode, parse_tolerance};
pub use upload::Upload;

pub use evidence::{Clip, Evidence, Excerpt, Line, Mismatch, Spot};
pub use group::{Group, GroupTerms, Scoring};
pub use label::{Demand, Labelled, ScoreDemand};
pub use language::{
    BUILT_IN, BuiltInLanguage, DeepCopy, Fast, Lack, LanguageTable, LanguageTables, LastWords,
    Locate, Profile, Runtime, line_like,
};
pub use limits::{Caps, Limits};
pub use outcome::{Crash, Exit, Outcome, Stop};
pub use problem::{Inference, LanguageRules, Location, Problem, Programs, Rules};
pub use program::{
    Containment, NamedFiles, Origin, Place, Program, Role, Submission, parse_file_name,
    parse_input_path,
};
pub use recipe::{FULL_SIZE, Invocation, RECIPE};
pub use record::{BuildRecord, Record};
pub use rubric::Rubric;
pub use verdict::Verdict;

pub use error::{Error, Status};
pub use message::{Message, Packed, reason, some_of};

pub use builtin::{Builtins, Drawer, Drawing, Generator, Shrinker, Solver, Tone, Validator, Words};
pub use counterexample::Counterexample;
pub use event::{Event, Stage, Subject};
pub use report::{ClassFacts, Report};
pub use score::grades::{Grade, Gradebook, Mark, Scored};
pub use score::policy::{Arrival, Policy};
pub use score::{Points, Score};
pub use source::Source;
pub use text::{visible, visible_lines};
pub use tokens::Syntax;
