//! Why a build gave no program.

use std::io;

use crate::model::{Message, reason};
use crate::system::process;

#[derive(Clone, Debug)]
pub enum Fault {
    /// The submission's: a `CE`.
    Rejected { message: Message, output: String },
    /// Ours or the machine's: a `JE`.
    Broken { message: Message, output: String },
}

impl Fault {
    pub fn broken(message: Message) -> Self {
        Self::Broken { message, output: String::new() }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::broken(message!("could-not-build", reason = reason(&error)))
    }
}

impl From<process::Error> for Fault {
    fn from(error: process::Error) -> Self {
        Self::broken(error.0)
    }
}
