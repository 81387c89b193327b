//! Turns a submission into a [`Program`].

mod command;
mod executable;

use crate::exec;
use crate::model::{Origin, Place, Program, Submission};

/// What is wrong with a submission, and how to mend it.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {fault}")]
pub struct Error {
    name: String,
    fault: String,
}

pub fn program(submission: &Submission) -> Result<Program, Error> {
    match &submission.origin {
        Origin::Builtin(name) => builtin(name),
        Origin::Path(path) => executable::program(path),
        Origin::Command(line) => command::program(line),
    }
    .map_err(|fault| Error { name: submission.name.clone(), fault })
}

/// A built-in solver runs as a process like any other: this binary, as `grader solve NAME`.
fn builtin(name: &str) -> Result<Program, String> {
    let binary = exec::own_binary().map_err(|error| error.to_string())?;
    Ok(Program { argv: vec![binary.into(), "solve".into(), name.into()], place: Place::Scratch })
}
