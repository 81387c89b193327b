//! Why a program could not be run.

use std::io;

use crate::model::{Message, Packed, reason};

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

/// Says what was being done when an error came.
pub fn doing<E: Into<io::Error>>(what: Message) -> impl FnOnce(E) -> io::Error {
    move |error| {
        let error = error.into();
        io::Error::new(error.kind(), Packed(message!("could-not", what, reason = reason(&error))))
    }
}
