//! One-line hints at why a submission failed. Each rests on evidence in its source, its output
//! or its stderr; where there is none, there is no hint.

mod compiling;
mod crash;
mod habits;
mod output;
mod place;

pub use compiling::for_compile_error;
pub use crash::for_crash;
pub use habits::{Streams, for_files};
pub use output::for_output;
