//! Why a program could not be run.

use std::io;

use crate::model::{Message, reason};

#[derive(Debug)]
pub struct Error(pub Message);

impl Error {
    pub(super) fn lost() -> Self {
        Self(message!("helper-lost"))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self(message!("could-not-run", reason = reason(&error)))
    }
}

impl From<Error> for crate::model::Error {
    fn from(error: Error) -> Self {
        Self::unavailable(error.0)
    }
}
