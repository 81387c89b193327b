//! One-line hints at why a submission failed. Each rests on evidence in its source, its output
//! or its stderr; where there is none, there is no hint.

mod compiling;
mod crash;
mod habits;
mod output;
mod place;

pub use compiling::{for_compile_error, telling_warning};
pub use crash::{exception, for_crash};
pub use habits::{Streams, for_closed_output, for_files};
pub use output::for_output;

pub use place::Place;
